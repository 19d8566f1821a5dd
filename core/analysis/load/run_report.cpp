#include "analysis/load/run_report.hpp"

#include <algorithm>

#include "analysis/load/pace.hpp"

namespace flowquota::analysis {
namespace {

using catalogue::Effect;
using catalogue::record_of;
using sim::at;
using sim::to_seconds;

const Rule kWorkIsLost{{.id = "load-is-rejected",
                        .level = Level::fails,
                        .summary = "Under this load calls or starts are refused for good, after any retries."}};
const Rule kBucketEmpties{{.id = "bucket-empties",
                           .level = Level::risk,
                           .summary = "Under this load a bucket runs out, so requests are refused or delayed."}};
const Rule kBucketDraining{{.id = "bucket-draining",
                            .level = Level::note,
                            .summary = "The load outruns a bucket's refill, and ends before the bucket is empty."}};
const Rule kPollingOutruns{{.id = "polling-outruns-refill",
                            .level = Level::risk,
                            .summary = "Pollers would empty a bucket if they went on for longer than was simulated."}};
const Rule kCountReached{{.id = "count-limit-reached",
                          .level = Level::risk,
                          .summary = "Under this load more is open at once than a quota, or the workers, allow."}};
const Rule kClientsInStep{{.id = "clients-in-step",
                           .level = Level::risk,
                           .summary = "More clients call at the same moment than the bucket holds."}};

/// "StartExecution calls", "state transitions", "calls to Amazon SNS".
std::string requests_of(const ScopedQuota& bucket) {
  if (bucket.quota == QuotaId::sfn_state_transition) return "state transitions";
  if (bucket.quota == QuotaId::swf_task_list_rate)
    return say("decisions for the task list {}", in_quotes(bucket.scope));
  if (bucket.quota == QuotaId::other_call_rate) return say("calls to {}", bucket.scope);
  if (bucket.quota == QuotaId::lambda_scaling_rate)
    return say("calls that need a new environment of {}", in_quotes(bucket.scope));
  const catalogue::ServiceRecord& service = record_of(bucket.record().service);
  if (service.is_called()) return say("calls to {}", service.title);
  return say(bucket.effect == Effect::refused ? "{} calls" : "{}s", bucket.record().title);
}

/// What rests on a value that the account may have more of is not said to happen.
std::string_view opening_for(const ScopedQuota& quota, bool refuses) {
  if (quota.is_uncertain()) return refuses ? "May be throttled" : "May be slowed";
  return refuses ? "Throttled" : "Slowed";
}

/// The offers of the loads whose start or call passes one bucket.
struct Offers {
  double made = 0;
  double lost = 0;
  double out_of_budget = 0;
  double retries_in_budget = 0;
  bool were_retried = false;
};

class RunReport {
 public:
  RunReport(const SimulatedLoads& run, LoadFindings& findings)
      : run_{run}, account_{run.account}, meters_{run.meters}, findings_{findings} {}

  std::string report() {
    for (const Index bucket : run_.buckets) report_bucket(bucket);
    for (const Index limit : run_.limits) report_limit(limit);
    for (std::size_t load = 0; load < account_.loads.size(); ++load) {
      report_incidents(run_, load, findings_);
      report_clients(load);
    }
    if (findings_.shows_harm()) return {};
    std::string draining;
    for (const Index bucket : run_.buckets) {
      const std::string sentence = report_draining(bucket);
      if (draining.empty()) draining = sentence;
    }
    return draining.empty() ? calm_summary() : draining;
  }

 private:
  [[nodiscard]] std::string calm_summary() const {
    if (run_.buckets.empty()) return "Nothing is throttled: this load draws on no bucket.";
    const sim::BucketMeter& closest = at(meters_.buckets, run_.buckets.front());
    const double share_used = 1 - (static_cast<double>(closest.lowest) / static_cast<double>(closest.bucket.size()));
    for (const Index limit : run_.limits) {
      const std::int64_t most = at(account_.scenario.limits, limit).most;
      const std::int64_t peak = at(meters_.limits, limit).peak;
      if (at(account_.limits, limit).is_workers || static_cast<double>(peak) <= share_used * static_cast<double>(most))
        continue;
      return say("Nothing is throttled. The closest limit is {}, with {} of {} in use.",
                 at(account_.limits, limit).title(), peak, most);
    }
    return say("Nothing is throttled: {} comes closest, with {} of {} tokens left.",
               at(account_.buckets, run_.buckets.front()).title(), closest.lowest, closest.bucket.size());
  }

  [[nodiscard]] Offers offers_where(auto passes) const {
    Offers offers;
    for (std::size_t load = 0; load < account_.loads.size(); ++load) {
      const sim::Load& rule = account_.scenario.loads[load];
      if (!passes(rule)) continue;
      const sim::LoadMeter& meter = meters_.loads[load];
      offers.made += static_cast<double>(meter.offered);
      offers.lost += static_cast<double>(meter.rejected);
      offers.out_of_budget += static_cast<double>(meter.out_of_budget);
      if (meter.out_of_budget > 0) offers.retries_in_budget = static_cast<double>(rule.retry.budget) / rule.retry.cost;
      offers.were_retried = offers.were_retried || meter.attempts > meter.offered;
    }
    return offers;
  }

  [[nodiscard]] static Origin origin_of(const ScopedQuota& quota, bool refuses, sim::Micros when) {
    if (quota.is_uncertain()) return {.when = when};
    return {.harm = refuses ? LoadOutcome::throttled : LoadOutcome::delayed, .when = when};
  }

  void report_bucket(Index index) {
    const ScopedQuota& bucket = at(account_.buckets, index);
    const sim::BucketMeter& meter = at(meters_.buckets, index);
    if (meter.throttled == 0) return;
    const Origin origin = origin_of(bucket, meter.refused > 0, meter.first_throttled_at);
    const std::string when = after(meter.first_throttled_at);
    const std::string requests =
        account_.buckets.size() == 1 && bucket.effect == Effect::refused ? "calls" : requests_of(bucket);
    const Offers offers =
        offers_where([&](const sim::Load& load) { return load.bucket == index || load.second_bucket == index; });
    std::string message = say("{} {}: {} wait up to {} for a token.", opening_for(bucket, false), when, requests,
                              readable_duration(to_seconds(meter.longest_delay)));
    if (meter.refused > 0) {
      message = say("{} {}: {} of {} are refused", opening_for(bucket, true), when,
                    percent(static_cast<double>(meter.refused), static_cast<double>(meter.requested)), requests);
      if (record_of(bucket.record().service).is_called()) message += say(" by the quota {}", in_quotes(bucket.title()));
      if (offers.were_retried && offers.lost == 0) message += "; retries get them all through";
      if (offers.were_retried && offers.lost > 0)
        message += say("; {} are lost even after retries", percent(offers.lost, offers.made));
      message += say(".{}", doubt_about(bucket.basis));
    }
    if (meter.refused > 0 && offers.lost > 0) {
      findings_.add(kWorkIsLost, origin, message).against(bucket.quota).advise("{}", why_retries_failed(offers));
      message = say("{}: {}", bucket.title(), summary_of_bucket(run_, index));
    }
    add_quota_finding(kBucketEmpties, origin, message, bucket);
  }

  void add_quota_finding(const Rule& rule, Origin origin, std::string message, const ScopedQuota& quota) {
    std::string_view effect = quota.record().when_exceeded;
    if (quota.is_workers) effect = "Run more workers";
    if (!quota.is_workers && quota.delays() && quota.record().effect != Effect::delayed)
      effect = "Nothing fails, but the work piles up";
    if (retries_suffice(quota.quota)) {
      message += " Retries get them all through.";
      effect = "Each retry takes time, and adds events to the history";
    }
    findings_.add(rule, origin, message).against(quota.quota).advise("{}.", effect);
  }

  /// Tasks were refused by this quota, and none for good.
  [[nodiscard]] bool retries_suffice(QuotaId quota) const {
    bool were_retried = false;
    for (const sim::LoadMeter& load : meters_.loads) {
      for (const sim::Incidents& incidents : load.incidents) {
        const Cause& cause = at(account_.causes, incidents.cause);
        if (incidents.fate != sim::Fate::retried) return false;
        were_retried = were_retried || cause.quota == quota;
      }
      if (load.rejected > 0) return false;
    }
    return were_retried;
  }

  static std::string why_retries_failed(const Offers& offers) {
    if (offers.out_of_budget == 0) return {};
    return say(
        "{} gave up with attempts left, because an SDK client stops retrying when its budget of {} retries is "
        "spent, and only calls that succeed earn it back.",
        counted(offers.out_of_budget, "call"), offers.retries_in_budget);
  }

  /// Returns the sentence, if the load outruns the bucket's refill.
  std::string report_draining(Index index) {
    double per_second = 0;
    double polled = 0;
    for (std::size_t load = 0; load < account_.loads.size(); ++load) {
      const Demand& demand = account_.loads[load].demand;
      const Intensity& intensity = account_.workloads[load].intensity;
      per_second += intensity.rate(demand) * demand.tokens.of(index);
      polled += intensity.pollers * demand.tokens.of(index);
    }
    const sim::BucketRule& rule = at(account_.scenario.buckets, index);
    if (per_second <= rule.refill_per_second * (1 + 1e-9) || rule.own_slot != kNoIndex) return {};
    const ScopedQuota& bucket = at(account_.buckets, index);
    const double lasts = seconds_until_empty({static_cast<double>(rule.size), rule.refill_per_second}, per_second);
    std::string message =
        say("The run ends before anything is throttled. Kept up at its height, the load is throttled after {}: it asks "
            "{} for {} tokens a second, and that refills at {}.",
            readable_duration(lasts), bucket.title(), per_second, rule.refill_per_second);
    findings_.add(polled > 0 ? kPollingOutruns : kBucketDraining, {}, message).against(bucket.quota);
    return message;
  }

  void report_limit(Index index) {
    const ScopedQuota& limit = at(account_.limits, index);
    const sim::LimitMeter& meter = at(meters_.limits, index);
    if (meter.turned_away == 0) return;
    const auto most = static_cast<double>(at(account_.scenario.limits, index).most);
    const auto times = static_cast<double>(meter.turned_away);
    const std::string when = after(meter.first_full_at);
    const std::string reserved = limit.reserved > 0 ? say(" after functions reserve {}", limit.reserved) : "";
    const std::string_view fate = limit.delays() ? "must wait" : times == 1 ? "is refused" : "are refused";
    const std::string message = limit.is_workers
                                    ? say("Slowed {}: {} wait for the {} of {}.", when, counted(times, "task"),
                                          counted(most, "poller"), in_quotes(limit.scope))
                                    : say("{} {}: {} {}, because the quota {} allows {} at once{}.{}",
                                          opening_for(limit, !limit.delays()), when, counted(times, "request"), fate,
                                          in_quotes(limit.title()), most, reserved, doubt_about(limit.basis));
    const Origin origin = origin_of(limit, !limit.delays(), meter.first_full_at);
    const Offers offers =
        offers_where([&](const sim::Load& load) { return at(account_.scenario.kinds, load.kind).open_limit == index; });
    const bool is_certain = meter.first_full_at == 0 || !limit.use_is_guessed;
    if (offers.lost > 0 && is_certain) {
      findings_
          .add(kWorkIsLost, origin,
               say("Throttled {}: {} of starts are refused, with {} executions open.", when,
                   percent(offers.lost, offers.made), most))
          .against(limit.quota);
    }
    add_quota_finding(kCountReached, origin, message, limit);
  }

  void report_clients(std::size_t load) {
    const Intensity& intensity = account_.workloads[load].intensity;
    const Index bucket = account_.scenario.loads[load].bucket;
    if (!intensity.are_in_step || bucket == kNoIndex) return;
    const auto size = static_cast<double>(at(account_.scenario.buckets, bucket).size);
    if (intensity.at_once <= size) return;
    findings_
        .add(kClientsInStep, {.load = load},
             say("{} calls are refused at any interval: {} clients call at the same moment, and the bucket holds {}.",
                 intensity.at_once - size, intensity.at_once, size))
        .against(at(account_.buckets, bucket).quota)
        .advise("Stagger them, or give each a random offset.");
  }

  const SimulatedLoads& run_;
  const Account& account_;
  const sim::Meters& meters_;
  LoadFindings& findings_;
};

}  // namespace

std::string summary_of_bucket(const SimulatedLoads& run, Index bucket) {
  const sim::BucketMeter& meter = at(run.meters.buckets, bucket);
  if (meter.throttled == 0 && meter.lowest == 0) return "Just holds: it runs empty, but nothing has to go without.";
  if (meter.throttled == 0)
    return say("Never empty: at least {} of {} tokens are left.", meter.lowest, meter.bucket.size());
  std::string text =
      say("Empty {}: {} of {} {} are {}", after(meter.first_throttled_at), meter.throttled, meter.requested,
          requests_of(at(run.account.buckets, bucket)), meter.refused == 0 ? "delayed" : "refused");
  if (meter.longest_delay > 0) text += say(", by up to {}", readable_duration(to_seconds(meter.longest_delay)));
  return text +
         (meter.recovered_at > meter.first_throttled_at ? say(". It recovers {}.", after(meter.recovered_at)) : ".");
}

std::string summary_of_load(const SimulatedLoads& run, std::size_t load) {
  const sim::LoadMeter& meter = run.meters.loads[load];
  const Workload& workload = run.account.workloads[load];
  const auto offered = static_cast<double>(meter.offered);
  std::string text = say(workload.bucket ? "{} of {} get{} through" : "{} of {} complete{}", meter.completed,
                         counted(offered, workload.bucket ? "call" : "execution"), meter.offered == 1 ? "s" : "");
  if (meter.latencies.mean() > 0) text += say(", in {} on average", readable_duration(meter.latencies.mean()));
  if (meter.rejected > 0) text += say("; {} rejected", meter.rejected);
  if (meter.failed > 0) text += say("; {} failed", meter.failed);
  if (meter.attempts > meter.offered) {
    text += say(". Retries add {} to the calls made", percent(static_cast<double>(meter.attempts) - offered, offered));
  }
  if (const double retried = count_of(meter, sim::Fate::retried); retried > 0)
    text += say(". Errors add {}", counted(retried, "retry of a state", "retries of states"));
  return text + ".";
}

std::string report_run(const SimulatedLoads& run, LoadFindings& findings) { return RunReport{run, findings}.report(); }

}  // namespace flowquota::analysis
