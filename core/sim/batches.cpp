#include <algorithm>
#include <utility>

#include "sim/simulation.hpp"

// Most events are steps, calls, releases and ends. Their order within one window of 16 ms hardly matters while their
// quotas have room to spare, or a queue that outlasts the window. Those are run as they come, which saves sorting them.
// Anything near an edge (a bucket running empty, a limit filling up, a deadline, a full history, the end of a period)
// is left to happen in exact order.
namespace flowquota::sim {
namespace {

Index bucket_of_first_step(std::span<const Alarm> batch) {
  for (const Alarm& alarm : batch) {
    const Op& op = alarm.op[alarm.op->code == Code::release ? 1 : 0];
    if (op.code == Code::step && op.bucket != kNoIndex) return op.bucket;
  }
  return kNoIndex;
}

Execution& execution_of(Timer* timer) { return *static_cast<Strand*>(timer)->execution; }

/// Writes the step's events, if they fit and it ends in time.
bool writes_in_time(Execution& execution, const Op& op, Micros ends) {
  if (op.events > execution.events_left || ends > execution.deadline) return false;
  execution.events_left -= op.events;
  return true;
}

}  // namespace

void Simulation::open_window() {
  const Micros window = wheel_->next_window();
  if (window >= meters_.next_stop) meters_.catch_up(window);
  const bool may_run = ops_run_ > kOpsInExactOrder && !meters_.buckets.empty();
  for (auto batch = wheel_->take_batch(); !batch.empty(); batch = wheel_->take_batch()) {
    while (may_run && batch.size() > 1) batch = run_batch(batch, window);
    for (const Alarm& alarm : batch) wheel_->add_near(alarm);
  }
  if (count_left_over_ > 0) end_or_sort_left_over();
  // Calls and releases came in any order, so only what they leave at the end counts towards a peak.
  if (!std::exchange(has_settled_, false)) return;
  for (LimitMeter& meter : meters_.limits) meter.note_use(meter.used);
}

bool Simulation::has_to_spare(Draw places) const {
  constexpr double kFullest = 0.8;  // leaves room for the calls of this window that were taken before their time
  const LimitRule& rule = at(scenario_.limits, places.from);
  const LimitMeter& meter = at(meters_.limits, places.from);
  const double most = rule.growth == kNoIndex ? static_cast<double>(rule.most) * kFullest : meter.grown_to;
  return meter.used + places.amount <= most && at(waiting_lists_, places.from).strands.empty();
}

[[gnu::noinline]] bool Simulation::open_tab(Index claim, Micros window) {
  constexpr double kCalls = TimerWheel::kBatch;
  const auto has_tokens = [&](Draw draw) {
    return at(meters_.buckets, draw.from)
        .bucket.has_to_spare(static_cast<std::int64_t>(kCalls * draw.amount) + 1, window, window + TimerWheel::kWindow);
  };
  const auto has_places = [&](Draw draw) { return has_to_spare({.from = draw.from, .amount = kCalls * draw.amount}); };
  const auto& [tokens, places] = at(scenario_.claims, claim);
  const bool is_open = std::ranges::all_of(tokens, has_tokens) && std::ranges::all_of(places, has_places);
  at(tabs_, claim).state = is_open ? Tab::State::open : Tab::State::denied;
  claims_in_batch_.push_back(claim);
  return is_open;
}

void Simulation::settle_tabs(Micros window) {
  for (const Index claim : claims_in_batch_) {
    const auto [state, calls, releases] = std::exchange(at(tabs_, claim), {});
    if (state == Tab::State::denied) continue;
    has_settled_ = true;
    ops_run_ += calls + releases;
    for (const auto [limit, amount] : at(scenario_.claims, claim).places) {
      LimitMeter& meter = at(meters_.limits, limit);
      meter.used += amount * (calls - releases);
      if (meter.first_used_at == kNever) meter.first_used_at = window;
      if (releases > 0) meter.last_freed_at = window + TimerWheel::kWindow;
    }
    if (calls == 0) continue;
    for (const auto [bucket, amount] : at(scenario_.claims, claim).tokens) {
      at(meters_.buckets, bucket).requested += calls;
      at(meters_.buckets, bucket).take(window, amount, calls);
    }
  }
  claims_in_batch_.clear();
}

// Puts a call or a release on its claim's tab, if that is allowed.
[[gnu::always_inline]] inline bool Simulation::charge(const Alarm& alarm, Micros window, Micros first_deadline) {
  const Op& op = *alarm.op;
  const bool is_call = op.code == Code::call;
  if ((!is_call && op.code != Code::release) || op.events != 0 || op.own_limit != kNoIndex) return false;
  if (alarm.due > first_deadline && alarm.due > execution_of(alarm.timer).deadline) return false;
  const Index claim = is_call ? op.claim : op.held;
  Tab& tab = at(tabs_, claim);
  if (tab.state != Tab::State::open && (tab.state == Tab::State::denied || !open_tab(claim, window))) return false;
  ++(is_call ? tab.calls : tab.releases);
  return true;
}

// An execution that nothing waits for may end out of turn, while its place is not in demand.
[[gnu::noinline]] void Simulation::end_or_sort_left_over() {
  const std::span alarms{left_over_.data(), std::exchange(count_left_over_, 0)};
  // This short loop also fetches the executions side by side, where the next would wait for each in turn.
  Micros until = meters_.next_stop;
  for (const Alarm& alarm : alarms) until = std::min(until, execution_of(alarm.timer).deadline);
  const auto may_end = [&](const Strand& strand) {
    const Index limit = kind_of(*strand.execution).open_limit;
    return strand.parent == nullptr && (limit == kNoIndex || has_to_spare({.from = limit, .amount = 0}));
  };
  const Micros before = now_;
  for (const Alarm& alarm : alarms) {
    auto& strand = *static_cast<Strand*>(alarm.timer);
    if (alarm.op->code == Code::end && alarm.op->events == 0 && alarm.due < until && may_end(strand)) {
      now_ = alarm.due;
      ++ops_run_;
      retire(strand);
    } else {
      wheel_->add_near(alarm);
    }
  }
  now_ = before;
}

// Takes each alarm through one step, and the call or release before it. Returns those whose step ends in this window.
// NOLINTNEXTLINE(readability-function-cognitive-complexity): the hottest loop, whose state must stay in registers
[[gnu::noinline]] std::span<Alarm> Simulation::run_batch(std::span<Alarm> batch, Micros window) {
  const Micros window_end = window + TimerWheel::kWindow;
  Index bucket = bucket_of_first_step(batch);
  BucketMeter& meter = at(meters_.buckets, std::max(bucket, 0));
  const bool all_wait = meter.throttled > 0 && meter.bucket.ready_at(window) >= window_end;
  if (!all_wait && !meter.bucket.has_to_spare(std::ssize(batch), window, window_end)) bucket = kNoIndex;

  // The loop works on copies, which can stay in registers.
  Lengths lengths = lengths_;
  TimerWheel& wheel = *wheel_;
  const Micros first_deadline = this->first_deadline();
  const Micros period_end = meters_.next_stop;
  const Micros between_tokens = all_wait ? meter.bucket.interval() : 0;
  Micros next_token = all_wait ? meter.bucket.ready_at(window) : window;
  Micros longest_wait = 0;
  std::int32_t tokens = 0;
  Alarm* still_due = batch.data();
  Alarm* const first_left_over = &left_over_[count_left_over_];
  Alarm* left_over = first_left_over;
  const auto take_step = [&] [[gnu::always_inline]] (Alarm & alarm) {
    const Op& op = *alarm.op;
    if (op.code != Code::step) return false;
    const bool needs_token = op.bucket != kNoIndex;
    if (needs_token && op.bucket != bucket) return false;
    const Micros begins = needs_token ? std::max(alarm.due, next_token) : alarm.due;
    const Micros ends = begins + lengths.draw(op);
    if ((op.events != 0 || ends > first_deadline) && !writes_in_time(execution_of(alarm.timer), op, ends)) return false;
    if (needs_token) {
      ++tokens;
      next_token += between_tokens;
      longest_wait = std::max(longest_wait, begins - alarm.due);
    }
    alarm.due = ends;
    ++alarm.op;
    return true;
  };

  for (Alarm alarm : batch) {
    const bool is_in_period = alarm.due < period_end;
    if (alarm.op->code != Code::step && is_in_period && charge(alarm, window, first_deadline)) ++alarm.op;
    if (!is_in_period || !take_step(alarm)) {
      *left_over++ = alarm;
    } else if (alarm.due < window_end) {
      *still_due++ = alarm;
    } else {
      wheel.add_later(alarm);
    }
  }

  lengths_ = lengths;
  count_left_over_ += static_cast<std::size_t>(left_over - first_left_over);
  ops_run_ += std::ssize(batch) - (left_over - first_left_over);
  settle_tabs(window);
  if (tokens > 0) {
    meter.requested += tokens;
    meter.bucket.take(window, tokens);
    meter.note_level(window);
    const Micros last_served = next_token - between_tokens;
    if (all_wait) meter.note_delayed(last_served - longest_wait, last_served, tokens);
  }
  if (count_left_over_ + TimerWheel::kBatch > left_over_.size()) end_or_sort_left_over();
  return {batch.data(), still_due};
}

}  // namespace flowquota::sim
