#include <algorithm>
#include <array>

#include "analysis/footprint/field_sizes.hpp"
#include "analysis/footprint/figures.hpp"
#include "analysis/footprint/report.hpp"

namespace flowquota::analysis {
namespace {

const Rule kUnused{{.id = "assumption-unused",
                    .level = Level::note,
                    .summary = "An assumption names no state, or means nothing for its state."}};
const Rule kContradicted{{.id = "visits-impossible",
                          .level = Level::risk,
                          .summary = "No run can have the assumed visits, so they are ignored."}};
const Rule kCapped{{.id = "visits-capped-by-counter",
                    .level = Level::note,
                    .summary = "A loop's own counter ends it before the assumed visits."}};
const Rule kPlaceholderSize{
    {.id = "placeholder-size-assumed",
     .level = Level::note,
     .summary = "Sizes fit if no placeholder stands for more than a CloudFormation parameter can hold."}};
const Rule kLowerBound{{.id = "assumed-lower-bound",
                        .level = Level::note,
                        .summary = "A value is only the least that it can be, as when its history was cut short.",
                        .unchecked = true}};
const Rule kAlwaysFails{{.id = "every-run-fails",
                         .level = Level::fails,
                         .summary = "Under the assumptions, every way through the workflow ends in a failure."}};

/// The first of its fields that is given and has no effect.
std::string_view idle_field(const Solution& solution, StepId id, const Assumption& assumed) {
  const Step& step = solution.flow.steps[id];
  const std::vector<std::string_view> accepted = accepted_fields(solution, id);
  const auto is_idle = [&](std::string_view field) { return std::ranges::count(accepted, field) == 0; };
  const bool is_counted = solution.fold.layout.places[id].rank != kNone && step.settings.visits.is_bounded();
  if (assumed.items && is_idle("items")) return "items";
  if (assumed.visits && is_counted && is_idle("visits")) return "visits";
  if (assumed.seconds && is_idle("seconds")) return "seconds";
  if (assumed.retries > 0 && !step.can_retry()) return "retries";
  return !assumed.weights.empty() && (step.edges.empty() || !step.edges.front().weight) ? "weights" : "";
}

void report_unused(const Solution& solution, Findings& findings) {
  const Assumptions& assumptions = solution.flow.assumptions;
  std::vector<std::uint8_t> named(assumptions.states.size());
  for (StepId id = 0; id < solution.flow.steps.size(); ++id) {
    const Step& step = solution.flow.steps[id];
    const Assumption& assumed = assumptions.about(step.name);
    if (assumed.state.data() == nullptr) continue;
    named[static_cast<std::size_t>(&assumed - assumptions.states.data())] = 1;
    if (step.state == nullptr) continue;
    if (assumed.visits > step.most_visits) {
      findings
          .add(kCapped, step.span, "{} runs at most {} in one execution, not the {} assumed: a counter ends its loop.",
               in_quotes(step.name), counted(step.most_visits, "time"), *assumed.visits)
          .about(step.name);
    }
    const std::string_view field = idle_field(solution, id, assumed);
    if (field.empty()) continue;
    findings
        .add(kUnused, step.span, "The assumption {} is ignored for the {} {}{}.", field, step.type,
             in_quotes(step.name), field == "visits" ? ", which is in no loop" : "")
        .about(step.name);
  }
  for (std::size_t index = 0; index < named.size(); ++index) {
    if (named[index] == 0)
      findings.add(kUnused, {}, "Nothing is named {}, so what is assumed about it is ignored.",
                   in_quotes(assumptions.states[index].state));
  }
}

std::string what_may_be_higher(const Assumption& assumed) {
  const std::string name = in_quotes(assumed.state);
  if (assumed.may_exceed("visits"))
    return say("The loop around {} may need more than {}", name, counted(assumed.visits.value_or(0), "iteration"));
  if (assumed.may_exceed("items"))
    return say("{} may get more than {}", name, counted(assumed.items.value_or(0), "item"));
  if (assumed.may_exceed("seconds"))
    return say("{} may take longer than {}", name, readable_duration(assumed.seconds.value_or(Range{}).max));
  return say("The {} of {} may be higher than assumed", assumed.at_least.front(), name);
}

/// One finding for all, since a truncated history leaves every value open. A count matters most, and so leads.
void report_lower_bounds(const Solution& solution, Findings& findings) {
  const auto assumed = [&](const Step* step) -> const Assumption& {
    return solution.flow.assumptions.about(step->name);
  };
  std::vector<const Step*> open;
  for (const Step& step : solution.flow.steps) {
    if (!assumed(&step).at_least.empty()) open.push_back(&step);
  }
  if (open.empty()) return;
  const auto count = std::ranges::find_if(
      open, [&](const Step* step) { return assumed(step).may_exceed("visits") || assumed(step).may_exceed("items"); });
  if (count != open.end()) std::iter_swap(open.begin(), count);
  const auto others = static_cast<double>(open.size() - 1);
  Finding& finding = findings.add(kLowerBound, open.front()->span, "{}: that is only the least that is known.{}",
                                  what_may_be_higher(assumed(open.front())),
                                  others == 0 ? "" : say(" So are values of {}.", counted(others, "more state")));
  finding.advise("Enter the most that you expect, or learn it from the whole history of an execution that succeeded.");
  for (const Step* step : open) finding.about(step->name);
}

bool holds_placeholder(const asl::Field& field) {
  const auto is_placeholder = [](const asl::Field& gap) { return !gap.is_computed() && gap.node().has_placeholder(); };
  return std::ranges::any_of(field.skeleton().gaps, is_placeholder);
}

bool puts_placeholder_in_payload(const asl::State& state) {
  const auto holds = [](const asl::Pipeline& data) {
    return std::ranges::any_of(std::array{data.arguments, data.result, data.result_selector, data.output, data.assign},
                               holds_placeholder);
  };
  return holds(state.data) || std::ranges::any_of(state.choices, holds, &asl::Branch::data) ||
         std::ranges::any_of(state.catchers, holds, &asl::Branch::data) ||
         std::ranges::any_of(std::array{state.map.items, state.map.item_selector, state.map.batcher.batch_input},
                             holds_placeholder);
}

void report_placeholder_size(const Solution& solution, Findings& findings) {
  const auto is_fitting_size = [](const Limit& limit) {
    return limit.measure == Measure::bytes && limit.verdict() == Verdict::fits;
  };
  if (std::ranges::none_of(solution.limits, is_fitting_size)) return;
  for (StepId id = 0; id < solution.flow.steps.size(); ++id) {
    const Step& step = solution.flow.steps[id];
    if (step.state == nullptr || !solution.is_reached(id) || !puts_placeholder_in_payload(*step.state)) continue;
    findings
        .add(kPlaceholderSize, step.span, "The sizes take each placeholder, as in {}, to stand for at most {}.",
             in_quotes(step.name), counted(kLongestPlaceholder, "byte"))
        .about(step.name)
        .advise("If one is longer, write its value in its place.");
    return;
  }
}

void report_certain_failure(Solution& solution, Findings& findings) {
  const auto is_run = [&](TermId term) { return is_possible(solution.actual.of(term, Measure::events)); };
  const BlockTerms& top = solution.fold.blocks.front();
  if (is_run(top.success) || !is_run(top.failure) || findings.has(Level::fails)) return;
  for (StepId id = 0; id < solution.flow.steps.size(); ++id) {
    const Step& step = solution.flow.steps[id];
    if (!solution.is_reached(id) || !(step.always_fails || step.runs_out_of_retries())) continue;
    findings
        .add(kAlwaysFails, step.span, "No run succeeds: every way through the workflow ends in a failure, as at {}.",
             in_quotes(step.name))
        .about(step.name);
    return;
  }
}

}  // namespace

void report_assumptions(Solution& solution, Findings& findings) {
  for (const StepId id : solution.flow.contradicted) {
    const Step& step = solution.flow.steps[id];
    findings
        .add(kContradicted, step.span,
             "The visits assumed for {} are ignored, because no run can have them together with the other counts.",
             in_quotes(step.name))
        .about(step.name)
        .advise("Give visits for one state of each loop, and for another only where a Choice or a Catch decides it.");
  }
  report_certain_failure(solution, findings);
  report_unused(solution, findings);
  report_lower_bounds(solution, findings);
  report_placeholder_size(solution, findings);
}

}  // namespace flowquota::analysis
