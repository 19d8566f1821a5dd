#include "answer/fixes/trial.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "project/rules.hpp"

namespace flowquota::answer {
namespace {

bool loses_work(const Assessment& assessment) {
  return assessment.simulation &&
         std::ranges::any_of(assessment.simulation->meters.loads,
                             [](const sim::LoadMeter& load) { return load.completed < load.offered; });
}

/// An alias, or a default that they share, may carry a change of one resource to others.
bool changes_several_resources(const project::Project& before, const project::Project& after) {
  const auto limits_of = [](const project::Project& project) {
    std::vector<double> values;
    for (const project::Resource& resource : project.resources() | std::views::join) {
      for (const catalogue::OwnLimit& limit : resource.settings.limits) values.push_back(limit.value);
    }
    return values;
  };
  const std::vector<double> old_values = limits_of(before);
  const std::vector<double> new_values = limits_of(after);
  if (old_values.size() != new_values.size()) return true;
  std::size_t changes = 0;
  for (std::size_t index = 0; index < old_values.size(); ++index)
    changes += old_values[index] != new_values[index] ? 1 : 0;
  return changes > 1;
}

/// What is assumed of the states inside this Map stays true only of the batches that it had before the edit.
void keep_measured_batch(const analysis::Flow& flow, analysis::StepId id, analysis::Assumptions& assumptions) {
  const analysis::Step& map = flow.steps[id];
  analysis::Assumption& assumed = assumptions.edit(map.name) = flow.assumptions.about(map.name);
  assumed.measured_batch_size = assumed.measured_batch_size.value_or(map.spread.batch_size.min);
}

}  // namespace

std::unique_ptr<Trial> try_remedy(const Remedy& remedy, const Assessment& original, const Trial* earlier,
                                  bool with_load, Host& host) {
  const Assessment& to = earlier != nullptr ? *earlier->assessment : original;
  const auto edits = remedy.patch.edits_in(to.project.files());
  if (!edits) return nullptr;
  auto trial = std::make_unique<Trial>();
  project::Project& project = trial->project = {document::apply_edits(to.project.files(), *edits), host};
  const auto before = to.project.machines();
  if (project.machines().size() != before.size() || changes_several_resources(to.project, project)) return nullptr;
  const project::Machine* machine = nullptr;
  for (std::size_t index = 0; index < before.size(); ++index) {
    const project::Machine& edited = project.machines()[index];
    if (before[index].is_type_chosen) project.choose_type(edited, before[index].model.type());
    if (&before[index] == to.machine) machine = &edited;
  }
  const document::Node& root = machine != nullptr ? machine->model.root() : *project.paste().root;
  if (compact_json(root) != remedy.patch.applied_to(root_of(to))) return nullptr;

  Question& question = trial->question = to.question;
  question.footprint.with_figures = question.footprint.compare = false;
  if (!with_load) question.traffic.reset();
  if (machine != nullptr && remedy.fix && remedy.fix->kind == analysis::FixKind::batch)
    keep_measured_batch(*to.workflow.flow, remedy.fix->step, question.assumptions);
  Findings inherited;
  if (machine != nullptr) {
    project::check_family(project, *machine, question.quotas, host, inherited);
  } else {
    inherited = check_text(project, question, host).findings;
  }
  if (original.dry_run != nullptr) {
    trial->run.emplace(question.samples_for(*machine, host), question.quotas, inherited, dry_run::RoomCheck::never);
    trial->run->advance();
  }
  trial->breaks = breaks_of(trial->assessment.emplace(project, machine, question, std::move(inherited),
                                                      trial->run ? &*trial->run : nullptr, host),
                            original);
  trial->edits = document::compose_edits(earlier != nullptr ? earlier->edits : std::vector<document::Edit>{}, *edits,
                                         project.files());
  return trial;
}

std::vector<const Finding*> breaks_of(const Assessment& assessment, const Assessment& original) {
  const bool has_recovered = loses_work(original) && assessment.simulation && !loses_work(assessment);
  const std::vector<Finding>& findings = assessment.merged.findings().all();
  std::vector<const Finding*> breaks;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    const Finding& finding = findings[index];
    const auto& before = original.merged.findings().all();
    const auto is_new = [&] { return std::ranges::find(before, finding.rule, &Finding::rule) == before.end(); };
    const bool risk_counts = is_break(finding) && (finding.quota || finding.excess || is_new()) &&
                             !(has_recovered && assessment.merged.is_about_load(index));
    const bool matters = verdict_of(*finding.rule) >= (risk_counts ? Verdict::risk : Verdict::fails);
    if (matters && !find_ignored(finding, assessment.question.ignored)) breaks.push_back(&finding);
  }
  std::ranges::stable_sort(breaks, std::greater{}, [](const Finding* finding) { return verdict_of(*finding->rule); });
  return breaks;
}

}  // namespace flowquota::answer
