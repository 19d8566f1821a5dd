#include "document/json_tokens.hpp"

#include "base/utf8.hpp"
#include "base/wording.hpp"
#include "document/json_reader.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {

std::optional<char32_t> take_escape(std::string_view& text) {
  // A definition in a string is full of these two.
  if (skip(text, "\\\"")) return '"';
  if (skip(text, "\\n")) return '\n';
  for (const std::size_t size : {text.starts_with("\\u") ? 6U : 2U, 12U}) {
    if (size == 12 && to_lower(byte_at(text, 2)) != 'd') break;  // only a surrogate pair is that long
    const std::string json = say("\"{}\"", text.substr(0, size));
    if (const auto tree = read_json(json)) {
      std::string_view character = tree->root().text();
      take(text, size);
      return take_code_point(character);
    }
  }
  take(text, 1);
  return std::nullopt;
}

std::optional<double> take_number(std::string_view& text) {
  if (!text.starts_with('-') && !is_digit(byte_at(text, 0))) return std::nullopt;
  const auto tree = read_first_json(text);
  if (!tree) return std::nullopt;
  take(text, tree->root().source().size());
  return tree->root().number();
}

std::optional<double> number_in(std::string_view text) {
  const auto number = take_number(text);
  return text.empty() ? number : std::nullopt;
}

std::optional<double> number_of(const Node& node) { return node.is_string() ? number_in(node.text()) : node.number(); }

}  // namespace flowquota::document
