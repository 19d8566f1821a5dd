#include <utility>

#include "sim/simulation.hpp"

namespace flowquota::sim {
namespace {

constexpr Op kExpire{.code = Code::expire};

}  // namespace

// A call must pass both buckets, and costs nothing unless it does. Only the second can be an execution's own.
bool Simulation::take_tokens(Index first, Index second, Decider* owner) {
  if (first == kNoIndex) return true;
  BucketMeter& meter = at(meters_.buckets, first);
  bool admitted = meter.offers_token(now_);
  if (second != kNoIndex) {
    BucketMeter& other = at(meters_.buckets, second);
    const Index slot = at(scenario_.buckets, second).own_slot;
    if (slot != kNoIndex) other.bucket.level() = at(owner->own_levels, slot);
    if (other.offers_token(now_) != admitted) {
      ++(admitted ? meter : other).unserved;
      admitted = false;
    }
    if (admitted) other.take(now_);
    if (slot != kNoIndex) at(owner->own_levels, slot) = other.bucket.level();
  }
  if (admitted) meter.take(now_);
  return admitted;
}

// Returns the position of the first draw that is refused, if any is.
Index Simulation::take_tokens(const Claim& claim) {
  Index refused = kNoIndex;
  for (auto draw = static_cast<Index>(claim.tokens.size()); draw-- > 0;) {
    if (!at(meters_.buckets, at(claim.tokens, draw).from).offers_token(now_)) refused = draw;
  }
  for (const auto [bucket, amount] : claim.tokens) {
    BucketMeter& meter = at(meters_.buckets, bucket);
    if (refused == kNoIndex) {
      meter.take(now_, amount);
    } else if (meter.bucket.ready_at(now_) <= now_) {
      ++meter.unserved;
    }
  }
  return refused;
}

bool Simulation::has_room(Draw place) const {
  return at(meters_.limits, place.from).used + place.amount <=
         static_cast<double>(at(scenario_.limits, place.from).most);
}

bool Simulation::may_grow(Draw place) {
  const Index growth = at(scenario_.limits, place.from).growth;
  LimitMeter& meter = at(meters_.limits, place.from);
  if (growth == kNoIndex || meter.used + place.amount <= meter.grown_to) return true;
  if (!take_tokens(growth, kNoIndex, nullptr)) return false;
  meter.grown_to = meter.used + place.amount;
  return true;
}

void Simulation::occupy(Draw place) {
  LimitMeter& meter = at(meters_.limits, place.from);
  if (meter.first_used_at == kNever) meter.first_used_at = now_;
  meter.note_use(meter.used += place.amount);
}

bool Simulation::take_place(Index limit) {
  if (limit == kNoIndex) return true;
  const bool fits = has_room({limit});
  if (fits) occupy({limit});
  if (!fits) at(meters_.limits, limit).note_full(now_);
  return fits;
}

// Returns the position of the first draw that is refused, if any is.
Index Simulation::take_places(const Claim& claim) {
  for (Index draw = 0; draw < std::ssize(claim.places); ++draw) {
    const Draw place = at(claim.places, draw);
    if (has_room(place) && may_grow(place)) continue;
    at(meters_.limits, place.from).note_full(now_);
    return draw;
  }
  for (const Draw place : claim.places) occupy(place);
  return kNoIndex;
}

void Simulation::give_back(Index claim) {
  if (claim == kNoIndex) return;
  for (const Draw place : at(scenario_.claims, claim).places) give_back(place);
}

void Simulation::give_back(Draw place) {
  LimitMeter& meter = at(meters_.limits, place.from);
  meter.used -= place.amount;
  meter.last_freed_at = now_;
  if (!at(waiting_lists_, place.from).strands.empty()) admit_waiting(place.from);
}

// A strand waits in the list of one full limit at a time, and moves on if another of its claim is full as well.
void Simulation::admit_waiting(Index limit) {
  for (Queue& waiting = at(waiting_lists_, limit).strands; !waiting.empty();) {
    auto& next = static_cast<Strand&>(waiting.front());
    const std::vector<Draw>& places = at(scenario_.claims, next.op->claim).places;
    const auto full = std::ranges::find_if_not(places, [&](Draw place) { return has_room(place); });
    if (full != places.end() && full->from == limit) return;
    waiting.pop();
    if (full != places.end()) {
      wait_for_place(next, full->from);
      continue;
    }
    for (const Draw place : places) occupy(place);
    ++next.op;
    wheel_->add(next, now_);
  }
}

void Simulation::release(Strand& strand, const Op& op) {
  give_back(op.held);
  if (op.own_limit != kNoIndex)
    --at(strand.execution->decider->own_counts, at(scenario_.limits, op.own_limit).own_slot);
}

bool Simulation::hold(Strand& strand, const Op& op) {
  const Claim& claim = at(scenario_.claims, op.claim);
  const Index full = take_places(claim);
  if (full != kNoIndex) {
    wait_for_place(strand, at(claim.places, full).from);
    return false;
  }
  ++strand.op;
  return true;
}

void Simulation::wait_for_place(Strand& strand, Index limit) {
  WaitingList& list = at(waiting_lists_, limit);
  list.strands.push(strand);
  if (!std::exchange(list.alarm_is_set, true))
    set_alarm(kExpire, limit, std::max(now_, strand.execution->deadline + 1));
}

// One alarm watches the head of each list, so that even strands that wait for each other's places time out.
void Simulation::expire_waiting(Index limit) {
  WaitingList& list = at(waiting_lists_, limit);
  while (!list.strands.empty()) {
    const Micros deadline = static_cast<Strand&>(list.strands.front()).execution->deadline;
    if (deadline >= now_) return set_alarm(kExpire, limit, deadline + 1);
    wheel_->add(list.strands.pop(), now_);
  }
  list.alarm_is_set = false;
}

bool Simulation::pulse(Strand& strand, const Op& op) {
  if (strand.tally == Strand::kTimedOut) return raise(strand, (&op - 1)->error);
  const bool heard = take_tokens(op.bucket, op.second_bucket, strand.execution->decider);
  strand.refusals = heard ? 0 : strand.refusals + 1;
  if (op.error != kNoIndex && strand.refusals > op.count) return raise(strand, op.error);
  const bool is_last = --strand.tally == 0;
  if (is_last) strand.refusals = 0;
  return sleep(strand, now_ + op.every, is_last ? 1 : 0);
}

bool Simulation::call(Strand& strand, const Op& op) {
  const Claim& claim = at(scenario_.claims, op.claim);
  if (const Index refused = take_tokens(claim); refused != kNoIndex) return raise(strand, op.error + refused);
  if (const Index full = take_places(claim); full != kNoIndex)
    return raise(strand, op.error + static_cast<Index>(claim.tokens.size()) + full);
  ++strand.op;
  return true;
}

bool Simulation::insist(Strand& strand, const Op& op) {
  if (take_tokens(op.bucket, op.second_bucket, strand.execution->decider)) {
    strand.refusals = 0;
    ++strand.op;
    return true;
  }
  if (strand.refusals == 0) strand.tally = 0;
  if (strand.refusals < Strand::kMostRefusals) ++strand.refusals;
  const Micros pause = at(scenario_.retries, op.retry).pause(strand.refusals, random_);
  const Micros paused = (strand.tally * kMillisecond) + pause;
  if (paused > op.cap) return raise(strand, op.error);
  strand.tally = static_cast<std::int32_t>(std::min<Micros>(paused / kMillisecond, RetryPolicy::kEndless));
  return retry_after(strand, pause);
}

}  // namespace flowquota::sim
