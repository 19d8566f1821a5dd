#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "answer/fixes/remedy.hpp"

namespace flowquota::answer {

/// An edited text, assessed.
struct Trial {
  Question question;
  project::Project project;
  std::optional<dry_run::DryRun> run;
  std::optional<Assessment> assessment;
  std::vector<document::Edit> edits;  // of the original
  std::vector<const Finding*> breaks;
};

/// Applies the remedy to the text of `earlier`, or else of `original`. Null when that cannot be edited so that it reads
/// as the patch says.
std::unique_ptr<Trial> try_remedy(const Remedy& remedy, const Assessment& original, const Trial* earlier,
                                  bool with_load, Host& host);

/// What a fix has to end, or must not bring about. A risk that is about no limit and was there before, such as an
/// ambiguous YAML value, is not among it; nor is a throttle that retries get past, where the original lost executions.
std::vector<const Finding*> breaks_of(const Assessment& assessment, const Assessment& original);

}  // namespace flowquota::answer
