#include "analysis/replay/replay.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <utility>

#include "analysis/dry_run/sample_text.hpp"
#include "analysis/history/visits.hpp"
#include "base/verdict.hpp"
#include "document/paste.hpp"

namespace flowquota::analysis {
namespace {

using dry_run::Attempt;
using dry_run::Value;

const Rule kOtherMachine{{.id = "replay-of-another-machine",
                          .level = Level::refused,
                          .summary = "The history to replay enters no state of this definition."}};
const Rule kHistoryIncomplete{{.id = "replay-history-incomplete",
                               .level = Level::risk,
                               .summary = "The history to replay lacks events, or the data of its events.",
                               .unchecked = true}};
const Rule kOtherWork{{.id = "replay-items-now-batched",
                       .level = Level::risk,
                       .summary = "A replayed Task had single items in the history, and has batches now.",
                       .unchecked = true}};
const Rule kOfChild{
    {.id = "replay-of-a-child",
     .level = Level::risk,
     .summary = "The history to replay is of one child of a Distributed Map, not of the whole execution.",
     .unchecked = true}};
const Rule kTaskNotDefined{{.id = "replay-task-not-defined",
                            .level = Level::note,
                            .summary = "The history to replay has a Task that the definition lacks."}};

constexpr std::string_view kWhat = "The history to replay";
constexpr std::size_t kMostTasksNamed = 20;

/// A copy that outlasts the history.
std::string_view refusal_named(std::string_view type) {
  constexpr std::array<std::string_view, 5> kRefusals{"TaskStartFailed", "TaskSubmitFailed", "ActivityScheduleFailed",
                                                      "LambdaFunctionScheduleFailed", "LambdaFunctionStartFailed"};
  const auto found = std::ranges::find(kRefusals, type);
  return found == kRefusals.end() ? "" : *found;
}

/// AWS keeps data as text, and counts its spaces. Missing when the history was fetched without it.
Value data_in(const document::Node& detail) {
  if (!detail.is_string()) return Value::from(detail);  // a tool has parsed it
  const Value value = Value::parse(detail.text());
  return value ? value.spelt_in(std::ssize(detail.text())) : value;
}

dry_run::RecordedEnding ending_of(const EventLog& log) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kStatuses{{{"ExecutionSucceeded", "SUCCEEDED"},
                                                                                    {"ExecutionFailed", "FAILED"},
                                                                                    {"ExecutionTimedOut", "TIMED_OUT"},
                                                                                    {"ExecutionAborted", "ABORTED"}}};
  const RecordedEvent& last = log.events.back();
  const std::optional<double> seconds = seconds_between(log.events.front(), last);
  for (const auto& [type, status] : kStatuses) {
    if (last.type == type) return {std::string{status}, std::string{last["error"].text()}, seconds};
  }
  return {.status = "RUNNING"};
}

class Replay {
 public:
  Replay(const EventLog& log, dry_run::Samples& samples)
      : log_{log}, trace_{trace_visits(log)}, samples_{samples}, machine_{samples.program.main().model()} {}

  void take() {
    const auto is_defined = [this](const Visit& visit) { return machine_.find(visit.name) != asl::kNoState; };
    if (!trace_.visits.empty() && std::ranges::none_of(trace_.visits, is_defined)) {
      samples_.findings
          .add(kOtherMachine, std::nullopt,
               "The history to replay is of another state machine: it begins with {}, and this definition has none of "
               "its states.",
               in_quotes(trace_.visits.front().name))
          .advise("Choose the machine that ran it, or fetch a history of this one.");
      return;
    }
    if (const asl::StateId map = map_that_started_it(); map != asl::kNoState) {
      report_child_of(machine_.state(map));
    } else {
      samples_.replayed = ending_of(log_);
      take_start();
    }
    for (const Visit& visit : trace_.visits) {
      if (visit.type == "Task") take_attempts(visit);
    }
    for (asl::StateId id = 0; id < machine_.all_states().size(); ++id) lend_attempts(id);
    report_gaps();
  }

 private:
  /// The Distributed Map of which this execution was a child, or kNoState.
  [[nodiscard]] asl::StateId map_that_started_it() const {
    if (trace_.visits.empty() || log_.events.front().id != 1) return asl::kNoState;
    const asl::StateId first = machine_.find(trace_.visits.front().name);
    if (first == asl::kNoState) return asl::kNoState;
    const asl::Scope& scope = machine_.scope(machine_.state(first).scope);
    const bool is_child =
        scope.start == first && scope.owner != asl::kNoState && machine_.state(scope.owner).is_distributed_map();
    return is_child ? scope.owner : asl::kNoState;
  }

  void report_child_of(const asl::State& map) {
    samples_.findings
        .add(kOfChild, map.node->key_span(),
             "Only the results of its Tasks were taken from the history, because it is of one child of {}.",
             in_quotes(map.name))
        .about(map.name)
        .advise("Replay the parent's history, and give the child's results as samples.");
  }

  void take_start() {
    const RecordedEvent& first = log_.events.front();
    if (first.type != "ExecutionStarted") return;
    dry_run::Scenario& scenario = samples_.scenario;
    if (first.time >= 0 && first.time < 1e11)
      scenario.start_ms = static_cast<std::int64_t>(std::round(*first.time * 1000));
    const Value input = data_in(first["input"]);
    lacks_data_ = !input;
    scenario.has_input = static_cast<bool>(input);
    if (input) scenario.input = input;
  }

  void take_attempts(const Visit& visit) {
    const asl::StateId id = machine_.find(visit.name);
    if (id == asl::kNoState || machine_.state(id).type != asl::StateType::task) return note_undefined(visit.name);
    dry_run::ItemIndexes indexes;
    for (const Visit* inner = &visit; inner->parent != kNone; inner = &trace_.visits[inner->parent]) {
      if (inner->index >= 0) indexes.push_back(inner->index);
    }
    for (const RecordedAttempt& recorded : visit.attempts) {
      samples_.scenario.samples[id].recorded[indexes].push_back(attempt_of(recorded, visit, id));
    }
  }

  Attempt attempt_of(const RecordedAttempt& recorded, const Visit& visit, asl::StateId id) {
    if (recorded.outcome == nullptr) {
      // It has to outlast whatever stopped it, if this run is to stop it too.
      const RecordedEvent* stop = visit.parent == kNone ? nullptr : trace_.visits[visit.parent].exited;
      const auto lasted = seconds_between(*recorded.scheduled, stop != nullptr ? *stop : log_.events.back());
      return {.seconds = std::max(0.0, lasted.value_or(0)) + 1, .is_borrowed = true};
    }
    const RecordedEvent& outcome = *recorded.outcome;
    Attempt attempt{.seconds = std::max(0.0, recorded.seconds.value_or(0)), .refusal = refusal_named(outcome.type)};
    if (recorded.succeeded()) {
      take_result(outcome, id, attempt);
    } else if (outcome.type.ends_with("TimedOut")) {
      attempt.times_out = true;
      attempt.seconds = std::max(0.0, attempt.seconds - machine_.state(id).task.heartbeat_seconds.number().value_or(0));
    } else {
      if (outcome["error"].is_string()) attempt.error = Value::from(outcome["error"]);
      if (outcome["cause"].is_string()) attempt.cause = Value::from(outcome["cause"]);
    }
    return attempt;
  }

  /// A function may now be called in the other way: by its own ARN, which has no envelope, or by lambda:invoke.
  void take_result(const RecordedEvent& success, asl::StateId id, Attempt& attempt) {
    const Value result = data_in(success["output"]);
    const bool calls_by_arn = machine_.state(id).integration.kind == asl::ResourceKind::lambda_function;
    if (!result) {
      attempt.payload = dry_run::stand_in(id);
      lacks_data_ = true;
    } else if (success.type != "TaskSucceeded") {
      attempt.payload = result;
    } else {
      attempt.output = calls_by_arn && result["Payload"] ? result["Payload"] : result;
    }
  }

  [[nodiscard]] bool runs_on_batches(asl::StateId id) const {
    const dry_run::Program& program = samples_.program;
    while (id != asl::kNoState && !program.state(id).map.batcher) id = program.owner_of(id);
    return id != asl::kNoState;
  }

  /// A mended definition gets further than the execution did. There, a Task ends as it did for other items.
  void lend_attempts(asl::StateId id) {
    dry_run::Sample& sample = samples_.scenario.samples[id];
    if (sample.recorded.empty()) return;
    if (runs_on_batches(id)) {
      samples_.findings
          .add(kOtherWork, machine_.state(id).node->key_span(),
               "{} now gets batches, but the history has its results and times for single items.",
               in_quotes(machine_.state(id).name))
          .about(machine_.state(id).name)
          .advise("Give a sample of what it returns for one batch, and how long that takes.");
    }
    const Attempt* failure = nullptr;
    for (const auto& [indexes, attempts] : sample.recorded) {
      const auto success = std::find_if(attempts.rbegin(), attempts.rend(), std::mem_fn(&Attempt::succeeds));
      if (success != attempts.rend()) sample.attempts.push_back(*success);
      if (!attempts.back().is_borrowed) failure = &attempts.back();
    }
    const Attempt unknown{.payload = dry_run::stand_in(id)};
    const Attempt usual = sample.attempts.empty() ? unknown : sample.attempts.front();
    // A Task that never succeeded is not taken to succeed on one more try.
    if (sample.attempts.empty()) sample.attempts.push_back(failure != nullptr ? *failure : unknown);
    for (Attempt& lent : sample.attempts) lent.is_borrowed = true;
    for (auto& [indexes, attempts] : sample.recorded) {
      for (Attempt& attempt : attempts) {
        if (!attempt.is_borrowed) continue;
        attempt = {.output = usual.output,
                   .payload = usual.payload,
                   .seconds = std::max(usual.seconds, attempt.seconds),
                   .is_borrowed = true};
      }
    }
  }

  void note_undefined(std::string_view name) {
    if (undefined_.size() == kMostTasksNamed || !undefined_.insert(name).second) return;
    samples_.findings.add(kTaskNotDefined, std::nullopt,
                          "The history has a Task {} that this definition lacks, so its results were not used.",
                          in_quotes(name));
  }

  void report_gaps() {
    const std::int64_t missing = log_.events.back().id - std::ssize(log_.events);
    if (missing > 0 || log_.later_pages) {
      samples_.findings
          .add(kHistoryIncomplete, std::nullopt, "The history to replay lacks {}, so the run may differ from it.",
               missing > 0 ? counted(static_cast<double>(missing), "event") : "its later pages")
          .advise("Fetch all its pages.");
    }
    if (lacks_data_) {
      samples_.findings
          .add(kHistoryIncomplete, std::nullopt, "The history to replay lacks its input or results, so stand-ins ran.")
          .advise("Fetch it with its execution data.");
    }
  }

  const EventLog& log_;
  Trace trace_;
  dry_run::Samples& samples_;
  const asl::StateMachine& machine_;
  std::set<std::string_view> undefined_;
  bool lacks_data_ = false;
};

}  // namespace

void take_samples_from_history(std::string_view pasted, Host& host, dry_run::Samples& samples) {
  if (dry_run::is_blank(pasted)) return;
  Findings faults;  // their spans are not in the project's files
  const document::Paste paste = document::read_paste(pasted, host, faults);
  if (!is_history(*paste.root)) {
    return samples.refuse(kWhat, !*paste.root && faults.has(Level::refused)
                                     ? judge(faults).sentence
                                     : "It holds no events. Give the output of get-execution-history.");
  }
  const EventLog log = read_event_log(*paste.root);
  if (log.service == Service::swf)
    return samples.refuse(kWhat, "It is an SWF history, which has no definition to run.");
  if (log.clash) return samples.refuse(kWhat, "It mixes the events of several executions. Give one.");
  Replay{log, samples}.take();
}

}  // namespace flowquota::analysis
