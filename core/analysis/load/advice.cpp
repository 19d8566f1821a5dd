#include "analysis/load/advice.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/load/increases.hpp"
#include "analysis/load/pace.hpp"

namespace flowquota::analysis {
namespace {

using sim::at;

const Rule kServiceLimitUnknown{{.id = "service-limit-unknown",
                                 .level = Level::risk,
                                 .summary = "A Task calls a service whose quotas flowquota does not have.",
                                 .unchecked = true}};

Pacing pacing_of_calls(const Intensity& intensity, std::span<const Headroom> headroom) {
  Pacing pacing{.quota = headroom.front().quota->quota, .per_second = headroom.front().per_second()};
  std::vector<SharedBucket> buckets;
  for (const Headroom& row : headroom) {
    if (row.per_execution > 0) buckets.push_back({.size = row.size, .left_per_second = row.left()});
  }
  if (intensity.per_second > 0) return pacing;
  const Backlog backlog = backlog_of(buckets, intensity.at_once);
  pacing.seconds = backlog.seconds;
  pacing.sentence = say("Paced, {}", backlog.sentence);
  return pacing;
}

/// Empty unless one request to AWS would let this rate through.
std::string or_ask_for(std::span<const Headroom> headroom, double rate) {
  const Headroom& tightest = headroom.front();
  const bool is_only_one = headroom.size() == 1 || headroom[1].per_second() >= rate;
  if (!is_only_one || !tightest.is_bucket() || tightest.quota->record().raise != catalogue::Raise::yes) return {};
  return say(", or ask AWS to refill {} at {} a second", tightest.quota->title(), to_ask_for(tightest.needed_at(rate)));
}

/// Continues "Keep to" and the pace. The quota that a run meets first need not be the one that sets the lasting rate.
std::string reason_for(std::string_view pace, std::span<const Headroom> headroom, std::optional<QuotaId> blamed,
                       std::string_view offer) {
  const Headroom& tightest = headroom.front();
  const std::string most = rate_in_words(tightest.per_second(), offer);
  const auto other = std::ranges::find(headroom, blamed, [](const Headroom& row) { return row.quota->quota; });
  const std::string margin =
      most == pace ? "" : say(", which leaves a margin below the {} that {} allows", most, tightest.quota->title());
  if (other == headroom.end() || other->per_second() == kUnbounded || other->per_second() <= tightest.per_second())
    return margin.empty() ? say("; the limit is {}", tightest.quota->title()) : margin;
  return say("{}. That is less than {} allows, because {} is the tighter limit in the long run: each {} {}", margin,
             other->quota->title(), tightest.quota->title(), offer,
             tightest.is_bucket() ? say("takes {} of its tokens", tightest.per_execution)
                                  : say("holds a place for {}", readable_duration(tightest.per_execution)));
}

/// The Maps around this one run several of it at once.
double copies_of(const FanOut& map, std::span<const FanOut> all) {
  const Flow& flow = *map.place.flow;
  double copies = 1;
  for (StepId owner = flow.blocks[map.place.step->block].owner; owner != kNone;
       owner = flow.blocks[flow.steps[owner].block].owner) {
    const auto outer = std::ranges::find(all, &flow.steps[owner], [](const FanOut& one) { return one.place.step; });
    if (outer != all.end()) copies *= outer->width;
  }
  return copies;
}

/// The runs at once that one quota has room for, shared between `copies` of the Map.
double affordable_by(const Headroom& row, const FanOut& map, double copies, double steady_rate) {
  // Executions that come evenly overlap by their mean use, and by one more at the most.
  const double left = row.available - row.needed_at(steady_rate);
  if (!row.is_bucket()) {
    const double each = map.each.most_held.of(row.index);
    // MaxConcurrency is no limit on work that the runs do not wait for.
    return each == 0 || map.each.left_running.of(row.index) > 0 ? kUnbounded : left / each / copies;
  }
  const double tokens = map.each.tokens.of(row.index) * copies;
  if (tokens * map.runs <= row.size) return kUnbounded;
  return std::min(row.size, left * map.each.seconds) / tokens;
}

}  // namespace

std::optional<Pacing> pacing_of(Account& account, std::size_t load, std::span<const Headroom> headroom,
                                std::optional<QuotaId> blamed) {
  const Workload& workload = account.workloads[load];
  const Intensity& intensity = workload.intensity;
  if (headroom.empty() || headroom.front().per_second() == 0 || headroom.front().per_execution == 0)
    return std::nullopt;
  const Headroom& tightest = headroom.front();
  Pacing pacing{.quota = tightest.quota->quota, .per_second = tightest.per_second()};
  const double rate = intensity.rate(account.loads[load].demand);
  if (workload.bucket) {
    pacing = pacing_of_calls(intensity, headroom);
  } else {
    // A count has no reserve for the moments at which slow runs overlap.
    for (const Headroom& row : headroom) {
      if (row.shape.at_a_time > 0) pacing.per_second = std::min(pacing.per_second, row.per_second() / (1 + kMargin));
    }
  }
  const std::string pace = rate_in_words(pacing.per_second, offer_of(workload));
  pacing.is_for_good = rate > tightest.per_second();
  if (intensity.pollers > 0 && rate > pacing.per_second) {
    pacing.every_seconds = intensity.pollers / pacing.per_second;
    pacing.sentence = say("Retries will not help. Poll every {}{}{}.", interval_in_words(*pacing.every_seconds),
                          intensity.are_in_step ? ", each client at its own moment" : "", or_ask_for(headroom, rate));
  } else if (rate > pacing.per_second) {
    pacing.sentence = say("Keep to {}{}.", pace, reason_for(pace, headroom, blamed, offer_of(workload)));
    if (pacing.is_for_good && load == 0)
      pacing.sentence +=
          say(" Or make room for the whole load. {}", in_words(find_needs(account, headroom, intensity, true)));
  } else if (intensity.at_once <= 1 || pacing.seconds == 0) {
    return std::nullopt;
  } else if (!pacing.seconds) {
    pacing.seconds = intensity.at_once / pacing.per_second;
    pacing.sentence = say("Spread the {} evenly over {}, which is {}.", counted(intensity.at_once, offer_of(workload)),
                          readable_duration(*pacing.seconds), pace);
  }
  return pacing;
}

std::vector<AffordableMap> affordable_maps(const Account& account, std::size_t load, std::span<const Headroom> headroom,
                                           const Intensity& intensity) {
  const CompiledLoad& compiled = account.loads[load];
  const double executions = std::max(1.0, intensity.at_once);
  const double steady_rate = intensity.at_once > 0 ? 0 : intensity.per_second;
  std::vector<AffordableMap> maps;
  for (const FanOut& map : compiled.fan_outs) {
    const double copies = copies_of(map, compiled.fan_outs) * executions;
    double affordable = map.width;
    const ScopedQuota* limiting = nullptr;
    for (const Headroom& row : headroom) {
      if (row.quota->effect != catalogue::Effect::refused || !record_of(row.quota->record().service).is_called())
        continue;
      const double room = std::floor(affordable_by(row, map, copies, steady_rate));
      if (room < affordable) limiting = row.quota;
      affordable = std::min(affordable, room);
    }
    if (limiting == nullptr || affordable < 1) continue;
    maps.push_back({.place = map.place,
                    .concurrency = map.width,
                    .affordable = affordable,
                    .quota = limiting->quota,
                    .sentence = say("Set the MaxConcurrency of {} to {}; it now runs {} at once.",
                                    in_quotes(map.place.step->name), affordable, map.width)});
  }
  return maps;
}

void report_service_needs(Account& account, std::size_t load, std::vector<ServiceNeed>& needs, LoadFindings& findings) {
  for (auto& [service, per_second, concurrency, has_limit] : needs) {
    const bool has_rate = at(account.buckets, service->bucket).has_value();
    const bool has_count = at(account.limits, service->limit).has_value();
    has_limit = has_rate || has_count;
    const auto ask_for = [&, name = service->name](std::string_view label, std::string field, bool is_stand_in) {
      account.loads[load].assumed.push_back({.label = say(label, name),
                                             .json = R"("no limit")",
                                             .field = {"serviceLimits", name, std::move(field)},
                                             .is_stand_in = is_stand_in,
                                             .can_only_tighten = true});
    };
    if (!has_rate) ask_for("Calls a second that {} takes", "perSecond", !has_limit);
    if (!has_count) ask_for("Calls that {} takes at once", "concurrency", false);
    if (has_limit) continue;
    const std::string need = per_second < kUnbounded ? say(" This load needs {} a second, with {} running at once.",
                                                           counted(per_second, "call"), concurrency)
                                                     : "";
    Finding& finding =
        findings.add(kServiceLimitUnknown, {.load = load},
                     say("How many calls does {} take? {} calls it, and flowquota does not have its quotas.{}",
                         service->name, in_quotes(service->first_caller.step->name), need));
    service->first_caller.mark(finding.advise("Look them up in Service Quotas, and enter them."));
  }
}

}  // namespace flowquota::analysis
