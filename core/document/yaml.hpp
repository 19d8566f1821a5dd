#pragma once

#include <expected>
#include <string_view>

#include "base/host.hpp"
#include "document/json_reader.hpp"
#include "document/source.hpp"

namespace flowquota::document {

/// Bounds the memory of the host's parser. CloudFormation itself takes 1 MB.
inline constexpr std::size_t kMaxYamlBytes = std::size_t{4} * 1024 * 1024;

/// Has the host rewrite `text`, a part of `source`, as one JSON value for each document. `!Sub x` becomes
/// `{"Fn::Sub": x}`. An error's span points into the pasted text.
///
/// The host answers with a line of numbers, then the JSON. Commas separate the numbers, and each four are one piece:
/// its offset and size in the JSON, and its start and end in the question, all in bytes. For a fault the line is `!`
/// and the fault's start and end, and a message follows.
std::expected<Rewrite, SyntaxError> yaml_to_json(const Source& source, std::string_view text, Host& host);

}  // namespace flowquota::document
