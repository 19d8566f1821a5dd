#pragma once

#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <vector>

#include "asl/actions/action_models.hpp"
#include "asl/intrinsic.hpp"
#include "asl/model.hpp"
#include "base/findings.hpp"
#include "base/host.hpp"
#include "base/spelling.hpp"
#include "catalogue/quota_id.hpp"
#include "catalogue/quotas.hpp"
#include "document/scanning.hpp"

// What the rules of the language share. Each topic has a file, which defines its rules beside their checks.
namespace flowquota::asl::rules {

inline constexpr std::string_view kSchemaFailed = "SCHEMA_VALIDATION_FAILED";

/// What `$states` offers in a field besides `input` and `context`.
enum class Outcome : std::uint8_t { none, result, error_output };

struct JsonataUse {
  const Node* node;
  StateId state;
  Outcome outcome;
};

struct VariableUse {
  std::string_view name;
  const Node* node;
  StateId state;
  StateId next = kNoState;   // of an assignment: the first state that sees the value
  std::uint32_t number = 0;  // the same for all uses of one name
};

/// Searches for a spelling share one budget, so that many faults among many names still take linear time.
class SpellingBudget {
 public:
  bool can_afford(std::string_view typed, std::size_t candidates);

 private:
  std::uint64_t left_ = 20'000'000;  // pairs of letters compared
};

/// One machine being checked, and what is noted on the way for the checks that come last.
class Review {
 public:
  Review(const StateMachine& machine, const catalogue::Quotas& quotas, Findings& findings);

  /// Later findings are about this state, or about the machine for kNoState.
  void turn_to(StateId state) { state_ = state; }
  [[nodiscard]] StateId state_id() const { return state_; }
  [[nodiscard]] const State& state() const { return machine.state(state_); }

  template <typename... Words>
  Finding& report(const Rule& rule, Span span, std::string_view pattern, const Words&... words) {
    return report_words(rule, span, pattern, {Word{words}...});
  }
  /// Makes a finding one about the present state.
  Finding& adopt(Finding& finding);
  /// The limit of the rule's own quota.
  [[nodiscard]] std::int64_t limit_of(const Rule& rule) const { return quotas.limit(*rule.quota); }
  /// Whether AWS refuses something in this state, so that its transitions may not be what its author meant.
  [[nodiscard]] bool is_faulty(StateId state) const { return faulty_[state] != 0; }

  /// A copy that lasts as long as the review.
  std::string_view keep(std::string_view text) { return kept_.emplace_front(text); }

  const StateMachine& machine;
  const catalogue::Quotas& quotas;
  Findings& findings;
  const std::optional<QueryLanguage> language;  // of the machine

  std::vector<JsonataUse> expressions;
  std::vector<VariableUse> assignments;
  std::vector<VariableUse> reads;
  NameIndex labels;
  ActionModels models;
  SpellingBudget spelling_budget;
  /// A template adds or chooses parts of the definition, so what is absent or doubled here proves nothing.
  bool is_partial = false;
  bool has_doubtful_transitions = false;
  bool assigns_unknown_names = false;
  bool has_noted_missing_model = false;

 private:
  Finding& report_words(const Rule& rule, Span span, std::string_view pattern, std::initializer_list<Word> words);

  StateId state_ = kNoState;
  std::vector<std::uint8_t> faulty_;
  std::forward_list<std::string> kept_;
};

/// Empty when a fault or a placeholder in the QueryLanguage field leaves it open.
std::optional<QueryLanguage> sure_language(const Node& declared, std::optional<QueryLanguage> otherwise);

/// The targets of Next or Default, Choice rules and catchers, as far as they exist.
void for_each_target(const State& state, const auto& visit) {
  if (state.next != kNoState) visit(state.next);
  for (const auto* branches : {&state.choices, &state.catchers}) {
    for (const Branch& branch : *branches) {
      if (branch.next != kNoState) visit(branch.next);
    }
  }
}

/// A member's key, or the opening bracket of any other value: a whole state is too much to underline.
Span head_of(const Node& node);

/// Keys carry no mark of their own, so this goes by their text.
bool looks_like_placeholder(std::string_view key);

/// The key of a JSONPath template as it appears in the result.
constexpr std::string_view without_dollar(std::string_view key) {
  return key.ends_with(".$") ? key.substr(0, key.size() - 2) : key;
}

/// An object with more keys than this is indexed; a smaller one is faster to search.
inline constexpr std::size_t kFewKeys = 12;

/// The field, or else one that is nearly it and so has a message of its own as a misspelling.
const Node& field_like(const Node& object, std::string_view name);

using document::is_among;
using document::take_listed;
Suggestion closest_word(std::string_view words, std::string_view typed);
/// Suggestion::advise, for a word in this string.
void advise_spelling(Finding& finding, const Suggestion& suggestion, const Node& text, std::string_view otherwise);
/// "A, B or C".
std::string either_of(std::string_view words);

// fields.cpp
Finding& add_missing(Findings& findings, const Node& object, std::string_view owner, std::string_view fields);
void report_missing(Review& review, const Node& object, std::string_view owner, std::string_view fields);
/// Reports the field as missing, unless it is there or misspelt.
void require(Review& review, const Node& object, std::string_view owner, std::string_view field);
void report_misplaced(Review& review, const Node& field, std::string_view owner);
void check_scope_fields(Review& review, const Scope& scope);
void check_state_fields(Review& review, const State& state);

// transitions.cpp
void check_transitions(Review& review);

// names.cpp
void check_state_name(Review& review, const State& state);
void check_repeated_keys(Review& review);

// paths.cpp
enum class PathUse : std::uint8_t {
  any,           // selects any number of values
  reference,     // selects one value
  setting,       // the same, where AWS does not say that the context object may be read
  no_context,    // the same, where it may not
  destination,   // one place in the input
  text_or_call,  // a reference path or an intrinsic function
};
void check_path(Review& review, const Node& field, PathUse use);
/// The value of a key that ends in ".$".
void check_path_or_call(Review& review, const Node& field);

// intrinsics.cpp
void check_call(Review& review, const Node& field, const Expression& call);

// templates.cpp
void check_template(Review& review, const Node& value, QueryLanguage language, Outcome outcome);
void check_static_result(Review& review, const Node& value);
/// Text in a JSONPath field that has a twin ending in "Path".
void check_constant_text(Review& review, const Node& field);

// jsonata.cpp
/// Notes the string for `check_jsonata` if it is an expression. False when it is meant as plain text.
bool note_jsonata(Review& review, const Node& value, Outcome outcome);
void check_jsonata(Review& review, Host& host);

// variables.cpp
/// `holder` is the state, Choice rule or catcher that has the field.
void note_assignments(Review& review, const Node& holder, const Node& assign);
void check_variables(Review& review);

// error_names.cpp
void check_error_names(Review& review, const Node& handlers);

// tasks.cpp, resources.cpp, parameters.cpp
void check_task(Review& review, const State& task, Host& host);
/// Reports at `field` if the state runs in an Express execution and needs a Standard one.
void check_standard_only(Review& review, const State& state, const Node& field);
void check_resource(Review& review, const State& task, Host& host);
void check_parameters(Review& review, const State& task, const Signature& signature);

// maps.cpp, storage.cpp
void check_map(Review& review, const State& map);
void check_reader(Review& review, const ItemReader& reader);
void check_writer(Review& review, const ResultWriter& writer);

// generated.cpp
void check_leftovers(Review& review, const State& state);

// durations.cpp
void check_machine_timeout(Review& review);
void check_durations(Review& review, const State& state);

// sizes.cpp
void check_definition_size(Review& review, Characters size);
void check_payload_size(Review& review, const Node& field);
void check_assign_size(Review& review, const Node& assign);

}  // namespace flowquota::asl::rules
