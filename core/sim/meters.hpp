#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/latencies.hpp"
#include "sim/scenario.hpp"
#include "sim/series.hpp"
#include "sim/token_bucket.hpp"

// Buckets, counts and loads, each with the record of what happened to it.
namespace flowquota::sim {

struct BucketMeter {
  explicit BucketMeter(const BucketRule& rule);

  /// Joins the queue for a token, and returns when it is served. Who would be served after `deadline` takes none.
  Micros wait_for_token(Micros now, Micros deadline);

  /// Asks without waiting. The token is still to be taken.
  bool offers_token(Micros now) {
    ++requested;
    const bool ready = bucket.ready_at(now) <= now;
    if (!ready) note_refused(now, 1);
    return ready;
  }

  void take(Micros now) {
    bucket.take(now);
    note_level(now);
  }

  /// One token is enough to be served. The rest is a debt, and parts of tokens are taken as they add up.
  void take(Micros now, double amount, std::int64_t requests = 1);

  void note_level(Micros now) { longest_wait_in_period = std::max(longest_wait_in_period, bucket.level().next - now); }

  void note_delayed(Micros now, Micros until, std::int64_t count);
  void note_refused(Micros now, std::int64_t count);
  void end_period(Micros end);

  TokenBucket bucket;
  std::int64_t requested = 0;
  std::int64_t throttled = 0;     // refused or delayed
  std::int64_t unserved = 0;      // requests less the tokens that they took
  double owed = 0;                // a part of a token
  Micros longest_wait_in_period;  // for the next token; negative while tokens are left
  Micros first_throttled_at = kNever;
  Micros recovered_at = kNever;
  Micros longest_delay = 0;
  std::int64_t refused = 0;
  std::int64_t lowest;
  Series consumed_series;
  Series throttled_series;
  Series tokens_series{Series::Merge::least};
};

struct LimitMeter {
  void note_use(double amount) { peak_in_period = std::max(peak_in_period, amount); }
  void note_full(Micros now) {
    if (turned_away++ == 0) first_full_at = now;
  }
  void end_period();

  double used = 0;
  double grown_to = 0;  // of a limit with a growth bucket
  double peak_in_period = 0;
  std::int64_t peak = 0;
  std::int64_t turned_away = 0;  // refused or kept waiting
  Micros first_full_at = kNever;
  Micros first_used_at = kNever;
  Micros last_freed_at = kNever;
  Series series{Series::Merge::most};
};

/// What an error led to.
enum class Fate : std::uint8_t {
  failed,  // an execution that the load offered
  failed_detached,
  tolerated,
  caught,
  retried,
};

struct Incidents {
  Fate fate = Fate::failed;
  Index cause = kNoIndex;
  std::int64_t count = 0;
  Micros first_at = 0;
};

struct LoadMeter {
  void note_completed(Micros duration, std::int64_t count) {
    completed += count;
    latencies.add(duration, count);
  }
  [[nodiscard]] std::int64_t ended() const { return completed + rejected + failed; }
  void note_incident(Fate fate, Index cause, Micros now);
  void end_period();

  std::int64_t offered = 0;
  std::int64_t attempts = 0;
  std::int64_t started = 0;
  std::int64_t completed = 0;
  std::int64_t rejected = 0;
  std::int64_t failed = 0;
  std::int64_t out_of_budget = 0;  // rejected with attempts left, which their client could not pay for
  std::int32_t most_events = 0;
  Latencies latencies;
  std::vector<Incidents> incidents;  // in the order of their first
  Series started_series;
  Series completed_series;
  Series failed_series;
};

/// One meter for each bucket, limit and load of the scenario.
struct Meters {
  Meters(const Scenario& scenario, Micros first_period);

  /// Ends every period that is over by `now`.
  void catch_up(Micros now);
  /// Ends the last period, after enough time to see the buckets fill again.
  void finish();

  std::vector<BucketMeter> buckets;
  std::vector<LimitMeter> limits;
  std::vector<LoadMeter> loads;
  Micros ended_at = 0;
  Micros period;
  std::size_t periods = 0;
  Micros next_stop;  // `catch_up` has nothing to do before this

 private:
  [[nodiscard]] Micros period_end() const { return static_cast<Micros>(periods + 1) * period; }
  void end_period();
};

}  // namespace flowquota::sim
