#include "api/assumption_fields.hpp"

#include <algorithm>

namespace flowquota::api {
namespace {

constexpr std::int64_t kLargestCount = 1'000'000'000'000;
constexpr double kLongestSeconds = 1e10;

std::optional<double> read_count(const Field& field, std::int64_t least = 0) {
  if (!field) return std::nullopt;
  return static_cast<double>(field.integer(least, kLargestCount));
}

std::optional<analysis::Range> read_seconds(const Field& field) {
  if (!field) return std::nullopt;
  if (!field.node().is_object()) return analysis::exactly(field.number(0, kLongestSeconds));
  field.allow({"min", "max"});
  const double least = field["min"].number(0, kLongestSeconds);
  return analysis::Range{least, field["max"].number(least, kLongestSeconds)};
}

void read_assumption(const Field& field, analysis::Assumption& assumed) {
  field.allow({"items", "visits", "seconds", "retries", "outputBytes", "weights", "itemBytes", "heartbeatSeconds",
               "childType", "mode", "batchSize", "concurrency", "functionSeconds", "resultBytes", "expressionBytes",
               "atLeast"});
  assumed.items = read_count(field["items"]);
  assumed.visits = read_count(field["visits"]);
  assumed.seconds = read_seconds(field["seconds"]);
  assumed.function_seconds = read_seconds(field["functionSeconds"]);
  assumed.retries = read_count(field["retries"]);
  assumed.output_bytes = read_count(field["outputBytes"]);
  assumed.result_bytes = read_count(field["resultBytes"]);
  assumed.expression_bytes = read_count(field["expressionBytes"], 1);
  assumed.item_bytes = read_count(field["itemBytes"]);
  assumed.batch_size = read_count(field["batchSize"], 1);
  assumed.concurrency = read_count(field["concurrency"]);
  if (const Field interval = field["heartbeatSeconds"])
    assumed.heartbeat_seconds = interval.number(0.001, kLongestSeconds);
  if (const Field mode = field["mode"]) assumed.distributed = mode.one_of({"INLINE", "DISTRIBUTED"}) == 1;
  if (const Field type = field["childType"]) {
    assumed.child_type = static_cast<asl::WorkflowType>(type.one_of({"STANDARD", "EXPRESS"}));
  }
  for (const Field& name : field["atLeast"].elements()) {
    if (!field[name.text()]) name.reject("must name a value that is given beside it.");
    assumed.at_least.push_back(name.text());
  }
  for (const Field& branch : field["weights"].members()) {
    assumed.weights.push_back({.next = branch.key(), .weight = branch.number(0, static_cast<double>(kLargestCount))});
  }
}

analysis::StateAssumptions read_states(const Field& by_name) {
  analysis::StateAssumptions states;
  for (const Field& field : by_name.members()) {
    if (field) read_assumption(field, states.emplace_back(analysis::Assumption{.state = field.key()}));
  }
  std::ranges::stable_sort(states, {}, &analysis::Assumption::state);
  const auto repeated = std::ranges::unique(states, {}, &analysis::Assumption::state);
  states.erase(repeated.begin(), repeated.end());
  return states;
}

}  // namespace

double read_transition_seconds(const Field& request) {
  constexpr double kSlowestTransition = 3600;
  return request["transitionSeconds"].number_or(analysis::kDefaultTransitionSeconds, 0, kSlowestTransition);
}

analysis::MachineAssumptions read_assumptions_by_machine(const Field& request, const project::Project& project) {
  analysis::MachineAssumptions by_label;
  for (const Field& machine : request["assumeIn"].members()) {
    const project::Machine* named = project.find(machine.key());
    by_label[named != nullptr ? named->label : machine.key()] = read_states(machine);
  }
  return by_label;
}

analysis::Assumptions read_assumptions(const Field& request, const project::Project& project,
                                       double transition_seconds) {
  analysis::Assumptions assumptions{.transition_seconds = transition_seconds};
  if (const auto bytes = read_count(request["inputBytes"])) assumptions.input_bytes = analysis::exactly(*bytes);
  assumptions.states = read_states(request["assume"]);
  assumptions.by_machine = read_assumptions_by_machine(request, project);
  return assumptions;
}

}  // namespace flowquota::api
