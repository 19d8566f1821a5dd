#pragma once

#include <optional>
#include <span>
#include <string>

#include "analysis/footprint/fixes.hpp"
#include "analysis/footprint/missing.hpp"
#include "base/findings.hpp"

// The findings of a footprint.
namespace flowquota::analysis {

/// What the findings are drawn from.
struct Workings {
  Solution& solution;
  std::span<const Quantity> quantities;
  std::span<const Overload> overloads;
  std::span<const Fix> fixes;
  std::optional<double> target_seconds;

  /// The sentences of the fixes for one quota that help this step, or any.
  [[nodiscard]] std::string advice_for(std::optional<QuotaId> quota, StepId step) const;
};

/// Histories, times and open counts that pass their limit, or may; and the ceilings of counts that are missing.
void report_limits(const Workings& workings, Findings& findings);
/// Payloads and variables past their quota, or past what a log event holds.
void report_sizes(const Workings& workings, Findings& findings);
/// What fails one Task or Map, whatever the rest of the run does.
void report_steps(const Workings& workings, Findings& findings);
/// Maps and Parallels that are wider than a called service can bear.
void report_overloads(const Workings& workings, Findings& findings);
/// Limits that hold as assumed, but not once every retry is spent.
void report_worst_case(const Solution& solution, Findings& findings);

inline void report_faults(const Workings& workings, Findings& findings) {
  report_limits(workings, findings);
  report_sizes(workings, findings);
  report_steps(workings, findings);
  report_overloads(workings, findings);
  report_overdrafts(workings.solution.overdrafts, workings.solution.flow, workings.solution.quotas, findings);
  report_worst_case(workings.solution, findings);
}

/// Assumptions that contradict each other or the text, or that mean nothing; and a workflow that no run gets through.
void report_assumptions(Solution& solution, Findings& findings);
/// Leaves no limit that may be passed without a finding that says so.
void report_unchecked(const Solution& solution, std::span<const MissingValue> missing, Findings& findings);
/// After the last what-if.
void report_budget(const Solution& solution, Findings& findings);

/// The finding gives the ceiling of a count that is missing.
bool is_about_a_ceiling(const Finding& finding);

/// An error of this step goes to no Catch and no tolerance, so it ends the execution. An empty name is any error.
bool ends_execution(const Flow& flow, const Step& step, std::string_view error);

}  // namespace flowquota::analysis
