#pragma once

#include <optional>
#include <string_view>
#include <vector>

// The cells of a pasted table, as spreadsheets and consoles write them.
namespace flowquota::analysis {

/// Splits at tabs, semicolons, bars or commas, whichever comes first in that order; else at the last space.
/// Quotes, the spaces around a cell and the bars around a line are left out.
void split_into_cells(std::string_view line, std::vector<std::string_view>& cells);

/// How to read what is written differently from place to place.
struct Notation {
  bool day_first = false;
  bool decimal_comma = false;
};

/// Seconds, for a date with or without a time, or a time of day.
std::optional<double> read_date(std::string_view cell, Notation notation);

/// The same, or a number of seconds or epoch milliseconds.
std::optional<double> read_moment(std::string_view cell, Notation notation);

}  // namespace flowquota::analysis
