#include "analysis/history/ending.hpp"

#include "analysis/error_message/cause.hpp"
#include "asl/recovery.hpp"

namespace flowquota::analysis {
namespace {

const Rule kEndedAtLimit{{.id = "history-reached-limit",
                          .level = Level::fails,
                          .summary = "A pasted execution was ended by the history limit."}};
const Rule kRecordedOverflow{{.id = "history-shows-data-limit",
                              .level = Level::fails,
                              .quota = QuotaId::sfn_payload_bytes,
                              .aws_code = asl::kDataLimitError,
                              .summary = "A pasted execution failed because its data was too large."}};
const Rule kFailed{{.id = "history-shows-failure",
                    .level = Level::fails,
                    .summary = "A pasted execution ended with an error, or timed out."}};
const Rule kStopped{{.id = "history-shows-early-end",
                     .level = Level::risk,
                     .summary = "A pasted execution was stopped by a caller, or failed or cancelled by its decider."}};

std::string place_of(const History& history) {
  return history.last_state.empty() ? "" : say(" in {}", in_quotes(history.last_state));
}

/// The quota that the error's own words point to, with what to do about it.
void explain(const RecordedEvent& last, const catalogue::Quotas& quotas, Finding& finding) {
  const std::string message = say("{}: {}", last["error"].text(), last["cause"].text());
  Findings explanations;
  explain_error(message, quotas, explanations);
  for (const Finding& explanation : explanations.all()) {
    // The words of a timeout only suggest Express.
    if (!explanation.quota || explanation.quota == QuotaId::sfn_express_seconds) continue;
    finding.against(*explanation.quota).advise("{} {}", explanation.message, explanation.advice);
    return;
  }
  finding.advise("The cause is in the last event. A Retry or a Catch on the state would handle the error.");
  if (last.type.ends_with("TimedOut")) finding.advise("Give the workflow a longer timeout, or make it finish sooner.");
  if (last["error"].text() == asl::kRuntimeError) {
    finding.advise(
        "The cause is in the last event. No Retry or Catch handles this error, so mend the definition or its input.");
  }
}

Finding& add_ending(const History& history, const catalogue::Quotas& quotas, Findings& findings) {
  const RecordedEvent& last = history.log.events.back();
  const std::string how = describe_bad_ending(history);
  if (history.hit_history_limit(quotas)) {
    const QuotaId quota = history.usage.front().quota;
    return findings
        .add(kEndedAtLimit, last.span, "This execution was ended{} by the limit of {} history events.",
             place_of(history), quotas.limit(quota))
        .against(quota)
        .measuring(history.event_count(), quotas.limit(quota))
        .advise(history.outline
                    ? "Continue as new well before that, or move work into child executions."
                    : "Move the repeated work into a Distributed Map or child executions, or poll less often.");
  }
  if (last["error"].text() == kRecordedOverflow.aws_code) {
    return findings
        .add(kRecordedOverflow, last.span_of(last["error"]), "This execution failed{} because its data was too large.",
             place_of(history))
        .advise("Replay it beside its definition to see which fields are largest.");
  }
  if (history.ending() == "TimedOut" || (history.ending() == "Failed" && !history.outline)) {
    Finding& finding = findings.add(kFailed, last.span, "This execution {}.", how);
    explain(last, quotas, finding);
    return finding;
  }
  return findings.add(kStopped, last.span, "This execution {}, so a whole run may use more.", how)
      .advise("The reason is in the last event.");
}

}  // namespace

std::string describe_bad_ending(const History& history) {
  const std::string_view ending = history.ending();
  const std::string place = place_of(history);
  if (ending == "TimedOut") return say("timed out{}", place);
  if (ending == "Aborted" || ending == "Terminated") return say("was stopped{} by a caller", place);
  if (ending == "Canceled") return "was cancelled";
  if (ending != "Failed") return {};
  if (history.outline) return "was failed by its decider";
  const std::string_view error = history.log.events.back()["error"].text();
  return say("failed{}{}", place, error.empty() ? "" : " with the error " + in_quotes(error));
}

void report_ending(const History& history, const catalogue::Quotas& quotas, Findings& findings) {
  if (describe_bad_ending(history).empty()) return;
  Finding& finding = add_ending(history, quotas, findings);
  if (!history.last_state.empty()) finding.about(history.last_state);
}

}  // namespace flowquota::analysis
