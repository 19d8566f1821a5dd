#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/flow/assumptions.hpp"
#include "base/findings.hpp"
#include "base/host.hpp"
#include "base/verdict.hpp"
#include "catalogue/quotas.hpp"
#include "project/project.hpp"
#include "swf/outline.hpp"

// Assumptions, read from the histories of real executions. Of a history, only numbers and names get into the result.
namespace flowquota::analysis {

/// Where one assumption came from.
struct LearnedValue {
  std::string_view state;  // empty for the execution's input
  std::string_view field;  // as in a request
  std::size_t history = 0;
  double samples = 0;
  bool at_least = false;
  std::string sentence;
};

/// One execution, or one text that held none.
struct LearnedHistory {
  std::size_t history = 0;
  bool used = false;
  double events = 0;
  std::string ending;
  std::string state;
  bool truncated = false;
  std::string sentence;
};

/// It refers to the workflow, and not to the histories. Its findings have no spans.
struct Learned {
  Assumptions assumptions;
  std::vector<LearnedValue> values;
  std::vector<LearnedHistory> histories;
  bool is_partial = false;  // a history is unreadable, cut or of another version, so any value may be too low
  Findings findings;
  Headline headline;
};

Learned learn(const project::Machine& machine, std::span<const std::string_view> histories,
              const catalogue::Quotas& quotas, Host& host);

/// An outline has its own counts, so only its steps' times are learned.
Learned learn(const swf::Outline& outline, std::span<const std::string_view> histories, const catalogue::Quotas& quotas,
              Host& host);

/// For a text that holds no workflow. `faults` say why, if it could not be read.
Learned nothing_learned(const Findings& faults);

/// `given`, with what it leaves open filled in from `learned`. Apply `for_machine` to it first.
Assumptions lay_over(Assumptions given, const Assumptions& learned);

}  // namespace flowquota::analysis
