#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>

#include "analysis/dry_run/guard.hpp"
#include "base/json_writer.hpp"

namespace flowquota::dry_run {

/// The large values that both the core and the JSONata evaluator hold, so that either can send a number in their place.
/// The form of a parcel is in web/engine/jsonata/exchange.ts.
class SharedValues {
 public:
  /// Missing when a part is nested too deeply.
  Value unpack(const Node& parcel, Provenance provenance, Guard& guard);
  void pack(const Value& value, JsonWriter& json, Guard& guard, int depth = 0);

  /// Now and then, lets go of those that the run no longer holds, and writes their numbers as the field `forget`.
  void write_forgotten(JsonWriter& json);

 private:
  Value unpack_parts(const Node& parcel, Provenance provenance, Guard& guard);
  Value unpack_longer_list(const Node& parcel, Provenance provenance, Guard& guard);
  void keep(std::int64_t number, const Value& value);

  std::map<std::int64_t, Value> by_number_;
  std::unordered_map<const void*, std::int64_t> numbers_;
  std::int64_t last_number_ = 0;
  std::int64_t bytes_since_sweep_ = 0;
};

}  // namespace flowquota::dry_run
