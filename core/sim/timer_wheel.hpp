#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "sim/pool.hpp"
#include "sim/time.hpp"

namespace flowquota::sim {

struct Op;

/// Something that waits, in the wheel or in one queue, to go on with an op.
struct Timer {
  Timer* next = nullptr;
  const Op* op = nullptr;
};

/// A timer as the far rings hold it. Until it is near, its op is this one, so that it can move on without being
/// fetched.
struct Alarm {
  Micros due = 0;
  Timer* timer = nullptr;
  const Op* op = nullptr;
};

/// First in, first out, as a ring through the timers themselves.
class Queue {
 public:
  [[nodiscard]] bool empty() const { return last_ == nullptr; }
  [[nodiscard]] Timer& front() const { return *last_->next; }

  void push(Timer& timer) {
    if (empty()) {
      timer.next = &timer;
    } else {
      timer.next = last_->next;
      last_->next = &timer;
    }
    last_ = &timer;
  }

  Timer& pop() {
    Timer& first = front();
    if (&first == last_) {
      last_ = nullptr;
    } else {
      last_->next = first.next;
    }
    return first;
  }

 private:
  Timer* last_ = nullptr;
};

/// Which of `kSlots` slots are in use, with the first of them found in a few instructions.
template <std::size_t kSlots>
class SlotSet {
 public:
  void insert(std::size_t slot) {
    words_[slot / kWord] |= bit(slot);
    summary_[slot / kWord / kWord] |= bit(slot / kWord);
  }

  void erase_first(std::size_t slot) {
    std::uint64_t& word = words_[slot / kWord];
    word &= word - 1;
    summary_[slot / kWord / kWord] ^= std::uint64_t{word == 0} << (slot / kWord % kWord);
  }

  /// `kSlots` when there is none. None is before `known_start`.
  [[nodiscard]] std::size_t first(std::size_t known_start = 0) const {
    for (std::size_t group = known_start / kWord / kWord; group < summary_.size(); ++group) {
      if (summary_[group] == 0) continue;
      const std::size_t word = (group * kWord) + lowest(summary_[group]);
      return (word * kWord) + lowest(words_[word]);
    }
    return kSlots;
  }

 private:
  static constexpr std::size_t kWord = 64;
  static std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << (index % kWord); }
  static std::size_t lowest(std::uint64_t bits) { return static_cast<std::size_t>(std::countr_zero(bits)); }

  std::array<std::uint64_t, kSlots / kWord / kWord> summary_{};
  std::array<std::uint64_t, kSlots / kWord> words_{};
};

/// Hands timers back in exact order of time, and those of one instant in the order they came. Each costs constant time,
/// however many there are and however long nothing happens.
///
/// The near ring has a slot for each microsecond of the present window. A later timer waits in a far ring, chosen by
/// the highest bit in which its time differs from the present, and moves inwards when its slot comes up.
class TimerWheel {
 public:
  static constexpr Micros kWindow = 16'384;
  static constexpr std::size_t kBatch = 31;

  /// `due` is not before the last timer handed back, nor before the present window.
  void add(Timer& timer, Micros due);

  /// For a time after the present window.
  [[gnu::always_inline]] void add_later(const Alarm& alarm) {
    if (static_cast<std::uint64_t>(alarm.due ^ window_) < kNearSlots * kFarSlots) {
      add_far(alarm, far_[0], static_cast<std::uint32_t>(alarm.due) / kNearSlots % kFarSlots);
    } else {
      add_distant(alarm.due, alarm.timer, alarm.op);
    }
  }

  /// For a time in the present window.
  [[gnu::always_inline]] void add_near(const Alarm& alarm) {
    const std::size_t index = static_cast<std::size_t>(alarm.due) % kNearSlots;
    alarm.timer->op = alarm.op;
    near_[index].push(*alarm.timer);
    near_used_.insert(index);
  }

  /// The earliest timer of the present window, or null when it has none up to `until`. Moves `now` on to its time.
  Timer* pop(Micros& now, Micros until) {
    const std::size_t slot = near_used_.first(static_cast<std::size_t>(std::max<Micros>(0, now - window_)));
    if (slot == kNearSlots || window_ + static_cast<Micros>(slot) > until) return nullptr;
    now = window_ + static_cast<Micros>(slot);
    Timer& timer = near_[slot].pop();
    if (near_[slot].empty()) near_used_.erase_first(slot);
    return &timer;
  }

  [[nodiscard]] Micros window_end() const { return window_ + kWindow; }

  /// Moves on to the next window that has timers, of which there must be one, and returns its start.
  Micros next_window();

  /// Hands out the new window's timers, unsorted, some at a time, until there are none. Each is to be added again: for
  /// a later time, or as it is, to come from `pop` in its turn. The result is valid until the next call.
  std::span<Alarm> take_batch() {
    if (handed_out_ != nullptr) chunks_.give_back(*handed_out_);
    handed_out_ = unsorted_.first;
    if (handed_out_ == nullptr) return {};
    unsorted_.first = handed_out_->next;
    return {handed_out_->alarms.data(), unsorted_.first == nullptr ? unsorted_.in_last : kBatch};
  }

 private:
  static constexpr unsigned kNearBits = std::countr_zero(std::uint64_t{kWindow});
  static constexpr unsigned kFarBits = 15;
  static constexpr std::size_t kNearSlots = kWindow;
  static constexpr std::size_t kFarSlots = std::size_t{1} << kFarBits;
  static constexpr std::size_t kFarRings = 3;

  struct Chunk {
    Chunk* next = nullptr;  // the chunks of a slot form a ring
    std::array<Alarm, kBatch> alarms{};
  };

  struct Slot {
    Chunk* last = nullptr;
    std::uint32_t room = 0;  // left in the last chunk
  };

  struct FarRing {
    SlotSet<kFarSlots> used;
    std::array<Slot, kFarSlots> slots{};
  };

  struct Unsorted {
    Chunk* first = nullptr;
    std::size_t in_last = 0;
  };

  static constexpr unsigned shift_of(std::size_t ring) { return kNearBits + (static_cast<unsigned>(ring) * kFarBits); }

  [[gnu::always_inline]] void add(const Alarm& alarm) { alarm.due < window_end() ? add_near(alarm) : add_later(alarm); }

  [[gnu::always_inline]] void add_far(const Alarm& alarm, FarRing& ring, std::size_t index) {
    Slot& slot = ring.slots[index];
    if (slot.room == 0) add_chunk(ring, index);
    slot.last->alarms[kBatch - slot.room--] = alarm;
  }

  void add_distant(Micros due, Timer* timer, const Op* op);
  void add_chunk(FarRing& ring, std::size_t index);
  void take_slot(std::size_t ring, std::size_t index);

  Micros window_ = 0;  // its start
  Unsorted unsorted_;
  Chunk* handed_out_ = nullptr;
  SlotSet<kNearSlots> near_used_;
  Pool<Chunk> chunks_;
  std::array<Queue, kNearSlots> near_{};
  std::array<FarRing, kFarRings> far_{};
};

}  // namespace flowquota::sim
