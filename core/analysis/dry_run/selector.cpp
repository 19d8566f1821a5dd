#include "analysis/dry_run/selector.hpp"

#include <algorithm>

#include "base/utf8.hpp"
#include "document/json_reader.hpp"

namespace flowquota::dry_run {
namespace {

using asl::FilterTest;
using asl::PathStep;
using asl::StepKind;

/// Several names in the last step give one object of those members.
bool gives_one(const PathStep& step, bool is_last) {
  return step.is_definite() || (is_last && !step.is_recursive && step.kind == StepKind::fields);
}

/// What a wildcard or a slice selects, or a filter tests.
std::span<const Value> run_of(const PathStep& step, const Value& from) {
  const std::span<const Value> items = from.items();
  if (step.kind == StepKind::wildcard) return items;
  if (step.kind == StepKind::filter && from.is(Kind::object)) return {&from, 1};
  if (!from.is(Kind::array)) return {};
  // A deep scan comes to an array's elements by itself.
  if (step.kind == StepKind::filter && !step.is_recursive) return items;
  if (step.kind != StepKind::slice) return {};
  const std::int64_t count = std::ssize(items);
  const auto bound = [count](std::int64_t at) {
    return static_cast<std::size_t>(std::clamp<std::int64_t>(at < 0 ? at + count : at, 0, count));
  };
  const std::size_t end = bound(step.to.value_or(count));
  return items.first(end).subspan(std::min(end, bound(step.from.value_or(0))));
}

/// AWS's paths are those of an early Jayway, which has `[(@.length-1)]` but no `[-1]`.
const Value& element_of(const Value& list, const PathStep& step, std::int64_t index) {
  static const Value kNothing;
  return (index < 0) == step.counts_from_end ? list.at(index) : kNothing;
}

bool holds(const Value& list, const Value& wanted) {
  return std::ranges::any_of(list.items(), [&](const Value& item) { return item.equals(wanted); });
}

/// Negative for a value that has no length.
double length_of(const Value& value) {
  if (value.is(Kind::string)) return static_cast<double>(count_utf16_units(value.text()));
  return value.depth() > 0 ? static_cast<double>(value.size()) : -1;
}

bool relates(FilterTest test, const Value& left, const Value& right) {
  const bool is_ordered = left.kind() == right.kind() && (left.is(Kind::number) || left.is(Kind::string));
  const bool are_lists = left.is(Kind::array) && right.is(Kind::array);
  const auto shared = [&] {
    return std::ranges::count_if(left.items(), [&](const Value& item) { return holds(right, item); });
  };
  switch (test) {
    case FilterTest::equal:
      return left && left.equals(right);
    case FilterTest::not_equal:
      return !left.equals(right);
    case FilterTest::less:
      return is_ordered && compare(left, right) < 0;
    case FilterTest::less_or_equal:
      return is_ordered && compare(left, right) <= 0;
    case FilterTest::greater:
      return is_ordered && compare(left, right) > 0;
    case FilterTest::greater_or_equal:
      return is_ordered && compare(left, right) >= 0;
    case FilterTest::in:
      return holds(right, left);
    case FilterTest::not_in:
      return !holds(right, left);
    case FilterTest::subset_of:
      return are_lists && shared() == std::ssize(left.items());
    case FilterTest::any_of:
      return are_lists && shared() > 0;
    case FilterTest::none_of:
      return are_lists && shared() == 0;
    case FilterTest::contains:
      return left.is(Kind::string) ? is_ordered && left.text().contains(right.text()) : holds(left, right);
    case FilterTest::size:
      return right.is(Kind::number) && length_of(left) == right.number();
    case FilterTest::empty:
      return length_of(left) >= 0 && (length_of(left) == 0) == right.is_true();
    default:
      return static_cast<bool>(left);
  }
}

}  // namespace

int compare(const Value& left, const Value& right) {
  if (left.is(Kind::string)) return left.text().compare(right.text());
  return (left.number() > right.number() ? 1 : 0) - (left.number() < right.number() ? 1 : 0);
}

Value Selector::select(const asl::Path& path, const Value& current) {
  std::span<const PathStep> steps = path.steps;
  Value value = path.root == asl::PathRoot::input ? input_ : current;
  if (path.root == asl::PathRoot::variable) value = run_.variable(strand_, path.variable);
  if (path.root == asl::PathRoot::context) {
    const bool names_section =
        !steps.empty() && steps[0].is_definite() && steps[0].kind == StepKind::fields && !steps[0].names[0].empty();
    value = run_.context(strand_, names_section ? std::string_view{steps[0].names[0]} : "");
    if (names_section) steps = steps.subspan(1);
  }
  if (!value && path.root == asl::PathRoot::variable) return {};
  for (; !steps.empty() && gives_one(steps[0], steps.size() == 1); steps = steps.subspan(1)) {
    value = select_one(steps[0], value);
  }
  if (steps.empty()) return value;

  if (value.provenance().origin == Origin::blank) return value;
  if (value.is_stand_in()) run_.guard.may_inspect(value);
  std::vector<Value> found{value};
  for (const PathStep& step : steps) {
    for (const Value& from : std::exchange(found, {})) select_all(step, from, &step == &steps.back(), found);
  }
  return Value::array(std::move(found));
}

Value Selector::select_one(const PathStep& step, const Value& from) {
  const auto [origin, state] = from.provenance();
  if (origin == Origin::blank) return from;
  if (origin == Origin::sized) run_.guard.may_inspect(from);
  if (step.kind == StepKind::function) return {};
  if (!run_.guard.spend(1 + (std::ssize(step.names) * std::ssize(from.keys().items()) / 2))) return {};
  if (step.names.size() > 1 && from.is(Kind::object)) {
    ObjectBuilder chosen;
    for (const std::string& name : step.names) {
      if (from[name]) chosen.set(Value::string(name), from[name]);
    }
    return chosen.build();
  }
  const Value& part = step.kind == StepKind::fields ? from[step.names[0]] : element_of(from, step, step.indexes[0]);
  return !part && origin == Origin::derived && !step.is_recursive ? stand_in(state) : part;
}

void Selector::select_all(const PathStep& step, const Value& from, bool is_last, std::vector<Value>& found) {
  if (!run_.guard.spend(1 + std::ssize(from.items()) + std::ssize(step.indexes))) return;
  for (const Value& candidate : run_of(step, from)) {
    if (step.filter.empty() || passes(step.filter[0], candidate)) found.push_back(candidate);
  }
  const auto keep = [&found](const Value& value) {
    if (value) found.push_back(value);
  };
  for (const std::int64_t index : step.indexes) keep(element_of(from, step, index));
  if (step.names.size() == 1 || (is_last && !step.names.empty())) {
    keep(select_one(step, from));
  } else if (run_.guard.spend(std::ssize(step.names) * std::ssize(from.items()))) {
    for (const std::string& name : step.names) keep(from[name]);
  }
  if (!step.is_recursive) return;
  for (const Value& item : from.items()) select_all(step, item, is_last, found);
}

bool Selector::passes(const asl::Filter& filter, const Value& candidate) {
  if (!run_.guard.spend(8)) return false;
  if (filter.test == FilterTest::negation) return !passes(filter.operands[0], candidate);
  if (!filter.operands.empty()) {
    const bool decisive = filter.test == FilterTest::any_operand;
    for (const asl::Filter& part : filter.operands) {
      if (passes(part, candidate) == decisive) return decisive;
    }
    return !decisive;
  }
  const Value left = operand(filter.left, candidate);
  if (filter.test == FilterTest::matches) {
    run_.guard.note_guess(left.provenance());
    return left && left.depth() == 0 && run_.patterns.matches(filter.right.text, left.text(), run_.guard);
  }
  const Value right = filter.test == FilterTest::exists ? Value{} : operand(filter.right, candidate);
  run_.guard.note_guess(left.provenance());
  return run_.guard.spend((1 + std::ssize(left.items())) * right.compact_bytes() / 4) &&
         relates(filter.test, left, right);
}

Value Selector::operand(const asl::FilterOperand& operand, const Value& candidate) {
  if (operand.form == asl::FilterOperand::Form::path) return select(operand.path, candidate);
  run_.guard.spend(20 + std::ssize(operand.text));
  return operand.form == asl::FilterOperand::Form::json ? Value::parse(operand.text) : Value::string(operand.text);
}

Value placed(const Value& into, std::span<const PathStep> steps, const Value& item, Guard& guard) {
  if (steps.empty()) return item;
  const PathStep& step = steps[0];
  if (steps.size() > document::kMaxNesting) guard.stop(Stop::budget, "a ResultPath was too long");
  if (!step.is_definite() || step.kind == StepKind::function) return {};
  if (!guard.spend(16 + (2 * std::ssize(into.items())))) return {};
  const bool is_field = step.kind == StepKind::fields;
  const Value& old = is_field ? into[step.names[0]] : element_of(into, step, step.indexes[0]);
  if (is_field ? !into.is(Kind::object) : !old) {
    guard.may_inspect(into);
    return {};
  }
  const Value part = placed(old ? old : Value::object({}), steps.subspan(1), item, guard);
  if (!part) return {};
  return is_field ? into.with(step.names[0], part)
                  : into.with_item(static_cast<std::size_t>(&old - into.items().data()), part);
}

}  // namespace flowquota::dry_run
