#include "project/links.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "asl/callee.hpp"
#include "document/scanning.hpp"
#include "document/template_functions.hpp"
#include "project/directory.hpp"
#include "project/settings.hpp"

namespace flowquota::project {
namespace {

using catalogue::Service;
using document::Declaration;
using document::is_among;
using document::Node;
using document::Stack;
using document::Value;

/// A resource that stands for another. A version comes before the alias that names it.
struct Alias {
  Service service;
  std::string_view types;
  std::string_view owner;
};
constexpr std::array kAliases{
    Alias{Service::lambda, "AWS::Lambda::Alias AWS::Lambda::Version aws_lambda_alias", "FunctionName function_name"},
    Alias{Service::sfn, "AWS::StepFunctions::StateMachineVersion", "StateMachineArn"},
    Alias{Service::sfn, "AWS::StepFunctions::StateMachineAlias aws_sfn_alias",
          "RoutingConfiguration.0.StateMachineVersionArn DeploymentPreference.StateMachineVersionArn "
          "routing_configuration.state_machine_version_arn"},
};

void set_limit(Resource& resource, QuotaId quota, double value) {
  std::erase_if(resource.settings.limits, [&](const catalogue::OwnLimit& limit) { return limit.quota == quota; });
  resource.settings.limits.push_back({.quota = quota, .value = value});
}

/// Reads one stack's resources into the directory.
class StackReader {
 public:
  StackReader(Stack& stack, std::size_t number, Directory& directory)
      : stack_{stack}, origin_{number, stack}, directory_{directory}, declarations_{stack.declarations()} {}

  std::vector<Resource> read() {
    resources_.reserve(static_cast<std::size_t>(
        std::ranges::count_if(declarations_, [](const Declaration& one) { return service_of(one).has_value(); })));
    for (const Declaration& declaration : declarations_) add_resource(declaration);
    for (const Alias& alias : kAliases) {
      for (const Declaration& declaration : declarations_) {
        if (!is_among(declaration.type, alias.types)) continue;
        const Target owner = directory_.find(origin_, alias.service, text_of(declaration, alias.owner));
        if (owner) directory_.add(origin_, alias.service, declaration.id, {}, owner);
        if (Resource* resource = changeable(owner)) add_files(*resource, declaration.files);
      }
    }
    for (const Declaration& declaration : declarations_) attach(declaration);
    return std::move(resources_);
  }

 private:
  std::string_view text_of(const Declaration& declaration, std::string_view paths) {
    return resolve_text(stack_, property_of(stack_, declaration, paths)).text();
  }

  /// Null unless it is a resource of this stack.
  Resource* changeable(Target target) {
    const std::less<> is_before;
    if (is_before(target.resource, resources_.data()) || !is_before(target.resource, std::to_address(resources_.end())))
      return nullptr;
    return &resources_[static_cast<std::size_t>(target.resource - resources_.data())];
  }

  static void add_files(Resource& resource, const std::vector<const File*>& files) {
    resource.files.insert(resource.files.end(), files.begin(), files.end());
  }

  void add_resource(const Declaration& declaration) {
    const auto service = service_of(declaration);
    if (!service) return;
    const document::References::Trail trail{stack_.references()};
    Resource& resource = resources_.emplace_back(Resource{.label = declaration.label,
                                                          .span = declaration.span,
                                                          .settings = settings_of(stack_, declaration, *service),
                                                          .files = declaration.files});
    const std::string_view name = name_of(stack_, declaration);
    directory_.add(origin_, *service, declaration.id, name, {.resource = &resource});
    if (name.empty() && declaration.type == document::kServerlessFunction) {
      directory_.add_ending(origin_, *service, declaration.label, {.resource = &resource});
    }
    if (service == Service::batch) add_compute(resource, declaration);
    add_files(resource, trail.files);
  }

  /// A job queue has the vCPUs of its compute environment. With several, no one limit is known.
  void add_compute(Resource& queue, const Declaration& declaration) {
    if (*property_of(stack_, declaration, "ComputeEnvironmentOrder.1 compute_environments.1") ||
        std::ranges::count(*declaration.properties, "compute_environment_order", &Node::key) > 1) {
      return;
    }
    const std::string id = stack_.id_in(document::sole_name_in(
        text_of(declaration,
                "ComputeEnvironmentOrder.0.ComputeEnvironment compute_environment_order.compute_environment "
                "compute_environments.0")));
    const auto environment = std::ranges::find(declarations_, id, &Declaration::id);
    if (environment == declarations_.end()) return;
    const Value most = property_of(stack_, *environment, "ComputeResources.MaxvCpus compute_resources.max_vcpus");
    if (*most) set_limit(queue, QuotaId::batch_compute_vcpus, limit_in(*most));
    add_files(queue, environment->files);
  }

  /// Some values of a resource are set by another.
  void attach(const Declaration& declaration) {
    const auto set = [&](Service service, std::string_view owner, QuotaId quota, double value) {
      Resource* resource = changeable(directory_.find(origin_, service, owner));
      if (resource == nullptr) return;
      set_limit(*resource, quota, value);
      add_files(*resource, declaration.files);
    };
    if (is_among(declaration.type, "AWS::Lambda::EventInvokeConfig aws_lambda_function_event_invoke_config")) {
      const Value age = property_of(stack_, declaration, "MaximumEventAgeInSeconds maximum_event_age_in_seconds");
      if (!*age) return;
      set(Service::lambda, text_of(declaration, "FunctionName function_name"), QuotaId::lambda_event_age,
          limit_in(*age));
    } else if (is_among(declaration.type, "AWS::ApplicationAutoScaling::ScalableTarget aws_appautoscaling_target")) {
      // How far such a table has scaled when the load comes is not in any template.
      const std::string_view dimension = text_of(declaration, "ScalableDimension scalable_dimension");
      if (!dimension.starts_with("dynamodb:table:")) return;
      set(Service::dynamodb, text_of(declaration, "ResourceId resource_id"),
          dimension.contains("Write") ? QuotaId::dynamodb_write_capacity : QuotaId::dynamodb_read_capacity, -1);
    }
  }

  Stack& stack_;
  Directory::Origin origin_;
  Directory& directory_;
  std::vector<Declaration> declarations_;
  std::vector<Resource> resources_;
};

Target target_of(const Machine& machine, const asl::State& task, const Directory& directory, Directory::Origin origin) {
  // With nothing to find, as for a bare definition, a Task can only start its own machine.
  if (directory.empty() && !task.integration.starts_execution() && !task.integration.starts_sync_execution()) return {};
  const std::optional<asl::Callee> callee = asl::callee_of(task);
  if (callee && callee->is_own_machine()) return {.machine = &machine};
  return callee && !callee->is_computed ? directory.find(origin, callee->service, callee->text) : Target{};
}

/// A Batch job draws its definition's vCPUs from its queue's.
Resource queue_with_job(const Resource* queue, const Resource& job) {
  Resource pair = queue != nullptr ? *queue : Resource{.label = job.label, .span = job.span};
  pair.settings.service = Service::batch;
  pair.settings.units = job.settings.units;
  pair.files.insert(pair.files.end(), job.files.begin(), job.files.end());
  return pair;
}

}  // namespace

std::vector<std::vector<Resource>> link(std::span<Machine> machines, std::span<const std::unique_ptr<Stack>> stacks,
                                        std::forward_list<Resource>& pairs) {
  const auto origin_of = [&](const Machine& machine) {
    return Directory::Origin{machine.definition->stack, *stacks[machine.definition->stack]};
  };
  Directory directory;
  for (const Machine& machine : machines) {
    const document::Definition& definition = *machine.definition;
    directory.add(origin_of(machine), Service::sfn, definition.reference, definition.name->text(),
                  {.machine = &machine});
    // The Serverless Framework makes a logical id of a machine's `id`, or else of its name.
    if (definition.wrapper == document::kServerlessWrapper) {
      const Node& id = (*definition.properties)["id"];
      directory.add(origin_of(machine), Service::sfn, (id ? id : *definition.name).text(), {}, {.machine = &machine});
    }
  }
  std::vector<std::vector<Resource>> resources;
  for (const auto& stack : stacks) resources.push_back(StackReader{*stack, resources.size(), directory}.read());
  for (Machine& machine : machines) {
    machine.neighbours = resources[machine.definition->stack];
    for (const asl::State& state : machine.model.all_states()) {
      if (state.type != asl::StateType::task) continue;
      Target target = target_of(machine, state, directory, origin_of(machine));
      if (state.task.job_definition) {
        const Target job = directory.find(origin_of(machine), kJobDefinitions, state.task.job_definition.text());
        if (job) target.resource = &pairs.emplace_front(queue_with_job(target.resource, *job.resource));
      }
      if (!target) continue;
      machine.targets.resize(machine.model.all_states().size());
      machine.targets[machine.model.id_of(state)] = target;
    }
  }
  return resources;
}

}  // namespace flowquota::project
