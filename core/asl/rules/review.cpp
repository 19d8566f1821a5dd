#include "asl/rules/review.hpp"

#include <algorithm>

#include "base/listing.hpp"
#include "document/placeholders.hpp"

namespace flowquota::asl::rules {

Review::Review(const StateMachine& machine, const catalogue::Quotas& quotas, Findings& findings)
    : machine{machine},
      quotas{quotas},
      findings{findings},
      language{sure_language(machine.root()["QueryLanguage"], QueryLanguage::jsonpath)},
      faulty_(machine.all_states().size()) {}

Finding& Review::report_words(const Rule& rule, Span span, std::string_view pattern,
                              std::initializer_list<Word> words) {
  return adopt(findings.add_words(rule, span, pattern, words));
}

Finding& Review::adopt(Finding& finding) {
  if (state_ == kNoState) return finding;
  if (finding.rule->level == Level::refused) faulty_[state_] = 1;
  return finding.about(state().name);
}

bool SpellingBudget::can_afford(std::string_view typed, std::size_t candidates) {
  constexpr std::uint64_t kSetUp = 8;
  const std::uint64_t cost = (typed.size() + kSetUp) * (typed.size() + kSetUp) * candidates;
  if (cost > left_) return false;
  left_ -= cost;
  return true;
}

std::optional<QueryLanguage> sure_language(const Node& declared, std::optional<QueryLanguage> otherwise) {
  if (!declared) return otherwise;
  if (declared.text() == "JSONata") return QueryLanguage::jsonata;
  return declared.text() == "JSONPath" ? std::optional{QueryLanguage::jsonpath} : std::nullopt;
}

Span head_of(const Node& node) {
  if (node.key_span().to > node.key_span().from) return node.key_span();
  const Span span = node.span();
  return node.empty() ? span : Span{.from = span.from, .to = std::min(span.from + 1, span.to)};
}

bool looks_like_placeholder(std::string_view key) { return !document::find_placeholder(key).empty(); }

const Node& field_like(const Node& object, std::string_view name) {
  if (const Node& exact = object[name]) return exact;
  for (const Node& field : object.members()) {
    if (!closest_word(name, field.key()).best().empty()) return field;
  }
  return Node::missing();
}

Suggestion closest_word(std::string_view words, std::string_view typed) {
  Suggestion suggestion{typed};
  while (!words.empty()) suggestion.offer(take_listed(words));
  return suggestion;
}

void advise_spelling(Finding& finding, const Suggestion& suggestion, const Node& text, std::string_view otherwise) {
  suggestion.advise(finding, text.span(), text.has_placeholder() ? "" : text.text(), otherwise);
}

std::string either_of(std::string_view words) {
  std::vector<std::string_view> list;
  while (!words.empty()) list.push_back(take_listed(words));
  return listed(list, "or");
}

}  // namespace flowquota::asl::rules
