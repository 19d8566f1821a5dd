#include "analysis/dry_run/outcome.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/dry_run/run_findings.hpp"

namespace flowquota::dry_run {
namespace {

const Rule kInputTooLarge{{.id = "run-input-too-large",
                           .level = Level::refused,
                           .quota = QuotaId::sfn_payload_bytes,
                           .aws_code = "ValidationException",
                           .summary = "The sample input is too large to start an execution with."}};
const Rule kDataTooLarge{{.id = "run-data-too-large",
                          .level = Level::fails,
                          .aws_code = asl::kDataLimitError,
                          .summary = "In a dry run, a payload or a variable goes over its limit."}};
const Rule kRunFails{
    {.id = "run-fails", .level = Level::fails, .summary = "A dry run ends with an error that AWS raises."}};
const Rule kEndsInFailure{{.id = "run-ends-in-failure",
                           .level = Level::fails,
                           .summary = "A dry run ends in a Fail state, or with a Task's error that nothing handles."}};
const Rule kStartedRunFails{
    {.id = "run-started-execution-fails",
     .level = Level::risk,
     .summary = "In a dry run, an execution fails that the Task which started it never hears of."}};
const Rule kErrorSurvived{{.id = "run-error-survived",
                           .level = Level::risk,
                           .summary = "In a dry run AWS raises an error, which is caught, retried or tolerated."}};
const Rule kCutShort{{.id = "run-cut-short",
                      .level = Level::risk,
                      .summary = "A dry run met its budget, a placeholder or something that it cannot evaluate.",
                      .unchecked = true}};

bool is_cause_of(const Incident& incident, const Fault& end) {
  if (incident.handling > Handling::uncatchable) return false;
  return incident.fault.state == end.underlying ||
         (incident.fault.state == end.state && incident.fault.quota == end.quota);
}

std::string with_error(const Value& error) { return error ? say(" with {}", error.text()) : ""; }

/// Fills in an outcome, but for its headline.
class OutcomeWriter {
 public:
  OutcomeWriter(const Samples& samples, const Trace& trace, Outcome& outcome)
      : run_{samples.program, trace, outcome.findings},
        samples_{samples},
        recorded_seconds_{samples.replayed ? samples.replayed->seconds : std::nullopt},
        trace_{trace},
        outcome_{outcome} {}

  void write() {
    if (trace_.fault) {
      report_ending(*trace_.fault);
    } else {
      outcome_.status = Status::succeeded;
      summarise_success();
    }
    // The one that ends the run leads.
    for (const bool ending : {true, false}) {
      for (const Incident& incident : trace_.incidents) {
        if (ends_run(incident) == ending) report(incident);
      }
    }
    for (const Fault& fault : trace_.unheeded) report_unheeded(fault);
    report_doubts(run_, needed_);
    if (samples_.replayed) report_unrecorded(run_, samples_.scenario);
  }

 private:
  [[nodiscard]] bool is_explained(const Fault& end) const {
    return std::ranges::any_of(trace_.incidents, [&](const Incident& incident) { return is_cause_of(incident, end); });
  }

  [[nodiscard]] bool ends_run(const Incident& incident) const {
    return trace_.fault && outcome_.stop == Stop::none && is_cause_of(incident, *trace_.fault);
  }

  void summarise_success() {
    const bool keeps_history = run_.program.main().model().type() == asl::WorkflowType::standard;
    outcome_.summary = say("The run succeeds after {}. Its largest payload has {} of {} bytes.",
                           keeps_history ? counted(static_cast<double>(trace_.event_count), "event")
                                         : counted(static_cast<double>(trace_.transitions), "transition"),
                           trace_.largest.bytes, trace_.largest.limit);
    if (outcome_.payload->overflow != nullptr) outcome_.summary += " It survives going over the limit.";
    const auto stand_ins = std::ranges::count_if(
        trace_.entry_order, [this](asl::StateId id) { return static_cast<bool>(trace_.states[id].stand_in); });
    if (stand_ins == 0) return;
    outcome_.summary += say(" Real data may be larger: {} no sample.",
                            counted(static_cast<double>(stand_ins), "state has", "states have"));
  }

  void report_ending(const Fault& fault) {
    outcome_.ended_in = fault.state;
    if (fault.stop == Stop::missing_sample || trace_.guess != asl::kNoState) return report_missing_sample(fault);
    if (fault.stop != Stop::none) return report_stop(fault);
    outcome_.status = fault.times_out_execution() ? Status::timed_out : Status::failed;
    outcome_.error = fault.error;
    outcome_.cause = fault.cause;
    outcome_.summary = say("The run fails in {}{}.", run_.name(fault.state), with_error(fault.error));
    if (fault.underlying != asl::kNoState) {
      outcome_.summary +=
          say(" A child execution failed in {}{}.", run_.name(fault.underlying), with_error(fault.underlying_error));
    }
    if (is_explained(fault)) return;
    if (trace_.lacks_input) outcome_.summary += say(" {}", kNoInput);
    const bool is_guess = trace_.lacks_input || trace_.states[fault.state].borrowed_attempts > 0;
    run_.add(is_guess ? kSampleMissing : kEndsInFailure, fault.state, nullptr, outcome_.summary);
  }

  void report_missing_sample(const Fault& fault) {
    const bool is_certain = fault.stop == Stop::missing_sample;
    needed_ = is_certain ? fault.stand_in : trace_.guess;
    outcome_.stop = Stop::missing_sample;
    outcome_.summary = say(is_certain ? "The run cannot go past {} without a sample of what {} returns."
                                      : "The run ended in {} on a way that a stand-in for {} may have chosen.",
                           run_.name(fault.state), run_.name(needed_));
    run_.add(kSampleMissing, needed_, nullptr, outcome_.summary)
        .advise("Give a sample with the fields that later states read.");
  }

  [[nodiscard]] std::string reason_for(const Fault& stop) const {
    if (stop.stop == Stop::missing_sample) return say("it needs a sample of what {} returns", run_.name(stop.stand_in));
    if (stop.stop == Stop::placeholder) return "it needs the value of a placeholder";
    if (stop.stop == Stop::no_evaluator) return say("{} was not evaluated", stop.cause.text());
    return std::string{stop.stop == Stop::budget ? stop.cause.text() : "the definition cannot be followed"};
  }

  void report_stop(const Fault& fault) {
    outcome_.stop = fault.stop;
    outcome_.summary = say("The dry run stopped at {}, because {}.", run_.name(fault.state), reason_for(fault));
    run_.add(kCutShort, fault.state, fault.field, outcome_.summary);
    if (fault.stop != Stop::budget) return;
    outcome_.status = Status::timed_out;
    // To have come this far in time, AWS would have had to take less than a millisecond for each state.
    if (static_cast<double>(trace_.transitions) > 1000 * trace_.seconds_allowed)
      outcome_.error = Value::string(asl::kTimeoutError);
  }

  void report_unheeded(const Fault& fault) {
    if (fault.stop != Stop::none) {
      run_.add(kCutShort, fault.state, fault.field,
               say("A started execution was followed only as far as {}, because {}.", run_.name(fault.state),
                   reason_for(fault)));
    } else if (!is_explained(fault)) {
      run_.add(trace_.guess == asl::kNoState ? kStartedRunFails : kUncertain, fault.state, nullptr,
               say("A started execution fails in {}{}.", run_.name(fault.state), with_error(fault.error)));
    }
  }

  /// A replay hands out answers in order, whatever the time. So a loop that now waits longer between its polls is
  /// told "not yet" at times of which the history knows nothing.
  [[nodiscard]] bool polls_past_recording(const Fault& fault) const {
    const auto is_polling = [this](asl::StateId id) {
      return run_.program.state(id).type == asl::StateType::wait && trace_.states[id].entered > 1 &&
             run_.program.owner_of(id) == asl::kNoState;
    };
    const bool is_of_length = fault.quota == QuotaId::sfn_history_events || fault.is_timeout;
    return is_of_length && recorded_seconds_ && trace_.seconds > (1.1 * *recorded_seconds_) + 1 &&
           std::ranges::any_of(trace_.entry_order, is_polling);
  }

  [[nodiscard]] const Rule& rule_for_ending(const Fault& fault) const {
    if (fault.state == asl::kNoState) return kInputTooLarge;
    if (polls_past_recording(fault)) return kUncertain;
    if (fault.quota && fault.error.text() == asl::kDataLimitError) return kDataTooLarge;
    if (fault.is_timeout || fault.quota == QuotaId::sfn_wait_until_days)
      return trace_.dated_wait != nullptr ? kUncertain : kRunFails;
    return trace_.lacks_input && !fault.quota ? kSampleMissing : kRunFails;
  }

  void report(const Incident& incident) {
    const Fault& fault = incident.fault;
    const bool is_last = ends_run(incident);
    const bool is_fatal =
        is_last || incident.handling == Handling::unseen || std::ranges::any_of(trace_.unheeded, [&](const Fault& end) {
          return end.stop == Stop::none && is_cause_of(incident, end);
        });
    std::optional<PayloadReport> other;
    if (fault.overflow.value && outcome_.payload->overflow != &incident)
      (other = report_on(fault.overflow))->array = {};
    const PayloadReport& payload = other ? *other : *outcome_.payload;

    std::string message = fault.overflow.value ? describe_overflow(run_, payload)
                                               : say("{} fails{}.{}{}", run_.name(fault.state), with_error(fault.error),
                                                     fault.cause ? " " : "", fault.cause.text());
    if (fault.quota == QuotaId::sfn_history_events && payload.array && !payload.array->is_estimate) {
      message += say(" Of the {} items, {}.", payload.array->items, describe_room(run_, *payload.array));
    }
    message += describe_handling(incident, is_last);
    const Rule& rule = is_fatal ? rule_for_ending(fault) : kErrorSurvived;
    if (&rule == &kSampleMissing) message += say(" {}", kNoInput);
    if (polls_past_recording(fault)) {
      message += say(" But the history covers only {}, and the loop may well end before this run's {}.",
                     readable_duration(*recorded_seconds_), readable_duration(trace_.seconds));
    }
    Finding& finding = run_.add(rule, fault.state, fault.field, message);
    finding.quota = fault.quota;
    finding.excess = fault.excess;
    if (fault.overflow.value)
      advise_on_overflow(run_, payload, finding.measuring(fault.overflow.bytes, fault.overflow.limit));
    if (fault.quota == QuotaId::sfn_history_events && !trace_.entry_order.empty())
      advise_on_history(finding, fault.state);
    if (is_last) outcome_.summary = message;
  }

  void advise_on_history(Finding& finding, asl::StateId last) const {
    asl::StateId busiest = last;
    for (const asl::StateId id : trace_.entry_order) {
      const StateTrace& seen = trace_.states[id];
      const bool shares_history =
          seen.in_child == trace_.states[last].in_child && &run_.program.member_of(id) == &run_.program.member_of(last);
      if (shares_history && seen.events > trace_.states[busiest].events) busiest = id;
    }
    finding.advise("{} wrote the most events: {}. Move repeated work into child executions, or repeat it less often.",
                   run_.name(busiest), trace_.states[busiest].events);
  }

  [[nodiscard]] std::string describe_handling(const Incident& incident, bool is_last) const {
    if (incident.handling == Handling::caught) return say(" A Catch leads on to {}.", run_.name(incident.caught_by));
    if (incident.handling == Handling::retried) return " A Retry tries again.";
    if (incident.handling == Handling::unseen) return " The Task does not wait for that, so the run goes on.";
    if (incident.fault.state == asl::kNoState) return "";
    if (trace_.states[incident.fault.state].in_child) {
      return is_last ? say(" That child execution fails {}.", run_.name(trace_.fault->state))
                     : " That child execution fails.";
    }
    return incident.handling == Handling::uncatchable ? " No Catch can handle this." : " No Catch handles it.";
  }

  RunFindings run_;
  const Samples& samples_;
  std::optional<double> recorded_seconds_;
  const Trace& trace_;
  Outcome& outcome_;
  asl::StateId needed_ = asl::kNoState;  // the sample whose lack ended the run
};

/// A replay is worth most when it says whether the incident happens again.
void compare_with(const RecordedEnding& recorded, Outcome& outcome) {
  // DescribeExecution gives no error for an execution that timed out.
  const bool has_same_error = outcome.status != Status::failed || recorded.error == outcome.error.text();
  outcome.repeats_recording =
      outcome.stop == Stop::none && recorded.status == name_of(outcome.status) && has_same_error;
  if (outcome.repeats_recording) {
    outcome.summary += " The recorded execution ended the same way.";
  } else if (recorded.status == "FAILED" && !recorded.error.empty()) {
    outcome.summary += say(" The recorded execution failed with {}.", recorded.error);
  } else {
    outcome.summary += say(" The status of the recorded execution is {}.", recorded.status);
  }
}

}  // namespace

std::string RunFindings::name(asl::StateId id) const {
  return id == asl::kNoState ? "the start" : in_quotes(program.name_of(id));
}

Finding& RunFindings::add(const Rule& rule, asl::StateId id, const Node* field, std::string_view message) const {
  std::optional<Span> span;
  if (id != asl::kNoState) span = program.state(id).node->key_span();
  if (field != nullptr) span = field->span();
  Finding& finding = findings.add(rule, span, "{}", message);
  finding.machine = (id == asl::kNoState ? program.main() : program.member_of(id)).machine->label;
  return id == asl::kNoState ? finding : finding.about(program.state(id).name);
}

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 3> kNames{"SUCCEEDED", "FAILED", "TIMED_OUT"};
  return kNames[std::to_underlying(status)];
}

Outcome outcome_of(const Samples& samples, const Trace& trace, PayloadReport payload, const Findings& inherited) {
  Outcome outcome{.payload = std::move(payload)};
  OutcomeWriter{samples, trace, outcome}.write();
  if (samples.replayed) compare_with(*samples.replayed, outcome);
  outcome.findings.append(samples.findings);
  outcome.findings.append(inherited);
  outcome.headline = judge(outcome.findings);
  if (outcome.status == Status::succeeded) outcome.headline.unless_broken(outcome.summary, outcome.summary);
  return outcome;
}

}  // namespace flowquota::dry_run
