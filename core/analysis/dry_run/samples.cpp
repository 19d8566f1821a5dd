#include "analysis/dry_run/samples.hpp"

#include "analysis/dry_run/sample_text.hpp"
#include "analysis/dry_run/task_result.hpp"
#include "base/spelling.hpp"
#include "document/scanning.hpp"

namespace flowquota::dry_run {
namespace {

using document::is_among;

const Rule kSampleUnreadable{
    {.id = "run-sample-unreadable", .level = Level::refused, .summary = "A dry run's input or sample cannot be read."}};
const Rule kSampleUnused{
    {.id = "run-sample-unused", .level = Level::note, .summary = "A dry run's sample names no state that takes one."}};

constexpr int kMostUnusedNamed = 20;

bool is_attempt_field(const Node& field) {
  const std::string_view key = field.key();
  const double number = field.number().value_or(-1);
  if (is_among(key, "outputText payloadText error cause")) return field.is_string();
  if (is_among(key, "outputBytes payloadBytes")) return field.integer() && number >= 1 && number <= kLargestStandIn;
  if (key == "timeout") return field.is_boolean();
  return key == "seconds" ? number >= 0 : is_among(key, "output payload");
}

/// Why this is no attempt, or nothing.
std::string_view fault_of_attempt(const Node& attempt) {
  if (!attempt.is_object()) return "must be an object.";
  int endings = (attempt["error"] || attempt["cause"] ? 1 : 0) + (attempt["timeout"].is_true() ? 1 : 0);
  for (const Node& field : attempt) {
    if (field.key().starts_with("output") || field.key().starts_with("payload")) ++endings;
    if (is_attempt_field(field)) continue;
    return "may have only payload or output (any value), payloadText or outputText (a string), payloadBytes or "
           "outputBytes (1 to 16 MiB), error and cause (strings), timeout (true) and seconds (0 or more).";
  }
  return endings > 1 ? "must have only one of a payload, an output, an error and a timeout." : "";
}

bool is_inside_map(const Program& program, asl::StateId id) {
  for (asl::StateId owner = program.owner_of(id); owner != asl::kNoState; owner = program.owner_of(owner)) {
    if (program.state(owner).type == asl::StateType::map) return true;
  }
  return false;
}

}  // namespace

SampleKind sample_kind_of(const asl::State& state) {
  if (state.type == asl::StateType::task) return SampleKind::result;
  return state.is_distributed_map() && state.map.reader ? SampleKind::items : SampleKind::none;
}

std::optional<ShapeFault> shape_fault_of(const Node& results) {
  if (!results.is_object()) return ShapeFault{.problem = "must be an object of attempts by Task name."};
  for (const Node& task : results) {
    if (!task.is_array()) return ShapeFault{task.key(), {}, R"(must be a list of attempts, such as [{"payload": 1}].)"};
    std::size_t index = 0;
    for (const Node& attempt : task) {
      if (const std::string_view fault = fault_of_attempt(attempt); !fault.empty())
        return ShapeFault{task.key(), index, fault};
      ++index;
    }
  }
  return std::nullopt;
}

Samples::Samples(const project::Machine& machine, Host& host) : program{machine, host} {
  scenario.samples.resize(program.state_count());
}

void Samples::refuse(std::string_view what, std::string_view why, std::string_view state) {
  Finding& finding = findings.add(kSampleUnreadable, std::nullopt, "{} cannot be read. {}", what, why);
  if (!state.empty()) finding.about(state);
}

void Samples::set_input(std::string_view pasted) {
  if (is_blank(pasted)) return;
  const auto input = read_input(pasted);
  if (!input) return refuse("The input", input.error());
  scenario.input = *input;
  scenario.has_input = true;
}

std::optional<ShapeFault> Samples::set_results(const Node& results) {
  if (const auto fault = shape_fault_of(results)) return fault;
  for (const Node& task : results) {
    for (const asl::StateId id : states_for(task.key(), SampleKind::result)) {
      if (task.empty()) continue;
      Sample& sample = scenario.samples[id] = {};
      for (const Node& attempt : task) sample.attempts.push_back(read_attempt(attempt, id));
    }
  }
  return std::nullopt;
}

void Samples::set_pasted_results(std::string_view pasted) {
  constexpr std::string_view kWhat = "The text of the sample results";
  if (is_blank(pasted)) return;
  const auto tree = read_pasted_json(pasted);
  if (!tree) return refuse(kWhat, tree.error());
  if (const auto fault = set_results(tree->root())) {
    refuse(kWhat, say("results{}{} {}", fault->task ? say(".{}", *fault->task) : "",
                      fault->attempt ? say("[{}]", std::to_string(*fault->attempt)) : "", fault->problem));
  }
}

void Samples::set_items(std::string_view map, const Node& list) {
  for (const asl::StateId id : states_for(map, SampleKind::items)) {
    scenario.samples[id].items = as_reader_gives(Value::from(list), program.state(id));
  }
}

void Samples::set_items_file(std::string_view map, std::string_view pasted) {
  for (const asl::StateId id : states_for(map, SampleKind::items)) {
    const auto items = read_items_file(pasted, program.state(id).map.reader);
    if (!items) return refuse(say("The sample file of {}", in_quotes(map)), items.error(), map);
    scenario.samples[id].items = as_reader_gives(*items, program.state(id));
  }
}

void Samples::set_sized_items(std::string_view map, std::int64_t count, std::int64_t bytes) {
  for (const asl::StateId id : states_for(map, SampleKind::items)) {
    if (!has_room_for(bytes + (16 * count))) return;
    scenario.samples[id].items = Value::array(std::vector(static_cast<std::size_t>(count), stand_in(id, bytes)));
  }
}

std::vector<asl::StateId> Samples::states_for(std::string_view name, SampleKind kind) {
  std::vector<asl::StateId> ids = program.find(name);
  std::erase_if(ids, [&](asl::StateId id) { return sample_kind_of(program.state(id)) != kind; });
  if (!ids.empty() || ++unused_ > kMostUnusedNamed) return ids;
  Suggestion suggestion{name};
  for (asl::StateId id = 0; id < program.state_count(); ++id) {
    if (const asl::State& state = program.state(id); sample_kind_of(state) == kind) suggestion.offer(state.name);
  }
  findings
      .add(kSampleUnused, std::nullopt, "There is a sample for {}, but no {} of that name.", in_quotes(name),
           kind == SampleKind::items ? "Map with an ItemReader" : "Task")
      .advice = suggestion.question_or("");
  return ids;
}

Attempt Samples::read_attempt(const Node& given, asl::StateId id) {
  Attempt attempt{.output = read_value(given["output"], given["outputText"], id),
                  .payload = read_value(given["payload"], given["payloadText"], id),
                  .error = Value::from(given["error"]),
                  .cause = Value::from(given["cause"]),
                  .times_out = given["timeout"].is_true(),
                  .seconds = given["seconds"].number().value_or(0)};
  if (const auto bytes = given["outputBytes"].integer(); bytes && has_room_for(*bytes)) {
    attempt.output = ResultWrapper{program.state(id), id}.of_size(*bytes);
  }
  if (const auto bytes = given["payloadBytes"].integer(); bytes && has_room_for(*bytes)) {
    attempt.payload = stand_in(id, bytes);
  }
  return attempt;
}

Value Samples::read_value(const Node& given, const Node& pasted, asl::StateId id) {
  if (!given && !pasted) return {};
  const Provenance provenance{is_inside_map(program, id) ? Origin::repeated_sample : Origin::real};
  if (!pasted) return Value::from(given, provenance);
  const auto tree = read_pasted_json(pasted.text());
  if (tree) return Value::from(tree->root(), provenance);
  refuse(say("The sample result of {}", in_quotes(program.name_of(id))), tree.error(), program.state(id).name);
  return {};
}

/// A few bytes of request can ask for large stand-ins, so their sum is bounded.
bool Samples::has_room_for(std::int64_t bytes) {
  constexpr std::int64_t kMost = 8 * kLargestStandIn;
  const bool had_room = stand_in_bytes_ <= kMost;
  stand_in_bytes_ += bytes;
  if (had_room && stand_in_bytes_ > kMost) refuse("A sample's size", say("All sizes may add up to {} bytes.", kMost));
  return stand_in_bytes_ <= kMost;
}

}  // namespace flowquota::dry_run
