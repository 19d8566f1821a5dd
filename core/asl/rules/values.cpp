// What a field holds: its kind, its range, and whatever stands inside it.
#include "asl/rules/schema.hpp"
#include "asl/timestamp.hpp"
#include "document/json_tokens.hpp"

namespace flowquota::asl::rules {
namespace {

using document::Kind;

const Rule kWrongType{{.id = "wrong-value-type",
                       .level = Level::refused,
                       .aws_code = kSchemaFailed,
                       .summary = "A value has the wrong JSON type, such as a string for a number."}};
const Rule kUnknownWord{{.id = "unknown-value",
                         .level = Level::refused,
                         .aws_code = kSchemaFailed,
                         .summary = "A value is not one of those that its field allows, such as a state's Type."}};
const Rule kEmptyList{{.id = "empty-list",
                       .level = Level::refused,
                       .aws_code = kSchemaFailed,
                       .summary = "States, Choices, Branches, ErrorEquals, And, Or or CSVHeaders is empty."}};
const Rule kTooSmall{{.id = "number-too-small",
                      .level = Level::refused,
                      .aws_code = kSchemaFailed,
                      .summary = "A number is below its field's minimum."}};
const Rule kTooLarge{{.id = "number-too-large",
                      .level = Level::refused,
                      .aws_code = kSchemaFailed,
                      .summary = "A number is above its field's maximum: a Wait, a timeout, a retrier's setting, "
                                 "MaxItems, a batch size or a percentage."}};
const Rule kBadTimestamp{{.id = "invalid-timestamp",
                          .level = Level::refused,
                          .aws_code = kSchemaFailed,
                          .summary = "A timestamp is not in RFC 3339 form."}};

const Rule kDefaultAssumed{
    {.id = "setting-assumed",
     .level = Level::note,
     .summary = "A setting of a Retry, or a Map's mode, is a placeholder and was taken to have its default.",
     .unchecked = true}};

/// The records hold other placeholders as ranges, but for these they have just one value.
void check_default_assumed(Review& review, const Node& field, const FieldSpec& spec, Place place) {
  const bool is_setting = spec.holds == Holds::integer || spec.holds == Holds::number || spec.holds == Holds::word;
  if (!is_setting || (place != Place::retrier && place != Place::processor_config)) return;
  review
      .report(kDefaultAssumed, field.span(), "The value of {} is unknown, so {} was taken to have its default.",
              in_quotes(field.text()), spec.name)
      .advise("To be sure, check the definition with the value that it is deployed with.");
}

void report_wrong_type(Review& review, const Node& value, std::string_view label, std::string_view wanted) {
  if (value.has_placeholder()) return;
  const std::string_view text = value.text();
  std::string_view advice = "Write {} here.";
  if (text.starts_with("{%")) {
    advice = "Write {} here. An expression works only in a JSONata state, and not in every field.";
  } else if (text.starts_with('$')) {
    const bool is_jsonata = review.state_id() != kNoState && review.state().language == QueryLanguage::jsonata;
    advice = is_jsonata ? "Write {} here. An expression stands between {% and %}."
                        : "Write {} here. A path needs a field whose name ends in Path.";
  } else if (document::is_json_number(text) || text == "true" || text == "false") {
    advice = "Write {} here, without quotes.";
  }
  const std::string_view found = value.is_number() ? value.source() : describe(value.kind());
  review.report(kWrongType, value.span(), "{} must be {}, not {}.", label, wanted, found).advise(advice, wanted);
}

void check_number(Review& review, const Node& field, const FieldSpec& spec) {
  const bool is_whole = spec.holds == Holds::integer;
  if (is_whole ? !field.integer() : !field.is_number()) {
    report_wrong_type(review, field, spec.name, is_whole ? "a whole number" : "a number");
    return;
  }
  if (spec.holds == Holds::any_number) return;
  const double value = *field.number();
  const std::int64_t most = spec.quota ? review.quotas.limit(*spec.quota) : std::int64_t{spec.most};
  if (value < spec.least) {
    review.report(kTooSmall, field.span(), "{} is {}; the minimum is {}.", spec.name, field.source(), spec.least)
        .measuring(value, spec.least)
        .advise("Use {} or more.", spec.least);
  } else if (most > 0 && value > static_cast<double>(most)) {
    review.report(kTooLarge, field.span(), "{} is {}; the maximum is {}.", spec.name, field.source(), most)
        .measuring(value, most)
        .advise("Use {} or less.", most)
        .quota = spec.quota;
  }
}

void check_timestamp(Review& review, const Node& field) {
  if (!expect_kind(review, field, Kind::string, field.key())) return;
  if (field.has_placeholder() || read_timestamp(field.text())) return;
  review.report(kBadTimestamp, field.span(), "{} is not an RFC 3339 timestamp.", in_quotes(field.text()))
      .advise("Write a real date as 2030-01-31T08:00:00Z, with an upper-case T, and Z or an offset such as +01:00.");
}

void check_not_empty(Review& review, const Node& field) {
  if (!field.empty() || review.is_partial) return;
  review.report(kEmptyList, field.span(), "{} is empty.", field.key()).advise("Give it at least one entry.");
}

void check_list(Review& review, const Node& field, const FieldSpec& spec, Site site) {
  review.assigns_unknown_names |= field.has_placeholder() && (spec.name == "Catch" || spec.name == "Choices");
  if (!expect_kind(review, field, Kind::array, spec.name)) return;
  if (spec.holds == Holds::handlers) {
    check_error_names(review, field);
  } else {
    check_not_empty(review, field);
  }
  for (const Node& entry : field) {
    if (!expect_kind(review, entry, spec.holds == Holds::texts ? Kind::string : Kind::object, "Each entry")) continue;
    if (spec.holds == Holds::objects || spec.holds == Holds::handlers) {
      check_object(review, entry, {.place = spec.inner, .language = site.language});
    }
  }
}

Outcome outcome_in(const FieldSpec& spec, Place place) {
  if (spec.name != "Output" && spec.name != "Assign") return Outcome::none;
  if (place == Place::catcher) return Outcome::error_output;
  return place == Place::task || place == Place::parallel || place == Place::map ? Outcome::result : Outcome::none;
}

void check_payload(Review& review, const Node& field, const FieldSpec& spec, Site site) {
  if (spec.holds == Holds::items && !field.is_array() && !field.is_object()) {
    report_wrong_type(review, field, spec.name, "an array, an object or an expression");
    return;
  }
  if (spec.holds == Holds::assignment) {
    if (!expect_kind(review, field, Kind::object, spec.name)) return;
    check_assign_size(review, field);
  } else if (spec.holds == Holds::payload) {
    check_payload_size(review, field);
  }
  if (site.language) check_template(review, field, *site.language, outcome_in(spec, site.place));
}

bool stands_for_value(Review& review, const Node& field, const FieldSpec& spec, Site site) {
  if (!spec.takes_expression || site.language == QueryLanguage::jsonpath) return false;
  return note_jsonata(review, field, Outcome::none);
}

}  // namespace

bool expect_kind(Review& review, const Node& value, Kind kind, std::string_view label) {
  if (value.kind() != kind) report_wrong_type(review, value, label, describe(kind));
  return value.kind() == kind;
}

void check_word(Review& review, const Node& field, std::string_view words) {
  if (!expect_kind(review, field, Kind::string, field.key())) return;
  if (field.has_placeholder() || is_among(field.text(), words)) return;
  advise_spelling(review.report(kUnknownWord, field.span(), "{} cannot be {}.", field.key(), in_quotes(field.text())),
                  closest_word(words, field.text()), field, say("Use {}.", either_of(words)));
}

void check_value(Review& review, const Node& field, const FieldSpec& spec, Site site) {
  if (stands_for_value(review, field, spec, site)) return;
  if (field.has_placeholder()) check_default_assumed(review, field, spec, site.place);
  const auto is = [&](Kind kind) { return expect_kind(review, field, kind, spec.name); };
  switch (spec.holds) {
    case Holds::text:
      is(Kind::string);
      break;
    case Holds::constant_text:
      if (is(Kind::string) && site.language == QueryLanguage::jsonpath) check_constant_text(review, field);
      break;
    case Holds::word:
      check_word(review, field, spec.words);
      break;
    case Holds::boolean:
      is(Kind::boolean);
      break;
    case Holds::integer:
    case Holds::number:
    case Holds::any_number:
      check_number(review, field, spec);
      break;
    case Holds::timestamp:
      check_timestamp(review, field);
      break;
    case Holds::path:
    case Holds::path_or_null:
      if ((!field.is_null() || spec.holds == Holds::path) && is(Kind::string)) {
        check_path(review, field, spec.use);
      }
      break;
    case Holds::path_or_call:
      check_path_or_call(review, field);
      break;
    case Holds::result:
      check_static_result(review, field);
      check_payload_size(review, field);
      break;
    case Holds::payload:
    case Holds::items:
    case Holds::assignment:
      check_payload(review, field, spec, site);
      break;
    case Holds::object:
      if (is(Kind::object)) check_object(review, field, {.place = spec.inner, .language = site.language});
      break;
    case Holds::texts:
    case Holds::objects:
    case Holds::handlers:
    case Holds::scopes:
      check_list(review, field, spec, site);
      break;
    case Holds::scope:
      is(Kind::object);
      break;
    case Holds::states:
      if (is(Kind::object)) check_not_empty(review, field);
      break;
  }
}

}  // namespace flowquota::asl::rules
