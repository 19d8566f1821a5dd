#include "api/simulate_reply.hpp"

#include <algorithm>

#include "analysis/load/run_report.hpp"
#include "api/list_reply.hpp"
#include "api/load_reply.hpp"

namespace flowquota::api {
namespace {

using analysis::Account;
using analysis::SimulatedLoads;
using catalogue::record_of;
using sim::at;
using sim::Index;
using sim::Meters;
using sim::to_seconds;

std::optional<double> seconds_or_never(sim::Micros time) {
  return time == sim::kNever ? std::nullopt : std::optional{to_seconds(time)};
}

/// Pollers that are not busy are all polling, so the use of their quota is their number.
std::int64_t peak_of(const Account& account, const Meters& meters, Index limit) {
  return at(account.limits, limit).is_workers ? at(account.scenario.limits, limit).most : at(meters.limits, limit).peak;
}

void write_buckets(JsonWriter& reply, const SimulatedLoads& run) {
  const auto& [account, meters, ranking, limits, advice, conclusions] = run;
  reply.key("buckets").begin_object();
  for (const Index index : ranking) {
    const analysis::ScopedQuota& bucket = at(account.buckets, index);
    const sim::BucketMeter& meter = at(meters.buckets, index);
    reply.key(record_of(bucket.quota).id)
        .begin_object()
        .field("title", bucket.title())
        .field("size", meter.bucket.size())
        .field("refillPerSecond", at(account.scenario.buckets, index).refill_per_second)
        .field("effect", bucket.effect == catalogue::Effect::history_event ? "history event" : name_of(bucket.effect))
        .field_if_set("resource", resource_of(bucket))
        .field("requested", meter.requested)
        .field("throttled", meter.throttled)
        .field("firstThrottledAt", seconds_or_never(meter.first_throttled_at))
        .field("recoveredAt", seconds_or_never(meter.recovered_at))
        .field("fullAgainAt", to_seconds(std::max<sim::Micros>(0, meter.bucket.full_at())))
        .field("lowest", meter.lowest)
        .field("longestDelay", to_seconds(meter.longest_delay))
        .field("summary", summary_of_bucket(run, index))
        .end_object();
  }
  reply.end_object().key("ranking").begin_array();
  for (const Index index : ranking) reply.value(record_of(at(account.buckets, index).quota).id);
  reply.end_array();
}

void write_limits(JsonWriter& reply, const SimulatedLoads& run) {
  const auto& [account, meters, buckets, limits, advice, conclusions] = run;
  reply.key("peaks").begin_object();
  for (const Index index : limits)
    reply.field(record_of(at(account.limits, index).quota).id, peak_of(account, meters, index));
  reply.end_object().key("limits").begin_object();
  for (const Index index : limits) {
    const analysis::ScopedQuota& limit = at(account.limits, index);
    const catalogue::QuotaRecord& record = record_of(limit.quota);
    reply.key(record.id)
        .begin_object()
        .field("title", limit.title())
        .field_if_set("resource", resource_of(limit))
        .field("limit", at(account.scenario.limits, index).most)
        .field("peak", at(meters.limits, index).peak)
        .field("firstReachedAt", seconds_or_never(at(meters.limits, index).first_full_at))
        .field("whenExceeded",
               limit.is_workers ? "Tasks wait, with no error, until they time out" : record.when_exceeded)
        .end_object();
  }
  reply.end_object();
}

void write_load(JsonWriter& reply, const SimulatedLoads& run, std::size_t load) {
  const Account& account = run.account;
  const sim::LoadMeter& meter = run.meters.loads[load];
  reply.begin_object()
      .field("name", account.workloads[load].name)
      .field("offered", meter.offered)
      .field("completed", meter.completed)
      .field("rejected", meter.rejected)
      .field("failed", meter.failed)
      .field("attempts", meter.attempts)
      .field("amplification",
             meter.offered == 0 ? 1 : static_cast<double>(meter.attempts) / static_cast<double>(meter.offered))
      .field("summary", summary_of_load(run, load));
  write_advice(reply, account.loads[load], run.advice[load]);
  if (!account.workloads[load].bucket) {
    reply.field("mostEvents", meter.most_events).field("retried", analysis::count_of(meter, sim::Fate::retried));
    reply.field("caught", analysis::count_of(meter, sim::Fate::caught));
  }
  reply.key("seconds").begin_object().field("mean", meter.latencies.mean());
  for (const int percent : {50, 90, 99}) reply.key(say("p{}", percent)).value(meter.latencies.percentile(percent));
  reply.field("max", meter.latencies.percentile(100)).end_object().key("failures").begin_array();
  for (const sim::Incidents& failures : meter.incidents) {
    if (failures.fate != sim::Fate::failed) continue;
    const analysis::Cause& cause = at(account.causes, failures.cause);
    reply.begin_object()
        .field("cause", cause.text + cause.unhandled)
        .field("count", failures.count)
        .field("firstAt", to_seconds(failures.first_at));
    if (cause.quota) write_quota_or_null(reply, "quota", cause.quota);
    reply.end_object();
  }
  reply.end_array().end_object();
}

std::string_view metric_of(const analysis::ScopedQuota& limit) {
  if (limit.is_workers) return "BusyWorkers";
  if (limit.quota == QuotaId::lambda_concurrency) return "UnreservedConcurrentExecutions";
  if (limit.quota == QuotaId::lambda_reserved_concurrency) return "ConcurrentExecutions";
  if (record_of(limit.record().service).is_called()) return "ResourceCount";
  if (limit.quota == QuotaId::sfn_open_executions) return "OpenExecutionCount";
  return limit.quota == QuotaId::sfn_open_map_runs ? "ApproximateOpenMapRunCount" : "ConsumedLimit";
}

void write_series(JsonWriter& reply, const SimulatedLoads& run) {
  const auto& [account, meters, buckets, limits, advice, conclusions] = run;
  reply.key("series").begin_object().field("periodSeconds", to_seconds(meters.period)).key("times").begin_array();
  for (std::size_t period = 0; period < meters.periods; ++period)
    reply.value(to_seconds(static_cast<sim::Micros>(period) * meters.period));
  reply.end_array().key("buckets").begin_object();
  for (const Index index : buckets) {
    const sim::BucketMeter& meter = at(meters.buckets, index);
    reply.key(record_of(at(account.buckets, index).quota).id).begin_object();
    write_list(reply, "ConsumedCapacity", meter.consumed_series.values());
    write_list(reply, "ThrottledEvents", meter.throttled_series.values());
    write_list(reply, "TokensLeft", meter.tokens_series.values());
    reply.end_object();
  }
  reply.end_object().key("limits").begin_object();
  for (const Index index : limits) {
    if (at(account.scenario.limits, index).own_slot != sim::kNoIndex) continue;
    const analysis::ScopedQuota& limit = at(account.limits, index);
    reply.key(record_of(limit.quota).id).begin_object().field("metric", metric_of(limit));
    write_list(reply, "values", at(meters.limits, index).series.values());
    reply.end_object();
  }
  reply.end_object().key("loads").begin_array();
  for (std::size_t load = 0; load < account.loads.size(); ++load) {
    write_list(reply.begin_object(), "ExecutionsStarted", meters.loads[load].started_series.values());
    write_list(reply, "ExecutionsSucceeded", meters.loads[load].completed_series.values());
    write_list(reply, "ExecutionsFailed", meters.loads[load].failed_series.values());
    reply.end_object();
  }
  reply.end_array().end_object();
}

}  // namespace

void write_simulation(JsonWriter& reply, const SimulatedLoads& run, bool transition_is_assumed) {
  write_conclusions(reply, run.account, run.conclusions, LoadPlaces::loads, transition_is_assumed);
  write_buckets(reply, run);
  write_limits(reply, run);
  reply.field("endedAt", to_seconds(run.meters.ended_at)).key("loads").begin_array();
  for (std::size_t load = 0; load < run.account.loads.size(); ++load) write_load(reply, run, load);
  write_series(reply.end_array(), run);
}

}  // namespace flowquota::api
