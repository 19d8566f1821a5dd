#include "api/load_reply.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "api/findings_reply.hpp"
#include "api/list_reply.hpp"

namespace flowquota::api {
namespace {

using analysis::Account;

/// The position of a load in its list; none for the one that a capacity is solved for.
std::optional<std::size_t> position_of(std::size_t load, LoadPlaces places) {
  if (places == LoadPlaces::loads) return load;
  return load == 0 ? std::nullopt : std::optional{load - 1};
}

void write_assumed(JsonWriter& reply, const Account& account, LoadPlaces places, bool transition_is_assumed) {
  reply.key("assumed").begin_array();
  for (std::size_t load = 0; load < account.loads.size(); ++load) {
    for (const analysis::Assumed& assumed : account.loads[load].assumed) {
      reply.begin_object().field("label", assumed.label).key("value").raw(assumed.json).key("field").begin_array();
      const auto position = position_of(load, places);
      if (!assumed.is_of_account) reply.value(places == LoadPlaces::loads ? "loads" : position ? "background" : "load");
      if (!assumed.is_of_account && position) reply.value(*position);
      for (const std::string& name : assumed.field) reply.value(name);
      reply.end_array().field("standIn", assumed.is_stand_in).end_object();
    }
  }
  const auto has_flow = [](const analysis::Workload& workload) { return workload.flow != nullptr; };
  if (transition_is_assumed && std::ranges::any_of(account.workloads, has_flow)) {
    reply.begin_object().field("label", "Seconds that a transition or a decision task takes");
    reply.field("value", analysis::kDefaultTransitionSeconds).key("field").raw(R"(["transitionSeconds"])");
    reply.field("standIn", false).end_object();
  }
  reply.end_array();
}

void write_load_findings(JsonWriter& reply, const Account& account, const analysis::Conclusions& conclusions,
                         LoadPlaces places) {
  const std::vector<Finding>& all = conclusions.findings.all();
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return all[index].rule->level; });
  const Files none;
  reply.key("findings").begin_array();
  for (const std::size_t index : order) {
    const analysis::Origin& origin = conclusions.origins[index];
    const Files* files = origin.load ? account.workloads[*origin.load].files : nullptr;
    write_finding_fields(reply.begin_object(), all[index], files != nullptr ? *files : none);
    if (origin.load) reply.field_if_set("load", position_of(*origin.load, places));
    if (origin.is_inherited) reply.field("inherited", true);
    if (index == conclusions.headline.cause) reply.field("inHeadline", true);
    reply.end_object();
  }
  reply.end_array();
}

JsonWriter& begin_at(JsonWriter& reply, const analysis::StepOf& place) {
  return reply.begin_object().field("state", place.step->name).field_if_set("machine", place.flow->label);
}

}  // namespace

void write_quota_or_null(JsonWriter& reply, std::string_view name, std::optional<QuotaId> quota) {
  reply.field(name, quota ? std::optional{catalogue::record_of(*quota).id} : std::nullopt);
}

std::string_view resource_of(const analysis::ScopedQuota& quota) {
  return record_of(quota.record().service).is_called() ? quota.scope : std::string_view{};
}

void write_conclusions(JsonWriter& reply, const Account& account, const analysis::Conclusions& conclusions,
                       LoadPlaces places, bool transition_is_assumed) {
  write_headline(reply, conclusions.headline);
  reply.key("verdict")
      .begin_object()
      .field("outcome", name_of(conclusions.outcome))
      .field("sentence", conclusions.sentence);
  if (conclusions.headline.quota) write_quota_or_null(reply, "quota", conclusions.headline.quota);
  reply.end_object().field("summary", conclusions.summary).field("caveat", analysis::kNominalCaveat);
  write_assumed(reply, account, places, transition_is_assumed);
  write_load_findings(reply, account, conclusions, places);
}

void write_advice(JsonWriter& reply, const analysis::CompiledLoad& load, const analysis::LoadAdvice& advice) {
  if (const std::optional<analysis::Pacing>& pacing = advice.pacing) {
    write_quota_or_null(reply.key("pacing").begin_object(), "quota", pacing->quota);
    reply.field("perSecond", pacing->per_second).field_if_set("seconds", pacing->seconds);
    reply.field_if_set("everySeconds", pacing->every_seconds).field("sentence", pacing->sentence).end_object();
  }
  reply.key("maps").begin_array();
  for (const auto& [place, concurrency, affordable, quota, sentence] : advice.maps) {
    write_quota_or_null(begin_at(reply, place).field("concurrency", concurrency).field("affordable", affordable),
                        "quota", quota);
    reply.field("sentence", sentence).end_object();
  }
  reply.end_array().key("retryGaps").begin_array();
  for (const auto& [place, errors] : load.retry_gaps) {
    write_list(begin_at(reply, place), "errors", errors);
    reply.end_object();
  }
  reply.end_array().key("services").begin_array();
  for (const auto& [service, per_second, concurrency, has_limit] : advice.services) {
    begin_at(reply, service->first_caller).field("service", service->name).field("perSecond", per_second);
    reply.field("concurrency", concurrency).field("hasLimit", has_limit).end_object();
  }
  reply.end_array();
}

}  // namespace flowquota::api
