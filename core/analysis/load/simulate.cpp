#include "analysis/load/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "analysis/load/burst.hpp"
#include "analysis/load/run_report.hpp"

namespace flowquota::analysis {
namespace {

using sim::at;

/// Those that are worth showing, in order of `strain`, and of each quota only the first.
std::vector<Index> ranked(std::span<const ScopedQuota> quotas, auto is_shown, auto strain) {
  std::vector<Index> all(quotas.size());
  std::iota(all.begin(), all.end(), 0);
  std::ranges::stable_sort(all, std::greater{}, strain);
  std::vector<Index> ranking;
  for (const Index index : all) {
    const auto is_same = [&](Index known) { return at(quotas, known).quota == at(quotas, index).quota; };
    if (at(quotas, index).has_value() && is_shown(index) && std::ranges::none_of(ranking, is_same))
      ranking.push_back(index);
  }
  return ranking;
}

void rank(SimulatedLoads& run) {
  const Account& account = run.account;
  run.buckets = ranked(
      account.buckets, [](Index) { return true; },
      [&](Index index) {
        const sim::BucketMeter& meter = at(run.meters.buckets, index);
        return meter.throttled > 0
                   ? std::pair{true, -sim::to_seconds(meter.first_throttled_at)}
                   : std::pair{false, -static_cast<double>(meter.lowest) / static_cast<double>(meter.bucket.size())};
      });
  run.limits = ranked(
      account.limits, [&](Index index) { return at(account.scenario.limits, index).growth == kNoIndex; },
      [&](Index index) {
        const sim::LimitMeter& meter = at(run.meters.limits, index);
        const auto most = static_cast<double>(std::max<std::int64_t>(1, at(account.scenario.limits, index).most));
        return std::pair{meter.turned_away > 0, static_cast<double>(meter.peak) / most};
      });
}

/// The most tokens taken in a second, or the mean of the busiest period where those are longer.
double highest_rate(const sim::Meters& meters, Index bucket) {
  const std::vector<std::int64_t>& taken = at(meters.buckets, bucket).consumed_series.values();
  const auto periods = static_cast<std::size_t>(std::max<sim::Micros>(1, sim::kSecond / meters.period));
  std::int64_t sum = 0;
  std::int64_t most = 0;
  for (std::size_t period = 0; period < taken.size(); ++period) {
    sum += taken[period] - (period >= periods ? taken[period - periods] : 0);
    most = std::max(most, sum);
  }
  return static_cast<double>(most) / sim::to_seconds(std::max(meters.period, sim::kSecond));
}

/// Whether the load draws on something that ran out.
bool is_held_back(const SimulatedLoads& run, std::span<const Headroom> headroom) {
  return std::ranges::any_of(headroom, [&](const Headroom& row) {
    if (row.per_execution == 0) return false;
    return (row.is_bucket() ? at(run.meters.buckets, row.index).throttled
                            : at(run.meters.limits, row.index).turned_away) > 0;
  });
}

std::vector<ServiceNeed> service_needs_of(const SimulatedLoads& run, std::size_t load) {
  std::vector<ServiceNeed> needs;
  for (const OtherService& service : run.account.loads[load].other_services) {
    needs.push_back({.service = &service,
                     .per_second = highest_rate(run.meters, service.bucket),
                     .concurrency = static_cast<double>(at(run.meters.limits, service.limit).peak)});
  }
  return needs;
}

void add_pace_and_maps(SimulatedLoads& run, std::size_t load) {
  Account& account = run.account;
  const Intensity& intensity = account.workloads[load].intensity;
  const std::vector<Headroom> headroom = headroom_of(account, load);
  LoadAdvice& advice = run.advice[load];
  const bool is_hurt = is_held_back(run, headroom);
  if (is_hurt || intensity.pollers > 0) {
    const Alone alone = try_one_execution(account, load);
    advice.outrun = alone.trial.obstacle;
    if (advice.outrun == nullptr && alone.trial.failure == nullptr)
      advice.pacing = pacing_of(account, load, alone.headroom, run.conclusions.headline.quota);
  }
  if (!is_hurt && advice.pacing && !advice.pacing->every_seconds) advice.pacing.reset();
  if (is_hurt) advice.maps = affordable_maps(account, load, headroom, intensity);
}

std::string first_remedy_in(const LoadAdvice& advice, std::optional<QuotaId> broken) {
  const auto map = std::ranges::find(advice.maps, broken, &AffordableMap::quota);
  if (map != advice.maps.end()) return map->sentence;
  if (advice.pacing) return advice.pacing->sentence;
  if (advice.outrun == nullptr) return {};
  return say("Starting more slowly would not help: one execution alone outruns {}. Let it do less at once.",
             in_quotes(advice.outrun->title()));
}

/// What the first load that can be helped should do, then the leading finding's own advice where that still holds.
std::string remedy_of(const SimulatedLoads& run, const Origin& origin) {
  const Headline& headline = run.conclusions.headline;
  if (origin.is_inherited) {
    // The footprint sizes a Map for one execution, and does not know how many overlap.
    const std::vector<AffordableMap>& maps = run.advice[origin.load.value_or(0)].maps;
    return !maps.empty() && maps.front().quota == headline.quota ? maps.front().sentence : headline.advice;
  }
  for (std::size_t load = origin.load.value_or(0); load < run.advice.size(); ++load) {
    const LoadAdvice& advice = run.advice[load];
    const std::string remedy = first_remedy_in(advice, headline.quota);
    if (remedy.empty()) continue;
    const std::string name = run.advice.size() > 1 ? say("For {}: ", in_quotes(run.account.workloads[load].name)) : "";
    // A Retry is no cure for lasting overload, and a finding on a quota only describes what AWS does.
    const bool still_holds =
        origin.load ? !advice.pacing || !advice.pacing->is_for_good : headline.verdict == Verdict::fails;
    return name + remedy + (still_holds && !headline.advice.empty() ? " " + headline.advice : "");
  }
  return headline.advice;
}

void add_remedy(SimulatedLoads& run) {
  auto& [findings, origins, headline, outcome, summary, sentence] = run.conclusions;
  if (!headline.cause || headline.holds_so_far()) return;
  headline.advice = remedy_of(run, origins[*headline.cause]);
  std::vector<Finding> all = std::exchange(findings, {}).all();
  all[*headline.cause].advice = headline.advice;
  for (const Finding& finding : all) findings.add(finding);
}

}  // namespace

std::expected<SimulatedLoads, TooMuchWork> simulate(std::span<const Workload> workloads,
                                                    const catalogue::Quotas& quotas, std::uint64_t seed, Host& host) {
  Account account{workloads, quotas};
  account.scenario.seed = seed;
  auto meters = run(account, host);
  if (!meters) return std::unexpected{std::move(meters.error())};
  SimulatedLoads result{.account = std::move(account), .meters = std::move(*meters)};
  rank(result);
  LoadFindings findings;
  std::string summary = report_run(result, findings);
  for (std::size_t load = 0; load < workloads.size(); ++load) {
    result.advice.push_back({.services = service_needs_of(result, load)});
    report_service_needs(result.account, load, result.advice.back().services, findings);
  }
  result.conclusions = findings.conclude(result.account, std::move(summary));
  for (std::size_t load = 0; load < workloads.size(); ++load) add_pace_and_maps(result, load);
  add_remedy(result);
  return result;
}

}  // namespace flowquota::analysis
