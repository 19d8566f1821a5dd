#include "asl/task.hpp"

#include "asl/recovery.hpp"

namespace flowquota::asl {

Task read_task(const FieldReader& fields, const Integration& call, const Field& arguments) {
  Task task{.resource = {fields.holder["Resource"], Syntax::json},
            .timeout_seconds = fields.setting("TimeoutSeconds"),
            .heartbeat_seconds = fields.setting("HeartbeatSeconds"),
            .credentials = fields.setting("Credentials")};
  if (call.starts_execution() || call.starts_sync_execution()) task.child_input = arguments["Input"];
  if (call.service == "batch") task.job_definition = arguments["JobDefinition"];
  if (call.service == "lambda") task.log_type = arguments["LogType"];
  return task;
}

Cutoff cutoff_of(const Integration& integration, const TaskTimes& times, const catalogue::Quotas& quotas) {
  Cutoff cutoff{.seconds = times.timeout, .error = kTimeoutError};
  if (times.between_heartbeats > times.heartbeat_timeout && times.heartbeat_timeout < times.timeout) {
    cutoff = {.seconds = times.heartbeat_timeout, .error = kHeartbeatError};
  }
  const auto http_seconds = static_cast<double>(quotas.limit(QuotaId::sfn_http_task_seconds));
  if (!integration.is_http() || cutoff.seconds <= http_seconds) return cutoff;
  return {.seconds = http_seconds, .error = "States.Http.Socket", .quota = QuotaId::sfn_http_task_seconds};
}

}  // namespace flowquota::asl
