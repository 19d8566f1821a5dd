#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.hpp"

namespace flowquota::analysis {

/// A message reduced to its letters and digits, in lower case. So one phrase finds `DescribeExecution`,
/// `describe_execution` and `describe-execution`, and text that a terminal has wrapped or a log has escaped.
class Words {
 public:
  /// `part` is a view into `text`, which spans point into.
  Words(std::string_view text, std::string_view part);

  /// The first place where one of `phrases`, separated by "|", starts a word and does not end inside a number.
  /// A phrase that ends in "$" must end a word too, if only one of a name in camel case.
  [[nodiscard]] std::optional<Span> find(std::string_view phrases) const;
  /// The word that follows the first of `phrases`, as it is written; or empty.
  [[nodiscard]] std::string_view word_after(std::string_view phrases) const;
  [[nodiscard]] std::string_view word_before(Span span) const;
  /// `part` is a view into the same text.
  [[nodiscard]] Words only(std::string_view part) const { return {text_, part}; }
  [[nodiscard]] std::string_view text_of(Span span) const { return text_.substr(span.from, span.to - span.from); }

 private:
  [[nodiscard]] bool starts_word(std::size_t index) const;
  [[nodiscard]] bool ends_word(Span span) const;

  std::string_view text_;
  std::string letters_;
  std::vector<std::uint32_t> offsets_;  // of each letter in the text
};

/// The letters and digits of `text`, in lower case.
std::string letters_of(std::string_view text);

}  // namespace flowquota::analysis
