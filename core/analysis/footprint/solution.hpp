#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/flow/what_if.hpp"
#include "analysis/footprint/limit.hpp"
#include "analysis/footprint/overdrafts.hpp"
#include "analysis/footprint/sizes.hpp"
#include "catalogue/quotas.hpp"

namespace flowquota::analysis {

/// A flow, worked out and held against its quotas. The flow outlives it.
class Solution {
 public:
  /// Sizes are traced through the first `most_maps` Maps, and with 0 not at all.
  Solution(const Flow& solved, const catalogue::Quotas& in_force, std::size_t most_maps = kEveryMap);
  Solution(const Solution&) = delete;

  [[nodiscard]] TermId root_of(BlockId execution) const { return fold.blocks[execution].any; }
  /// Some open way leads to it, from the workflow's start.
  [[nodiscard]] bool is_reached(StepId step) const { return reached_[step] != 0; }
  /// The limits that a term is held to, as indexes into `limits`.
  [[nodiscard]] std::span<const std::uint32_t> limits_on(TermId term) const { return limits_on_[term]; }
  [[nodiscard]] const Limit* find_limit(Measure measure, BlockId execution) const;
  /// All never, where sizes are not traced.
  [[nodiscard]] const StateSizes& sizes_of(StepId step) const;
  /// From the least that a size can be, to the most with what nobody knows at its least.
  Range known_size(TermId term);
  /// Sizes have a what-if of their own: one may feed every later state, which must not slow the other questions.
  WhatIf& what_if();
  WhatIf& size_what_if();
  [[nodiscard]] bool is_out_of_budget() const;

  const Flow& flow;
  const catalogue::Quotas& quotas;
  std::size_t traced_maps;
  Fold fold;
  Sizes sizes;
  Valuation actual;
  Valuation held;  // what is missing is at its least
  std::vector<Limit> limits;
  std::vector<Overdraft> overdrafts;
  bool omits_ceilings = false;  // of values that are given, because they are so many

 private:
  [[nodiscard]] Limit limit_of(QuotaId quota, Measure measure, BlockId execution) const;
  void add_execution_limits(BlockId execution);
  void add_size_limits();
  void find_culprits(Measure measure);

  std::vector<std::uint8_t> reached_;
  std::vector<std::vector<std::uint32_t>> limits_on_;
  std::optional<WhatIf> what_if_;
  std::optional<WhatIf> size_what_if_;
};

}  // namespace flowquota::analysis
