#pragma once

#include <span>
#include <vector>

#include "analysis/flow/flow.hpp"
#include "base/findings.hpp"
#include "catalogue/quotas.hpp"

namespace flowquota::analysis {

/// One SWF execution makes decisions faster than the account's bucket lets it.
struct Overdraft {
  StepId step = kNone;  // at which the bucket runs out
  QuotaId bucket{};
  double tokens = 0;  // that the bucket would have to hold
  double width = 0;   // the most that this fan-out can keep open instead; 0 when no width helps
};

/// The first for each bucket.
std::vector<Overdraft> find_overdrafts(const Flow& flow, const catalogue::Quotas& quotas);

void report_overdrafts(std::span<const Overdraft> overdrafts, const Flow& flow, const catalogue::Quotas& quotas,
                       Findings& findings);

}  // namespace flowquota::analysis
