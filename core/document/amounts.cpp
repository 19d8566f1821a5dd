#include "document/amounts.hpp"

#include <algorithm>
#include <string>

#include "document/digits.hpp"
#include "document/json_tokens.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {

std::optional<double> read_amount(std::string_view cell, bool has_decimal_comma) {
  constexpr std::size_t kFewDigits = 9;
  if (const auto whole = cell.size() <= kFewDigits ? read_digits(cell) : std::nullopt) return *whole;
  const std::string_view grouping = has_decimal_comma ? "." : ",";
  std::string plain;
  skip(cell, "+");
  while (byte_at(cell, 0) == '0' && is_digit(byte_at(cell, 1))) cell.remove_prefix(1);
  while (!cell.empty()) {
    if (skip(cell, grouping) || skip(cell, " ") || skip(cell, "'") || skip(cell, "\u00A0") || skip(cell, "\u202F")) {
      const std::string_view group{cell.begin(), std::ranges::find_if_not(cell, is_digit)};
      if (group.size() != 3 || plain.empty() || plain == "0" || plain.contains('.')) return std::nullopt;
      plain += take(cell, group.size());
    } else {
      plain += cell.front() == ',' ? '.' : cell.front();
      cell.remove_prefix(1);
    }
  }
  return number_in(plain);
}

}  // namespace flowquota::document
