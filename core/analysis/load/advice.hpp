#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "analysis/load/conclusions.hpp"
#include "analysis/load/headroom.hpp"

// What the user can do about one load without asking AWS.
namespace flowquota::analysis {

/// How fast a load may come, given every quota that it draws on and the other loads.
struct Pacing {
  QuotaId quota;
  double per_second = 0;
  std::optional<double> seconds;        // for a batch to get through
  std::optional<double> every_seconds;  // between the calls of each poller
  bool is_for_good = false;             // the load stays above it, so no retry can make up for that
  std::string sentence;
};

/// For a load whose executions get through one at a time. Nothing when it keeps that pace already. `blamed` is
/// the quota that the verdict names.
std::optional<Pacing> pacing_of(Account& account, std::size_t load, std::span<const Headroom> headroom,
                                std::optional<QuotaId> blamed);

/// A Map that runs more at once than a called service takes.
struct AffordableMap {
  StepOf place;
  double concurrency = 0;  // now
  double affordable = 0;
  QuotaId quota;
  std::string sentence;
};

std::vector<AffordableMap> affordable_maps(const Account& account, std::size_t load, std::span<const Headroom> headroom,
                                           const Intensity& intensity);

/// What a load asks of a service that the catalogue has no rows for.
struct ServiceNeed {
  const OtherService* service;
  double per_second = 0;
  double concurrency = 0;
  bool has_limit = false;
};

/// Asks for the limit of each service that has none.
void report_service_needs(Account& account, std::size_t load, std::vector<ServiceNeed>& needs, LoadFindings& findings);

struct LoadAdvice {
  std::optional<Pacing> pacing;
  const ScopedQuota* outrun = nullptr;  // by a single execution, so no pace would help
  std::vector<AffordableMap> maps;
  std::vector<ServiceNeed> services;
};

}  // namespace flowquota::analysis
