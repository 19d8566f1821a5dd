#include "analysis/load/conclusions.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace flowquota::analysis {
namespace {

constexpr std::string_view kRestsOnGuesses = "This rests on guessed values.";

/// What may not happen is never said to fail, and what a finding does not name is only unsure.
LoadOutcome outcome_of(Verdict verdict, LoadOutcome harm) {
  switch (verdict) {
    case Verdict::fits:
      return LoadOutcome::fits;
    case Verdict::unknown:
      return LoadOutcome::unsure;
    case Verdict::risk:
      return harm == LoadOutcome::fails ? LoadOutcome::unsure : harm;
    case Verdict::fails:
      return harm == LoadOutcome::throttled ? harm : LoadOutcome::fails;
    case Verdict::refused:
      break;
  }
  return LoadOutcome::refused;
}

std::string refusal_in_words(const Account& account, const Finding& refusal, const Origin& origin) {
  const Workload* workload = origin.load ? &account.workloads[*origin.load] : nullptr;
  const bool is_definition = origin.is_inherited && workload != nullptr && workload->flow != nullptr &&
                             workload->flow->machine != nullptr && (refusal.span || refusal.quota);
  const bool is_named = workload != nullptr && account.workloads.size() > 1;
  if (!is_definition)
    return is_named ? say("{} cannot run. {}", in_quotes(workload->name), refusal.message) : refusal.message;
  return say("AWS would refuse {}. {}", is_named ? in_quotes(workload->name) : "this definition", refusal.message);
}

}  // namespace

std::string_view name_of(LoadOutcome outcome) {
  constexpr std::array<std::string_view, 6> kNames{"fits", "unsure", "delayed", "throttled", "fails", "refused"};
  return kNames[std::to_underlying(outcome)];
}

Finding& LoadFindings::add(const Rule& rule, Origin origin, std::string_view message) {
  origins_.push_back(origin);
  return findings_.add(rule, {}, "{}", message);
}

bool LoadFindings::shows_harm() const {
  return std::ranges::any_of(origins_, [](const Origin& origin) { return origin.harm > LoadOutcome::unsure; });
}

Conclusions LoadFindings::conclude(const Account& account, std::string summary) const {
  Conclusions all{.summary = std::move(summary)};
  const auto add = [&](const Finding& finding, Origin origin) {
    all.findings.add(finding);
    all.origins.push_back(origin);
  };
  const auto inherit = [&](Verdict least, Verdict most) {
    for (std::size_t load = 0; load < account.workloads.size(); ++load) {
      for (const Finding& finding : account.workloads[load].inherited.all()) {
        const Verdict verdict = verdict_of(*finding.rule);
        if (verdict >= least && verdict <= most) add(finding, {.load = load, .is_inherited = true});
      }
    }
  };
  // What fails with no load at all is the root of whatever the load then shows.
  inherit(Verdict::fails, Verdict::refused);
  std::vector<std::size_t> order(origins_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) {
    return std::tuple{verdict_of(*findings_.all()[index].rule), origins_[index].harm, -origins_[index].when};
  });
  const std::size_t first_own = all.origins.size();
  for (const std::size_t index : order) add(findings_.all()[index], origins_[index]);
  const std::size_t end_own = all.origins.size();
  for (std::size_t load = 0; load < account.loads.size(); ++load) {
    for (const Finding& finding : account.loads[load].caveats.all()) add(finding, {.load = load});
  }
  inherit(Verdict::unknown, Verdict::risk);

  const bool rests_on_guesses = std::ranges::any_of(account.loads, &CompiledLoad::rests_on_guesses);
  all.headline = judge(all.findings);
  const bool has_own_fault = first_own < end_own && verdict_of(*all.findings.all()[first_own].rule) >= Verdict::risk;
  if (has_own_fault) all.summary = all.findings.all()[first_own].message;
  all.sentence = all.summary;
  if (const std::optional<std::size_t> cause = all.headline.cause) {
    const Finding& leading = all.findings.all()[*cause];
    all.outcome = outcome_of(all.headline.verdict, all.origins[*cause].harm);
    if (all.outcome == LoadOutcome::refused) {
      all.summary = all.sentence = all.headline.sentence = refusal_in_words(account, leading, all.origins[*cause]);
    } else if (!all.summary.contains(leading.message)) {
      all.sentence += say(" {}", leading.message);
    } else if (all.headline.verdict == Verdict::risk && rests_on_guesses) {
      all.headline.sentence = all.sentence += say(" {}", kRestsOnGuesses);
    }
  }
  const std::string_view doubt = rests_on_guesses ? kRestsOnGuesses : "Not every limit could be checked.";
  all.headline.unless_broken(all.summary, say("{} {}", all.summary, doubt));
  return all;
}

std::string percent(double part, double whole) {
  const double exact = whole == 0 ? 0 : part / whole * 100;
  if (exact > 99 && part < whole) return "over 99%";
  return exact > 0 && exact < 0.1 ? "under 0.1%"
                                  : say("{}%", exact < 1 ? std::round(exact * 10) / 10 : std::round(exact));
}

std::string after(sim::Micros time) {
  return time == 0 ? "at once" : say("after {}", readable_duration(sim::to_seconds(time)));
}

std::string rate_in_words(double per_second, std::string_view noun) {
  const bool by_hour = per_second < 1;
  const double rate = by_hour ? per_second * 3600 : per_second;
  double scale = 1;
  while (rate > 0 && rate * scale < 100) scale *= 10;
  return say("{} {}", counted(std::floor(rate * scale * (1 + 1e-12)) / scale, noun), by_hour ? "an hour" : "a second");
}

std::string_view offer_of(const Workload& workload) { return workload.bucket ? "call" : "start"; }

std::string doubt_about(catalogue::Basis basis) {
  if (basis == catalogue::Basis::floor) return " AWS raises that limit gradually, as use grows.";
  return basis == catalogue::Basis::starting ? " That limit is only a starting value; yours may be higher." : "";
}

}  // namespace flowquota::analysis
