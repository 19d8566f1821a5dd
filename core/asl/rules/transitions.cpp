// How the states of each scope connect: every target exists, every state is reached, and some state ends.
#include <algorithm>
#include <utility>

#include "asl/rules/review.hpp"

namespace flowquota::asl::rules {
namespace {

const Rule kMissingTarget{{.id = "missing-transition-target",
                           .level = Level::refused,
                           .aws_code = "MISSING_TRANSITION_TARGET",
                           .summary = "A transition names no state of its own scope."}};
const Rule kUnreachable{{.id = "unreachable-state",
                         .level = Level::refused,
                         .aws_code = "MISSING_TRANSITION_TARGET",
                         .summary = "Neither StartAt nor any transition names a state."}};
const Rule kStrayLoop{{.id = "unreachable-loop",
                       .level = Level::risk,
                       .summary = "Some states lead to one another, but no execution can reach them."}};
const Rule kNoEnd{{.id = "no-terminal-state",
                   .level = Level::refused,
                   .aws_code = "MISSING_END_STATE",
                   .summary = "A machine, branch or processor has no state that ends it."}};

/// The transitions of one scope as their author most likely meant them, so that one fault gives one message.
class ScopeGraph {
 public:
  ScopeGraph(Review& review, ScopeId id)
      : review_{review}, id_{id}, scope_{review.machine.scope(id)}, states_{review.machine.states_of(scope_)} {}

  void check() {
    if (states_.empty()) return;
    review_.turn_to(scope_.owner);
    const StateId start = resolve((*scope_.node)["StartAt"], scope_.start);
    for (const State& state : states_) add_state(state);
    first_target_.push_back(targets_.size());

    review_.turn_to(scope_.owner);
    review_.has_doubtful_transitions |= start == kNoState || has_lost_target_ || has_unknown_target_;
    if (!may_end_ && !has_lost_target_) {
      review_.report(kNoEnd, head_of((*scope_.node)["States"]), "None of these states ends the execution.")
          .advise(R"(Add a Succeed or Fail state, or give a state "End": true in place of Next.)");
    }
    if (start != kNoState && !has_unknown_target_) check_reach(start);
  }

 private:
  void add_state(const State& state) {
    const StateId id = review_.machine.id_of(state);
    review_.turn_to(id);
    first_target_.push_back(targets_.size());
    const bool is_choice = state.type == StateType::choice;
    if (review_.is_faulty(id) || state.type == StateType::unknown) {
      add_named_states(*state.node);
      review_.has_doubtful_transitions = true;
    }
    may_end_ = may_end_ || state.is_terminal() || (!is_choice && !state["Next"]) || state.type == StateType::unknown;
    has_unknown_target_ = has_unknown_target_ || state.node->has_placeholder();

    if (state.next != kNoState) {
      targets_.push_back(state.next);
    } else {
      add_target(resolve(state[is_choice ? "Default" : "Next"], kNoState));
    }
    add_branches(state[is_choice ? "Choices" : "Catch"], is_choice ? state.choices : state.catchers);
  }

  void add_branches(const Node& list, const std::vector<Branch>& branches) {
    has_unknown_target_ = has_unknown_target_ || list.has_placeholder();
    for (const Branch& branch : branches) {
      has_unknown_target_ = has_unknown_target_ || branch.node->has_placeholder();
      add_target(branch.next != kNoState ? branch.next : resolve((*branch.node)["Next"], kNoState));
    }
  }

  /// A faulty state may hold its transition under a wrong key or in a wrong place.
  void add_named_states(const Node& node) {
    if (node.is_string()) add_target(review_.machine.find_in(id_, node.text()));
    for (const Node& part : node) {
      if (part.key() != "States") add_named_states(part);
    }
  }

  void add_target(StateId target) {
    if (target != kNoState) targets_.push_back(target);
  }

  /// Reports a name that leads nowhere, and gives the state that it probably meant.
  StateId resolve(const Node& target, StateId known) {
    if (known != kNoState) return known;
    if (target.has_placeholder() || (target.is_string() && has_unknown_names())) {
      has_unknown_target_ = true;
      return kNoState;
    }
    if (!target.is_string()) return kNoState;
    has_lost_target_ = true;
    const std::string_view name = target.text();
    if (review_.machine.find(name) != kNoState) {
      review_
          .report(kMissingTarget, target.span(), "{} is in another States object, which {} cannot reach.",
                  in_quotes(name), target.key())
          .advise("A branch or a Map's processor is entered only by its StartAt, and left only by ending.");
      return kNoState;
    }
    const Suggestion suggestion = closest_state(name);
    advise_spelling(review_.report(kMissingTarget, target.span(), "There is no state named {}.", in_quotes(name)),
                    suggestion, target, "Add that state, or name one that exists.");
    return suggestion.best().empty() ? kNoState : review_.machine.find_in(id_, suggestion.best());
  }

  /// Among equally close names, a state that nothing leads to is the likeliest.
  Suggestion closest_state(std::string_view name) {
    constexpr int kFullSearches = 3;
    Suggestion suggestion{name};
    if (review_.spelling_budget.can_afford(name, orphans().size())) {
      for (const StateId id : orphans()) {
        if (id != review_.state_id()) suggestion.offer(review_.machine.state(id).name);
      }
    }
    if (++searches_ <= kFullSearches && review_.spelling_budget.can_afford(name, states_.size())) {
      for (const State& state : states_) suggestion.offer(state.name);
    }
    return suggestion;
  }

  /// The states that no transition names.
  const std::vector<StateId>& orphans() {
    if (orphans_) return *orphans_;
    std::vector<std::uint8_t> is_named(states_.size());
    const auto mark = [&](StateId id) { is_named[index_of(id)] = 1; };
    if (scope_.start != kNoState) mark(scope_.start);
    for (const State& source : states_) for_each_target(source, mark);
    orphans_.emplace();
    for (StateId id = scope_.first_state; id < scope_.end_state; ++id) {
      if (is_named[index_of(id)] == 0) orphans_->push_back(id);
    }
    return *orphans_;
  }

  bool has_unknown_names() {
    if (!has_unknown_names_) has_unknown_names_ = std::ranges::any_of(states_, looks_like_placeholder, &State::name);
    return *has_unknown_names_;
  }

  [[nodiscard]] std::size_t index_of(StateId id) const { return id - scope_.first_state; }

  /// Gives the number of states reached for the first time.
  std::size_t reach_from(StateId start) {
    std::vector<StateId> found{start};
    reached_[index_of(start)] = 1;
    for (std::size_t done = 0; done < found.size(); ++done) {
      const std::size_t index = index_of(found[done]);
      for (std::size_t edge = first_target_[index]; edge < first_target_[index + 1]; ++edge) {
        if (std::exchange(reached_[index_of(targets_[edge])], 1) == 0) found.push_back(targets_[edge]);
      }
    }
    return found.size();
  }

  void check_reach(StateId start) {
    reached_.resize(states_.size());
    if (reach_from(start) == states_.size()) return;
    // A repeated name has its own message, and its transitions count as the first one's.
    for (StateId id = scope_.first_state; id < scope_.end_state; ++id) {
      if (review_.machine.find_in(id_, review_.machine.state(id).name) != id) reach_from(id);
    }
    // AWS refuses a state that nothing names. What is left after those is stray loops, which it is said to deploy.
    for (const StateId id : orphans()) report_if_stray(kUnreachable, id);
    for (StateId id = scope_.first_state; id < scope_.end_state; ++id) report_if_stray(kStrayLoop, id);
  }

  void report_if_stray(const Rule& rule, StateId id) {
    if (reached_[index_of(id)] != 0) return;
    review_.turn_to(id);
    const std::size_t followers = reach_from(id) - 1;
    review_
        .report(rule, head_of(*review_.state().node),
                followers == 0 ? "No execution can reach {}." : "No execution can reach {}, nor the {} after it.",
                in_quotes(review_.state().name), counted(static_cast<double>(followers), "state"))
        .advise("Lead to it with a Next, a Default or a catcher, or remove it.");
  }

  Review& review_;
  ScopeId id_;
  const Scope& scope_;
  std::span<const State> states_;
  std::vector<StateId> targets_;           // of all the states, one state after another
  std::vector<std::size_t> first_target_;  // by state, and one more
  std::vector<std::uint8_t> reached_;
  std::optional<std::vector<StateId>> orphans_;
  int searches_ = 0;
  std::optional<bool> has_unknown_names_;
  bool has_unknown_target_ = false;
  bool has_lost_target_ = false;
  bool may_end_ = false;
};

}  // namespace

void check_transitions(Review& review) {
  for (ScopeId id = 0; id < review.machine.all_scopes().size(); ++id) ScopeGraph{review, id}.check();
}

}  // namespace flowquota::asl::rules
