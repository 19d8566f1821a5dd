#include "base/verdict.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace flowquota {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 5> kNames{"fits", "unknown", "risk", "fails", "refused"};
  return kNames[std::to_underlying(verdict)];
}

Verdict verdict_of(const Rule& rule) {
  if (rule.level == Level::refused) return Verdict::refused;
  if (rule.level == Level::fails) return Verdict::fails;
  if (rule.unchecked) return Verdict::unknown;
  return rule.level == Level::risk ? Verdict::risk : Verdict::fits;
}

Headline& Headline::unless_broken(std::string_view if_fits, std::string_view if_unknown) {
  if (verdict == Verdict::fits) sentence = if_fits;
  if (verdict == Verdict::unknown) {
    advice = advice.empty() ? sentence : say("{} {}", sentence, advice);
    sentence = if_unknown;
  }
  return *this;
}

Headline judge(const Findings& findings) {
  const std::vector<Finding>& all = findings.all();
  const auto gravest = std::ranges::max_element(all, {}, [](const Finding& found) { return verdict_of(*found.rule); });
  if (gravest == all.end() || verdict_of(*gravest->rule) == Verdict::fits) return {};
  return {.verdict = verdict_of(*gravest->rule),
          .sentence = gravest->message,
          .advice = gravest->advice,
          .quota = gravest->quota,
          .states = gravest->states,
          .cause = static_cast<std::size_t>(gravest - all.begin())};
}

}  // namespace flowquota
