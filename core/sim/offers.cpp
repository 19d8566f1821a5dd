#include <utility>

#include "sim/simulation.hpp"

namespace flowquota::sim {
namespace {

constexpr Op kArrive{.code = Code::arrive};
constexpr Op kReplace{.code = Code::replace};
constexpr Op kStart{.code = Code::start};

/// A larger batch is offered in parts, so that a run can be stopped in the middle of it.
constexpr std::int64_t kMostOffersAtOnce = 1 << 20;

}  // namespace

void Simulation::add_sources() {
  for (Index index = 0; index < std::ssize(scenario_.loads); ++index) {
    const Load& load = at(scenario_.loads, index);
    clients_.emplace_back(static_cast<std::size_t>(load.retry.attempts > 1 ? load.clients : 0));
    for (const Stream& stream : load.streams) {
      const Beats beats{stream, random_.next()};
      if (beats.time() == kNever) continue;
      set_alarm(kArrive, static_cast<Index>(sources_.size()), beats.time());
      sources_.push_back({.beats = beats, .load = index, .in_runs = scenario_.goes_in_runs(load)});
      if (!load.idle) ++unfinished_;
    }
  }
}

void Simulation::set_alarm(const Op& op, Index subject, Micros due) {
  Strand& alarm = new_strand(op, clock_, nullptr);
  alarm.counter = subject;
  wheel_->add(alarm, due);
}

void Simulation::arrive(Strand& alarm) {
  Source& source = at(sources_, alarm.counter);
  if (source.in_runs) {
    arrive_in_run(source);
  } else {
    if (source.left_in_batch == 0) source.left_in_batch = source.beats.stream().batch;
    const std::int64_t offers = std::min(source.left_in_batch, kMostOffersAtOnce);
    source.left_in_batch -= offers;
    if (source.left_in_batch == 0) source.beats.advance();
    for (std::int64_t made = 0; made < offers; ++made) offer(source.load);
  }
  if (source.beats.time() != kNever) {
    const Micros next = std::max(source.beats.time(), now_);
    if (next_arrival_ != nullptr || next == now_ || next >= wheel_->window_end()) return wheel_->add(alarm, next);
    next_arrival_ = &alarm;
    next_arrival_at_ = next;
    return;
  }
  if (!at(scenario_.loads, source.load).idle) --unfinished_;
  retire(alarm);
}

// Slower than the refill, every call finds the bucket full. Faster, it never fills, so each token earned is used.
void Simulation::arrive_in_run(Source& source) {
  const Index bucket = at(scenario_.loads, source.load).bucket;
  BucketMeter& meter = at(meters_.buckets, bucket);
  Beats& beats = source.beats;
  std::int64_t calls = beats.count_before(meters_.next_stop);
  std::int64_t admitted = calls;
  if (beats.stream().stretches[0].from_rate <= at(scenario_.buckets, bucket).refill_per_second) {
    meter.bucket.take(beats.time_ahead(calls - 1));
  } else {
    meter.bucket.take(now_, 0);
    const auto tokens = [&] { return meter.bucket.tokens_by(beats.time_ahead(calls - 1)); };
    while (meter.throttled == 0 && calls > 1 && tokens() < calls) calls /= 2;  // the first refusal gets its exact time
    admitted = std::min(calls, tokens());
    meter.bucket.take(now_, admitted);
  }
  const Micros last = beats.time_ahead(calls - 1);
  meter.requested += calls;
  meter.note_level(last);
  if (admitted < calls) meter.note_refused(last, calls - admitted);

  LoadMeter& load = at(meters_.loads, source.load);
  load.offered += calls;
  load.attempts += calls;
  load.started += admitted;
  load.rejected += calls - admitted;
  load.note_completed(0, admitted);
  meters_.ended_at = std::max(meters_.ended_at, last);
  beats.advance(calls);
}

void Simulation::offer(Index load) {
  const Load& rule = at(scenario_.loads, load);
  const std::int64_t number = at(meters_.loads, load).offered++;
  Execution& execution = new_execution(rule.kind);
  execution.op = &kStart;
  execution.load = static_cast<std::int16_t>(load);
  execution.counter = rule.clients == 1 ? 0 : static_cast<std::int32_t>(number % rule.clients);
  ++unfinished_;
  ++ops_run_;
  if (!start(execution)) return;
  const Op& first = *execution.op;
  if (first.code != Code::step || first.events > execution.events_left) return resume(execution);
  execution.events_left -= first.events;
  ++ops_run_;
  if (step(execution, first)) resume(execution);
}

bool Simulation::start(Execution& execution) {
  const Load& load = at(scenario_.loads, execution.load);
  LoadMeter& meter = at(meters_.loads, execution.load);
  Client* client = load.retry.attempts > 1 ? &at(at(clients_, execution.load), execution.counter) : nullptr;
  if (client != nullptr && wait_for_turn(execution, *client)) return false;

  ++meter.attempts;
  const bool throttled = !take_tokens(load.bucket, load.second_bucket, nullptr);
  const bool was_retry = execution.refusals > 0;
  if (client != nullptr) {
    if (load.retry.adaptive) client->rate.observe(throttled, now_);
    if (std::exchange(execution.tally, 0) != 0) pass_turn(*client);
    if (throttled && ++execution.refusals < load.retry.attempts) {
      if (client->budget.pay_for_retry(load.retry))
        return retry_after(execution, load.retry.pause(execution.refusals, random_));
      ++meter.out_of_budget;
    }
  }
  // SDKs do not retry the error of a full count.
  if (throttled || !take_place(kind_of(execution).open_limit)) {
    ++meter.rejected;
    end_offer(execution, now_, now_ + kPauseAfterRejection);
    executions_.give_back(execution);
    return false;
  }
  if (client != nullptr) client->budget.reward_success(load.retry, was_retry);
  ++meter.started;
  execution.refusals = 0;
  begin(execution);
  return true;
}

// An adaptive client sends one call at a time. `tally` marks a call that has queued, and so has the turn when it wakes.
bool Simulation::wait_for_turn(Execution& execution, Client& client) {
  if (!client.rate.is_limiting() || std::exchange(execution.tally, 1) != 0) return false;
  if (std::exchange(client.turn_is_taken, true)) {
    client.waiting.push(execution);
  } else {
    wheel_->add(execution, std::max(now_, client.next_send));
  }
  return true;
}

void Simulation::pass_turn(Client& client) {
  client.next_send = now_ + client.rate.gap();
  client.turn_is_taken = !client.waiting.empty();
  if (client.turn_is_taken) wheel_->add(client.waiting.pop(), client.next_send);
}

void Simulation::end_offer(const Execution& execution, Micros ended_at, Micros earliest_replacement) {
  const Load& load = at(scenario_.loads, execution.load);
  if (!load.idle) meters_.ended_at = std::max(meters_.ended_at, ended_at);
  if (const Micros next = std::max(now_, earliest_replacement); next < load.replaced_until) {
    set_alarm(kReplace, execution.load, next);
  } else {
    --unfinished_;
  }
}

}  // namespace flowquota::sim
