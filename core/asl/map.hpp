#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "asl/field.hpp"
#include "asl/integration.hpp"
#include "catalogue/quotas.hpp"

// The fields of a Map, and what each means. A part is false when the Map does not have it.
namespace flowquota::asl {

struct ItemReader {
  const Node* node = &Node::missing();
  Integration integration;
  Field arguments;
  Field max_items;  // a cap
  /// Empty when the reader lists a bucket.
  std::string_view input_type;
  std::string_view items_pointer;
  const Node* csv_headers = &Node::missing();  // unless the file's first row has them
  char csv_delimiter = ',';

  explicit operator bool() const { return static_cast<bool>(*node); }
};

struct ItemBatcher {
  const Node* node = &Node::missing();
  Field max_items;  // a cap
  Field max_bytes;  // a cap
  Field batch_input;

  explicit operator bool() const { return static_cast<bool>(*node); }
  /// The bytes of a batch with no items. What BatchInput computes comes on top.
  [[nodiscard]] std::int64_t wrapper_bytes() const;
};

/// How many items of one size a batch of `batch_bytes` holds. An item that fits in none is still sent, alone.
double items_per_batch(double batch_bytes, double wrapper_bytes, double item_bytes);

/// The failed items that a Map Run survives, given its fields' values. Passing either threshold fails it, and every
/// item of a failed batch counts.
double tolerated_items(std::optional<double> count, std::optional<double> percentage, double items);

struct Tolerance {
  Field count;
  Field percentage;

  /// `tolerated_items`, for whatever these fields may turn out to be.
  [[nodiscard]] Bounds of(double items) const;
};

enum class Transformation : std::uint8_t {
  compact,  // each child's output
  none,     // a record of each child, with its input and output as strings
  flatten,  // the elements of each child's output
};

struct ResultWriter {
  const Node* node = &Node::missing();
  Field arguments;
  /// The Map's result then only says where the results are. Otherwise the writer merely transforms them.
  bool writes_to_s3 = false;
  Transformation transformation = Transformation::compact;

  explicit operator bool() const { return static_cast<bool>(*node); }
};

struct Map {
  Field items;  // Items or ItemsPath; without either, or a reader, they are the Map's input
  Field item_selector;
  Field max_concurrency;  // a cap
  // Only a Distributed Map uses the rest.
  std::string_view label;
  ItemReader reader;
  ItemBatcher batcher;
  Tolerance tolerance;
  ResultWriter writer;

  /// When the definition lists the items.
  [[nodiscard]] std::optional<double> item_count() const;
  /// The first of reader, batcher, writer and tolerance that it has; missing when it could be inline.
  [[nodiscard]] const Node& distributed_only_field() const;
};

Map read_map(const FieldReader& fields);

constexpr QuotaId concurrency_quota_of(bool is_distributed) {
  return is_distributed ? QuotaId::sfn_map_run_concurrency : QuotaId::sfn_inline_map_concurrency;
}

/// The iterations or children that run at once, when MaxConcurrency is `asked`: 0 asks for as many as AWS allows.
double concurrency_of(double asked, bool is_distributed, const catalogue::Quotas& quotas);

}  // namespace flowquota::asl
