#include "analysis/dry_run/surroundings.hpp"

#include <cmath>

#include "analysis/dry_run/functions.hpp"
#include "document/digits.hpp"

namespace flowquota::dry_run {
namespace {

constexpr std::string_view kMachineName = "StateMachine";
constexpr std::string_view kAccount = "123456789012";
constexpr std::size_t kTokenLength = 388;  // the longer of the two lengths recorded

void append_digits(std::string& text, std::int64_t number, std::size_t width, char separator) {
  const std::string digits = std::to_string(number);
  text.append(width - std::min(width, digits.size()), '0').append(digits) += separator;
}

Value execution_section(const Surroundings& run, Execution& execution) {
  if (!execution.context) {
    const std::string name = run.name_of(execution.number);
    execution.context =
        Value::object({{"Id", run.arn("execution", name)},
                       {"Input", execution.input},
                       {"Name", Value::string(name)},
                       {"RoleArn", Value::string(say("arn:aws:iam::{}:role/{}Role", kAccount, kMachineName))},
                       {"StartTime", run.timestamp(execution.started_at)},
                       {"RedriveCount", execution.type == asl::WorkflowType::express ? Value{} : Value::number(0)}});
  }
  return execution.context;
}

Value state_section(const Surroundings& run, const Strand& strand) {
  const bool can_retry = strand.state->type == asl::StateType::task || !strand.state->inner_scopes.empty();
  return Value::object({{"Name", Value::string(strand.state->name)},
                        {"EnteredTime", run.timestamp(strand.entered_at)},
                        {"RetryCount", can_retry ? Value::number(static_cast<double>(strand.retry_count)) : Value{}}});
}

Value task_section(const Strand& strand) {
  const asl::Integration& call = strand.state->integration;
  if (call.pattern != asl::Pattern::sync && !call.reports_back()) return {};
  const std::string number = std::to_string(strand.attempt_number);
  return Value::object({{"Token", Value::string(std::string(kTokenLength - number.size(), 'A') + number)}});
}

Value map_section(const FanOut& fan) {
  if (!fan.is_selecting) return {};
  const auto index = static_cast<std::int64_t>(fan.next_item);
  return Value::object({{"Item", Value::object({{"Index", Value::number(static_cast<double>(index))},
                                                {"Key", fan.items.keys().at(index)},
                                                {"Value", fan.items.items()[fan.next_item]},
                                                {"Source", fan.source}})}});
}

}  // namespace

std::int64_t attempt_number_in(std::string_view token) {
  return document::read_digits(token.substr(std::min(token.find_first_not_of('A'), token.size()))).value_or(0);
}

Value Surroundings::variable(const Strand& strand, std::string_view name) {
  for (const Strand* scope = &strand;; scope = scope->parent) {
    guard.spend(2);
    if (const auto found = scope->variables.find(name); found != scope->variables.end()) return found->second;
    if (scope->is_root()) return {};
  }
}

Value Surroundings::context(const Strand& strand, std::string_view section) {
  guard.spend(40);
  if (section == "Execution") return execution_section(*this, *strand.execution);
  if (section == "State") return state_section(*this, strand);
  if (section == "StateMachine")
    return Value::object({{"Id", arn("stateMachine")}, {"Name", Value::string(kMachineName)}});
  if (section == "Task") return task_section(strand);
  if (section == "Map") return map_section(strand.fan);
  if (!section.empty()) return {};
  ObjectBuilder whole;
  for (const std::string_view name : {"Execution", "State", "StateMachine", "Task", "Map"}) {
    if (const Value part = context(strand, name)) whole.set(Value::string(name), part);
  }
  return whole.build();
}

Value Surroundings::timestamp(double seconds) const {
  constexpr std::int64_t kDay = 86'400'000;
  const auto ms = static_cast<std::int64_t>(scenario.clock_ms(seconds));
  // Counted in years that start in March, so that the leap day comes last.
  const std::int64_t days = (ms / kDay) + 719'468;
  const std::int64_t in_era = days % 146'097;
  const std::int64_t year = (in_era - (in_era / 1460) + (in_era / 36'524) - (in_era / 146'096)) / 365;
  const std::int64_t in_year = in_era - ((365 * year) + (year / 4) - (year / 100));
  const std::int64_t month = ((5 * in_year) + 2) / 153;
  std::string text;
  append_digits(text, (days / 146'097 * 400) + year + (month / 10), 4, '-');
  append_digits(text, ((month + 2) % 12) + 1, 2, '-');
  append_digits(text, in_year - (((153 * month) + 2) / 5) + 1, 2, 'T');
  append_digits(text, ms % kDay / 3'600'000, 2, ':');
  append_digits(text, ms / 60'000 % 60, 2, ':');
  append_digits(text, ms / 1000 % 60, 2, '.');
  append_digits(text, ms % 1000, 3, 'Z');
  return Value::string(text);
}

Value Surroundings::arn(std::string_view kind, std::string_view name) const {
  return Value::string(say("arn:aws:states:{}:{}:{}:{}{}{}", quotas.region().code, kAccount, kind, kMachineName,
                           name.empty() ? "" : ":", name));
}

std::string Surroundings::name_of(std::int64_t number) const {
  Random own{~scenario.seed - static_cast<std::uint64_t>(number)};
  return random_uuid(own);
}

}  // namespace flowquota::dry_run
