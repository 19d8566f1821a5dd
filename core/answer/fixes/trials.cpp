#include "answer/fixes/trials.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <utility>

#include "answer/fixes/ranking.hpp"
#include "document/json_reader.hpp"
#include "project/rules.hpp"

namespace flowquota::answer {
namespace {

using document::Edit;

/// Each trial reads the text again, so a long text gets fewer of them.
constexpr std::size_t kBytesForTrials = 2'000'000;
constexpr std::size_t kMostTrials = 32;
constexpr std::size_t kMostTrialsWithSimulation = 8;
/// The rest of the trials are kept for combining these.
constexpr std::size_t kMostTriedAlone = 12;
/// A plan reads the text too, and may find that no edit makes the change.
constexpr std::size_t kPlansPerTrial = 4;
constexpr std::size_t kSparePlans = 4;

/// An edited text, assessed.
struct Trial {
  Question question;
  project::Project project;
  std::optional<dry_run::DryRun> run;
  std::optional<Assessment> assessment;
  std::vector<Edit> edits;  // of the original
  std::vector<const Finding*> breaks;
};

bool loses_work(const Assessment& assessment) {
  return assessment.simulation &&
         std::ranges::any_of(assessment.simulation->meters.loads,
                             [](const sim::LoadMeter& load) { return load.completed < load.offered; });
}

/// With no load chosen, and no fault of load known, a fix has only one execution to answer for.
bool is_load_at_stake(const Assessment& assessment) {
  const std::optional<Traffic>& traffic = assessment.question.traffic;
  if (!traffic || traffic->has_arrivals || traffic->target_per_second) return traffic.has_value();
  const std::vector<Finding>& findings = assessment.merged.findings().all();
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (is_break(findings[index]) && assessment.merged.is_about_load(index)) return true;
  }
  return false;
}

/// What a fix has to end, or must not bring about. A risk that is about no limit and was there before, such as an
/// ambiguous YAML value, is not among it; nor is a throttle that retries get past, where the original lost executions.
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

void add_new(std::vector<std::string>& known, const std::vector<std::string>& more) {
  for (const std::string& text : more) {
    if (std::ranges::find(known, text) == known.end()) known.push_back(text);
  }
}

bool continues_as_new(const Assessment& assessment) {
  return std::ranges::any_of(assessment.footprint->flow->steps, &analysis::Step::is_cycle);
}

/// Empty where there is no price, or no top to it.
std::string price_of_a_thousand(const Assessment& assessment) {
  if (!assessment.footprint) return {};
  const Question& question = assessment.question;
  const analysis::Range dollars = total_cost_of(*assessment.footprint->flow, question.quotas, question.cost);
  return dollars.is_bounded() ? analysis::dollars_in_words(dollars * analysis::exactly(1'000)) : "";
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

/// A batch may take as long, and return as much, as all the items or smaller batches that it replaces.
void assume_larger_batches(const analysis::Flow& flow, const analysis::Fix& fix, analysis::Assumptions& assumptions) {
  const double times = *fix.value / flow.steps[fix.step].spread.batch_size.min;
  for (const analysis::Step& step : flow.steps) {
    analysis::StepId owner = flow.blocks[step.block].owner;
    while (owner != analysis::kNone && owner != fix.step) owner = flow.blocks[flow.steps[owner].block].owner;
    if (owner == analysis::kNone || step.shape != analysis::Shape::task) continue;
    analysis::Assumption& assumed = assumptions.edit(step.name) = flow.assumptions.about(step.name);
    for (auto* seconds : {&assumed.seconds, &assumed.function_seconds}) {
      if (*seconds) (*seconds)->max *= times;
    }
    for (auto* bytes : {&assumed.result_bytes, &assumed.output_bytes}) {
      if (*bytes) **bytes *= times;
    }
  }
}

class FixTester {
 public:
  FixTester(const Assessment& original, Host& host) : original_{original}, host_{host} {
    std::size_t bytes = 1;
    for (const File& file : original.project.files().all()) bytes += file.text.size();
    trials_left_ = std::clamp<std::size_t>(kBytesForTrials / bytes, 1,
                                           original.simulation ? kMostTrialsWithSimulation : kMostTrials);
    plans_left_ = kSparePlans + (kPlansPerTrial * trials_left_);
  }

  std::vector<TriedFix> test() {
    std::vector<TriedFix> fixes;
    for (Remedy& remedy : find_remedies(original_)) fixes.push_back({.remedy = std::move(remedy)});
    // What breaks already gets the trials first.
    const std::vector<const Finding*> breaks = breaks_of(original_, original_);
    std::ranges::stable_partition(fixes, [&](const TriedFix& fix) { return is_called_for(fix.remedy, breaks); });

    std::vector<std::unique_ptr<Trial>> trials;
    trials.reserve(fixes.size());
    const std::size_t kept = trials_left_ - std::min(trials_left_, kMostTriedAlone);
    for (TriedFix& fix : fixes) trials.push_back(try_alone(fix, kept));
    for (std::size_t index = 0; index < fixes.size(); ++index) {
      if (!trials[index]) continue;
      if (!is_called_for(fixes[index].remedy, breaks)) {
        weigh_by_ceiling(original_, *trials[index]->assessment, fixes[index]);
      } else if (!fixes[index].enough && trials[index]->breaks.size() <= std::min(trials_left_, kMostTriedAlone)) {
        complete(fixes[index], std::move(trials[index]), fixes);
      }
    }
    // Nobody should lose a result on advice that was never checked against its readers.
    std::erase_if(fixes, [](const TriedFix& fix) {
      return fix.remedy.fix && fix.remedy.fix->kind == analysis::FixKind::drop_result && fix.remedy.patch.empty();
    });
    rank(fixes);
    for (Remedy& design : plan_designs(original_)) {
      TriedFix fix{.remedy = std::move(design)};
      if (try_alone(fix)) fixes.push_back(std::move(fix));
    }
    return fixes;
  }

 private:
  static bool is_called_for(const Remedy& remedy, const std::vector<const Finding*>& breaks) {
    return std::ranges::any_of(breaks, [&](const Finding* finding) { return remedy.addresses(*finding); });
  }

  /// Says whether the remedy now has all the patch that it will get.
  bool plan(Remedy& remedy, const Assessment& of) {
    if (!remedy.fix || remedy.design != nullptr) return true;
    if (plans_left_ == 0) return false;
    --plans_left_;
    plan_fix(of, remedy);
    return true;
  }

  /// Null when the text cannot be edited so that it reads as the patch says.
  std::unique_ptr<Trial> apply(const Remedy& remedy, const Assessment& to, std::span<const Edit> earlier) {
    --trials_left_;
    const auto edits = remedy.patch.edits_in(to.project.files());
    if (!edits) return nullptr;
    auto trial = std::make_unique<Trial>();
    project::Project& project = trial->project = {document::apply_edits(to.project.files(), *edits), host_};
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
    if (!is_load_at_stake(original_)) question.traffic.reset();
    if (remedy.fix && remedy.fix->kind == analysis::FixKind::batch)
      assume_larger_batches(*to.workflow.flow, *remedy.fix, question.assumptions);
    Findings inherited;
    if (machine != nullptr) {
      project::check_family(project, *machine, question.quotas, host_, inherited);
    } else {
      inherited = check_text(project, question, host_).findings;
    }
    if (original_.dry_run != nullptr) {
      trial->run.emplace(question.samples_for(*machine, host_), question.quotas, inherited, dry_run::RoomCheck::never);
      trial->run->advance();
    }
    trial->breaks = breaks_of(trial->assessment.emplace(project, machine, question, std::move(inherited),
                                                        trial->run ? &*trial->run : nullptr, host_),
                              original_);
    trial->edits = document::compose_edits(earlier, *edits, project.files());
    return trial;
  }

  /// What only the samples showed to fail is not mended until they have run to their end.
  [[nodiscard]] bool is_unproved(const Trial& trial) const {
    return trial.run && trial.run->outcome().stop != dry_run::Stop::none &&
           original_.dry_run->outcome().headline.verdict == Verdict::fails &&
           original_.footprint->headline.holds_so_far();
  }

  void record(const Trial& trial, TriedFix& fix) {
    fix.edits = trial.edits;
    fix.remains = !trial.breaks.empty() ? trial.breaks.front()->message
                  : is_unproved(trial)  ? "It could not be tried on the samples. Apply it to find out."
                                        : "";
    fix.enough = fix.remains.empty();
    const std::string& before = price_ ? *price_ : price_.emplace(price_of_a_thousand(original_));
    const std::string after = before.empty() ? "" : price_of_a_thousand(*trial.assessment);
    fix.effects.clear();
    // An execution that continues as new is only a part of the work.
    if (!after.empty() && after != before && !continues_as_new(*trial.assessment))
      fix.effects.push_back(say("1,000 executions then cost {}, against {} now.", after, before));
  }

  std::unique_ptr<Trial> try_alone(TriedFix& fix, std::size_t trials_kept = 0) {
    Remedy& remedy = fix.remedy;
    const bool may_try = trials_left_ > trials_kept && plan(remedy, original_);
    fix.steps = {remedy.sentence};
    auto trial = may_try && !remedy.patch.empty() ? apply(remedy, original_, {}) : nullptr;
    if (trial) {
      record(*trial, fix);
    } else if (!may_try) {
      fix.remains = "It was not tried, because other fixes came first.";
    } else if (remedy.patch.empty()) {
      fix.remains = remedy.obstacle.empty() ? "It was not tried, because no edit of this text makes the change."
                                            : say("It was not tried. {}", remedy.obstacle);
    } else {
      fix.remains = "It was not tried, because this part of the text is put together elsewhere.";
      fix.snippet = document::indented_json(document::read_json(remedy.patch.applied_to(*remedy.changed))->root());
    }
    return trial;
  }

  /// Adds whichever further remedy leaves the fewest breaks, until there are none. Failing that, `fix` stays as it is.
  void complete(TriedFix& fix, std::unique_ptr<Trial> trial, std::span<const TriedFix> all) {
    // One that is enough alone would make the first step pointless, and one that came earlier gives the same result.
    std::vector<Remedy> barred{fix.remedy};
    for (const TriedFix& other : all) {
      if (other.enough) barred.push_back(other.remedy);
    }
    Remedy whole = fix.remedy;
    std::vector<std::string> steps = fix.steps;
    while (trial && !trial->breaks.empty()) {
      std::unique_ptr<Trial> best;
      for (Remedy& next : find_remedies(*trial->assessment)) {
        if (trials_left_ == 0 || !is_called_for(next, trial->breaks) || is_among(next, barred)) continue;
        if (!plan(next, *trial->assessment) || next.patch.empty()) continue;
        auto tried = apply(next, *trial->assessment, trial->edits);
        if (!tried || (best && tried->breaks.size() >= best->breaks.size())) continue;
        if (best) barred.pop_back();
        barred.push_back(std::move(next));
        best = std::move(tried);
        if (best->breaks.empty()) break;
      }
      if (best) {
        join(whole, barred.back());
        steps.push_back(barred.back().sentence);
      }
      trial = std::move(best);
    }
    if (!trial) return;
    fix.remedy = std::move(whole);
    fix.steps = std::move(steps);
    std::ranges::sort(fix.steps);
    record(*trial, fix);
  }

  /// Only misspellings call for the same remedy twice: mending one can bring another to light.
  static bool is_among(const Remedy& remedy, std::span<const Remedy> known) {
    const auto kind_of = [](const Remedy& one) { return one.fix ? std::optional{one.fix->kind} : std::nullopt; };
    return !remedy.is_respelling() && std::ranges::any_of(known, [&](const Remedy& other) {
      return kind_of(other) == kind_of(remedy) && other.states == remedy.states && other.timeout == remedy.timeout;
    });
  }

  static void join(Remedy& whole, const Remedy& next) {
    whole.sentence += say(" {}", next.sentence);
    whole.impact = std::max(whole.impact, next.impact);
    add_new(whole.states, next.states);
    add_new(whole.consequences, next.consequences);
    add_new(whole.requirements, next.requirements);
  }

  const Assessment& original_;
  Host& host_;
  std::size_t trials_left_;
  std::size_t plans_left_;
  std::optional<std::string> price_;  // of the original
};

}  // namespace

std::vector<TriedFix> try_fixes(const Assessment& assessment, Host& host) { return FixTester{assessment, host}.test(); }

}  // namespace flowquota::answer
