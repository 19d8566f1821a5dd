#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/dry_run/plan.hpp"
#include "analysis/dry_run/trace.hpp"

namespace flowquota::dry_run {

struct Strand;

using Variables = std::map<std::string, Value, std::less<>>;

/// The attempt of a Task that started an execution and may wait for it.
struct Caller {
  Strand* strand = nullptr;
  std::int64_t attempt_number = 0;

  /// Null once that attempt is over.
  [[nodiscard]] Strand* waiting_task() const;
};

/// The execution under test, a child of a Distributed Map, or one that a Task started.
struct Execution {
  Strand* root = nullptr;
  std::int64_t number = 0;  // in the order of starting
  const Member* member = nullptr;
  ChildTotals* totals = nullptr;  // that it counts towards
  Caller caller;
  std::vector<const Member*> ancestors;  // of the executions that led to it
  asl::WorkflowType type = asl::WorkflowType::standard;
  Value input;
  double started_at = 0;
  std::int64_t events = 0;
  std::int64_t variable_bytes = 0;

  /// When this execution or one that started it times out, which of them does, and by which quota if not by its own
  /// field.
  double deadline = 0;
  Execution* expiring = nullptr;
  std::optional<QuotaId> time_quota;

  Value context;  // $$.Execution, once it was asked for

  [[nodiscard]] bool is_under_test() const { return number == 0; }
};

/// One attempt of a Parallel or a Map.
struct FanOut {
  Value items;
  std::size_t next_item = 0;
  std::size_t concurrency = 0;
  std::vector<Strand*> open;
  std::vector<Value> results;  // one for each child started
  std::size_t opening_events = 0;
  bool is_selecting = false;  // ItemSelector is being evaluated for `next_item`
  bool is_joined = false;

  // Of a Distributed Map.
  double started_at = 0;
  Value source;
  double tolerated_items = 0;
  double failed_items = 0;
  Value destination;
  Value empty_batch;
  std::vector<Value> batch;
  std::int64_t batch_bytes = 0;
  double most_batch_items = 0;
  double most_batch_bytes = 0;
};

enum class Phase : std::uint8_t {
  enter,
  begin,
  choose,
  end_attempt,
  start_map_run,
  launch,
  exit,
  raise,
  succeed,
  fail,
  time_out
};

/// One line of control: an execution, a branch of a Parallel or an iteration of a Map.
struct Strand {
  std::uint32_t ticket = 0;  // changes whenever its place in a queue is void
  Phase phase = Phase::enter;
  Strand* parent = nullptr;
  std::size_t depth = 0;  // how many strands wait for this one
  std::size_t index = 0;  // among the parent's results
  std::size_t place = 0;  // among the parent's open strands
  Execution* execution = nullptr;
  Execution own_execution;
  Variables variables;

  asl::StateId id = asl::kNoState;
  const asl::State* state = nullptr;
  const Plan* plan = nullptr;
  bool is_open = false;  // has entered the state and not left it
  double entered_at = 0;
  std::vector<std::int64_t> retries;  // by retrier
  std::int64_t retry_count = 0;
  std::size_t exit = 0;
  Value input;
  Value effective_input;
  Value result;
  Fault fault;
  FanOut fan;

  // Of a Task's attempt.
  std::int64_t attempt_number = 0;  // unique in the run
  Value arguments;
  std::string_view refusal;
  bool is_borrowed = false;
  bool is_waiting = false;    // for an execution that it started
  Strand* awaited = nullptr;  // the root of that execution, unless the Task waits only for its callback

  /// The strand that cannot go on without this one, or null.
  [[nodiscard]] Strand* waiting_above() const {
    return parent != nullptr ? parent : own_execution.caller.waiting_task();
  }
  [[nodiscard]] bool is_root() const { return execution->root == this; }
  [[nodiscard]] bool uses_jsonata() const { return state->language == asl::QueryLanguage::jsonata; }
};

inline Strand* Caller::waiting_task() const {
  return strand != nullptr && strand->is_waiting && strand->attempt_number == attempt_number ? strand : nullptr;
}

}  // namespace flowquota::dry_run
