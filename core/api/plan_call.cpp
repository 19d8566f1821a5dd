#include <algorithm>

#include "analysis/plan/plan.hpp"
#include "api/account_fields.hpp"
#include "api/calls.hpp"
#include "api/findings_reply.hpp"

namespace flowquota::api {
namespace {

using analysis::Planned;
using catalogue::record_of;

constexpr std::int64_t kLargestCount = 1'000'000'000;

Planned count_in(const Field& field) {
  return field ? Planned{static_cast<double>(field.integer(0, kLargestCount))} : std::nullopt;
}

Planned amount_in(const Field& field) { return field ? Planned{field.number(0, kLargestCount)} : std::nullopt; }

analysis::SfnHoldings read_sfn(const Field& sfn) {
  if (!sfn) return {};
  sfn.allow({"stateMachines", "activities", "versions", "aliases", "versionsPerDay", "openExecutions", "mapRunRedrives",
             "redrives", "runningDays", "closedDays", "historyEvents"});
  return {.state_machines = count_in(sfn["stateMachines"]),
          .activities = count_in(sfn["activities"]),
          .versions = count_in(sfn["versions"]),
          .aliases = count_in(sfn["aliases"]),
          .versions_per_day = amount_in(sfn["versionsPerDay"]),
          .open_executions = count_in(sfn["openExecutions"]),
          .map_run_redrives = count_in(sfn["mapRunRedrives"]),
          .redrives = count_in(sfn["redrives"]),
          .running_days = amount_in(sfn["runningDays"]),
          .closed_days = amount_in(sfn["closedDays"]),
          .history_events = count_in(sfn["historyEvents"])};
}

analysis::SwfHoldings read_swf(const Field& swf) {
  if (!swf) return {};
  swf.allow(
      {"domains", "workflowTypes", "activityTypes", "openExecutions", "runningDays", "closedDays", "retentionDays"});
  return {.domains = count_in(swf["domains"]),
          .workflow_types = count_in(swf["workflowTypes"]),
          .activity_types = count_in(swf["activityTypes"]),
          .open_executions = count_in(swf["openExecutions"]),
          .running_days = amount_in(swf["runningDays"]),
          .closed_days = amount_in(swf["closedDays"]),
          .retention_days = count_in(swf["retentionDays"])};
}

JsonWriter& begin_row(JsonWriter& reply, QuotaId quota) {
  return reply.begin_object().field("quota", record_of(quota).id).field("title", record_of(quota).title);
}

void write_job(JsonWriter& reply, const analysis::PlannedJob& job, const catalogue::Quotas& quotas) {
  reply.begin_object().field("title", job.title).field("seconds", job.slowest.seconds);
  reply.field("limitedBy", record_of(job.slowest.bucket).id).key("buckets").begin_array();
  for (const auto& [bucket, seconds] : job.buckets) {
    reply.begin_object().field("quota", record_of(bucket).id).field("calls", job.calls);
    reply.field("atOnce", std::min(job.calls, static_cast<double>(quotas.bucket(bucket).size)));
    reply.field("seconds", seconds).end_object();
  }
  reply.end_array().end_object();
}

void answer_plan(const Field& request, Host& /*host*/, JsonWriter& reply) {
  request.allow({"sfn", "swf", "tool", "region", "quotas"});
  const catalogue::Quotas quotas = read_quotas(request);
  const analysis::Holdings holdings{
      .sfn = read_sfn(request["sfn"]),
      .swf = read_swf(request["swf"]),
      .uses_terraform = request["tool"] && request["tool"].one_of({"api", "terraform"}) == 1};
  const analysis::AccountPlan plan = plan_account(holdings, quotas);

  reply.key("headroom").begin_array();
  for (const analysis::PlanHeadroom& row : plan.headroom) {
    begin_row(reply, row.quota).field("planned", row.planned).field("limit", row.limit);
    reply.field("left", row.limit - row.planned).field_if_set("daysLeft", row.days_left).end_object();
  }
  reply.end_array().key("windows").begin_array();
  for (const analysis::PlanWindow& window : plan.windows) {
    begin_row(reply, window.quota).field("days", window.days).field("daysLeft", window.days_left);
    reply.field("meaning", window.meaning).end_object();
  }
  reply.end_array().key("jobs").begin_array();
  for (const analysis::PlannedJob& job : plan.jobs) write_job(reply, job, quotas);
  write_judged(reply.end_array(), plan.findings, plan.headline, {});
}

const Call kPlan{"plan", answer_plan};

}  // namespace
}  // namespace flowquota::api
