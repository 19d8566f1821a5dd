#include "swf/outline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/number_text.hpp"
#include "base/spelling.hpp"
#include "document/json_reader.hpp"
#include "document/scanning.hpp"

namespace flowquota::swf {
namespace {

using document::Node;
using document::take_word;

constexpr int kMostNesting = 32;
constexpr std::size_t kMostTaskLists = 1'000;
constexpr double kLargestCount = 1e9;
constexpr double kLongestSeconds = 1e10;
constexpr double kMostRetries = 1e6;

const Rule kBadOutline{{.id = "swf-outline-unreadable",
                        .level = Level::refused,
                        .summary = "A step or field of an SWF outline is unknown or has the wrong kind of value."}};

/// In the order of StepKind: the field that makes the step, then its other fields.
constexpr std::array<std::string_view, 12> kStepFields{
    "activity seconds retries backoffSeconds backoffRate inputCharacters resultCharacters taskList heartbeatSeconds",
    "lambda seconds retries backoffSeconds backoffRate inputCharacters resultCharacters",
    "child seconds retries backoffSeconds backoffRate inputCharacters resultCharacters",
    "timer name cancelled",
    "signal seconds",
    "cancelRequest seconds",
    "marker",
    "sendSignal inputCharacters",
    "sendCancel",
    "repeat name steps continueAsNewEvery",
    "fanOut name steps atOnce",
    "parallel name",
};

constexpr auto kKindNames = [] {
  auto names = kStepFields;
  for (std::string_view& name : names) name = name.substr(0, name.find(' '));
  return names;
}();

/// SWF itself writes numbers as strings.
std::optional<double> number_in(const Node& value) {
  if (!value.is_string()) return value.number();
  const auto quoted = document::read_json(value.text());
  return quoted ? quoted->root().number() : std::nullopt;
}

class OutlineReader {
 public:
  explicit OutlineReader(Findings& findings) : findings_{findings} {}

  Outline read(const Node& root) {
    allow(root, "swf taskLists decider", "An outline");
    outline_.span = root["swf"].key_span();
    for (const Node& list : object(root["taskLists"])) {
      allow(list, "pollers", "A task list");
      TaskList& entry = outline_.task_lists[find_task_list(list.key(), list)];
      entry.pollers = pollers_of(list);
      entry.span = list.key_span();
    }
    const Node& decider = root["decider"];
    allow(decider, "pollers pageSize startAtPreviousStartedEvent", "The decider");
    outline_.decision_list = {.name = "decisions", .pollers = pollers_of(decider), .span = decider.key_span()};
    outline_.page_events = whole(decider["pageSize"], 0, kLargestCount);
    outline_.fetches_only_new_events = flag(decider["startAtPreviousStartedEvent"]);
    outline_.steps = read_steps(root["swf"], 0);
    return std::move(outline_);
  }

 private:
  static bool given(const Node& value) { return value && !value.is_null(); }

  bool require(bool holds, const Node& value, std::string_view expectation) {
    if (!holds) {
      findings_.add(kBadOutline, value.span(), "{} must be {}.", value.key().empty() ? "This" : in_quotes(value.key()),
                    expectation);
    }
    return holds;
  }

  const Node& object(const Node& value) {
    require(!given(value) || value.is_object(), value, "an object");
    return value.members();
  }

  /// A misspelt field would silently change the answer, so it is refused.
  void allow(const Node& value, std::string_view fields, std::string_view owner) {
    for (const Node& member : object(value)) {
      if (document::is_among(member.key(), fields) || member.key() == "comment") continue;
      Suggestion suggestion{member.key()};
      for (std::string_view rest = fields; !rest.empty(); document::skip(rest, " ")) suggestion.offer(take_word(rest));
      findings_.add(kBadOutline, member.key_span(), "{} has no field {}.", owner, in_quotes(member.key()))
          .advise("{}", suggestion.question_or(say("Its fields are: {}.", fields)));
    }
  }

  /// `least` when it is absent or faulty.
  double number(const Node& value, double least, double most, bool whole_only = false) {
    if (!given(value)) return least;
    const double read = number_in(value).value_or(-1);
    const bool holds = read >= least && read <= most && (!whole_only || read == std::floor(read));
    if (!holds) require(false, value, say("a {}number from {} to {}", whole_only ? "whole " : "", least, most));
    return holds ? read : least;
  }

  std::int64_t whole(const Node& value, double least, double most) {
    return static_cast<std::int64_t>(number(value, least, most, true));
  }

  bool flag(const Node& value) {
    require(!given(value) || value.is_boolean(), value, "true or false");
    return value.is_true();
  }

  std::string_view text(const Node& value) {
    require(!given(value) || value.is_string(), value, "a string");
    return value.text();
  }

  std::optional<std::int64_t> pollers_of(const Node& list) {
    return given(list["pollers"]) ? std::optional{whole(list["pollers"], 0, kLargestCount)} : std::nullopt;
  }

  /// A placeholder is as unknown as no value.
  std::optional<SecondsRange> seconds(const Node& value) {
    if (!given(value) || value.has_placeholder()) return std::nullopt;
    if (!value.is_object()) {
      const double exact = number(value, 0, kLongestSeconds);
      return SecondsRange{.min = exact, .max = exact};
    }
    allow(value, "min max", "A range");
    require(given(value["max"]), value, "a number, or a range with a max");
    const double least = number(value["min"], 0, kLongestSeconds);
    return SecondsRange{.min = least, .max = number(value["max"], least, kLongestSeconds)};
  }

  std::size_t find_task_list(std::string_view name, const Node& place) {
    const std::optional<std::size_t> found = outline_.find_task_list(name, place.span());
    if (!found) findings_.add(kBadOutline, place.span(), "An outline may have {} task lists at most.", kMostTaskLists);
    return found.value_or(0);
  }

  OutlineSteps read_steps(const Node& list, int depth) {
    OutlineSteps steps;
    if (!require(list.is_array(), list, "a list of steps")) return steps;
    steps.reserve(list.size());
    if (depth > kMostNesting) {
      findings_.add(kBadOutline, list.span(), "Steps may nest {} deep at most.", kMostNesting);
      return steps;
    }
    for (const Node& node : list) {
      if (const std::optional<StepKind> kind = kind_of(node)) steps.push_back(read_step(node, *kind, depth));
    }
    return steps;
  }

  std::optional<StepKind> kind_of(const Node& node) {
    for (std::size_t index = 0; index < kStepFields.size(); ++index) {
      if (node[kKindNames[index]]) return static_cast<StepKind>(index);
    }
    Suggestion suggestion{node.members().front().key()};
    std::string kinds;
    for (const std::string_view kind : kKindNames) {
      suggestion.offer(kind);
      kinds += say(kinds.empty() ? "{}" : ", {}", kind);
    }
    findings_.add(kBadOutline, node.span(), "This is not a step.")
        .advise("{}", suggestion.question_or(say("A step is an object with one of the fields {}.", kinds)));
    return std::nullopt;
  }

  OutlineStep read_step(const Node& node, StepKind kind, int depth) {
    const Node& head = node[name_of(kind)];
    allow(node, kStepFields[std::to_underlying(kind)], say("A step of the kind {}", name_of(kind)));
    const Node& name = kind == StepKind::timer || kind >= StepKind::repeat ? node["name"] : head;
    OutlineStep step{.kind = kind, .name = std::string{text(name)}, .span = name ? name.span() : head.key_span()};
    if (step.name.empty()) step.name = say("{} {}", name_of(kind), number_text(++unnamed_[std::to_underlying(kind)]));
    if (kind < StepKind::repeat) {
      read_work(step, node);
    } else if (kind == StepKind::parallel) {
      require(head.is_array(), head, "a list of branches, each a list of steps");
      for (const Node& branch : head.elements()) step.branches.push_back(read_steps(branch, depth + 1));
    } else {
      read_counted(step, node, depth);
    }
    return step;
  }

  void read_work(OutlineStep& step, const Node& node) {
    step.seconds = seconds(node[step.kind == StepKind::timer ? "timer" : "seconds"]);
    step.retries = whole(node["retries"], 0, kMostRetries);
    step.backoff_seconds = number(node["backoffSeconds"], 0, kLongestSeconds);
    step.backoff_rate = number(node["backoffRate"], 1, kSteepestBackoff);
    step.heartbeat_seconds = number(node["heartbeatSeconds"], 0, kLongestSeconds);
    step.input_characters = whole(node["inputCharacters"], 0, kLargestCount);
    step.result_characters = whole(node["resultCharacters"], 0, kLargestCount);
    step.cancelled = flag(node["cancelled"]);
    if (step.kind != StepKind::activity) return;
    const std::string_view list = text(node["taskList"]);
    step.task_list = find_task_list(list, list.empty() ? node["activity"] : node["taskList"]);
  }

  void read_counted(OutlineStep& step, const Node& node, int depth) {
    const Node& count = node[name_of(step.kind)];
    if (given(count) && !count.has_placeholder()) step.count = whole(count, 0, kLargestCount);
    step.at_once = whole(node["atOnce"], 0, kLargestCount);
    const Node& every = node["continueAsNewEvery"];
    step.continue_as_new_every = whole(every, 0, kLargestCount);
    if (step.continue_as_new_every > 0 &&
        !require(depth == 0 && !std::exchange(continues_, true), every, "on one repeat only, at the top level")) {
      step.continue_as_new_every = 0;
    }
    const bool has_steps = static_cast<bool>(node["steps"]);
    if (!has_steps) findings_.add(kBadOutline, step.span, "A {} needs \"steps\".", name_of(step.kind));
    step.branches.push_back(has_steps ? read_steps(node["steps"], depth + 1) : OutlineSteps{});
  }

  Findings& findings_;
  Outline outline_;
  std::array<double, kStepFields.size()> unnamed_{};
  bool continues_ = false;
};

}  // namespace

std::string_view name_of(StepKind kind) { return kKindNames[std::to_underlying(kind)]; }

std::optional<std::size_t> Outline::find_task_list(std::string_view name, Span place) {
  if (name.empty()) name = "default";
  const auto index =
      static_cast<std::size_t>(std::ranges::find(task_lists, name, &TaskList::name) - task_lists.begin());
  if (index == kMostTaskLists) return std::nullopt;
  if (index == task_lists.size()) task_lists.push_back({.name = name, .span = place});
  return index;
}

bool is_outline(const Node& root) { return root["swf"] && !root["States"]; }

Outline read_outline(const Node& root, Findings& findings) { return OutlineReader{findings}.read(root); }

}  // namespace flowquota::swf
