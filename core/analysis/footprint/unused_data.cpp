#include "analysis/footprint/unused_data.hpp"

#include <algorithm>
#include <utility>

#include "asl/envelope.hpp"
#include "asl/jsonata_forms.hpp"
#include "document/scanning.hpp"

namespace flowquota::analysis {
namespace {

bool passes_input_on(const asl::Pipeline& data) {
  const std::optional<asl::Path> path = data.output.path();
  if (!path) return data.output && result_key_of(data);
  return path->root == asl::PathRoot::input && path->steps.empty();
}

/// Whether a path or an expression refers to the input other than through one key that it names.
bool takes_whole_input(std::string_view text, asl::QueryLanguage language) {
  const bool is_jsonata = language == asl::QueryLanguage::jsonata;
  const std::string_view root = is_jsonata ? "$states" : "$";
  for (std::size_t at = text.find(root); at != std::string_view::npos; at = text.find(root)) {
    text.remove_prefix(at + root.size());
    if (is_jsonata && !text.starts_with('.')) return true;
    // The rest are the context, a result and variables.
    if (is_jsonata ? !document::skip(text, ".input")
                   : document::skip(text, "$") || document::is_word_byte(document::byte_at(text, 0)))
      continue;
    if (!text.starts_with("['") && !(text.starts_with('.') && document::is_word_byte(document::byte_at(text, 1))))
      return true;
  }
  return false;
}

bool may_read_any_key(const asl::State& state) {
  const asl::Pipeline& data = state.data;
  const bool has_whole_input = is_whole(data.input_path);
  if (state.type == asl::StateType::task && !data.arguments && has_whole_input) return true;
  if (state.type == asl::StateType::map && !state.map.items && !state.map.reader && has_whole_input) return true;
  // In these, "$" is something else, or passes the input on as it is.
  constexpr std::string_view kOthers = "ItemProcessor Iterator Branches ResultSelector ResultPath Comment";
  return std::ranges::any_of(state.node->members(), [&](const document::Node& field) {
    if (document::is_among(field.key(), kOthers) || (field.key() == "Output" && passes_input_on(data))) return false;
    return std::ranges::any_of(
        field.subtree(), [&](const document::Node& value) { return takes_whole_input(value.text(), state.language); });
  });
}

/// The state itself computes something from its result.
bool looks_into_result(const asl::State& state) {
  const asl::Pipeline& data = state.data;
  if (state.language == asl::QueryLanguage::jsonata)
    return data.assign.node().source().contains("$states.result") ||
           (data.output.node().source().contains("$states.result") && !merges_whole_result(data));
  return !data.assign.skeleton().gaps.empty() ||
         (!data.result_path.is_null() && (data.result_selector || !is_whole(data.output_path)));
}

bool puts_result_in_output(const asl::Pipeline& data) {
  return data.output ? merges_whole_result(data) : !data.result_path.is_null();
}

/// The steps that may run after this one in its block, with their branches. A Map gives its own states only items.
std::vector<StepId> steps_after(const Flow& flow, StepId first) {
  std::vector<std::uint8_t> is_listed(flow.steps.size());
  std::vector<StepId> later;
  const auto add = [&](StepId id) {
    if (id != kNone && std::exchange(is_listed[id], 1) == 0) later.push_back(id);
  };
  for (const Edge& edge : flow.steps[first].edges) add(edge.to);
  for (std::size_t next = 0; next < later.size();) {
    const Step& step = flow.steps[later[next++]];
    for (const Edge& edge : step.edges) add(edge.to);
    if (step.shape == Shape::fan_out) continue;
    for (const BlockId block : step.inner) add(flow.blocks[block].start);
  }
  return later;
}

}  // namespace

bool mentions(const asl::State& state, std::string_view text) { return state.node->source().contains(text); }

bool is_envelope_unused(const Flow& flow, StepId task) {
  const asl::Envelope& envelope = envelope_of(*flow.steps[task].state);
  const std::string_view text = flow.machine->root().source();
  return std::ranges::none_of(*envelope.shape, [&](const document::Node& member) {
    const std::string name{member.key()};
    return name != envelope.payload_key && (text.contains("." + name) || text.contains("'" + name));
  });
}

bool keeps_its_result(const asl::State& state) { return looks_into_result(state) || puts_result_in_output(state.data); }

bool is_result_unused(const Flow& flow, StepId step) {
  const asl::Pipeline& data = flow.steps[step].state->data;
  if (looks_into_result(*flow.steps[step].state)) return false;
  if (!puts_result_in_output(data)) return true;
  // What ends a branch or an iteration is a part of its owner's result.
  const StepId owner = flow.blocks[flow.steps[step].block].owner;
  if (owner != kNone && !is_result_unused(flow, owner)) return false;
  const std::optional<std::string> key = result_key_of(data);
  return std::ranges::none_of(steps_after(flow, step), [&](StepId id) {
    const asl::State& later = *flow.steps[id].state;
    if (key) return mentions(later, *key) || may_read_any_key(later);
    // The result is the whole output, so any path reads it.
    return later.node->source().contains('$') || may_read_any_key(later);
  });
}

}  // namespace flowquota::analysis
