// Rewrites a loop so that it hands its data to a new execution before the history is full.
#include <algorithm>
#include <array>
#include <cmath>

#include "answer/fixes/loop_state.hpp"
#include "answer/fixes/remedy.hpp"
#include "base/json_writer.hpp"
#include "base/number_text.hpp"

namespace flowquota::answer {
namespace {

/// The states that are added. In them, @START stands for the old first state, @LOOP for the state that an iteration
/// begins with, @MOST for the number of iterations, and @CARRY and @RESTORE for the members that hand variables on.
struct AddedState {
  std::string_view name;
  std::string_view in_jsonpath;
  std::string_view in_jsonata;
};

constexpr std::array<AddedState, 6> kAddedStates{{
    {"Start counting", R"({"Type":"Pass","Assign":{"iterations":0},"Next":"Continued?"})", ""},
    {"Continued?",
     R"({"Type":"Choice","Choices":[{"Variable":"$.continuedWith","IsPresent":true,"Next":"Resume"}],"Default":@START})",
     R"({"Type":"Choice","Choices":[{"Condition":"{% $exists($states.input.continuedWith) %}","Next":"Resume"}],)"
     R"("Default":@START})"},
    {"Resume", R"({"Type":"Pass",@RESTORE"OutputPath":"$.continuedWith","Next":@LOOP})",
     R"({"Type":"Pass",@RESTORE"Output":"{% $states.input.continuedWith %}","Next":@LOOP})"},
    {"Count iteration",
     R"json({"Type":"Pass","Assign":{"iterations.$":"States.MathAdd($iterations, 1)"},"Next":"Time to continue?"})json",
     R"({"Type":"Pass","Assign":{"iterations":"{% $iterations + 1 %}"},"Next":"Time to continue?"})"},
    {"Time to continue?",
     R"({"Type":"Choice","Choices":[{"Variable":"$iterations","NumericGreaterThanEquals":@MOST,)"
     R"("Next":"Continue as new"}],"Default":@LOOP})",
     R"({"Type":"Choice","Choices":[{"Condition":"{% $iterations >= @MOST %}","Next":"Continue as new"}],)"
     R"("Default":@LOOP})"},
    {"Continue as new",
     R"({"Type":"Task","Resource":"arn:aws:states:::states:startExecution",)"
     R"("Parameters":{"StateMachineArn.$":"$$.StateMachine.Id","Input":{@CARRY"continuedWith.$":"$"}},"End":true})",
     R"({"Type":"Task","Resource":"arn:aws:states:::states:startExecution","Arguments":{"StateMachineArn":)"
     R"("{% $states.context.StateMachine.Id %}","Input":{@CARRY"continuedWith":"{% $states.input %}"}},"End":true})"},
}};
constexpr std::string_view kFirstState = R"("Start counting")";
constexpr std::string_view kCountingState = R"("Count iteration")";

constexpr double kEventsOfCounting = 4;  // a Pass and a Choice
/// Leaves room for retries, and for the states before and after the loop.
constexpr double kShareOfCeiling = 0.9;

std::string filled(std::string_view pattern, std::span<const std::pair<std::string_view, std::string>> values) {
  std::string json;
  for (std::size_t mark = pattern.find('@'); mark != std::string_view::npos; mark = pattern.find('@')) {
    const auto value =
        std::ranges::find_if(values, [&](const auto& one) { return pattern.substr(mark).starts_with(one.first); });
    json.append(pattern.substr(0, mark)).append(value->second);
    pattern.remove_prefix(mark + value->first.size());
  }
  return json.append(pattern);
}

/// The member `name` with one value for each variable, and a comma. `pattern` writes one, from its name twice.
std::string variables_under(std::string_view name, std::string_view pattern, const LoopState& state) {
  std::string members;
  for (const std::string_view variable : state.variables)
    members += (members.empty() ? "" : ",") + say(pattern, variable, variable);
  return members.empty() ? "" : say(R"("{}":{)", name) + members + "},";
}

std::string obstacle_to(const asl::StateMachine& model, const LoopState& state) {
  if (state.reads_execution_input) return "A new execution would not have the first one's input, which is read later.";
  if (!state.doubtful_variable.empty())
    return say("${} would have to go to the new execution, but it may have no value yet.", state.doubtful_variable);
  const auto is_taken = [&](const AddedState& added) { return model.find(added.name) != asl::kNoState; };
  const auto is_counter = [](const document::Node& node) {
    return node["Assign"]["iterations"] || node["Assign"]["iterations.$"];
  };
  if (std::ranges::any_of(kAddedStates, is_taken) || std::ranges::any_of(model.root().subtree(), is_counter))
    return "The definition already uses a name that the edit needs.";
  return {};
}

void describe(const asl::StateMachine& model, const LoopState& state, double most, Remedy& remedy) {
  remedy.sentence = say("Continue as a new execution every {} of {}.", counted(most, "iteration"),
                        in_quotes(model.state(remedy.fix->step).name));
  remedy.consequences.emplace_back(
      "The first execution then succeeds early. A caller that waits for it gets the new one's ARN, not the result.");
  remedy.consequences.emplace_back(
      "Each new execution runs the latest definition, whatever version started the first.");
  if (model.timeout_seconds())
    remedy.consequences.emplace_back("TimeoutSeconds starts again with each execution, so it no longer ends the loop.");
  if (state.reads_execution)
    remedy.consequences.emplace_back("States that read the execution's id, name or start time get the new one's.");
  remedy.requirements.emplace_back("The execution role needs states:StartExecution on this state machine.");
}

void count_before(asl::StateId loop, const asl::State& state, document::Patch& patch) {
  if (state.next == loop)
    patch.set(*state.node, state.type == asl::StateType::choice ? "Default" : "Next", std::string{kCountingState});
  for (const auto* branches : {&state.choices, &state.catchers}) {
    for (const asl::Branch& branch : *branches) {
      if (branch.next == loop) patch.set(*branch.node, "Next", std::string{kCountingState});
    }
  }
}

}  // namespace

void plan_continuation(const analysis::Footprint& footprint, Remedy& remedy) {
  const analysis::Fix& fix = *remedy.fix;
  const asl::StateMachine& model = *footprint.flow->machine;
  const auto loop = std::ranges::find_if(footprint.quantities, [&](const analysis::Quantity& quantity) {
    return quantity.step == fix.step && quantity.setting == analysis::Setting::visits;
  });
  const asl::StateId start = model.scope(asl::kTopScope).start;
  if (!fix.value || loop == footprint.quantities.end() || model.state(fix.step).scope != asl::kTopScope ||
      start == asl::kNoState) {
    return;
  }
  const LoopState state = state_of_loop(model, fix.step, loop->members);
  remedy.obstacle = obstacle_to(model, state);
  if (!remedy.obstacle.empty()) return;
  const double events = loop->events_each.is_bounded() ? loop->events_each.max : loop->events_each.min;
  const double most = std::floor(kShareOfCeiling * *fix.value * events / (events + kEventsOfCounting));
  if (most < 1) return;

  const auto name_of = [&](asl::StateId id) { return json_string(model.state(id).name); };
  const bool is_jsonata = model.language() == asl::QueryLanguage::jsonata;
  const std::string_view carry = is_jsonata ? R"("{}":"{% ${} %}")" : R"("{}.$":"${}")";
  const std::string_view restore =
      is_jsonata ? R"("{}":"{% $states.input.variables.{} %}")" : R"("{}.$":"$.variables.{}")";
  const std::array<std::pair<std::string_view, std::string>, 5> values{
      {{"@START", name_of(start)},
       {"@LOOP", name_of(fix.step)},
       {"@MOST", number_text(most)},
       {"@CARRY", variables_under("variables", carry, state)},
       {"@RESTORE", variables_under("Assign", restore, state)}}};
  for (const AddedState& added : kAddedStates) {
    const std::string_view pattern = is_jsonata && !added.in_jsonata.empty() ? added.in_jsonata : added.in_jsonpath;
    remedy.patch.set(model.root()["States"], added.name, filled(pattern, values));
  }
  remedy.patch.set(model.root(), "StartAt", std::string{kFirstState});
  for (const analysis::StepId member : loop->members) count_before(fix.step, model.state(member), remedy.patch);
  remedy.changed = &model.root();
  describe(model, state, most, remedy);
}

}  // namespace flowquota::answer
