#include "asl/task_measures.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "base/utf8.hpp"
#include "document/json_tokens.hpp"
#include "document/scanning.hpp"

namespace flowquota::asl {
namespace {

using catalogue::Measure;

bool is_open(const Field& field) { return field.is_computed() || field.node().has_placeholder(); }

Measured count_elements(const std::vector<Field>& arrays) {
  Measured count{.amount = 0};
  for (const Field& array : arrays) {
    count.is_guess = count.is_guess || is_open(array);
    count.amount += is_open(array) ? 1 : static_cast<double>(array.node().size());
  }
  return count;
}

Measured length_of(const Field& value, Measure measure) {
  if (!value || is_open(value)) return {.amount = 0, .is_guess = static_cast<bool>(value)};
  if (value.known() != Known::literal) return {.amount = static_cast<double>(value.skeleton().bytes), .is_guess = true};
  const std::string text = value.node().is_string() ? std::string{value.text()} : document::compact_json(value.node());
  return {.amount =
              static_cast<double>(measure == Measure::bytes ? count_bytes(text).value : count_characters(text).value)};
}

/// An item weighs its attributes' names and values. An update or a delete is charged for an item that it does not show.
Measured item_units(const Field& item) {
  double bytes = 0;
  for (const Node& node : item.node().subtree().subspan(1)) {
    if (!document::is_among(node.key(), "S N B BOOL NULL M L SS NS BS"))
      bytes += static_cast<double>(node.key().size());
    if (!Field{node, item.syntax()}.is_computed() && !node.key().ends_with(".$"))
      bytes += static_cast<double>(node.text().size());
  }
  return {.amount = std::max(1.0, std::ceil(bytes / 1024)), .is_guess = !item || item.known() == Known::at_run_time};
}

Measured number_or_one(const Field& field) {
  const auto number = number_of(field.node());
  return {.amount = std::max(1.0, number.value_or(1)), .is_guess = field && !number};
}

/// A call's own overrides come before the task or job definition.
Measured vcpus(const Field& arguments, std::optional<double> of_definition) {
  std::optional<double> each = of_definition;
  if (const auto cpu = number_of(arguments["Overrides"]["Cpu"].node())) each = *cpu / 1024;
  for (const Field& requirement : arguments["ContainerOverrides"]["ResourceRequirements"].parts()) {
    if (requirement["Type"].text() == "VCPU") each = number_of(requirement["Value"].node());
  }
  const Measured copies = number_or_one(arguments["Count"] ? arguments["Count"] : arguments["ArrayProperties"]["Size"]);
  return {.amount = each.value_or(1) * copies.amount, .is_guess = !each || copies.is_guess};
}

Measured dpus(const Field& arguments, std::optional<double> of_job) {
  constexpr double kOfDefaultSparkJob = 10;
  if (const auto capacity = arguments["MaxCapacity"].number()) return {.amount = *capacity};

  const auto workers = arguments["NumberOfWorkers"].number();
  if (!workers) return {.amount = of_job.value_or(kOfDefaultSparkJob), .is_guess = !of_job};
  const auto each = dpus_of_worker(arguments["WorkerType"].text());
  return {.amount = *workers * each.value_or(1), .is_guess = !each};
}

Measured measure_once(const catalogue::Draw& row, const Field& arguments, std::optional<double> units) {
  const std::vector<Field> found = parameters_at(arguments, row.parameter);
  const Field first = found.empty() ? Field{} : found.front();
  switch (row.measure) {
    case Measure::one:
      return {};
    case Measure::number:
      return number_or_one(first);
    case Measure::elements:
      return count_elements(found);
    case Measure::characters:
    case Measure::bytes:
      return length_of(first, row.measure);
    case Measure::item_units:
      return item_units(first);
    case Measure::read_units:
      return {.amount = first.node().is_true() || is_open(first) ? 1 : 0.5, .is_guess = true};
    case Measure::vcpus:
      return vcpus(arguments, units);
    case Measure::dpus:
      return dpus(arguments, units);
  }
  return {};
}

}  // namespace

std::vector<Field> parameters_at(const Field& arguments, std::string_view path) {
  std::vector<Field> found{arguments};
  for (; !path.empty(); document::take(path, 1)) {
    const std::string_view name = document::take(path, path.find('.'));
    std::vector<Field> below;
    for (const Field& field : found) {
      if (is_open(field)) {
        below.push_back(field);
      } else if (name == "*") {
        std::ranges::copy(field.parts(), std::back_inserter(below));
      } else if (field[name]) {
        below.push_back(field[name]);
      }
    }
    found = std::move(below);
  }
  return found;
}

std::optional<double> dpus_of_worker(std::string_view type) {
  if (!document::skip(type, "G.") && !document::skip(type, "R.")) return std::nullopt;
  return type == "025X" ? 0.25 : document::take_number(type);
}

Measured measure(const catalogue::Draw& row, const Field& arguments, const catalogue::ResourceSettings* settings) {
  Measured measured = measure_once(row, arguments, settings != nullptr ? settings->units : std::nullopt);
  measured.amount *= row.factor;
  return measured;
}

}  // namespace flowquota::asl
