#pragma once

#include <expected>
#include <string>
#include <string_view>

#include "analysis/dry_run/value.hpp"

// Samples as they are pasted. An error is a sentence or two that say where the text goes wrong.
namespace flowquota::dry_run {

/// Also an empty code fence is.
bool is_blank(std::string_view text);

std::expected<document::Tree, std::string> read_pasted_json(std::string_view text);

/// The size is that of the text between its first and last token, with a line end counted as one byte.
std::expected<Value, std::string> read_input(std::string_view text);

/// The items that an ItemReader with this ReaderConfig takes from a file: an array, or an object of them by key.
std::expected<Value, std::string> read_items_file(std::string_view text, const asl::ItemReader& reader);

/// Gives the objects of a bucket listing, as S3 returns them, the shape in which a Map's reader hands them on.
Value as_reader_gives(const Value& items, const asl::State& map);

}  // namespace flowquota::dry_run
