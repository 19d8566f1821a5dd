// The size of the definition, and of the constants in it that become payloads or variables.
#include <algorithm>

#include "asl/jsonata_text.hpp"
#include "asl/rules/review.hpp"
#include "base/json_writer.hpp"
#include "base/utf8.hpp"
#include "document/placeholders.hpp"

namespace flowquota::asl::rules {
namespace {

const Rule kDefinitionTooLarge{{.id = "definition-too-large",
                                .level = Level::refused,
                                .quota = QuotaId::sfn_definition_size,
                                .summary = "The definition has too many characters."}};
const Rule kRequestTooLarge{
    {.id = "definition-may-not-fit-request",
     .level = Level::risk,
     .quota = QuotaId::sfn_request_size,
     .summary = "The definition fits its own limit, but perhaps not the request that carries it."}};
const Rule kPayloadTooLarge{{.id = "constant-payload-too-large",
                             .level = Level::fails,
                             .quota = QuotaId::sfn_payload_bytes,
                             .aws_code = kDataLimitError,
                             .summary = "The constants of a Result, Parameters, Arguments, Output or selector exceed "
                                        "the payload limit by themselves."}};
const Rule kResultTooLarge{{.id = "constant-result-too-large-before-filter",
                            .level = Level::risk,
                            .quota = QuotaId::sfn_payload_bytes,
                            .summary = "A constant result exceeds the payload limit, but the state then filters or "
                                       "discards it."}};
const Rule kVariableTooLarge{{.id = "constant-variable-too-large",
                              .level = Level::fails,
                              .quota = QuotaId::sfn_variable_bytes,
                              .aws_code = kDataLimitError,
                              .summary = "The constants of one variable exceed its limit."}};
const Rule kAssignTooLarge{{.id = "constant-assign-too-large",
                            .level = Level::fails,
                            .quota = QuotaId::sfn_assign_bytes,
                            .aws_code = kDataLimitError,
                            .summary = "The constants of one Assign exceed its limit together."}};

constexpr std::string_view kUseStorage = "Keep the data in S3, and pass its key.";

/// What a JSON text gains as a string: the later bytes of long characters, and a backslash for each escape.
std::int64_t bytes_beyond_characters(std::string_view json) {
  std::uint32_t more = 0;
  for (const char letter : json) {
    const auto byte = static_cast<unsigned char>(letter);
    more += static_cast<std::uint32_t>(byte < ' ') + static_cast<std::uint32_t>(byte == '"') +
            static_cast<std::uint32_t>(byte == '\\') + static_cast<std::uint32_t>((byte & 0xC0U) == 0x80U);
  }
  return more;
}

/// Of the compact JSON that a value becomes, where whatever is worked out later takes one byte.
/// `language` is empty for a value that is taken as it is.
std::int64_t least_bytes(const Node& value, std::optional<QueryLanguage> language) {
  const bool is_jsonpath = language == QueryLanguage::jsonpath;
  if (value.kind() == document::Kind::unknown || (is_jsonpath && value.key().ends_with(".$")) ||
      (language == QueryLanguage::jsonata && jsonata_source(value.text()))) {
    return 1;
  }
  if (value.has_placeholder()) {
    const std::string certain = document::without_placeholders(value.text());
    return certain.empty() ? 1 : quoted_bytes(certain);
  }
  if (value.is_string()) return quoted_bytes(value.text());
  if (!value.is_object() && !value.is_array()) return count_bytes(value.source()).value;
  std::int64_t bytes = value.empty() ? 2 : 1;
  for (const Node& part : value) {
    bytes += least_bytes(part, language) + 1;
    if (value.is_object()) bytes += quoted_bytes(is_jsonpath ? without_dollar(part.key()) : part.key()) + 1;
  }
  return bytes;
}

/// A value's text as written is never shorter than what it becomes, so most values need no measuring.
bool surely_fits(const Node& value, std::int64_t limit) { return count_bytes(value.source()).value <= limit; }

/// AWS is known to measure a Task's parameters and a state's output, but not the steps between them.
bool is_filtered_first(const State& state, const Node& field) {
  const bool is_result = state.type == StateType::pass || field.key() == "ResultSelector";
  return is_result && (state.data.result_path.is_null() || !is_whole(state.data.output_path));
}

}  // namespace

void check_definition_size(Review& review, Characters size) {
  const Node& root = review.machine.root();
  if (const std::int64_t limit = review.limit_of(kDefinitionTooLarge); size.value > limit) {
    review.report(kDefinitionTooLarge, head_of(root), "The definition has {} characters; the limit is {}.", size, limit)
        .measuring(size, limit)
        .advise("Remove the indentation, move constants to S3, or move a part into a machine of its own.");
    return;
  }
  const std::int64_t safe = review.quotas.safe_limit(QuotaId::sfn_request_size);
  const std::string_view text = root.source();
  if (size.value + count_bytes(text).value <= safe) return;  // escaping at most doubles valid JSON
  const std::int64_t bytes = size.value + bytes_beyond_characters(text) + 2;
  if (bytes <= safe) return;
  review
      .report(kRequestTooLarge, head_of(root),
              "AWS may refuse this definition: escaped inside a request it takes {} bytes, and only {} surely fit.",
              bytes, safe)
      .measuring(bytes, safe)
      .advise("Remove the indentation: every quote and line break counts twice.");
}

void check_payload_size(Review& review, const Node& field) {
  const std::int64_t limit = review.limit_of(kPayloadTooLarge);
  if (surely_fits(field, limit)) return;
  const State& state = review.state();
  const std::int64_t bytes = least_bytes(field, field.key() == "Result" ? std::nullopt : std::optional{state.language});
  if (bytes <= limit) return;
  review
      .report(is_filtered_first(state, field) ? kResultTooLarge : kPayloadTooLarge, head_of(field),
              "{} is too large: it has at least {} bytes, and the limit for a payload is {}.", field.key(), bytes,
              limit)
      .measuring(bytes, limit)
      .advise(kUseStorage);
}

void check_assign_size(Review& review, const Node& assign) {
  const std::int64_t each_limit = review.limit_of(kVariableTooLarge);
  const std::int64_t total_limit = review.limit_of(kAssignTooLarge);
  if (surely_fits(assign, std::min(each_limit, total_limit))) return;
  std::int64_t total = 0;  // of the variables without a message of their own
  for (const Node& variable : assign) {
    const std::int64_t bytes = least_bytes(variable, review.state().language);
    if (bytes <= each_limit) {
      total += bytes;
      continue;
    }
    review
        .report(kVariableTooLarge, head_of(variable),
                "{} is too large: it has at least {} bytes, and the limit for a variable is {}.",
                in_quotes(variable.key()), bytes, each_limit)
        .measuring(bytes, each_limit)
        .advise(kUseStorage);
  }
  if (total <= total_limit) return;
  review
      .report(kAssignTooLarge, head_of(assign),
              "This Assign is too large: it sets at least {} bytes, and the limit is {}.", total, total_limit)
      .measuring(total, total_limit)
      .advise("Assign some of them in another state.");
}

}  // namespace flowquota::asl::rules
