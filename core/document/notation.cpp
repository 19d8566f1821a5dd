#include "document/notation.hpp"

#include <algorithm>

#include "base/json_writer.hpp"
#include "base/wording.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {
namespace {

bool is_identifier(std::string_view text) {
  return is_letter(byte_at(text, 0)) && std::ranges::all_of(text, is_word_byte);
}

/// Text to every YAML reader, those of YAML 1.1 included.
bool is_plain_yaml(std::string_view text) {
  std::string_view rest = text;
  take_word(rest, "$.-:/");
  return rest.empty() && (is_letter(byte_at(text, 0)) || text.starts_with('$')) && !text.ends_with(':') &&
         !is_among(in_lower_case(text), "y n yes no on off true false null");
}

bool is_collection(const Node& node) { return node.is_object() || node.is_array(); }

bool fits_one_line(const Node& node) {
  return node.empty() || (node.is_array() && std::ranges::none_of(node, is_collection));
}

/// The blanks that `before` ends with; nothing when its last line holds more.
std::optional<std::string_view> indent_in(std::string_view before, std::string_view line_break) {
  const std::size_t blanks = before.find_last_not_of(" \t") + 1;
  if (blanks > 0 && !before.substr(0, blanks).ends_with(line_break)) return std::nullopt;
  return before.substr(blanks);
}

/// `\"` is a quote inside one string, and `\\\"` inside two.
int count_escapes(std::string_view key) {
  int escapes = 0;
  for (std::size_t backslashes = key.find_first_not_of('\\'); backslashes > 0; backslashes /= 2) ++escapes;
  return escapes;
}

}  // namespace

std::string_view text_before(const File& file, std::uint32_t offset) {
  return offset - file.start > file.text.size() ? "" : file.text.substr(0, offset - file.start);
}

std::string_view text_from(const File& file, std::uint32_t offset) {
  return offset - file.start > file.text.size() ? "" : file.text.substr(offset - file.start);
}

std::string_view last_line_of(std::string_view text) { return text.substr(text.rfind('\n') + 1); }

std::optional<Notation> Notation::of(const Node& object, const Node& member, const File& file) {
  const Span place = member.key_span();
  const std::string_view key = text_from(file, place.from).substr(0, place.to - place.from);
  const std::string_view after_key = trim_start(text_from(file, place.to));
  if (key.empty() || key.ends_with('\\') || (!after_key.starts_with(':') && !after_key.starts_with('=')))
    return std::nullopt;

  Notation notation{.has_braces = text_from(file, object.span().from).starts_with('{'),
                    .quotes_keys = key.ends_with('"'),
                    .escapes = count_escapes(key)};
  if (after_key.starts_with('=')) {
    notation.assignment = " = ";
    notation.has_commas = after_comments(text_from(file, object.front().span().to)).starts_with(',');
  } else if (notation.quotes_keys && notation.has_braces && !is_space(byte_at(after_key, 1))) {
    notation.assignment = ":";
  }

  const std::string line_break = notation.escaped("\n");
  const std::string_view before = text_before(file, place.from);
  const std::string_view line = last_line_of(before);
  if (notation.escapes == 0 && up_to(before, line).ends_with("\r\n")) notation.line_break = "\r\n";
  if (!notation.has_braces) {
    notation.indent.assign(line.size(), ' ');  // the dash of a list's item counts as indentation
  } else if (const auto indent = indent_in(before, line_break)) {
    notation.indent = *indent;
  } else {
    notation.line_break.clear();
    notation.has_commas = true;
  }

  const Span parent = object.key_span().to == 0 ? object.span() : object.key_span();
  const auto outer = indent_in(text_before(file, parent.from), line_break);
  if (outer && outer->size() < notation.indent.size()) notation.step = notation.indent.substr(outer->size());
  return notation;
}

std::string Notation::key(std::string_view name) const {
  const bool is_bare = !quotes_keys && (has_braces ? is_identifier(name) : is_plain_yaml(name));
  return is_bare ? std::string{name} : json_string(name);
}

std::string Notation::value(const Node& node) const {
  if (!is_collection(node)) {
    return std::string{!has_braces && node.is_string() && is_plain_yaml(node.text()) ? node.text() : node.source()};
  }
  if (fits_one_line(node)) {
    Notation flow = *this;
    flow.has_braces = true;
    flow.line_break.clear();
    return node.is_object() ? "{}" : say("[{}]", flow.elements(node));
  }
  if (!has_braces) return node.is_object() ? members(node) : elements(node);
  const Notation inner = deeper(step);
  return node.is_object() ? bracketed('{', inner.members(node), '}') : bracketed('[', inner.elements(node), ']');
}

std::string Notation::member(std::string_view name, const Node& node) const {
  if (has_braces || fits_one_line(node)) return say("{}{}{}", key(name), assignment, value(node));
  const Notation inner = deeper(step);
  return say("{}:{}{}", key(name), inner.separator(), inner.value(node));
}

std::string Notation::separator() const {
  if (line_break.empty()) return assignment == ":" ? "," : ", ";
  return say("{}{}{}", has_braces && has_commas ? "," : "", line_break, indent);
}

std::string Notation::escaped(std::string text) const {
  for (int level = 0; level < escapes; ++level) {
    text = json_string(text);
    text = text.substr(1, text.size() - 2);
  }
  return text;
}

Notation Notation::deeper(std::string_view by) const {
  Notation inner = *this;
  inner.indent += by;
  return inner;
}

std::string Notation::members(const Node& object) const {
  std::string text;
  for (const Node& child : object) text += (text.empty() ? "" : separator()) + member(child.key(), child);
  return text;
}

std::string Notation::elements(const Node& array) const {
  Notation list = *this;
  list.has_commas = true;
  std::string text;
  for (const Node& child : array) {
    if (!text.empty()) text += list.separator();
    text += has_braces ? value(child) : "- " + deeper("  ").value(child);
  }
  return text;
}

std::string Notation::bracketed(char opening, std::string_view inside, char closing) const {
  if (!line_break.empty())
    return opening + say("{}{}{}{}{}{}", line_break, indent, step, inside, line_break, indent) + closing;
  const std::string_view padding = assignment == ":" || opening == '[' ? "" : " ";
  return opening + say("{}{}{}", padding, inside, padding) + closing;
}

}  // namespace flowquota::document
