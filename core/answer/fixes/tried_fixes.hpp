#pragma once

#include <string>
#include <vector>

#include "answer/fixes/remedy.hpp"

namespace flowquota::answer {

/// A remedy, with those that it needs after it, and what came of applying them. See web/engine/types/fixes.ts.
struct TriedFix {
  Remedy remedy;  // its words cover all of the change; its patch only the first step
  std::vector<document::Edit> edits;
  std::string snippet;
  bool enough = false;
  std::string remains;
  std::vector<std::string> effects;  // on the ceiling and on the cost
  std::vector<std::string> steps;    // the sentence of each remedy, sorted
  bool is_needless = false;          // it gains nothing, or no more than a simpler one does

  /// It is among the fixes of an answer.
  [[nodiscard]] bool is_offered() const { return !is_needless && remedy.design == nullptr; }
  /// Whether it belongs beside this fault.
  [[nodiscard]] bool helps(const Finding& fault) const {
    return is_offered() && (remedy.addresses(fault) || (enough && (fault.quota || remedy.touches(fault))));
  }
};

/// Applies each remedy to the text, and assesses the result as the original was. Those that are enough come first, and
/// then the needless ones, and last the edits for the options of a comparison.
std::vector<TriedFix> try_fixes(const Assessment& assessment, Host& host);

}  // namespace flowquota::answer
