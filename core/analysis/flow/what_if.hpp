#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/flow/valuation.hpp"

namespace flowquota::analysis {

/// Tries other settings for a few steps, working out again only the terms that depend on them.
class WhatIf {
 public:
  /// Only terms from `first` to before `end` are worked out again.
  WhatIf(const Fold& fold, TermId first, TermId end);

  /// Ends the last trial. Until the next, only the settings of these steps may be changed.
  void begin(Valuation& valuation, std::span<const StepId> steps);
  void begin(Valuation& valuation, const StepId& step) { begin(valuation, {&step, 1}); }
  /// Puts the valuation back as it was.
  void end();

  void set(StepId step, Setting setting, double value);
  /// Makes the measures `step_entries` and `step_events` count this step.
  void count(StepId step);
  Range of(TermId term, Measure measure);

  /// In order.
  [[nodiscard]] std::span<const TermId> dependents() const { return dependents_; }

  /// Deeply nested loops make every trial long. Callers stop asking once the work outgrows the text.
  [[nodiscard]] bool is_spent() const { return work_left_ < 0; }

 private:
  struct Use {
    TermId user;
    std::uint32_t next;
  };
  /// A measure that the trial has changed.
  struct Touched {
    Measure measure;
    std::uint32_t first_saved;  // none if the trial was the first to ask for it
  };
  void add_use(std::uint32_t used, TermId user);
  void save(Measure measure);
  void refresh(Measure measure);

  const Formula& formula_;
  std::vector<std::uint32_t> first_use_;  // by term, then by step
  std::vector<Use> uses_;
  std::vector<std::uint32_t> seen_in_;
  std::uint32_t trial_ = 0;
  std::int64_t work_left_;

  Valuation* valuation_ = nullptr;
  std::vector<StepId> steps_;
  std::vector<Settings> saved_;
  std::vector<TermId> dependents_;
  std::uint32_t fresh_measures_ = 0;  // one bit each
  std::vector<Touched> touched_;
  std::vector<Range> saved_values_;
};

}  // namespace flowquota::analysis
