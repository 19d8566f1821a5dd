#include "analysis/flow/what_if.hpp"

#include <algorithm>
#include <utility>

namespace flowquota::analysis {
namespace {

constexpr std::int64_t kSpareWork = 24'000'000;
constexpr std::int64_t kWorkPerTerm = 400;

constexpr std::uint32_t bit_of(Measure measure) { return 1U << std::to_underlying(measure); }

}  // namespace

WhatIf::WhatIf(const Fold& fold, TermId first, TermId end)
    : formula_{fold.formula},
      first_use_(formula_.size() + fold.flow.steps.size(), kNone),
      seen_in_(formula_.size(), kNone),
      work_left_{kSpareWork + (kWorkPerTerm * formula_.size())} {
  for (TermId id = first; id < end; ++id) {
    const Term& term = formula_[id];
    if (term.operation == Operation::counted_loop) {
      for (const StepId stop : formula_.counted_loop_of(term).stops) add_use(formula_.size() + stop, id);
      for (const Segment& segment : formula_.counted_loop_of(term).segments) add_use(segment.term, id);
      continue;
    }
    add_use(term.a, id);
    // While a value is held at its least, nothing that bounds it from above can change it.
    const Term& value = formula_[term.a];
    const bool is_held = term.operation == Operation::both && value.operation == Operation::assumed &&
                         !setting_of(fold.flow.steps[value.step].settings, value.setting).is_bounded();
    if (!is_held) add_use(term.b, id);
    if (term.step != kNone) add_use(formula_.size() + term.step, id);
  }
}

void WhatIf::add_use(std::uint32_t used, TermId user) {
  if (used <= kNothing) return;
  uses_.push_back({.user = user, .next = first_use_[used]});
  first_use_[used] = static_cast<std::uint32_t>(uses_.size() - 1);
}

void WhatIf::begin(Valuation& valuation, std::span<const StepId> steps) {
  end();
  ++trial_;
  valuation_ = &valuation;
  steps_.assign(steps.begin(), steps.end());
  const auto add_users = [&](std::size_t used) {
    for (std::uint32_t use = first_use_[used]; use != kNone; use = uses_[use].next) {
      const TermId user = uses_[use].user;
      if (std::exchange(seen_in_[user], trial_) != trial_) dependents_.push_back(user);
    }
  };
  for (const StepId step : steps) {
    saved_.push_back(valuation.settings[step]);
    add_users(formula_.size() + step);
  }
  for (std::size_t next = 0; next < dependents_.size();) add_users(dependents_[next++]);
  std::ranges::sort(dependents_);
  work_left_ -= std::ssize(dependents_);
}

void WhatIf::end() {
  if (valuation_ == nullptr) return;
  for (std::size_t index = 0; index < steps_.size(); ++index) valuation_->settings[steps_[index]] = saved_[index];
  valuation_->counted_step = kNone;
  // Transitions are touched before SWF's events, which are worked out from them.
  for (const auto& [measure, first_saved] : touched_) {
    if (first_saved == kNone) {
      refresh(measure);
      continue;
    }
    std::vector<Range>& values = valuation_->values(measure);
    std::size_t saved = first_saved;
    for (const TermId id : dependents_) values[id] = saved_values_[saved++];
  }
  valuation_ = nullptr;
  fresh_measures_ = 0;
  touched_.clear();
  saved_.clear();
  saved_values_.clear();
  dependents_.clear();
}

void WhatIf::set(StepId step, Setting setting, double value) {
  setting_of(valuation_->settings[step], setting) = exactly(value);
  fresh_measures_ = 0;
}

void WhatIf::count(StepId step) {
  valuation_->counted_step = step;
  fresh_measures_ = 0;
}

Range WhatIf::of(TermId term, Measure measure) {
  if ((fresh_measures_ & bit_of(measure)) == 0) {
    if (measure == Measure::events && valuation_->fold.flow.transitions_merge) of(term, Measure::transitions);
    if (std::ranges::find(touched_, measure, &Touched::measure) == touched_.end()) save(measure);
    refresh(measure);
    fresh_measures_ |= bit_of(measure);
  }
  return valuation_->of(term, measure);
}

void WhatIf::save(Measure measure) {
  const bool has_values = valuation_->has_values(measure);
  touched_.push_back({measure, has_values ? static_cast<std::uint32_t>(saved_values_.size()) : kNone});
  if (!has_values) return;
  const std::vector<Range>& values = valuation_->values(measure);
  for (const TermId id : dependents_) saved_values_.push_back(values[id]);
}

void WhatIf::refresh(Measure measure) {
  std::vector<Range>& values = valuation_->values(measure);
  for (const TermId id : dependents_) {
    values[id] = valuation_->compute(id, measure);
    if (formula_[id].operation != Operation::counted_loop) continue;
    const CountedLoop& counted_loop = formula_.counted_loop_of(formula_[id]);
    work_left_ -= std::ssize(counted_loop.segments) * std::ssize(counted_loop.stops);
  }
  work_left_ -= std::ssize(dependents_);
}

}  // namespace flowquota::analysis
