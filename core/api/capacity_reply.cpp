#include "api/capacity_reply.hpp"

#include "api/list_reply.hpp"
#include "api/load_reply.hpp"

namespace flowquota::api {
namespace {

using analysis::Bound;
using catalogue::Raise;
using catalogue::record_of;

void write_bounds(JsonWriter& reply, const Bound& per_second, const Bound& burst) {
  reply.field("perSecond", per_second.value).field("burst", burst.value);
  write_quota_or_null(reply, "limitedBy", per_second.quota);
}

void write_headroom(JsonWriter& reply, const analysis::Capacity& capacity) {
  reply.key("headroom").begin_array();
  for (const analysis::Headroom& row : capacity.headroom) {
    if (row.is_bucket() && capacity.account.is_for_growth(row.index)) continue;
    const Raise raise = row.quota->is_setting ? Raise::yes : row.quota->record().raise;
    reply.begin_object()
        .field("quota", row.quota->record().id)
        .field("title", row.quota->title())
        .field_if_set("resource", resource_of(*row.quota))
        .field("available", row.available)
        .field("background", row.background)
        .field("perExecution", row.per_execution)
        .field("perSecond", row.per_second())
        .field("used", row.available == 0 ? 1 : row.needed_at(capacity.rate_asked) / row.available)
        .field("adjustable", raise == Raise::unknown ? std::nullopt : std::optional{raise == Raise::yes})
        .end_object();
  }
  reply.end_array();
}

void write_increase(JsonWriter& reply, const analysis::Increase& increase) {
  const catalogue::QuotaRecord& record = record_of(increase.quota);
  reply.begin_object().field("quota", record.id).field("title", increase.title);
  reply.field(record.is_bucket() ? "refillPerSecond" : "limit", increase.value);
  if (record.is_bucket()) reply.field("size", increase.size);
  reply.field("sentence", increase.sentence)
      .field("justification", increase.justification)
      .key("requests")
      .begin_array();
  for (const auto& [code, from, to, command] : increase.requests)
    reply.begin_object().field("code", code).field("from", from).field("to", to).field("command", command).end_object();
  reply.end_array().end_object();
}

void write_redesign(JsonWriter& reply, const analysis::Redesign& redesign) {
  const auto& [quota, title, advice, setting] = redesign;
  reply.begin_object().field("quota", record_of(quota).id).field("title", title).field("advice", advice);
  if (setting) {
    reply.key("setting").begin_object().field("resource", setting->resource).field("property", setting->property);
    reply.field("value", setting->value).end_object();
  }
  reply.end_object();
}

}  // namespace

void write_capacity(JsonWriter& reply, const analysis::Capacity& capacity, bool transition_is_assumed) {
  write_conclusions(reply, capacity.account, capacity.conclusions, LoadPlaces::load_and_background,
                    transition_is_assumed);
  write_bounds(reply, capacity.per_second, capacity.burst);
  if (capacity.per_second.value > 0 && capacity.per_second.quota)
    reply.field_if_set("resource", resource_of(*capacity.headroom.front().quota));
  write_quota_or_null(reply.field("burstSummary", capacity.burst_summary), "burstLimitedBy", capacity.burst.quota);
  write_headroom(reply, capacity);
  reply.key("increases").begin_array();
  for (const analysis::Increase& increase : capacity.needs.increases) write_increase(reply, increase);
  reply.end_array().key("redesigns").begin_array();
  for (const analysis::Redesign& redesign : capacity.needs.redesigns) write_redesign(reply, redesign);
  write_advice(reply.end_array(), capacity.account.loads.front(), capacity.advice);
  reply.key("regions").begin_array();
  for (const auto& [regions, per_second, burst] : capacity.regions) {
    write_list(reply.begin_object(), "regions", regions);
    write_bounds(reply, per_second, burst);
    reply.end_object();
  }
  reply.end_array();
}

}  // namespace flowquota::api
