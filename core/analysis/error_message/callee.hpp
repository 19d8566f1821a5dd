#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analysis/error_message/words.hpp"
#include "catalogue/quota_id.hpp"

namespace flowquota::analysis {

/// Whom a failed call went to, as far as a message says.
struct Callee {
  std::string service;            // empty when the message does not say
  std::optional<QuotaId> bucket;  // of the API that was called
  Span span;                      // of that API's name

  [[nodiscard]] bool is_another_service() const;
};

Callee find_callee(const Words& words);

/// As messages name it: "Step Functions", "Lambda".
std::string_view service_of(QuotaId quota);

}  // namespace flowquota::analysis
