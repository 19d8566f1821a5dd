#include "analysis/flow/from_definition.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/flow/contradictions.hpp"
#include "analysis/flow/written_bounds.hpp"
#include "asl/events.hpp"
#include "asl/type_quotas.hpp"

namespace flowquota::analysis {
namespace {

using asl::State;
using asl::StateType;
using asl::WorkflowType;
using catalogue::Quotas;

Range range_of(asl::Bounds bounds) { return {bounds.min, bounds.max}; }

Range exactly_or(std::optional<double> assumed, Range otherwise) { return assumed ? exactly(*assumed) : otherwise; }

EventCosts costs_of(const State& state) {
  const asl::StateEvents& row = asl::events_of(state);
  const auto count = [](const asl::EventList& list) { return static_cast<double>(list.size()); };
  return {.entered = count(row.entered),
          .started = count(row.attempt_started),
          .succeeded = count(row.attempt_succeeded),
          .retried = count(row.attempt_retried),
          .failed = count(row.attempt_failed),
          .exited = count(row.exited),
          .aborted = state.type == StateType::task ? 1.0 : 0.0,
          .per_item = count(row.item_started) + count(row.item_succeeded)};
}

/// The fewest retries after which an error can reach this catcher.
double retries_before(const State& state, const asl::Branch& catcher) {
  constexpr std::size_t kMostValuesSearched = 500;  // for each caught error; 0 is a lower bound too
  std::size_t values = 0;
  for (const asl::Retrier& retrier : state.retriers) {
    values += retrier.node->subtree().size();
    if (values > kMostValuesSearched) return 0;
  }
  double fewest = kUnbounded;
  for (const document::Node& error : catcher.errors.names()) {
    const asl::Retrier* retrier = state.retrier_for(error.text());
    fewest = std::min(fewest, retrier == nullptr ? 0 : static_cast<double>(retrier->max_attempts));
  }
  return fewest == kUnbounded ? 0 : std::max(0.0, fewest);
}

void add_edges(Step& step) {
  const State& state = *step.state;
  const auto add = [&](asl::StateId to, EdgeKind kind, const asl::Branch* branch = nullptr) {
    if (to != asl::kNoState) step.edges.push_back({.to = to, .kind = kind, .branch = branch});
    return to != asl::kNoState;
  };
  if (state.type == StateType::choice) {
    for (const asl::Branch& rule : state.choices) add(rule.next, EdgeKind::choice, &rule);
    add(state.next, EdgeKind::otherwise);
  } else if (state.next != asl::kNoState && !state.is_terminal()) {
    add(state.next, EdgeKind::next);
  }
  for (const asl::Branch& catcher : state.catchers) {
    if (!add(catcher.next, EdgeKind::caught, &catcher)) continue;
    step.edges.back().retries_before = retries_before(state, catcher);
    step.catches_all = step.catches_all || catcher.errors.matches(asl::kTaskFailedError);
  }
}

/// Weights that name none of the branches are ignored. Rules with one target share its weight through the first.
void weigh_edges(Step& step, std::span<const BranchWeight> weights, const asl::StateMachine& machine) {
  if (weights.empty() || step.state->type != StateType::choice) return;
  std::vector<Edge> weighed = step.edges;
  for (Edge& edge : weighed) edge.weight = 0;
  for (const auto& [next, weight] : weights) {
    const auto edge = std::ranges::find(weighed, machine.find(next), &Edge::to);
    if (edge != weighed.end()) edge->weight = weight;
  }
  if (std::ranges::any_of(weighed, [](const Edge& edge) { return edge.weight > 0; })) step.edges = std::move(weighed);
}

Range batch_size_of(const asl::ItemBatcher& batcher, const Assumption& assumed, const Quotas& quotas) {
  if (!batcher && !assumed.batch_size) return exactly(1);
  const Range by_count = exactly_or(assumed.batch_size, range_of(batcher.max_items.cap()));
  if (!assumed.item_bytes) return batcher.max_bytes || by_count.min == kUnbounded ? Range{1, by_count.max} : by_count;
  const Range bytes =
      smaller(range_of(batcher.max_bytes.cap()), exactly(static_cast<double>(quotas.limit(QuotaId::sfn_batch_bytes))));
  const auto fitting = [&](double room) {
    return asl::items_per_batch(room, static_cast<double>(batcher.wrapper_bytes()), *assumed.item_bytes);
  };
  return smaller(by_count, {fitting(bytes.min), fitting(bytes.max)});
}

void describe_map(Step& step, const Assumption& assumed, const Quotas& quotas) {
  const State& state = *step.state;
  const asl::Map& map = state.map;
  const bool is_distributed = assumed.distributed.value_or(state.is_distributed_map());
  step.shape = Shape::fan_out;
  if (is_distributed) step.child_type = assumed.child_type.value_or(state.child_type.value_or(WorkflowType::standard));
  if (is_distributed != state.is_distributed_map()) {
    step.events = costs_of({.node = state.node, .type = StateType::map, .child_type = step.child_type});
  }
  const Range items = step.settings.items = exactly_or(assumed.items, exactly_or(map.item_count(), kUnknown));
  step.settings.item_bytes = exactly_or(assumed.item_bytes, kUnknown);

  const Range asked = exactly_or(assumed.concurrency, range_of(map.max_concurrency.cap()));
  step.spread.concurrency = {asl::concurrency_of(asked.min, is_distributed, quotas),
                             asl::concurrency_of(asked.max, is_distributed, quotas)};
  step.spread.most_items = map.reader.max_items.cap().max;
  if (!is_distributed) return;
  const double read = std::min(items.min, step.spread.most_items);
  step.spread.tolerates_failures = map.tolerance.of(items.max).max > 0;
  step.spread.tolerates_all = step.spread.tolerates_failures && map.tolerance.of(read).max >= read;
  step.spread.batch_size = batch_size_of(map.batcher, assumed, quotas);
  step.spread.starts_per_second = static_cast<double>(quotas.limit(dispatch_rate_of(*step.child_type)));
}

void describe_task(Step& step, const Assumption& assumed) {
  const asl::Integration& call = step.state->integration;
  step.shape = Shape::task;
  step.settings.seconds = assumed.seconds.value_or(kUnknown);
  step.settings.result_bytes = exactly_or(assumed.result_bytes, kUnknown);
  step.function_seconds = assumed.function_seconds;
  if (!call.starts_execution() && !call.starts_sync_execution()) return;
  step.child_executions = 1;
  step.child_type = call.starts_sync_execution() ? WorkflowType::express : assumed.child_type;
}

Step step_of(const State& state, const asl::StateMachine& machine, const Assumption& assumed, const Quotas& quotas) {
  Step step{.name = state.name,
            .type = name_of(state.type),
            .span = state.node->key_span(),
            .block = state.scope,
            .always_fails = state.type == StateType::fail,
            .inner = state.inner_scopes,
            .events = costs_of(state),
            .retriers = state.retriers,
            .heartbeat_seconds = assumed.heartbeat_seconds,
            .state = &state};
  add_edges(step);
  weigh_edges(step, assumed.weights, machine);
  if (state.type == StateType::task) {
    describe_task(step, assumed);
  } else if (state.type == StateType::wait) {
    step.shape = Shape::wait;
    step.settings.seconds = assumed.seconds.value_or(range_of(state.wait.seconds.amount().value_or(asl::Bounds{})));
  } else if (state.type == StateType::parallel) {
    step.shape = Shape::parallel;
  } else if (state.type == StateType::map) {
    describe_map(step, assumed, quotas);
  }
  if (assumed.retries && step.can_retry()) step.settings.retries = exactly(*assumed.retries);
  step.settings.visits = exactly_or(assumed.visits, kUnknown);
  step.settings.output_bytes = exactly_or(assumed.output_bytes, kUnknown);
  if (assumed.expression_bytes) step.settings.expression_bytes = {1, *assumed.expression_bytes};
  return step;
}

ExecutionLimits limits_of(WorkflowType type) {
  if (type == WorkflowType::express) return {.seconds = time_limit_of(type)};
  return {.events = QuotaId::sfn_history_events, .seconds = time_limit_of(type)};
}

/// What is assumed of a Map's states is true of the batches in the text. A larger batch that is only being tried may
/// take and return as much again for each of those that it replaces.
void stretch_over_tried_batches(Flow& flow) {
  std::vector<double> stretch(flow.blocks.size(), 1);
  for (Step& step : flow.steps) {
    const double times = stretch[step.block];
    Settings& own = step.settings;
    if (step.shape == Shape::fan_out) own.items.max *= times;
    if (step.shape == Shape::task) own.seconds.max *= times;
    if (step.shape == Shape::task && step.function_seconds) step.function_seconds->max *= times;
    own.result_bytes.max *= times;
    own.output_bytes.max *= times;

    double inside = step.shape == Shape::parallel ? times : 1;
    const Assumption& assumed = flow.assumptions.about(step.name);
    if (step.shape == Shape::fan_out && (assumed.batch_size || assumed.measured_batch_size)) {
      const asl::ItemBatcher& batcher = step.state->map.batcher;
      const double written = batcher ? batcher.max_items.cap().max : 1;
      inside = std::max(
          1.0, std::min(step.spread.batch_size.max, own.items.max) / assumed.measured_batch_size.value_or(written));
    }
    for (const BlockId block : step.inner) stretch[block] = inside;
  }
}

}  // namespace

Flow unlinked_flow_of(const project::Machine& source, WorkflowType type, const Assumptions& assumptions,
                      const Quotas& quotas) {
  const asl::StateMachine& machine = source.model;
  Flow flow{.type = type,
            .execution_events = asl::kEventsPerExecution,
            .transition_seconds = assumptions.transition_seconds,
            .input_bytes = assumptions.input_bytes,
            .assumptions = assumptions,
            .label = source.label,
            .source = &source,
            .machine = &machine};
  flow.steps.reserve(machine.all_states().size());
  for (const State& state : machine.all_states()) {
    flow.steps.push_back(step_of(state, machine, assumptions.about(state.name), quotas));
    flow.steps.back().resource = source.target_of(machine.id_of(state)).resource;
  }
  for (const asl::Scope& scope : machine.all_scopes()) {
    Block block{.owner = scope.owner, .start = scope.start, .first = scope.first_state, .end = scope.end_state};
    const auto own_type = scope.owner == asl::kNoState ? type : flow.steps[scope.owner].child_type;
    if (own_type) block.execution = limits_of(*own_type);
    flow.blocks.push_back(block);
  }
  flow.blocks.front().execution->timeout_seconds = machine.timeout_seconds().cap().max;
  bound_listed_items(flow);
  bound_counted_loops(flow);
  drop_contradictions(flow);
  stretch_over_tried_batches(flow);
  return flow;
}

}  // namespace flowquota::analysis
