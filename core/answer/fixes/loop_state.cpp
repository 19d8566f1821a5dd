#include "answer/fixes/loop_state.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "analysis/footprint/unused_data.hpp"
#include "base/wording.hpp"
#include "document/scanning.hpp"

namespace flowquota::answer {
namespace {

using analysis::mentions;
using asl::StateId;

/// A way out of a state, with the Assign that applies on it.
struct Transition {
  StateId next;
  asl::Field assign;
};

std::vector<Transition> transitions_of(const asl::State& state) {
  std::vector<Transition> transitions{{state.next, state.data.assign}};
  for (const auto* branches : {&state.choices, &state.catchers}) {
    for (const asl::Branch& branch : *branches) transitions.push_back({branch.next, branch.data.assign});
  }
  std::erase_if(transitions, [](const Transition& one) { return one.next == asl::kNoState; });
  return transitions;
}

/// The states that a run gets to from `first` without assigning `variable`.
std::vector<StateId> reached_without(const asl::StateMachine& model, StateId first, std::string_view variable) {
  std::vector<StateId> reached{first};
  std::set<StateId> seen{first};
  for (std::size_t index = 0; index < reached.size(); ++index) {
    for (const auto& [next, assign] : transitions_of(model.state(reached[index]))) {
      if ((variable.empty() || !assign[variable]) && seen.insert(next).second) reached.push_back(next);
    }
  }
  return reached;
}

bool reads(const asl::State& state, std::string_view variable) {
  const std::string_view text = state.node->source();
  const std::string name = say("${}", variable);
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    if (!document::is_word_byte(document::byte_at(text, at + name.size()))) return true;
  }
  return false;
}

}  // namespace

LoopState state_of_loop(const asl::StateMachine& model, StateId header, std::span<const StateId> members) {
  constexpr std::size_t kMostVariables = 64;
  const asl::Scope& top = model.scope(asl::kTopScope);
  LoopState state;
  for (const StateId id : reached_without(model, header, {})) {
    state.reads_execution = state.reads_execution || mentions(model.state(id), ".Execution");
    state.reads_execution_input = state.reads_execution_input || mentions(model.state(id), ".Execution.Input");
  }
  std::set<std::string_view> assigned;
  for (const asl::State& assigner : model.states_of(top)) {
    for (const asl::Field& part : assigner.data.assign.parts()) assigned.insert(part.key());
    for (const Transition& transition : transitions_of(assigner)) {
      for (const asl::Field& part : transition.assign.parts()) assigned.insert(part.key());
    }
  }
  // Each variable takes two searches of the graph.
  if (assigned.size() > kMostVariables) return {.doubtful_variable = *assigned.begin()};
  for (const std::string_view variable : assigned) {
    const auto is_read_in = [&](StateId id) { return reads(model.state(id), variable); };
    if (std::ranges::none_of(reached_without(model, header, variable), is_read_in)) continue;
    const auto comes_round_without = [&](StateId id) {
      return std::ranges::find(members, id) != members.end() &&
             std::ranges::any_of(transitions_of(model.state(id)),
                                 [&](const Transition& one) { return one.next == header && !one.assign[variable]; });
    };
    if (std::ranges::any_of(reached_without(model, top.start, variable), comes_round_without)) {
      state.doubtful_variable = variable;
    } else {
      state.variables.push_back(variable);
    }
  }
  return state;
}

}  // namespace flowquota::answer
