#include "answer/assessment.hpp"

#include <algorithm>
#include <utility>

#include "account/own_values.hpp"
#include "analysis/footprint/check.hpp"
#include "answer/sampled.hpp"

namespace flowquota::answer {
namespace {

const Rule kNotSimulated{{.id = "load-not-simulated",
                          .level = Level::risk,
                          .summary = "The load is too large to simulate, so only its highest rate was checked.",
                          .unchecked = true}};

}  // namespace

MergedFindings::Key MergedFindings::key_of(const Finding& finding) {
  // A child's finding is worded differently by its parent, so the words count only where nothing else tells two apart.
  const bool is_placed = finding.span && !finding.states.empty();
  return {finding.rule->id, finding.span.value_or(Span{}).from, finding.quota, finding.machine,
          is_placed ? finding.states.front() : finding.message};
}

void MergedFindings::add(const Finding& finding, bool is_about_load) {
  if (!said_.insert(key_of(finding)).second) return;
  findings_.add(finding);
  about_load_.resize(findings_.all().size(), is_about_load);
}

void MergedFindings::append(std::span<const Finding> findings, std::string_view machine) {
  for (Finding finding : findings) {
    if (finding.machine.empty()) finding.machine = machine;
    add(finding);
  }
}

Assessment::Assessment(const project::Project& in, const project::Machine* chosen, const Question& asked,
                       Findings inherited, const dry_run::DryRun* run, Host& host)
    : project{in},
      machine{chosen},
      question{asked},
      dry_run{run},
      of_text{std::move(inherited)},
      workflow{in,
               chosen,
               asked.assumptions,
               asked.quotas,
               of_text,
               {.histories = asked.histories,
                .host = &host,
                .sampled = run == nullptr ? analysis::Assumptions{} : assumptions_from(run->samples())}} {
  const std::string_view label = machine == nullptr ? "" : machine->label;
  // Of equally grave findings the first leads, and a fault of the text is the root of whatever follows from it.
  for (const Finding& finding : of_text.all()) {
    if (verdict_of(*finding.rule) >= Verdict::fails) merged.add(finding);
  }
  if (workflow.flow && !workflow.history) {
    footprint = footprint_of(*workflow.flow, question.quotas, of_text, question.footprint);
    for (const Finding& finding : std::span{footprint->findings.all()}.first(footprint->own_findings)) {
      if (machine == nullptr || !repeats_a_fault(finding, label, of_text)) merged.append({&finding, 1}, label);
    }
  }
  if (run != nullptr) {
    const std::span<const Finding> found = run->outcome().findings.all();
    merged.append(found.first(found.size() - run->inherited().all().size()), label);
  }
  if (workflow.flow && question.traffic && !of_text.has(Level::refused)) assess_load(*question.traffic, host);
  if (workflow.learned) {
    // What histories leave open is in the assumptions that they give, so that these alone give the same verdict.
    const bool is_used = std::ranges::any_of(workflow.learned->histories, &analysis::LearnedHistory::used);
    for (const Finding& finding : workflow.learned->findings.all()) {
      if (!is_used || verdict_of(*finding.rule) == Verdict::fits) merged.append({&finding, 1}, label);
    }
  }
  merged.append(of_text.all());
}

void Assessment::assess_load(const Traffic& traffic, Host& host) {
  analysis::Workload& own = workloads_.emplace_back(traffic.own);
  own.flow = &*workflow.flow;
  own.files = &project.files();
  own.name = machine == nullptr || machine->label.empty() ? "This workflow" : machine->label;
  own.inherited = footprint ? footprint->findings : of_text;
  if (!footprint) analysis::check_footprint(*own.flow, question.quotas, own.inherited);
  workloads_.insert(workloads_.end(), traffic.background.begin(), traffic.background.end());

  bool needs_more = false;
  if (traffic.has_arrivals) {
    auto run = analysis::simulate(workloads_, question.quotas, traffic.seed, host);
    if (run) {
      merge_load(simulation.emplace(std::move(*run)).conclusions);
    } else {
      Findings refusal;
      merged.add(refusal.add(kNotSimulated, {}, "Only the highest rate was checked, because {} {}",
                             in_quotes(workloads_[run.error().load].name), run.error().why),
                 true);
    }
    // Capacity takes the highest rate as permanent, which a peak that the buckets absorb is not.
    needs_more = !run || simulation->conclusions.outcome > analysis::LoadOutcome::unsure;
  }
  analysis::CapacityOptions options{.with_figures = question.footprint.with_figures};
  if (traffic.target_per_second) {
    options.target = analysis::Workload{.intensity = {.per_second = *traffic.target_per_second}};
  } else if (needs_more) {
    options.target = analysis::Workload{.traffic = traffic.own.traffic, .intensity = traffic.own.intensity};
  }
  capacity.emplace(capacity_of(workloads_, question.quotas, options));
  if (!simulation || traffic.target_per_second) merge_load(capacity->conclusions);
}

void Assessment::merge_load(const analysis::Conclusions& conclusions) {
  for (std::size_t index = 0; index < conclusions.findings.all().size(); ++index) {
    const analysis::Origin& origin = conclusions.origins[index];
    Finding finding = conclusions.findings.all()[index];
    if (origin.load.value_or(0) > 0) {
      // Its span and its states are those of another text.
      const std::string name = in_quotes(workloads_[*origin.load].name);
      if (!finding.message.contains(name)) finding.message = say("In the load {}: {}", name, finding.message);
      finding.span.reset();
      finding.states.clear();
      finding.respelling.reset();
      finding.machine.clear();
    } else if (origin.is_inherited && footprint) {
      continue;
    } else if (machine != nullptr && finding.machine.empty()) {
      finding.machine = machine->label;
    }
    merged.add(finding, true);
  }
}

Checked check_text(const project::Project& project, const Question& question, Host& host) {
  CheckOptions options = question.check;
  options.measures = false;
  Checked checked = check(project, options, question.quotas, host);
  account::check_own_values(question.quotas, checked.findings);
  return checked;
}

bool repeats_a_fault(const Finding& measured, std::string_view machine, const Findings& of_text) {
  const auto is_same_fault = [&](const Finding& known) {
    return known.rule->level == Level::fails && known.quota == measured.quota &&
           known.machine == (measured.machine.empty() ? machine : measured.machine);
  };
  return measured.quota && measured.rule->level == Level::fails && std::ranges::any_of(of_text.all(), is_same_fault);
}

std::optional<std::size_t> find_ignored(const Finding& finding, std::span<const IgnoredRule> ignored) {
  const auto found = std::ranges::find_if(ignored, [&](const IgnoredRule& entry) {
    return entry.rule == finding.rule->id && (entry.machine.empty() || entry.machine == finding.machine) &&
           (entry.state.empty() || std::ranges::find(finding.states, entry.state) != finding.states.end());
  });
  return found == ignored.end() ? std::nullopt : std::optional{static_cast<std::size_t>(found - ignored.begin())};
}

}  // namespace flowquota::answer
