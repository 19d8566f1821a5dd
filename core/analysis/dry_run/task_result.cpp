#include "analysis/dry_run/task_result.hpp"

#include <unordered_map>

#include "analysis/dry_run/scenario.hpp"

namespace flowquota::dry_run {
namespace {

using asl::PayloadPlace;

Value escaped(const Value& value) { return Value::string(value.json()).marked(value.provenance()); }

/// Many Tasks share each.
Value shape_of(const asl::Envelope& envelope) {
  thread_local std::unordered_map<const asl::Envelope*, Value> shapes;
  Value& shape = shapes[&envelope];
  if (!shape) shape = Value::from(*envelope.shape, {Origin::repeated_sample});
  return shape;
}

}  // namespace

ResultWrapper::ResultWrapper(const asl::State& task, asl::StateId id)
    : envelope_{asl::envelope_of(task)},
      id_{id},
      shape_{shape_of(envelope_)},
      lists_every_member_{task.integration.service == "lambda" && !task.task.log_type} {}

Value ResultWrapper::wrap(const Value& payload, const Value& arguments) const {
  if (envelope_.place == PayloadPlace::whole) return payload;
  const auto encoded = [&](const Value& part) {
    return envelope_.place == PayloadPlace::escaped ? escaped(part) : part;
  };
  Value result = shape_;
  if (!envelope_.payload_key.empty()) result = result.with(envelope_.payload_key, encoded(payload));
  if (!envelope_.input_key.empty()) result = result.with(envelope_.input_key, encoded(child_input_in(arguments)));
  if (envelope_.place == PayloadPlace::beside && payload.is(Kind::object)) result = payload.merged_with(shape_);
  // A service may send members that the table lacks, so a path to one of them proves no fault.
  return payload.is_stand_in() && !lists_every_member_ ? result.marked({Origin::derived, id_}) : result;
}

Value ResultWrapper::of_size(std::int64_t bytes) const {
  if (envelope_.place != PayloadPlace::member || !envelope_.input_key.empty()) return stand_in(id_, bytes);
  for (const Value& shape : {shape_, without_members(shape_, "Sdk")}) {
    const std::int64_t room = bytes - (shape.bytes() - shape[envelope_.payload_key].bytes());
    if (room > 0) return shape.with(envelope_.payload_key, stand_in(id_, room)).marked({Origin::derived, id_});
  }
  return stand_in(id_, bytes);
}

Value without_members(const Value& result, std::string_view prefix) {
  ObjectBuilder kept;
  for (std::size_t index = 0; index < result.keys().size(); ++index) {
    const Value& key = result.keys().items()[index];
    if (!key.text().starts_with(prefix)) kept.set(key, result.items()[index]);
  }
  return kept.build();
}

Value unescaped(const Value& argument) {
  if (!argument.is(Kind::string) || argument.is_stand_in()) return argument;
  const Value parsed = Value::parse(argument.text(), argument.provenance());
  return parsed ? parsed.spelt_in(std::ssize(argument.text())) : argument;
}

Value child_input_in(const Value& arguments) {
  const Value& input = arguments["Input"];
  return input ? unescaped(input) : Value::object({});
}

}  // namespace flowquota::dry_run
