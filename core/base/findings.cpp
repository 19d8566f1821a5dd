#include "base/findings.hpp"

#include <algorithm>
#include <utility>

namespace flowquota {
namespace {

const Rule kLeftOut{{.id = "findings-left-out",
                     .level = Level::note,
                     .summary = "There are too many findings to list them all.",
                     .unchecked = true}};

/// Notes are left out of a list this long. Each graver level has as much room again, so no flood hides a worse fault.
constexpr std::size_t kRoomPerLevel = 25'000;

/// Says so once, at a fixed place in a list that has grown that far.
void note_left_out(std::vector<Finding>& findings) {
  constexpr std::size_t kPlace = kRoomPerLevel - 1;
  if (findings.size() > kPlace && findings[kPlace].rule == &kLeftOut) return;
  findings.push_back({.rule = &kLeftOut, .message = std::string{kLeftOut.summary}});
  if (findings.size() > kPlace) std::swap(findings[kPlace], findings.back());
}

bool has_room(std::vector<Finding>& findings, const Rule& rule) {
  const std::size_t levels = 1U + std::to_underlying(Level::note) - std::to_underlying(rule.level);
  if (&rule != &kLeftOut && findings.size() < levels * kRoomPerLevel) return true;
  note_left_out(findings);
  return false;
}

}  // namespace

Finding& Finding::advise_words(std::string_view pattern, std::initializer_list<Word> words) {
  advice = fill_gaps(pattern, words);
  return *this;
}

Finding& Finding::against(QuotaId id) {
  quota = id;
  return *this;
}

Finding& Finding::about(std::string_view state) {
  constexpr std::size_t kLongestRepeated = 1'024;  // bytes; no name that AWS accepts is longer
  if (state.size() <= kLongestRepeated) states.emplace_back(state);
  return *this;
}

Finding& Finding::suggest(Span place, std::string_view text) {
  respelling = Respelling{.span = place, .text = std::string{text}};
  return *this;
}

Finding& Findings::add_words(const Rule& rule, std::optional<Span> span, std::string_view pattern,
                             std::initializer_list<Word> words) {
  if (!has_room(findings_, rule)) {
    thread_local Finding dropped;
    return dropped = {.rule = &rule};
  }
  findings_.push_back({.rule = &rule, .span = span, .message = fill_gaps(pattern, words), .quota = rule.quota});
  return findings_.back();
}

void Findings::add(const Finding& finding) {
  if (has_room(findings_, *finding.rule)) findings_.push_back(finding);
}

void Findings::append(Findings others, std::string_view machine) {
  for (Finding& finding : others.findings_) {
    if (finding.machine.empty() && finding.rule != &kLeftOut) finding.machine = machine;
  }
  if (findings_.empty()) {
    findings_ = std::move(others.findings_);
    return;
  }
  for (Finding& finding : others.findings_) {
    if (has_room(findings_, *finding.rule)) findings_.push_back(std::move(finding));
  }
}

bool Findings::has(Level level) const {
  return std::ranges::any_of(findings_, [level](const Finding& finding) { return finding.rule->level == level; });
}

}  // namespace flowquota
