#include "analysis/dry_run/jsonata_exchange.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/dry_run/base64.hpp"
#include "analysis/dry_run/digest.hpp"
#include "analysis/dry_run/functions.hpp"
#include "asl/jsonata_text.hpp"
#include "asl/scanner.hpp"
#include "document/scanning.hpp"

namespace flowquota::dry_run {
namespace {

constexpr std::int64_t kWorkPerQuestion = 600;
constexpr std::int64_t kWorkPerEvaluationStep = 16;

struct NamedLimit {
  std::string_view name;
  QuotaId quota;
};

constexpr auto kLimits = std::to_array<NamedLimit>({{"seconds", QuotaId::sfn_jsonata_seconds},
                                                    {"depth", QuotaId::sfn_jsonata_depth},
                                                    {"padLength", QuotaId::sfn_jsonata_pad_length},
                                                    {"rangeItems", QuotaId::sfn_jsonata_range_items},
                                                    {"memoryBytes", QuotaId::sfn_jsonata_memory_bytes}});

/// The name after a dot; empty when the text goes on in any other way, and so may read every member.
std::string_view take_member(asl::Scanner& scanner) {
  return scanner.take(".") ? scanner.take_while(asl::is_word_letter) : "";
}

Value string_if(const std::optional<std::string>& text) { return text ? Value::string(*text) : Value{}; }

}  // namespace

Value JsonataExchange::answer(const Node& field) {
  Guard& guard = run_.guard;
  if (next_answer_ == answers_.size()) {
    if (!run_.scenario.has_evaluator) guard.stop(Stop::no_evaluator, "JSONata without the JavaScript package");
    asked_.push_back(&field);
    return {};
  }
  const Answer& answer = answers_[next_answer_++];
  if (answer.value) return answer.value;
  // Double braces also open an object in a function's body, so only a syntax error or "${" points to a placeholder.
  if (field.has_placeholder() && (answer.error.text().starts_with("S0") || field.text().contains("${"))) {
    guard.stop(Stop::placeholder);
  }
  if (answer.provenance.origin == Origin::derived) guard.stop(Stop::missing_sample).stand_in = answer.provenance.state;
  Fault& fault = guard.fail(asl::kEvaluationError,
                            say("The JSONata expression {} failed: {}",
                                in_quotes(document::trim(*asl::jsonata_source(field.text()))), answer.error.text()));
  for (const NamedLimit& limit : kLimits) {
    if (limit.name == answer.limit.text()) fault.quota = limit.quota;
  }
  return {};
}

void JsonataExchange::ask(const Strand& strand, const Value& result) {
  if (run_.patterns.has_questions() && !run_.guard.is_stopped_by(Stop::budget)) {
    run_.guard.take();  // whatever went wrong may be for want of those answers
    if (run_.guard.spend(kWorkPerQuestion)) run_.guard.raise({.reach = Reach::turn});
  }
  if (asked_.empty()) return;
  for (const Node* field : asked_) bind_names_in(field->text(), strand, result);
  if (run_.guard.spend(kWorkPerQuestion)) run_.guard.raise({.reach = Reach::turn});
}

void JsonataExchange::settle() {
  run_.patterns.forget();
  asked_.clear();
  bindings_.clear();
  answers_.clear();
  next_answer_ = 0;
}

/// Binds whatever the text may read. A name in a string or a comment costs a needless binding, and nothing else.
void JsonataExchange::bind_names_in(std::string_view source, const Strand& strand, const Value& result) {
  asl::Scanner scanner{source};
  while (scanner.take_until("$"), scanner.take("$") && run_.guard.spend(8)) {
    const std::string_view name = scanner.take_while(asl::is_word_letter);
    if (name != "states") {
      bind(name, run_.variable(strand, name));
      continue;
    }
    const std::string_view member = take_member(scanner);
    if (member.empty() || member == "input") bind("states.input", strand.input);
    if (member.empty() || member == "context") bind_context(member.empty() ? "" : take_member(scanner), strand);
    const bool is_catching = strand.exit > 0 && strand.state->type != asl::StateType::choice;
    const std::string_view outcome = is_catching ? "states.errorOutput" : "states.result";
    if (strand.phase == Phase::exit && outcome.ends_with(member)) bind(outcome, result);
  }
}

/// By section, so that the execution's input is sent once, not with every state.
void JsonataExchange::bind_context(std::string_view section, const Strand& strand) {
  const Value found = run_.context(strand, section);
  if (!section.empty()) return bind(say("states.context.{}", section), found);
  for (const Value& key : found.keys().items()) bind_context(key.text(), strand);
}

void JsonataExchange::bind(std::string_view name, const Value& value) {
  if (value && run_.guard.may_write(value.compact_bytes())) bindings_[std::string{name}] = value;
}

void JsonataExchange::write_question(JsonWriter& json) {
  run_.guard.begin_turn();  // shared values are let go here
  json.begin_object().field("nowMs", std::floor(run_.scenario.clock_ms(run_.now)));
  if (!std::exchange(has_sent_limits_, true)) {
    json.key("limits").begin_object();
    for (const NamedLimit& limit : kLimits) json.field(limit.name, run_.quotas.limit(limit.quota));
    json.end_object();
  }
  if (run_.patterns.has_questions()) run_.patterns.write_questions(json.key("patterns"));
  json.key("expressions").begin_array();
  for (const Node* field : asked_) json.value(*asl::jsonata_source(field->text()));
  json.end_array().key("bindings").begin_array();
  for (const auto& [name, value] : bindings_) {
    shared_.pack(value, json.begin_array().value(std::string_view{name}), run_.guard);
    json.end_array();
  }
  shared_.write_forgotten(json.end_array());
  json.end_object();
  run_.guard.end_turn();
}

void JsonataExchange::receive(const Node& answers) {
  Provenance provenance;
  for (const auto& [name, value] : bindings_) {
    if (value.provenance().origin > provenance.origin) provenance = value.provenance();
  }
  if (provenance.origin >= Origin::holds_stand_in) provenance.origin = Origin::derived;
  for (const Node& answer : answers) {
    run_.guard.spend(kWorkPerEvaluationStep * answer["steps"].integer().value_or(0));
    if (run_.patterns.has_questions()) {
      run_.patterns.receive(answer, run_.guard);
      continue;
    }
    const Value value = answer["parcel"] ? shared_.unpack(answer["parcel"], provenance, run_.guard) : Value{};
    if (!value && !answer["error"]) run_.guard.stop(Stop::budget, "a JSONata result was nested too deeply");
    answers_.push_back({value, Value::from(answer["error"]), Value::from(answer["limit"]), provenance});
  }
  asked_.clear();
  bindings_.clear();
  next_answer_ = 0;
}

Value JsonataExchange::compute(std::string_view name, const Value& arguments) {
  const Value& first = arguments.at(0);
  if (name == "uuid") return Value::string(random_uuid(run_.random));
  if (name == "random") return Value::number(random_fraction(first, run_.random));
  if (name == "hash") return string_if(hex_digest(first.text(), arguments.at(1).text()));
  if (name == "base64encode") return Value::string(base64_encoded(first.text()));
  if (name == "base64decode") return string_if(base64_decoded(first.text()));
  return number_range(first.number(), arguments.at(1).number(), arguments.at(2).number(),
                      run_.quotas.limit(QuotaId::sfn_jsonata_range_items));
}

}  // namespace flowquota::dry_run
