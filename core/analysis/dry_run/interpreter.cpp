#include "analysis/dry_run/interpreter.hpp"

#include <algorithm>

#include "asl/events.hpp"
#include "asl/type_quotas.hpp"
#include "document/json_reader.hpp"

namespace flowquota::dry_run {
namespace {

constexpr std::int64_t kWorkPerTurn = 16;
constexpr std::int64_t kWorkPerStrand = 16;
constexpr std::size_t kMostStrands = 100'000;
constexpr std::size_t kDeepestStrand = 1000;

void raise_to(std::int64_t& most, std::int64_t value) { most = std::max(most, value); }

}  // namespace

Interpreter::Interpreter(const Program& program, const Scenario& scenario, const catalogue::Quotas& quotas,
                         std::int64_t work_budget)
    : program_{program},
      run_{.scenario = scenario, .quotas = quotas, .random = Random{scenario.seed}, .guard = Guard{work_budget}},
      plans_(program.state_count()),
      tasks_(program.state_count()),
      payload_limit_{quotas.limit(QuotaId::sfn_payload_bytes)},
      event_limit_{quotas.limit(QuotaId::sfn_history_events)} {
  trace_.states.resize(plans_.size());
  trace_.started.resize(program.members().size());
  Strand& root = agenda_.create();
  root.input = scenario.input;
  if (!measure(root, Stage::input, root.input)) {
    Fault refusal = guard().take();
    if (refusal.quota) refusal.error = Value::string("ValidationException");
    note_incident(refusal, Handling::uncatchable);
    end_run(&refusal);
    agenda_.release(root);
    return;
  }
  start_execution(root, program.main(), program.main().model().type());
  trace_.seconds_allowed = root.own_execution.deadline;
  go_to(root, program.main().start_of(asl::kTopScope), scenario.input);
}

bool Interpreter::advance(const Node& answers) {
  guard().begin_turn();
  jsonata_.receive(answers);
  while (!is_over()) {
    Strand& strand = paused_ != nullptr ? *std::exchange(paused_, nullptr) : agenda_.next(run_.now);
    guard().at_state(strand.id);
    if (guard().spend(kWorkPerTurn)) take_turn(strand);
    if (guard().is_paused()) {
      guard().take();
      paused_ = &strand;
      break;
    }
    jsonata_.settle();
    while (!guard().ok() && !is_stopped_) recover(strand, guard().take());
  }
  trace_.work = guard().work();
  guard().end_turn();
  return is_over();
}

void Interpreter::take_turn(Strand& strand) {
  switch (strand.phase) {
    case Phase::enter:
      return enter(strand);
    case Phase::begin:
      return begin(strand);
    case Phase::choose:
      return choose(strand);
    case Phase::end_attempt:
      return end_attempt(strand);
    case Phase::start_map_run:
      return start_map_run(strand);
    case Phase::launch:
      return launch(strand);
    case Phase::exit:
      return exit(strand);
    case Phase::raise:
      guard().raise(strand.fault);
      return;
    case Phase::succeed:
    case Phase::fail:
      return end_strand(strand, strand.phase == Phase::fail);
    case Phase::time_out:
      break;
  }
  Execution& expiring = *strand.execution->expiring;
  Fault& timeout = guard().fail(asl::kTimeoutError, say("The execution ran for {}, which is all that {} allows.",
                                                        readable_duration(expiring.deadline - expiring.started_at),
                                                        expiring.time_quota ? "AWS" : "its TimeoutSeconds"));
  timeout.reach = Reach::execution;
  timeout.is_timeout = true;
  timeout.quota = expiring.time_quota;
}

Strand& Interpreter::new_strand(std::size_t depth) {
  guard().spend(kWorkPerStrand);
  if (agenda_.live_strands() > kMostStrands) {
    guard().stop(Stop::budget, say("more than {} branches and iterations ran at once", kMostStrands));
  }
  if (depth > kDeepestStrand) {
    guard().stop(Stop::budget, say("machines that wait for one another went more than {} deep", kDeepestStrand));
  }
  Strand& strand = agenda_.create();
  strand.depth = depth;
  return strand;
}

void Interpreter::start_execution(Strand& root, const Member& member, asl::WorkflowType type, double delay) {
  const bool is_of_map = root.parent != nullptr;
  const QuotaId quota = time_limit_of(type);
  const auto allowed = static_cast<double>(run_.quotas.limit(quota));
  const double seconds = is_of_map ? allowed : std::min(member.model().timeout_seconds().cap().max, allowed);
  Execution& execution = root.own_execution;
  execution = {.root = &root,
               .number = executions_++,
               .member = &member,
               .totals = is_of_map ? &trace_.children : &trace_.started[program_.index_of(member)],
               .ancestors = is_of_map ? root.parent->execution->ancestors : std::vector<const Member*>{},
               .type = type,
               .input = root.input,
               .started_at = run_.now + delay,
               .deadline = run_.now + delay + seconds,
               .expiring = &execution};
  if (seconds == allowed) execution.time_quota = quota;
  if (is_of_map && root.parent->execution->deadline <= execution.deadline) {
    execution.deadline = root.parent->execution->deadline;
    execution.expiring = root.parent->execution->expiring;
  }
  root.execution = &execution;
  emit(root, asl::kExecutionStarted, {.bytes = root.input.bytes()});
  if (delay > 0) sleep(root, Phase::enter, delay);
}

void Interpreter::go_to(Strand& strand, asl::StateId next, const Value& input) {
  if (next == asl::kNoState) guard().stop(Stop::unreadable);
  strand.id = next;
  strand.input = input;
  agenda_.make_ready(strand, Phase::enter);
}

void Interpreter::sleep(Strand& strand, Phase phase, double seconds) {
  const double deadline = strand.execution->deadline;
  const bool is_in_time = !asl::runs_out_of_time(run_.now + seconds, deadline);
  agenda_.wake_at(strand, is_in_time ? phase : Phase::time_out, is_in_time ? run_.now + seconds : deadline);
}

void Interpreter::end_execution(Execution& execution, const Value& output, const Fault* fault) {
  ++execution.events;
  if (fault == nullptr) {
    list(execution, {.type = asl::kExecutionSucceeded, .bytes = output.bytes()});
  } else {
    const bool timed_out = fault->times_out_execution();
    list(execution, {.type = timed_out ? asl::kExecutionTimedOut : asl::kExecutionFailed, .error = fault->error});
  }
  if (execution.is_under_test()) {
    trace_.output = output;
    end_run(fault);
    return agenda_.release(*execution.root);
  }
  execution.totals->max_seconds = std::max(execution.totals->max_seconds, run_.now - execution.started_at);
  if (execution.root->parent != nullptr) return end_child(execution, output, fault);
  end_started_execution(execution, output, fault);
}

void Interpreter::stop_run(Strand& strand, const Fault& fault) {
  // A budget may run out in the very turn that releases the strand.
  if (fault.stop != Stop::budget && give_up_on_unheeded(strand, fault)) return;
  has_ended_ ? note_unheeded(fault) : end_run(&fault);
  is_stopped_ = true;
}

void Interpreter::end_run(const Fault* fault) {
  if (fault != nullptr) trace_.fault = *fault;
  trace_.seconds = run_.now;
  trace_.guess = guard().guess();
  trace_.lacks_input = !run_.scenario.has_input;
  trace_.placeholder = run_.placeholder;
  has_ended_ = true;
}

void Interpreter::emit(const Strand& strand, std::string_view type, Event details) {
  Execution& execution = *strand.execution;
  if (type.empty() || !guard().ok()) return;
  // The last place in a history is kept for the event that closes it.
  if (execution.events + 1 >= event_limit_ && execution.type == asl::WorkflowType::standard) {
    guard().runtime_error("The execution reached the limit of {} history events.", event_limit_).quota =
        QuotaId::sfn_history_events;
    return;
  }
  if (execution.events++ > 0) {
    ++trace_.states[strand.id].events;
    details.state = strand.id;
  }
  details.type = type;
  list(execution, std::move(details));
}

void Interpreter::emit(const Strand& strand, std::span<const std::string_view> types, const Value& carried) {
  for (const std::string_view& type : types) {
    emit(strand, type, {.bytes = carried && &type == types.data() ? carried.bytes() : kNone});
  }
}

void Interpreter::list(const Execution& execution, Event event) {
  if (!execution.is_under_test()) return raise_to(execution.totals->max_events, execution.events);
  trace_.event_count = execution.events;
  event.seconds = run_.now;
  // An Express execution has no limit of its own, and a request may lift a Standard one's, so the list is cut.
  constexpr std::int64_t kMostListed = 100'000;
  if (run_.scenario.lists_events && execution.events <= std::min(event_limit_, kMostListed))
    trace_.events.push_back(std::move(event));
}

bool Interpreter::measure(const Strand& strand, Stage stage, const Value& value) {
  if (!guard().ok()) return false;
  const std::int64_t bytes = value.bytes();
  if (stage == Stage::parameters) raise_to(trace_.states[strand.id].max_parameters_bytes, bytes);
  if (stage == Stage::result) raise_to(trace_.states[strand.id].max_result_bytes, bytes);
  if (stage == Stage::output) raise_to(trace_.states[strand.id].max_output_bytes, bytes);
  if (stage != Stage::input && bytes > trace_.states[strand.id].largest_data.bytes())
    trace_.states[strand.id].largest_data = value;
  if (value.depth() > document::kMaxNesting) {
    guard().stop(Stop::budget, say("its data was nested more than {} deep", document::kMaxNesting));
    return false;
  }
  if (bytes <= trace_.largest.bytes && bytes <= payload_limit_) return true;
  Measurement measurement{strand.id, stage, QuotaId::sfn_payload_bytes, bytes, payload_limit_, value};
  if (bytes > trace_.largest.bytes) trace_.largest = measurement;
  return hold_to_limit(strand, std::move(measurement)) && guard().may_write(bytes);
}

bool Interpreter::hold_to_limit(const Strand& strand, Measurement measurement) {
  if (measurement.bytes <= measurement.limit) return true;
  Fault& fault = guard().fail(asl::kDataLimitError,
                              say("The data has {} bytes, and the limit is {}.", measurement.bytes, measurement.limit));
  fault.reach = measurement.stage == Stage::result ? Reach::attempt : Reach::execution;
  fault.is_evaluation = measurement.stage >= Stage::variable && strand.uses_jsonata();
  fault.quota = measurement.quota;
  fault.field = nullptr;
  fault.overflow = std::move(measurement);
  return false;
}

void Interpreter::count_transition(const Strand& strand) {
  ++(strand.execution->is_under_test() ? trace_.transitions : strand.execution->totals->transitions);
}

}  // namespace flowquota::dry_run
