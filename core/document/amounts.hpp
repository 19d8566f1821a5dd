#pragma once

#include <optional>
#include <string_view>

namespace flowquota::document {

/// A number as a spreadsheet shows it: "1,234.5", "1 234", "1.2E+3", or with a decimal comma "1.234,5".
std::optional<double> read_amount(std::string_view cell, bool has_decimal_comma = false);

}  // namespace flowquota::document
