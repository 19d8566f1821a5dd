#include <algorithm>

#include "analysis/dry_run/interpreter.hpp"
#include "analysis/dry_run/selector.hpp"
#include "asl/events.hpp"
#include "asl/timestamp.hpp"
#include "document/json_reader.hpp"

// The part of Interpreter that takes a strand through one state.
namespace flowquota::dry_run {
namespace {

using asl::StateType;

/// Java, which AWS reads it with, takes the T and the Z of a timestamp in either case.
std::optional<std::int64_t> read_wait_timestamp(std::string_view text) {
  std::string upper{text};
  std::ranges::replace(upper, 't', 'T');
  std::ranges::replace(upper, 'z', 'Z');
  return asl::read_timestamp(upper);
}

}  // namespace

void Interpreter::enter(Strand& strand) {
  strand.state = &program_.state(strand.id);
  if (strand.state->type == StateType::unknown) guard().stop(Stop::unreadable);
  emit(strand, events_of(*strand.state).entered, strand.input);
  if (!guard().ok()) return;

  StateTrace& seen = trace_.states[strand.id];
  if (seen.entered++ == 0) {
    plans_[strand.id] = std::make_unique<Plan>(*strand.state, *strand.execution->member);
    trace_.entry_order.push_back(strand.id);
    seen.in_child = !strand.execution->is_under_test();
  }
  seen.max_input_bytes = std::max(seen.max_input_bytes, strand.input.bytes());
  count_transition(strand);
  strand.plan = plans_[strand.id].get();
  strand.is_open = true;
  strand.entered_at = run_.now;
  strand.retries.clear();
  strand.retry_count = 0;
  strand.attempt_number = ++attempts_;
  strand.exit = 0;
  strand.phase = Phase::begin;
  begin(strand);
}

void Interpreter::begin(Strand& strand) {
  strand.effective_input = evaluator(strand).value((*strand.plan)[Slot::input_path], strand.input);
  strand.result = strand.effective_input;
  if (!guard().ok()) return;
  switch (strand.state->type) {
    case StateType::task:
      return begin_task(strand);
    case StateType::wait:
      return begin_wait(strand);
    case StateType::fail:
      return begin_fail(strand);
    case StateType::parallel:
      return begin_parallel(strand);
    case StateType::map:
      return begin_map(strand);
    case StateType::choice:
      strand.phase = Phase::choose;
      strand.exit = 1;
      return choose(strand);
    default:
      // A Result is no input to anything, so only the output that it becomes is measured.
      strand.result = (*strand.plan)[Slot::arguments].form == CompiledField::Form::constant
                          ? evaluator(strand).value(Slot::arguments)
                          : arguments_of(strand);
      if (guard().ok()) exit(strand);
  }
}

Value Interpreter::arguments_of(const Strand& strand) {
  const CompiledField& parameters = (*strand.plan)[Slot::arguments];
  Value value = evaluator(strand).value(parameters, strand.effective_input);
  if (parameters || strand.state->type == StateType::task) measure(strand, Stage::parameters, value);
  return value;
}

void Interpreter::choose(Strand& strand) {
  const std::vector<Exit>& exits = strand.plan->exits;
  for (; strand.exit < exits.size(); ++strand.exit) {
    const bool is_match = evaluator(strand).matches(exits[strand.exit].test);
    if (!guard().ok()) return;
    jsonata_.settle();
    if (is_match) return exit(strand);
  }
  strand.exit = 0;
  if (strand.state->has_default) return exit(strand);
  guard().at_field(nullptr);
  guard().runtime_error("No Choice rule matched, and there is no Default.");
}

void Interpreter::begin_wait(Strand& strand) {
  Evaluator fields = evaluator(strand);
  const auto most_seconds = static_cast<double>(run_.quotas.limit(QuotaId::sfn_wait_seconds));
  double seconds = fields.number(Slot::seconds, {.most = most_seconds}).value_or(0);
  if (const Value until = fields.value(Slot::timestamp)) {
    const CompiledField& field = (*strand.plan)[Slot::timestamp];
    const auto microseconds = read_wait_timestamp(until.text());
    if (!microseconds) return fields.reject(field, until, "a timestamp such as 2016-03-14T01:59:00Z");
    seconds = std::max(0.0, ((static_cast<double>(*microseconds) / 1000) - run_.scenario.clock_ms(run_.now)) / 1000);
    if (seconds > 0 && !run_.scenario.start_ms) trace_.dated_wait = field.node;
    const std::int64_t most_days = run_.quotas.limit(QuotaId::sfn_wait_until_days);
    if (seconds >= static_cast<double>(most_days + 1) * 86'400) {
      guard().runtime_error("The Wait ends more than {} days ahead.", most_days).quota = QuotaId::sfn_wait_until_days;
    }
  }
  if (guard().ok()) sleep(strand, Phase::exit, seconds);
}

void Interpreter::begin_fail(Strand& strand) {
  const Value error = evaluator(strand).text(Slot::error);
  const Value cause = evaluator(strand).text(Slot::cause);
  guard().raise({.error = error, .cause = cause, .is_intended = true});
}

void Interpreter::exit(Strand& strand) {
  strand.phase = Phase::exit;
  const Exit& exit = strand.plan->exits[strand.exit];
  // Both see the variables as they were when the state was entered.
  const Value values = exit.assign ? evaluator(strand).value(exit.assign, strand.result) : Value{};
  const Value output = output_of(strand, exit);
  if (!measure(strand, Stage::output, output) || !assign(strand, values)) return;
  emit(strand, events_of(*strand.state).exited, output);
  if (!guard().ok()) return;

  strand.is_open = false;
  strand.fan.is_joined = false;
  if (exit.next != asl::kNoState || strand.exit > 0 || !strand.state->is_terminal())
    return go_to(strand, exit.next, output);
  strand.result = output;
  agenda_.make_ready(strand, Phase::succeed);
}

Value Interpreter::output_of(Strand& strand, const Exit& exit) {
  Evaluator fields = evaluator(strand);
  const Value shaped = fields.value(exit.shape, strand.result);
  Value merged = shaped;
  if (exit.result_path.form == CompiledField::Form::path && guard().ok()) {
    guard().at_field(exit.result_path.node);
    merged = placed(strand.input, exit.result_path.path.steps, shaped, guard());
    if (!merged) {
      guard().fail(asl::kPathConflictError,
                   say("The input has no place for the ResultPath {}.", in_quotes(exit.result_path.node->text())));
    }
  } else if (exit.result_path) {
    fields.value(exit.result_path, {});  // stops the run unless the path is null
    merged = strand.input;
  }
  Value output = fields.value(exit.output_path, merged);

  for (const Value* interim : {&std::as_const(strand.result), &shaped, &std::as_const(merged)}) {
    if (interim->bytes() <= payload_limit_ || output.bytes() > payload_limit_ || !guard().ok()) continue;
    if (std::exchange(trace_.states[strand.id].passed_unchecked_overflow, true)) break;
    trace_.unchecked_overflows.push_back(
        {strand.id, Stage::result, QuotaId::sfn_payload_bytes, interim->bytes(), payload_limit_, *interim});
  }
  return output;
}

bool Interpreter::assign(Strand& strand, const Value& values) {
  if (!values.is(Kind::object)) return true;
  const auto is_within = [&](Stage stage, QuotaId quota, std::int64_t bytes, const Value& value) {
    return hold_to_limit(strand, {strand.id, stage, quota, bytes, run_.quotas.limit(quota), value});
  };
  std::int64_t assigned = 0;
  std::int64_t& held = strand.execution->variable_bytes;
  for (std::size_t index = 0; index < values.size() && guard().spend(8); ++index) {
    const Value& value = values.items()[index];
    if (!is_within(Stage::variable, QuotaId::sfn_variable_bytes, value.bytes(), value)) return false;
    if (value.depth() > document::kMaxNesting) return measure(strand, Stage::variable, value);
    assigned += value.bytes();
    Value& variable = strand.variables[std::string{values.keys().items()[index].text()}];
    held += value.bytes() - std::exchange(variable, value).bytes();
  }
  trace_.max_variable_bytes = std::max(trace_.max_variable_bytes, held);
  return is_within(Stage::assign, QuotaId::sfn_assign_bytes, assigned, values) &&
         is_within(Stage::all_variables, QuotaId::sfn_total_variable_bytes, held, values) && guard().ok();
}

}  // namespace flowquota::dry_run
