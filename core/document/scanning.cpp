#include "document/scanning.hpp"

namespace flowquota::document {

std::string_view take(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_line(std::string_view& text) {
  std::string_view line = take(text, text.find('\n'));
  take(text, 1);
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

std::string_view take_word(std::string_view& text, std::string_view also) {
  std::size_t size = 0;
  while (size < text.size() && (is_word_byte(text[size]) || also.contains(text[size]))) ++size;
  return take(text, size);
}

bool skip(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view trim_start(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

std::string_view trim(std::string_view text) {
  text = trim_start(text);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view after_comments(std::string_view text) {
  for (text = trim_start(text);; text = trim_start(text)) {
    if (text.starts_with('#') || text.starts_with("//")) {
      take_line(text);
    } else if (text.starts_with("/*")) {
      take(text, text.find("*/"));
      take(text, 2);
    } else {
      return text;
    }
  }
}

std::string_view up_to(std::string_view first, std::string_view rest) {
  const char* const start = first.data();
  return {start, static_cast<std::size_t>(rest.data() - start)};
}

std::string in_lower_case(std::string_view text) {
  std::string lower{text};
  for (char& byte : lower) byte = to_lower(byte);
  return lower;
}

std::string_view take_listed(std::string_view& words) {
  const std::string_view word = take(words, words.find(' '));
  take(words, 1);
  return word;
}

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_listed(words) == word) return true;
  }
  return false;
}

}  // namespace flowquota::document
