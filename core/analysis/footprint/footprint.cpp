#include "analysis/footprint/footprint.hpp"

#include <algorithm>
#include <map>

#include "analysis/footprint/phrases.hpp"
#include "analysis/footprint/report.hpp"

namespace flowquota::analysis {
namespace {

/// What the Tasks that start each machine give it as input.
using ChildInputs = std::map<const Flow*, Range>;

void note_child_inputs(Solution& solution, ChildInputs& inputs) {
  const auto limit = static_cast<double>(solution.quotas.limit(QuotaId::sfn_payload_bytes));
  for (StepId id = 0; id < solution.flow.steps.size(); ++id) {
    const Flow* child = solution.flow.steps[id].linked.get();
    const TermId sent = solution.sizes_of(id).child_input;
    if (child == nullptr || sent == kNever || !solution.is_reached(id)) continue;
    // An input that is too large is the parent's fault, and is reported there.
    const Range size = solution.actual.of(sent, Measure::bytes);
    const Range bytes = size.max > limit ? kUnknown : size;
    Range& known = inputs.try_emplace(child, bytes).first->second;
    known = hull(known, bytes);
  }
}

/// Everything but the figures, of this flow alone.
Footprint review(Solution& solution, const FootprintOptions& options) {
  Footprint footprint{.flow = &solution.flow, .amounts = solution.actual.amounts_of(0), .limits = solution.limits};
  footprint.quantities = find_quantities(
      solution, {.given_values = options.with_figures || std::ranges::any_of(solution.limits, is_broken),
                 .ceilings = options.with_figures ? Ceilings::all : Ceilings::near});
  const std::vector<Overload> overloads = find_overloads(solution);
  footprint.fixes = find_fixes(solution, footprint.quantities, overloads, options.target_seconds);
  footprint.missing = find_missing(solution, footprint.quantities);
  const Workings workings{solution, footprint.quantities, overloads, footprint.fixes, options.target_seconds};
  report_faults(workings, footprint.findings);
  report_assumptions(solution, footprint.findings);
  report_unchecked(solution, footprint.missing, footprint.findings);
  return footprint;
}

void add_linked_machines(Solution& solution, const FootprintOptions& options, Footprint& footprint) {
  ChildInputs inputs;
  note_child_inputs(solution, inputs);
  for (const Flow* child : family_of(solution.flow)) {
    const auto input = inputs.find(child);
    if (input == inputs.end()) continue;
    Flow started = *child;
    started.input_bytes = input->second;
    Solution of_child{started, solution.quotas};
    note_child_inputs(of_child, inputs);
    Footprint own = review(of_child, {.target_seconds = options.target_seconds, .with_figures = false});
    for (Finding finding : own.findings.all()) {
      finding.message = about_child(child->label) + finding.message;
      finding.machine = child->label;
      footprint.findings.add(finding);
    }
    for (MissingValue& value : own.missing) {
      value.flow = child;
      if (value.step != kNone) footprint.missing.push_back(std::move(value));
    }
  }
  std::ranges::stable_sort(footprint.missing, std::greater{}, &MissingValue::weight);
}

void add_figures(Solution& solution, Footprint& footprint) {
  footprint.steps = figures_of(solution);
  for (const MissingValue& value : footprint.missing) {
    if (value.flow == &solution.flow && value.step != kNone) footprint.steps[value.step].missing.push_back(value.field);
  }
  footprint.children = children_of(solution);
  if (auto worst = with_all_retries_spent(solution)) footprint.worst_case = worst->amounts_of(0);
  footprint.arithmetic = {.events = arithmetic_of(solution, Measure::events),
                          .transitions = arithmetic_of(solution, Measure::transitions),
                          .seconds = arithmetic_of(solution, Measure::seconds),
                          .child_executions = arithmetic_of(solution, Measure::children)};
}

/// "A run has 7 events, of 25,000 allowed, and takes 2 s."
std::string summary_of(const Solution& solution, const Amounts& amounts) {
  const Limit* history = solution.find_limit(Measure::events, 0);
  const bool has_time = amounts.seconds.is_bounded() || amounts.seconds.min >= 1;
  const std::string time = has_time ? say(" and takes {}", amount_in_words(amounts.seconds, Measure::seconds)) : "";
  if (history == nullptr)
    return say("A run makes {}{}.", amount_in_words(amounts.transitions, Measure::transitions), time);
  return say("A run has {}, of {} allowed{}{}.", amount_in_words(amounts.events, Measure::events), history->most,
             has_time ? "," : "", time);
}

}  // namespace

std::string about_child(std::string_view label) { return say("In the child workflow {}: ", in_quotes(label)); }

Footprint footprint_of(const Flow& flow, const catalogue::Quotas& quotas, const Findings& inherited,
                       const FootprintOptions& options) {
  Solution solution{flow, quotas};
  Footprint footprint = review(solution, options);
  add_linked_machines(solution, options, footprint);
  if (options.with_figures) add_figures(solution, footprint);
  if (options.compare && flow.source != nullptr) footprint.comparison = compare_designs(flow, quotas);
  report_budget(solution, footprint.findings);

  footprint.own_findings = footprint.findings.all().size();
  footprint.findings.append(inherited);
  footprint.headline = judge(footprint.findings);
  // A ceiling says more than the amounts do.
  const bool quotes_ceiling =
      footprint.headline.cause && is_about_a_ceiling(footprint.findings.all()[*footprint.headline.cause]);
  const std::string summary = summary_of(solution, footprint.amounts);
  if (!quotes_ceiling) footprint.headline.unless_broken("It fits. " + summary, summary);
  return footprint;
}

}  // namespace flowquota::analysis
