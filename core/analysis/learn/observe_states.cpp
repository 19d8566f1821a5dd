#include <algorithm>

#include "analysis/learn/observations.hpp"
#include "asl/envelope.hpp"
#include "asl/jsonata_forms.hpp"
#include "document/json_reader.hpp"

namespace flowquota::analysis {
namespace {

using asl::State;
using asl::StateId;
using asl::StateType;

bool shapes_its_result(const asl::Pipeline& data) {
  return data.result_selector || data.output || !is_whole(data.result_path) || !is_whole(data.output_path);
}

/// What the function or the service itself returned, without the integration's envelope.
std::optional<double> own_result_bytes(const State& task, const RecordedEvent* outcome) {
  const auto raw = payload_bytes(outcome, "output");
  const asl::Envelope& envelope = envelope_of(task);
  if (!raw || envelope.place == asl::PayloadPlace::none) return std::nullopt;
  if (envelope.place == asl::PayloadPlace::member) {
    const auto result = document::read_json((*outcome)["output"].text());
    if (result && result->root()[envelope.payload_key]) {
      return static_cast<double>(result->root()[envelope.payload_key].source().size());
    }
  }
  return std::max(0.0, *raw - static_cast<double>(envelope.bytes));
}

/// A Distributed Map's history has no iterations, but its output may have one result for each item.
std::optional<double> count_results(const State& map, const Visit& visit) {
  if (visit.exited == nullptr || map.map.batcher || map.map.writer || shapes_its_result(map.data)) return std::nullopt;
  const auto output = document::read_json((*visit.exited)["output"].text());
  return output && output->root().is_array() ? std::optional{static_cast<double>(output->root().size())} : std::nullopt;
}

class Observer {
 public:
  Observer(const asl::StateMachine& machine, const Execution& execution, const catalogue::Quotas& quotas,
           Observations& observations)
      : machine_{machine},
        history_{execution.history},
        text_{execution.text},
        payload_limit_{static_cast<double>(quotas.limit(QuotaId::sfn_payload_bytes))},
        observations_{observations} {}

  void observe() {
    for (const Visit& visit : history_.trace.visits) {
      const StateId id = states_.emplace_back(find_state(machine_, visit.name, visit.type));
      if (id != asl::kNoState) observe_visit(visit, machine_.state(id), observations_.states[id]);
    }
    // The history of a Distributed Map's child starts inside that Map.
    if (states_.front() != asl::kNoState && machine_.state(states_.front()).scope == asl::kTopScope) {
      const RecordedEvent& first = history_.log.events.front();
      if (first.type == "ExecutionStarted") observations_.input_bytes.add(payload_bytes(&first, "input"), text_);
    }
    if (history_.trace.last != kNone && history_.log.events.back()["error"].text() == asl::kDataLimitError) {
      const StateId id = states_[history_.trace.last];
      if (id != asl::kNoState)
        observe_overflow(history_.trace.visits[history_.trace.last], machine_.state(id), observations_.states[id]);
    }
  }

 private:
  void observe_visit(const Visit& visit, const State& state, StateObservations& seen) {
    if (visit.previous != kNone && states_[visit.previous] != asl::kNoState) {
      observations_.states[states_[visit.previous]].followed_by[machine_.id_of(state)] += 1;
    }
    if (!visit.attempts.empty() && !state.retriers.empty())
      seen.retries.add(static_cast<double>(visit.attempts.size() - 1), text_);
    if (state.type == StateType::task) observe_task(visit, state, seen);
    if (state.type == StateType::map) observe_map(visit, state, seen);
    if (state.type == StateType::wait && !state.wait.seconds.number()) seen.seconds.add(visit.seconds(), text_);
    // The sizes of all other states follow from the definition, and so keep up with changes to it.
    if (state.type == StateType::pass && (state.data.arguments.known() == asl::Known::at_run_time ||
                                          state.data.output.known() == asl::Known::at_run_time)) {
      seen.output_bytes.add(payload_bytes(visit.exited, "output"), text_);
    }
    observe_item(visit, state);
  }

  void observe_task(const Visit& visit, const State& task, StateObservations& seen) const {
    for (const RecordedAttempt& attempt : visit.attempts) {
      // A throttle comes back at once, and says nothing of how long the work takes.
      const bool timed_out = attempt.outcome != nullptr && attempt.outcome->type.ends_with("TimedOut");
      if (attempt.succeeded() || timed_out) seen.seconds.add(attempt.seconds, text_, timed_out);
    }
    if (visit.attempts.empty() || !visit.attempts.back().succeeded()) return;
    const RecordedEvent* outcome = visit.attempts.back().outcome;
    seen.result_bytes.add(own_result_bytes(task, outcome), text_);
    const auto output = payload_bytes(visit.exited, "output");
    // A result that only goes beside the input gives an output that follows from the definition, and keeps up with it.
    const asl::Pipeline& data = task.data;
    if (merges_whole_result(data)) return;
    if (!is_whole(data.result_path) && is_whole(data.output_path) &&
        (!data.result_selector || data.result_path.is_null()))
      return;
    seen.output_bytes.add(output, text_);
    if (output && shapes_its_result(data) && (*visit.exited)["output"].text().contains((*outcome)["output"].text()))
      seen.output_is_outdated = true;
  }

  void observe_map(const Visit& visit, const State& map, StateObservations& seen) const {
    if (map.map.item_count()) return;
    const auto items = visit.has_map_run ? count_results(map, visit) : visit.items;
    seen.items.add(items, text_);
    seen.hides_items = seen.hides_items || (visit.has_map_run && !items);
    if (visit.has_map_run) seen.output_bytes.add(payload_bytes(visit.exited, "output"), text_);
  }

  /// The first state of an iteration gets the item as it is, unless the Map selects or batches.
  void observe_item(const Visit& visit, const State& state) {
    const asl::Scope& scope = machine_.scope(state.scope);
    if (visit.previous != kNone || scope.owner == asl::kNoState || scope.start != machine_.id_of(state)) return;
    const State& owner = machine_.state(scope.owner);
    if (owner.type != StateType::map || owner.map.item_selector || (owner.map.batcher && visit.parent == kNone)) return;
    observations_.states[scope.owner].item_bytes.add(payload_bytes(visit.entered, "input"), text_);
  }

  /// What was too large is never in the history.
  void observe_overflow(const Visit& visit, const State& state, StateObservations& seen) const {
    seen.output_is_outdated = true;
    if (state.type != StateType::task || visit.attempts.empty() || visit.attempts.back().succeeded()) return;
    seen.result_bytes.add(payload_limit_ + 1 - static_cast<double>(envelope_of(state).bytes), text_, true);
  }

  const asl::StateMachine& machine_;
  const History& history_;
  std::size_t text_;
  double payload_limit_;
  Observations& observations_;
  std::vector<StateId> states_;  // by visit
};

}  // namespace

void Observed::add(std::optional<double> value, std::size_t in_text, bool is_cut_short) {
  if (!value) return;
  if (samples == 0 || *value > range.max || (*value == range.max && is_cut_short)) {
    text = in_text;
    at_least = is_cut_short;
  }
  range = samples == 0 ? exactly(*value) : hull(range, exactly(*value));
  samples += 1;
}

StateId find_state(const asl::StateMachine& machine, std::string_view name, std::string_view type) {
  const StateId id = machine.find(name);
  return id != asl::kNoState && name_of(machine.state(id).type) == type ? id : asl::kNoState;
}

Observations observe_states(const asl::StateMachine& machine, const std::deque<Execution>& executions,
                            const catalogue::Quotas& quotas) {
  Observations observations{.states = std::vector<StateObservations>(machine.all_states().size())};
  for (const Execution& execution : executions) Observer{machine, execution, quotas, observations}.observe();
  return observations;
}

}  // namespace flowquota::analysis
