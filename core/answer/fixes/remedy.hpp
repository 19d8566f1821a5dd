#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "answer/assessment.hpp"
#include "document/edit.hpp"

namespace flowquota::answer {

/// What a change means for whoever uses the workflow. Of fixes that are enough, the mildest comes first.
enum class Impact : std::uint8_t {
  none,
  changes_output,  // nothing is lost, but it comes in another form, place or execution
  loses_output,
};

/// One piece of advice, with the change to the definition that carries it out.
struct Remedy {
  std::string sentence;
  std::optional<analysis::Fix> fix;                // when it is one of the footprint's
  const analysis::DesignOption* design = nullptr;  // when it makes an option of the comparison the current one
  std::optional<QuotaId> quota;
  std::optional<double> timeout;    // in place of a quota: the value in the definition that it raises
  std::vector<std::string> states;  // that it changes or helps
  Impact impact = Impact::none;
  document::Patch patch;
  std::string obstacle;                                        // why there is no patch, if there is more to say
  const document::Node* changed = &document::Node::missing();  // the smallest part that holds all of the patch
  std::vector<std::string> consequences;
  std::vector<std::string> requirements;

  [[nodiscard]] bool is_respelling() const { return !quota && !timeout; }
  /// Whether it is meant to end this finding.
  [[nodiscard]] bool addresses(const Finding& finding) const {
    if (is_respelling()) return finding.respelling.has_value();
    if (timeout) return !finding.quota && finding.excess && finding.excess->limit == timeout;
    // The workflow's own TimeoutSeconds is no quota.
    return finding.quota ? finding.quota == quota : touches(finding);
  }
  [[nodiscard]] bool touches(const Finding& finding) const {
    return std::ranges::find_first_of(finding.states, states) != finding.states.end();
  }
};

/// For misspellings, then for limits, timeouts and throttles; but the mildest first. Those that have a `fix` are not
/// planned yet.
std::vector<Remedy> find_remedies(const Assessment& assessment);

/// One for each option of the comparison that is possible, and not the current one.
std::vector<Remedy> plan_designs(const Assessment& assessment);

/// The definition or the outline that remedies change.
const document::Node& root_of(const Assessment& assessment);

/// Fills in the patch and the words of a remedy that has a `fix`. It may read the whole definition.
void plan_fix(const Assessment& assessment, Remedy& remedy);

/// The same for a loop of Step Functions that is to continue as a new execution.
void plan_continuation(const analysis::Footprint& footprint, Remedy& remedy);

/// For each timeout, of the workflow, a Task or a function, that ends work which is assumed to take longer.
void add_longer_timeouts(const Assessment& assessment, std::vector<Remedy>& remedies);

}  // namespace flowquota::answer
