// Which function, table, queue, job or machine a Task names.
#pragma once

#include <optional>
#include <string_view>

#include "asl/model.hpp"
#include "catalogue/quotas.hpp"

namespace flowquota::asl {

struct Callee {
  catalogue::Service service;
  /// A name, an ARN or a URL, as written. Empty when the Task gives none.
  std::string_view text;
  bool is_computed = false;  // `text` is a path or an expression

  /// It is the machine that the Task belongs to.
  [[nodiscard]] bool is_own_machine() const;
};

/// A Resource that is a placeholder is taken for a Lambda function. Nothing for a service that has no quotas here.
std::optional<Callee> callee_of(const State& task);

/// The part of an ARN or a URL that names the resource, without a version or an alias.
std::string_view resource_name_in(std::string_view text);

}  // namespace flowquota::asl
