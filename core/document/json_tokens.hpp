#pragma once

#include <optional>
#include <string_view>

#include "document/tree.hpp"

// Single tokens of JSON, for the readers of other notations.
namespace flowquota::document {

/// Removes the escape that `text` starts with, and gives its character. Of a faulty one, only the backslash goes.
std::optional<char32_t> take_escape(std::string_view& text);

/// Removes the JSON number that `text` starts with. Nothing is removed when there is none, or no double can hold it.
std::optional<double> take_number(std::string_view& text);

/// The number that is the whole of `text`.
std::optional<double> number_in(std::string_view text);
/// A number, or a string that holds one, as templates and some services write them.
std::optional<double> number_of(const Node& node);

inline bool is_json_number(std::string_view text) { return number_in(text).has_value(); }

}  // namespace flowquota::document
