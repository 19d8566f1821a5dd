#include <algorithm>
#include <utility>

#include "analysis/flow/contradictions.hpp"
#include "analysis/footprint/ceilings.hpp"
#include "analysis/footprint/overloads.hpp"

// Which assumptions get ceilings, and in what order.
namespace flowquota::analysis {
namespace {

/// The verdict needs no ceiling of a value that is given, and nobody reads more than this many.
constexpr std::size_t kMostGivenValues = 1000;

using Offer = std::pair<StepId, Setting>;

bool needs_count(const Fold& fold, LoopId loop, StepId step) {
  return std::ranges::count(fold.layout.loops[loop].counted, step) > 0 ||
         (step == fold.layout.loops[loop].header() && fold.passes[loop].has_uncounted_cycle);
}

bool is_offered(const Solution& solution, StepId id, Setting setting) {
  const Step& step = solution.flow.steps[id];
  const LoopId loop = solution.fold.layout.places[id].loop;
  switch (setting) {
    case Setting::items:
      return step.shape == Shape::fan_out &&
             (solution.traced_maps == kEveryMap || solution.sizes_of(id).output != kNever);
    case Setting::visits:
      return step.shape == Shape::repeat || (loop != kNone && needs_count(solution.fold, loop, id));
    case Setting::seconds:
      return step.shape == Shape::task || step.shape == Shape::wait;
    case Setting::retries:
      return step.settings.retries.max > 0 && !step.runs_out_of_retries();
    default:  // a size that was assumed, or that a Map will multiply
      return solution.sizes_of(id).own_size == setting &&
             (setting_of(step.settings, setting).is_bounded() || step.block != 0);
  }
}

/// The loops that turn only through a Catch, as they would be if they were given a count.
void add_error_loop_quantities(const Solution& solution, std::size_t most, std::vector<Quantity>& quantities) {
  if (solution.fold.layout.error_loops.empty()) return;
  Flow opened = solution.flow;
  for (const StepId id : solution.fold.layout.error_loops) opened.steps[id].settings.visits = exactly(1);
  // Several Catches may open one loop, which is then counted at the first of them.
  const Layout layout{opened};
  for (const Loop& loop : layout.loops) {
    for (const StepId id : std::span{loop.counted}.subspan(1))
      opened.steps[id].settings.visits = solution.flow.steps[id].settings.visits;
  }
  Solution with_errors{opened, solution.quotas, 0};
  for (const StepId id : solution.fold.layout.error_loops) {
    const bool is_counted =
        opened.steps[id].settings.visits.is_bounded() && with_errors.fold.layout.places[id].loop != kNone;
    if (quantities.size() >= most || !is_counted || !with_errors.is_reached(id)) continue;
    Quantity& quantity = quantities.emplace_back(quantity_of(with_errors, id, Setting::visits, Ceilings::all));
    quantity.value = solution.flow.steps[id].settings.visits;
    quantity.only_on_errors = true;
  }
}

/// A glance that spares most definitions a second solution: every loop has an edge to an earlier step that goes on.
bool may_repeat_after_error(const Solution& solution) {
  const std::vector<Step>& steps = solution.flow.steps;
  for (StepId id = 0; id < steps.size(); ++id) {
    if (solution.is_reached(id)) continue;
    const auto leads_back = [&](const Edge& edge) { return edge.to <= id && !steps[edge.to].edges.empty(); };
    if (steps[id].shape == Shape::fan_out || std::ranges::any_of(steps[id].edges, leads_back)) return true;
  }
  return false;
}

/// The loops and Maps that only a Catch leads to, as they would be after the error.
void add_error_path_quantities(const Solution& solution, std::size_t most, std::vector<Quantity>& quantities) {
  if (solution.flow.machine == nullptr || !may_repeat_after_error(solution)) return;
  Flow opened = solution.flow;
  for (Step& step : opened.steps) {
    for (Edge& edge : step.edges) {
      if (edge.kind == EdgeKind::caught && !solution.is_reached(edge.to)) edge.weight = 1;
    }
  }
  drop_contradictions(opened);
  Solution with_errors{opened, solution.quotas, solution.traced_maps};
  std::vector<std::uint8_t> has_quantity(opened.steps.size());
  for (const Quantity& quantity : quantities) has_quantity[quantity.step] = 1;
  for (StepId id = 0; id < opened.steps.size() && quantities.size() < most; ++id) {
    if (solution.is_reached(id) || !with_errors.is_reached(id) || has_quantity[id] != 0) continue;
    for (const Setting setting : {Setting::visits, Setting::items}) {
      if (is_offered(with_errors, id, setting))
        quantities.emplace_back(quantity_of(with_errors, id, setting, Ceilings::all)).only_on_errors = true;
    }
  }
}

void name_other_counts(std::span<Quantity> counts) {
  std::vector<StepId> missing;
  for (const Quantity& count : counts) {
    if (!count.value.is_bounded()) missing.push_back(count.step);
  }
  for (Quantity& count : counts) {
    if (missing.size() != (count.value.is_bounded() ? 1 : 2)) continue;
    for (Ceiling& ceiling : count.ceilings)
      ceiling.other_count = missing.front() == count.step ? missing.back() : missing.front();
  }
}

std::vector<Offer> offers_of(const Solution& solution, std::initializer_list<Setting> settings) {
  std::vector<Offer> offers;
  for (StepId id = 0; id < solution.flow.steps.size(); ++id) {
    const bool has_zero_visits =
        solution.flow.steps[id].settings.visits.max == 0 && solution.fold.layout.places[id].rank != kNone;
    for (const Setting setting : settings) {
      if (!solution.is_reached(id) && (setting != Setting::visits || !has_zero_visits)) continue;
      if (is_offered(solution, id, setting)) offers.emplace_back(id, setting);
    }
  }
  return offers;
}

bool is_given(const Solution& solution, const Offer& offer) {
  return setting_of(solution.flow.steps[offer.first].settings, offer.second).is_bounded();
}

/// Endless loops go first. Where not all have room, so do those that are likeliest to be a fault.
void keep_likeliest(const Solution& solution, std::vector<Offer>& counts, std::size_t most) {
  const Layout& layout = solution.fold.layout;
  const bool has_room = counts.size() <= most;
  const bool is_over = std::ranges::any_of(solution.limits, is_broken);
  std::ranges::stable_sort(counts, {}, [&](const Offer& count) {
    const LoopId loop = layout.places[count.first].loop;
    const bool is_loop = count.second == Setting::visits;
    const bool is_endless = is_loop && loop != kNone && layout.loops[loop].endless;
    return std::tuple{!is_endless, !has_room && is_given(solution, count) != is_over, !has_room && !is_loop};
  });
  counts.resize(std::min(counts.size(), most));
}

}  // namespace

std::vector<Quantity> find_quantities(Solution& solution, QuantityOptions options) {
  std::vector<Quantity> quantities;
  std::vector<Offer> counts = offers_of(solution, {Setting::visits, Setting::items});
  keep_likeliest(solution, counts, options.most);
  std::size_t given = 0;
  for (const Offer& count : counts) {
    const bool has_room = count.second == Setting::visits || !is_given(solution, count) || ++given <= kMostGivenValues;
    quantities.push_back(
        quantity_of(solution, count.first, count.second, has_room ? options.ceilings : Ceilings::none));
  }
  name_other_counts(quantities);
  // A glance at the first few Maps leaves the services out, unless the project gives them values of their own.
  const bool has_resources = std::ranges::any_of(solution.flow.steps, &Step::resource);
  if (solution.traced_maps == kEveryMap || has_resources) add_width_ceilings(solution, quantities);
  add_error_loop_quantities(solution, options.most, quantities);
  add_error_path_quantities(solution, options.most, quantities);
  if (options.counts_only) return quantities;
  for (const Offer& value :
       offers_of(solution, {Setting::seconds, Setting::retries, Setting::output_bytes, Setting::result_bytes})) {
    if (!is_given(solution, value) || (options.given_values && ++given <= kMostGivenValues))
      quantities.push_back(quantity_of(solution, value.first, value.second, options.ceilings));
  }
  solution.omits_ceilings = given > kMostGivenValues;
  return quantities;
}

}  // namespace flowquota::analysis
