#include "account/quota_rows.hpp"

#include <algorithm>

#include "document/amounts.hpp"
#include "document/scanning.hpp"
#include "document/source.hpp"

namespace flowquota::account {
namespace {

using document::Node;
using document::take;

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = take(text, text.find(separator));
  take(text, 1);
  return part;
}

/// arn:aws:servicequotas:REGION:ACCOUNT:SERVICE/CODE
void read_arn(std::string_view arn, QuotaRow& row) {
  if (arn.empty()) return;
  for (int part = 0; part < 3; ++part) take_until(arn, ':');
  row.region = take_until(arn, ':');
  row.is_aws_default = take_until(arn, ':').empty();
  row.service = take_until(arn, '/');
}

/// A spreadsheet groups thousands, or has a decimal comma. AWS writes neither "7,500" nor "7.500" for seven and a half,
/// but "1.667" may be either, and gives nothing.
std::optional<double> number_in_cell(std::string_view cell) {
  const std::optional<double> usual = document::read_amount(cell);
  const std::optional<double> other = document::read_amount(cell, true);
  if (!usual || !other || usual == other || cell.contains(',')) return usual ? usual : other;
  return cell.ends_with('0') ? other : std::nullopt;
}

/// Cells are told apart by their looks, since --query may put them in any order.
QuotaRow row_of_cells(const std::vector<std::string_view>& cells, Span span) {
  QuotaRow row{.span = span};
  int numbers = 0;
  for (const std::string_view cell : cells) {
    if (cell.size() == 10 && cell.starts_with("L-")) row.code = cell;
    if (cell.starts_with("arn:")) read_arn(cell, row);
    if (document::is_among(cell, "Kilobytes Megabytes Gigabytes")) row.unit = cell;
    if (const auto number = number_in_cell(cell)) row.value = ++numbers == 1 ? number : std::nullopt;
  }
  return row;
}

/// The separator is the one beside the code, since a name or a number may hold any of the others.
std::vector<std::string_view> cells_of(std::string_view line) {
  constexpr std::string_view kSeparators = "\t|;,";
  const std::size_t code = line.rfind("L-");
  std::size_t beside = line.find_first_of(kSeparators, code);
  if (beside == std::string_view::npos) beside = line.find_last_of(kSeparators, code);
  const char separator = beside == std::string_view::npos ? ',' : line[beside];
  std::vector<std::string_view> cells;
  while (!line.empty()) {
    if (document::skip(line, "\"")) cells.push_back(take_until(line, '"'));
    cells.push_back(document::trim(take_until(line, separator)));
  }
  return cells;
}

std::vector<QuotaRow> rows_of_table(std::string_view text) {
  std::vector<QuotaRow> rows;
  for (std::string_view rest = text; !rest.empty(); take(rest, 1)) {
    const std::string_view line = take(rest, rest.find_first_of("\r\n"));
    if (line.contains("L-")) rows.push_back(row_of_cells(cells_of(line), document::Source{text}.span_of(line)));
  }
  return rows;
}

std::vector<QuotaRow> rows_of_tree(const Node& root) {
  std::vector<QuotaRow> rows;
  for (const Node& node : root.subtree()) {
    if (node.is_array() && std::ranges::any_of(node, [](const Node& cell) { return cell.text().starts_with("L-"); })) {
      std::vector<std::string_view> cells;
      for (const Node& cell : node) cells.push_back(cell.is_number() ? cell.source() : cell.text());
      rows.push_back(row_of_cells(cells, node.span()));
    }
    if (node["QuotaCode"].text().empty() || node["DesiredValue"]) continue;
    const Node& value = node["Value"];
    rows.push_back({.code = node["QuotaCode"].text(),
                    .service = node["ServiceCode"].text(),
                    .unit = node["Unit"].text(),
                    .value = value.is_string() ? number_in_cell(value.text()) : value.number(),
                    .span = value ? value.span() : node.span()});
    read_arn(node["QuotaArn"].text(), rows.back());
  }
  return rows;
}

}  // namespace

std::vector<QuotaRow> read_quota_rows(const Node& root, std::string_view text) {
  std::vector<QuotaRow> rows = root ? rows_of_tree(root) : rows_of_table(text);
  std::erase_if(rows, [](const QuotaRow& row) { return row.code.empty(); });
  // An error message may name a code too, but gives no value beside it.
  if (std::ranges::none_of(rows, [](const QuotaRow& row) { return row.value || !row.region.empty(); })) rows.clear();
  return rows;
}

}  // namespace flowquota::account
