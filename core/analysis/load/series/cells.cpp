#include "analysis/load/series/cells.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "document/amounts.hpp"
#include "document/scanning.hpp"

namespace flowquota::analysis {
namespace {

using document::byte_at;
using document::is_digit;
using document::skip;
using document::trim;

char separator_of(std::string_view line) {
  for (const char separator : {'\t', ';', '|', ','}) {
    if (line.contains(separator)) return separator;
  }
  return '\0';
}

std::string_view unquoted(std::string_view cell) {
  cell = trim(cell);
  return cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"') ? trim(cell.substr(1, cell.size() - 2))
                                                                          : cell;
}

std::string_view take_digits(std::string_view& text) {
  return document::take(text, static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin()));
}

/// Of one to four digits; otherwise -1.
int take_whole(std::string_view& text) {
  const std::string_view digits = take_digits(text);
  if (digits.empty() || digits.size() > 4) return -1;
  int value = 0;
  for (const char digit : digits) value = (value * 10) + (digit - '0');
  return value;
}

/// From 1, for an English name or its first three letters; otherwise 0, and nothing is removed.
int take_month(std::string_view& text) {
  constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
  const std::string_view word{text.begin(), std::ranges::find_if_not(text, document::is_letter)};
  const auto month = std::ranges::find_if(kMonths, [&](std::string_view name) {
    return word.size() >= 3 && std::ranges::equal(word, name.substr(0, word.size()), {}, document::to_lower);
  });
  if (month == kMonths.end()) return 0;
  text.remove_prefix(word.size());
  return static_cast<int>(month - kMonths.begin()) + 1;
}

/// Seconds since 1970, from a day, a month and a year in any usual order. Nothing is removed when they are no date.
std::optional<double> take_day(std::string_view& text, bool day_first) {
  std::string_view rest = text;
  const int opening_month = take_month(rest);
  const int first = opening_month > 0 ? opening_month : take_whole(rest);
  const bool has_year_first = opening_month == 0 && text.size() - rest.size() == 4;
  const std::string_view separator = document::take(rest, 1);
  if (first < 0 || separator.find_first_of("-/. ") != 0) return std::nullopt;
  const int middle_month = take_month(rest);
  if (separator == " " && opening_month + middle_month == 0) return std::nullopt;
  const int second = middle_month > 0 ? middle_month : take_whole(rest);
  if (separator == " ") skip(rest, ",");
  const int third = skip(rest, separator) ? take_whole(rest) : -1;
  std::array parts{first, second, third};
  if (!has_year_first) {
    const int year = third >= 0 && third < 100 ? third + 2000 : third;
    const bool starts_with_day = opening_month == 0 && (middle_month > 0 || day_first || separator == ".");
    parts = starts_with_day ? std::array{year, second, first} : std::array{year, first, second};
  }
  const auto [year, month, day] = parts;
  if (std::ranges::min(parts) < 0 || month > 12 || day > 31) return std::nullopt;
  const auto date = std::chrono::year{year} / month / day;
  if (!date.ok()) return std::nullopt;
  text = rest;
  return static_cast<double>(std::chrono::sys_days{date}.time_since_epoch().count()) * 86'400;
}

/// Seconds ahead of UTC, for "Z", "UTC", "+01:00", "GMT-0500" or nothing.
std::optional<double> read_zone(std::string_view text) {
  if (!skip(text, "UTC")) skip(text, "GMT");
  if (text.empty() || text == "Z") return 0;
  const int sign = skip(text, "+") ? 1 : skip(text, "-") ? -1 : 0;
  const bool is_compact = text.size() == 4 && !text.contains(':');
  const int first = take_whole(text);
  const int minutes = is_compact ? first % 100 : skip(text, ":") ? take_whole(text) : 0;
  if (sign == 0 || first < 0 || minutes < 0 || !text.empty()) return std::nullopt;
  return sign * (((is_compact ? first / 100 : first) * 3600) + (minutes * 60));
}

/// Seconds since midnight in UTC, from a time on either clock, with or without seconds and a zone.
std::optional<double> read_clock(std::string_view text) {
  int hour = take_whole(text);
  const int minute = skip(text, ":") ? take_whole(text) : -1;
  double second = skip(text, ":") ? take_whole(text) : 0;
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || second < 0 || second > 60) return std::nullopt;
  double unit = 1;
  for (const char digit : skip(text, ".") ? take_digits(text) : "") second += (digit - '0') * (unit /= 10);
  text = document::trim_start(text);
  const char half = document::to_lower(byte_at(text, 0));
  if ((half == 'a' || half == 'p') && document::to_lower(byte_at(text, 1)) == 'm') {
    hour = (hour % 12) + (half == 'p' ? 12 : 0);
    text = document::trim_start(text.substr(2));
  }
  return read_zone(text).transform([&](double ahead) { return (hour * 3600) + (minute * 60) + second - ahead; });
}

}  // namespace

void split_into_cells(std::string_view line, std::vector<std::string_view>& cells) {
  cells.clear();
  if (line.starts_with('|')) {
    line.remove_prefix(std::min(line.find_first_not_of('|'), line.size()));
    line = line.substr(0, line.find_last_not_of("| \r") + 1);
  }
  const char separator = separator_of(line);
  if (separator == '\0') {
    line = trim(line);
    const std::size_t space = line.rfind(' ');
    cells.push_back(unquoted(line.substr(0, space)));
    if (space != std::string_view::npos) cells.push_back(unquoted(line.substr(space)));
    return;
  }
  bool is_quoted = false;
  for (std::size_t start = 0, end = 0; end <= line.size(); ++end) {
    is_quoted = is_quoted != (byte_at(line, end) == '"');
    if (end < line.size() && (is_quoted || line[end] != separator)) continue;
    cells.push_back(unquoted(line.substr(start, end - start)));
    start = end + 1;
  }
}

std::optional<double> read_date(std::string_view cell, Notation notation) {
  const std::optional<double> day = take_day(cell, notation.day_first);
  if (day && cell.empty()) return day;
  if (day && !skip(cell, "T")) skip(cell, ",");
  return read_clock(document::trim_start(cell)).transform([&](double clock) { return day.value_or(0) + clock; });
}

std::optional<double> read_moment(std::string_view cell, Notation notation) {
  constexpr double kFirstEpochMillisecond = 1e11;  // as seconds, this is the year 5138
  if (const auto seconds = read_date(cell, notation)) return seconds;
  return document::read_amount(cell, notation.decimal_comma).transform([](double number) {
    return number >= kFirstEpochMillisecond ? number / 1000 : number;
  });
}

}  // namespace flowquota::analysis
