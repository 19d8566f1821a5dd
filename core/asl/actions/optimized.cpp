#include "asl/actions/optimized.hpp"

#include <algorithm>
#include <array>

#include "document/scanning.hpp"

namespace flowquota::asl {
namespace {

constexpr std::string_view kNone;
constexpr std::string_view kSync = ".sync";
constexpr std::string_view kCallback = ".waitForTaskToken";
constexpr std::string_view kBoth = ".sync .waitForTaskToken";

constexpr auto kActions = std::to_array<OptimizedActions>({
    {"lambda", "invoke", kCallback},
    {"dynamodb", "getItem putItem updateItem deleteItem", kNone, "dynamodb"},
    {"sns", "publish", kCallback},
    {"sqs", "sendMessage", kCallback},
    {"states", "startExecution", ".sync .sync:2 .waitForTaskToken"},
    {"events", "putEvents", kCallback},
    {"http", "invoke", kNone},
    {"apigateway", "invoke", kCallback},
    {"ecs", "runTask", kBoth, "ecs", "", "Count StartedBy"},
    {"batch", "submitJob", kSync, "batch"},
    {"glue", "startJobRun", kSync, "glue"},
    {"databrew", "startJobRun", kSync, "databrew"},
    {"mediaconvert", "createJob", kSync, "mediaconvert"},
    {"athena", "startQueryExecution", kSync, "athena"},
    {"athena", "stopQueryExecution getQueryExecution getQueryResults", kNone, "athena"},
    {"bedrock", "invokeModel", kCallback},
    {"bedrock", "createModelCustomizationJob", kBoth, "bedrock"},
    {"bedrock-agentcore", "invokeHarness", kNone, "bedrockagentcore"},
    {"codebuild", "startBuild startBuildBatch retryBuild retryBuildBatch", kSync, "codebuild"},
    {"codebuild", "stopBuild stopBuildBatch batchDeleteBuilds deleteBuildBatch batchGetReports", kNone, "codebuild"},
    {"eks", "call", kCallback},
    {"eks", "runJob", kBoth},
    {"eks", "createCluster deleteCluster createFargateProfile deleteFargateProfile createNodegroup deleteNodegroup",
     kBoth, "eks"},
    {"elasticmapreduce", "createCluster", kSync, "emr", "runJobFlow"},
    {"elasticmapreduce", "addStep terminateCluster", kSync},
    {"elasticmapreduce",
     "cancelStep setClusterTerminationProtection modifyInstanceFleetByName modifyInstanceGroupByName", kNone},
    {"emr-containers", "startJobRun deleteVirtualCluster", kSync, "emrcontainers"},
    {"emr-containers", "createVirtualCluster", kNone, "emrcontainers"},
    {"emr-serverless", "createApplication startApplication stopApplication deleteApplication startJobRun cancelJobRun",
     kSync, "emrserverless"},
    {"sagemaker",
     "createTrainingJob createTransformJob createProcessingJob createLabelingJob createHyperParameterTuningJob", kSync,
     "sagemaker"},
    {"sagemaker", "createModel createEndpointConfig createEndpoint updateEndpoint", kNone, "sagemaker"},
});

constexpr std::string_view kOwnParameters =
    "lambda:invoke FunctionName!text Payload:json Qualifier:text InvocationType:text LogType:text ClientContext:json "
    "TenantId:text DurableExecutionName:text\n"

    "sns:publish Message!any TopicArn:text TargetArn:text PhoneNumber:text Subject:text MessageStructure:text "
    "MessageAttributes:{SnsAttribute MessageDeduplicationId:text MessageGroupId:text\n"
    "SnsAttribute DataType!text StringValue:json BinaryValue:any\n"

    "sqs:sendMessage QueueUrl!text MessageBody!any DelaySeconds:integer MessageAttributes:{SqsAttribute "
    "MessageSystemAttributes:{SqsAttribute MessageDeduplicationId:text MessageGroupId:text\n"
    "SqsAttribute DataType!text StringValue:json BinaryValue:any StringListValues:any BinaryListValues:any\n"

    "states:startExecution StateMachineArn!text Input:any Name:text TraceHeader:text\n"

    "events:putEvents Entries![Event EndpointId:text\n"
    "Event Source:text DetailType:text Detail:json EventBusName:text Resources:[text Time:any TraceHeader:text\n"

    "http:invoke ApiEndpoint!text Method!text Authentication:Connection InvocationConfig:Connection Headers:any "
    "QueryParameters:any RequestBody:any Transform:Transform\n"
    "Connection ConnectionArn!text\n"
    "Transform RequestBodyEncoding:text RequestEncodingOptions:EncodingOptions\n"
    "EncodingOptions ArrayFormat:text\n"

    "apigateway:invoke ApiEndpoint!text Method!text Stage:text Path:text Headers:{any QueryParameters:{any "
    "RequestBody:any AllowNullValues:boolean AuthType:text\n"

    "bedrock:invokeModel ModelId!text Body:any Input:S3Object Output:S3Object Accept:text ContentType:text Trace:text "
    "GuardrailIdentifier:text GuardrailVersion:text PerformanceConfigLatency:text ServiceTier:text\n"
    "S3Object S3Uri:text\n"

    "eks:call ClusterName!text CertificateAuthority!text Endpoint!text Method!text Path!text QueryParameters:{any "
    "RequestBody:any\n"
    "eks:runJob ClusterName!text CertificateAuthority!text Endpoint!text Job!any Namespace:text LogOptions:LogOptions\n"
    "LogOptions RetrieveLogs:boolean RawLogs:boolean LogParameters:{any\n"

    "elasticmapreduce:addStep ClusterId!text Step!Step ExecutionRoleArn:text\n"
    "Step Name!text ActionOnFailure:text HadoopJarStep!JarStep StepMonitoringConfiguration:any\n"
    "JarStep Jar!text MainClass:text Args:[text Properties:[Property\n"
    "Property Key:text Value:text\n"
    "elasticmapreduce:terminateCluster ClusterId!text\n"
    "elasticmapreduce:cancelStep ClusterId!text StepId!text StepCancellationOption:text\n"
    "elasticmapreduce:setClusterTerminationProtection ClusterId!text TerminationProtected!boolean\n"
    "elasticmapreduce:modifyInstanceFleetByName ClusterId!text InstanceFleetName!text InstanceFleet!{any\n"
    "elasticmapreduce:modifyInstanceGroupByName ClusterId!text InstanceGroupName!text InstanceGroup!{any\n";

}  // namespace

std::span<const OptimizedActions> all_optimized_actions() { return kActions; }

const OptimizedActions* find_optimized(std::string_view service, std::string_view action) {
  const auto row = std::ranges::find_if(kActions, [&](const OptimizedActions& candidate) {
    return candidate.service == service && document::is_among(action, candidate.actions);
  });
  return row == kActions.end() ? nullptr : &*row;
}

std::string_view unconfirmed_patterns(std::string_view service) {
  if (service == "http") return kCallback;  // which the guide's table leaves out
  if (!document::is_among(service, kGrowingServices)) return kNone;
  std::string_view most;
  for (const OptimizedActions& row : kActions) {
    if (row.service == service && row.patterns.size() > most.size()) most = row.patterns;
  }
  return most;
}

const ServiceModel& own_parameters() {
  thread_local const ServiceModel kModel{std::string{kOwnParameters}};
  return kModel;
}

}  // namespace flowquota::asl
