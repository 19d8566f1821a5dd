#include <algorithm>
#include <vector>

#include "analysis/load/run_report.hpp"

namespace flowquota::analysis {
namespace {

using sim::at;
using sim::Fate;

const Rule kExecutionsFail{{.id = "executions-fail-under-load",
                            .level = Level::fails,
                            .summary = "In the simulation, executions are ended by a limit, a throttle or a timeout."}};
const Rule kExecutionsMayFail{
    {.id = "executions-may-fail-under-load",
     .level = Level::risk,
     .summary = "Executions fail in a simulation that rests on a guess or a starting value."}};
const Rule kCatchFires{{.id = "catch-fires-under-load",
                        .level = Level::risk,
                        .summary = "In the simulation, a Task is refused or times out, and a Catch takes over."}};
const Rule kChildrenFail{{.id = "children-fail-under-load",
                          .level = Level::risk,
                          .summary = "In the simulation, child executions fail, and their parent tolerates that."}};

/// Incidents with one fate and one quota, so that ten Tasks which meet the same limit make one finding.
struct Group {
  sim::Incidents total;  // with the commonest cause
  std::int64_t commonest = 0;
};

std::vector<Group> groups_of(const Account& account, const sim::LoadMeter& meter) {
  std::vector<Group> groups;
  for (const sim::Incidents& incidents : meter.incidents) {
    const std::optional<QuotaId> quota = at(account.causes, incidents.cause).quota;
    const auto group = std::ranges::find_if(groups, [&](const Group& known) {
      return quota && known.total.fate == incidents.fate && at(account.causes, known.total.cause).quota == quota;
    });
    if (group == groups.end()) {
      groups.push_back({.total = incidents, .commonest = incidents.count});
      continue;
    }
    group->total.count += incidents.count;
    if (incidents.count > group->commonest) group->total.cause = incidents.cause;
    group->commonest = std::max(group->commonest, incidents.count);
  }
  return groups;
}

/// "300 of 1,300 executions fail, the first at once".
std::string consequence_of(const sim::Incidents& incidents, std::int64_t started, bool is_certain) {
  const auto count = static_cast<double>(incidents.count);
  const bool is_one = incidents.count == 1;
  const std::string_view fail = !is_certain ? "may fail" : is_one ? "fails" : "fail";
  std::string subject;
  switch (incidents.fate) {
    case Fate::failed:
      subject = started == 1 ? say("The execution {}", fail) : say("{} of {} executions {}", count, started, fail);
      break;
    case Fate::failed_detached:
      subject = say("{} that nothing waits for {}", counted(count, "execution or job", "executions or jobs"), fail);
      break;
    case Fate::tolerated:
      subject = counted(count, "child execution fails unnoticed", "child executions fail unnoticed");
      break;
    default:
      subject = counted(count, "error reaches a Catch", "errors reach a Catch");
  }
  return say(is_one ? "{} {}" : "{}, the first {}", subject, after(incidents.first_at));
}

const Rule& rule_for(Fate fate, bool is_certain) {
  if (fate == Fate::caught) return kCatchFires;
  if (fate == Fate::tolerated) return kChildrenFail;
  return is_certain ? kExecutionsFail : kExecutionsMayFail;
}

}  // namespace

double count_of(const sim::LoadMeter& meter, Fate fate) {
  double count = 0;
  for (const sim::Incidents& incidents : meter.incidents)
    count += incidents.fate == fate ? static_cast<double>(incidents.count) : 0;
  return count;
}

void report_incidents(const SimulatedLoads& run, std::size_t load, LoadFindings& findings) {
  const sim::LoadMeter& meter = run.meters.loads[load];
  const bool is_rough = run.account.loads[load].catch_restarts_loop && count_of(meter, Fate::caught) > 0;
  for (const auto& [total, commonest] : groups_of(run.account, meter)) {
    const Cause& cause = at(run.account.causes, total.cause);
    const bool has_failed = total.fate == Fate::failed || total.fate == Fate::failed_detached;
    // What the definition itself sends to a Catch or to a tolerant Map is no news.
    if (total.fate == Fate::retried || (!has_failed && cause.is_of_route)) continue;
    if (cause.is_by_design && (meter.completed > 0 || total.fate != Fate::failed)) continue;
    const bool is_certain =
        !cause.is_uncertain() && !cause.is_by_design && !is_rough && !run.account.rests_on_guesses(cause, load);
    const bool is_throttle = !cause.unhandled.empty() && !cause.is_uncertain();
    const LoadOutcome harm = has_failed    ? LoadOutcome::fails
                             : is_throttle ? LoadOutcome::throttled
                                           : LoadOutcome::unsure;
    Finding& finding = findings.add(
        rule_for(total.fate, is_certain),
        {.load = load, .harm = harm, .when = total.first_at - 1},  // leads the finding on the quota itself
        say("{}{} {}{}.{}", consequence_of(total, meter.started, is_certain),
            commonest < total.count ? ", mainly because" : ":", cause.text, cause.unhandled, doubt_about(cause.basis)));
    finding.advise("{}", cause.advice).quota = cause.quota;
    cause.place.mark(finding);
  }
}

}  // namespace flowquota::analysis
