#pragma once

#include <span>
#include <vector>

#include "answer/fixes/tried_fixes.hpp"

// Which of the fixes that were tried are worth offering, and in what order.
namespace flowquota::answer {

/// Where a count is missing nothing breaks, before or after. So a fix is judged by what it does to the ceiling.
void weigh_by_ceiling(const Assessment& original, const Assessment& edited, TriedFix& fix);

/// Those that are enough come first, the mildest and simplest of them first, and the needless ones last.
void rank(std::vector<TriedFix>& fixes);

/// The footprint advises all that may help. Once that has been tried, only what came of it is said.
Finding with_tried_advice(Finding finding, const Assessment& assessment, std::span<const TriedFix> fixes);

}  // namespace flowquota::answer
