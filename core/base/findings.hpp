#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rule.hpp"
#include "base/span.hpp"
#include "base/wording.hpp"

namespace flowquota {

/// A measured value beside the limit it was held against, in the quota's unit.
struct Excess {
  double measured = 0;
  double limit = 0;
};

/// Text to put in place of a misspelt word.
struct Respelling {
  Span span;  // of the whole key or string that holds the word
  std::string text;
};

struct Finding {
  const Rule* rule;
  std::optional<Span> span;
  std::string message;  // what is wrong, with the numbers
  std::string advice;   // what to do about it
  std::optional<QuotaId> quota;
  std::optional<Excess> excess;
  std::vector<std::string> states;  // the states or steps it is about
  std::optional<Respelling> respelling;
  std::string machine;  // the label of the machine that it is about

  template <typename... Words>
  Finding& advise(std::string_view pattern, const Words&... words) {
    return advise_words(pattern, {Word{words}...});
  }
  Finding& advise_words(std::string_view pattern, std::initializer_list<Word> words);

  template <typename Measured, typename Limit>
  Finding& measuring(Measured measured, Limit limit) {
    excess = Excess{.measured = as_number(measured), .limit = as_number(limit)};
    return *this;
  }
  /// For a rule that serves several quotas.
  Finding& against(QuotaId id);
  Finding& about(std::string_view state);
  /// The key or string at `place` was surely meant to read `text`.
  Finding& suggest(Span place, std::string_view text);

 private:
  static double as_number(auto number) { return static_cast<double>(number); }
  template <typename UnitTag>
  static double as_number(Amount<UnitTag> amount) {
    return static_cast<double>(amount.value);
  }
};

/// Collects every fault; nothing stops at the first.
class Findings {
 public:
  /// The message is built as by `say`. The result is valid until the next call.
  template <typename... Words>
  Finding& add(const Rule& rule, std::optional<Span> span, std::string_view pattern, const Words&... words) {
    return add_words(rule, span, pattern, {Word{words}...});
  }
  Finding& add_words(const Rule& rule, std::optional<Span> span, std::string_view pattern,
                     std::initializer_list<Word> words);
  void add(const Finding& finding);
  /// Those that name no machine get the label `machine`.
  void append(Findings others, std::string_view machine = {});

  [[nodiscard]] bool has(Level level) const;
  [[nodiscard]] const std::vector<Finding>& all() const { return findings_; }

 private:
  std::vector<Finding> findings_;
};

}  // namespace flowquota
