#include <catch2/catch_test_macros.hpp>

#include "support/calls.hpp"

namespace flowquota::test {
namespace {

/// Each cause as its quota, or else its service in brackets.
std::string causes_of(std::string_view text) {
  const Reply reply = call_with_text("check", text);
  std::string causes;
  for (const Node& cause : reply["causes"]) {
    if (!causes.empty()) causes += ' ';
    causes += cause["quota"] ? std::string{cause["quota"].text()} : "[" + std::string{cause["service"].text()} + "]";
  }
  return causes;
}

void check_causes(std::initializer_list<std::pair<std::string_view, std::string_view>> cases) {
  for (const auto& [text, causes] : cases) {
    CAPTURE(text);
    CHECK(causes_of(text) == causes);
  }
}

}  // namespace

TEST_CASE("words that only resemble a sign point to no quota of Step Functions") {
  check_causes({
      {"The Map runs only 40 of them", "sfn.inlineMapConcurrency"},
      {"The Map gave only 404 errors", ""},
      {"in rate_expression\nThrottlingException when calling the StartExecution operation", "sfn.api.StartExecution"},
      {"States.QueryEvaluationError: The JSONata expression '$timeout' returned nothing", "[Step Functions]"},
      {"Our SWF workflow hit the history limit", "swf.historyEvents"},
      {"Our workflow hit the history limit", "sfn.historyEvents"},
      {"Error: Template too large to deploy", "[CloudFormation]"},
  });
}

TEST_CASE("a throttled call is found however its SDK spells it") {
  check_causes({
      {"An error occurred (ThrottlingException) when calling the ListExecutions operation: Rate exceeded",
       "sfn.api.ListExecutions"},
      {"[ERROR] ClientError: An error occurred (ThrottlingException) when calling the DescribeStateMachineAlias "
       "operation",
       "sfn.api.DescribeStateMachineAlias"},
      {"SfnException: Rate exceeded (Service: Sfn, Status Code: 400)\n\tat DefaultSfnClient.sendTaskSuccess(A.java:1)",
       "sfn.api.SendTaskSuccess"},
      {"ThrottlingException: Rate exceeded\n    at de_GetExecutionHistoryCommand "
       "(/var/task/node_modules/@aws-sdk/client-sfn/a.js:1)",
       "sfn.api.GetExecutionHistory"},
      {"│ Error: operation error SFN: ListTagsForResource, exceeded maximum number of attempts, api error\n│ "
       "ThrottlingException: Rate\n│ exceeded",
       "sfn.api.ListTagsForResource"},
      {"Aws::States::Errors::ThrottlingException\n  from client.rb:9:in `stop_execution'", "sfn.api.StopExecution"},
      {"$ aws stepfunctions start-execution --name a\nRate exceeded", "sfn.api.StartExecution"},
      {"StartExecution of an Express workflow: ThrottlingException", "sfn.api.StartExpressExecution"},
      {"Rate exceeded (Service: AmazonSimpleWorkflow; Status Code: 400)\n at Client.tagResource(A.java)",
       "swf.api.TagResource"},
      {"ThrottlingException when calling the SignalWorkflowExecution operation",
       "swf.api.SignalWorkflowExecution swf.workflow.SignalWorkflowExecution"},
      {"in start_execution\n  client.describe_map_run()\nThrottlingException when calling the DescribeMapRun operation",
       "sfn.api.DescribeMapRun"},
      {"1 PollForActivityTask: Rate exceeded\n2 DescribeDomain: Rate exceeded\n3 DescribeDomain: Rate exceeded",
       "swf.api.PollForActivityTask swf.api.DescribeDomain"},
      {"Error: reading Step Functions State Machine (a): ThrottlingException", "sfn.api.DescribeStateMachine"},
      {"Error: listing Step Functions State Machines: ThrottlingException", "sfn.api.ListStateMachines"},
      {"Error: listing Step Functions State Machine (arn:a) Versions: ThrottlingException",
       "sfn.api.ListStateMachineVersions"},
      {"ThrottlingException: Rate exceeded", "[]"},
      {"Rate exceeded (Service: AWSStepFunctions; Status Code: 400)", "[Step Functions]"},
      {"ThrottlingException when calling the StartSyncExecution operation", "[Step Functions]"},
  });
}

TEST_CASE("another service's limit is named as such") {
  check_causes({
      {R"({"error": "Lambda.TooManyRequestsException", "cause": "Rate Exceeded. (Service: AWSLambda; Status Code: 429) "})",
       "lambda.concurrency lambda.reservedConcurrency"},
      {"Lambda.TooManyRequestsException after StartExecution", "lambda.concurrency lambda.reservedConcurrency"},
      {"TooManyRequestsException: Rate Exceeded.", "[Lambda] lambda.concurrency lambda.reservedConcurrency"},
      {"in describe_execution\nThrottlingException when calling the StartPipelineExecution operation: Rate exceeded",
       "[CodePipeline]"},
      {"Rate exceeded (Service: AWSCodePipeline; Status Code: 400) at listTagsForResource", "[CodePipeline]"},
      {"Rate exceeded (Service: Textract, Status Code: 400)", "[Textract]"},
      {"ThrottlingException when calling the DescribeCases operation", "[]"},
      {"Template may not exceed 1000000 bytes in size.", "[CloudFormation]"},
      {"Value 'x' at 'templateBody' failed to satisfy constraint: Member must have length less than or equal to 51200",
       "[CloudFormation]"},
      {"ServiceQuotaExceededException when calling the InvokeModel operation of my StateMachine", "[Bedrock]"},
  });
}

TEST_CASE("the errors of the services that Tasks call lead to their quotas") {
  check_causes({
      {R"({"Reason": "ReservedFunctionConcurrentInvocationLimitExceeded", "Type": "User", "message": "Rate Exceeded."})",
       "lambda.reservedConcurrency"},
      {"TooManyRequestsException: Rate Exceeded. Reason: FunctionInvocationRateLimitExceeded", "lambda.requestRate"},
      {"operation error Lambda: GetFunction, exceeded maximum number of attempts, Rate exceeded",
       "lambda.getFunctionRate"},
      {"Sandbox.Timedout: Task timed out after 3.00 seconds", "lambda.timeout"},
      {"DynamoDB.ProvisionedThroughputExceededException", "dynamodb.writeCapacity dynamodb.readCapacity"},
      {"ProvisionedThroughputExceededException when calling the Query operation", "dynamodb.readCapacity"},
      {"Rekognition.ProvisionedThroughputExceededException", "[Rekognition]"},
      {"ThrottlingException when calling the DescribeTable operation (Service: DynamoDb)", "[DynamoDB]"},
      {"SNS.AmazonSNSException: Rate exceeded", "sns.publishRate"},
      {"EventBridge.FailedEntry: ThrottlingException", "events.putEventsRate"},
      {"ECS.AmazonECSException: Rate exceeded", "fargate.runTaskRate ecs.runTaskRate"},
      {"ECS.InvalidParameterException: Container Overrides length must be at most 8192", "ecs.overridesLength"},
      {R"({"JobName": "a", "StatusReason": "Container Overrides length must be at most 8192"})",
       "batch.overridesLength"},
      {"Batch.AWSBatchException: Too Many Requests", "batch.submitJobRate"},
      {"Glue.ConcurrentRunsExceededException: Concurrent runs exceeded for nightly", "glue.jobRuns"},
      {"Athena.TooManyRequestsException", "athena.activeQueries"},
      {"ApiGateway.429", "apigateway.requestRate"},
  });
  const Reply reply = call_with_text("check", "Lambda.TooManyRequestsException");
  CHECK(reply["causes"].front()["calculator"].text() == "load");
  CHECK(reply["headline"]["verdict"].text() == "unknown");
  CHECK(reply["headline"]["sentence"].text().contains("Concurrent Lambda executions"));
}

TEST_CASE("an error is never taken for a faulty definition, whatever it says and however it parses") {
  for (const std::string_view text : {
           R"({"error": "States.Runtime", "cause": "The JSONPath '$.a' could not be found in the input"})",
           R"({"Error": "Card.Declined", "Cause": "No funds"})",
           R"({"errorType": "KeyError", "errorMessage": "'id'"})",
           R"({"error": "Broken", "cause": "{\"StartAt\": \"A\"}"})",
           "ValidationException: Something new went wrong",
           "Error: InvalidDefinition: MISSING_TRANSITION_TARGET at /StartAt",
           "States.NoChoiceMatched",
       }) {
    CAPTURE(text);
    const Reply reply = call_with_text("check", text);
    CHECK(reply["kind"].text() == "error");
    CHECK(reply.rules_at({"refused"}).empty());
  }
}

TEST_CASE("errors and causes of both services lead to their quotas") {
  check_causes({
      {R"({"status": "FAILED", "error": "States.Runtime", "cause": "The execution reached the maximum number of history events (25000)."})",
       "sfn.historyEvents"},
      {"The state/task 'Merge' returned a result with a size exceeding the maximum\nnumber of bytes service limit.",
       "sfn.payloadBytes"},
      {"StateMachineLimitExceededException", "sfn.stateMachines"},
      {"ActivityWorkerLimitExceeded", "sfn.activityPollers"},
      {"ServiceQuotaExceededException when calling the CreateStateMachineAlias operation", "sfn.aliases"},
      {"ServiceQuotaExceededException when calling the PublishStateMachineVersion operation", "sfn.versions"},
      {"InvalidDefinition: MISSING_END_STATE", "[Step Functions]"},
      {"Value at 'input' failed to satisfy constraint: Member must have size less than or equal to 262144 bytes",
       "sfn.payloadBytes"},
      {"'[1..900000]' threw an error during evaluation: Expression evaluation memory limit exceeded",
       "sfn.jsonataMemoryBytes"},
      {"threw an error during evaluation: Stack overflow error: Check for non-terminating recursive function",
       "sfn.jsonataDepth"},
      {"States.QueryEvaluationError: Expression evaluation timeout: Check for infinite loop", "sfn.jsonataSeconds"},
      {"The CloudWatch Logs Resource Policy size was exceeded. Use /aws/vendedlogs/states/",
       "sfn.logResourcePolicyLength"},
      {"TooManyTags", "sfn.tags"},
      {"TooManyTagsFault", "swf.tags"},
      {"it times out at 5 minutes", "sfn.expressSeconds"},
      {"ExecutionThrottled is above zero", "sfn.StateTransition"},
      {"Value at 'input' failed to satisfy constraint: Member must have length less than or equal to 262144",
       "sfn.payloadBytes"},
      {"Value at ‘input’\u00A0failed to satisfy constraint: Member must have length less than or equal to\u00A0262144",
       "sfn.payloadBytes"},
      {"Value 'x' at 'cause' failed to satisfy constraint: Member must have length less than or equal to 32768",
       "sfn.causeLength"},
      {"Value 'x' at 'decisions.1.member.a.input' failed to satisfy constraint: Member must have length less than or "
       "equal to 32768",
       "swf.payloadCharacters"},
      {"cause: ACTIVITY_CREATION_RATE_EXCEEDED", "swf.decision.ScheduleActivityTask swf.taskListRate"},
      {"StartChildWorkflowExecutionFailed CHILD_CREATION_RATE_EXCEEDED", "swf.decision.StartChildWorkflowExecution"},
      {"WorkflowExecutionTerminated EVENT_LIMIT_EXCEEDED", "swf.historyEvents"},
      {"LimitExceededFault when calling the RegisterDomain operation", "swf.domains"},
      {"LimitExceededFault", "[SWF]"},
  });
}

TEST_CASE("the answer gives the value in force, the scope, the way to raise it and the calculator") {
  const Reply own =
      call_with_text("check", "StateMachineLimitExceeded", R"("quotas": {"sfn.stateMachines": {"limit": 120000}})");
  const std::string_view message = own.finding("error-of-quota")["message"].text();
  CHECK(message.contains("120,000, per account and region"));
  CHECK(message.contains("raised to 150,000"));

  const Reply bucket = call_with_text("check", "é StopExecution: Rate exceeded", R"("region": "eu-central-1")");
  CHECK(bucket["kind"].text() == "error");
  CHECK(bucket.finding("error-of-quota")["message"].text().contains("500 at once, then 25 a second"));
  CHECK(bucket["causes"].front()["calculator"].text() == "rate");
  CHECK(bucket["causes"].front()["from"].integer() == 2);
}

TEST_CASE("a broken definition that names an error, and prose, are not explained as errors") {
  CHECK(call_with_text("check", R"({"StartAt": "A", "ErrorEquals": ["States.DataLimitExceeded")")
            .finding("invalid-json"));
  CHECK(call_with_text("check", "The weather is fine.").finding("unreadable-text"));
}

}  // namespace flowquota::test
