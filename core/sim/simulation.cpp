#include "sim/simulation.hpp"

#include <limits>
#include <utility>

namespace flowquota::sim {
namespace {

constexpr Op kLeave{.code = Code::leave};
/// A strand that never waits is interrupted after this many, so that a run can be stopped.
constexpr std::int64_t kMostOpsInARow = 8'192;

}  // namespace

Simulation::Simulation(const Scenario& scenario, Micros first_period)
    : scenario_{scenario},
      random_{scenario.seed},
      lengths_{random_.next()},
      meters_{scenario, first_period},
      waiting_lists_(scenario.limits.size()),
      tabs_(scenario.claims.size()) {
  clock_.deadline = kEndOfTime;
  add_sources();
}

Meters Simulation::take_meters() {
  meters_.finish();
  return std::move(meters_);
}

// The wait for the token and the work after it are one event: the queue's order already fixes when the wait ends.
bool Simulation::step(Strand& strand, const Op& op) {
  const Micros deadline = strand.execution->deadline;
  const Micros begins = op.bucket == kNoIndex ? now_ : at(meters_.buckets, op.bucket).wait_for_token(now_, deadline);
  const Micros ends = begins + lengths_.draw(op);
  // In a long run, a call after a step that took no time does not go behind the others of that instant.
  if (ends > now_ || (&op + 1)->code != Code::call || ops_run_ <= kOpsInExactOrder) return sleep(strand, ends, 1);
  ++strand.op;
  return true;
}

// A browser optimises a function only between its calls, so this one must not be inlined into a longer loop.
[[gnu::noinline]] bool Simulation::advance(std::int64_t ops) {
  const std::int64_t stop = ops_run_ + ops;
  while (unfinished_ > 0 && ops_run_ < stop) {
    auto* strand = static_cast<Strand*>(wheel_->pop(now_, next_arrival_at_));
    if (strand == nullptr) {
      if (next_arrival_ == nullptr) {
        open_window();
        continue;
      }
      strand = std::exchange(next_arrival_, nullptr);
      now_ = std::exchange(next_arrival_at_, kEndOfTime);
    }
    if (now_ >= meters_.next_stop) meters_.catch_up(now_);
    // Every offer arrives and ends, so those two go the short way.
    const Op& op = *strand->op;
    if (op.code == Code::end && op.events == 0 && now_ <= first_deadline()) {
      ++ops_run_;
      retire(*strand);
    } else if (op.code == Code::arrive) {
      ++ops_run_;
      arrive(*strand);
    } else {
      resume(*strand);
    }
  }
  return unfinished_ > 0;
}

void Simulation::resume(Strand& strand) {
  Execution& execution = *strand.execution;
  for (const std::int64_t stop = ops_run_ + kMostOpsInARow; ++ops_run_ < stop;) {
    if (now_ > execution.deadline) return abandon(strand);
    execution.events_left -= strand.op->events;
    if (execution.events_left < 0) {
      fail(execution, {});
    } else if (!perform(strand, *strand.op)) {
      return;
    }
  }
  wheel_->add(strand, now_);
}

bool Simulation::perform(Strand& strand, const Op& op) {
  switch (op.code) {
    case Code::step:
      return step(strand, op);
    case Code::work:
      return work(strand, op);
    case Code::pulse:
      return pulse(strand, op);
    case Code::call:
      return call(strand, op);
    case Code::insist:
      return insist(strand, op);
    case Code::back_off:
      return sleep(strand, now_ + at(scenario_.retries, op.retry).pause(op.count - strand.counter + 1, random_), 1);
    case Code::hold:
      return hold(strand, op);
    case Code::release:
      release(strand, op);
      break;
    case Code::fail:
      return raise(strand, op.error);
    case Code::jump:
      break;
    case Code::repeat:
      strand.counter = op.count;
      strand.tally = op.tolerated;
      break;
    case Code::loop:
      strand.guard = kNoIndex;
      strand.op += --strand.counter > 0 ? op.jump : 1;
      return true;
    case Code::spawn:
      return spawn(strand, op);
    case Code::launch:
      return launch(strand, op);
    case Code::await:
    case Code::join:
      if (strand.running <= op.count) break;
      strand.is_parked = 1;
      return false;
    case Code::renew:
      renew(*strand.execution);
      break;
    case Code::leave:
      if (strand.stands_in != 0) strand.parent->op = &kLeave;
      [[fallthrough]];
    case Code::end:
      retire(strand);
      return false;
    case Code::decide:
      ++strand.op;
      return decide(strand);
    case Code::decision:
      return decision(strand, op);
    case Code::poll:
      return poll(strand, op);
    case Code::begin_deciding:
      std::swap(strand.execution->decider->served, strand.execution->decider->waiting);
      break;
    case Code::end_deciding: {
      Decider& decider = *strand.execution->decider;
      wake_all(decider.served);
      decider.busy = !decider.waiting.empty();
      // Behind the strands just woken, so that the decisions refused to them share the next task.
      return decider.busy && sleep(strand, now_, op.jump);
    }
    case Code::arrive:  // see `advance`
      return false;
    case Code::replace:
      offer(strand.counter);
      --unfinished_;
      retire(strand);
      return false;
    case Code::start:
      return start(*strand.execution);
    case Code::expire:
      expire_waiting(strand.counter);
      retire(strand);
      return false;
  }
  strand.op += op.jump;
  return true;
}

bool Simulation::sleep(Strand& strand, Micros until, std::int32_t jump) {
  strand.op += jump;
  wheel_->add(strand, std::min(until, strand.execution->deadline + 1));
  return false;
}

bool Simulation::retry_after(Strand& strand, Micros pause) {
  ++retries_;
  ops_run_ += kOpsPerRetry - 1;
  return sleep(strand, now_ + pause, 0);
}

bool Simulation::work(Strand& strand, const Op& op) {
  const Micros length = lengths_.draw(op);
  if (length > op.cap && op.error != kNoIndex) {
    strand.tally = Strand::kTimedOut;
    return sleep(strand, now_ + op.cap, 1);
  }
  // The odd part of the length comes first, so that the strand need not remember when the work ends.
  const Micros lasts = std::min(length, op.cap);
  const Micros every = (&op + 1)->every;
  const Micros pulses = every == 0 || lasts == 0 ? 0 : (lasts - 1) / every;
  strand.tally = static_cast<std::int32_t>(std::min<Micros>(pulses, std::numeric_limits<std::int32_t>::max()));
  return sleep(strand, now_ + lasts - (strand.tally * every), pulses > 0 ? 1 : 2);
}

Strand& Simulation::new_strand(const Op& op, Execution& execution, Strand* parent) {
  Strand& strand = strands_.take() = {};
  strand.op = &op;
  strand.execution = &execution;
  strand.parent = parent;
  return strand;
}

Execution& Simulation::new_execution(Index kind) {
  Execution& execution = executions_.take() = {};
  execution.execution = &execution;
  execution.kind = static_cast<std::int16_t>(kind);
  execution.deadline = clock_.deadline;
  execution.offered_at = now_;
  return execution;
}

void Simulation::begin(Execution& execution) {
  const Kind& kind = kind_of(execution);
  execution.op = &at(scenario_.ops, kind.entry);
  execution.deadline = std::min(execution.deadline, now_ + kind.longest - 1);
  earliest_deadline_ = std::min(earliest_deadline_, execution.deadline);
  execution.events_left = kind.most_events - kind.first_events;
  if (kind.decider_entry == kNoIndex) return;
  execution.decider = &(deciders_.take() = {});
  execution.decider->execution = &execution;
}

bool Simulation::spawn(Strand& parent, const Op& op) {
  const Index target = op.share > 0 && random_.fraction() < op.share ? op.other_target : op.target;
  Strand& strand = new_strand(at(scenario_.ops, target), *parent.execution, &parent);
  strand.stands_in = op.stands_in ? 1 : 0;
  wheel_->add(strand, now_);
  ++parent.running;
  ++parent.op;
  return true;
}

bool Simulation::launch(Strand& parent, const Op& op) {
  const Execution& outer = *parent.execution;
  Execution& child = new_execution(op.kind);
  const Role role = kind_of(child).role;
  child.load = outer.load;
  if (role == Role::detached) {
    ++unfinished_;
  } else {
    child.parent = &parent;
    child.deadline = outer.deadline;
    ++parent.running;
  }
  begin(child);
  if (role == Role::scope) child.events_left = parent.tally = outer.events_left;
  wheel_->add(child, now_);
  parent.op += op.jump;
  // Parked at once, so that a failure always finds it here.
  parent.is_parked = parent.op->code == Code::join ? 1 : 0;
  return parent.is_parked == 0;
}

void Simulation::renew(Execution& execution) {
  note_history(execution);
  execution.deadline = now_ + kind_of(execution).longest - 1;
  execution.events_left = kind_of(execution).most_events - kind_of(execution).first_events;
}

void Simulation::note_history(const Execution& execution) {
  std::int32_t& most = at(meters_.loads, execution.load).most_events;
  most = std::max(most, kind_of(execution).most_events - std::max(0, execution.events_left));
}

void Simulation::close(Execution& execution, Micros ended_at) {
  const Kind& kind = kind_of(execution);
  if (kind.open_limit != kNoIndex) give_back(Draw{kind.open_limit});
  switch (kind.role) {
    case Role::offered:
      note_history(execution);
      return end_offer(execution, ended_at, execution.offered_at + kShortestReplacement);
    case Role::detached:
      meters_.ended_at = std::max(meters_.ended_at, ended_at);
      --unfinished_;
      return;
    case Role::scope:
      execution.parent->execution->events_left -= execution.parent->tally - execution.events_left;
      return;
    case Role::child:
      return;
  }
}

void Simulation::retire(Strand& strand) {
  if (Strand* parent = strand.parent) {
    if (--parent->running <= parent->op->count && parent->is_parked != 0) {
      parent->is_parked = 0;
      wheel_->add(*parent, now_);
    }
  }
  Execution& execution = *strand.execution;
  if (&strand != &execution) return strands_.give_back(strand);
  if (execution.deadline == Execution::kFailed) {
    --winding_down_;
  } else {
    close(execution, now_);
    if (kind_of(execution).role == Role::offered)
      at(meters_.loads, execution.load).note_completed(now_ - execution.offered_at, 1);
  }
  if (execution.decider != nullptr) deciders_.give_back(*execution.decider);
  executions_.give_back(execution);
}

}  // namespace flowquota::sim
