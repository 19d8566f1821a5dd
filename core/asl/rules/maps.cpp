// Map states: their mode, concurrency and Label, and a Distributed Map's batcher.
#include "asl/rules/review.hpp"
#include "request/names.hpp"

namespace flowquota::asl::rules {
namespace {

const Rule kInlineConcurrency{{.id = "inline-map-concurrency-capped",
                               .level = Level::risk,
                               .quota = QuotaId::sfn_inline_map_concurrency,
                               .summary = "An inline Map asks for more concurrency than it gets."}};
const Rule kRunConcurrency{{.id = "distributed-map-concurrency-capped",
                            .level = Level::risk,
                            .quota = QuotaId::sfn_map_run_concurrency,
                            .summary = "A Distributed Map asks for more concurrency than it gets."}};
const Rule kNeedsDistributed{{.id = "field-needs-distributed-map",
                              .level = Level::risk,
                              .summary = "An inline Map has a reader, a batcher, a writer or a failure tolerance."}};
const Rule kUnsizedBatcher{
    {.id = "batcher-without-size",
     .level = Level::risk,
     .summary = "An ItemBatcher has neither of the two sizes, though AWS's guide asks for one."}};
const Rule kBadLabel{{.id = "invalid-map-label",
                      .level = Level::refused,
                      .aws_code = "INVALID_LABEL_NAME",
                      .summary = "A Map's Label is empty, too long, or has a character that names may not have."}};
const Rule kRepeatedLabel{{.id = "duplicate-map-label",
                           .level = Level::refused,
                           .aws_code = "DUPLICATE_LABEL_NAME",
                           .summary = "Two Maps share a Label."}};

void check_concurrency(Review& review, const State& map) {
  const Node& field = map.map.max_concurrency.node();
  const Rule& rule = map.is_distributed_map() ? kRunConcurrency : kInlineConcurrency;
  const std::int64_t asked = field.integer().value_or(0);
  const std::int64_t limit = review.limit_of(rule);
  if (asked <= limit) return;
  review
      .report(rule, field.span(), "MaxConcurrency is {}, but {} runs at most {} at once.", asked,
              map.is_distributed_map() ? "a Distributed Map" : "an inline Map", limit)
      .measuring(asked, limit)
      .advise(map.is_distributed_map()
                  ? "Lower it to {}. To get through the items faster, give each child several with an ItemBatcher."
                  : "Lower it to {}, or make this a Distributed Map.",
              limit);
}

void check_inline(Review& review, const State& map, const Node& config) {
  if (const Node& type = config["ExecutionType"]; type && config["Mode"]) {
    report_misplaced(review, type, "the ProcessorConfig of an inline Map");
  }
  if (const Node& field = map.map.distributed_only_field()) {
    review
        .report(kNeedsDistributed, field.key_span(), "{} is for Distributed Maps, and this Map is inline.", field.key())
        .advise(R"(Remove it, or give the ItemProcessor a ProcessorConfig with "Mode": "DISTRIBUTED".)");
  }
}

void check_mode(Review& review, const State& map) {
  if (map.inner_scopes.empty()) return;
  const Node& config = (*review.machine.scope(map.inner_scopes.front()).node)["ProcessorConfig"];
  const Node& mode = config["Mode"];
  if (map.is_distributed_map()) {
    check_standard_only(review, map, mode);
    require(review, config, "a Distributed Map", "ExecutionType");
  } else if (!config || mode.text() == "INLINE" || (config.is_object() && !field_like(config, "Mode"))) {
    check_inline(review, map, config);
  } else {
    return;  // a fault or a placeholder leaves the mode open
  }
  check_concurrency(review, map);
}

void check_label(Review& review, const Node& label) {
  if (!label.is_string()) return;
  // The rules for names decide, but in a definition AWS gives their faults a code of its own.
  Findings faults;
  request::check_value(catalogue::ShapeId::sfn_map_label, "The Label", label, review.quotas, faults);
  for (const Finding& fault : faults.all()) {
    Finding& finding = review.report(*fault.rule, label.span(), "");
    finding = fault;
    if (fault.rule->level == Level::refused) finding.rule = &kBadLabel;
    if (finding.advice.empty()) finding.advise("Choose a short Label of letters, digits, - and _.");
    finding.about(review.state().name);
  }
  if (review.labels.add(label.text(), review.state_id()) == review.state_id()) return;
  review.report(kRepeatedLabel, label.span(), "Another Map has the Label {} too.", in_quotes(label.text()))
      .advise("Give each Map its own.");
}

void check_batcher(Review& review, const Node& batcher) {
  for (const Node& field : batcher) {
    if (!is_among(field.key(), "BatchInput BatchInput.$ Comment")) return;
  }
  if (review.is_partial) return;
  review
      .report(kUnsizedBatcher, head_of(batcher), "The Map may fail, because this ItemBatcher sets no size for a batch.")
      .advise("Add MaxItemsPerBatch or MaxInputBytesPerBatch.");
}

}  // namespace

void check_map(Review& review, const State& map) {
  check_mode(review, map);
  check_label(review, map["Label"]);
  if (map.map.reader.node->is_object()) check_reader(review, map.map.reader);
  if (map.map.batcher.node->is_object()) check_batcher(review, *map.map.batcher.node);
  if (map.map.writer.node->is_object()) check_writer(review, map.map.writer);
}

}  // namespace flowquota::asl::rules
