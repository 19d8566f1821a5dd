#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/footprint/comparison.hpp"
#include "analysis/footprint/figures.hpp"
#include "analysis/footprint/fixes.hpp"
#include "analysis/footprint/missing.hpp"
#include "base/verdict.hpp"

// What one execution of a flow uses, how far each count, time and size can grow, and what breaks.
namespace flowquota::analysis {

struct FootprintOptions {
  std::optional<double> target_seconds;  // how long a polling loop has to be able to last
  bool compare = false;
  /// Off for a caller that wants only the amounts, ceilings, fixes and findings.
  bool with_figures = true;
};

/// Lines that add up to each amount of the costliest run.
struct Arithmetic {
  std::vector<std::string> events;
  std::vector<std::string> transitions;
  std::vector<std::string> seconds;
  std::vector<std::string> child_executions;
};

struct Footprint {
  const Flow* flow = nullptr;
  Amounts amounts;
  std::vector<Limit> limits;
  std::vector<Quantity> quantities;
  std::vector<Fix> fixes;
  /// The values that the verdict waits for, of this flow and those that it starts. The most decisive comes first.
  std::vector<MissingValue> missing;

  std::vector<StepFigures> steps;      // by step
  std::vector<ChildFigures> children;  // of each Distributed Map, and each Task that starts a machine of the project
  std::optional<Amounts> worst_case;   // with every retry spent; nothing when none is allowed
  Arithmetic arithmetic;
  std::optional<Comparison> comparison;

  /// Its own, then the inherited ones.
  Findings findings;
  std::size_t own_findings = 0;
  Headline headline;
};

/// The words that a finding about a child workflow begins with, where it is told of the parent.
std::string about_child(std::string_view label);

/// `inherited` are the findings about the text. The result refers to the flow.
Footprint footprint_of(const Flow& flow, const catalogue::Quotas& quotas, const Findings& inherited,
                       const FootprintOptions& options = {});

}  // namespace flowquota::analysis
