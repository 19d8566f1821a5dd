#pragma once

#include <deque>
#include <vector>

#include "analysis/load/workload.hpp"
#include "answer/workflow.hpp"
#include "api/fields.hpp"

namespace flowquota::api {

/// The id of a bucket.
QuotaId read_bucket_id(const Field& field);

analysis::Surroundings read_surroundings(const Field& load, const project::Machine* machine);

/// Reads `arrivals`, if there are any, `retry` and `clients`.
void read_offer(const Field& load, Host& host, analysis::Workload& workload);

/// The loads of one request, with all that they refer to.
class RequestedLoads {
 public:
  /// With a `project`, a load that names a machine and has no text of its own is of that project.
  RequestedLoads(const Field& request, const catalogue::Quotas& quotas, Host& host,
                 project::Project* project = nullptr);

  /// The load that a capacity is solved for has no arrivals.
  void add(const Field& load, bool has_arrivals);
  /// Each element of a list of loads.
  void add_all(const Field& loads);

  [[nodiscard]] std::span<const analysis::Workload> workloads() const { return workloads_; }
  [[nodiscard]] const Field& field_of(std::size_t load) const { return fields_[load]; }

 private:
  void read_workflow(const Field& load, analysis::Workload& workload);

  const catalogue::Quotas& quotas_;
  Host& host_;
  project::Project* project_;
  double transition_seconds_;
  std::vector<Field> fields_;
  std::deque<project::Project> own_projects_;
  std::deque<answer::Workflow> workflows_;
  std::vector<analysis::Workload> workloads_;
};

}  // namespace flowquota::api
