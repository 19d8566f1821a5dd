#include "api/footprint_reply.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/footprint/phrases.hpp"
#include "api/findings_reply.hpp"
#include "api/list_reply.hpp"

namespace flowquota::api {
namespace {

using analysis::BlockId;
using analysis::Ceiling;
using analysis::Flow;
using analysis::Footprint;
using analysis::kNone;
using analysis::Limit;
using analysis::Quantity;
using analysis::Range;
using analysis::Step;
using analysis::StepId;

/// To millionths, which hides the rounding errors of sums.
double tidy(double value) { return value < 1e9 ? std::round(value * 1e6) / 1e6 : value; }

std::string_view id_of(const Limit& limit) {
  return limit.quota ? catalogue::record_of(*limit.quota).id : "TimeoutSeconds";
}

std::string_view map_that_starts(const Flow& flow, BlockId execution) {
  return execution == 0 ? std::string_view{} : flow.steps[flow.blocks[execution].owner].name;
}

void write_effect(JsonWriter& reply, std::string_view state, const analysis::Assumption& effect) {
  reply.key("assume").begin_object().key(state).begin_object().field_if_set("batchSize", effect.batch_size);
  reply.field_if_set("concurrency", effect.concurrency);
  if (effect.seconds) reply.field("seconds", effect.seconds->min);
  if (effect.distributed) reply.field("mode", "DISTRIBUTED");
  if (effect.child_type) reply.field("childType", name_of(*effect.child_type));
  reply.end_object().end_object();
}

void write_gauges(JsonWriter& reply, const Footprint& footprint) {
  const auto is_exact = [](const analysis::Assumption& assumed) { return assumed.at_least.empty(); };
  const Verdict at_best =
      std::ranges::all_of(footprint.flow->assumptions.states, is_exact) ? Verdict::fits : Verdict::unknown;
  reply.key("gauges").begin_array();
  for (const bool of_children : {false, true}) {
    for (const Limit& limit : footprint.limits) {
      if ((limit.execution != 0) == of_children)
        write_gauge(reply, limit, map_that_starts(*footprint.flow, limit.execution), at_best);
    }
  }
  reply.end_array();
}

void write_knobs(JsonWriter& reply, const Flow& flow, std::span<const Quantity> quantities, const Files& files) {
  reply.key("knobs").begin_array();
  for (const Quantity& quantity : quantities) {
    if (!quantity.is_count()) continue;
    reply.begin_object().field("state", flow.steps[quantity.step].name).field("knob", name_of(quantity.setting));
    write_span(reply, flow.steps[quantity.step].span, files);
    reply.field("label", label_of(flow, quantity)).field("value", quantity.value.max).key("states").begin_array();
    for (const StepId member : quantity.members) reply.value(flow.steps[member].name);
    reply.end_array();
    if (const Ceiling* lowest = quantity.binding()) {
      reply.key("ceiling").begin_object().field("quota", id_of(lowest->limit)).field("max", lowest->max).end_object();
    }
    write_bounds(reply, "eventsEach", quantity.events_each);
    if (quantity.only_on_errors) reply.field("onlyOnErrors", true);
    reply.end_object();
  }
  reply.end_array();
}

void write_ceilings(JsonWriter& reply, const Flow& flow, std::span<const Quantity> quantities) {
  reply.key("ceilings").begin_array();
  for (const Quantity& quantity : quantities) {
    for (const Ceiling& ceiling : quantity.ceilings) {
      reply.begin_object().field("state", flow.steps[quantity.step].name).field("knob", name_of(quantity.setting));
      reply.field("quota", id_of(ceiling.limit))
          .field("max", ceiling.max)
          .field("binding", &ceiling == quantity.binding());
      if (quantity.is_count() && ceiling.least_seconds > 0) reply.field("seconds", tidy(ceiling.least_seconds));
      reply.field_if_set("childOf", map_that_starts(flow, ceiling.limit.execution));
      reply.field("sentence", ceiling_in_words(flow, quantity, ceiling)).end_object();
    }
  }
  reply.end_array();
}

void write_missing(JsonWriter& reply, const Footprint& footprint) {
  reply.key("missing").begin_array();
  for (const analysis::MissingValue& value : footprint.missing) {
    reply.begin_object().field("field", value.field).field("question", value.question);
    if (value.step != kNone) reply.field("state", value.flow->steps[value.step].name);
    if (value.flow != footprint.flow) reply.field("machine", value.flow->label);
    if (value.ceiling) reply.field("max", value.ceiling->max).field("quota", id_of(value.ceiling->limit));
    reply.end_object();
  }
  reply.end_array();
}

void write_edges(JsonWriter& reply, const Step& step, const analysis::StepFigures& figures) {
  constexpr std::array<std::string_view, 4> kKinds{"next", "choice", "default", "catch"};
  reply.key("edges").begin_array();
  for (std::size_t index = 0; index < step.edges.size(); ++index) {
    const analysis::Edge& edge = step.edges[index];
    reply.begin_object().field("to", edge.to).field("kind", kKinds[static_cast<std::size_t>(edge.kind)]);
    reply.field("open", figures.open_edges[index] != 0).end_object();
  }
  reply.end_array();
}

void write_states(JsonWriter& reply, const Footprint& footprint, const Files& files) {
  const Flow& flow = *footprint.flow;
  reply.key("states").begin_array();
  for (StepId id = 0; id < footprint.steps.size(); ++id) {
    const Step& step = flow.steps[id];
    const analysis::StepFigures& figures = footprint.steps[id];
    const analysis::Block& block = flow.blocks[step.block];
    reply.begin_object().field("name", step.name).field("type", step.type);
    write_span(reply, step.span, files);
    if (block.owner != kNone) reply.field("parent", block.owner);
    if (block.start == id) reply.field("start", true);
    reply.field_if_set("childOf", map_that_starts(flow, flow.execution_of(step.block)));
    write_edges(reply, step, figures);
    write_list(reply, "accepts", figures.accepts);
    write_list(reply, "missing", figures.missing);
    write_bounds(reply, "entered", figures.entered);
    write_bounds(reply, "events", figures.events);
    write_bounds(reply, "eventsEach", figures.events_each);
    write_bounds(reply, "secondsEach", figures.seconds_each);
    reply.field("heat", tidy(figures.heat)).field("arithmetic", figures.arithmetic);
    if (figures.input_bytes) write_bounds(reply, "inputBytes", *figures.input_bytes);
    if (figures.output_bytes) write_bounds(reply, "outputBytes", *figures.output_bytes);
    reply.end_object();
  }
  reply.end_array();
}

void write_children(JsonWriter& reply, const Footprint& footprint) {
  reply.key("children").begin_array();
  for (const analysis::ChildFigures& child : footprint.children) {
    const Step& step = footprint.flow->steps[child.step];
    reply.begin_object()
        .field("state", step.name)
        .field("type", name_of(step.child_type.value_or(asl::WorkflowType::standard)));
    if (step.linked) reply.field("machine", step.linked->label);
    write_bounds(reply, "count", child.count);
    write_bounds(reply, "concurrency", child.concurrency);
    write_amounts(reply, child.amounts);
    reply.end_object();
  }
  reply.end_array();
}

void write_arithmetic(JsonWriter& reply, const analysis::Arithmetic& arithmetic) {
  reply.key("arithmetic").begin_object();
  write_list(reply, "events", arithmetic.events);
  write_list(reply, "transitions", arithmetic.transitions);
  write_list(reply, "seconds", arithmetic.seconds);
  write_list(reply, "childExecutions", arithmetic.child_executions);
  reply.end_object();
}

void write_options(JsonWriter& reply, std::string_view name, std::span<const analysis::DesignOption> options,
                   const OptionWriter& write_more) {
  reply.key(name).begin_array();
  for (const analysis::DesignOption& option : options) {
    reply.begin_object()
        .field("label", option.label)
        .field("current", option.is_current)
        .field("keepsHistory", option.keeps_history);
    reply.field("verdict", name_of(option.verdict));
    write_list(reply, "reasons", option.reasons);
    write_amounts(reply, option.amounts);
    if (option.concurrency) write_bounds(reply, "concurrency", *option.concurrency);
    if (option.result_bytes) write_bounds(reply, "resultBytes", *option.result_bytes);
    write_more(option);
    reply.end_object();
  }
  reply.end_array();
}

void write_comparison(JsonWriter& reply, const Flow& flow, const analysis::Comparison& comparison,
                      const OptionWriter& write_more) {
  reply.key("comparison").begin_object();
  write_options(reply, "types", comparison.types, write_more);
  reply.key("maps").begin_array();
  for (const auto& [map, options] : comparison.maps) {
    write_options(reply.begin_object().field("state", flow.steps[map].name), "options", options, write_more);
    reply.end_object();
  }
  reply.end_array().end_object();
}

}  // namespace

void write_bounds(JsonWriter& reply, std::string_view name, Range bounds) {
  constexpr double kLargestWritten = 1e300;
  reply.key(name)
      .begin_object()
      .field("min", tidy(std::min(bounds.min, kLargestWritten)))
      .field("max", tidy(bounds.max))
      .end_object();
}

void write_amounts(JsonWriter& reply, const analysis::Amounts& amounts) {
  write_bounds(reply, "events", amounts.events);
  write_bounds(reply, "transitions", amounts.transitions);
  write_bounds(reply, "seconds", amounts.seconds);
  write_bounds(reply, "childExecutions", amounts.child_executions);
}

void write_gauge(JsonWriter& reply, const Limit& limit, std::string_view child_of, Verdict at_best) {
  const catalogue::QuotaRecord* record = limit.quota ? &catalogue::record_of(*limit.quota) : nullptr;
  reply.begin_object().field("quota", id_of(limit));
  reply.field("title", record != nullptr ? record->title : "The workflow's own timeout");
  reply.field("unit", name_of(record != nullptr ? record->unit : catalogue::Unit::seconds));
  write_bounds(reply, "used", limit.used);
  write_bounds(reply, "share", limit.used * analysis::exactly(1 / limit.safe));
  reply.field("limit", limit.safe)
      .field("verdict", name_of(std::max(limit.verdict(), at_best)))
      .field_if_set("childOf", child_of)
      .end_object();
}

void write_fix_fields(JsonWriter& reply, const Flow& flow, const analysis::Fix& fix) {
  reply.field("kind", name_of(fix.kind)).field("state", flow.steps[fix.step].name);
  reply.field("quota", catalogue::record_of(fix.quota).id).field_if_set("value", fix.value);
  reply.field("sentence", fix.sentence);
  if (fix.effect) write_effect(reply, flow.steps[fix.step].name, *fix.effect);
}

void write_footprint(JsonWriter& reply, const Footprint& footprint, const Files& files,
                     const OptionWriter& write_more) {
  const Flow& flow = *footprint.flow;
  reply.field("kind", flow.service == analysis::Service::swf ? "SWF" : name_of(flow.type));
  reply.field("transitionSeconds", flow.transition_seconds);
  write_amounts(reply, footprint.amounts);
  write_gauges(reply, footprint);
  write_knobs(reply, flow, footprint.quantities, files);
  write_ceilings(reply, flow, footprint.quantities);
  write_missing(reply, footprint);
  write_states(reply, footprint, files);
  write_children(reply, footprint);
  write_arithmetic(reply, footprint.arithmetic);
  if (footprint.worst_case) {
    write_amounts(reply.key("worstCase").begin_object(), *footprint.worst_case);
    reply.end_object();
  }
  if (footprint.comparison) write_comparison(reply, flow, *footprint.comparison, write_more);
}

}  // namespace flowquota::api
