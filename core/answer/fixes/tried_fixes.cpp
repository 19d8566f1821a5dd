#include "answer/fixes/tried_fixes.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "answer/fixes/ranking.hpp"
#include "answer/fixes/trial.hpp"
#include "document/json_reader.hpp"

namespace flowquota::answer {
namespace {

/// Each trial reads the text again, so a long text gets fewer of them.
constexpr std::size_t kBytesForTrials = 2'000'000;
constexpr std::size_t kMostTrials = 32;
constexpr std::size_t kMostTrialsWithSimulation = 8;
/// The rest of the trials are kept for combining these.
constexpr std::size_t kMostTriedAlone = 12;
/// A plan reads the text too, and may find that no edit makes the change.
constexpr std::size_t kPlansPerTrial = 4;
constexpr std::size_t kSparePlans = 4;

std::vector<const Finding*> those_of_load(const Assessment& assessment, std::vector<const Finding*> breaks) {
  const Finding* first = assessment.merged.findings().all().data();
  std::erase_if(breaks, [&](const Finding* finding) {
    return !assessment.merged.is_about_load(static_cast<std::size_t>(finding - first));
  });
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

class FixTester {
 public:
  FixTester(const Assessment& original, Host& host)
      : original_{original},
        host_{host},
        breaks_{breaks_of(original, original)},
        load_breaks_{those_of_load(original, breaks_)} {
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
    std::ranges::stable_partition(fixes, [&](const TriedFix& fix) { return is_called_for(fix.remedy, breaks_); });

    std::vector<std::unique_ptr<Trial>> trials;
    trials.reserve(fixes.size());
    const std::size_t kept = trials_left_ - std::min(trials_left_, kMostTriedAlone);
    for (TriedFix& fix : fixes) trials.push_back(try_alone(fix, kept));
    for (std::size_t index = 0; index < fixes.size(); ++index) {
      if (!trials[index]) continue;
      if (!is_called_for(fixes[index].remedy, breaks_)) {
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

  /// A load that fails goes on failing, as far as this remedy is concerned, so it is not simulated again.
  [[nodiscard]] bool leaves_load_broken(const Remedy& remedy) const {
    return !load_breaks_.empty() && remedy.design == nullptr && !is_called_for(remedy, load_breaks_);
  }

  /// With no load chosen, and no fault of load known, a fix has only one execution to answer for.
  [[nodiscard]] bool is_load_at_stake() const {
    const std::optional<Traffic>& traffic = original_.question.traffic;
    return traffic && (traffic->has_arrivals || traffic->target_per_second || !load_breaks_.empty());
  }

  /// Says whether the remedy now has all the patch that it will get.
  bool plan(Remedy& remedy, const Assessment& of) {
    if (!remedy.fix || remedy.design != nullptr) return true;
    if (plans_left_ == 0) return false;
    --plans_left_;
    plan_fix(of, remedy);
    return true;
  }

  std::unique_ptr<Trial> apply(const Remedy& remedy, const Trial* earlier = nullptr) {
    --trials_left_;
    const bool with_load = is_load_at_stake() && (earlier != nullptr || !leaves_load_broken(remedy));
    return try_remedy(remedy, original_, earlier, with_load, host_);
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
    if (fix.remains.empty() && !trial.question.traffic && !load_breaks_.empty())
      fix.remains = say("It is not meant to help the load. {}", load_breaks_.front()->message);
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
    auto trial = may_try && !remedy.patch.empty() ? apply(remedy) : nullptr;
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

  /// Of the further remedy that leaves the fewest breaks, which is added to `barred`. Null when none can be applied.
  std::unique_ptr<Trial> try_next_step(const Trial& trial, std::vector<Remedy>& barred) {
    std::unique_ptr<Trial> best;
    for (Remedy& next : find_remedies(*trial.assessment)) {
      if (trials_left_ == 0 || !is_called_for(next, trial.breaks) || is_among(next, barred)) continue;
      if (!plan(next, *trial.assessment) || next.patch.empty()) continue;
      auto tried = apply(next, &trial);
      if (!tried || (best && tried->breaks.size() >= best->breaks.size())) continue;
      if (best) barred.pop_back();
      barred.push_back(std::move(next));
      best = std::move(tried);
      if (best->breaks.empty()) break;
    }
    return best;
  }

  /// Adds further remedies until no break is left. Failing that, `fix` stays as it is.
  void complete(TriedFix& fix, std::unique_ptr<Trial> trial, std::span<const TriedFix> all) {
    // One that is enough alone would make the first step pointless, and one that came earlier gives the same result.
    std::vector<Remedy> barred{fix.remedy};
    for (const TriedFix& other : all) {
      if (other.enough) barred.push_back(other.remedy);
    }
    Remedy whole = fix.remedy;
    std::vector<std::string> steps = fix.steps;
    while (trial && !trial->breaks.empty()) {
      trial = try_next_step(*trial, barred);
      if (!trial) break;
      join(whole, barred.back());
      steps.push_back(barred.back().sentence);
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
  std::vector<const Finding*> breaks_;  // of the original
  std::vector<const Finding*> load_breaks_;
  std::size_t trials_left_;
  std::size_t plans_left_;
  std::optional<std::string> price_;  // of the original
};

}  // namespace

std::vector<TriedFix> try_fixes(const Assessment& assessment, Host& host) { return FixTester{assessment, host}.test(); }

}  // namespace flowquota::answer
