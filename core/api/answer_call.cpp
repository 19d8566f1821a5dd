#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "api/account_fields.hpp"
#include "api/answer_reply.hpp"
#include "api/arrivals_fields.hpp"
#include "api/assumption_fields.hpp"
#include "api/calls.hpp"
#include "api/check_call.hpp"
#include "api/cost_call.hpp"
#include "api/dry_run_request.hpp"
#include "api/footprint_reply.hpp"
#include "api/learn_call.hpp"
#include "api/load_fields.hpp"
#include "api/pasted_machine.hpp"
#include "api/pausable_call.hpp"
#include "document/json_reader.hpp"
#include "project/rules.hpp"

// `answer` cannot evaluate JSONata in its dry run. `answer.open` can, with the help of web/engine/dry-run.ts.
namespace flowquota::api {
namespace {

std::vector<answer::IgnoredRule> read_ignored(const Field& list) {
  std::vector<answer::IgnoredRule> ignored;
  for (const Field& entry : list.elements()) {
    entry.allow({"rule", "machine", "state"});
    ignored.push_back(
        {.rule = entry["rule"].text(), .machine = entry["machine"].text_or(""), .state = entry["state"].text_or("")});
  }
  return ignored;
}

answer::Traffic read_traffic(const Field& request, const project::Machine* chosen, const RequestedLoads& background,
                             Host& host) {
  const Field load = request["load"];
  if (load) {
    load.allow({"arrivals", "retry", "clients", "synchronous", "pollers", "syncPollSeconds", "childrenUseStartBucket",
                "domain", "serviceLimits", "unitsPerCall"});
  }
  answer::Traffic traffic{.own = {.surroundings = read_surroundings(load, chosen)},
                          .has_arrivals = static_cast<bool>(load["arrivals"]),
                          .background = background.workloads(),
                          .seed = static_cast<std::uint64_t>(request["seed"].integer_or(0, 0, std::int64_t{1} << 53U))};
  read_offer(load, host, traffic.own);
  if (const Field rate = request["targetPerSecond"]) traffic.target_per_second = rate.number(0, kHighestRate);
  return traffic;
}

/// It keeps a copy of its request, which it outlasts while its dry run waits for JSONata.
class AnswerJob : public PausableJob {
 public:
  AnswerJob(const Field& request, Files files, Host& host, bool has_evaluator)
      : json_{request.node().source()}, tree_{*document::read_json(json_)}, request_{tree_.root()} {
    request_.allow({"text",
                    "files",
                    "type",
                    "typeIn",
                    "machine",
                    "action",
                    "region",
                    "quotas",
                    "assume",
                    "assumeIn",
                    "transitionSeconds",
                    "inputBytes",
                    "targetSeconds",
                    "compare",
                    "samples",
                    "histories",
                    "load",
                    "background",
                    "targetPerSecond",
                    "seed",
                    "executionsPerMonth",
                    "functionMegabytes",
                    "retentionDays",
                    "scope",
                    "ignore",
                    "fixes"});
    project_ = read_project(request_, std::move(files), host);
    chosen_ = choose_machine(request_, project_);
    question_ = {.quotas = read_quotas(request_),
                 .check = read_check_options(request_, project_),
                 .assumptions = read_assumptions(request_, project_, read_transition_seconds(request_)),
                 .footprint = read_footprint_options(request_),
                 .cost = read_cost_options(request_),
                 .histories = read_histories(request_),
                 .ignored = read_ignored(request_["ignore"]),
                 .wants_fixes = request_["fixes"].flag_or(true)};
    if (!request_["scope"] || request_["scope"].one_of({"execution", "account"}) == 1) {
      background_.emplace(request_, question_.quotas, host, &project_).add_all(request_["background"]);
      question_.traffic = read_traffic(request_, chosen_, *background_, host);
    }
    if (const Field samples = request_["samples"]) prepare_run(samples, host, has_evaluator);
  }

  dry_run::DryRun* next_run() override { return run_ && !std::exchange(has_begun_, true) ? &*run_ : nullptr; }

  void write(JsonWriter& reply, Host& host) override {
    const answer::Answer answer{project_, chosen_, question_, run_ ? &*run_ : nullptr, host};
    write_answer(reply, answer, !request_["transitionSeconds"]);
  }

 private:
  void prepare_run(const Field& given, Host& host, bool has_evaluator) {
    given.allow({"input", "results", "items", "replay", "history", "startTime", "seed", "exactFit"});
    std::optional<dry_run::Samples> samples = read_samples(given, chosen_, host);
    if (!samples) return;
    samples->scenario.has_evaluator = has_evaluator;
    // A history that is replayed as it was describes the workload too.
    const bool is_unchanged = given["input"].text_or("").empty() && !given["results"] && !given["items"];
    if (samples->replayed && is_unchanged && question_.histories.empty())
      question_.histories.push_back(given["replay"].text());
    question_.samples_for = [given](const project::Machine& machine, Host& lent) {
      return std::move(*read_samples(given, &machine, lent));
    };
    Findings inherited;
    project::check_family(project_, *chosen_, question_.quotas, host, inherited);
    answer::add_certain_faults(*chosen_, question_.quotas, inherited);
    run_.emplace(std::move(*samples), question_.quotas, std::move(inherited),
                 given["exactFit"].flag_or(false) ? dry_run::RoomCheck::always : dry_run::RoomCheck::past_a_limit);
  }

  std::string json_;
  document::Tree tree_;
  Field request_;
  answer::Question question_;
  std::optional<RequestedLoads> background_;
  project::Project project_;
  const project::Machine* chosen_ = nullptr;
  std::optional<dry_run::DryRun> run_;
  bool has_begun_ = false;
};

void answer_all(const Field& request, Host& host, JsonWriter& reply) {
  AnswerJob job{request, read_files(request), host, false};
  finish_job(job, host, reply);
}

void open_answer(const Field& request, Host& host, JsonWriter& reply) {
  const Field inner{request["request"].node()};
  open_job(request, std::make_unique<AnswerJob>(inner, read_files(request).copied(), host, true), host, reply);
}

const Call kAnswer{"answer", answer_all};
const Call kOpen{"answer.open", open_answer};

}  // namespace
}  // namespace flowquota::api
