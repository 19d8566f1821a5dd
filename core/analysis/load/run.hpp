#pragma once

#include <cstddef>
#include <expected>
#include <string>

#include "analysis/load/account.hpp"
#include "base/host.hpp"
#include "sim/meters.hpp"

namespace flowquota::analysis {

/// A few seconds of work. A plain call takes three ops, and a state one to eight.
inline constexpr double kMostOps = 300e6;
/// A run that has begun is given up at this many times its limit.
inline constexpr double kOverrun = 3;
/// Executions, branches and waiting calls at once: about 400 MB.
inline constexpr std::size_t kMostStrands = 6'000'000;
inline constexpr std::size_t kMostResources = 1'000;

struct TooMuchWork {
  std::size_t load;  // the largest
  std::string why;   // continues a sentence that starts with the load's name
};

/// Whether the scenario, with the retries that can be foreseen, is no more work than this.
bool may_run_within(const Account& account, double ops);

/// Refuses at once what is plainly past `kMostOps`; gives up early on a run whose retries will add as much again.
std::expected<sim::Meters, TooMuchWork> run(const Account& account, Host& host);

}  // namespace flowquota::analysis
