#include "api/cost_call.hpp"

#include <cmath>

#include "analysis/footprint/check.hpp"
#include "answer/workflow.hpp"
#include "api/account_fields.hpp"
#include "api/assumption_fields.hpp"
#include "api/calls.hpp"
#include "api/findings_reply.hpp"
#include "api/footprint_reply.hpp"
#include "api/list_reply.hpp"
#include "api/pasted_machine.hpp"

namespace flowquota::api {
namespace {

using analysis::Cost;
using analysis::exactly;
using analysis::Range;

/// An execution can cost a millionth of a dollar, so the noise of the arithmetic is cut by digits and not by decimals.
double to_ten_digits(double amount) {
  double scale = 1;
  while (amount > 0 && amount * scale < 1e9 && scale < 1e22) scale *= 10;
  return std::round(amount * scale) / scale;
}

void write_amount(JsonWriter& reply, std::string_view name, Range amount) {
  reply.key(name)
      .begin_object()
      .field("min", to_ten_digits(amount.min))
      .field("max", to_ten_digits(amount.max))
      .end_object();
}

void write_priced(JsonWriter& reply, Range dollars, const Cost& cost) {
  write_amount(reply, "perExecution", dollars);
  if (cost.executions_per_month) write_amount(reply, "perMonth", dollars * exactly(*cost.executions_per_month));
}

void write_bill(JsonWriter& reply, std::string_view name, const analysis::Bill& bill, double executions) {
  reply.key(name).begin_object();
  for (const std::string_view service : {"states", "swf", "lambda"}) {
    if (const auto dollars = bill.dollars_of(service)) write_amount(reply, service, *dollars * exactly(executions));
  }
  write_amount(reply, "total", bill.total * exactly(executions));
  reply.end_object();
}

void write_lines(JsonWriter& reply, const Cost& cost) {
  reply.key("lines").begin_array();
  for (const analysis::BillLine& line :
       cost.bill ? std::span{cost.bill->lines} : std::span<const analysis::BillLine>{}) {
    reply.begin_object().field("service", line.service).field("title", line.title);
    write_amount(reply.field("pricePerMillion", line.price_per_million), "quantity", line.quantity);
    write_priced(reply, line.dollars, cost);
    reply.end_object();
  }
  reply.end_array();
}

void write_named(JsonWriter& reply, std::string_view key, std::span<const analysis::NamedDollars> list,
                 const Cost& cost) {
  reply.begin_array();
  for (const auto& [name, dollars] : list) {
    write_priced(reply.begin_object().field(key, name), dollars, cost);
    reply.end_object();
  }
  reply.end_array();
}

void write_choice(JsonWriter& reply, const analysis::PricedChoice& choice, const Cost& cost) {
  reply.begin_object().field_if_set("state", choice.map).field_if_set("sentence", choice.sentence);
  if (choice.break_even_seconds) write_amount(reply, "breakEvenSeconds", *choice.break_even_seconds);
  write_named(reply.key("options"), "label", choice.options, cost);
  reply.end_object();
}

void answer_cost(const Field& request, Host& host, JsonWriter& reply) {
  request.allow({"text", "files", "type", "typeIn", "machine", "assume", "assumeIn", "transitionSeconds", "inputBytes",
                 "targetSeconds", "compare", "executionsPerMonth", "functionMegabytes", "retentionDays", "region",
                 "quotas"});
  const catalogue::Quotas quotas = read_quotas(request);
  const analysis::CostOptions options = read_cost_options(request);
  const bool compares = read_footprint_options(request).compare;
  Findings findings;
  const PastedMachine pasted = read_pasted_machine(request, read_files(request), quotas, host, findings);
  const answer::Workflow workflow{pasted.project, pasted.chosen,
                                  read_assumptions(request, pasted.project, read_transition_seconds(request)), quotas,
                                  findings};
  if (!workflow.flow) return write_cost(reply, analysis::cost_without_workflow(quotas, findings), pasted.files());
  const analysis::Flow& flow = *workflow.flow;
  analysis::check_footprint(flow, quotas, findings);
  const auto comparison =
      compares && flow.source != nullptr ? std::optional{compare_designs(flow, quotas)} : std::nullopt;
  write_cost(reply, cost_of(flow, quotas, options, findings, comparison ? &*comparison : nullptr), pasted.files());
}

const Call kCost{"cost", answer_cost};

}  // namespace

analysis::CostOptions read_cost_options(const Field& request) {
  const auto read = [&](std::string_view name, double least, double most) {
    return request[name] ? std::optional{request[name].number(least, most)} : std::nullopt;
  };
  return {.executions_per_month = read("executionsPerMonth", 0, 1e15),
          .function_megabytes = read("functionMegabytes", 128, 10'240),
          .retention_days = read("retentionDays", 0, 90)};
}

void write_cost(JsonWriter& reply, const Cost& cost, const Files& files) {
  const catalogue::Source& source = catalogue::kPriceSource;
  reply.field("region", cost.region).key("prices").begin_object();
  reply.field("date", source.date).field("source", source.title).field("url", source.url).end_object();
  if (cost.bill) write_bill(reply, "perExecution", *cost.bill, 1);
  if (cost.bill && cost.executions_per_month) {
    write_bill(reply, "perMonth", *cost.bill, *cost.executions_per_month);
    write_amount(reply, "freeTier", cost.bill->free_tier);
  }
  write_lines(reply, cost);
  write_named(reply.key("states"), "name", cost.steps, cost);
  write_list(reply, "leftOut", cost.left_out);
  if (!cost.choices.empty()) {
    write_choice(reply.key("comparison").begin_object().key("types"), cost.choices.front(), cost);
    reply.key("maps").begin_array();
    for (const analysis::PricedChoice& choice : std::span{cost.choices}.subspan(1)) write_choice(reply, choice, cost);
    reply.end_array().end_object();
  }
  write_judged(reply, cost.findings, cost.headline, files);
}

}  // namespace flowquota::api
