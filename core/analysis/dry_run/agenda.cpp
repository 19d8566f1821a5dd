#include "analysis/dry_run/agenda.hpp"

#include <algorithm>

namespace flowquota::dry_run {

Strand& Agenda::create() {
  if (spare_.empty()) return *strands_.emplace_back(std::make_unique<Strand>());
  Strand& strand = *spare_.back();
  spare_.pop_back();
  return strand;
}

void Agenda::release(Strand& strand) {
  stop_waiting(strand);
  for (Strand* child : strand.fan.open) release(*child);
  for (const auto& [name, value] : strand.variables) strand.execution->variable_bytes -= value.bytes();
  const std::uint32_t ticket = strand.ticket + 1;
  std::destroy_at(&strand);
  std::construct_at(&strand)->ticket = ticket;
  spare_.push_back(&strand);
}

void Agenda::stop_waiting(Strand& task) {
  task.is_waiting = false;
  if (Strand* root = std::exchange(task.awaited, nullptr)) release(*root);
}

void Agenda::make_ready(Strand& strand, Phase phase) {
  strand.phase = phase;
  next_round_.push_back({.strand = &strand, .ticket = ++strand.ticket});
}

void Agenda::wake_at(Strand& strand, Phase phase, double time) {
  strand.phase = phase;
  timers_.push_back({.strand = &strand, .ticket = ++strand.ticket, .order = timers_set_++, .time = time});
  std::push_heap(timers_.begin(), timers_.end());
}

Strand& Agenda::next(double& now) {
  for (;;) {
    if (turns_taken_ < this_round_.size()) {
      if (const Turn& turn = this_round_[turns_taken_++]; turn.is_valid()) return *turn.strand;
    } else if (!next_round_.empty()) {
      this_round_.clear();
      this_round_.swap(next_round_);
      turns_taken_ = 0;
    } else {
      std::pop_heap(timers_.begin(), timers_.end());
      const Turn turn = timers_.back();
      timers_.pop_back();
      if (!turn.is_valid()) continue;
      now = turn.time;
      return *turn.strand;
    }
  }
}

}  // namespace flowquota::dry_run
