#pragma once

#include <string>
#include <string_view>

#include "base/json_writer.hpp"

// Public calls that abort unless the reply is JSON in UTF-8 whose spans lie within the text. Input that is not UTF-8
// breaks the API's contract, so only the sanitizers judge those calls.
namespace flowquota::fuzz {

/// The request may be malformed.
void call(std::string_view name, std::string_view request);

/// No text may make the request malformed. `more_fields` is JSON without the braces.
void call_with_text(std::string_view name, std::string_view text, std::string_view more_fields = {});

/// `answer`, whose edits must be in order and apart. Those of a fix that is enough must give a text that is accepted.
void call_and_mend(std::string_view text, std::string_view more_fields);

/// As `call_with_text`, for files. In `input`, each line that starts with "=== " names the file that follows it.
void call_with_files(std::string_view name, std::string_view input, std::string_view more_fields = {});

/// `dryRun` with a short history, which ends an endless loop early.
void dry_run(std::string_view text, std::string_view input);

void require(bool holds, std::string_view claim, std::string_view evidence);

bool is_utf8(std::string_view text);

}  // namespace flowquota::fuzz
