#pragma once

#include <optional>
#include <string_view>

#include "asl/field.hpp"
#include "asl/integration.hpp"
#include "catalogue/quotas.hpp"

namespace flowquota::asl {

/// What it calls is State::integration, and what it sends is Pipeline::arguments.
struct Task {
  Field resource;
  Field timeout_seconds;
  Field heartbeat_seconds;
  Field credentials;

  // Those of its arguments that Step Functions or the account's resources give a meaning. See also `callee_of`.
  Field child_input;     // of an execution that it starts
  Field job_definition;  // of a Batch job
  Field log_type;        // of a Lambda invocation: with it, the result may hold the function's log
};

Task read_task(const FieldReader& fields, const Integration& call, const Field& arguments);

/// When Step Functions gives up on an attempt that is still running, and with which error.
struct Cutoff {
  double seconds = kNoLimit;
  std::string_view error;
  std::optional<QuotaId> quota;  // unless the Task's own fields decide

  [[nodiscard]] bool ends(double attempt_seconds) const { return attempt_seconds > seconds; }
};

struct TaskTimes {
  double timeout = kNoLimit;            // TimeoutSeconds
  double heartbeat_timeout = kNoLimit;  // HeartbeatSeconds
  double between_heartbeats = 0;        // as the worker sends them
};

Cutoff cutoff_of(const Integration& integration, const TaskTimes& times, const catalogue::Quotas& quotas);

}  // namespace flowquota::asl
