#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "answer/assessment.hpp"
#include "answer/fixes/tried_fixes.hpp"

// The one answer on all that the user gave. web/engine/types/answer.ts describes each field.
namespace flowquota::answer {

enum class Area : std::uint8_t { deploy, execution, load, service };

std::string_view name_of(Area area);

/// A fault, or a limit that lies ahead. For the latter, `finding` has no rule.
struct Break {
  Finding finding;
  Area area = Area::execution;
  Verdict verdict = Verdict::unknown;
  std::string title;
  std::string point;
  std::vector<std::size_t> fixes;
};

struct Need {
  enum class Source : std::uint8_t { missing, guess, usual };

  std::string label;
  std::vector<std::string> field;         // from the top of the request, or from a background load
  std::optional<std::size_t> background;  // which of those
  Source source = Source::missing;
  std::string json;  // of the value that stands in for it
};

struct IgnoredFinding {
  Finding finding;
  std::size_t entry;
};

class Answer {
 public:
  /// `chosen` is null when the project has no machine. `run`, if there is one, has ended. All arguments outlive this.
  Answer(const project::Project& project, const project::Machine* chosen, const Question& question,
         const dry_run::DryRun* run, Host& host);

  Checked checked;
  Assessment assessment;  // of the chosen workflow
  MergedFindings merged;  // of the whole project
  std::vector<IgnoredFinding> ignored;
  std::vector<Headline> machine_headlines;
  std::optional<analysis::Cost> cost;  // has no say in the verdict
  std::vector<TriedFix> fixes;
  std::vector<Break> breaks;
  std::vector<Need> needs;
  Headline headline;
};

/// The faults, gravest first, and then the nearest limits ahead.
std::vector<Break> rank_breaks(const Answer& answer);

/// What is missing, most decisive first; then what is guessed; then what has a usual value.
std::vector<Need> find_needs(const Assessment& assessment);

}  // namespace flowquota::answer
