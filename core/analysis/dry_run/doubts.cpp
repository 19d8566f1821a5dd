#include <algorithm>
#include <vector>

#include "analysis/dry_run/run_findings.hpp"
#include "catalogue/quota_record.hpp"
#include "document/placeholders.hpp"

// What a run guessed or left out. Each of these keeps its verdict from being "fits".
namespace flowquota::dry_run {

const Rule kUncertain{
    {.id = "run-uncertain",
     .level = Level::risk,
     .summary = "A dry run's outcome rests on an assumption, or on behaviour that AWS leaves unclear.",
     .unchecked = true}};
const Rule kSampleMissing{{.id = "run-sample-missing",
                           .level = Level::risk,
                           .summary = "A dry run lacks the input, a Task's result or a reader's items.",
                           .unchecked = true}};

namespace {

const Rule kWithoutInput{{.id = "run-without-input",
                          .level = Level::note,
                          .summary = "A dry run began with an empty object, because no input was given.",
                          .unchecked = true}};
const Rule kEnvelopeAdded{{.id = "run-envelope-added",
                           .level = Level::note,
                           .summary = "A dry run put an integration's usual envelope around a Task's result."}};
const Rule kStartsAnew{{.id = "run-continues-as-new",
                        .level = Level::note,
                        .summary = "A Task starts a machine that led to it, and the dry run does not go round again."}};

void report_guesses(const RunFindings& run, asl::StateId id, bool is_reported) {
  const StateTrace& seen = run.trace.states[id];
  if (seen.stand_in && !is_reported) {
    run.add(kSampleMissing, id, nullptr,
            say("{} has no sample, so {} stood in. Sizes and counts after it may be too small.", run.name(id),
                seen.stand_in.json()));
  }
  if (seen.borrowed_attempts > 0) {
    run.add(kSampleMissing, id, nullptr,
            say("The history has no result for {} of {}, so other results of that Task stood in.",
                counted(static_cast<double>(seen.borrowed_attempts), "attempt"), run.name(id)));
  }
  if (seen.uncertain_quota) {
    run.add(kUncertain, id, nullptr,
            say("{} may go over a limit of what it calls, whose value is not known here: {}.", run.name(id),
                catalogue::record_of(*seen.uncertain_quota).title))
        .against(*seen.uncertain_quota)
        .advise("Give that value, or the template that sets it.");
  }
  if (seen.starts_anew) {
    run.add(kStartsAnew, id, nullptr,
            say("{} continues as a new execution, which is not part of this run.", run.name(id)));
  }
}

void report_envelopes(const RunFindings& run) {
  std::vector<const asl::Envelope*> said;
  for (const asl::StateId id : run.trace.entry_order) {
    const asl::Envelope* envelope = run.trace.states[id].envelope;
    if (envelope == nullptr || std::ranges::count(said, envelope) > 0) continue;
    said.push_back(envelope);
    run.add(
           kEnvelopeAdded, id, nullptr,
           say("The result of {} includes {} bytes that AWS adds. {}", run.name(id), envelope->bytes, envelope->source))
        .advise("To use exact bytes, give the raw result from a history.");
  }
}

void report_unknown_behaviour(const RunFindings& run) {
  if (const Node* wildcard = run.trace.wildcard_for_overflow) {
    run.add(kUncertain, asl::kNoState, wildcard,
            say("{} handled the oversized result here. A recording from March 2024 shows States.ALL doing so, "
                "but AWS's guide says that it does not.",
                wildcard->text()))
        .against(QuotaId::sfn_payload_bytes)
        .advise("Name States.DataLimitExceeded in a catcher of its own.");
  }
  if (run.trace.tolerant_map != asl::kNoState) {
    run.add(kUncertain, run.trace.tolerant_map, nullptr,
            "The entry of a failed child in this Map's result follows AWS's guide, not a recording; its size is an "
            "estimate.");
  }
  for (const Measurement& over : run.trace.unchecked_overflows) {
    run.add(kUncertain, over.state, nullptr,
            say("{} holds {} bytes before it trims its output, {} over the limit. Whether AWS measures them there is "
                "unknown.",
                run.name(over.state), over.bytes, over.bytes - over.limit))
        .against(over.quota)
        .measuring(over.bytes, over.limit);
  }
}

}  // namespace

void report_doubts(const RunFindings& run, asl::StateId reported) {
  const Trace& trace = run.trace;
  report_unknown_behaviour(run);
  for (const asl::StateId id : trace.entry_order) report_guesses(run, id, id == reported);
  if (trace.dated_wait != nullptr) {
    run.add(kUncertain, asl::kNoState, trace.dated_wait,
            "How long this Wait lasts depends on when the run starts, taken as 2025-01-01.")
        .advise("Give a start time.");
  }
  if (const Node* field = trace.placeholder) {
    const std::string_view found = document::find_placeholder(field->text());
    run.add(kUncertain, asl::kNoState, field,
            say(field->key().starts_with("String") ? "The value of {} is unknown, so {} compared the text as written."
                                                   : "The value of {} is unknown, so the run left {} out.",
                in_quotes(found.empty() ? field->text() : found), field->key()));
  }
  if (trace.lacks_input && !trace.fault) {
    run.add(kWithoutInput, asl::kNoState, nullptr, kNoInput).advise("Give an input as large as a real one.");
  }
  report_envelopes(run);
}

void report_unrecorded(const RunFindings& run, const Scenario& scenario) {
  for (const asl::StateId id : run.trace.entry_order) {
    const StateTrace& seen = run.trace.states[id];
    const bool is_task = run.program.state(id).type == asl::StateType::task && run.program.started_by(id) == nullptr;
    if (!is_task || !seen.in_child || seen.stand_in || scenario.samples[id].is_given()) continue;
    run.add(
           kSampleMissing, id, nullptr,
           say("{} was taken to succeed at once, because it runs in child executions, which the history does not show.",
               run.name(id)))
        .advise("Give a sample of how it ends, and how long it takes.");
  }
}

}  // namespace flowquota::dry_run
