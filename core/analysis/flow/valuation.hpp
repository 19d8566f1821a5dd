#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "analysis/flow/fold.hpp"

namespace flowquota::analysis {

enum class Measure : std::uint8_t {
  events,
  transitions,
  seconds,
  children,
  bytes,
  open_activities,  // these three are peaks
  open_timers,
  open_children,
  charge,        // the sum of `Valuation::charges`, children included
  step_entries,  // these two count only the step that a what-if is about
  step_events,
};

/// The value of a term that no run can take under the settings.
inline constexpr Range kImpossible{kUnbounded, -kUnbounded};
constexpr bool is_possible(Range value) { return value.max >= 0; }

/// The quota of a peak, or nothing for any other measure.
std::optional<QuotaId> open_quota_of(Measure measure);

/// What a step adds to an amount that the caller defines.
struct Charge {
  Range attempt;
  Range retry;  // on top of its attempt
  Range run;    // for each item or batch

  friend bool operator==(const Charge&, const Charge&) = default;
};

/// The value of every term under one set of settings. Each measure is worked out when it is first asked for.
class Valuation {
 public:
  /// Under the flow's own settings: what is missing has no upper bound.
  explicit Valuation(const Fold& fold);

  /// Before any value is asked for. Sizes that nobody knows are then taken at their least.
  void fill_gaps(const StandInValues& stand_ins);

  Range of(TermId term, Measure measure) {
    const std::vector<Range>& known = values_[std::to_underlying(measure)];
    return term < known.size() ? known[term] : values(measure)[term];
  }
  [[nodiscard]] bool has_values(Measure measure) const { return !values_[std::to_underlying(measure)].empty(); }
  std::vector<Range>& values(Measure measure);
  /// From the present values of its operands.
  Range compute(TermId id, Measure measure);

  Amounts amounts_of(BlockId execution);

  /// A visit without the work inside it.
  [[nodiscard]] Range own_cost(const Term& visit, Measure measure) const;
  [[nodiscard]] Range retries_of(const Term& visit) const;
  /// How often a term takes its operand `a`.
  [[nodiscard]] Range times(const Term& term) const;
  /// How often a counted loop takes each of its segments, at its cheapest or its costliest.
  std::optional<std::vector<double>> segment_counts(const CountedLoop& counted_loop, Measure measure, bool costliest);

  struct Part {
    TermId term;
    double count;
  };
  /// The operands of a term on its costliest run. Segments of a counted loop are in no particular order.
  std::vector<Part> costliest_parts(TermId id, Measure measure);

  const Fold& fold;
  std::vector<Settings> settings;
  std::vector<Charge> charges;    // by step; needed only for `Measure::charge`
  bool averages_charges = false;  // branches with weights then count by their share
  StepId counted_step = kNone;

 private:
  Range side_by_side(const Term& term, Measure measure);
  Range spread(const Term& term, Measure measure);
  Range counted_loop(const Term& term, Measure measure);
  [[nodiscard]] Range size(const Term& term, Range a, Range b) const;
  [[nodiscard]] bool shares_transitions(Measure measure) const;
  [[nodiscard]] Range with_transitions(double events, Range transitions, Measure measure) const;

  static constexpr std::size_t kMeasures = 11;
  std::array<std::vector<Range>, kMeasures> values_;
  bool has_gaps_ = true;
};

}  // namespace flowquota::analysis
