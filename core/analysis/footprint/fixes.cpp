#include "analysis/footprint/fixes.hpp"

#include <array>
#include <utility>

#include "analysis/footprint/smaller_payloads.hpp"
#include "analysis/footprint/unused_data.hpp"
#include "asl/type_quotas.hpp"
#include "base/wording.hpp"

namespace flowquota::analysis {
namespace {

class FixFinder {
 public:
  FixFinder(Solution& solution, const Quantity& quantity, std::vector<Fix>& fixes)
      : solution_{solution}, quantity_{quantity}, step_{solution.flow.steps[quantity.step]}, fixes_{fixes} {}

  void run(std::optional<double> target_seconds) {
    const Ceiling* history = quantity_.binding(Measure::events);
    if (quantity_.setting == Setting::visits) {
      if (history != nullptr && history->max > 1 && (target_seconds || is_over(history)))
        lengthen_wait(*history, target_seconds);
      split_loop();
      return;
    }
    const auto lowest =
        std::ranges::find(quantity_.ceilings, Measure::events, [](const Ceiling& one) { return one.limit.measure; });
    if (history != nullptr && is_over(&*lowest)) shrink_history(is_over(history) ? *history : *lowest);
    if (const Ceiling* payload = quantity_.binding(Measure::bytes); is_over(payload)) shrink_results(*payload);
    outrun_dispatch();
    for (const Ceiling& ceiling : quantity_.ceilings) {
      if (open_quota_of(ceiling.limit.measure) && is_over(&ceiling) && ceiling.max > 0) {
        add(FixKind::width, ceiling, ceiling.max, say("Let {} keep at most {} open at once.", name(), ceiling.max))
            .effect = Assumption{.concurrency = ceiling.max};
      }
    }
  }

 private:
  [[nodiscard]] bool is_over(const Ceiling* ceiling) const {
    return ceiling != nullptr && quantity_.value.max > ceiling->max;
  }
  [[nodiscard]] std::string name() const { return in_quotes(step_.name); }

  Fix& add(FixKind kind, const Ceiling& ceiling, std::optional<double> value, std::string sentence) {
    return fixes_.emplace_back(Fix{.kind = kind,
                                   .step = quantity_.step,
                                   .helps = quantity_.step,
                                   .quota = *ceiling.limit.quota,
                                   .value = value,
                                   .sentence = std::move(sentence)});
  }

  void lengthen_wait(const Ceiling& history, std::optional<double> target_seconds) {
    const StepId wait = find_wait(solution_, quantity_);
    WhatIf& what_if = solution_.what_if();
    if (wait == kNone || what_if.is_spent()) return;
    what_if.begin(solution_.held, std::array{quantity_.step, wait});
    const double assumed = quantity_.value.is_bounded()
                               ? least_seconds_through(solution_, quantity_.step, Setting::visits)
                               : kDefaultTargetSeconds;
    const double target = target_seconds.value_or(assumed);
    what_if.set(quantity_.step, Setting::visits, history.max);
    const auto longest = static_cast<double>(solution_.quotas.limit(QuotaId::sfn_wait_seconds));
    constexpr double kJustShort = 1e-6;
    const double too_short = largest_within(target - kJustShort, longest, [&](double seconds) {
      what_if.set(wait, Setting::seconds, seconds);
      return least_seconds_through(solution_, quantity_.step, Setting::visits);
    });
    what_if.end();
    const Limit* time = solution_.find_limit(Measure::seconds, history.limit.execution);
    const bool lasts_already = history.least_seconds >= target;
    if (too_short == longest || target < 1 || target > time->safe || (lasts_already && !target_seconds)) return;
    const double seconds = too_short + 1;
    Fix& fix = add(FixKind::wait, history, seconds,
                   say("To last {}, wait at least {} s in {}{}.", readable_duration(target), seconds,
                       in_quotes(solution_.flow.steps[wait].name), lasts_already ? ", as it does" : ""));
    fix.step = wait;
    fix.iterations = std::min(history.max, std::ceil(target / seconds) + 1);
    // The last iteration may begin just before the target.
    const double needed = std::ceil(target + (2 * seconds));
    if (solution_.flow.blocks[history.limit.execution].execution->timeout_seconds <= needed) {
      fix.timeout_seconds = needed + 1;
      fix.sentence += say(" Raise TimeoutSeconds to {} too, or it ends the run first.", needed + 1);
    }
    if (!lasts_already && !quantity_.value.is_bounded()) fix.effect = Assumption{.seconds = exactly(seconds)};
  }

  /// A new execution has a fresh history and a fresh year.
  void split_loop() {
    const auto lowest = std::ranges::find_if(quantity_.ceilings, [&](const Ceiling& one) {
      return one.limit.quota && one.limit.quota != QuotaId::sfn_express_seconds &&
             one.limit.execution == solution_.flow.execution_of(step_.block);
    });
    if (lowest == quantity_.ceilings.end() || !is_over(&*lowest) || lowest->max == 0) return;
    const std::string passes = counted(lowest->max, "iteration");
    std::string sentence =
        say("Continue as a new execution after at most {}{}.", passes,
            find_wait(solution_, quantity_) == kNone ? "" : ", or wait for a task token in place of polling");
    if (solution_.flow.service == Service::swf)
      sentence = say("Continue as new every {} of {}, or sooner.", passes, name());
    const bool is_nested = !solution_.flow.blocks[step_.block].execution;
    if (is_nested)
      sentence = say("Move the work around {} into a child execution, which has limits of its own.", name());
    add(FixKind::split, *lowest, is_nested ? std::nullopt : std::optional{lowest->max}, std::move(sentence));
  }

  void shrink_history(const Ceiling& history) {
    if (solution_.flow.service == Service::step_functions) {
      add(FixKind::distribute, history, {},
          say("Make {} a Distributed Map: each item then has a history of its own.", name()))
          .effect = Assumption{.distributed = true};
    }
    if (!quantity_.value.is_bounded() || history.max == 0) return;
    const double size = std::ceil(quantity_.value.max / history.max);
    add(FixKind::batch, history, size,
        say("Give {} batches of at least {} in place of single items.", name(), counted(size, "item")));
  }

  void shrink_results(const Ceiling& payload) {
    if (solution_.sizes_of(quantity_.step).joined != kNever && quantity_.bytes_each.min > 1)
      suggest_smaller_results(solution_, quantity_.step, *payload.limit.quota, fixes_);
  }

  /// Worth saying when starting the children takes more than a minute, and most of the Map's time.
  void outrun_dispatch() {
    constexpr double kNoticeable = 60;
    if (!step_.child_type || !quantity_.value.is_bounded() || step_.inner.empty()) return;
    const Range runs = step_.spread.runs(quantity_.value);
    const double dispatch = runs.min / step_.spread.starts_per_second;
    const double work =
        step_.spread.waves(runs).min * solution_.held.of(solution_.root_of(step_.inner.front()), Measure::seconds).max;
    if (dispatch <= std::max(kNoticeable, work)) return;
    const double size = std::ceil(quantity_.value.max / (kNoticeable * step_.spread.starts_per_second));
    // A child may take as long for a batch as it does for all of its items.
    const Limit* time = solution_.find_limit(Measure::seconds, step_.inner.front());
    if (time == nullptr || exceeds(time->costliest() * size / step_.spread.batch_size.min, time->allowed())) return;
    Fix& fix = add(FixKind::batch, {.limit = {.quota = dispatch_rate_of(*step_.child_type)}}, size,
                   say("Starting the children of {} takes at least {}. Batches of {} cut that to a minute.", name(),
                       readable_duration(dispatch), counted(size, "item")));
    fix.effect = Assumption{.batch_size = size};
    fix.affects_later_states =
        !step_.state->map.writer.writes_to_s3 && !is_result_unused(solution_.flow, quantity_.step);
  }

  Solution& solution_;
  const Quantity& quantity_;
  const Step& step_;
  std::vector<Fix>& fixes_;
};

/// Of several widths for one Map or fan-out, the narrowest serves them all.
void add_width(std::vector<Fix>& fixes, const Fix& narrower) {
  Fix kept = narrower;
  bool is_new = true;
  for (Fix& known : fixes) {
    if (known.kind != narrower.kind || known.step != narrower.step) continue;
    if (known.value < kept.value) kept = known;
    const QuotaId quota = known.quota;
    (known = kept).quota = quota;
    is_new = is_new && quota != narrower.quota;
  }
  kept.quota = narrower.quota;
  if (is_new) fixes.push_back(std::move(kept));
}

void suggest_widths(const Solution& solution, std::span<const Overload> overloads, std::vector<Fix>& fixes) {
  const Flow& flow = solution.flow;
  const auto add = [&](FixKind kind, StepId step, QuotaId quota, double width, std::string_view sentence) {
    if (width < 1 || flow.steps[step].shape != Shape::fan_out) return;
    add_width(fixes, {.kind = kind,
                      .step = step,
                      .helps = step,
                      .quota = quota,
                      .value = width,
                      .sentence = say(sentence, in_quotes(flow.steps[step].name), width),
                      .effect = Assumption{.concurrency = width}});
  };
  for (const Overload& overload : overloads) {
    add(FixKind::concurrency, overload.step, overload.draw.quota, overload.affordable,
        "Give {} a MaxConcurrency of {}, or less if other executions call the same service.");
  }
  for (const Overdraft& overdraft : solution.overdrafts) {
    add(FixKind::width, overdraft.step, overdraft.bucket, overdraft.width, "Let {} keep at most {} open at once.");
  }
}

void suggest_standard(Solution& solution, std::vector<Fix>& fixes) {
  for (const Limit& limit : solution.limits) {
    if (limit.quota != QuotaId::sfn_express_seconds || limit.verdict() == Verdict::fits) continue;
    const bool repeats_freely = !solution.actual.of(solution.root_of(limit.execution), Measure::events).is_bounded();
    if (limit.verdict() == Verdict::unknown && !repeats_freely) continue;
    const StepId map = solution.flow.blocks[limit.execution].owner;
    Fix fix{.kind = FixKind::standard,
            .step = map == kNone ? solution.flow.blocks.front().start : map,
            .quota = *limit.quota};
    fix.sentence = map == kNone ? "Make it a Standard workflow, which may run for a year."
                                : say("Give {} Standard children, which may run for a year.",
                                      in_quotes(solution.flow.steps[map].name));
    if (map != kNone) fix.effect = Assumption{.child_type = asl::WorkflowType::standard};
    if (fix.step != kNone) fixes.push_back(std::move(fix));
  }
}

}  // namespace

std::string_view name_of(FixKind kind) {
  // A width has been called a batch since the first release.
  constexpr std::array<std::string_view, 10> kNames{"wait",     "split", "distribute",  "batch",        "resultWriter",
                                                    "standard", "batch", "concurrency", "dropEnvelope", "dropResult"};
  return kNames[std::to_underlying(kind)];
}

StepId find_wait(const Solution& solution, const Quantity& loop) {
  const Flow& flow = solution.flow;
  const Step& step = flow.steps[loop.step];
  const auto& steps = step.shape == Shape::repeat && !step.inner.empty()
                          ? solution.fold.layout.blocks[step.inner.front()].order
                          : loop.members;
  const auto found = std::ranges::find(steps, Shape::wait, [&](StepId id) { return flow.steps[id].shape; });
  return found == steps.end() ? kNone : *found;
}

std::vector<Fix> find_fixes(Solution& solution, std::span<const Quantity> quantities,
                            std::span<const Overload> overloads, std::optional<double> target_seconds) {
  std::vector<Fix> fixes;
  for (const Quantity& quantity : quantities) {
    if (quantity.is_count() && !quantity.only_on_errors) FixFinder{solution, quantity, fixes}.run(target_seconds);
  }
  suggest_smaller_payloads(solution, fixes);
  suggest_widths(solution, overloads, fixes);
  suggest_standard(solution, fixes);
  return fixes;
}

}  // namespace flowquota::analysis
