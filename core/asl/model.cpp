#include "asl/model.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace flowquota::asl {
namespace {

constexpr std::array<std::string_view, 9> kTypeNames{"Pass", "Task",     "Choice", "Wait",   "Succeed",
                                                     "Fail", "Parallel", "Map",    "unknown"};

StateType type_of(const Node& state) {
  const auto found = std::ranges::find(kTypeNames, state["Type"].text());
  return found == kTypeNames.end() ? StateType::unknown : static_cast<StateType>(found - kTypeNames.begin());
}

QueryLanguage language_of(const Node& node, QueryLanguage otherwise) {
  const std::string_view name = node["QueryLanguage"].text();
  if (name == "JSONata") return QueryLanguage::jsonata;
  return name == "JSONPath" ? QueryLanguage::jsonpath : otherwise;
}

State read_state(const Node& node, ScopeId scope, QueryLanguage machine_language) {
  State state{.node = &node,
              .name = node.key(),
              .type = type_of(node),
              .language = language_of(node, machine_language),
              .scope = scope,
              .is_end = node["End"].is_true()};
  state.has_default = state.type == StateType::choice && node["Default"];
  const FieldReader fields{node, state.language};
  state.data = read_pipeline(fields);
  if (state.type == StateType::task) {
    state.integration = read_integration(node["Resource"].text());
    state.task = read_task(fields, state.integration, state.data.arguments);
  } else if (state.type == StateType::map) {
    state.map = read_map(fields);
    state.data.arguments = {};
  } else if (state.type == StateType::wait) {
    state.wait = {fields.setting("Seconds"), fields.setting("Timestamp")};
  } else if (state.type == StateType::fail) {
    state.fail = {fields.setting("Error"), fields.setting("Cause")};
  }
  if (state.type != StateType::pass) state.data.result = {};
  for (const Node& rule : node["Choices"].elements()) {
    Branch& branch = state.choices.emplace_back(Branch{.node = &rule, .data = read_pipeline({rule, state.language})});
    branch.data.output_path = state.data.output_path;
  }
  for (const Node& catcher : node["Catch"].elements()) {
    state.catchers.push_back(
        {.node = &catcher, .errors = ErrorEquals{catcher}, .data = read_pipeline({catcher, state.language})});
  }
  for (const Node& retrier : node["Retry"].elements()) state.retriers.push_back(read_retrier(retrier));
  return state;
}

template <typename Handler>
const Handler* first_for(const std::vector<Handler>& handlers, std::string_view error) {
  const auto found = std::ranges::find_if(handlers, [&](const Handler& one) { return one.errors.matches(error); });
  return found == handlers.end() ? nullptr : &*found;
}

}  // namespace

std::string_view name_of(WorkflowType type) { return type == WorkflowType::express ? "EXPRESS" : "STANDARD"; }

std::string_view name_of(StateType type) { return kTypeNames[std::to_underlying(type)]; }

const Retrier* State::retrier_for(std::string_view error) const { return first_for(retriers, error); }

const Branch* State::catcher_for(std::string_view error) const { return first_for(catchers, error); }

std::string_view standard_only_feature(const Integration& integration, bool is_distributed_map) {
  if (is_distributed_map) return "a Distributed Map";
  if (integration.kind == ResourceKind::activity) return "an activity";
  if (integration.pattern == Pattern::callback) return "the .waitForTaskToken pattern";
  return integration.pattern == Pattern::sync ? "the .sync pattern" : "";
}

StateMachine::StateMachine(const Node& root, WorkflowType type)
    : scopes_{{.node = &root, .runs_as = type}}, language_{language_of(root, QueryLanguage::jsonpath)} {
  first_by_name_.reserve(root["States"].size());
  states_.reserve(root["States"].size());
  for (ScopeId id = 0; id < scopes_.size(); ++id) add_scope_states(id);
}

StateId StateMachine::find_in(ScopeId scope, std::string_view name) const {
  const StateId first = find(name);
  return first == kNoState || states_[first].scope == scope ? first : repeated_by_name_.find(name, scope);
}

void StateMachine::add_scope_states(ScopeId id) {
  const Node& scope_node = *scopes_[id].node;
  const auto first = static_cast<StateId>(states_.size());
  for (const Node& member : scope_node["States"].members()) {
    const auto state_id = static_cast<StateId>(states_.size());
    if (first_by_name_.add(member.key(), state_id) < first) repeated_by_name_.add(member.key(), state_id, id);
    states_.push_back(read_state(member, id, language_));
  }
  const auto end = static_cast<StateId>(states_.size());

  const auto resolve = [&](const Node& target) { return target.is_string() ? find_in(id, target.text()) : kNoState; };
  scopes_[id].first_state = first;
  scopes_[id].end_state = end;
  scopes_[id].start = resolve(scope_node["StartAt"]);
  for (StateId state_id = first; state_id < end; ++state_id) {
    State& state = states_[state_id];
    state.next = resolve(state[state.type == StateType::choice ? "Default" : "Next"]);
    for (Branch& rule : state.choices) rule.next = resolve((*rule.node)["Next"]);
    for (Branch& catcher : state.catchers) catcher.next = resolve((*catcher.node)["Next"]);
    add_inner_scopes(state_id);
  }
}

void StateMachine::add_inner_scopes(StateId owner) {
  State& state = states_[owner];
  const auto add = [&](const Node& node) {
    if (!node.is_object()) return;
    state.inner_scopes.push_back(static_cast<ScopeId>(scopes_.size()));
    const WorkflowType runs_as = state.child_type.value_or(scopes_[state.scope].runs_as);
    scopes_.push_back({.node = &node, .owner = owner, .runs_as = runs_as});
  };
  if (state.type == StateType::parallel) {
    for (const Node& branch : state["Branches"].elements()) add(branch);
  } else if (state.type == StateType::map) {
    const Node& processor = state["ItemProcessor"] ? state["ItemProcessor"] : state["Iterator"];
    if (const Node& config = processor["ProcessorConfig"]; config["Mode"].text() == "DISTRIBUTED") {
      state.child_type = config["ExecutionType"].text() == "EXPRESS" ? WorkflowType::express : WorkflowType::standard;
    }
    add(processor);
  }
}

}  // namespace flowquota::asl
