#include "analysis/footprint/ceilings.hpp"

#include "analysis/footprint/task_times.hpp"

namespace flowquota::analysis {
namespace {

constexpr double kLargestSetting = 1e12;
constexpr double kStepsPerSecond = 1000;

/// Whether this is the term that takes the step's loop, items or passes as often as they are counted.
bool repeats(const Formula& formula, TermId id, StepId step, Setting setting) {
  const Term& term = formula[id];
  if (term.operation == Operation::counted_loop)
    return setting == Setting::visits && std::ranges::count(formula.counted_loop_of(term).stops, step) > 0;
  return term.step == step && term.operation == (setting == Setting::visits ? Operation::passes : Operation::spread);
}

/// The hull of those terms, for the step of the current what-if. A repeat's passes are folded as a Map's items are.
Range repetition(Solution& solution, StepId step, Setting setting, Measure measure) {
  WhatIf& what_if = solution.what_if();
  const Setting folded_as = solution.flow.steps[step].shape == Shape::repeat ? Setting::items : setting;
  Range found = kImpossible;
  for (const TermId id : what_if.dependents()) {
    if (repeats(solution.fold.formula, id, step, folded_as)) found = hull(found, what_if.of(id, measure));
  }
  return found;
}

/// Nobody needs telling that a Task of unknown length may take a year.
bool is_a_year(const Limit& limit) { return limit.measure == Measure::seconds && limit.safe < limit.most; }

/// A term that is held to one of the solution's limits.
struct LimitedTerm {
  std::uint32_t limit;
  TermId term;

  auto operator<=>(const LimitedTerm&) const = default;
};

/// Finds the ceilings of one quantity.
class CeilingSearch {
 public:
  CeilingSearch(Solution& solution, WhatIf& what_if, Quantity& quantity, Ceilings wanted)
      : solution_{solution}, what_if_{what_if}, quantity_{quantity}, wanted_{wanted} {}

  void search_runs() {
    what_if_.begin(solution_.held, quantity_.step);
    if (quantity_.setting == Setting::visits) bring_tied_counts();
    if (quantity_.is_count()) quantity_.events_each = events_each();
    if (wanted_ != Ceilings::none) search_limits();
    what_if_.end();
  }

  void search_sizes() {
    what_if_.begin(solution_.held, quantity_.step);
    search_limits();
    what_if_.end();
  }

 private:
  [[nodiscard]] const Step& step() const { return solution_.flow.steps[quantity_.step]; }

  void set(double value) {
    what_if_.set(quantity_.step, quantity_.setting, value);
    for (const StepId other : tied_) {
      const double apart = solution_.flow.steps[other].settings.visits.min - quantity_.value.min;
      what_if_.set(other, Setting::visits, std::max(0.0, value + apart));
    }
  }

  Range repeated(Measure measure) { return repetition(solution_, quantity_.step, quantity_.setting, measure); }

  /// States that every pass enters cannot change their counts one at a time.
  void bring_tied_counts() {
    const LoopId loop = solution_.fold.layout.places[quantity_.step].loop;
    if (loop == kNone || solution_.fold.layout.loops[loop].counted.size() == 1) return;
    set(quantity_.value.min + 2);
    if (is_possible(repeated(Measure::events))) return;
    for (const StepId other : solution_.fold.layout.loops[loop].counted) {
      if (std::abs(solution_.flow.steps[other].settings.visits.min - quantity_.value.min) <= 1) tied_.push_back(other);
    }
    what_if_.begin(solution_.held, tied_);
  }

  Range events_each() {
    const double start =
        quantity_.setting == Setting::visits && quantity_.value.is_bounded() ? std::max(1.0, quantity_.value.min) : 1;
    set(start);
    const Range before = repeated(Measure::events);
    set(start + 1);
    const Range after = repeated(Measure::events);
    if (!is_possible(before) || !is_possible(after)) return {};
    // One more visit to a cheap branch may save events.
    return larger({}, hull(exactly(after.min - before.min), exactly(after.max - before.max)));
  }

  /// Asks whether, at each ceiling, what is missing could break that limit or one like it that still has room.
  void mark_stand_ins(std::span<const LimitedTerm> terms) {
    const auto is_open = [&](const LimitedTerm& term) {
      return solution_.limits[term.limit].used.max != solution_.limits[term.limit].with_stand_ins;
    };
    if (!quantity_.is_count() || !tied_.empty() || quantity_.ceilings.empty() || std::ranges::none_of(terms, is_open))
      return;
    what_if_.begin(solution_.actual, quantity_.step);
    for (Ceiling& ceiling : quantity_.ceilings) {
      what_if_.set(quantity_.step, quantity_.setting, std::max(1.0, ceiling.max));
      const auto may_break = [&](const LimitedTerm& term) {
        const Limit& limit = solution_.limits[term.limit];
        const auto is_lower = [&](const Ceiling& one) { return is_same(one.limit, limit) && one.max < ceiling.max; };
        const bool is_alike =
            limit.measure == Measure::bytes ? ceiling.limit.measure == limit.measure : is_same(limit, ceiling.limit);
        return is_alike && std::ranges::none_of(quantity_.ceilings, is_lower) &&
               exceeds(what_if_.of(term.term, limit.measure).max, limit.allowed());
      };
      ceiling.rests_on_stand_ins = ceiling.rests_on_stand_ins || std::ranges::any_of(terms, may_break);
    }
  }

  void search_limits() {
    std::vector<LimitedTerm> terms;
    for (const TermId term : what_if_.dependents()) {
      for (const std::uint32_t limit : solution_.limits_on(term)) terms.push_back({limit, term});
    }
    std::ranges::sort(terms);
    for (auto first = terms.begin(); first != terms.end();) {
      const auto end = std::ranges::upper_bound(first, terms.end(), first->limit, {}, &LimitedTerm::limit);
      search(solution_.limits[first->limit], {first, end});
      first = end;
    }
    mark_stand_ins(terms);
  }

  /// The largest value that is tried.
  [[nodiscard]] double farthest(const Limit& limit) const {
    if (quantity_.setting == Setting::retries) return step().allowed_retries();
    const Ceiling* lowest = quantity_.binding();
    const bool is_idle = wanted_ == Ceilings::near && lowest != nullptr && !quantity_.value.is_bounded() &&
                         is_remote(quantity_, {.limit = limit});
    return is_idle ? std::max(1.0, lowest->max) : kLargestSetting;
  }

  void search(const Limit& limit, std::span<const LimitedTerm> terms) {
    if (quantity_.setting == Setting::seconds && !quantity_.value.is_bounded() && is_a_year(limit)) return;
    const double unit = quantity_.setting == Setting::seconds ? kStepsPerSecond : 1;
    const auto use_at = [&](double steps) {
      set(steps / unit);
      Range use{-kUnbounded, -kUnbounded};
      for (const LimitedTerm& term : terms) use = larger(use, what_if_.of(term.term, limit.measure));
      // Other counts in its loop may allow neither so few nor so many.
      const bool has_run =
          quantity_.setting != Setting::visits || (is_possible(use) && is_possible(repeated(limit.measure)));
      return has_run ? use : exactly(steps > quantity_.value.min ? kUnbounded : -kUnbounded);
    };
    const double most = farthest(limit);
    const double steps = largest_within(limit.allowed(), most, [&](double value) { return use_at(value).max; });
    if (steps == most) return;
    const Range beyond = use_at(steps + 1);
    const bool is_broken_anyway = limit.measure == Measure::bytes && !quantity_.is_count() && steps == 0 &&
                                  exceeds(use_at(0).max, limit.allowed());
    const bool has_no_say = is_broken_anyway || (steps == 0 && beyond.max == use_at(most).max);
    if (has_no_say || (quantity_.setting == Setting::visits && beyond.min == kUnbounded)) return;

    set(steps / unit);
    const bool has_time = quantity_.is_count() && steps > 0 && limit.measure != Measure::bytes &&
                          limit.execution == solution_.flow.execution_of(step().block);
    const Ceiling ceiling{
        .limit = limit,
        .max = steps / unit,
        .least_seconds = has_time ? least_seconds_through(solution_, quantity_.step, quantity_.setting) : 0,
        .is_sharp = exceeds(beyond.min, limit.allowed())};
    quantity_.add(ceiling);
  }

  Solution& solution_;
  WhatIf& what_if_;
  Quantity& quantity_;
  Ceilings wanted_;
  std::vector<StepId> tied_;
};

/// Limits of one step, which no sum is needed for.
void add_own_ceiling(const Solution& solution, Quantity& quantity) {
  const Step& step = solution.flow.steps[quantity.step];
  if (step.state == nullptr) return;
  const auto add = [&](QuotaId quota) {
    const auto most = static_cast<double>(solution.quotas.limit(quota));
    quantity.add(quota, most, most);
  };
  if (quantity.setting == Setting::items && step.state->map.reader && step.spread.most_items == kUnbounded)
    add(QuotaId::sfn_map_run_items);
  if (quantity.setting != Setting::seconds) return;
  if (step.state->integration.is_http()) add(QuotaId::sfn_http_task_seconds);
  // Any other ceiling of a function's time would mislead without its timeout beside it.
  if (quantity.ceilings.empty() || step.state->integration.reports_back()) return;
  const asl::TaskDraws draws = draws_of(step, solution.quotas);
  const asl::TaskDraw* timeout = draws.find(catalogue::Use::duration);
  if (timeout != nullptr && timeout->basis == catalogue::Basis::applied && !draws.work_outlasts_task)
    quantity.add(timeout->quota, timeout->limit, timeout->limit);
}

/// Items of which nothing is known could be a single digit each, and so have no ceiling worth giving.
bool has_sized_items(Solution& solution, StepId map) {
  constexpr double kTelling = 16;
  const StateSizes& sizes = solution.sizes_of(map);
  const bool has_sized_result = sizes.each_result != kNever && sizes.keeps_result &&
                                (solution.actual.of(sizes.each_result, Measure::bytes).is_bounded() ||
                                 solution.known_size(sizes.each_result).max >= kTelling);
  return has_sized_result || (sizes.each_item != kNever && solution.flow.steps[map].settings.item_bytes.is_bounded());
}

bool has_short_time_limit(const Solution& solution, const Step& step) {
  for (BlockId block = solution.flow.execution_of(step.block);;
       block = solution.flow.execution_of(solution.flow.steps[solution.flow.blocks[block].owner].block)) {
    const ExecutionLimits& limits = *solution.flow.blocks[block].execution;
    if (limits.seconds == QuotaId::sfn_express_seconds || limits.timeout_seconds < kUnbounded) return true;
    if (block == 0) return false;
  }
}

}  // namespace

Quantity quantity_of(Solution& solution, StepId id, Setting setting, Ceilings wanted) {
  const Step& step = solution.flow.steps[id];
  Quantity quantity{.step = id, .setting = setting, .value = setting_of(step.settings, setting), .members = {id}};
  if (const LoopId loop = solution.fold.layout.places[id].loop; setting == Setting::visits && loop != kNone) {
    quantity.members = solution.fold.layout.loops[loop].members;
    quantity.is_endless = solution.fold.layout.loops[loop].endless;
  }
  if (const StateSizes& sizes = solution.sizes_of(id);
      setting == Setting::items && sizes.each_result != kNever && sizes.keeps_result) {
    quantity.bytes_each = solution.actual.of(sizes.each_result, Measure::bytes);
  }
  const bool is_size = setting == Setting::output_bytes || setting == Setting::result_bytes;
  const bool is_idle =
      setting == Setting::seconds && !quantity.value.is_bounded() && !has_short_time_limit(solution, step);
  if (!is_size && !is_idle && !solution.fold.too_tangled && !solution.what_if().is_spent()) {
    CeilingSearch{solution, solution.what_if(), quantity, wanted}.search_runs();
  }
  if (wanted != Ceilings::none && (is_size || (setting == Setting::items && has_sized_items(solution, id))) &&
      !solution.size_what_if().is_spent()) {
    CeilingSearch{solution, solution.size_what_if(), quantity, wanted}.search_sizes();
  }
  add_own_ceiling(solution, quantity);
  return quantity;
}

void Quantity::add(const Ceiling& ceiling) {
  ceilings.insert(std::ranges::upper_bound(ceilings, ceiling.max, {}, &Ceiling::max), ceiling);
}

void Quantity::add(QuotaId quota, double limit, double max, bool is_advice) {
  add({.limit =
           {.quota = quota, .measure = Measure::step_entries, .most = limit, .safe = limit, .is_advice = is_advice},
       .max = max,
       .is_sharp = true});
}

const Ceiling* Quantity::binding(std::optional<Measure> measure) const {
  const auto found = std::ranges::find_if(ceilings, [&](const Ceiling& ceiling) {
    return !ceiling.limit.is_advice && ceiling.limit.measure == measure.value_or(ceiling.limit.measure);
  });
  return found == ceilings.end() ? nullptr : &*found;
}

double least_seconds_through(Solution& solution, StepId step, Setting setting) {
  const TermId root = solution.root_of(solution.flow.execution_of(solution.flow.steps[step].block));
  double least = 0;
  for (const Range seconds :
       {solution.what_if().of(root, Measure::seconds), repetition(solution, step, setting, Measure::seconds)}) {
    if (is_possible(seconds)) least = std::max(least, seconds.min);
  }
  return least;
}

bool is_remote(const Quantity& count, const Ceiling& ceiling) {
  return count.setting == Setting::items &&
         (is_a_year(ceiling.limit) || ceiling.limit.quota == QuotaId::sfn_map_run_items);
}

}  // namespace flowquota::analysis
