#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Small steps over text that the readers share. Every result is a part of its argument, so it keeps its position.
namespace flowquota::document {

constexpr bool is_space(char byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }
constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_letter(char byte) { return is_upper(byte) || is_lower(byte); }
constexpr bool is_word_byte(char byte) { return is_letter(byte) || is_digit(byte) || byte == '_'; }
constexpr char to_lower(char byte) { return is_upper(byte) ? static_cast<char>(byte - 'A' + 'a') : byte; }

/// The byte at `index`, or 0 past the end.
constexpr char byte_at(std::string_view text, std::size_t index) { return index < text.size() ? text[index] : '\0'; }

/// Removes up to `size` bytes from the front of `text`, and returns them.
std::string_view take(std::string_view& text, std::size_t size);
/// Removes the first line and its line break, and returns the line.
std::string_view take_line(std::string_view& text);
/// Removes the letters, digits, underscores and bytes of `also` that `text` starts with, and returns them.
std::string_view take_word(std::string_view& text, std::string_view also = {});
/// Removes `prefix` if it is there.
bool skip(std::string_view& text, std::string_view prefix);

std::string_view trim_start(std::string_view text);
std::string_view trim(std::string_view text);
/// Leaves out the spaces and the `#`, `//` and `/* */` comments that `text` starts with.
std::string_view after_comments(std::string_view text);
/// From the start of `first` to the start of `rest`, which is a later part of the same text.
std::string_view up_to(std::string_view first, std::string_view rest);

std::string in_lower_case(std::string_view text);

// Short lists are written as words with spaces between them.
std::string_view take_listed(std::string_view& words);
bool is_among(std::string_view word, std::string_view words);

}  // namespace flowquota::document
