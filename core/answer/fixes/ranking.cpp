#include "answer/fixes/ranking.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "analysis/footprint/phrases.hpp"

namespace flowquota::answer {
namespace {

/// More than are ever tried. The footprint lists the rest.
constexpr std::size_t kMostOffered = 50;

/// The loop or the Map of this name. Null unless something limits it.
const analysis::Quantity* find_count(const Assessment& assessment, std::string_view name) {
  if (!assessment.footprint) return nullptr;
  for (const analysis::Quantity& count : assessment.footprint->quantities) {
    const auto is_named = [&](analysis::StepId id) { return assessment.footprint->flow->steps[id].name == name; };
    if (count.is_count() && count.binding() != nullptr && std::ranges::any_of(count.members, is_named)) return &count;
  }
  return nullptr;
}

/// Beside one that is enough, nobody needs a fix that has all its steps and more, or one that is only advice.
bool makes_needless(const TriedFix& better, const TriedFix& fix) {
  if (!fix.edits.empty() && fix.edits == better.edits) return true;
  const bool is_advice = fix.edits.empty() && fix.snippet.empty() && fix.remedy.quota == better.remedy.quota;
  return better.enough && (is_advice || std::ranges::includes(fix.steps, better.steps));
}

}  // namespace

void weigh_by_ceiling(const Assessment& original, const Assessment& edited, TriedFix& fix) {
  const std::optional<analysis::Fix>& advice = fix.remedy.fix;
  if (!advice || advice->helps == analysis::kNone || !fix.enough) return;
  const std::string_view name = original.footprint->flow->steps[advice->helps].name;
  const analysis::Quantity* before = find_count(original, name);
  const analysis::Quantity* after = find_count(edited, name);
  if (before == nullptr || before->value.is_bounded() || after == nullptr || after->value.is_bounded()) return;
  const analysis::Ceiling& ceiling = *after->binding();
  const bool gains = advice->kind == analysis::FixKind::wait ? ceiling.least_seconds > before->binding()->least_seconds
                                                             : ceiling.max > before->binding()->max;
  const std::string words = ceiling_in_words(*edited.footprint->flow, *after, ceiling);
  if (gains && !is_remote(*after, ceiling)) fix.effects.push_back(say("A limit remains. {}", words));
  if (gains) return;
  fix.enough = false;
  fix.is_needless = true;
  fix.remains = say("Another limit comes first. {}", words);
}

void rank(std::vector<TriedFix>& fixes) {
  std::ranges::stable_sort(fixes, {}, [](const TriedFix& fix) {
    return std::tuple{!fix.enough, fix.edits.empty(), fix.remedy.impact, fix.steps.size()};
  });
  std::size_t offered = 0;
  for (auto fix = fixes.begin(); fix != fixes.end(); ++fix) {
    const auto is_better = [&](const TriedFix& other) { return !other.is_needless && makes_needless(other, *fix); };
    fix->is_needless = fix->is_needless || offered == kMostOffered || std::any_of(fixes.begin(), fix, is_better);
    offered += fix->is_needless ? 0 : 1;
  }
  std::ranges::stable_partition(fixes, std::logical_not{}, &TriedFix::is_needless);
}

Finding with_tried_advice(Finding finding, const Assessment& assessment, std::span<const TriedFix> fixes) {
  const auto is_quoted = [&](const analysis::Fix& fix) { return finding.advice.contains(fix.sentence); };
  if (finding.advice.empty() || !assessment.footprint || std::ranges::none_of(assessment.footprint->fixes, is_quoted))
    return finding;
  const auto best = std::ranges::find_if(fixes, [&](const TriedFix& fix) { return fix.helps(finding); });
  if (best == fixes.end() || best->edits.empty()) return finding;
  finding.advice = best->remedy.sentence + (best->enough ? "" : " That alone is not enough.");
  return finding;
}

}  // namespace flowquota::answer
