#include "document/yaml.hpp"

#include <algorithm>
#include <charconv>
#include <string>
#include <utility>
#include <vector>

#include "base/wording.hpp"
#include "document/scanning.hpp"

namespace flowquota::document {
namespace {

std::uint32_t take_offset(std::string_view& numbers) {
  std::uint32_t offset = 0;
  const char* const end = std::from_chars(numbers.data(), numbers.data() + numbers.size(), offset).ptr;
  take(numbers, static_cast<std::size_t>(end - numbers.data()) + 1);
  return offset;
}

std::string_view take_part_of(std::string_view text, std::string_view& numbers) {
  const std::size_t from = std::min<std::size_t>(take_offset(numbers), text.size());
  return text.substr(from, take_offset(numbers) - from);
}

}  // namespace

std::expected<Rewrite, SyntaxError> yaml_to_json(const Source& source, std::string_view text, Host& host) {
  std::string_view lines = text;
  const Span first_line = source.span_of(take_line(lines));
  if (text.size() > kMaxYamlBytes) {
    return std::unexpected{SyntaxError{
        .span = first_line,
        .message = say("This YAML has {} bytes, and flowquota reads {} at most. Paste only the state machine, or JSON.",
                       text.size(), kMaxYamlBytes),
        .too_large = true}};
  }
  const auto answer = host.ask(HostService::yaml_to_json, text);
  if (!answer) {
    return std::unexpected{
        SyntaxError{.span = first_line,
                    .message = "This looks like YAML, which was not read: no YAML parser is at hand. Use JSON."}};
  }
  std::string_view rest = *answer;
  std::string_view numbers = take_line(rest);
  if (skip(numbers, "!")) {
    return std::unexpected{
        SyntaxError{.span = source.span_of(take_part_of(text, numbers)), .message = std::string{rest}}};
  }
  std::vector<Piece> pieces;
  while (!numbers.empty()) {
    Piece& piece = pieces.emplace_back();
    piece.at = take_offset(numbers);
    piece.size = take_offset(numbers);
    piece.origin = source.span_of(take_part_of(text, numbers));
  }
  return Rewrite{std::string{rest}, std::move(pieces)};
}

}  // namespace flowquota::document
