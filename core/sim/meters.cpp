#include "sim/meters.hpp"

#include <cmath>

namespace flowquota::sim {

BucketMeter::BucketMeter(const BucketRule& rule)
    : bucket{rule.size, rule.refill_per_second}, longest_wait_in_period{bucket.level().next}, lowest{rule.size} {}

Micros BucketMeter::wait_for_token(Micros now, Micros deadline) {
  const Micros served = std::max(now, bucket.ready_at(now));
  ++requested;
  if (served > now) note_delayed(now, std::min(served, deadline), 1);
  if (served <= deadline) {
    take(now);
  } else {
    ++unserved;
  }
  return served;
}

void BucketMeter::take(Micros now, double amount, std::int64_t requests) {
  if (amount == 1 && requests == 1) return take(now);
  owed += amount * static_cast<double>(requests);
  const auto whole = static_cast<std::int64_t>(owed);
  owed -= static_cast<double>(whole);
  unserved += requests - whole;
  bucket.take(now, whole);
  note_level(now);
}

void BucketMeter::note_delayed(Micros now, Micros until, std::int64_t count) {
  if (throttled == 0) first_throttled_at = now;
  throttled += count;
  recovered_at = std::max(recovered_at, until);
  longest_delay = std::max(longest_delay, until - now);
}

void BucketMeter::note_refused(Micros now, std::int64_t count) {
  note_delayed(now, now, count);
  refused += count;
  unserved += count;
}

void BucketMeter::end_period(Micros end) {
  const std::int64_t held = bucket.tokens_held(longest_wait_in_period);
  lowest = std::min(lowest, held);
  tokens_series.add(held);
  // A token that was promised for later is consumed later.
  consumed_series.add(requested - unserved + std::min<std::int64_t>(0, bucket.tokens_by(end - 1)));
  throttled_series.add(throttled);
  longest_wait_in_period = bucket.level().next - end;
}

void LimitMeter::end_period() {
  const auto highest = static_cast<std::int64_t>(std::ceil(peak_in_period));
  peak = std::max(peak, highest);
  series.add(highest);
  peak_in_period = used;
}

void LoadMeter::note_incident(Fate fate, Index cause, Micros now) {
  if (fate == Fate::failed) ++failed;
  auto known =
      std::ranges::find_if(incidents, [&](const Incidents& some) { return some.fate == fate && some.cause == cause; });
  if (known == incidents.end()) known = incidents.insert(known, {.fate = fate, .cause = cause, .first_at = now});
  ++known->count;
}

void LoadMeter::end_period() {
  started_series.add(started);
  completed_series.add(completed);
  failed_series.add(failed);
}

Meters::Meters(const Scenario& scenario, Micros first_period)
    : limits(scenario.limits.size()), loads(scenario.loads.size()), period{first_period}, next_stop{first_period} {
  for (const BucketRule& rule : scenario.buckets) buckets.emplace_back(rule);
}

void Meters::catch_up(Micros now) {
  while (now >= period_end()) end_period();
  next_stop = period_end();
}

void Meters::finish() {
  constexpr Micros kMinute = 60 * kSecond;
  Micros all_full_at = kSecond;
  for (const BucketMeter& meter : buckets) all_full_at = std::max(all_full_at, meter.bucket.full_at());
  catch_up(std::max(ended_at, std::min(all_full_at, std::max(kMinute, ended_at + (ended_at / 2)))));
  end_period();
}

void Meters::end_period() {
  for (BucketMeter& meter : buckets) meter.end_period(period_end());
  for (LimitMeter& meter : limits) meter.end_period();
  for (LoadMeter& meter : loads) meter.end_period();
  if (++periods < Series::kMostPeriods) return;
  periods /= 2;
  period *= 2;
}

}  // namespace flowquota::sim
