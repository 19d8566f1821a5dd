#include "asl/map.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace flowquota::asl {
namespace {

char delimiter_named(std::string_view name) {
  constexpr std::array<std::string_view, 4> kNames{"PIPE", "SEMICOLON", "SPACE", "TAB"};
  return "|; \t,"[std::ranges::find(kNames, name) - kNames.begin()];
}

ItemReader read_reader(const FieldReader& fields) {
  const FieldReader config = fields.within("ReaderConfig");
  return {.node = &fields.holder,
          .integration = read_integration(fields.holder["Resource"].text()),
          .arguments = fields.arguments(),
          .max_items = config.setting("MaxItems"),
          .input_type = config.holder["InputType"].text(),

          .items_pointer = config.holder["ItemsPointer"].text(),
          .csv_headers = &config.holder["CSVHeaders"].elements(),
          .csv_delimiter = delimiter_named(config.holder["CSVDelimiter"].text())};
}

ItemBatcher read_batcher(const FieldReader& fields) {
  return {.node = &fields.holder,
          .max_items = fields.setting("MaxItemsPerBatch"),
          .max_bytes = fields.setting("MaxInputBytesPerBatch"),
          .batch_input = fields.setting("BatchInput")};
}

ResultWriter read_writer(const FieldReader& fields) {
  ResultWriter writer{.node = &fields.holder, .arguments = fields.arguments()};
  writer.writes_to_s3 = writer.arguments || fields.holder["Resource"];
  const std::string_view name = fields.holder["WriterConfig"]["Transformation"].text();
  if (name == "NONE") writer.transformation = Transformation::none;
  if (name == "FLATTEN") writer.transformation = Transformation::flatten;
  return writer;
}

}  // namespace

std::int64_t ItemBatcher::wrapper_bytes() const {
  constexpr std::string_view kWrapper = R"({"Items":[]})";
  constexpr std::string_view kBatchInputKey = R"("BatchInput":,)";
  return std::ssize(kWrapper) + (batch_input ? std::ssize(kBatchInputKey) + batch_input.skeleton().bytes : 0);
}

double items_per_batch(double batch_bytes, double wrapper_bytes, double item_bytes) {
  // Every item but the last has a comma.
  return std::max(1.0, std::floor((batch_bytes - wrapper_bytes + 1) / (item_bytes + 1)));
}

double tolerated_items(std::optional<double> count, std::optional<double> percentage, double items) {
  if ((!count && !percentage) || percentage == 0) return 0;
  return std::floor(std::min(count.value_or(kNoLimit), percentage ? *percentage * items / 100 : kNoLimit));
}

Bounds Tolerance::of(double items) const {
  const auto at = [&](double Bounds::* end) {
    const auto value = [end](const Field& field) { return field ? std::optional{*field.amount().*end} : std::nullopt; };
    const std::optional<double> share = value(percentage);
    return tolerated_items(value(count), share > 100 ? 100 : share, items);
  };
  return {at(&Bounds::min), at(&Bounds::max)};
}

std::optional<double> Map::item_count() const {
  return items.node().is_array() ? std::optional{static_cast<double>(items.node().size())} : std::nullopt;
}

const Node& Map::distributed_only_field() const {
  for (const Node* field : {reader.node, batcher.node, writer.node, &tolerance.count.node()}) {
    if (*field) return *field;
  }
  return tolerance.percentage.node();
}

Map read_map(const FieldReader& fields) {
  const Field selector = fields.setting("ItemSelector");
  return {.items = fields.setting("Items"),
          .item_selector = selector ? selector : fields.arguments(),
          .max_concurrency = fields.setting("MaxConcurrency"),
          .label = fields.holder["Label"].text(),
          .reader = read_reader(fields.within("ItemReader")),
          .batcher = read_batcher(fields.within("ItemBatcher")),
          .tolerance = {fields.setting("ToleratedFailureCount"), fields.setting("ToleratedFailurePercentage")},
          .writer = read_writer(fields.within("ResultWriter"))};
}

double concurrency_of(double asked, bool is_distributed, const catalogue::Quotas& quotas) {
  const auto most = static_cast<double>(quotas.limit(concurrency_quota_of(is_distributed)));
  return std::max(1.0, asked > 0 ? std::min(asked, most) : most);
}

}  // namespace flowquota::asl
