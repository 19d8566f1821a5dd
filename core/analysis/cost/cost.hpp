#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/cost/bill.hpp"
#include "analysis/footprint/comparison.hpp"
#include "base/findings.hpp"
#include "base/verdict.hpp"

// What a workflow costs at AWS's list prices. Every amount is in dollars for one execution.
namespace flowquota::analysis {

struct NamedDollars {
  std::string_view name;
  Range dollars;
};

/// The designs of one comparison that AWS would accept, by label.
struct PricedChoice {
  std::string_view map;  // empty for the workflow's type
  std::vector<NamedDollars> options;
  std::optional<Range> break_even_seconds;
  std::string sentence;
};

struct Cost {
  std::string_view region;
  std::optional<double> executions_per_month;
  std::optional<Bill> bill;         // nothing for a region without prices
  std::vector<NamedDollars> steps;  // the costliest first
  std::vector<std::string> left_out;
  std::vector<PricedChoice> choices;  // the type, then the Maps; empty without a comparison

  /// Its own, then the inherited ones.
  Findings findings;
  std::size_t own_findings = 0;
  Headline headline;
};

/// `comparison` is the footprint's, or null. The result refers to the flow.
Cost cost_of(const Flow& flow, const catalogue::Quotas& quotas, const CostOptions& options, const Findings& inherited,
             const Comparison* comparison = nullptr);

/// Only the total of that bill. Unknown in a region without prices.
Range total_cost_of(const Flow& flow, const catalogue::Quotas& quotas, const CostOptions& options);

/// Refuses a text that gave no flow.
Cost cost_without_workflow(const catalogue::Quotas& quotas, const Findings& inherited);

}  // namespace flowquota::analysis
