#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/flow/range.hpp"
#include "asl/model.hpp"

namespace flowquota::analysis {

/// Loops of Pass and Choice states were recorded making 12,500 transitions in 43 and 48 seconds.
inline constexpr double kDefaultTransitionSeconds = 0.004;

struct BranchWeight {
  std::string_view next;
  double weight = 0;
};

/// What the user says about one state or step. web/engine/types/footprint.ts describes each field.
struct Assumption {
  std::string_view state;
  std::optional<double> items;
  std::optional<double> visits;
  std::optional<Range> seconds;
  std::optional<Range> function_seconds;
  std::optional<double> retries;
  std::optional<double> output_bytes;
  std::optional<double> result_bytes;
  std::optional<double> expression_bytes;
  std::optional<double> item_bytes;
  std::optional<double> heartbeat_seconds;
  std::optional<double> batch_size;
  std::optional<double> measured_batch_size;  // that the values of its states are true of, if not the text's
  std::optional<double> concurrency;
  std::optional<asl::WorkflowType> child_type;
  std::optional<bool> distributed;
  std::vector<BranchWeight> weights;
  std::vector<std::string_view> at_least;  // the fields, named as in a request, whose real value may be higher

  [[nodiscard]] bool may_exceed(std::string_view field) const { return std::ranges::count(at_least, field) > 0; }
};

/// Sorted by name.
using StateAssumptions = std::vector<Assumption>;
/// For the machines of a project, by label.
using MachineAssumptions = std::map<std::string_view, StateAssumptions>;

struct Assumptions {
  StateAssumptions states;
  MachineAssumptions by_machine;
  double transition_seconds = 0;
  Range input_bytes = kUnknown;

  /// An empty assumption when nothing is said about this state.
  [[nodiscard]] const Assumption& about(std::string_view state) const;
  /// Adds the state if need be.
  Assumption& edit(std::string_view state);
  /// These, completed by what `by_machine` says of the states of this machine that they say nothing of.
  [[nodiscard]] Assumptions for_machine(std::string_view label) const;
  /// Only what `by_machine` says, for a machine that another starts.
  [[nodiscard]] Assumptions for_child(std::string_view label) const;
};

}  // namespace flowquota::analysis
