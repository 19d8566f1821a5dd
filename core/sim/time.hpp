#pragma once

#include <algorithm>
#include <cstdint>

namespace flowquota::sim {

/// Simulated time, and lengths of it.
using Micros = std::int64_t;

inline constexpr Micros kMillisecond = 1'000;
inline constexpr Micros kSecond = 1'000'000;
/// Longer than any quota (35 years), and short enough to add to a time without overflow.
inline constexpr Micros kAges = Micros{1} << 50U;
/// A run that goes on past this must be stopped, before its times overflow.
inline constexpr Micros kLatest = kAges * 64;
/// Later than any run lasts.
inline constexpr Micros kEndOfTime = Micros{1} << 62U;
/// The time of something that has not happened.
inline constexpr Micros kNever = -1;

/// To the nearest microsecond; `seconds` is not negative, and may be infinite.
constexpr Micros to_micros(double seconds) {
  const double halves = std::min(seconds * kSecond, static_cast<double>(kAges)) * 2;
  return (static_cast<Micros>(halves) + 1) / 2;
}

constexpr double to_seconds(Micros time) { return static_cast<double>(time) / kSecond; }

}  // namespace flowquota::sim
