// The edit behind each option of a comparison.
#include "answer/fixes/remedy.hpp"

namespace flowquota::answer {
namespace {

using analysis::DesignOption;
using analysis::FixKind;
using asl::WorkflowType;

/// What the wrapper calls the type, where it is sure to take one.
std::string_view type_field_of(const document::Definition& definition) {
  if (definition.wrapper == document::kCloudFormationWrapper) return "StateMachineType";
  if (definition.wrapper == document::kSamWrapper) return "Type";
  const bool is_plain = definition.wrapper == document::kServerlessWrapper || (*definition.properties)["role_arn"];
  return is_plain ? "type" : "";
}

void plan_type(const Assessment& assessment, WorkflowType type, Remedy& remedy) {
  if (type == WorkflowType::standard) {
    remedy.sentence = "Make it a Standard workflow.";
    remedy.fix = {.kind = FixKind::standard, .step = 0};
    return plan_fix(assessment, remedy);
  }
  remedy.sentence = "Make it an Express workflow.";
  const document::Definition& definition = *assessment.machine->definition;
  const std::string_view field = *definition.type ? definition.type->key() : type_field_of(definition);
  if (assessment.machine->is_type_chosen || field.empty() || definition.type->has_placeholder()) return;
  remedy.patch.set(*definition.properties, field, R"("EXPRESS")");
  remedy.changed = definition.properties;
  remedy.consequences = {"AWS cannot change a state machine's type, so the deployment replaces it.",
                         "An execution may then run more than once, and has no history but its logs."};
}

void plan_mode(const Assessment& assessment, asl::StateId id, std::optional<WorkflowType> children, Remedy& remedy) {
  const asl::StateMachine& model = assessment.machine->model;
  const asl::State& map = model.state(id);
  if (map.inner_scopes.empty()) return;
  const document::Node& processor = *model.scope(map.inner_scopes.front()).node;
  remedy.states.emplace_back(map.name);
  remedy.changed = map.node;
  if (!children) {
    remedy.sentence = say("Make {} an inline Map.", in_quotes(map.name));
    remedy.patch.set(processor, "ProcessorConfig", R"({"Mode":"INLINE"})");
    remedy.consequences.emplace_back("Its items then share the execution's history, and an item's own error ends it.");
    return;
  }
  const bool is_express = children == WorkflowType::express;
  remedy.sentence =
      say("Make {} a Distributed Map with {} children.", in_quotes(map.name), is_express ? "Express" : "Standard");
  if (map.is_distributed_map()) {
    remedy.patch.set(processor["ProcessorConfig"], "ExecutionType", say(R"("{}")", name_of(*children)));
  } else {
    remedy.fix = {.kind = FixKind::distribute, .step = id, .effect = analysis::Assumption{.child_type = children}};
    plan_fix(assessment, remedy);
  }
  if (is_express) remedy.consequences.emplace_back("An item may run more than once, and has no history but its logs.");
}

}  // namespace

std::vector<Remedy> plan_designs(const Assessment& assessment) {
  std::vector<Remedy> remedies;
  if (!assessment.footprint || !assessment.footprint->comparison || assessment.footprint->flow->steps.empty())
    return remedies;
  const auto is_open = [](const DesignOption& option) {
    return !option.is_current && option.verdict != Verdict::refused;
  };
  for (const DesignOption& option : assessment.footprint->comparison->types) {
    if (is_open(option)) plan_type(assessment, option.flow->type, remedies.emplace_back(Remedy{.design = &option}));
  }
  for (const auto& [map, options] : assessment.footprint->comparison->maps) {
    for (const DesignOption& option : options) {
      if (is_open(option))
        plan_mode(assessment, map, option.flow->steps[map].child_type,
                  remedies.emplace_back(Remedy{.design = &option}));
    }
  }
  return remedies;
}

}  // namespace flowquota::answer
