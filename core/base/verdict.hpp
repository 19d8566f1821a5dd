#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/findings.hpp"

// The one place where findings become a verdict. Whatever should affect a verdict has to be a finding.
namespace flowquota {

enum class Verdict : std::uint8_t {
  fits,     // every quota that applies is known to hold
  unknown,  // nothing is known to break, but something was guessed, skipped or cut off
  risk,
  fails,
  refused,
};

std::string_view name_of(Verdict verdict);

/// What one finding of this rule leaves of "fits".
Verdict verdict_of(const Rule& rule);

/// The first thing to say about an analysis.
struct Headline {
  Verdict verdict = Verdict::fits;
  std::string sentence;
  std::string advice;
  std::optional<QuotaId> quota;
  std::vector<std::string> states;
  std::optional<std::size_t> cause;  // the finding that decides the verdict, as an index

  /// Nothing is known to break or to be at risk.
  [[nodiscard]] bool holds_so_far() const { return verdict == Verdict::fits || verdict == Verdict::unknown; }
  /// Words a verdict that holds so far: `if_fits`, or else `if_unknown` followed by what is left to find out.
  Headline& unless_broken(std::string_view if_fits, std::string_view if_unknown);
};

/// Quotes the first of the gravest findings. With none that matters, it fits, and the sentence is empty.
Headline judge(const Findings& findings);

}  // namespace flowquota
