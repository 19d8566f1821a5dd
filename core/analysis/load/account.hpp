#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/load/workload.hpp"
#include "asl/task_draws.hpp"
#include "catalogue/quotas.hpp"

// The loads of one account and region, as a scenario for the simulator, with what each of its indexes means in AWS.
namespace flowquota::analysis {

/// A bucket or a count of the scenario. A quota of each function, table or task list makes several.
struct ScopedQuota {
  QuotaId quota;
  std::string scope;
  catalogue::Effect effect;
  catalogue::Basis basis = catalogue::Basis::applied;
  bool is_setting = false;      // of the resource, so a template raises it
  bool is_workers = false;      // the user's own pollers, not AWS's limit on them
  bool use_is_guessed = false;  // what the loads take of it depends on a stand-in
  double reserved = 0;          // taken out of the account's value by other resources

  [[nodiscard]] const catalogue::QuotaRecord& record() const { return catalogue::record_of(quota); }
  [[nodiscard]] std::string title() const;
  /// When it runs out, work waits instead of being turned away.
  [[nodiscard]] bool delays() const { return effect == catalogue::Effect::delayed; }
  /// Without a value it is only measured.
  [[nodiscard]] bool has_value() const { return basis != catalogue::Basis::unset; }
  /// The account's real value may well be higher.
  [[nodiscard]] bool is_uncertain() const { return basis != catalogue::Basis::applied; }
};

/// A step of a load's own flow, or of one that it starts.
struct StepOf {
  const Flow* flow = nullptr;
  const Step* step = nullptr;

  /// Points the finding at it.
  void mark(Finding& finding) const;
};

/// Why a Task or an execution fails.
struct Cause {
  std::string text;       // continues "They fail because"
  std::string unhandled;  // continues the text where a Retry did not help: ", and its retries run out"
  std::string advice;
  std::optional<QuotaId> quota;
  std::string scope;  // of that quota
  StepOf place;
  bool is_of_route = false;   // a Fail state or an assumed failure, which no load brought about
  bool is_by_design = false;  // one that the user's weights send only some executions to
  bool is_by_chance = false;  // it takes a slow draw from a range of durations, or a delay
  catalogue::Basis basis = catalogue::Basis::applied;  // of that quota's value

  /// The account's real value may well be higher.
  [[nodiscard]] bool is_uncertain() const { return basis != catalogue::Basis::applied; }
};

/// A fan-out whose runs draw on the account.
struct FanOut {
  StepOf place;
  double runs = 0;
  double width = 0;  // runs at once
  Demand each;
};

/// A Task whose Retry lets a throttle through.
struct RetryGap {
  StepOf place;
  std::vector<std::string_view> errors;
};

/// A service that Tasks call and that the catalogue has no rows for.
struct OtherService {
  std::string name;
  Index bucket = kNoIndex;
  Index limit = kNoIndex;
  StepOf first_caller;
};

struct CompiledLoad {
  Demand demand;     // of one offer
  Tally idle_polls;  // tokens a second
  std::vector<Assumed> assumed;
  Findings caveats;
  std::vector<FanOut> fan_outs;
  std::vector<RetryGap> retry_gaps;
  std::vector<OtherService> other_services;
  bool catch_restarts_loop = false;  // and so may count more iterations than there are

  [[nodiscard]] bool rests_on_guesses() const;
};

/// The account's bucket that a call draws on: itself, unless it is one that each SWF execution has.
QuotaId account_bucket_of(QuotaId bucket);

struct Account {
  /// The first loads of the scenario are the workloads, in order; idle pollers follow. Both arguments outlive it.
  Account(std::span<const Workload> asked, const catalogue::Quotas& in_force, bool with_raises = false);

  /// Each of these finds its index, or adds one. `copies` buckets are drawn on evenly, and so act as one.
  Index bucket(QuotaId quota, std::string_view scope = {}, double copies = 1);
  Index limit(QuotaId quota, std::string_view scope = {});
  Index workers(QuotaId pollers_quota, std::string_view scope, std::int64_t count);
  Index bucket(const asl::TaskDraw& draw);
  /// For a draw of growth, a limit that is never full and takes a token whenever it passes its peak.
  Index limit(const asl::TaskDraw& draw);
  /// These two are each execution's own.
  Index own_bucket(QuotaId quota);
  Index own_limit(QuotaId quota);

  Index claim(sim::Claim claim);
  Index cause(Cause cause);
  Index error_name(const catalogue::TaskError& error);
  /// Always a new one, so that those of one call are in a row.
  Index error(Cause why, Index name = kNoIndex);
  Index retry(const sim::RetryPolicy& policy);
  Index kind(const sim::Kind& kind);

  /// Whether other values in place of the stand-ins could do away with it.
  [[nodiscard]] bool rests_on_guesses(const Cause& cause, std::size_t load) const;
  /// It is drawn on by growth alone.
  [[nodiscard]] bool is_for_growth(Index bucket) const;
  /// A count that the whole account shares, as against each execution's own or one that only watches growth.
  [[nodiscard]] bool is_shared(Index limit) const;

  std::span<const Workload> workloads;
  const catalogue::Quotas& quotas;
  bool may_be_raised;           // so quotas that only a higher limit could reach are watched too
  double reserved_concurrency;  // of Lambda, by the functions of the loads' projects
  sim::Scenario scenario;
  std::vector<ScopedQuota> buckets;
  std::vector<ScopedQuota> limits;
  std::vector<Cause> causes;
  std::vector<catalogue::TaskError> error_names;
  std::vector<CompiledLoad> loads;

 private:
  /// Long polls that return empty, for as long as any load runs.
  void add_idle_polls();
  void add_calls(const Workload& workload, sim::Load& load, CompiledLoad& compiled);
  Index plain_call_kind(Index delaying_bucket, Demand& demand);
  Index find_bucket(ScopedQuota wanted, double size, double refill_per_second);
  Index find_limit(ScopedQuota wanted, sim::LimitRule rule);

  std::map<std::string, Index> causes_by_text_;
};

}  // namespace flowquota::analysis
