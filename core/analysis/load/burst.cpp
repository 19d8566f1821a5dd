#include "analysis/load/burst.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "analysis/load/run.hpp"
#include "sim/simulation.hpp"

namespace flowquota::analysis {
namespace {

using sim::at;

/// Trials keep up with typing: a larger one is not made, and a safe bound is given instead.
constexpr double kMostOpsOfATrial = 400'000;
/// The user's own burst takes few trials, so they may be larger.
constexpr double kMostOpsOfATarget = 10 * kMostOpsOfATrial;

/// While it lives, the scenario has one burst in place of all its arrivals and clients.
class BurstAlone {
 public:
  BurstAlone(Account& account, std::size_t load, double count) : account_{account} {
    for (const sim::Load& given : account.scenario.loads)
      loads_.push_back({.kind = given.kind, .bucket = given.bucket, .second_bucket = given.second_bucket});
    loads_[load].streams.push_back(sim::Stream::burst(static_cast<std::int64_t>(count)));
    std::swap(loads_, account_.scenario.loads);
  }
  BurstAlone(const BurstAlone&) = delete;
  BurstAlone& operator=(const BurstAlone&) = delete;
  ~BurstAlone() { std::swap(loads_, account_.scenario.loads); }

 private:
  Account& account_;
  std::vector<sim::Load> loads_;
};

/// Runs a burst to its end, or until `stops`, and gives what `read` makes of it. Nothing when it is too much work.
template <typename Read>
auto try_burst(Account& account, std::size_t load, double count, double most_ops, auto stops, Read read)
    -> std::optional<std::invoke_result_t<Read, sim::Simulation&>> {
  constexpr std::int64_t kOpsPerAdvance = 1'024;
  const BurstAlone burst{account, load, count};
  if (!may_run_within(account, most_ops)) return std::nullopt;
  sim::Simulation simulation{account.scenario, sim::kAges};
  while (simulation.advance(kOpsPerAdvance) && !stops(simulation)) {
    if (static_cast<double>(simulation.ops_run()) > kOverrun * most_ops || simulation.now() > sim::kLatest)
      return std::nullopt;
  }
  return read(simulation);
}

std::optional<sim::Meters> run_burst(Account& account, std::size_t load, double count, double most_ops) {
  return try_burst(
      account, load, count, most_ops, [](const sim::Simulation&) { return false; },
      [](sim::Simulation& simulation) { return simulation.take_meters(); });
}

Trial trial_of(const Account& account, const sim::Meters& meters, std::size_t load) {
  const ScopedQuota* refusing = nullptr;
  const ScopedQuota* delaying = nullptr;
  sim::Micros first_refusal = sim::kEndOfTime;
  sim::Micros longest_delay = 0;
  const auto note_refusal = [&](const ScopedQuota& quota, sim::Micros time) {
    if (time < first_refusal) refusing = &quota;
    first_refusal = std::min(first_refusal, time);
  };
  for (Index index = 0; index < std::ssize(account.buckets); ++index) {
    const sim::BucketMeter& meter = at(meters.buckets, index);
    if (meter.refused > 0) note_refusal(at(account.buckets, index), meter.first_throttled_at);
    if (meter.longest_delay > longest_delay) delaying = &at(account.buckets, index);
    longest_delay = std::max(longest_delay, meter.longest_delay);
  }
  for (Index index = 0; index < std::ssize(account.limits); ++index) {
    const ScopedQuota& limit = at(account.limits, index);
    const sim::LimitMeter& meter = at(meters.limits, index);
    if (meter.turned_away == 0 || at(account.scenario.limits, index).growth != kNoIndex) continue;
    if (!limit.delays()) note_refusal(limit, meter.first_full_at);
    if (limit.delays() && delaying == nullptr) delaying = &limit;
  }
  Trial trial{.obstacle = refusing};
  for (const sim::Incidents& incidents : meters.loads[load].incidents) {
    const Cause& cause = at(account.causes, incidents.cause);
    const bool has_failed = incidents.fate == sim::Fate::failed || incidents.fate == sim::Fate::failed_detached;
    if (!has_failed || cause.is_by_design || (cause.is_by_chance && refusing == nullptr && delaying == nullptr))
      continue;
    trial.failure = &cause;
    if (refusing == nullptr && cause.is_by_chance) trial.obstacle = delaying;
    break;
  }
  return trial;
}

/// What stopped a burst, if anything did, and after how many ops for each of its executions.
struct Stop {
  const ScopedQuota* obstacle;
  double ops_each;
};

/// Follows a burst of the first load to its first obstacle, but for no more than `ops_each`.
std::optional<Stop> first_stop(Account& account, double count, double most_ops, double ops_each = kUnbounded) {
  const auto read = [&](const sim::Simulation& simulation) {
    return Stop{trial_of(account, simulation.meters(), 0).obstacle, static_cast<double>(simulation.ops_run()) / count};
  };
  const auto stops = [&](const sim::Simulation& simulation) {
    const Stop stop = read(simulation);
    return stop.obstacle != nullptr || stop.ops_each > ops_each;
  };
  return try_burst(account, 0, count, most_ops, stops, read);
}

/// How long an execution can be held up without running out of time.
double slack_of(const Account& account) {
  const Demand& demand = account.loads.front().demand;
  const sim::Micros longest = at(account.scenario.kinds, account.scenario.loads.front().kind).longest;
  return std::max(0.0, (sim::to_seconds(longest) * (demand.renewals + 1)) - demand.longest);
}

/// A burst that this quota takes however its executions line up, as if no bucket refilled and no place came free.
double safe_burst(const Account& account, const Headroom& row) {
  if (row.per_execution == 0) return kUnbounded;
  if (row.quota->delays()) return (row.size + (row.available * slack_of(account))) / row.per_execution;
  if (row.is_bucket()) return row.size / row.per_execution;
  return row.left() / std::max(1e-9, account.loads.front().demand.peak_of(row.index));
}

void lower(Bound& bound, double value, const ScopedQuota& quota) {
  if (value < bound.value) bound = {std::max(0.0, std::floor(value)), quota.quota, true, quota.title()};
}

/// Lowers `most` until a burst of that size gets through its first `ops_each`.
void bisect(Account& account, Bound& most, double ops_each) {
  for (double passes = 0; passes < most.value;) {
    const double count = std::ceil((passes + most.value) / 2);
    const std::optional<Stop> stop = first_stop(account, count, kMostOpsOfATrial, ops_each);
    if (stop && stop->obstacle != nullptr) {
      lower(most, count - 1, *stop->obstacle);
    } else {
      passes = count;
    }
  }
}

BurstNeed most_needed(const Account& account, const Headroom& row, double count) {
  const double amount = count * row.per_execution;
  const double slack = slack_of(account);
  if (row.quota->delays() && slack > 0) return {.row = &row, .value = (amount - row.size) / slack};
  if (row.is_bucket()) return {.row = &row, .size = amount};
  return {.row = &row, .value = row.background + (count * account.loads.front().demand.peak_of(row.index))};
}

}  // namespace

Alone try_one_execution(Account& account, std::size_t load) {
  const auto meters =
      account.workloads[load].flow == nullptr ? std::nullopt : run_burst(account, load, 1, kMostOpsOfATrial);
  if (!meters) return {.headroom = headroom_of(account, load)};
  Alone alone{.trial = trial_of(account, *meters, load),
              .headroom = headroom_of(account, load, &*meters),
              .copies_in_step = kUnbounded};
  for (const Headroom& row : alone.headroom) {
    const double has = row.is_bucket() ? row.size : row.available;
    const double took = row.is_bucket() ? row.size - static_cast<double>(at(meters->buckets, row.index).lowest)
                                        : static_cast<double>(at(meters->limits, row.index).peak);
    if (!row.quota->delays() && took > 0) alone.copies_in_step = std::min(alone.copies_in_step, std::floor(has / took));
  }
  return alone;
}

// The start itself sets an upper bound, and whatever could refuse later a safe one. Trials find where the answer lies.
Bound largest_burst(Account& account, const Alone& alone) {
  const sim::Load& load = account.scenario.loads.front();
  const Index open_limit = at(account.scenario.kinds, load.kind).open_limit;
  Bound most;
  Bound safe;
  for (const Headroom& row : alone.headroom) {
    if (!row.is_bucket() && row.index == open_limit) lower(most, row.left(), *row.quota);
    if (row.is_bucket() && (row.index == load.bucket || row.index == load.second_bucket))
      lower(most, row.size, *row.quota);
    if (!account.workloads.front().bucket) lower(safe, safe_burst(account, row), *row.quota);
  }
  if (account.workloads.front().bucket || !most.quota) return most.quota ? most : safe;

  // A burst that gets through is much more work than one that is stopped early. So smaller ones are followed only a
  // little past the point at which a larger one was stopped, and only the largest that is left is followed to its end.
  const double largest_trial = std::floor(kMostOpsOfATrial / (account.loads.front().demand.ops + 3));
  double passes = 0;
  for (double ops_each = 0; passes < std::min(most.value, largest_trial);) {
    // A large burst may get through only because its transitions are delayed, so the first to crowd a quota comes
    // first.
    const double crowded = alone.copies_in_step + 1;
    const double count = std::min({most.value, largest_trial, passes < crowded ? crowded : kUnbounded});
    const std::optional<Stop> stop = first_stop(account, count, kMostOpsOfATrial);
    if (!stop) break;
    if (stop->obstacle == nullptr) {
      passes = count;
    } else {
      lower(most, count - 1, *stop->obstacle);
      ops_each = 2 * std::max(ops_each, stop->ops_each);
      bisect(account, most, ops_each);
    }
  }
  if (std::max(passes, safe.value) >= most.value) return most;
  return {.value = std::max(passes, safe.value), .quota = safe.quota, .is_exact = false, .title = safe.title};
}

std::optional<bool> gets_through(Account& account, double count) {
  return first_stop(account, count, kMostOpsOfATarget).transform([](Stop stop) { return stop.obstacle == nullptr; });
}

// Each obstacle is lifted in turn, and the trial that passes shows how much of each the burst takes.
std::vector<BurstNeed> needs_of_burst(Account& account, std::span<const Headroom> headroom, double count) {
  sim::Scenario& scenario = account.scenario;
  const auto rules = std::pair{scenario.buckets, scenario.limits};
  std::vector<BurstNeed> needs;
  std::optional<sim::Meters> meters;
  while ((meters = run_burst(account, 0, count, kMostOpsOfATarget))) {
    const auto row = std::ranges::find(headroom, trial_of(account, *meters, 0).obstacle, &Headroom::quota);
    if (row == headroom.end() || std::ranges::count(needs, &*row, &BurstNeed::row) > 0) break;
    needs.push_back(most_needed(account, *row, count));
    if (row->is_bucket()) at(scenario.buckets, row->index).size = catalogue::kLargestBucket;
    if (!row->is_bucket()) at(scenario.limits, row->index).most = catalogue::kLargestLimit;
  }
  std::tie(scenario.buckets, scenario.limits) = rules;
  if (!meters) {
    needs.clear();
    for (const Headroom& row : headroom) {
      if (safe_burst(account, row) < count) needs.push_back(most_needed(account, row, count));
    }
    return needs;
  }
  for (auto& [row, size, value] : needs) {
    if (row->quota->delays()) continue;
    if (row->is_bucket())
      size = static_cast<double>(catalogue::kLargestBucket - at(meters->buckets, row->index).lowest);
    if (!row->is_bucket()) value = row->background + static_cast<double>(at(meters->limits, row->index).peak);
  }
  return needs;
}

}  // namespace flowquota::analysis
