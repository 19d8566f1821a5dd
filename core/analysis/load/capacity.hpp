#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/load/advice.hpp"
#include "analysis/load/burst.hpp"
#include "analysis/load/conclusions.hpp"
#include "analysis/load/increases.hpp"

namespace flowquota::analysis {

struct CapacityOptions {
  /// Arrivals whose highest rate must hold and whose largest batch must fit, with what was said about them.
  std::optional<Workload> target;
  bool with_figures = true;  // the regions, and the largest burst even where the target has none
};

struct RegionCapacity {
  std::vector<std::string_view> regions;
  Bound per_second;
  Bound burst;
};

/// web/engine/types/capacity.ts describes each field.
struct Capacity {
  Account account;
  std::vector<Headroom> headroom;  // tightest first
  Bound per_second;
  Bound burst;
  std::string burst_summary;
  double rate_asked = 0;  // the target's, or else `per_second`
  Needs needs;
  LoadAdvice advice;
  std::vector<RegionCapacity> regions;
  Conclusions conclusions;
};

/// Solves for the first workload; the others are its background. The result refers to the workloads and the quotas.
Capacity capacity_of(std::span<const Workload> workloads, const catalogue::Quotas& quotas,
                     const CapacityOptions& options = {});

}  // namespace flowquota::analysis
