#include "base/number_text.hpp"

#include <cmath>
#include <cstdint>

#include <nlohmann/json.hpp>

namespace flowquota {

std::string number_text(double value) {
  constexpr double kLargestExactInteger = 9'007'199'254'740'992.0;
  if (std::abs(value) <= kLargestExactInteger && value == std::floor(value)) {
    return std::to_string(static_cast<std::int64_t>(value));
  }
  // Most other numbers have a few decimals, and the library's general way is many times slower.
  constexpr std::int64_t kMillion = 1'000'000;
  const double millionths = std::round(std::abs(value) * kMillion);
  if (millionths >= 100 && millionths < 1e15 && millionths / kMillion == std::abs(value)) {
    const auto units = static_cast<std::int64_t>(millionths);
    std::string fraction = std::to_string(kMillion + (units % kMillion));
    fraction.front() = '.';
    fraction.resize(fraction.find_last_not_of('0') + 1);
    return (value < 0 ? "-" : "") + std::to_string(units / kMillion) + fraction;
  }
  return nlohmann::json(value).dump();
}

}  // namespace flowquota
