#include "asl/task_draws.hpp"

#include <algorithm>
#include <set>

#include <catch2/catch_test_macros.hpp>

#include "base/wording.hpp"
#include "document/json_reader.hpp"

namespace flowquota::asl {
namespace {

using catalogue::Basis;
using catalogue::Effect;
using catalogue::ResourceSettings;
using catalogue::Service;
using enum QuotaId;

struct Drawn : TaskDraws {
  [[nodiscard]] bool has(QuotaId quota) const { return std::ranges::count(draws, quota, &TaskDraw::quota) > 0; }
  const TaskDraw& operator[](QuotaId quota) const {
    REQUIRE(has(quota));
    return *std::ranges::find(draws, quota, &TaskDraw::quota);
  }
};

Drawn drawn(std::string_view resource, std::string_view parameters, const ResourceSettings& settings = {}) {
  const std::string text =
      say(R"({"StartAt": "S", "States": {"S": {"Type": "Task", "Resource": "{}{}", "Parameters": {}, "End": true}}})",
          resource.starts_with("arn:") ? "" : "arn:aws:states:::", resource, parameters);
  const document::Tree tree = *document::read_json(text);
  const StateMachine machine{tree.root(), WorkflowType::standard};
  return {draws_of(machine.state(0), &settings, catalogue::Quotas{})};
}

TEST_CASE("every quota of a called service is drawn on by some action, or says why not") {
  std::set<QuotaId> used{other_call_rate, other_concurrency, lambda_event_age, lambda_unreserved_minimum};
  for (const catalogue::CalledService& called : catalogue::all_called_services()) {
    for (const catalogue::Draw& row : called.draws) used.insert(row.quota);
  }
  for (const catalogue::QuotaRecord& record : catalogue::all_quotas()) {
    CAPTURE(record.id);
    if (record_of(record.service).is_called()) CHECK(used.contains(record.key) == record.information_only.empty());
  }
}

TEST_CASE("a function draws on the account, or on its reservation alone") {
  const Drawn shared = drawn("lambda:invoke", R"({"FunctionName": "work"})");
  CHECK(shared[lambda_concurrency].limit == 1000);
  CHECK(shared[lambda_concurrency].resource.empty());
  CHECK(shared[lambda_concurrency].error.name == "Lambda.TooManyRequestsException");
  CHECK(shared[lambda_request_rate].limit == 10'000);
  CHECK(shared[lambda_timeout].limit == 900);
  CHECK_FALSE(shared.has(lambda_reserved_concurrency));

  const Drawn reserved = drawn(
      "lambda:invoke", R"({"FunctionName": "work"})",
      {.service = Service::lambda, .name = "Work", .limits = {{lambda_reserved_concurrency, 20}, {lambda_timeout, 3}}});
  CHECK_FALSE(reserved.has(lambda_concurrency));
  CHECK(reserved[lambda_reserved_concurrency].limit == 20);
  CHECK(reserved[lambda_request_rate].limit == 200);
  CHECK(reserved[lambda_request_rate].resource == "Work");
  CHECK(reserved[lambda_timeout].limit == 3);
}

TEST_CASE("every spelling of a function names the same one") {
  constexpr std::string_view kArn = "arn:aws:lambda:us-east-1:111122223333:function:work";
  CHECK(drawn(kArn, "{}").resource == "work");
  CHECK(drawn("ecs:runTask", R"({"TaskDefinition": "arn:aws:ecs:r:1:task-definition/resize:3"})").resource == "resize");
  CHECK(drawn("lambda:invoke", say(R"({"FunctionName": "{}:$LATEST"})", kArn)).resource == "work");
  CHECK(drawn("aws-sdk:lambda:invoke", R"({"FunctionName": "work:live"})").resource == "work");
}

TEST_CASE("an Event invocation queues, and outlasts its Task") {
  const Drawn event = drawn("lambda:invoke", R"({"FunctionName": "work", "InvocationType": "Event"})");
  CHECK(event.work_outlasts_task);
  CHECK(event[lambda_concurrency].effect == Effect::delayed);
  CHECK(event[lambda_concurrency].longest_wait_seconds == 6 * 3600);
  CHECK_FALSE(event.has(lambda_request_rate));
}

TEST_CASE("a write takes a unit for each started KB, and a provisioned table saves 300 s of them") {
  const auto put = [](std::size_t bytes) {
    return drawn("dynamodb:putItem", say(R"({"TableName": "t", "Item": {"id": {"S": "{}"}}})", std::string(bytes, 'x')),
                 {.service = Service::dynamodb,
                  .name = "T",
                  .limits = {{dynamodb_write_capacity, 100}},
                  .is_provisioned = true});
  };
  CHECK(put(1022)[dynamodb_write_capacity].amount == 1);
  CHECK(put(1023)[dynamodb_write_capacity].amount == 2);
  CHECK(put(1)[dynamodb_write_capacity].burst == 30'000);
  CHECK(put(1)[dynamodb_write_capacity].error.name == "DynamoDB.ProvisionedThroughputExceededException");
  CHECK_FALSE(put(1).has(dynamodb_warm_write_rate));
  CHECK(drawn("aws-sdk:dynamodb:transactWriteItems",
              R"({"TransactItems": [{"Put": {"TableName": "t"}}, {}]})")[dynamodb_write_capacity]
            .amount == 4);
}

TEST_CASE("only a key that every execution uses is held to one partition") {
  CHECK(
      drawn("dynamodb:updateItem", R"({"TableName": "t", "Key": {"id": {"S": "lock"}}})").has(dynamodb_key_write_rate));
  CHECK_FALSE(drawn("dynamodb:updateItem", R"({"TableName": "t", "Key": {"id": {"S.$": "$.id"}}})")
                  .has(dynamodb_key_write_rate));
}

TEST_CASE("only a FIFO queue has a rate") {
  const Drawn standard = drawn("sqs:sendMessage", R"({"QueueUrl": "https://sqs/1/q", "MessageGroupId": "a"})");
  CHECK(standard.is_known);
  CHECK(standard.find(catalogue::Use::tokens) == nullptr);
  CHECK(drawn("sqs:sendMessage", R"({"QueueUrl": "https://sqs/1/q.fifo"})")[sqs_fifo_rate].resource == "q.fifo");
  CHECK(drawn("sqs:sendMessage", R"({"QueueUrl.$": "$.url", "MessageGroupId": "a"})").has(sqs_fifo_rate));
}

TEST_CASE("a Fargate task holds its vCPUs, of which the default is only a starting value") {
  const Drawn run = drawn("ecs:runTask", R"({"LaunchType": "FARGATE", "Count": 3, "Overrides": {"Cpu": "512"}})");
  CHECK(run.work_outlasts_task);
  CHECK(run[fargate_vcpus].amount == 1.5);
  CHECK(run[fargate_vcpus].basis == Basis::starting);
  CHECK(run[fargate_launch_rate].amount == 3);
  CHECK(run[ecs_overrides_length].amount == 13);
  CHECK_FALSE(drawn("ecs:runTask.sync", R"({"LaunchType": "EC2"})").has(fargate_vcpus));
}

TEST_CASE("a service or an action without rows waits for the user's limit") {
  for (const std::string_view resource : {"bedrock:invokeModel", "aws-sdk:dynamodb:describeTable"}) {
    const Drawn other = drawn(resource, "{}");
    CHECK_FALSE(other.is_known);
    CHECK(other[other_call_rate].basis == Basis::unset);
  }
  CHECK(drawn("aws-sdk:sfn:describeExecution", "{}").has(sfn_api_describe_execution));
  CHECK(drawn("states:startExecution.sync:2", "{}").draws.empty());
}

}  // namespace
}  // namespace flowquota::asl
