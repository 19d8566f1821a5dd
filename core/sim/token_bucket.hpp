#pragma once

#include <cstdint>
#include <limits>

#include "sim/time.hpp"

namespace flowquota::sim {

/// A bucket that starts full and refills continuously. It keeps the moment at which its next token exists, as an exact
/// fraction, so it never drifts and never divides. Tokens may be taken ahead of time, which makes a fair queue.
class TokenBucket {
 public:
  /// The next token exists at `next`, less `early` parts of a microsecond. In a full bucket that is long ago.
  struct Level {
    Micros next = std::numeric_limits<Micros>::min() / 2;
    std::int64_t early = 0;
  };

  /// The rate counts to nine decimal places. `size / refill_per_second` is at most 10^12 seconds.
  TokenBucket(std::int64_t size, double refill_per_second);

  /// When the next token exists: no later than `now` if it is there already.
  [[nodiscard]] Micros ready_at(Micros now) const { return std::max(level_.next, now - spare_.whole); }

  /// Whether `count` tokens would all be there by `start`, even if none were asked for before `end`.
  [[nodiscard]] bool has_to_spare(std::int64_t count, Micros start, Micros end) const {
    return ready_at(end) + (count * (interval_.whole + 1)) <= start;
  }

  /// Takes the next token, or several, whether or not they exist yet.
  void take(Micros now) { advance(now, interval_); }
  void take(Micros now, std::int64_t count) {
    advance(now, interval_.parts == 0 ? Length{.whole = count * interval_.whole} : time_to_earn(count));
  }

  /// Whole tokens at `time`, were there no brim. Below zero, the tokens promised for later.
  [[nodiscard]] std::int64_t tokens_by(Micros time) const;
  /// Whole tokens held when the next one is `wait` away, as `Level::next` tells it.
  [[nodiscard]] std::int64_t tokens_held(Micros wait) const;
  [[nodiscard]] Micros full_at() const { return level_.next + spare_.whole; }

  /// Between two tokens, rounded down.
  [[nodiscard]] Micros interval() const { return interval_.whole; }
  [[nodiscard]] std::int64_t size() const { return size_; }
  [[nodiscard]] Level& level() { return level_; }

 private:
  struct Length {
    Micros whole = 0;
    std::int64_t parts = 0;
  };

  [[nodiscard]] Length time_to_earn(std::int64_t tokens) const;

  void advance(Micros now, Length length) {
    const Micros ready = ready_at(now);
    if (interval_.parts == 0) {  // most rates divide a second evenly
      level_.next = ready + length.whole;
      return;
    }
    const std::int64_t early = (ready > level_.next ? spare_.parts : level_.early) - length.parts;
    level_.next = ready + length.whole + (early < 0 ? 1 : 0);
    level_.early = early + (early < 0 ? parts_per_micro_ : 0);
  }

  Level level_;
  std::int64_t parts_per_token_;
  std::int64_t parts_per_micro_;
  Length interval_;  // between two tokens
  Length spare_;     // to earn all tokens but one
  std::int64_t size_;
};

}  // namespace flowquota::sim
