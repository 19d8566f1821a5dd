#include <algorithm>
#include <utility>

#include "sim/simulation.hpp"

// An error goes to the guard of its op. Past that it fails the execution, and then goes to whoever launched that.
namespace flowquota::sim {
namespace {

constexpr Op kAwaitAll{.code = Code::await};

}  // namespace

bool Simulation::raise(Strand& strand, Index error) {
  give_back(strand.op->held);
  strand.refusals = 0;
  if (handle(strand, at(scenario_.errors, error))) return false;
  strand.op = &kAwaitAll;
  return fail(*strand.execution, at(scenario_.errors, error));
}

// True when the strand has been sent to a retry or a recovery.
bool Simulation::handle(Strand& strand, Error error) {
  static const Guard kNoGuard;
  const Index index = strand.op->guard;
  const Guard& guard = index == kNoIndex ? kNoGuard : at(scenario_.guards, index);
  Execution& execution = *strand.execution;
  const auto found = std::ranges::find(guard.handlers, error.name, &Handler::name);
  const Handler handler = found == guard.handlers.end() ? Handler{} : *found;
  if (std::exchange(strand.guard, index) != index) strand.retries = 0;

  if (handler.retry != kNoIndex && strand.retries + 1 < at(scenario_.retries, handler.retry).attempts) {
    if (strand.retries < Strand::kMostRetries) ++strand.retries;
    note_incident(execution, Fate::retried, error, now_);
    strand.op = &at(scenario_.ops, guard.attempt);
    execution.events_left -= guard.retried_events - strand.op->events;
    retry_after(strand, at(scenario_.retries, handler.retry).pause(strand.retries, random_));
    return true;
  }
  strand.guard = kNoIndex;
  execution.events_left += strand.op->events_ahead;
  execution.events_left -= handler.recovery == kNoIndex ? guard.failed_events : guard.caught_events;
  if (handler.recovery == kNoIndex) return false;
  note_incident(execution, Fate::caught, error, now_);
  strand.op = &at(scenario_.ops, handler.recovery);
  wheel_->add(strand, now_);
  return true;
}

// An error without a cause is the end of the time or of the history. Returns true, because the strand that met the
// failure goes on to find that its execution has ended.
bool Simulation::fail(Execution& execution, Error error) {
  for (Execution* failing = &execution; failing->deadline != Execution::kFailed;) {
    const Kind& kind = kind_of(*failing);
    const bool timed_out = now_ > failing->deadline;
    if (timed_out) {
      error = {.cause = kind.too_long};
    } else if (error.cause == kNoIndex) {
      error.cause = kind.too_many_events;
    }
    const Micros ended_at = std::min(now_, std::exchange(failing->deadline, Execution::kFailed) + 1);
    ++winding_down_;
    close(*failing, ended_at);
    if (failing->parent == nullptr) {
      note_incident(*failing, kind.role == Role::offered ? Fate::failed : Fate::failed_detached, error, ended_at);
      break;
    }
    if (kind.role == Role::child) error.name = timed_out ? kind.timeout_name : kind.failure_name;
    Execution& outer = *failing->parent->execution;
    if (now_ <= outer.deadline && is_contained(*failing, error)) break;
    failing = &outer;
  }
  return true;
}

// Tells the launcher. One that waits for this execution alone goes on at once, while the failed strands wind down.
bool Simulation::is_contained(Execution& failed, Error error) {
  Strand& launcher = *failed.parent;
  if (launcher.op->code != Code::join) {
    if (--launcher.tally < 0) return false;
    note_incident(failed, Fate::tolerated, error, now_);
    return true;
  }
  failed.parent = nullptr;
  launcher.running = 0;
  launcher.is_parked = 0;
  const bool is_tolerated = launcher.op->tolerated > 0;
  if (is_tolerated) note_incident(failed, Fate::tolerated, error, now_);
  if (!is_tolerated && handle(launcher, error)) return true;
  wheel_->add(launcher, now_);
  return is_tolerated;
}

void Simulation::note_incident(const Execution& execution, Fate fate, Error error, Micros time) {
  at(meters_.loads, execution.load).note_incident(fate, error.cause, time);
}

void Simulation::abandon(Strand& strand) {
  Execution& execution = *strand.execution;
  fail(execution, {});
  give_back(std::exchange(strand.op, &kAwaitAll)->held);
  if (&strand == execution.decider) {
    wake_all(execution.decider->served);
    wake_all(execution.decider->waiting);
  } else if (strand.running == 0) {
    retire(strand);
  } else {
    strand.is_parked = 1;
  }
}

}  // namespace flowquota::sim
