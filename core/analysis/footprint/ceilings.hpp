#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "analysis/footprint/solution.hpp"

namespace flowquota::analysis {

/// The largest value of one assumption that stays within one limit, on the costliest open path.
struct Ceiling {
  Limit limit;
  double max = 0;
  double least_seconds = 0;         // of an execution with the assumption at `max`
  bool is_sharp = false;            // with one more, no path fits
  bool rests_on_stand_ins = false;  // another missing value has a say, and can only lower it
  StepId other_count = kNone;       // that value, when it is the only other missing count
};

/// One assumption about one step, with its ceilings.
struct Quantity {
  StepId step = kNone;
  Setting setting = Setting::items;
  Range value;                  // `kUnknown` when it is missing
  std::vector<StepId> members;  // of a loop, or else the step itself
  Range events_each;            // per pass or item
  Range bytes_each = kUnknown;  // of one item's result, where the results stay in the Map's output
  bool is_endless = false;
  bool only_on_errors = false;
  std::vector<Ceiling> ceilings;  // lowest first

  void add(const Ceiling& ceiling);
  /// For a quota of one step, which no sum over a run is held to.
  void add(QuotaId quota, double limit, double max, bool is_advice = false);

  [[nodiscard]] bool is_count() const { return setting == Setting::items || setting == Setting::visits; }
  /// The lowest ceiling that is more than advice, or that of one measure.
  [[nodiscard]] const Ceiling* binding(std::optional<Measure> measure = {}) const;
};

/// How many of a quantity's ceilings are worked out.
enum class Ceilings : std::uint8_t {
  none,
  near,  // not one that is remote and behind another
  all,
};

Quantity quantity_of(Solution& solution, StepId id, Setting setting, Ceilings wanted);

struct QuantityOptions {
  bool counts_only = false;
  bool given_values = true;  // also the times, retries and sizes that are not missing
  Ceilings ceilings = Ceilings::near;
  std::size_t most = kNone;
};

/// A year's worth of items, or all that a Map Run reads: too far off to mention unasked.
bool is_remote(const Quantity& count, const Ceiling& ceiling);

/// Endless loops, then every other loop and Map, then the other assumptions. Once the budget for what-ifs is spent,
/// quantities come without ceilings.
std::vector<Quantity> find_quantities(Solution& solution, QuantityOptions options = {});

/// The least time of an execution that goes through the loop or Map of the current what-if.
double least_seconds_through(Solution& solution, StepId step, Setting setting);

/// The largest whole number from 0 to `most` whose amount is within `limit`. Amounts never fall as the number grows.
template <typename AmountAt>
double largest_within(double limit, double most, const AmountAt& amount_at) {
  double low = 1;
  double low_amount = amount_at(low);
  if (exceeds(low_amount, limit)) return 0;
  double high = most;
  double high_amount = amount_at(high);
  if (!exceeds(high_amount, limit)) return most;
  // Most amounts are linear, and two guesses settle those. On a stair, a guess creeps, so each reaches twice as far
  // from the last. Halving in between bounds the rest.
  constexpr int kGuessesBeforeHalving = 12;
  double reach = 1;
  bool was_over = false;
  for (int round = 0; high - low > 1; ++round) {
    const bool guesses =
        (round < kGuessesBeforeHalving || round % 2 != 0) && low_amount >= 0 && high_amount < kUnbounded;
    const double share = guesses ? (limit - low_amount) / (high_amount - low_amount) : 0.5;
    const double margin = std::min(reach, std::floor((high - low) / 2));
    const double next = std::clamp(std::floor(low + (share * (high - low))), low + margin, high - margin);
    const double amount = amount_at(next);
    const bool is_over = exceeds(amount, limit);
    (is_over ? high : low) = next;
    (is_over ? high_amount : low_amount) = amount;
    if (round > 0 && is_over == was_over) reach *= 2;
    was_over = is_over;
  }
  return low;
}

}  // namespace flowquota::analysis
