#include "base/wording.hpp"

#include <algorithm>
#include <cmath>

#include "base/number_text.hpp"
#include "base/utf8.hpp"

namespace flowquota {
namespace {

double to_three_digits(double value) {
  double scale = 1;
  while (std::abs(value) * scale < 100 && scale < 1e12) scale *= 10;
  return std::round(value * scale) / scale;
}

/// "11 h 34 min", from whole units of the smaller kind. Rounds down, so that "no sooner than" stays true.
std::string in_two_units(double small_units, double per_large, std::string_view large, std::string_view small) {
  const double rest = std::fmod(std::floor(small_units), per_large);
  const std::string head = say("{} {}", std::floor(small_units / per_large), large);
  return rest == 0 ? head : say("{} {} {}", head, rest, small);
}

}  // namespace

std::string readable_number(double value) {
  if (!std::isfinite(value)) return "unlimited";
  std::string text = number_text(to_three_digits(value));
  if (text.contains('e')) return text;
  const std::size_t first_digit = text.starts_with('-') ? 1 : 0;
  for (std::size_t end = std::min(text.find('.'), text.size()); end > first_digit + 3; end -= 3) {
    text.insert(end - 3, ",");
  }
  return text;
}

std::string readable_duration(double seconds) {
  constexpr double kMinute = 60;
  constexpr double kHour = 60 * kMinute;
  constexpr double kDay = 24 * kHour;
  if (!std::isfinite(seconds)) return "for ever";
  if (seconds > 0 && seconds < 1) return say("{} ms", seconds * 1000);
  if (seconds < 2 * kMinute) return say("{} s", std::round(seconds * 10) / 10);
  if (seconds < kHour) return in_two_units(seconds, 60, "min", "s");
  if (seconds < 2 * kDay) return in_two_units(seconds / kMinute, 60, "h", "min");
  return in_two_units(seconds / kHour, 24, "days", "h");
}

std::string counted(double count, std::string_view singular, std::string_view plural) {
  if (count == 1) return say("1 {}", singular);
  return plural.empty() ? say("{} {}s", count, singular) : say("{} {}", count, plural);
}

std::string in_quotes(std::string_view text) {
  constexpr int kMostCharacters = 80;
  if (text.size() <= kMostCharacters) return std::string{'"'}.append(text) += '"';
  std::string_view rest = text;
  for (int taken = 0; taken < kMostCharacters && !rest.empty(); ++taken) take_code_point(rest);
  return say("\"{}{}\"", text.substr(0, text.size() - rest.size()), rest.empty() ? "" : "…");
}

void Word::append_to(std::string& text) const {
  if (is_number_) {
    text += readable_number(number_);
  } else {
    text += text_;
  }
}

std::string fill_gaps(std::string_view pattern, std::initializer_list<Word> words) {
  constexpr std::string_view kGap = "{}";
  constexpr std::size_t kUsualWordBytes = 12;
  std::string text;
  text.reserve(pattern.size() + (words.size() * kUsualWordBytes));
  for (const Word& word : words) {
    const std::size_t gap = pattern.find(kGap);
    if (gap == std::string_view::npos) break;
    text += pattern.substr(0, gap);
    word.append_to(text);
    pattern.remove_prefix(gap + kGap.size());
  }
  text += pattern;
  return text;
}

}  // namespace flowquota
