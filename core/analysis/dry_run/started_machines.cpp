#include <algorithm>

#include "analysis/dry_run/interpreter.hpp"

// The part of Interpreter that follows a Task into another machine of the project.
namespace flowquota::dry_run {
namespace {

/// Whether this execution, or one that led to it, runs `member`.
bool descends_from(const Execution& execution, const Member& member) {
  return execution.member == &member || std::ranges::count(execution.ancestors, &member) > 0;
}

/// What DescribeExecution says of an execution that did not succeed.
Value describe_failure(const Value& as_success, const Fault& fault) {
  const bool timed_out = fault.times_out_execution();
  const Value common = without_members(without_members(as_success, "Output"), "RedriveStatus");
  return common.merged_with(Value::object(
      {{"Status", Value::string(timed_out ? "TIMED_OUT" : "FAILED")}, {"Error", fault.error}, {"Cause", fault.cause}}));
}

}  // namespace

/// True when the Task now waits for the execution. Otherwise it ends as any other does.
bool Interpreter::start_machine(Strand& strand, const asl::TaskTimes& times) {
  const Member* member = program_.started_by(strand.id);
  if (member == nullptr) return false;
  const asl::Integration& call = strand.state->integration;
  const bool needs_end = call.pattern == asl::Pattern::sync || call.starts_sync_execution();
  // Continuing as a new execution would never end; what the parent waits for ends when its data says so.
  if (!needs_end && descends_from(*strand.execution, *member)) {
    trace_.states[strand.id].starts_anew = true;
    return false;
  }

  Strand& root = new_strand(needs_end ? strand.depth + 1 : 0);
  root.input = child_input_in(strand.arguments);
  start_execution(root, *member, member->model().type());
  Execution& child = root.own_execution;
  child.ancestors = strand.execution->ancestors;
  if (std::ranges::count(child.ancestors, strand.execution->member) == 0)
    child.ancestors.push_back(strand.execution->member);
  ++child.totals->executions;
  go_to(root, member->start_of(asl::kTopScope), root.input);
  if (!needs_end && call.pattern != asl::Pattern::callback) return false;

  child.caller = {&strand, strand.attempt_number};
  strand.is_waiting = true;
  if (needs_end) {
    strand.awaited = &root;
  } else {
    callbacks_[strand.attempt_number] = child.caller;
  }
  const asl::Cutoff cutoff = cutoff_of(call, times, run_.quotas);
  expect_cutoff(strand, cutoff);
  sleep(strand, Phase::end_attempt, cutoff.seconds);
  return true;
}

void Interpreter::end_started_execution(Execution& child, const Value& output, const Fault* fault) {
  Strand* task = child.caller.waiting_task();
  const bool is_awaited = task != nullptr && task->awaited == child.root;
  if (fault != nullptr) ++child.totals->failed;
  if (fault != nullptr && !is_awaited) note_unheeded(*fault);
  if (is_awaited) {
    task->awaited = nullptr;
    const Value described = wrapped(*task, fault == nullptr ? output : Value::null());
    const Value result = fault == nullptr ? described : describe_failure(described, *fault);
    // StartSyncExecution answers with the status, whatever it is.
    if (fault == nullptr || task->state->integration.starts_sync_execution()) {
      resume(*task, result);
    } else {
      resume(*task, {}, passed_up(*fault, asl::kTaskFailedError, result.json()));
    }
  } else if (task != nullptr) {
    resume(*task, stand_in_for(*task));  // something outside the project must have the token
  }
  callbacks_.erase(child.caller.attempt_number);
  agenda_.release(*child.root);
}

/// When the Task has sent SendTaskSuccess or SendTaskFailure for another that waits in this run, ends that one.
void Interpreter::answer_callback(const Strand& strand) {
  const asl::Integration& call = strand.state->integration;
  const bool succeeds = call.action == "sendTaskSuccess";
  if (callbacks_.empty() || call.service != "sfn" || (!succeeds && call.action != "sendTaskFailure")) return;
  const Value& sent = strand.arguments;
  const auto found = callbacks_.find(attempt_number_in(sent["TaskToken"].text()));
  Strand* task = found == callbacks_.end() ? nullptr : found->second.waiting_task();
  if (task == nullptr) return;
  resume(*task, succeeds ? unescaped(sent["Output"]) : Value{},
         {.error = sent["Error"], .cause = sent["Cause"], .is_intended = true});
}

void Interpreter::resume(Strand& task, const Value& result, Fault fault) {
  task.is_waiting = false;
  task.result = result;
  task.fault = std::move(fault);
  agenda_.make_ready(task, Phase::end_attempt);
}

/// Keeps the first for each state.
void Interpreter::note_unheeded(const Fault& fault) {
  if (!std::exchange(trace_.states[fault.state].ended_unheeded, true)) trace_.unheeded.push_back(fault);
}

/// What the dry run cannot follow in an execution that nothing waits for ends that execution alone.
bool Interpreter::give_up_on_unheeded(Strand& strand, const Fault& fault) {
  Strand* top = &strand;
  while (Strand* above = top->waiting_above()) top = above;
  if (top->execution->is_under_test()) return false;
  note_unheeded(fault);
  agenda_.release(*top);
  return true;
}

}  // namespace flowquota::dry_run
