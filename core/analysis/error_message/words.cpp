#include "analysis/error_message/words.hpp"

#include "document/scanning.hpp"

namespace flowquota::analysis {
namespace {

using document::take;

constexpr bool counts(char byte) { return byte != '_' && document::is_word_byte(byte); }

/// What may stand between a phrase and its value. Beyond ASCII are the no-break spaces and curly quotes of a web page.
constexpr bool is_filler(char byte) {
  return static_cast<unsigned char>(byte) >= 0x80 || std::string_view{" \t\r\n:.-'\"\\"}.contains(byte);
}

}  // namespace

std::string letters_of(std::string_view text) {
  std::string letters;
  for (const char byte : text) {
    if (counts(byte)) letters += document::to_lower(byte);
  }
  return letters;
}

Words::Words(std::string_view text, std::string_view part) : text_{text} {
  while (!part.empty()) {
    // A log's \n and a terminal's colours are no letters.
    if (document::skip(part, "\\n") || document::skip(part, "\\t")) continue;
    if (document::skip(part, "\x1B[")) take(part, part.find_first_not_of("0123456789;") + 1);
    const std::string_view byte = take(part, 1);
    if (byte.empty() || !counts(byte.front())) continue;
    letters_ += document::to_lower(byte.front());
    offsets_.push_back(static_cast<std::uint32_t>(document::up_to(text, byte).size()));
  }
}

bool Words::starts_word(std::size_t index) const { return index == 0 || offsets_[index - 1] + 1 != offsets_[index]; }

bool Words::ends_word(Span span) const {
  const char next = document::byte_at(text_, span.to);
  return !document::is_letter(next) || (document::is_upper(next) && document::is_lower(text_[span.to - 1]));
}

std::optional<Span> Words::find(std::string_view phrases) const {
  for (; !phrases.empty(); take(phrases, 1)) {
    const std::string_view written = take(phrases, phrases.find('|'));
    const std::string phrase = letters_of(written);
    for (std::size_t at = letters_.find(phrase); at != std::string::npos; at = letters_.find(phrase, at + 1)) {
      const Span span{.from = offsets_[at], .to = offsets_[at + phrase.size() - 1] + 1};
      const bool cuts_number =
          document::is_digit(phrase.back()) && document::is_digit(document::byte_at(text_, span.to));
      if (starts_word(at) && !cuts_number && (!written.ends_with('$') || ends_word(span))) return span;
    }
  }
  return std::nullopt;
}

std::string_view Words::word_after(std::string_view phrases) const {
  const auto found = find(phrases);
  if (!found || counts(document::byte_at(text_, found->to))) return {};
  std::string_view rest = text_.substr(found->to);
  while (!rest.empty() && is_filler(rest.front())) rest.remove_prefix(1);
  return document::take_word(rest);
}

std::string_view Words::word_before(Span span) const {
  std::size_t to = span.from;
  while (to > 0 && is_filler(text_[to - 1])) --to;
  std::size_t from = to;
  while (from > 0 && document::is_word_byte(text_[from - 1])) --from;
  return text_.substr(from, to - from);
}

}  // namespace flowquota::analysis
