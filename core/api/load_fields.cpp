#include "api/load_fields.hpp"

#include <algorithm>

#include "analysis/footprint/check.hpp"
#include "analysis/load/retry_profiles.hpp"
#include "api/account_fields.hpp"
#include "api/arrivals_fields.hpp"
#include "api/assumption_fields.hpp"
#include "api/pasted_machine.hpp"

namespace flowquota::api {
namespace {

using analysis::Workload;

constexpr std::size_t kMostLoads = 100;
constexpr std::int64_t kMostClients = 100'000;
constexpr double kMostUnits = 1e6;

sim::RetryPolicy read_retry(const Field& retry) {
  if (!retry) return {};
  if (!retry.node().is_object()) {
    const auto profile = std::ranges::find(analysis::kRetryProfiles, retry.text(), &analysis::RetryProfile::name);
    if (profile != analysis::kRetryProfiles.end()) return profile->policy;
    std::string names;
    for (const analysis::RetryProfile& known : analysis::kRetryProfiles) names += say("{}, ", known.name);
    retry.reject(say("must be one of {}or an object with attempts.", names));
  }
  retry.allow({"attempts", "baseSeconds", "backoffRate", "capSeconds", "jitter"});
  constexpr double kLongestPause = 86'400;
  constexpr sim::RetryPolicy kUsual = analysis::kStandardRetry;
  return {.attempts = static_cast<std::int32_t>(retry["attempts"].integer(1, 1'000)),
          .base_seconds = retry["baseSeconds"].number_or(kUsual.base_seconds, 0, kLongestPause),
          .growth = retry["backoffRate"].number_or(kUsual.growth, 1, 100),
          .cap_seconds = retry["capSeconds"].number_or(kUsual.cap_seconds, 0, kLongestPause),
          .jitter = retry["jitter"] ? static_cast<double>(retry["jitter"].one_of({"none", "half", "full"})) / 2 : 1};
}

}  // namespace

analysis::Surroundings read_surroundings(const Field& load, const project::Machine* machine) {
  analysis::Surroundings read{.synchronous = load["synchronous"].flag_or(false), .domain = load["domain"].text_or("")};
  if (read.synchronous && (machine == nullptr || machine->model.type() != asl::WorkflowType::express))
    load["synchronous"].reject("is for Express workflows only.");
  if (const Field pollers = load["pollers"]) read.pollers = pollers.integer(1, kMostClients);
  if (const Field interval = load["syncPollSeconds"]) read.sync_poll_seconds = interval.number(0.001, kLongestArrivals);
  if (const Field use = load["childrenUseStartBucket"]) read.children_use_start_bucket = use.flag();
  for (const Field& service : load["serviceLimits"].members()) {
    service.allow({"perSecond", "concurrency"});
    analysis::ServiceLimit& limit = read.service_limits.emplace_back(analysis::ServiceLimit{.service = service.key()});
    if (const Field rate = service["perSecond"])
      limit.per_second = rate.number(catalogue::kSlowestRefill, kHighestRate);
    if (const Field count = service["concurrency"])
      limit.concurrency = static_cast<double>(count.integer(1, kLargestBatch));
  }
  for (const Field& state : load["unitsPerCall"].members())
    read.units_per_call.push_back({.state = state.key(), .units = state.number(0.001, kMostUnits)});
  return read;
}

void read_offer(const Field& load, Host& host, Workload& workload) {
  const Field arrivals = load["arrivals"];
  if (arrivals) read_arrivals(arrivals, host, workload);
  workload.traffic.retry = read_retry(load["retry"]);
  const auto pollers = std::clamp<std::int64_t>(static_cast<std::int64_t>(workload.intensity.pollers), 1, kMostClients);
  workload.traffic.clients = static_cast<std::int32_t>(load["clients"].integer_or(pollers, 1, kMostClients));
  if (!load["clients"] && !arrivals["clients"] && workload.traffic.retry.cost > 0)
    workload.assumed.push_back(
        {.label = "SDK clients, each with its own retry budget", .json = "1", .field = {"clients"}});
}

QuotaId read_bucket_id(const Field& field) {
  if (field.text() == "sfn.api.StartSyncExecution") {
    field.reject("names StartSyncExecution, which has no bucket: AWS scales it with sustained load.");
  }
  const QuotaId id = read_quota_id(field);
  if (!catalogue::record_of(id).is_bucket())
    field.reject(say("names a limit, not a bucket: {}.", in_quotes(field.text())));
  return id;
}

RequestedLoads::RequestedLoads(const Field& request, const catalogue::Quotas& quotas, Host& host,
                               project::Project* project)
    : quotas_{quotas}, host_{host}, project_{project}, transition_seconds_{read_transition_seconds(request)} {}

void RequestedLoads::add_all(const Field& loads) {
  if (loads.node().size() > kMostLoads) loads.reject(say("may hold at most {} loads.", kMostLoads));
  for (const Field& load : loads.elements()) add(load, true);
}

void RequestedLoads::add(const Field& load, bool has_arrivals) {
  Workload workload;
  const bool is_workflow = load["text"] || load["files"] || (project_ != nullptr && load["machine"]);
  if (is_workflow && load["bucket"]) load.reject("has a bucket and a text; give each a load of its own.");
  if (is_workflow) {
    load.allow({"text", "files", "type", "typeIn", "machine", "assume", "assumeIn", "serviceLimits", "unitsPerCall",
                "inputBytes", "synchronous", "pollers", "syncPollSeconds", "childrenUseStartBucket", "domain", "name",
                "arrivals", "retry", "clients"});
    read_workflow(load, workload);
  } else {
    load.allow({"bucket", "text", "executions", "name", "arrivals", "retry", "clients"});
    if (!load["bucket"]) load.reject("needs a bucket, for plain calls, or a text, for executions.");
    workload.bucket = read_bucket_id(load["bucket"]);
    workload.name = catalogue::record_of(*workload.bucket).title;
    if (const Field executions = load["executions"]) workload.executions_called = executions.integer(1, kLargestBatch);
  }
  if (load["name"]) workload.name = load["name"].text();
  if (has_arrivals && !load["arrivals"]) load["arrivals"].reject("is missing; it must be an object.");
  if (!has_arrivals && load["arrivals"])
    load["arrivals"].reject("is what capacity solves for. Leave it out, or give it as targetArrivals.");
  read_offer(load, host_, workload);
  fields_.push_back(load);
  workloads_.push_back(std::move(workload));
}

void RequestedLoads::read_workflow(const Field& load, Workload& workload) {
  const bool is_own = load["text"] || load["files"];
  if (!is_own && (load["type"] || load["typeIn"]))
    load.reject("has no text of its own, so give its type in the request's typeIn.");
  project::Project& project =
      is_own ? own_projects_.emplace_back(read_project(load, read_files(load), host_)) : *project_;
  const project::Machine* machine = choose_checked_machine(load, project, quotas_, host_, workload.inherited);
  const answer::Workflow& workflow = workflows_.emplace_back(
      project, machine, read_assumptions(load, project, transition_seconds_), quotas_, workload.inherited);
  workload.surroundings = read_surroundings(load, machine);
  workload.files = &project.files();
  workload.name = say("Workflow {}", workflows_.size());
  if (!workflow.flow) return;
  workload.flow = &*workflow.flow;
  analysis::check_footprint(*workflow.flow, quotas_, workload.inherited);
}

}  // namespace flowquota::api
