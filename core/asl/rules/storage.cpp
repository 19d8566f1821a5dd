// A Distributed Map's reader and writer.
#include "asl/rules/review.hpp"
#include "base/utf8.hpp"

namespace flowquota::asl::rules {
namespace {

const Rule kBadStorage{{.id = "invalid-reader-or-writer-resource",
                        .level = Level::refused,
                        .aws_code = kSchemaFailed,
                        .summary = "An ItemReader or a ResultWriter names an action that it cannot use."}};
const Rule kHeadersTooLong{{.id = "csv-headers-too-long",
                            .level = Level::fails,
                            .quota = QuotaId::sfn_csv_header_bytes,
                            .summary = "The CSVHeaders of a reader are too long together."}};
const Rule kDoubtfulReader{
    {.id = "doubtful-reader",
     .level = Level::risk,
     .summary = "An ItemReader lacks a setting that it needs, or has one that AWS may not take."}};
const Rule kEmptyWriter{{.id = "empty-result-writer",
                         .level = Level::fails,
                         .summary = "A ResultWriter has neither a destination nor a WriterConfig."}};

/// A public imitation of Step Functions refuses a longer one. No answer of AWS's is on record.
constexpr std::int64_t kLongestPointer = 1'999;

/// Gives the S3 action, where it is known.
std::string_view check_storage(Review& review, const Node& part, std::string_view actions) {
  const Node& resource = part["Resource"];
  const Integration call = read_integration(resource.text());
  const bool is_plain = call.kind == ResourceKind::optimized && resource.text().ends_with(call.action);
  if (is_plain && call.service == "s3" && is_among(call.action, actions)) return call.action;
  if (resource.is_string() && !resource.has_placeholder()) {
    advise_spelling(
        review.report(kBadStorage, resource.span(), "{} cannot use {}.", part.key(), in_quotes(resource.text())),
        closest_word(is_among(call.action, actions) ? "" : actions, call.action), resource,
        say("Write arn:aws:states:::s3: and then {}.", either_of(actions)));
  }
  return {};
}

void check_headers(Review& review, const Node& headers) {
  std::int64_t bytes = -1;  // no delimiter comes before the first
  for (const Node& header : headers) bytes += 1 + (header.has_placeholder() ? 0 : count_bytes(header.text()).value);
  const std::int64_t limit = review.limit_of(kHeadersTooLong);
  if (bytes <= limit) return;
  review.report(kHeadersTooLong, head_of(headers), "These headers take {} bytes; the limit is {}.", bytes, limit)
      .measuring(bytes, limit)
      .advise("Shorten the names of the columns.");
}

void check_pointer(Review& review, const ItemReader& reader, const Node& pointer) {
  const std::string_view text = Field{pointer, Syntax::jsonata_template}.text();
  if (text.empty() || pointer.has_placeholder()) return;
  if (is_among(reader.input_type, "CSV JSONL PARQUET MANIFEST")) {
    review
        .report(kDoubtfulReader, pointer.key_span(), "ItemsPointer is for JSON, and this reads {}.", reader.input_type)
        .advise("Remove it.");
  } else if (!text.starts_with('/')) {
    review.report(kDoubtfulReader, pointer.span(), "ItemsPointer finds nothing, because it is not a JSON Pointer.")
        .advise(R"(Write each step after a slash, as in "/data/items".)");
  } else if (const Characters length = count_characters(text); length.value > kLongestPointer) {
    review
        .report(kDoubtfulReader, pointer.span(),
                "AWS may refuse this ItemsPointer: it has {} characters, and the limit is said to be {}.", length,
                kLongestPointer)
        .advise("Shorten the keys that lead to the items.");
  }
}

void check_flattening(Review& review, const Node& config, std::string_view action) {
  const Node& transformation = config["Transformation"];
  if (transformation.text() != "LOAD_AND_FLATTEN" || action != "listObjectsV2") return;
  if (review.is_partial || field_like(config, "InputType")) return;
  review
      .report(kDoubtfulReader, transformation.span(), "LOAD_AND_FLATTEN cannot read the objects without an InputType.")
      .advise("Add InputType: CSV, JSON, JSONL or PARQUET.");
}

}  // namespace

void check_reader(Review& review, const ItemReader& reader) {
  const std::string_view action = check_storage(review, *reader.node, "getObject listObjectsV2");
  const Node& config = (*reader.node)["ReaderConfig"];
  const Node& header_location = config["CSVHeaderLocation"];
  if (reader.input_type == "CSV" && action == "getObject" && !config["ManifestType"]) {
    require(review, config, "a CSV reader", "CSVHeaderLocation");
  }
  if (reader.input_type == "JSON" && header_location) {
    report_misplaced(review, header_location, "a reader of JSON");
  } else if (header_location.text() == "GIVEN") {
    require(review, config, "a CSVHeaderLocation of GIVEN", "CSVHeaders");
  }
  check_headers(review, *reader.csv_headers);
  check_pointer(review, reader, config["ItemsPointer"]);
  check_flattening(review, config, action);
}

void check_writer(Review& review, const ResultWriter& writer) {
  const Node& fields = *writer.node;
  check_storage(review, fields, "putObject");
  if (fields.empty() && !review.is_partial) {
    review.report(kEmptyWriter, head_of(fields), "AWS accepts an empty ResultWriter, but the Map then fails.")
        .advise("Remove it, or give it a WriterConfig, or a Resource with a bucket.");
  } else if (writer.arguments || !field_like(fields, "WriterConfig")) {
    require(review, fields, "a ResultWriter that writes to S3", "Resource");
  }
  if (fields["Resource"] && !writer.arguments && !fields["Parameters"] && !fields["Arguments"]) {
    require(review, fields, "a ResultWriter that writes to S3",
            review.state().language == QueryLanguage::jsonata ? "Arguments" : "Parameters");
  }
}

}  // namespace flowquota::asl::rules
