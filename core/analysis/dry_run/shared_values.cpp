#include "analysis/dry_run/shared_values.hpp"

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

namespace flowquota::dry_run {
namespace {

/// A smaller value costs less to send again than to keep track of.
constexpr std::int64_t kSmallestShared = 256;
constexpr int kDeepestSplit = 8;

bool is_large(const Value& value) { return value.compact_bytes() >= kSmallestShared; }

Value no_surer_than(Provenance provenance, const Value& value) {
  return value && value.provenance().origin < provenance.origin ? value.marked(provenance) : value;
}

}  // namespace

Value SharedValues::unpack(const Node& parcel, Provenance provenance, Guard& guard) {
  if (const auto number = parcel.integer()) {
    const auto found = by_number_.find(*number);
    return found == by_number_.end() ? Value{} : no_surer_than(provenance, found->second);
  }
  const Node& text = parcel.is_string() ? parcel : parcel["json"];
  guard.spend(8 + (std::ssize(text.text()) / 3));
  Value value = text ? Value::parse(text.text(), provenance)
                     : no_surer_than(provenance, parcel["parts"] ? unpack_parts(parcel, provenance, guard)
                                                                 : unpack_longer_list(parcel, provenance, guard));
  if (const auto number = parcel["number"].integer(); number && value) keep(*number, value);
  return value;
}

Value SharedValues::unpack_parts(const Node& parcel, Provenance provenance, Guard& guard) {
  std::vector<Value> parts;
  parts.reserve(parcel["parts"].size());
  for (const Node& part : parcel["parts"]) {
    if (!parts.emplace_back(unpack(part, provenance, guard))) return {};
  }
  return Value::container(Value::from(parcel["keys"]), std::move(parts));
}

Value SharedValues::unpack_longer_list(const Node& parcel, Provenance provenance, Guard& guard) {
  if (!parcel["earlier"].integer()) return {};
  const Value earlier = unpack(parcel["earlier"], {}, guard);
  const Value rest = unpack(parcel["rest"], provenance, guard);
  const std::int64_t kept = parcel["kept"].integer().value_or(-1);
  if (!rest || kept < 0 || kept > std::ssize(earlier.items())) return {};
  guard.spend(kept / 4);
  std::vector<Value> items;
  items.reserve(static_cast<std::size_t>(kept) + rest.size());
  for (const Value& item : earlier.items().first(static_cast<std::size_t>(kept))) items.push_back(item);
  for (const Value& item : rest.items()) items.push_back(item);
  return Value::array(std::move(items));
}

void SharedValues::pack(const Value& value, JsonWriter& json, Guard& guard, int depth) {
  if (const auto shared = numbers_.find(value.identity()); shared != numbers_.end()) {
    json.value(shared->second);
    return;
  }
  json.begin_object();
  if (depth < kDeepestSplit && std::ranges::any_of(value.items(), is_large)) {
    guard.spend((4 * std::ssize(value.items())) + (value.keys().compact_bytes() / 8));
    if (value.keys()) json.key("keys").raw(value.keys().json());
    json.key("parts").begin_array();
    for (const Value& part : value.items()) pack(part, json, guard, depth + 1);
    json.end_array();
  } else {
    guard.spend(value.compact_bytes() / 6);
    json.key("value").raw(value.json());
  }
  if (is_large(value)) {
    keep(last_number_ + 1, value);
    json.field("number", last_number_);
  }
  json.end_object();
}

void SharedValues::keep(std::int64_t number, const Value& value) {
  last_number_ = number;
  by_number_[number] = value;
  numbers_[value.identity()] = number;
  bytes_since_sweep_ += value.compact_bytes();
}

void SharedValues::write_forgotten(JsonWriter& json) {
  constexpr std::int64_t kBytesBetweenSweeps = 2 << 20;
  if (bytes_since_sweep_ <= kBytesBetweenSweeps + (kSmallestShared * std::ssize(by_number_))) return;
  bytes_since_sweep_ = 0;
  json.key("forget").begin_array();
  // A value is numbered after its parts, so going backwards frees those in the same sweep.
  for (auto later = by_number_.end(); later != by_number_.begin();) {
    const auto entry = std::prev(later);
    if (entry->second.has_other_owners()) {
      later = entry;
      continue;
    }
    json.value(entry->first);
    numbers_.erase(entry->second.identity());
    by_number_.erase(entry);
  }
  json.end_array();
}

}  // namespace flowquota::dry_run
