#include "analysis/dry_run/sample_text.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/dry_run/functions.hpp"
#include "asl/timestamp.hpp"
#include "base/wording.hpp"
#include "document/framing.hpp"
#include "document/json_reader.hpp"
#include "document/scanning.hpp"

namespace flowquota::dry_run {
namespace {

constexpr std::size_t kLongestSample = 16 << 20;
constexpr std::size_t kMostCells = 2'000'000;

std::unexpected<std::string> too_long() {
  return std::unexpected{say("A sample may have {} MiB and {} cells at most.", kLongestSample >> 20, kMostCells)};
}

/// `json` is a part of `text`, whose lines the error counts.
std::expected<document::Tree, std::string> read_part(std::string_view json, std::string_view text) {
  auto tree = document::read_json(json);
  if (tree) return std::move(*tree);
  const std::string_view before =
      document::up_to(text, json.substr(std::min<std::size_t>(tree.error().span.from, json.size())));
  return std::unexpected{say("Line {}: {}", std::ranges::count(before, '\n') + 1, tree.error().message)};
}

/// Quotes protect delimiters and line ends. A quote is escaped by another, and any character by a backslash.
std::vector<Value> take_row(std::string_view& rest, char delimiter) {
  std::vector<Value> cells;
  std::string cell;
  bool is_quoted = false;
  while (!rest.empty() && cells.size() <= kMostCells) {
    if (rest.starts_with("\r\n")) rest.remove_prefix(1);
    const char letter = rest.front();
    rest.remove_prefix(1);
    if (!rest.empty() && (letter == '\\' || (letter == '"' && is_quoted && rest.front() == '"'))) {
      cell += rest.front();
      rest.remove_prefix(1);
    } else if (letter == '"' && (is_quoted || cell.empty())) {
      is_quoted = !is_quoted;
    } else if (is_quoted || (letter != delimiter && letter != '\n' && letter != '\r')) {
      cell += letter;
    } else if (letter == delimiter) {
      cells.push_back(Value::string(std::exchange(cell, {})));
    } else {
      break;
    }
  }
  if (!cells.empty() || !cell.empty()) cells.push_back(Value::string(cell));
  return cells;
}

bool has_several_values(std::span<const Value> cells) {
  return std::ranges::count_if(cells, [](const Value& cell) { return !cell.text().empty(); }) > 1;
}

/// A short row is filled with empty strings, and a long one is cut.
std::expected<Value, std::string> read_csv(std::string_view rest, const asl::ItemReader& reader) {
  Value headers = Value::from(*reader.csv_headers);
  std::vector<Value> rows;
  std::size_t wide_rows = 0;
  while (!rest.empty()) {
    std::vector<Value> cells = take_row(rest, reader.csv_delimiter);
    if (cells.empty()) continue;
    if (headers.size() == 0) {
      if (cells.size() == 1 && cells[0].text().find_first_of(",;|\t") != std::string_view::npos) {
        return std::unexpected{say("Its header, {}, does not use the Map's CSVDelimiter, so AWS would see one column.",
                                   in_quotes(cells[0].text()))};
      }
      headers = Value::array(std::move(cells));
      continue;
    }
    if ((rows.size() + 1) * headers.size() > kMostCells) return too_long();
    if (has_several_values(cells)) ++wide_rows;
    while (cells.size() < headers.size()) cells.push_back(Value::string(""));
    while (cells.size() > headers.size()) cells.pop_back();
    rows.push_back(Value::container(headers, std::move(cells)));
  }
  if (reader.csv_headers->empty() && !has_several_values(headers.items()) && 2 * wide_rows > rows.size()) {
    return std::unexpected{
        say("AWS would take its first line, {}, for the header, which names only one of its columns. "
            "Remove the lines above the real header.",
            in_quotes(headers.at(0).text()))};
  }
  return Value::array(std::move(rows));
}

std::expected<Value, std::string> read_json_lines(std::string_view text) {
  std::vector<Value> items;
  for (std::string_view rest = document::unframed(text); !rest.empty();) {
    const std::string_view line = document::trim(document::take_line(rest));
    if (line.empty()) continue;
    const auto tree = read_part(line, text);
    if (!tree && items.empty() && read_pasted_json(text))
      return std::unexpected{std::string{"It is one JSON value over several lines, but the Map's InputType is JSONL."}};
    if (!tree) return std::unexpected{tree.error()};
    if (items.size() == kMostCells) return too_long();
    items.push_back(Value::from(tree->root()));
  }
  return Value::array(std::move(items));
}

/// A JSON Pointer (RFC 6901).
Value pointed_at(Value value, std::string_view pointer) {
  while (document::skip(pointer, "/")) {
    std::string name;
    while (!pointer.empty() && pointer.front() != '/') {
      if (document::skip(pointer, "~1")) {
        name += '/';
      } else if (document::skip(pointer, "~0")) {
        name += '~';
      } else {
        name += pointer.front();
        pointer.remove_prefix(1);
      }
    }
    const Value index = Value::parse(name);
    const bool is_index =
        value.is(Kind::array) && index.is(Kind::number) && index.number() >= 0 && index.number() < 1e9;
    value = is_index ? value.at(static_cast<std::int64_t>(index.number())) : value[name];
  }
  return value;
}

/// AWS was recorded writing it as a Java double, such as 1.789180622E9.
Value epoch_seconds_of(const Value& time) {
  const std::optional<std::int64_t> microseconds = asl::read_printed_timestamp(time.text());
  return microseconds ? Value::parse(java_double_text(std::floor(static_cast<double>(*microseconds) / 1e6))) : time;
}

}  // namespace

bool is_blank(std::string_view text) { return document::trim(document::unframed(text)).empty(); }

std::expected<document::Tree, std::string> read_pasted_json(std::string_view text) {
  if (text.size() > kLongestSample) return too_long();
  return read_part(document::unframed(text), text);
}

std::expected<Value, std::string> read_input(std::string_view text) {
  const auto tree = read_pasted_json(text);
  if (!tree) return std::unexpected{tree.error()};
  const std::string_view source = tree->root().source();
  std::int64_t bytes = std::ssize(source);
  for (std::size_t at = source.find("\r\n"); at != std::string_view::npos; at = source.find("\r\n", at + 2)) --bytes;
  return Value::from(tree->root()).spelt_in(bytes);
}

std::expected<Value, std::string> read_items_file(std::string_view text, const asl::ItemReader& reader) {
  if (text.size() > kLongestSample) return too_long();
  if (reader.input_type == "CSV") return read_csv(document::unframed(text), reader);
  if (reader.input_type == "JSONL") return read_json_lines(text);
  const auto tree = read_pasted_json(text);
  if (!tree) return std::unexpected{tree.error()};
  // Without a type the reader lists a bucket. The output of list-objects-v2 has no Contents when it finds nothing.
  const Node& root = tree->root();
  if (reader.input_type.empty() && (root["Contents"] || root["Prefix"] || root["KeyCount"] || root["RequestCharged"])) {
    return root["Contents"].is_array() ? Value::from(root["Contents"]) : Value::array({});
  }
  Value items = pointed_at(Value::from(root), reader.items_pointer);
  if (items.depth() > 0) return items;
  return std::unexpected{std::string{reader.items_pointer.empty() ? "It must be an array or an object."
                                                                  : "ItemsPointer finds no array or object there."}};
}

Value as_reader_gives(const Value& items, const asl::State& map) {
  const asl::ItemReader& reader = map.map.reader;
  if (reader.integration.action != "listObjectsV2" || !reader.input_type.empty() || !items.at(0)["ETag"]) return items;
  std::vector<Value> objects;
  objects.reserve(items.size());
  for (const Value& listed : items.items()) {
    objects.push_back(Value::object({{"Etag", listed["ETag"]},
                                     {"Key", listed["Key"]},
                                     {"LastModified", epoch_seconds_of(listed["LastModified"])},
                                     {"Size", listed["Size"]},
                                     {"StorageClass", listed["StorageClass"]}}));
  }
  return Value::array(std::move(objects));
}

}  // namespace flowquota::dry_run
