#include "analysis/load/run.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "base/number_text.hpp"
#include "sim/simulation.hpp"

namespace flowquota::analysis {
namespace {

constexpr double kOpsPerOffer = 2;  // its arrival and its start
/// Retries may always add this much, which takes about a second.
constexpr double kFreeRetryOps = 32e6;

double seconds_of(const sim::Load& load) {
  double seconds = sim::to_seconds(load.replaced_until);
  for (const sim::Stream& stream : load.streams) seconds = std::max(seconds, stream.start_seconds + stream.seconds());
  return seconds;
}

double offers_of(const sim::Load& load) {
  double offers = 0;
  for (const sim::Stream& stream : load.streams) offers += stream.offers();
  return offers;
}

/// The fewest retries that callers without a budget make: each round leaves those that no token has come for.
double least_retries(const sim::RetryPolicy& policy, double offers, const sim::BucketRule& bucket, double seconds) {
  if (policy.cost > 0) return 0;
  double retries = 0;
  double pause = policy.base_seconds;
  for (std::int32_t attempt = 1; attempt < policy.attempts; ++attempt) {
    retries += std::max(0.0, offers - static_cast<double>(bucket.size) - (bucket.refill_per_second * seconds));
    pause = std::min(pause, policy.cap_seconds);
    seconds += pause * (1 - (policy.jitter / 2));
    pause *= policy.growth;
  }
  return retries;
}

/// The work of one load, as far as it can be told without running it.
struct Forecast {
  double offers = 0;
  double ops = 0;        // without retries
  double retry_ops = 0;  // the fewest

  [[nodiscard]] double total() const { return ops + retry_ops; }
};

Forecast forecast_of(const Account& account, std::size_t index) {
  const sim::Load& load = account.scenario.loads[index];
  const CompiledLoad& compiled = account.loads[index];
  if (account.scenario.goes_in_runs(load)) return {};
  const double seconds = seconds_of(load);
  double offers = offers_of(load);
  double admitted = offers;
  double retries = 0;
  if (load.replaced_until > 0) {
    admitted *= 1 + (seconds / std::max(compiled.demand.seconds, sim::to_seconds(sim::kShortestReplacement)));
  }
  if (load.bucket != kNoIndex) {
    const sim::BucketRule& start = sim::at(account.scenario.buckets, load.bucket);
    const double most = static_cast<double>(start.size) + (start.refill_per_second * seconds);
    if (load.replaced_until > 0 && admitted > most)
      offers *= 1 + (seconds / sim::to_seconds(sim::kPauseAfterRejection));
    admitted = std::min(admitted, most);
    retries = least_retries(load.retry, offers, start, seconds);
  }
  const double longest = sim::to_seconds(sim::at(account.scenario.kinds, load.kind).longest);
  double idle_polls = 0;
  for (Index bucket = 0; bucket < std::ssize(account.buckets); ++bucket) idle_polls += compiled.idle_polls.of(bucket);
  idle_polls *= seconds + std::min(compiled.demand.seconds, longest * (compiled.demand.renewals + 1));
  return {.offers = offers,
          .ops = ((std::max(offers, admitted) + idle_polls) * kOpsPerOffer) + (admitted * compiled.demand.ops),
          .retry_ops = retries * sim::kOpsPerRetry};
}

/// Watches the work that retries add to the forecast. Each time that has doubled, it asks how much more the offers that
/// have not ended will add, if each costs what the latest ones did.
class RetryWatch {
 public:
  RetryWatch(const sim::Scenario& scenario, std::span<const Forecast> forecasts)
      : scenario_{scenario}, forecasts_{forecasts} {}

  bool sees_too_much(const sim::Simulation& simulation) {
    constexpr double kForecastError = 1.5;
    double offered_ops = 0;
    double foreseen = 0;
    double ops_left = 0;
    for (std::size_t load = 0; load < forecasts_.size(); ++load) {
      const sim::LoadMeter& meter = simulation.meters().loads[load];
      const double offered = share_of(load, meter.offered, simulation.now());
      offered_ops += forecasts_[load].ops * offered;
      foreseen += forecasts_[load].retry_ops * offered;
      ops_left += forecasts_[load].ops * (1 - share_of(load, meter.ended(), simulation.now()));
    }
    // The retry of a Map, a Catch that leads back and a refused decision show only in the ops that they repeat.
    const double repeated = static_cast<double>(simulation.ops_run()) - (offered_ops * kForecastError);
    const double added = std::max(repeated, static_cast<double>(simulation.retries() * sim::kOpsPerRetry)) - foreseen;
    if (added < std::max(kFreeRetryOps / 2, added_ * 2)) return false;

    const double added_before = std::exchange(added_, added);
    const double ended_since = std::exchange(ops_left_, ops_left) - ops_left;
    if (added_before == 0) return false;
    // Once a run has been let through, it is better answered late than refused late.
    const double room = (std::exchange(has_passed_, true) ? kOverrun * kMostOps : kMostOps) - added;
    return (added - added_before) * ops_left >= room * ended_since;
  }

 private:
  /// A load that keeps executions running has no fixed number of offers, so its time counts.
  [[nodiscard]] double share_of(std::size_t load, std::int64_t offers, sim::Micros now) const {
    const sim::Micros until = scenario_.loads[load].replaced_until;
    return std::min(1.0, until > 0 ? static_cast<double>(now) / static_cast<double>(until)
                                   : static_cast<double>(offers) / std::max(1.0, forecasts_[load].offers));
  }

  const sim::Scenario& scenario_;
  std::span<const Forecast> forecasts_;
  double added_ = 0;  // at the last look, like `ops_left_`
  double ops_left_ = 0;
  bool has_passed_ = false;
};

struct Forecasts {
  explicit Forecasts(const Account& account) {
    for (std::size_t load = 0; load < account.loads.size(); ++load) {
      total += by_load.emplace_back(forecast_of(account, load)).total();
      if (by_load[load].total() > by_load[largest].total()) largest = load;
    }
  }

  std::vector<Forecast> by_load;
  double total = 0;
  std::size_t largest = 0;
};

bool has_too_many_parts(const Account& account) {
  return account.buckets.size() + account.limits.size() > kMostResources ||
         account.scenario.kinds.size() > sim::kMostKinds;
}

}  // namespace

bool may_run_within(const Account& account, double ops) {
  return !has_too_many_parts(account) && Forecasts{account}.total <= ops;
}

std::expected<sim::Meters, TooMuchWork> run(const Account& account, Host& host) {
  const Forecasts forecasts{account};
  const auto refuse = [&](std::string why) { return std::unexpected{TooMuchWork{forecasts.largest, std::move(why)}}; };
  if (has_too_many_parts(account))
    return refuse(say("draws on too many functions, task lists or Maps to simulate; the limit is {}.", kMostResources));
  if (!(forecasts.total <= kMostOps)) {
    const bool has_flow = account.workloads[forecasts.largest].flow != nullptr;
    return refuse(
        say("is too much work to simulate: about {} times the limit of {} million steps. Reduce the seconds or "
            "the rate of its arrivals{}. Its capacity can still be worked out.",
            std::ceil(forecasts.total / kMostOps * 10) / 10, kMostOps / 1e6,
            has_flow ? ", or the items, visits or pollers it assumes" : ""));
  }

  constexpr std::int64_t kOpsPerAdvance = 8'192;
  constexpr std::int64_t kOpsPerReport = 2'000'000;
  const auto refuse_retries = [&] {
    return refuse(
        "is too much work to simulate, because of all the retries that it sets off. Reduce the seconds or the "
        "rate of its arrivals.");
  };
  sim::Simulation simulation{account.scenario};
  RetryWatch retries{account.scenario, forecasts.by_load};
  for (std::int64_t report_at = kOpsPerReport; simulation.advance(kOpsPerAdvance);) {
    if (simulation.most_strands() > kMostStrands) {
      return refuse(
          say("keeps more than {} executions, branches or calls open at once, which is too many to simulate. "
              "Reduce its arrivals or its items.",
              kMostStrands));
    }
    if (simulation.now() > sim::kLatest) return refuse_retries();
    if (simulation.ops_run() < report_at) continue;
    const auto done = static_cast<double>(simulation.ops_run());
    if (done > kOverrun * kMostOps || retries.sees_too_much(simulation)) return refuse_retries();
    report_at += kOpsPerReport;
    host.ask(HostService::report_progress, number_text(std::min(0.99, done / std::max(forecasts.total, 1.0))));
  }
  return simulation.take_meters();
}

}  // namespace flowquota::analysis
