#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "analysis/footprint/phrases.hpp"
#include "answer/answer.hpp"
#include "catalogue/quota_wording.hpp"

namespace flowquota::answer {
namespace {

constexpr std::size_t kMostCeilingsAhead = 3;
constexpr std::size_t kMostRatesAhead = 3;

Area area_of(std::optional<QuotaId> quota, Area otherwise) {
  return quota && record_of(catalogue::record_of(*quota).service).is_called() ? Area::service : otherwise;
}

/// A limit that a count or a rate reaches at some point, and the share of it that is in use.
struct Ahead {
  Break row;
  double share = 0;
  bool is_nearest = true;  // among the limits of its count
  std::span<const analysis::StepId> steps;
};

Ahead ahead_of(const analysis::Flow& flow, const analysis::Quantity& count, const analysis::Ceiling& ceiling) {
  const analysis::Step& step = flow.steps[count.step];
  const bool is_known = count.value.is_bounded();
  const bool is_sure = is_known && !ceiling.rests_on_stand_ins && flow.assumptions.about(step.name).at_least.empty();
  const std::string_view unit = count.setting == analysis::Setting::items ? "item" : "iteration";
  return {.row = {.finding = {.span = step.span,
                              .message = ceiling_in_words(flow, count, ceiling),
                              .quota = ceiling.limit.quota,
                              .states = {std::string{step.name}},
                              .machine = std::string{flow.label}},
                  .area = area_of(ceiling.limit.quota, Area::execution),
                  .verdict = is_sure ? Verdict::fits : Verdict::unknown,
                  .title = std::string{ceiling.limit.quota ? catalogue::record_of(*ceiling.limit.quota).title
                                                           : "TimeoutSeconds"},
                  .point = say("after {}", counted(ceiling.max, unit))},
          .share = is_known ? count.value.max / std::max(1.0, ceiling.max) : 1,
          .is_nearest = &ceiling == count.binding() && !is_remote(count, ceiling) &&
                        (!is_known || count.value.max <= ceiling.max),
          .steps = count.members};
}

std::vector<Ahead> ceilings_of(const Assessment& assessment) {
  std::vector<Ahead> rows;
  if (!assessment.footprint) return rows;
  for (const analysis::Quantity& count : assessment.footprint->quantities) {
    if (!count.is_count() || count.only_on_errors) continue;
    for (const analysis::Ceiling& ceiling : count.ceilings) {
      if (!ceiling.limit.is_advice) rows.push_back(ahead_of(*assessment.footprint->flow, count, ceiling));
    }
  }
  std::ranges::stable_sort(rows, std::greater{}, &Ahead::share);
  return rows;
}

std::string how_to_raise(const analysis::ScopedQuota& quota, const analysis::Needs& needs) {
  const auto asked = std::ranges::find(needs.increases, quota.quota, &analysis::Increase::quota);
  if (asked != needs.increases.end()) return asked->sentence;
  const auto change = std::ranges::find(needs.redesigns, quota.title(), &analysis::Redesign::title);
  if (change != needs.redesigns.end()) return change->advice;
  if (!quota.is_setting) return catalogue::describe_raising(quota.quota);
  return say("Its template sets it, with {}.", quota.record().setting);
}

std::vector<Ahead> rates_of(const Assessment& assessment) {
  std::vector<Ahead> rows;
  if (!assessment.capacity || assessment.capacity->per_second.value == 0) return rows;
  const Traffic& traffic = *assessment.question.traffic;
  const double asked = traffic.target_per_second.value_or(traffic.own.intensity.per_second);
  const Verdict of_capacity = assessment.capacity->conclusions.headline.verdict;
  const bool is_sure = of_capacity == Verdict::fits;
  const std::string_view caveat =
      assessment.capacity->account.loads.front().rests_on_guesses() ? " This rests on guessed values." : "";
  for (const analysis::Headroom& headroom : assessment.capacity->headroom) {
    const double most = headroom.per_second();
    if (most == analysis::kUnbounded || !headroom.quota->has_value()) continue;
    Verdict verdict = is_sure && asked <= most ? Verdict::fits : Verdict::unknown;
    // One finding speaks for a target, however many limits it is over.
    if (traffic.target_per_second && asked > most * (1 + 1e-9))
      verdict = std::min(of_capacity, headroom.quota->is_uncertain() ? Verdict::risk : Verdict::fails);
    const std::string rate = analysis::rate_in_words(most, "start");
    rows.push_back(
        {.row = {.finding = {.message = say("The limit on {} is reached above {}.{}{}", headroom.quota->title(), rate,
                                            analysis::doubt_about(headroom.quota->basis), caveat),
                             .advice = how_to_raise(*headroom.quota, assessment.capacity->needs),
                             .quota = headroom.quota->quota},
                 .area = area_of(headroom.quota->quota, Area::load),
                 .verdict = verdict,
                 .title = headroom.quota->title(),
                 .point = say("above {}", rate)},
         .share = most == 0 ? 1 : asked / most});
  }
  return rows;
}

Break row_for(const Finding& finding, bool is_about_load) {
  const Verdict verdict = verdict_of(*finding.rule);
  const std::string_view kind = verdict == Verdict::refused ? "Not accepted"
                                : verdict == Verdict::fails ? "Fails when it runs"
                                                            : "May go wrong";
  return {.finding = finding,
          .area = verdict == Verdict::refused ? Area::deploy
                                              : area_of(finding.quota, is_about_load ? Area::load : Area::execution),
          .verdict = verdict,
          .title = std::string{finding.quota ? catalogue::record_of(*finding.quota).title : kind}};
}

/// A fault takes the place of the limit that it is about, and says where that is hit.
void absorb(Break& fault, std::vector<Ahead>& ahead, const analysis::Flow& flow) {
  const auto is_named = [&](analysis::StepId id) {
    return std::ranges::find(fault.finding.states, flow.steps[id].name) != fault.finding.states.end();
  };
  const auto found = std::ranges::find_if(ahead, [&](const Ahead& limit) {
    return limit.row.finding.quota == fault.finding.quota &&
           (limit.steps.empty() || std::ranges::any_of(limit.steps, is_named));
  });
  if (found == ahead.end() || fault.finding.machine != flow.label) return;
  fault.title = found->row.title;
  fault.point = found->row.point;
  std::string& advice = fault.finding.advice;
  if (const std::string& raising = found->row.finding.advice; !advice.contains(raising))
    advice = advice.empty() ? raising : say("{} {}", advice, raising);
  ahead.erase(found);
}

void link_fixes(Break& row, std::span<const TriedFix> fixes) {
  for (std::size_t index = 0; index < fixes.size(); ++index) {
    const Remedy& remedy = fixes[index].remedy;
    // A limit ahead is that of one loop or Map; a fault may come of several.
    const bool helps = row.finding.rule == nullptr
                           ? fixes[index].is_offered() && remedy.addresses(row.finding) && remedy.touches(row.finding)
                           : fixes[index].helps(row.finding);
    if (helps) row.fixes.push_back(index);
  }
}

}  // namespace

std::string_view name_of(Area area) {
  constexpr std::array<std::string_view, 4> kNames{"deploy", "execution", "load", "service"};
  return kNames[std::to_underlying(area)];
}

std::vector<Break> rank_breaks(const Answer& answer) {
  const Assessment& chosen = answer.assessment;
  std::vector<Ahead> ceilings = ceilings_of(chosen);
  std::vector<Ahead> rates = rates_of(chosen);
  std::vector<Break> rows;
  std::set<QuotaId> strained;
  const std::vector<Finding>& findings = answer.merged.findings().all();
  for (std::size_t index = 0; index < findings.size(); ++index) {
    if (!is_break(findings[index])) continue;
    const bool is_about_load = answer.merged.is_about_load(index);
    // The gravest thing that a load does to a quota comes first, and says it all.
    if (is_about_load && findings[index].quota && !strained.insert(*findings[index].quota).second) continue;
    Break& row = rows.emplace_back(row_for(findings[index], is_about_load));
    if (chosen.workflow.flow) absorb(row, is_about_load ? rates : ceilings, *chosen.workflow.flow);
  }
  std::ranges::stable_sort(rows, std::greater{}, &Break::verdict);

  // The limits of a definition that AWS refuses may well change as it is mended.
  if (!chosen.of_text.has(Level::refused)) {
    std::erase_if(ceilings, [](const Ahead& limit) { return !limit.is_nearest; });
    ceilings.resize(std::min(ceilings.size(), kMostCeilingsAhead));
    rates.resize(std::min(rates.size(), kMostRatesAhead));
    ceilings.insert(ceilings.end(), rates.begin(), rates.end());
    std::ranges::stable_sort(ceilings, std::greater{}, &Ahead::share);
    for (Ahead& limit : ceilings) rows.push_back(std::move(limit.row));
  }
  const std::string_view label = chosen.machine == nullptr ? "" : chosen.machine->label;
  for (Break& row : rows) {
    if (row.finding.machine == label) link_fixes(row, answer.fixes);
  }
  return rows;
}

}  // namespace flowquota::answer
