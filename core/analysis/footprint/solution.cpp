#include "analysis/footprint/solution.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "analysis/footprint/least_runs.hpp"

namespace flowquota::analysis {
namespace {

constexpr std::array kPeaks{Measure::open_activities, Measure::open_timers, Measure::open_children};

}  // namespace

Solution::Solution(const Flow& solved, const catalogue::Quotas& in_force, std::size_t most_maps)
    : flow{solved},
      quotas{in_force},
      traced_maps{most_maps},
      fold{solved},
      sizes{trace_sizes(fold, in_force, most_maps)},
      actual{fold},
      held{fold},
      overdrafts{find_overdrafts(solved, in_force)},
      reached_(solved.steps.size()),
      limits_on_(fold.formula.size()) {
  held.fill_gaps({});
  for (BlockId id = 0; id < flow.blocks.size(); ++id) {
    const StepId owner = flow.blocks[id].owner;
    if (owner != kNone && (!is_reached(owner) || flow.steps[owner].is_empty_fan_out())) continue;
    for (const StepId step : fold.layout.blocks[id].order) {
      const bool is_skipped = flow.steps[step].settings.visits.max == 0 && fold.layout.places[step].loop != kNone;
      reached_[step] = is_skipped ? 0 : 1;
    }
    if (flow.blocks[id].execution) add_execution_limits(id);
  }
  find_culprits(Measure::events);
  find_culprits(Measure::seconds);
  if (!sizes.states.empty()) add_size_limits();
}

WhatIf& Solution::what_if() { return what_if_ ? *what_if_ : what_if_.emplace(fold, 0, fold.end_of_runs); }

WhatIf& Solution::size_what_if() {
  return size_what_if_ ? *size_what_if_ : size_what_if_.emplace(fold, fold.end_of_runs, fold.formula.size());
}

bool Solution::is_out_of_budget() const {
  return (what_if_ && what_if_->is_spent()) || (size_what_if_ && size_what_if_->is_spent());
}

const StateSizes& Solution::sizes_of(StepId step) const {
  static constexpr StateSizes kUntraced;
  return sizes.states.empty() ? kUntraced : sizes.states[step];
}

Range Solution::known_size(TermId term) {
  if (term == kNever) return {};
  // A Map that has no count may have no items, yet is held at one.
  const Range whole = actual.of(term, Measure::bytes);
  return {whole.min, std::clamp(held.of(term, Measure::bytes).max, whole.min, whole.max)};
}

const Limit* Solution::find_limit(Measure measure, BlockId execution) const {
  for (const std::uint32_t index : limits_on(root_of(execution))) {
    if (limits[index].measure == measure && limits[index].execution == execution) return &limits[index];
  }
  return nullptr;
}

Limit Solution::limit_of(QuotaId quota, Measure measure, BlockId execution) const {
  return {.quota = quota,
          .measure = measure,
          .execution = execution,
          .most = static_cast<double>(quotas.limit(quota)),
          .safe = static_cast<double>(quotas.safe_limit(quota)),
          .is_advice = quota == QuotaId::swf_advised_history_events};
}

void Solution::add_execution_limits(BlockId execution) {
  const TermId root = root_of(execution);
  const auto add = [&](Limit limit) {
    const Range used = actual.of(root, limit.measure);
    limit.used = is_possible(used) ? used : kUnknown;
    limit.certain = limit.used.min;
    limit.with_stand_ins = held.of(root, limit.measure).max;
    limits_on_[root].push_back(static_cast<std::uint32_t>(limits.size()));
    limits.push_back(limit);
  };
  const ExecutionLimits& own = *flow.blocks[execution].execution;
  if (own.events) add(limit_of(*own.events, Measure::events, execution));
  const Limit time = limit_of(own.seconds, Measure::seconds, execution);
  add(time);
  if (own.timeout_seconds < time.safe) {
    add({.measure = Measure::seconds,
         .execution = execution,
         .most = own.timeout_seconds,
         .safe = own.timeout_seconds});
  }
  if (flow.service != Service::swf) return;
  add(limit_of(QuotaId::swf_advised_history_events, Measure::events, execution));
  for (const Measure peak : kPeaks) {
    if (actual.of(root, peak).max > 0) add(limit_of(*open_quota_of(peak), peak, execution));
  }
}

void Solution::find_culprits(Measure measure) {
  const auto is_over = [&](const Limit& limit) {
    return limit.measure == measure && exceeds(limit.used.max, limit.allowed());
  };
  if (std::ranges::none_of(limits, is_over)) return;
  const std::vector<LeastRun> runs = costliest_least_runs(actual, measure);
  for (Limit& limit : limits) {
    if (limit.measure != measure) continue;
    limit.certain = std::max(limit.certain, runs[limit.execution].amount);
    limit.culprit = runs[limit.execution].step;
  }
}

void Solution::add_size_limits() {
  const std::size_t first = limits.size();
  const auto hold = [&](const SizeCheck& check) {
    auto index = static_cast<std::uint32_t>(first);
    while (index < limits.size() && (limits[index].quota != check.quota || limits[index].most != check.limit)) ++index;
    if (index == limits.size())
      limits.push_back({.quota = check.quota, .measure = Measure::bytes, .most = check.limit, .safe = check.limit});
    Limit& limit = limits[index];
    const Range size = actual.of(check.bytes, Measure::bytes);
    limit.used = larger(limit.used, size);
    limit.with_stand_ins = std::max(limit.with_stand_ins, known_size(check.bytes).max);
    if (check.stage == Stage::dropped) return;
    limits_on_[check.bytes].push_back(index);
    if (size.min <= limit.certain || exceeds(limit.certain, limit.most)) return;
    limit.certain = size.min;
    limit.culprit = check.step;
  };
  hold({.step = flow.blocks.front().start,
        .bytes = sizes.input,
        .limit = static_cast<double>(quotas.limit(QuotaId::sfn_payload_bytes))});
  // A larger input starts no execution.
  if (!flow.input_bytes.is_bounded()) limits[first].used.max = std::max(limits[first].used.min, limits[first].most);
  for (const SizeCheck& check : sizes.checks) {
    if (is_reached(check.step)) hold(check);
  }
}

}  // namespace flowquota::analysis
