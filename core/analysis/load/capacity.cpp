#include "analysis/load/capacity.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace flowquota::analysis {
namespace {

using catalogue::record_of;
using sim::at;

const Rule kBackgroundOverloads{{.id = "background-overloads-quota",
                                 .level = Level::risk,
                                 .summary = "The other load in the account already needs more than a quota gives."}};
const Rule kSomeRunTooLong{{.id = "slowest-executions-time-out",
                            .level = Level::risk,
                            .summary = "At the top of the assumed durations, an execution runs out of time."}};
const Rule kRefusedAlone{
    {.id = "one-execution-is-throttled",
     .level = Level::risk,
     .summary = "A single execution asks for more at once than a quota gives, at any start rate."}};
const Rule kOutrunsScaling{
    {.id = "target-outruns-scaling",
     .level = Level::risk,
     .summary = "A jump to the target rate needs new Lambda environments faster than they come."}};
const Rule kOverCapacity{
    {.id = "load-over-capacity",
     .level = Level::fails,
     .summary = "The target rate or burst, or even one execution, is more than the quotas allow."}};
const Rule kMaybeOverCapacity{{.id = "load-may-be-over-capacity",
                               .level = Level::risk,
                               .summary = "The same, where that rests on a guess or on a quota's starting value."}};

/// Why a single execution already fails.
struct Fault {
  std::string message;  // empty when an inherited finding says it
  std::string remedy;
  std::optional<QuotaId> quota;
  StepOf place;
  bool is_uncertain = false;
};

struct Solved {
  std::vector<Headroom> headroom;
  Bound per_second;
  Bound burst;
  std::optional<Fault> fault;
  const ScopedQuota* outrun = nullptr;  // by a single execution, which gets through all the same
};

std::optional<Fault> fault_of(const Account& account, const Trial& alone) {
  if (alone.failure == nullptr) return std::nullopt;
  const Cause& cause = *alone.failure;
  const bool is_uncertain = cause.is_uncertain() || account.rests_on_guesses(cause, 0);
  Fault fault{.message = say("{}: {}{}.",
                             is_uncertain ? "Even alone, an execution may fail, and then no rate works"
                                          : "No rate works. Even alone, an execution fails",
                             cause.text, cause.unhandled),
              .remedy = cause.advice,
              .quota = cause.quota,
              .place = cause.place,
              .is_uncertain = is_uncertain};
  if (alone.obstacle != nullptr) {
    fault.message += doubt_about(alone.obstacle->basis);
    fault.remedy =
        say("Let it do less at once, since it outruns {}. {}", in_quotes(alone.obstacle->title()), cause.advice);
    if (cause.advice.empty()) fault.remedy.pop_back();
    if (!fault.quota) fault.quota = alone.obstacle->quota;
  }
  return fault;
}

Solved solve(Account& account, bool finds_burst) {
  const Alone alone = try_one_execution(account, 0);
  Solved solved{.headroom = alone.headroom};
  const Workload& workload = account.workloads.front();
  const auto breaks_quota = [](const Finding& found) { return found.quota && found.rule->level <= Level::fails; };
  const std::vector<Finding>& inherited = workload.inherited.all();
  if (const auto broken = std::ranges::find_if(inherited, breaks_quota); broken != inherited.end()) {
    solved.fault = {.remedy = broken->advice.empty() ? broken->message : broken->advice, .quota = broken->quota};
  } else if (workload.flow == nullptr && !workload.bucket) {
    solved.fault.emplace();
  } else {
    solved.fault = fault_of(account, alone.trial);
    solved.outrun = alone.trial.obstacle;
  }
  if (solved.fault) {
    const std::optional<QuotaId> quota = solved.fault->quota;
    solved.per_second = solved.burst = {0, quota, true, quota ? std::string{record_of(*quota).title} : ""};
    return solved;
  }
  if (!solved.headroom.empty() && solved.headroom.front().per_second() < kUnbounded) {
    const Headroom& tightest = solved.headroom.front();
    solved.per_second = {tightest.per_second(), tightest.quota->quota, true, tightest.quota->title()};
  }
  if (finds_burst) solved.burst = largest_burst(account, alone);
  return solved;
}

/// The defaults that differ between regions, of the quotas that the loads draw on.
std::vector<double> regional_values(const Account& account, std::string_view region) {
  std::vector<double> values;
  for (const std::vector<ScopedQuota>* list : {&account.buckets, &account.limits}) {
    for (const ScopedQuota& quota : *list) {
      if (!quota.record().is_regional()) continue;
      const catalogue::RegionalValue value = quota.record().default_in(region);
      values.insert(values.end(), {static_cast<double>(value.value), value.refill_per_second});
    }
  }
  return values;
}

/// Regions that agree on those values are solved together.
std::vector<RegionCapacity> compare_regions(const Capacity& own) {
  const Account& account = own.account;
  const auto is_own = [&](const catalogue::QuotaRecord& record) { return account.quotas.is_overridden(record.key); };
  const bool has_defaults = std::ranges::none_of(catalogue::all_quotas(), is_own);
  std::vector<RegionCapacity> groups;
  std::vector<std::vector<double>> values;
  for (const catalogue::Region& region : catalogue::all_regions()) {
    std::vector<double> its = regional_values(account, region.code);
    const auto group = static_cast<std::size_t>(std::ranges::find(values, its) - values.begin());
    if (group == groups.size()) {
      RegionCapacity& added = groups.emplace_back(RegionCapacity{.per_second = own.per_second, .burst = own.burst});
      if (!has_defaults || its != regional_values(account, account.quotas.region().code)) {
        const catalogue::Quotas defaults{region};
        Account there{account.workloads, defaults};
        const Solved solved = solve(there, true);
        added = {.per_second = solved.per_second, .burst = solved.burst};
      }
      values.push_back(std::move(its));
    }
    groups[group].regions.push_back(region.code);
  }
  return groups;
}

/// `so` is a clause on what follows from the rate.
std::string summary_of(const Capacity& capacity, std::string_view so = {}) {
  const auto& [rate, quota, is_exact, title] = capacity.per_second;
  if (rate == kUnbounded) return say("No published quota limits the rate{}.", so);
  if (rate == 0) return "No rate works.";
  return say("Up to {} can be kept up{}; the limit is {}.{}",
             rate_in_words(rate, offer_of(capacity.account.workloads.front())), so, title,
             doubt_about(capacity.headroom.front().quota->basis));
}

std::string burst_in_words(const Bound& burst, const Workload& workload) {
  if (!burst.quota || burst.value == 0) return {};
  const std::string_view verb = workload.bucket ? "be made" : "start";
  if (!burst.is_exact)
    return say("At least {} can {} at once; beyond that, the limit may be {}.", burst.value, verb, burst.title);
  if (burst.value == 1) return say("Only one can {} at a time; the limit is {}.", verb, burst.title);
  return say("Up to {} can {} at once; the limit is {}.", burst.value, verb, burst.title);
}

void report_background(const Capacity& capacity, LoadFindings& findings) {
  for (const Headroom& row : capacity.headroom) {
    const bool leaves_nothing = row.per_execution > 0 && row.background > 0 && row.background >= row.available;
    if (row.background <= row.available && !leaves_nothing) continue;
    findings
        .add(kBackgroundOverloads, {.harm = leaves_nothing ? LoadOutcome::throttled : LoadOutcome::unsure},
             say("{}The other loads alone need {} of {}, which gives {}.", leaves_nothing ? "No rate works. " : "",
                 row.background, row.quota->title(), row.available))
        .against(row.quota->quota)
        .measuring(row.background, row.available);
  }
}

void report_one_execution(Capacity& capacity, const Solved& solved, LoadFindings& findings) {
  const Account& account = capacity.account;
  const std::string narrower = capacity.advice.maps.empty() ? "" : capacity.advice.maps.front().sentence;
  if (const std::optional<Fault>& fault = solved.fault) {
    const std::string& remedy = narrower.empty() || fault->message.empty() ? fault->remedy : narrower;
    if (fault->quota && !remedy.empty())
      capacity.needs.redesigns.push_back(
          {.quota = *fault->quota, .title = capacity.per_second.title, .advice = remedy});
    if (fault->message.empty()) return;
    Finding& finding = findings.add(fault->is_uncertain ? kMaybeOverCapacity : kOverCapacity,
                                    {.load = 0, .harm = LoadOutcome::fails}, fault->message);
    finding.advise("{}", remedy).quota = fault->quota;
    return fault->place.mark(finding);
  }
  if (solved.outrun != nullptr) {
    findings
        .add(kRefusedAlone, {.load = 0},
             say("Even alone, an execution outruns {}, so some of its requests are refused.",
                 in_quotes(solved.outrun->title())))
        .against(solved.outrun->quota)
        .advise("{}", narrower.empty() ? "Let it do less at once." : narrower);
  }
  const Demand& demand = account.loads.front().demand;
  const double longest = sim::to_seconds(at(account.scenario.kinds, account.scenario.loads.front().kind).longest);
  if (demand.longest >= longest * (demand.renewals + 1)) {
    findings.add(kSomeRunTooLong, {.load = 0},
                 say("The slowest executions time out: they take {}, and only {} is allowed.",
                     readable_duration(demand.longest), readable_duration(longest)));
  }
}

// Concurrency climbs for as long as one call lasts, and only the bucket and its refill over that time feed it.
void report_scaling(const Capacity& capacity, LoadFindings& findings) {
  const Account& account = capacity.account;
  const Demand& demand = account.loads.front().demand;
  for (Index limit = 0; limit < std::ssize(account.limits); ++limit) {
    const Index growth = at(account.scenario.limits, limit).growth;
    if (growth == kNoIndex || demand.seconds_held.of(limit) == 0) continue;
    const sim::BucketRule& rule = at(account.scenario.buckets, growth);
    const double concurrency = capacity.rate_asked * demand.seconds_held.of(limit);
    const double seconds = (concurrency - static_cast<double>(rule.size)) / rule.refill_per_second;
    if (seconds <= demand.seconds_held.of(limit) / demand.most_held.of(limit)) continue;
    const ScopedQuota& quota = at(account.limits, limit);
    findings
        .add(kOutrunsScaling, {.load = 0},
             say("A jump to the target is throttled at first: {} needs {} environments, and Lambda adds {} at once, "
                 "then {} a second.",
                 in_quotes(quota.scope), std::ceil(concurrency), rule.size, rule.refill_per_second))
        .against(quota.quota)
        .advise("Raise the load over at least {}.", readable_duration(seconds));
  }
}

/// Returns the summary, which says whether the target is within reach.
std::string report_target(Capacity& capacity, const Intensity& target, LoadFindings& findings) {
  std::optional<bool> tried = target.at_once <= capacity.burst.value;
  if (tried == false && !capacity.burst.is_exact) tried = gets_through(capacity.account, target.at_once);
  const bool burst_fits = tried.value_or(false);
  const bool rate_fits = capacity.rate_asked <= capacity.per_second.value * (1 + 1e-9);
  if (burst_fits && rate_fits) return summary_of(capacity, ", so the target needs no increase");
  Needs& needs = capacity.needs = find_needs(capacity.account, capacity.headroom, target, burst_fits);
  const Bound& bound = rate_fits ? capacity.burst : capacity.per_second;
  if (needs.increases.empty() && needs.redesigns.empty() && bound.quota)
    needs.redesigns.push_back(
        {.quota = *bound.quota, .title = bound.title, .advice = "Queue the work, and start it evenly."});
  const bool is_doubtful = needs.rests_on_guesses || (rate_fits && !tried);
  const std::string asked = rate_fits
                                ? say("{} at once", target.at_once)
                                : rate_in_words(capacity.rate_asked, offer_of(capacity.account.workloads.front()));
  std::string summary = say("The target of {} {} out of reach. {}", asked, is_doubtful ? "may be" : "is",
                            rate_fits && capacity.burst.value > 0 ? capacity.burst_summary : summary_of(capacity));
  const LoadOutcome harm = needs.is_uncertain ? LoadOutcome::unsure : LoadOutcome::throttled;
  findings.add(is_doubtful ? kMaybeOverCapacity : kOverCapacity, {.load = 0, .harm = harm}, summary)
      .advise("{}", in_words(needs))
      .quota = bound.quota;
  return summary;
}

}  // namespace

Capacity capacity_of(std::span<const Workload> workloads, const catalogue::Quotas& quotas,
                     const CapacityOptions& options) {
  Capacity capacity{.account = {workloads, quotas, options.target.has_value()}};
  Account& account = capacity.account;
  CompiledLoad& load = account.loads.front();
  const Solved solved =
      solve(account, options.with_figures || (options.target && options.target->intensity.at_once > 0));
  capacity.headroom = solved.headroom;
  capacity.per_second = solved.per_second;
  capacity.burst = solved.burst;
  capacity.burst_summary = burst_in_words(solved.burst, workloads.front());
  std::optional<Intensity> target;
  if (options.target) {
    load.caveats.append(options.target->findings);
    for (const Assumed& assumed : options.target->assumed) load.assumed.emplace_back(assumed).is_of_account = true;
    if (!options.target->findings.has(Level::refused)) target = options.target->intensity;
  }
  capacity.rate_asked = target ? target->rate(load.demand) : capacity.per_second.value;

  LoadFindings findings;
  capacity.advice.maps =
      affordable_maps(account, 0, capacity.headroom, solved.fault ? Intensity{} : target.value_or(Intensity{}));
  report_one_execution(capacity, solved, findings);
  report_background(capacity, findings);
  const std::string summary =
      target && !solved.fault ? report_target(capacity, *target, findings) : summary_of(capacity);
  if (target && !target->is_gradual && !solved.fault) report_scaling(capacity, findings);
  const double at_once = target ? target->at_once : 0;
  for (const OtherService& service : load.other_services) {
    capacity.advice.services.push_back(
        {.service = &service,
         .per_second = std::max(capacity.rate_asked, at_once) * load.demand.tokens.of(service.bucket),
         .concurrency = std::ceil(std::max(product(capacity.rate_asked, load.demand.seconds_held.of(service.limit)),
                                           at_once * load.demand.peak_of(service.limit)))});
  }
  report_service_needs(account, 0, capacity.advice.services, findings);
  if (options.with_figures) capacity.regions = compare_regions(capacity);
  capacity.conclusions = findings.conclude(account, summary);
  if (!capacity.conclusions.headline.quota && capacity.conclusions.headline.holds_so_far())
    capacity.conclusions.headline.quota = capacity.per_second.quota;
  return capacity;
}

}  // namespace flowquota::analysis
