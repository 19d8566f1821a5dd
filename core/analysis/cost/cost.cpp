#include "analysis/cost/cost.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace flowquota::analysis {
namespace {

const Rule kNoPrices{{.id = "cost-without-prices",
                      .level = Level::note,
                      .summary = "No source gives the prices of the chosen region.",
                      .unchecked = true}};
const Rule kCostOpen{{.id = "cost-has-no-top",
                      .level = Level::note,
                      .summary = "The cost depends on a count, a time or a memory size that is missing.",
                      .unchecked = true}};
const Rule kNothingToPrice{{.id = "nothing-to-price",
                            .level = Level::refused,
                            .summary = "The text holds no definition or SWF outline to price."}};

class Pricer {
 public:
  Pricer(const catalogue::Quotas& quotas, const CostOptions& options, const catalogue::Prices& prices)
      : quotas_{quotas}, options_{options}, prices_{prices} {}

  [[nodiscard]] Bill bill(Meter& meter, const Flow& flow) const {
    return bill_of(meter.usage_of(flow), options_.executions_per_month.value_or(1), prices_);
  }

  /// The last two designs are the Standard and the Express one.
  [[nodiscard]] PricedChoice price(const std::vector<DesignOption>& designs, StepId map) const {
    Meter meter{quotas_, options_};
    PricedChoice choice;
    for (const DesignOption& design : designs) {
      if (design.verdict != Verdict::refused) choice.options.push_back({design.label, bill(meter, *design.flow).total});
    }
    const Flow& express = *designs.back().flow;
    if (map != kNone) choice.map = express.steps[map].name;
    if (designs.back().verdict == Verdict::refused || (map != kNone && express.steps[map].inner.empty())) return choice;

    const BlockId execution = map == kNone ? 0 : express.steps[map].inner.front();
    const Fold fold{*designs[designs.size() - 2].flow};
    const Range transitions =
        Valuation{fold}.amounts_of(execution).transitions + (map == kNone ? kStartAndEnd : Range{});
    const Range spare = larger((transitions * exactly(prices_.transition)) + exactly(-prices_.express_request), {});
    const Range rate = meter.express_gigabytes(express)[execution] * exactly(prices_.express_gb_second.front());
    // Express is billed in tenths of a second.
    choice.break_even_seconds = {std::floor(spare.min / rate.max * 10) / 10,
                                 std::floor(spare.max / rate.min * 10) / 10};
    choice.sentence = describe_break_even(*choice.break_even_seconds, map == kNone ? "an execution" : "a child");
    return choice;
  }

 private:
  [[nodiscard]] std::string describe_break_even(Range seconds, std::string_view what) const {
    const auto longest = static_cast<double>(quotas_.limit(QuotaId::sfn_express_seconds));
    if (seconds.min >= longest)
      return say("Express is cheaper than Standard for all of the {} that it allows {}.", readable_duration(longest),
                 what);
    if (seconds.min == 0) return "Which type is cheaper depends on counts that are missing.";
    std::string cheaper = say("Express is cheaper while {} lasts up to {}.", what, readable_duration(seconds.min));
    if (seconds.max >= longest) return cheaper;
    return say("{} Standard is cheaper beyond {}.", cheaper,
               seconds.is_exact() ? "that" : readable_duration(seconds.max));
  }

  const catalogue::Quotas& quotas_;
  const CostOptions& options_;
  const catalogue::Prices& prices_;
};

std::vector<NamedDollars> rank_steps(const Flow& flow, const std::vector<Range>& dollars) {
  std::vector<NamedDollars> steps;
  for (StepId id = 0; id < dollars.size(); ++id) {
    if (dollars[id].max > 0) steps.push_back({flow.steps[id].name, dollars[id]});
  }
  std::ranges::stable_sort(steps, std::greater{},
                           [](const NamedDollars& step) { return std::pair{step.dollars.max, step.dollars.min}; });
  return steps;
}

std::vector<std::string> list_left_out(const Flow& flow, const UsageGaps& gaps, const CostOptions& options) {
  std::vector<std::string> sentences;
  if (gaps.unknown_child != nullptr) {
    sentences.push_back(say("What runs in the executions that {} starts, since their workflow was not given.",
                            in_quotes(gaps.unknown_child->name)));
  }
  if (gaps.cycle != nullptr) {
    sentences.push_back(say("The new executions in which {} continues. Count each as an execution of its own.",
                            in_quotes(gaps.cycle->name)));
  }
  std::string services;
  for (const std::string_view service : gaps.other_services) services += say(services.empty() ? "{}" : ", {}", service);
  if (!services.empty()) sentences.push_back(say("The charges of the other services that it calls: {}.", services));
  if (flow.service == Service::swf) {
    if (!options.retention_days)
      sentences.emplace_back("The days for which SWF keeps a closed execution, since no retention period was given.");
    sentences.emplace_back("The machines that run the deciders and workers, data transfer and tax.");
  } else {
    sentences.emplace_back(
        "CloudWatch Logs, data transfer, provisioned concurrency, Lambda's start-up time, redrives and tax.");
  }
  return sentences;
}

void report_gaps(const UsageGaps& gaps, Cost& cost) {
  if (cost.bill->total.is_bounded()) return;
  if (gaps.no_memory != nullptr) {
    cost.findings
        .add(kCostOpen, gaps.no_memory->span, "How much memory has the function that {} calls? Lambda is billed by it.",
             in_quotes(gaps.no_memory->name))
        .about(gaps.no_memory->name)
        .advise("Enter the functions' memory, or add their template.");
  }
  if (gaps.no_function_time != nullptr) {
    cost.findings
        .add(kCostOpen, gaps.no_function_time->span,
             "How long does the function that {} calls run? Lambda is billed by the millisecond.",
             in_quotes(gaps.no_function_time->name))
        .about(gaps.no_function_time->name);
  }
  const auto open =
      std::ranges::find_if(cost.bill->lines, [](const BillLine& line) { return !line.quantity.is_bounded(); });
  if (open->service != "lambda" || cost.findings.all().empty()) {
    cost.findings
        .add(kCostOpen, std::nullopt, "{} have no upper bound, because a count or a time is missing.", open->title)
        .advise("Enter how often each loop runs, how many items each Map gets, and how long each Task takes.");
  }
}

std::string summary_of(const Cost& cost) {
  if (!cost.bill) return say("There is no cost for {}.", cost.region);
  const std::string each = dollars_in_words(cost.bill->total);
  if (!cost.executions_per_month) return say("One execution costs {}.", each);
  return say("{} a month {} {}. One costs {}.", counted(*cost.executions_per_month, "execution"),
             cost.executions_per_month == 1 ? "costs" : "cost",
             dollars_in_words(cost.bill->total * exactly(*cost.executions_per_month)), each);
}

}  // namespace

Cost cost_of(const Flow& flow, const catalogue::Quotas& quotas, const CostOptions& options, const Findings& inherited,
             const Comparison* comparison) {
  Cost cost{.region = quotas.region().code, .executions_per_month = options.executions_per_month};
  if (const catalogue::Prices* prices = catalogue::prices_in(cost.region)) {
    const Pricer pricer{quotas, options, *prices};
    Meter meter{quotas, options};
    cost.bill = pricer.bill(meter, flow);
    cost.steps = rank_steps(flow, meter.dollars_by_step(flow, cost.bill->average_prices));
    cost.left_out = list_left_out(flow, meter.gaps(), options);
    report_gaps(meter.gaps(), cost);
    if (comparison != nullptr) {
      cost.choices.push_back(pricer.price(comparison->types, kNone));
      for (const MapComparison& map : comparison->maps) cost.choices.push_back(pricer.price(map.options, map.map));
    }
  } else {
    cost.findings.add(kNoPrices, std::nullopt, "No source for the prices of {} was found.", cost.region)
        .advise("Choose another region for a rough idea, or see AWS's pricing pages.");
  }
  cost.own_findings = cost.findings.all().size();
  cost.findings.append(inherited);
  const std::string summary = summary_of(cost);
  cost.headline = judge(cost.findings);
  if (!cost.headline.holds_so_far()) cost.headline.sentence = say("{} {}", summary, cost.headline.sentence);
  cost.headline.unless_broken(summary, summary);
  return cost;
}

Range total_cost_of(const Flow& flow, const catalogue::Quotas& quotas, const CostOptions& options) {
  const catalogue::Prices* prices = catalogue::prices_in(quotas.region().code);
  Meter meter{quotas, options};
  return prices == nullptr ? kUnknown : Pricer{quotas, options, *prices}.bill(meter, flow).total;
}

Cost cost_without_workflow(const catalogue::Quotas& quotas, const Findings& inherited) {
  Cost cost{.region = quotas.region().code, .findings = inherited};
  if (!inherited.has(Level::refused)) {
    cost.findings
        .add(kNothingToPrice, std::nullopt,
             "There is nothing to price, because the text holds no definition or SWF outline.")
        .advise("To price a real execution, give its definition, and learn the counts from its history.");
  }
  cost.headline = judge(cost.findings);
  return cost;
}

}  // namespace flowquota::analysis
