#include "analysis/learn/learn.hpp"

#include <algorithm>

#include "analysis/learn/observations.hpp"
#include "analysis/swf/from_outline.hpp"

namespace flowquota::analysis {
namespace {

using asl::State;

const Rule kLowerBound{{.id = "learned-lower-bound",
                        .level = Level::note,
                        .summary = "An execution ended before a loop or a Task did, so a learned value may be too low.",
                        .unchecked = true}};
const Rule kScaled{
    {.id = "learned-count-scaled",
     .level = Level::note,
     .summary = "A loop's Wait has changed since the history, so its count was scaled to last as long."}};
const Rule kBranchNotTaken{{.id = "learned-branch-not-taken",
                            .level = Level::note,
                            .summary = "No history took a branch of a Choice, so the learned weights close it."}};
const Rule kCatchTaken{{.id = "learned-catch-not-followed",
                        .level = Level::note,
                        .summary = "A history took a Catch, which the learned values do not say."}};
const Rule kItemsHidden{{.id = "learned-without-items",
                         .level = Level::note,
                         .summary = "A history does not show how many items a Distributed Map had."}};
const Rule kNoWorkflow{{.id = "no-workflow-to-learn-about",
                        .level = Level::refused,
                        .summary = "Histories were given without the workflow that they are of."}};

/// Turns observations into assumptions, each with where it came from.
class Teacher {
 public:
  explicit Teacher(Learned& learned) : learned_{learned} {}

  std::optional<double> largest(std::string_view state, std::string_view field, const Observed& seen) {
    if (!seen) return std::nullopt;
    note(state, field, seen,
         seen.samples == 1 ? say("Seen once, in history {}.", seen.text + 1)
                           : say("The largest of {} seen, in history {}.", seen.samples, seen.text + 1));
    return seen.range.max;
  }

  std::optional<Range> seconds(std::string_view state, const Observed& seen) {
    if (!seen) return std::nullopt;
    note(state, "seconds", seen,
         seen.samples == 1 ? say("Seen once, in history {}.", seen.text + 1)
                           : say("The shortest and the longest of {} seen. The longest is in history {}.", seen.samples,
                                 seen.text + 1));
    return seen.range;
  }

  void teach(const asl::StateMachine& machine, const State& state, const StateObservations& seen) {
    const std::size_t before = learned_.values.size();
    Assumption assumed{.state = state.name};
    assumed.visits = largest(state.name, "visits", seen.visits);
    if (seen.visits_are_scaled) report_scaling(state, seen.visits);
    assumed.items = largest(state.name, "items", seen.items);
    assumed.item_bytes = largest(state.name, "itemBytes", seen.item_bytes);
    assumed.seconds = seconds(state.name, seen.seconds);
    if (seen.retries.range.max > 0) {
      Observed retries = seen.retries;
      retries.range.max = std::min(retries.range.max, allowed_retries(state));  // more would mean that it always fails
      assumed.retries = largest(state.name, "retries", retries);
    }
    assumed.result_bytes = largest(state.name, "resultBytes", seen.result_bytes);
    if (!seen.output_is_outdated) assumed.output_bytes = largest(state.name, "outputBytes", seen.output_bytes);
    if (state.type == asl::StateType::choice && !seen.decides_loop) assumed.weights = weigh(machine, state, seen);
    if (learned_.values.size() > before) learned_.assumptions.states.push_back(std::move(assumed));
    report_catch(machine, state, seen);
    if (seen.hides_items && !seen.items) {
      learned_.findings
          .add(kItemsHidden, std::nullopt, "How many items does {} get? The history of a Distributed Map does not say.",
               in_quotes(state.name))
          .about(state.name)
          .advise(
              "Enter itemCounts.total from aws stepfunctions describe-map-run. Add some children's histories for their "
              "times and sizes.");
    }
  }

  void finish() {
    std::ranges::stable_sort(learned_.assumptions.states, {}, &Assumption::state);
    for (const LearnedValue& value : learned_.values) {
      if ((value.at_least || learned_.is_partial) && !value.state.empty() && value.field != "weights")
        learned_.assumptions.edit(value.state).at_least.push_back(value.field);
    }
    const std::string summary = say(
        "Learned {} from {}.", counted(static_cast<double>(learned_.values.size()), "value"),
        counted(static_cast<double>(std::ranges::count(learned_.histories, true, &LearnedHistory::used)), "execution"));
    learned_.headline = judge(learned_.findings);
    learned_.headline.unless_broken(summary, summary);
  }

 private:
  static double allowed_retries(const State& state) {
    double allowed = 0;
    for (const asl::Retrier& retrier : state.retriers) allowed += static_cast<double>(retrier.max_attempts);
    return allowed;
  }

  void note(std::string_view state, std::string_view field, const Observed& seen, std::string sentence) {
    if (seen.at_least) {
      sentence += " It was cut short there, so the real value may be higher.";
      report_lower_bound(state, field, seen);
    }
    learned_.values.push_back({.state = state,
                               .field = field,
                               .history = seen.text,
                               .samples = seen.samples,
                               .at_least = seen.at_least,
                               .sentence = std::move(sentence)});
  }

  void report_lower_bound(std::string_view state, std::string_view field, const Observed& seen) {
    const std::string name = in_quotes(state);
    const std::string claim =
        field == "visits" ? say("The loop around {} may need more than {}: it had not finished", name,
                                counted(seen.range.max, "iteration"))
        : field == "seconds"
            ? say("{} may take longer than {}: it timed out", name, readable_duration(seen.range.max))
            : say("{} may return more than {} bytes: its result was too large to be recorded", name, seen.range.max);
    learned_.findings.add(kLowerBound, std::nullopt, "{} in history {}.", claim, seen.text + 1)
        .about(state)
        .advise("Enter the most that you expect, or add the history of an execution that succeeded.");
  }

  void report_catch(const asl::StateMachine& machine, const State& state, const StateObservations& seen) {
    const auto taken = std::ranges::find_if(state.catchers, [&](const asl::Branch& catcher) {
      return catcher.next != state.next && seen.followed_by.contains(catcher.next);
    });
    if (taken == state.catchers.end()) return;
    learned_.findings
        .add(kCatchTaken, std::nullopt,
             "The answers may leave out the way through {}: a history shows {} failing into that Catch, but they take "
             "Tasks to succeed.",
             in_quotes(machine.state(taken->next).name), in_quotes(state.name))
        .about(state.name)
        .advise("To follow the Catch, assume more retries for {} than its Retry allows.",
                state.type == asl::StateType::task ? "it" : "the Task inside that fails");
  }

  void report_scaling(const State& header, const Observed& visits) {
    learned_.values.back().sentence += " It is scaled to the Wait that the loop has now.";
    learned_.findings
        .add(
            kScaled, std::nullopt,
            "The loop around {} is taken to run {}, to last as long as it did: its Wait has changed since the history.",
            in_quotes(header.name), counted(visits.range.max, "time"))
        .about(header.name);
  }

  std::vector<BranchWeight> weigh(const asl::StateMachine& machine, const State& choice,
                                  const StateObservations& seen) {
    std::vector<asl::StateId> targets{choice.next};
    for (const asl::Branch& rule : choice.choices) targets.push_back(rule.next);
    std::ranges::sort(targets);
    targets.erase(std::ranges::unique(targets).begin(), targets.end());
    std::erase(targets, asl::kNoState);

    std::vector<BranchWeight> weights;
    std::string_view never_taken;
    double total = 0;
    for (const asl::StateId target : targets) {
      const auto taken = seen.followed_by.find(target);
      if (taken == seen.followed_by.end()) {
        never_taken = machine.state(target).name;
      } else {
        weights.push_back({.next = machine.state(target).name, .weight = taken->second});
        total += taken->second;
      }
    }
    // A way that the definition no longer has shows that its branches have changed.
    if (weights.empty() || weights.size() < seen.followed_by.size()) return {};
    note(choice.name, "weights", {.samples = total},
         say("How often each branch was taken, in {}.", counted(total, "visit")));
    if (!never_taken.empty()) {
      learned_.findings
          .add(kBranchNotTaken, std::nullopt,
               "The branch from {} to {} is left out of the answers, because no history took it.",
               in_quotes(choice.name), in_quotes(never_taken))
          .about(choice.name)
          .advise("If it can be taken, give it a weight, or add a history that takes it.");
    }
    return weights;
  }

  Learned& learned_;
};

}  // namespace

Learned learn(const project::Machine& machine, std::span<const std::string_view> histories,
              const catalogue::Quotas& quotas, Host& host) {
  const asl::StateMachine& model = machine.model;
  Learned learned;
  const auto has_row = [&](const HistoryRow& row) { return find_state(model, row.name, row.type) != asl::kNoState; };
  const Executions executions = read_executions(histories, has_row, quotas, host, learned);
  Observations observations = observe_states(model, executions.all, quotas);
  observe_loops(model, executions.all, observations);

  Teacher teacher{learned};
  if (const auto bytes = teacher.largest({}, "inputBytes", observations.input_bytes))
    learned.assumptions.input_bytes = exactly(*bytes);
  for (const State& state : model.all_states()) teacher.teach(model, state, observations.states[model.id_of(state)]);
  teacher.finish();
  return learned;
}

Learned learn(const swf::Outline& outline, std::span<const std::string_view> histories, const catalogue::Quotas& quotas,
              Host& host) {
  std::map<std::string_view, Observed> seconds;
  const Flow flow = flow_of(outline, {});
  for (const Step& step : flow.steps) seconds[step.name];
  Learned learned;
  const auto has_row = [&](const HistoryRow& row) { return seconds.contains(row.name); };
  const Executions executions = read_executions(histories, has_row, quotas, host, learned);
  for (const Execution& execution : executions.all) {
    for (const HistoryRow& row : execution.history.rows) {
      const auto seen = seconds.find(row.name);
      if (seen == seconds.end() || !row.seconds || row.name == row.type) continue;
      const double samples = seen->second.samples + row.entered;
      seen->second.add(row.seconds->min, execution.text);
      seen->second.add(row.seconds->max, execution.text);
      seen->second.samples = samples;
    }
  }
  Teacher teacher{learned};
  for (const auto& [name, seen] : seconds) {
    if (seen) learned.assumptions.edit(name).seconds = teacher.seconds(name, seen);
  }
  teacher.finish();
  return learned;
}

Learned nothing_learned(const Findings& faults) {
  Learned learned;
  learned.findings
      .add(kNoWorkflow, std::nullopt,
           "Nothing was learned, because the text holds no definition or SWF outline to learn about.")
      .advise("{}", faults.has(Level::refused) ? judge(faults).sentence
                                               : "Give the workflow as the text, and its histories beside it.");
  learned.headline = judge(learned.findings);
  return learned;
}

Assumptions lay_over(Assumptions given, const Assumptions& learned) {
  if (given.input_bytes == kUnknown) given.input_bytes = learned.input_bytes;
  for (const auto& [label, states] : learned.by_machine) {
    Assumptions over = given.for_child(label);
    given.by_machine[label] = lay_over(std::move(over), {.states = states}).states;
  }
  for (const Assumption& under : learned.states) {
    Assumption& over = given.edit(under.state);
    const auto fill = [&](auto member, std::string_view field) {
      if (over.*member) return;
      over.*member = under.*member;
      if (under.may_exceed(field)) over.at_least.push_back(field);
    };
    // A learned output would overrule a result that the user gave.
    if (!over.result_bytes) fill(&Assumption::output_bytes, "outputBytes");
    fill(&Assumption::items, "items");
    fill(&Assumption::visits, "visits");
    fill(&Assumption::retries, "retries");
    fill(&Assumption::result_bytes, "resultBytes");
    fill(&Assumption::item_bytes, "itemBytes");
    fill(&Assumption::seconds, "seconds");
    if (over.weights.empty()) over.weights = under.weights;
  }
  return given;
}

}  // namespace flowquota::analysis
