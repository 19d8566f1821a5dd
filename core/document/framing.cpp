#include "document/framing.hpp"

#include <algorithm>

#include "document/scanning.hpp"

namespace flowquota::document {
namespace {

constexpr std::string_view kByteOrderMark = "\uFEFF";
/// Keys that no error message starts a line with.
constexpr std::string_view kYamlLandmarks =
    "StartAt States Resources AWSTemplateFormatVersion Properties stepFunctions definition swf events Quotas "
    "TemplateBody";

std::string_view take_fence(std::string_view& line) {
  line = trim_start(line);
  if (!line.starts_with("```") && !line.starts_with("~~~")) return {};
  return take(line, line.find_first_not_of(line.front()));
}

/// Removes the lines up to the closing fence, or all of them, and returns the text before that fence.
std::string_view take_fenced(std::string_view& rest, std::string_view fence) {
  const std::string_view start = rest;
  while (!rest.empty()) {
    const std::string_view line = trim(take_line(rest));
    if (!line.ends_with(fence)) continue;
    // Chat tools let the fence share the last line.
    const std::size_t content = line.find_last_not_of(fence.front()) + 1;
    if (content == 0 || line[content - 1] == '}') return up_to(start, line.substr(content));
  }
  return start;
}

bool is_prompt(std::string_view line) {
  std::string_view rest = line;
  const std::string_view first = take_listed(rest);
  if (is_among(first, "$ % > ❯ ➜ λ PS PS> aws (END)") ||
      first.substr(std::min<std::size_t>(1, first.size())).starts_with(":\\")) {
    return true;
  }
  if (line.starts_with('{') || line.starts_with('"') || line.starts_with("[{") || first.ends_with(':')) return false;
  const bool is_login = first.contains('@') && (line.contains('$') || line.contains('%') || line.contains('#'));
  return is_login || first.ends_with('$') || line.contains("$ aws ") || line.contains("% aws ") ||
         line.contains("> aws ") || line.starts_with("# aws ");
}

/// Removes a word, or a string in quotes, and returns its text.
std::string_view take_name(std::string_view& text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return take_word(text, "-");
  const char quote = take(text, 1).front();
  const std::string_view name = take(text, text.find(quote));
  take(text, 1);
  return name;
}

/// The key that a line of YAML starts with, or empty.
std::string_view yaml_key(std::string_view line) {
  line = trim_start(line);
  skip(line, "- ");
  const std::string_view key = take_name(line);
  return line == ":" || line.starts_with(": ") || line.starts_with(":\t") ? key : std::string_view{};
}

/// Error messages look like YAML too ("ThrottlingException: Rate exceeded"), so it takes a key that is ours, or the
/// plain lower-case keys of an API request.
bool is_yaml(std::string_view text) {
  std::string_view start = after_comments(text);
  const std::string_view first_key = yaml_key(take_line(start));
  if (start.starts_with('{')) return false;  // a heading above JSON
  bool is_request = true;
  bool has_key = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::string_view key = yaml_key(line);
    // Quoted keys after prose are those of JSON.
    const bool is_json = first_key.empty() && !is_letter(byte_at(trim_start(line), 0));
    if (is_among(key, kYamlLandmarks) && !is_json && !trim(line).ends_with(',')) return true;
    if (line.empty() || std::string_view{" \t#-"}.contains(line.front())) continue;
    has_key = true;
    is_request = is_request && is_lower(byte_at(key, 0));
  }
  return is_request && has_key && !is_among(first_key, "error errorType errorMessage cause message panic");
}

bool is_hcl(std::string_view text) {
  if (text.starts_with("<<") || text.starts_with("jsonencode(")) return true;
  if (skip(text, "${")) return trim_start(text).starts_with("jsonencode(");
  const bool is_object = skip(text, "{");
  text = after_comments(text);
  const std::string_view first = take_name(text);
  text = trim_start(text);
  if (text.starts_with('='))
    return (is_object || first == "definition" || text.contains("StartAt")) && !text.starts_with("=>");
  if (is_object || !is_lower(byte_at(first, 0))) return false;
  while (text.starts_with('"')) {
    take_name(text);
    text = trim_start(text);
  }
  return text.starts_with('{') &&
         is_among(first, "resource module locals data variable output provider terraform import moved removed check");
}

bool is_json(std::string_view text) {
  if (text.starts_with('{')) return true;
  // Log lines start with a bracket too: "[ERROR] …", "[2026-01-05] …".
  if (skip(text, "[")) {
    text = after_comments(text);
    take_word(text, "-.");
    return text.empty() || trim(text) == "]" || std::string_view{"{[\",'"}.contains(text.front());
  }
  if (!skip(text, "\"")) return false;
  if (trim_start(text).starts_with('{') || text.starts_with('\\')) return true;
  // Fields that were copied without their braces are broken JSON, though they start as YAML could.
  const std::string_view line = trim(take_line(text));
  return line.ends_with("\",") || line.ends_with(": {") || line.ends_with(":{") || line.contains("\":\"");
}

}  // namespace

std::vector<std::string_view> content_blocks(std::string_view text) {
  while (skip(text, kByteOrderMark)) {
  }
  const std::string_view trimmed = trim(text);
  if (trimmed.starts_with('{')) return {text};
  std::vector<std::string_view> blocks;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = take_line(rest);
    const bool is_indented = is_space(byte_at(line, 0));
    const std::string_view fence = take_fence(line);
    if (fence.empty()) continue;
    // An indented fence after content is inside that content: a description in a template, say.
    if (is_indented && blocks.empty() && syntax_of(up_to(text, fence)) != Syntax::none) break;
    if (line.starts_with('{')) rest = text.substr(up_to(text, line).size());
    blocks.push_back(take_fenced(rest, fence));
  }
  if (!blocks.empty()) return blocks;
  // As a shell argument or inline code.
  const bool is_wrapped =
      (trimmed.starts_with("'{") && trimmed.ends_with("}'")) || (trimmed.starts_with("`{") && trimmed.ends_with("}`"));
  return {is_wrapped ? trimmed.substr(1, trimmed.size() - 2) : text};
}

std::string_view unframed(std::string_view text) { return content_blocks(text).front(); }

std::string_view after_prompts(std::string_view text) {
  constexpr std::size_t kTellingBytes = 200;  // minified JSON is one long line
  for (bool is_continued = false; !text.empty();) {
    std::string_view start = text.substr(0, kTellingBytes);
    const std::string_view line_start = trim(take_line(start));
    if (!is_continued && !line_start.empty() && !is_prompt(line_start)) break;
    is_continued = trim(take_line(text)).ends_with('\\');
  }
  return text;
}

Syntax syntax_of(std::string_view text) {
  const std::string_view start = after_comments(text);
  if (is_hcl(start)) return Syntax::hcl;
  if (is_json(start)) return Syntax::json;
  std::string_view lines = start;
  return take_line(lines) == "---" || is_yaml(text) ? Syntax::yaml : Syntax::none;
}

Syntax syntax_of_file(std::string_view name, std::string_view text) {
  if (text.contains('\0')) return Syntax::none;
  if (name.ends_with(".tf") || name.ends_with(".tofu")) return Syntax::hcl;
  const Syntax shown = syntax_of(text);
  if (shown == Syntax::hcl || (shown == Syntax::json && !name.ends_with(".yaml") && !name.ends_with(".yml")))
    return shown;
  if (name.contains(".yaml") || name.contains(".yml")) return Syntax::yaml;
  return shown == Syntax::none && name.ends_with(".json") && !trim(text).empty() ? Syntax::json : shown;
}

std::string_view first_directive(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.starts_with("%{") || line.starts_with("{%") || line.starts_with("{{")) return line;
  }
  return {};
}

std::string_view from_embedded_definition(std::string_view text) {
  if (!text.contains("StartAt")) return text.substr(text.size());
  for (take(text, text.find('{')); !text.empty(); take(text, text.find('{', 1))) {
    std::string_view inside = trim_start(text.substr(1, 200));
    if (is_among(take_name(inside), "StartAt States Comment QueryLanguage Version TimeoutSeconds") &&
        inside.starts_with(':'))
      break;
  }
  return text;
}

}  // namespace flowquota::document
