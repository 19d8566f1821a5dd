#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "analysis/load/series/cells.hpp"
#include "analysis/load/series/points.hpp"
#include "base/wording.hpp"
#include "document/amounts.hpp"
#include "document/scanning.hpp"

namespace flowquota::analysis {
namespace {

using document::read_amount;
using Cells = std::span<const std::string_view>;

bool is_label(std::string_view cell) { return document::is_letter(document::byte_at(cell, 0)); }

/// A spreadsheet that has lost its formats shows dates as days since 1900, with the time of day as the fraction.
/// Seconds since midnight can have the same size, but are whole and, as rows of a metric, a minute or more apart.
void convert_day_numbers(std::vector<Point>& points) {
  constexpr double kYear2000 = 36'526;
  constexpr double kDay = 86'400;
  const auto may_be_day = [](Point point) { return point.seconds >= kYear2000 && point.seconds < 2 * kYear2000; };
  const auto are_close = [](Point one, Point next) { return std::abs(next.seconds - one.seconds) < 60; };
  if (!std::ranges::all_of(points, may_be_day) || std::ranges::adjacent_find(points, are_close) == points.end()) return;
  const double start = points.front().seconds;
  for (Point& point : points) point.seconds = std::round((point.seconds - start) * kDay);
}

/// Reads rows that each have a time and a count, in one notation.
class RowReader {
 public:
  explicit RowReader(Notation notation) : notation_{notation} {}

  PointsRead read(std::string_view text) {
    std::vector<std::string_view> cells;
    for (double number = 1; !text.empty() && points_.list.size() <= kMostPoints; ++number) {
      const std::string_view line = document::take_line(text);
      if (line.starts_with('#')) continue;
      split_into_cells(line, cells);
      if (!add_row(cells))
        return std::unexpected{say("Line {} is not a time and a count: {}.", number, in_quotes(document::trim(line)))};
    }
    if (!has_dates_) convert_day_numbers(points_.list);
    return std::move(points_);
  }

  /// The notations in which some cell might have been read otherwise.
  Notation in_doubt;

 private:
  /// False for a row that has a time but cannot be read. One without, such as a header or a total, is passed over.
  bool add_row(Cells cells) {
    std::optional<double> seconds;
    auto time = std::ranges::find_if(cells, [&](std::string_view cell) {
      seconds = read_date(cell, notation_);
      return seconds.has_value();
    });
    has_dates_ = has_dates_ || seconds;
    if (!seconds) time = std::ranges::find_if_not(cells, &std::string_view::empty);
    if (time == cells.end() || (!seconds && !document::is_digit(time->front()))) return true;
    Cells rest{time + 1, cells.end()};
    if (rest.size() > 1 && rest.front().contains(':')) {
      seconds = read_date(say("{} {}", *time, rest.front()), notation_);
      rest = rest.subspan(1);
    } else if (!seconds) {
      seconds = read_moment(*time, notation_);
    }
    const bool is_title = cells.size() == 1 || (!seconds && std::ranges::any_of(*time, document::is_lower));
    if (is_title && points_.list.empty()) return true;

    const std::optional<double> count = count_in(rest, {cells.begin(), time});
    if (!seconds || !count) return false;
    in_doubt.day_first = in_doubt.day_first || time->find_first_of("-/") <= 2;
    in_doubt.decimal_comma = in_doubt.decimal_comma || (!has_dates_ && time->find_first_of(".,") < time->size());
    points_.list.push_back({.seconds = *seconds, .count = *count});
    return true;
  }

  /// The first cell after the time that is no label; or else the one before it, where the AWS CLI prints the Sum.
  std::optional<double> count_in(Cells after, Cells before) {
    const auto first = std::ranges::find_if_not(after, is_label);
    if (first == after.end() && before.empty()) return std::nullopt;
    const std::string_view cell = first == after.end() ? before.back() : *first;
    if (after.end() - first > 1 && read_amount(first[1], notation_.decimal_comma)) points_.has_other_series = true;
    in_doubt.decimal_comma = in_doubt.decimal_comma || cell.find_first_of(".,") < cell.size();
    return cell.empty() ? 0 : read_amount(cell, notation_.decimal_comma);
  }

  Notation notation_;
  Points points_;
  bool has_dates_ = false;
};

/// Reads the rows in every notation that could matter. Those that can read them must agree.
PointsRead read_rows(std::string_view text) {
  RowReader usual{{}};
  PointsRead best = usual.read(text);
  const bool commas_separate = !text.contains(';') && !text.contains('\t');
  for (const Notation notation :
       {Notation{.day_first = true}, {.decimal_comma = true}, {.day_first = true, .decimal_comma = true}}) {
    if (best && notation.day_first && !usual.in_doubt.day_first) continue;
    if (best && notation.decimal_comma && (commas_separate || !usual.in_doubt.decimal_comma)) continue;
    RowReader reader{notation};
    PointsRead other = reader.read(text);
    if (!other) continue;
    if (best && best->list != other->list) {
      return std::unexpected{
          notation.decimal_comma
              ? "Its numbers could have a decimal point or a decimal comma. Write them without grouping, as in 1234."
              : "Its dates could have the day or the month first. Write them as in 2026-03-14."};
    }
    best = std::move(other);
    usual.in_doubt = reader.in_doubt;
  }
  return best;
}

/// `get-metric-data` prints all the times of a series, and then all its counts.
class ListReader {
 public:
  /// Nothing when the text has another form.
  std::optional<Points> read(std::string_view text) {
    std::vector<std::string_view> cells;
    while (!text.empty() && points_.list.size() <= kMostPoints) {
      split_into_cells(document::take_line(text), cells);
      if (!add_line(cells)) return std::nullopt;
    }
    return counts_ > 0 && counts_ == points_.list.size() ? std::optional{std::move(points_)} : std::nullopt;
  }

 private:
  /// False for a line that has both a time and a count.
  bool add_line(Cells cells) {
    if (cells.size() > 1 && cells.front() == "METRICDATARESULTS") {
      if (id_.empty()) id_ = cells[1];
      set_first_series(cells[1] == id_);
      return true;
    }
    const std::size_t times_before = points_.list.size();
    const std::size_t counts_before = counts_;
    for (const std::string_view cell : cells) {
      if (is_first_series_ && !add_cell(cell)) return false;
    }
    return points_.list.size() == times_before || counts_ == counts_before;
  }

  bool add_cell(std::string_view cell) {
    if (const auto seconds = read_date(cell, {})) {
      // A table names no series, so a time after the counts begins the next.
      set_first_series(!id_.empty() || counts_ == 0);
      if (is_first_series_) points_.list.push_back({.seconds = *seconds});
      return true;
    }
    const std::optional<double> count = read_amount(cell);
    if (!count) return !document::is_digit(document::byte_at(cell, 0));
    if (counts_ == points_.list.size()) return false;
    points_.list[counts_++].count = *count;
    return true;
  }

  void set_first_series(bool is_first) {
    is_first_series_ = is_first;
    points_.has_other_series = points_.has_other_series || !is_first;
  }

  Points points_;
  std::size_t counts_ = 0;
  std::string_view id_;
  bool is_first_series_ = true;
};

}  // namespace

PointsRead read_table_points(std::string_view text) {
  std::string lines{text};
  if (!lines.contains('\n')) std::ranges::replace(lines, '\r', '\n');
  std::optional<Points> listed = ListReader{}.read(lines);
  PointsRead points = listed ? std::move(*listed) : read_rows(lines);
  if (const std::size_t partial = text.rfind("PartialData"); points && partial != std::string_view::npos)
    points->is_partial = !text.substr(partial).contains("\tComplete");
  return points;
}

}  // namespace flowquota::analysis
