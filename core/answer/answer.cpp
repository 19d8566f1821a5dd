#include "answer/answer.hpp"

#include <algorithm>
#include <map>

#include "analysis/flow/from_definition.hpp"
#include "analysis/history/summary.hpp"
#include "answer/fixes/ranking.hpp"
#include "project/rules.hpp"

namespace flowquota::answer {
namespace {

using project::Machine;

/// By label alone, so that a machine has the same assumptions whichever other one starts it.
analysis::Assumptions assumptions_of_all(const Assessment& chosen) {
  const analysis::Assumptions& given = chosen.question.assumptions;
  analysis::Assumptions all{.by_machine = given.by_machine, .transition_seconds = given.transition_seconds};
  if (chosen.machine != nullptr && chosen.workflow.flow)
    all.by_machine[chosen.machine->label] = chosen.workflow.flow->assumptions.states;
  return all;
}

/// A machine that was not chosen is held to the limits of one execution.
Findings measure(const Machine& machine, const analysis::Assumptions& assumptions, const catalogue::Quotas& quotas) {
  if (!analysis::is_measurable(machine.model)) return {};
  const analysis::Flow flow = flow_of(machine, assumptions, quotas);
  const analysis::Footprint footprint = footprint_of(flow, quotas, {}, {.with_figures = false});
  Findings own;
  for (const Finding& finding : footprint.findings.all()) {
    // A child is measured in its own turn too, but only its parent knows its input.
    if (finding.machine.empty() || is_break(finding)) own.add(finding);
  }
  return own;
}

/// The machines that the chosen one does not start.
Findings measure_others(const Assessment& chosen, const Findings& of_text) {
  const auto family = chosen.machine == nullptr ? std::vector<const Machine*>{} : family_of(*chosen.machine);
  const analysis::Assumptions of_all = assumptions_of_all(chosen);
  Findings found;
  for (const Machine& machine : chosen.project.machines()) {
    if (std::ranges::find(family, &machine) != family.end()) continue;
    const Findings measured = measure(machine, of_all, chosen.question.quotas);
    for (Finding finding : measured.all()) {
      if (finding.machine.empty()) finding.machine = machine.label;
      if (!repeats_a_fault(finding, machine.label, of_text)) found.add(finding);
    }
  }
  return found;
}

std::vector<Headline> judge_machines(const project::Project& project, const Findings& findings) {
  std::map<std::string, Findings> by_label;
  for (Finding finding : findings.all()) {
    const std::string as_child = analysis::about_child(finding.machine);
    if (finding.message.starts_with(as_child)) finding.message.erase(0, as_child.size());
    by_label[finding.machine].add(finding);
  }
  std::vector<Headline> headlines;
  for (const Machine& machine : project.machines()) {
    // What breaks a child breaks whatever starts it.
    Findings family;
    for (const Machine* member : family_of(machine)) {
      for (Finding finding : by_label[std::string{member->label}].all()) {
        if (member != &machine) finding.message.insert(0, analysis::about_child(member->label));
        family.add(finding);
      }
    }
    headlines.push_back(judge(family).unless_broken("It fits.", "Nothing is known to break."));
  }
  return headlines;
}

std::string say_it_fits(const Answer& answer) {
  const Assessment& chosen = answer.assessment;
  const std::size_t machines = chosen.project.machines().size();
  if (chosen.simulation) return say("It fits. {}", chosen.simulation->conclusions.summary);
  if (machines > 1) return say("All {} state machines fit.", machines);
  if (chosen.capacity) return say("One execution fits. {}", chosen.capacity->conclusions.summary);
  if (chosen.footprint) return chosen.footprint->headline.sentence;
  return answer.checked.kind == TextKind::service_quotas ? "These are an account's own quota values."
                                                         : answer.checked.headline.sentence;
}

std::string say_what_is_open(const Answer& answer) {
  const auto open =
      std::ranges::count_if(answer.needs, [](const Need& need) { return need.source != Need::Source::usual; });
  if (open == 0) return "Nothing is known to break, but not everything could be checked.";
  return say("Nothing is known to break, but the answer depends on {}.",
             counted(static_cast<double>(open), "missing value"));
}

Headline headline_of(const Answer& answer) {
  const Assessment& chosen = answer.assessment;
  const Findings& findings = answer.merged.findings();
  if (chosen.workflow.history && !chosen.simulation)
    return analysis::headline_of(*chosen.workflow.history, chosen.question.quotas, findings);
  Headline headline = judge(findings);
  if (headline.verdict == Verdict::fits) headline.sentence = say_it_fits(answer);
  if (!headline.cause) return headline;

  const Finding& cause = findings.all()[*headline.cause];
  const std::string name =
      chosen.project.machines().size() > 1 && !cause.machine.empty() ? in_quotes(cause.machine) : "";
  const TextKind kind = answer.checked.kind;
  if (headline.verdict == Verdict::refused && answer.checked.headline.verdict == Verdict::refused &&
      (kind == TextKind::definition || kind == TextKind::request)) {
    const std::string_view subject = kind == TextKind::request ? "this request" : "this definition";
    headline.sentence = say("AWS will refuse {}. {}", name.empty() ? subject : name, headline.sentence);
  } else if (!name.empty() && !headline.sentence.contains(name)) {
    headline.sentence = say("In {}: {}", name, headline.sentence);
  }
  if (chosen.footprint) headline.unless_broken({}, say_what_is_open(answer));
  return headline;
}

}  // namespace

Answer::Answer(const project::Project& project, const Machine* chosen, const Question& question,
               const dry_run::DryRun* run, Host& host)
    : checked{check_text(project, question, host)},
      assessment{
          project,  chosen,
          question, chosen == nullptr ? checked.findings : project::findings_about(project, *chosen, checked.findings),
          run,      host} {
  if (question.wants_fixes) fixes = try_fixes(assessment, host);
  const auto keep = [&](Finding finding, std::string_view machine, bool is_about_load) {
    if (finding.machine.empty()) finding.machine = machine;
    if (const auto entry = find_ignored(finding, question.ignored)) {
      ignored.push_back({.finding = std::move(finding), .entry = *entry});
    } else {
      merged.add(finding, is_about_load);
    }
  };
  const std::vector<Finding>& assessed = assessment.merged.findings().all();
  for (std::size_t index = 0; index < assessed.size(); ++index)
    keep(with_tried_advice(assessed[index], assessment, fixes), {}, assessment.merged.is_about_load(index));
  for (const Finding& finding : checked.findings.all()) {
    if (!assessment.merged.has(finding)) keep(finding, {}, false);
  }
  const Findings of_others = measure_others(assessment, checked.findings);
  for (const Finding& finding : of_others.all()) keep(finding, {}, false);

  machine_headlines = judge_machines(project, merged.findings());
  if (const auto& footprint = assessment.footprint; footprint && question.traffic) {
    cost = cost_of(*footprint->flow, question.quotas, question.cost, footprint->findings,
                   footprint->comparison ? &*footprint->comparison : nullptr);
  }
  breaks = rank_breaks(*this);
  needs = find_needs(assessment);
  headline = headline_of(*this);
  if (!headline.holds_so_far() && !breaks.empty()) headline.advice = breaks.front().finding.advice;
}

}  // namespace flowquota::answer
