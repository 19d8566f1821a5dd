#pragma once

#include <cstdint>
#include <string_view>

#include "analysis/dry_run/value.hpp"
#include "asl/envelope.hpp"

namespace flowquota::dry_run {

/// Puts the envelope of one Task's integration around its payloads.
class ResultWrapper {
 public:
  ResultWrapper(const asl::State& task, asl::StateId id);

  [[nodiscard]] const asl::Envelope& envelope() const { return envelope_; }
  /// `arguments` are those that the Task was called with.
  [[nodiscard]] Value wrap(const Value& payload, const Value& arguments) const;
  /// A raw result of exactly this size, with as much of the envelope as there is room for.
  [[nodiscard]] Value of_size(std::int64_t bytes) const;

 private:
  const asl::Envelope& envelope_;
  asl::StateId id_;
  Value shape_;
  bool lists_every_member_;
};

/// The input of the execution that a Task starts with these arguments.
Value child_input_in(const Value& arguments);

/// Without those whose names start with `prefix`.
Value without_members(const Value& result, std::string_view prefix);

/// What an argument that may be JSON text stands for.
Value unescaped(const Value& argument);

}  // namespace flowquota::dry_run
