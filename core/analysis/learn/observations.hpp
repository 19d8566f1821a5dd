#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/learn/executions.hpp"
#include "asl/model.hpp"

namespace flowquota::analysis {

/// One amount, over every time that it was seen.
struct Observed {
  Range range;
  double samples = 0;
  std::size_t text = 0;   // the history that held the largest
  bool at_least = false;  // the largest was cut short

  explicit operator bool() const { return samples > 0; }
  void add(std::optional<double> value, std::size_t in_text, bool is_cut_short = false);
};

struct StateObservations {
  Observed items;
  Observed visits;
  Observed seconds;
  Observed retries;
  Observed result_bytes;
  Observed output_bytes;
  Observed item_bytes;
  std::map<asl::StateId, double> followed_by;

  bool output_is_outdated = false;  // it overflowed, or the definition now shapes it otherwise
  bool visits_are_scaled = false;   // to last as long with the Waits that the definition has now
  bool decides_loop = false;        // a Choice whose branches a loop's count governs
  bool hides_items = false;         // a Distributed Map whose history does not count them
};

struct Observations {
  Observed input_bytes;
  std::vector<StateObservations> states;  // by state
};

/// The state of this name and type, or kNoState.
asl::StateId find_state(const asl::StateMachine& machine, std::string_view name, std::string_view type);

/// Everything but the counts of loops.
Observations observe_states(const asl::StateMachine& machine, const std::deque<Execution>& executions,
                            const catalogue::Quotas& quotas);

/// Needs `followed_by`, since a Catch closes a loop only if some execution took it.
void observe_loops(const asl::StateMachine& machine, const std::deque<Execution>& executions,
                   Observations& observations);

}  // namespace flowquota::analysis
