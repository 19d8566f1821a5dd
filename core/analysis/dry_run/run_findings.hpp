#pragma once

#include <string>
#include <string_view>

#include "analysis/dry_run/payload_report.hpp"
#include "analysis/dry_run/program.hpp"
#include "analysis/dry_run/scenario.hpp"
#include "analysis/dry_run/trace.hpp"
#include "base/findings.hpp"

// What the files that word a run's findings share.
namespace flowquota::dry_run {

struct RunFindings {
  const Program& program;
  const Trace& trace;
  Findings& findings;

  /// In quotes.
  [[nodiscard]] std::string name(asl::StateId id) const;
  /// At `field`, or else at the name of the state.
  Finding& add(const Rule& rule, asl::StateId id, const Node* field, std::string_view message) const;
};

// overflows.cpp
std::string describe_overflow(const RunFindings& run, const PayloadReport& report);
void advise_on_overflow(const RunFindings& run, const PayloadReport& report, Finding& finding);
/// "523 would fit", after "about" or "at most" where that is all that is known.
std::string describe_room(const RunFindings& run, const ArrayRoom& room);

// doubts.cpp
extern const Rule kUncertain;
extern const Rule kSampleMissing;
inline constexpr std::string_view kNoInput = "No sample input was given, so the run began with an empty object.";
/// Whatever the run guessed or left out. `reported` is a state whose missing sample has a finding already.
void report_doubts(const RunFindings& run, asl::StateId reported);
/// The Tasks of a replay that ran in executions with histories of their own, and that nothing else reports.
void report_unrecorded(const RunFindings& run, const Scenario& scenario);

}  // namespace flowquota::dry_run
