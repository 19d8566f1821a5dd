#include "api/learn_call.hpp"

#include "api/account_fields.hpp"
#include "api/calls.hpp"
#include "api/findings_reply.hpp"
#include "api/pasted_machine.hpp"

namespace flowquota::api {
namespace {

using analysis::Learned;

void write_assumption(JsonWriter& reply, const analysis::Assumption& assumed) {
  reply.key(assumed.state).begin_object().field_if_set("visits", assumed.visits).field_if_set("items", assumed.items);
  if (assumed.seconds) {
    reply.key("seconds")
        .begin_object()
        .field("min", assumed.seconds->min)
        .field("max", assumed.seconds->max)
        .end_object();
  }
  reply.field_if_set("retries", assumed.retries).field_if_set("itemBytes", assumed.item_bytes);
  reply.field_if_set("resultBytes", assumed.result_bytes).field_if_set("outputBytes", assumed.output_bytes);
  if (!assumed.weights.empty()) {
    reply.key("weights").begin_object();
    for (const auto& [next, weight] : assumed.weights) reply.field(next, weight);
    reply.end_object();
  }
  if (!assumed.at_least.empty()) {
    reply.key("atLeast").begin_array();
    for (const std::string_view field : assumed.at_least) reply.value(field);
    reply.end_array();
  }
  reply.end_object();
}

void answer_learn(const Field& request, Host& host, JsonWriter& reply) {
  request.allow({"text", "files", "machine", "type", "typeIn", "histories", "region", "quotas"});
  const catalogue::Quotas quotas = read_quotas(request);
  if (!request["histories"]) request["histories"].reject("must be a list of pasted histories.");
  const std::vector<std::string_view> histories = read_histories(request);
  project::Project project = read_project(request, read_files(request), host);
  Findings faults = project.findings();
  if (const project::Machine* machine = choose_machine(request, project)) {
    write_learned(reply, analysis::learn(*machine, histories, quotas, host));
  } else if (swf::is_outline(*project.paste().root)) {
    const swf::Outline outline = swf::read_outline(*project.paste().root, faults);
    write_learned(reply, analysis::learn(outline, histories, quotas, host));
  } else {
    write_learned(reply, analysis::nothing_learned(faults));
  }
}

const Call kLearn{"learn", answer_learn};

}  // namespace

std::vector<std::string_view> read_histories(const Field& request) {
  std::vector<std::string_view> texts;
  for (const Field& history : request["histories"].elements()) texts.push_back(history.text());
  return texts;
}

void write_learned(JsonWriter& reply, const Learned& learned) {
  reply.key("assume").begin_object();
  for (const analysis::Assumption& assumed : learned.assumptions.states) write_assumption(reply, assumed);
  reply.end_object();
  if (learned.assumptions.input_bytes.is_bounded()) reply.field("inputBytes", learned.assumptions.input_bytes.max);
  reply.key("learned").begin_array();
  for (const analysis::LearnedValue& value : learned.values) {
    reply.begin_object().field_if_set("state", value.state).field("field", value.field).field("history", value.history);
    reply.field("samples", value.samples)
        .field("atLeast", value.at_least)
        .field("sentence", value.sentence)
        .end_object();
  }
  reply.end_array().key("histories").begin_array();
  for (const analysis::LearnedHistory& history : learned.histories) {
    reply.begin_object().field("history", history.history).field("used", history.used).field("events", history.events);
    reply.field_if_set("ending", history.ending).field_if_set("state", history.state);
    reply.field("truncated", history.truncated).field("sentence", history.sentence).end_object();
  }
  write_judged(reply.end_array(), learned.findings, learned.headline, {});
}

}  // namespace flowquota::api
