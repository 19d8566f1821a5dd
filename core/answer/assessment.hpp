#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "analysis/dry_run/dry_run.hpp"
#include "analysis/load/capacity.hpp"
#include "analysis/load/simulate.hpp"
#include "answer/question.hpp"
#include "answer/workflow.hpp"

namespace flowquota::answer {

/// Findings from several analyses, each said once.
class MergedFindings {
 public:
  void add(const Finding& finding, bool is_about_load = false);
  /// Those that name no machine get the label `machine`.
  void append(std::span<const Finding> findings, std::string_view machine = {});

  [[nodiscard]] bool has(const Finding& finding) const { return said_.contains(key_of(finding)); }
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] bool is_about_load(std::size_t index) const { return about_load_[index]; }

 private:
  using Key = std::tuple<std::string_view, std::uint32_t, std::optional<QuotaId>, std::string, std::string>;
  static Key key_of(const Finding& finding);

  Findings findings_;
  std::vector<bool> about_load_;
  std::set<Key> said_;
};

/// Every analysis of one workflow, each of which inherits what those below it found.
class Assessment {
 public:
  /// `inherited` are the findings about the text. `run`, if there is one, has ended. All arguments outlive this object.
  Assessment(const project::Project& in, const project::Machine* chosen, const Question& asked, Findings inherited,
             const dry_run::DryRun* run, Host& host);
  Assessment(const Assessment&) = delete;

  const project::Project& project;
  const project::Machine* machine;  // null for an SWF outline or a history
  const Question& question;
  const dry_run::DryRun* dry_run;
  Findings of_text;
  Workflow workflow;
  std::optional<analysis::Footprint> footprint;
  std::optional<analysis::SimulatedLoads> simulation;
  std::optional<analysis::Capacity> capacity;
  MergedFindings merged;

 private:
  void assess_load(const Traffic& traffic, Host& host);
  void merge_load(const analysis::Conclusions& conclusions);

  std::vector<analysis::Workload> workloads_;
};

/// All that `check` finds but for what it would measure, which an assessment does.
Checked check_text(const project::Project& project, const Question& question, Host& host);

/// It makes the verdict a risk, or worse.
inline bool is_break(const Finding& finding) { return verdict_of(*finding.rule) >= Verdict::risk; }

/// A rule about one state has said already that this quota breaks.
bool repeats_a_fault(const Finding& measured, std::string_view machine, const Findings& of_text);

/// The position of the entry that covers this finding.
std::optional<std::size_t> find_ignored(const Finding& finding, std::span<const IgnoredRule> ignored);

}  // namespace flowquota::answer
