#include "base/spelling.hpp"

#include <algorithm>

#include "base/wording.hpp"

namespace flowquota {
namespace {

constexpr bool same_letter(char left, char right) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return lower(left) == lower(right);
}

/// Whether so many insertions, deletions, changes or swaps of neighbours turn one into the other, ignoring case.
bool is_within(std::string_view from, std::string_view to, std::size_t edits) {
  while (!from.empty() && !to.empty() && same_letter(from[0], to[0])) {
    from.remove_prefix(1);
    to.remove_prefix(1);
  }
  if (from.empty() || to.empty()) return from.size() + to.size() <= edits;
  if (edits == 0 || from.size() > to.size() + edits || to.size() > from.size() + edits) return false;
  const auto after = [&](std::size_t skip_from, std::size_t skip_to) {
    return is_within(from.substr(skip_from), to.substr(skip_to), edits - 1);
  };
  const bool swapped = from.size() > 1 && to.size() > 1 && same_letter(from[0], to[1]) && same_letter(from[1], to[0]);
  return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}

std::string digits_in(std::string_view word) {
  std::string digits{word};
  std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
  return digits;
}

/// Where `word` stands in `whole`: it is a view of that, or occurs there just once.
std::size_t place_of(std::string_view word, std::string_view whole) {
  for (std::size_t at = whole.find(word); at != std::string_view::npos; at = whole.find(word, at + 1)) {
    if (whole.substr(at).data() == word.data()) return at;
  }
  return whole.find(word) == whole.rfind(word) ? whole.find(word) : std::string_view::npos;
}

}  // namespace

Suggestion::Suggestion(std::string_view typed) : typed_{typed}, edits_to_beat_{typed.size() <= 4 ? 2U : 3U} {}

void Suggestion::offer(std::string_view candidate) {
  if (std::max(typed_.size(), candidate.size()) - std::min(typed_.size(), candidate.size()) >= edits_to_beat_) return;
  while (edits_to_beat_ > 0 && is_within(typed_, candidate, edits_to_beat_ - 1)) {
    --edits_to_beat_;
    best_ = candidate;
  }
}

std::string Suggestion::question_or(std::string_view otherwise) const {
  return best_.empty() ? std::string{otherwise} : say("Did you mean {}?", in_quotes(best_));
}

void Suggestion::advise(Finding& finding, Span place, std::string_view whole, std::string_view otherwise) const {
  finding.advice = question_or(otherwise);
  if (best_.empty() || whole.empty()) return;
  if (const std::size_t at = place_of(typed_, whole); at != std::string_view::npos) {
    finding.suggest(place, std::string{whole}.replace(at, typed_.size(), best_));
  }
}

bool Suggestion::is_plain_slip() const {
  return !best_.empty() && edits_to_beat_ <= 1 && digits_in(typed_) == digits_in(best_);
}

}  // namespace flowquota
