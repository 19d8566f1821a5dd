#include <algorithm>
#include <utility>

#include "analysis/footprint/task_times.hpp"
#include "analysis/load/compiler/flow_compiler.hpp"
#include "base/listing.hpp"
#include "base/number_text.hpp"

// The part of FlowCompiler that turns the catalogue's draws into claims, and says what a refusal means for the Task.
namespace flowquota::analysis {
namespace {

using asl::TaskDraw;
using catalogue::Basis;
using catalogue::Effect;
using catalogue::record_of;
using catalogue::TaskError;
using catalogue::Use;

const Rule kQuotaUnconfirmed{{.id = "load-rests-on-unknown-quota",
                              .level = Level::risk,
                              .summary = "A Task draws on a quota that each account or resource has its own value for.",
                              .unchecked = true}};
const Rule kServiceGuessed{{.id = "load-guesses-service",
                            .level = Level::risk,
                            .summary = "A Task's Resource is a placeholder, and is taken for a Lambda function.",
                            .unchecked = true}};
const Rule kRetryMissesThrottle{{.id = "retry-misses-throttle",
                                 .level = Level::note,
                                 .summary = "No Retry of a Task names the error that a throttle gives it."}};

std::string_view units_of(const TaskDraw& draw) {
  using enum catalogue::Measure;
  switch (draw.row->measure) {
    case vcpus:
      return "vCPUs";
    case dpus:
      return "DPUs";
    case item_units:
      return "write units";
    case read_units:
      return "read units";
    case elements:
      return "entries";
    default:
      return draw.use == Use::held ? "instances" : "tasks";
  }
}

/// What the counts of a service allow one Task.
struct Room {
  double most_at_once = kUnbounded;
  bool queues = false;
};

Room room_of(const asl::TaskDraws& draws) {
  Room room;
  for (const TaskDraw& draw : draws.draws) {
    if (draw.use != Use::held || draw.basis == Basis::unset) continue;
    room.most_at_once = std::min(room.most_at_once, draw.limit);
    room.queues = room.queues || draw.effect == Effect::delayed;
  }
  return room;
}

/// The names of the error that no Retry takes. One that may have either of two is safe only if both are taken.
std::vector<std::string_view> names_missed(const Step& step, const TaskError& error) {
  std::vector<std::string_view> missed;
  for (const std::string_view name : {error.name, error.or_name}) {
    const asl::Retrier* retrier = step.state->retrier_for(name);
    if (!name.empty() && (retrier == nullptr || retrier->max_attempts == 0)) missed.push_back(name);
  }
  return missed;
}

}  // namespace

const asl::TaskDraws& FlowCompiler::draws_for(const Step& step) {
  if (const auto known = draws_.find(&step); known != draws_.end()) return known->second;
  asl::TaskDraws draws = draws_of(step, account_.quotas);
  std::erase_if(draws.draws, [](const TaskDraw& draw) { return draw.use == Use::size; });
  const Surroundings& given = workload_.surroundings;
  const auto limits = std::ranges::find(given.service_limits, draws.service, &ServiceLimit::service);
  const auto units = std::ranges::find(given.units_per_call, step.name, &UnitsPerCall::state);
  for (TaskDraw& draw : draws.draws) {
    if (draw.amount_is_guess && units != given.units_per_call.end()) {
      draw.amount = units->units;
      draw.amount_is_guess = false;
    }
    if (draws.is_known || limits == given.service_limits.end()) continue;
    if (const std::optional<double> limit = draw.use == Use::tokens ? limits->per_second : limits->concurrency) {
      draw.basis = Basis::applied;
      draw.limit = draw.burst = *limit;
    }
  }
  return draws_.emplace(&step, std::move(draws)).first->second;
}

// A strand holds one claim, so where any of a Task's places has a queue, it queues for them all.
FlowCompiler::TaskClaims FlowCompiler::claims_of(const Step& step, const asl::TaskDraws& draws, bool time_is_guessed) {
  const auto [most_at_once, queues] = room_of(draws);
  TaskClaims claims{.first_error = static_cast<Index>(account_.scenario.errors.size())};
  sim::Claim refusable;
  sim::Claim queued;
  for (const TaskDraw& draw : draws.draws) {
    if (draw.use == Use::duration && draw.basis == Basis::applied) claims.time_limit = &draw;
    // A rate of nothing belongs to a count of nothing, which is the better reason.
    if (draw.use != Use::tokens || (draw.limit == 0 && most_at_once == 0)) continue;
    refusable.tokens.push_back({.from = account_.bucket(draw), .amount = draw.amount});
    refusal_of(step, sim::at(account_.buckets, refusable.tokens.back().from), draw.error);
  }
  for (const TaskDraw& draw : draws.draws) {
    const bool may_outgrow =
        draw.use == Use::growth && !queues && (most_at_once > draw.burst || account_.may_be_raised);
    if (draw.use != Use::held && !may_outgrow) continue;
    const sim::Draw place{.from = account_.limit(draw), .amount = draw.amount};
    if (!is_recovery_ && (time_is_guessed || draw.amount_is_guess))
      sim::at(account_.limits, place.from).use_is_guessed = true;
    (queues ? queued : refusable).places.push_back(place);
    if (!queues) refusal_of(step, sim::at(account_.limits, place.from), draw.error);
  }
  note_service(step, draws);
  if (refusable != sim::Claim{}) claims.refusable = account_.claim(std::move(refusable));
  if (queues) claims.queued = account_.claim(std::move(queued));
  return claims;
}

void FlowCompiler::note_service(const Step& step, const asl::TaskDraws& draws) {
  const auto is_listed = [&](const OtherService& known) { return known.name == draws.service; };
  if (!draws.is_known && !is_recovery_ && std::ranges::none_of(compiled_.other_services, is_listed)) {
    compiled_.other_services.push_back({.name = draws.service,
                                        .bucket = account_.bucket(*draws.find(Use::tokens)),
                                        .limit = account_.limit(*draws.find(Use::held)),
                                        .first_caller = place_of(step)});
  }
  if (draws.service_is_guess) {
    caveat(kServiceGuessed, step,
           say("What does {} call? Its Resource is a placeholder, so it is taken for a Lambda function.",
               in_quotes(step.name)))
        .advise("Add the template that fills the placeholder in.");
  }
  if (!draws.is_known) return;
  for (const TaskDraw& draw : draws.draws) report_uncertain(step, draw);
}

Index FlowCompiler::refusal_of(const Step& step, const ScopedQuota& quota, const TaskError& error) {
  const std::string task = in_quotes(step.name);
  const std::vector<std::string_view> missed = names_missed(step, error);
  const auto retrier = std::ranges::find_if(step.retriers, [&](const auto& one) { return takes(one.errors, error); });
  Cause cause{.text = say("{} is throttled by the quota {}", task, in_quotes(quota.title())),
              .unhandled = ", and its retries run out",
              .quota = quota.quota,
              .scope = quota.scope,
              .basis = quota.basis};
  if (retrier == step.retriers.end() || retrier->max_attempts == 0) {
    const std::string name = error.name.empty() ? "its throttling error" : listed(missed);
    cause.unhandled = step.retriers.empty() ? ", and has no Retry" : say(", and its Retry does not cover {}", name);
    cause.advice = say("Give {} a Retry on {}, with jitter.", task, name);
    if (error.is_inferred && !error.name.empty())
      cause.advice += " AWS does not document this error's name; it is inferred.";
  }
  // A million open executions are too remote a reason for a Retry.
  if (!missed.empty() && !is_recovery_ && quota.quota != QuotaId::sfn_open_executions) note_retry_gap(step, missed);
  return task_error(step, error, std::move(cause));
}

void FlowCompiler::note_retry_gap(const Step& step, std::span<const std::string_view> errors) {
  std::vector<RetryGap>& gaps = compiled_.retry_gaps;
  const auto [known, is_new] = gap_of_.emplace(&step, gaps.size());
  if (is_new) gaps.push_back({.place = place_of(step)});
  std::vector<std::string_view>& all = gaps[known->second].errors;
  for (const std::string_view error : errors) {
    if (std::ranges::count(all, error) == 0) all.push_back(error);
  }
}

void FlowCompiler::report_retry_gaps() {
  if (compiled_.retry_gaps.empty()) return;
  const auto& [place, errors] = compiled_.retry_gaps.front();
  const auto others = static_cast<double>(compiled_.retry_gaps.size() - 1);
  Finding& finding = compiled_.caveats.add(
      kRetryMissesThrottle, {}, "One throttled call fails {}: {} {}.{}", in_quotes(place.step->name),
      place.step->retriers.empty() ? "it has no Retry on" : "its Retry does not cover", listed(errors),
      others > 0 ? say(" The same goes for {}.", counted(others, "other Task")) : "");
  place.mark(finding.advise("Add a Retry on that error, with jitter."));
}

void FlowCompiler::report_uncertain(const Step& step, const TaskDraw& draw) {
  const catalogue::QuotaRecord& record = record_of(draw.quota);
  if (draw.amount_is_guess) {
    // Against an account's thousands a second, the size of an item hardly matters.
    const bool matters = draw.use == Use::held || draw.is_setting;
    const std::string_view units = units_of(draw);
    assume({.label = say("Number of {} in each call of {}", units, in_quotes(step.name)),
            .json = number_text(draw.amount),
            .field = {"unitsPerCall", std::string{step.name}},
            .is_stand_in = matters,
            .can_only_tighten = draw.use == Use::tokens || draw.effect == Effect::delayed});
    if (matters) {
      caveat(kStandInUsed, step,
             say("How many {} does each call of {} use? {} is a guess.", units, in_quotes(step.name), draw.amount));
    }
  }
  if (draw.use == Use::duration || (draw.basis != Basis::starting && draw.basis != Basis::unset)) return;
  const bool is_set = draw.basis == Basis::starting;
  const bool is_new = assume({.label = std::string{record.title},
                              .json = is_set ? number_text(draw.limit) : R"("unknown")",
                              .field = {"quotas", std::string{record.id}, "limit"},
                              .is_stand_in = true,
                              .is_of_account = true});
  if (!is_new || is_recovery_) return;
  Finding& finding = compiled_.caveats.add(
      kQuotaUnconfirmed, {}, "What is your value of {}? {} draws on it, and {}.", in_quotes(record.title),
      in_quotes(step.name),
      is_set ? say("{} is only what AWS starts you with", draw.limit) : "the template leaves it to a placeholder");
  place_of(step).mark(finding.against(draw.quota).advise("Enter it among your account's quotas."));
}

}  // namespace flowquota::analysis
