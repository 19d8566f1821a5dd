#include "project/settings.hpp"

#include <array>

#include "asl/task_measures.hpp"
#include "document/json_tokens.hpp"
#include "document/scanning.hpp"
#include "document/template_functions.hpp"

namespace flowquota::project {
namespace {

using catalogue::ResourceSettings;
using catalogue::Service;
using document::Declaration;
using document::is_among;
using document::Node;
using document::Stack;
using document::Value;

struct Kind {
  Service service;
  std::string_view types;
  std::string_view module;  // in the Terraform registry; it names its arguments as the resource does
  std::string_view name;
};

constexpr std::array kKinds{
    Kind{Service::lambda, "AWS::Lambda::Function AWS::Serverless::Function aws_lambda_function serverless-function",
         "terraform-aws-modules/lambda/aws", "FunctionName function_name name"},
    Kind{Service::dynamodb,
         "AWS::DynamoDB::Table AWS::DynamoDB::GlobalTable AWS::Serverless::SimpleTable aws_dynamodb_table",
         "terraform-aws-modules/dynamodb-table/aws", "TableName name"},
    Kind{Service::sqs, "AWS::SQS::Queue aws_sqs_queue", "terraform-aws-modules/sqs/aws", "QueueName name"},
    Kind{Service::sns, "AWS::SNS::Topic aws_sns_topic", "terraform-aws-modules/sns/aws", "TopicName name"},
    Kind{Service::glue, "AWS::Glue::Job aws_glue_job", "", "Name name"},
    Kind{Service::codebuild, "AWS::CodeBuild::Project aws_codebuild_project", "", "Name name"},
    Kind{Service::ecs, "AWS::ECS::TaskDefinition aws_ecs_task_definition", "", "Family family"},
    Kind{Service::batch, "AWS::Batch::JobQueue aws_batch_job_queue", "", "JobQueueName name"},
    Kind{kJobDefinitions, "AWS::Batch::JobDefinition aws_batch_job_definition", "", "JobDefinitionName name"},
};

/// A property that sets a quota for one resource.
struct Limit {
  Service service;
  QuotaId quota;
  std::string_view paths;
  double unit = 1;        // in the quota's units
  double by_default = 0;  // in the property's; 0 for none
};

constexpr double kMinute = 60;
constexpr std::string_view kReservation =
    "ReservedConcurrentExecutions reserved_concurrent_executions reservedConcurrency";
constexpr std::string_view kProvisionedWrites =
    "ProvisionedThroughput.WriteCapacityUnits write_capacity WriteProvisionedThroughputSettings";
constexpr std::array kLimits{
    Limit{Service::lambda, QuotaId::lambda_timeout, "Timeout timeout", 1, 3},
    Limit{Service::lambda, QuotaId::lambda_reserved_concurrency, kReservation},
    Limit{Service::lambda, QuotaId::lambda_event_age,
          "EventInvokeConfig.MaximumEventAgeInSeconds maximumEventAge maximum_event_age_in_seconds"},
    Limit{Service::dynamodb, QuotaId::dynamodb_warm_write_rate,
          "WarmThroughput.WriteUnitsPerSecond warm_throughput.write_units_per_second"},
    Limit{Service::dynamodb, QuotaId::dynamodb_warm_read_rate,
          "WarmThroughput.ReadUnitsPerSecond warm_throughput.read_units_per_second"},
    Limit{Service::sqs, QuotaId::sqs_message_bytes, "MaximumMessageSize max_message_size"},
    Limit{Service::glue, QuotaId::glue_job_runs,
          "ExecutionProperty.MaxConcurrentRuns execution_property.max_concurrent_runs", 1, 1},
    Limit{Service::glue, QuotaId::glue_job_timeout, "Timeout timeout", kMinute},
    Limit{Service::codebuild, QuotaId::codebuild_project_builds, "ConcurrentBuildLimit concurrent_build_limit"},
    Limit{Service::codebuild, QuotaId::codebuild_build_timeout, "TimeoutInMinutes build_timeout", kMinute, 60},
};
constexpr std::array kProvisionedLimits{
    Limit{Service::dynamodb, QuotaId::dynamodb_write_capacity, kProvisionedWrites},
    Limit{Service::dynamodb, QuotaId::dynamodb_read_capacity, "ProvisionedThroughput.ReadCapacityUnits read_capacity"},
};
constexpr std::array kOnDemandLimits{
    Limit{Service::dynamodb, QuotaId::dynamodb_write_capacity,
          "OnDemandThroughput.MaxWriteRequestUnits on_demand_throughput.max_write_request_units"},
    Limit{Service::dynamodb, QuotaId::dynamodb_read_capacity,
          "OnDemandThroughput.MaxReadRequestUnits on_demand_throughput.max_read_request_units"},
};

const Kind* kind_of(const Declaration& declaration) {
  for (const Kind& kind : kKinds) {
    if (is_among(declaration.type, kind.types)) return &kind;
    if (!kind.module.empty() && declaration.type.ends_with(kind.module)) return &kind;
  }
  return nullptr;
}

class SettingsReader {
 public:
  SettingsReader(Stack& stack, const Declaration& declaration) : stack_{stack}, declaration_{declaration} {}

  ResourceSettings read(Service service) {
    settings_.service = service;
    // A `for_each` that is not known makes several, which only each Task's own reference tells apart.
    if (*declaration_.instance.key || !*declaration_.properties["for_each"]) settings_.name = declaration_.label;
    for (const Limit& limit : kLimits) add(limit);
    if (service == Service::lambda) read_function();
    if (service == Service::dynamodb) read_table();
    if (service == Service::sqs || service == Service::sns) read_ordering();
    if (service == Service::glue) read_job();
    if (service == kJobDefinitions) read_container();
    if (const auto cpu = number_of(at("Cpu cpu")); cpu && service == Service::ecs) settings_.units = *cpu / 1024;
    return std::move(settings_);
  }

 private:
  const Node& at(std::string_view paths) { return *property_of(stack_, declaration_, paths); }
  bool is_on(std::string_view paths) { return at(paths).is_true() || at(paths).text() == "true"; }
  [[nodiscard]] bool is_serverless() const { return declaration_.type == document::kServerlessFunction; }

  void add(const Limit& limit) {
    if (limit.service != settings_.service) return;
    constexpr double kServerlessTimeout = 6;
    const Node& given = at(limit.paths);
    if (number_of(given).value_or(0) < 0) return;  // -1 takes a limit away
    if (given) {
      settings_.limits.push_back({.quota = limit.quota, .value = limit_in(given) * limit.unit});
    } else if (limit.by_default > 0) {
      const double value = is_serverless() ? kServerlessTimeout : limit.by_default;
      settings_.limits.push_back({.quota = limit.quota, .value = value * limit.unit});
    }
  }

  void read_function() {
    const Node& memory = at("MemorySize memory_size memorySize");
    settings_.memory_megabytes = memory ? number_of(memory) : is_serverless() ? 1024 : 128;
    settings_.is_arm = at("Architectures.0 architectures.0 architecture").text() == "arm64";
  }

  void read_table() {
    const Node& writes = at(kProvisionedWrites);
    settings_.is_provisioned =
        at("BillingMode billing_mode").text() != "PAY_PER_REQUEST" && writes && limit_in(writes) != 0;
    for (const Limit& limit : settings_.is_provisioned ? kProvisionedLimits : kOnDemandLimits) add(limit);
  }

  void read_ordering() {
    settings_.is_fifo =
        is_on("FifoQueue FifoTopic fifo_queue fifo_topic") || name_of(stack_, declaration_).ends_with(".fifo");
    settings_.has_high_throughput = at("FifoThroughputScope fifo_throughput_scope").text() == "MessageGroup" ||
                                    (at("FifoThroughputLimit fifo_throughput_limit").text() == "perMessageGroupId" &&
                                     at("DeduplicationScope deduplication_scope").text() == "messageGroup");
  }

  void read_job() {
    settings_.queues_runs = is_on("JobRunQueuingEnabled job_run_queuing_enabled");
    settings_.units = number_of(at("MaxCapacity max_capacity"));
    const auto workers = number_of(at("NumberOfWorkers number_of_workers"));
    const auto each = asl::dpus_of_worker(at("WorkerType worker_type").text());
    if (workers && each) settings_.units = *workers * *each;
  }

  void read_container() {
    Value container = property_of(stack_, declaration_, "ContainerProperties container_properties");
    if (*container["Fn::ToJsonString"]) container = stack_.get(container, "Fn::ToJsonString");
    const auto either = [&](const Value& holder, std::string_view name, std::string_view in_terraform) {
      return stack_.get(holder, *holder[name] ? name : in_terraform);
    };
    settings_.units = number_of(*either(container, "Vcpus", "vcpus"));
    const Value requirements = either(container, "ResourceRequirements", "resourceRequirements");
    for (const Node& element : requirements->elements()) {
      const Value one = requirements.at(element);
      if (either(one, "Type", "type")->text() == "VCPU") settings_.units = number_of(*either(one, "Value", "value"));
    }
  }

  Stack& stack_;
  const Declaration& declaration_;
  ResourceSettings settings_;
};

}  // namespace

std::optional<Service> service_of(const Declaration& declaration) {
  const Kind* kind = kind_of(declaration);
  return kind != nullptr ? std::optional{kind->service} : std::nullopt;
}

Value property_of(Stack& stack, const Declaration& declaration, std::string_view paths) {
  stack.turn_to(declaration.instance);
  for (const Value& holder : {declaration.properties, declaration.defaults}) {
    for (std::string_view rest = paths; *holder && !rest.empty();) {
      const std::string_view path = document::take_listed(rest);
      // If what should hold it is only known at deployment, so is the property.
      const Value first = stack.get(holder, path.substr(0, path.find('.')));
      if (!*first) continue;
      const bool is_open = first->has_placeholder() || document::is_function_call(*first);
      const Value value = is_open || !path.contains('.') ? first : stack.get(holder, path);
      if (*value && !value->is_null() && value["Ref"]->text() != "AWS::NoValue") return value;
    }
  }
  return {};
}

std::string_view name_of(Stack& stack, const Declaration& declaration) {
  const Kind* kind = kind_of(declaration);
  if (kind == nullptr) return {};
  return resolve_text(
             stack,
             property_of(stack, {.properties = declaration.properties, .instance = declaration.instance}, kind->name))
      .text();
}

double limit_in(const Node& property) { return number_of(property).value_or(-1); }

ResourceSettings settings_of(Stack& stack, const Declaration& declaration, Service service) {
  return SettingsReader{stack, declaration}.read(service);
}

}  // namespace flowquota::project
