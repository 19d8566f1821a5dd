#include "support.hpp"

namespace flowquota::test {
namespace {

/// Writes a history event by event.
class Recording {
 public:
  explicit Recording(std::string_view input) { add("ExecutionStarted", 0, say(R"("input": {})", json_string(input))); }

  /// Gives the event's id.
  int add(std::string_view type, int previous, std::string_view details = {}) {
    ++last_;
    events_ += say(R"({}{"id": {}, "previousEventId": {}, "type": "{}", "timestamp": {}, "details": { {} }})",
                   last_ > 1 ? "," : "", last_, previous, type, std::to_string(1'700'000'000 + last_), details);
    return last_;
  }

  int start_item(int map_started, int index) {
    const int item = add("MapIterationStarted", map_started, say(R"("name": "Each", "index": {})", index));
    return add("LambdaFunctionScheduled", add("TaskStateEntered", item, R"("name": "T")"));
  }

  int succeed(int scheduled, std::string_view output) {
    return add("LambdaFunctionSucceeded", scheduled, say(R"("output": {})", json_string(output)));
  }

  int start_map() { return add("MapStateStarted", add("MapStateEntered", 0, R"("name": "Each")")); }

  [[nodiscard]] std::string text() const { return say(R"({"events": [{}]})", events_); }

 private:
  std::string events_;
  int last_ = 0;
};

Reply replay(std::string_view definition, std::string_view history, std::string_view more = {}) {
  return call_with_text("dryRun", definition, say(R"("replay": {}{})", json_string(history), more));
}

std::string each(std::string_view of_task = {}) { return machine({map("Each", machine({task("T", "", of_task)}))}); }

}  // namespace

TEST_CASE("replay: each item gets its own attempts, in whatever order they ended") {
  Recording recording{"[0, 1]"};
  const int map = recording.start_map();
  const int second = recording.start_item(map, 1);
  const int first = recording.start_item(map, 0);
  recording.succeed(second, R"("b")");
  const int failed = recording.add("LambdaFunctionFailed", first, R"("error": "Busy")");
  recording.add("ExecutionSucceeded", recording.succeed(recording.add("LambdaFunctionScheduled", failed), R"("a")"));
  const std::string text = each(R"("Retry": [{"ErrorEquals": ["Busy"]}])");

  const Reply reply = replay(text, "\xEF\xBB\xBF```json\r\n" + recording.text() + "\r\n```");
  CHECK(outcome(reply) == R"(["a","b"])");
  CHECK(reply["states"]["T"]["retries"].integer() == 1);
  CHECK(reply["states"]["Each"]["maxInputBytes"].integer() == 6);
  CHECK(reply["replayed"]["sameEnding"].is_true());
  CHECK(reply["headline"]["verdict"].text() == "fits");
  CHECK(outcome(replay(text, recording.text(), R"(, "results": {"T": [{"payload": 7}]})")) == "[7,7]");
}

TEST_CASE("replay: a failure happens again, and a mended run says which results it borrowed") {
  Recording recording{"[0, 1, 2]"};
  const int map = recording.start_map();
  recording.succeed(recording.start_item(map, 0), "5");
  recording.start_item(map, 1);
  const int failed = recording.add("LambdaFunctionFailed", recording.start_item(map, 2), R"("error": "Busy")");
  recording.add("ExecutionFailed", failed, R"("error": "Busy")");

  const Reply again = replay(each(), recording.text());
  CHECK(outcome(again) == "Busy");
  CHECK(again["replayed"]["sameEnding"].is_true());
  CHECK_FALSE(again.finding("run-sample-missing"));

  const Reply mended = replay(each(R"("Retry": [{"ErrorEquals": ["Busy"]}])"), recording.text());
  CHECK(outcome(mended) == "[5,5,5]");
  CHECK(mended["headline"]["verdict"].text() == "unknown");
  CHECK(mended.finding("run-sample-missing")["message"].text().contains("2 attempts"));
}

TEST_CASE("replay: results follow a change of integration, but prove nothing of batches") {
  Recording recording{"[0]"};
  recording.add("ExecutionSucceeded", recording.succeed(recording.start_item(recording.start_map(), 0), "5"));
  const std::string invoke = state("T", R"("Type": "Task", "Resource": "arn:aws:states:::lambda:invoke",
    "Parameters": {"FunctionName": "f"}, "OutputPath": "$.Payload")",
                                   "");
  CHECK(outcome(replay(machine({map("Each", machine({invoke}))}), recording.text())) == "[5]");
  const std::string batched =
      map("Each", machine({task("T")}, distributed("STANDARD")), "", R"("ItemBatcher": {"MaxItemsPerBatch": 9})");
  CHECK(replay(machine({batched}), recording.text())["headline"]["verdict"].text() == "unknown");
}

TEST_CASE("replay: the children of a Distributed Map are not in its history, nor is it in theirs") {
  const std::string send = state("T", R"("Type": "Task", "Resource": "arn:aws:states:::sqs:sendMessage",
    "Parameters": {"QueueUrl": "https://sqs.us-east-1.amazonaws.com/111122223333/q", "MessageBody.$": "$.id"})",
                                 "");
  const std::string text = machine({map("Each", machine({send}, distributed("STANDARD")))});
  Recording parent{R"([{"id": "a"}])"};
  parent.add("ExecutionFailed", parent.add("MapRunStarted", parent.start_map()),
             R"("error": "States.ExceedToleratedFailureThreshold")");
  CHECK(replay(text, parent.text())["headline"]["verdict"].text() == "unknown");
  CHECK(replay(text, parent.text(), R"(, "results": {"T": [{"payload": {}}]})")["headline"]["verdict"].text() ==
        "fits");

  Recording child{R"({"id": "a"})"};
  const int scheduled = child.add("TaskScheduled", child.add("TaskStateEntered", 0, R"("name": "T")"));
  child.add("ExecutionSucceeded", child.add("TaskSucceeded", scheduled, R"("output": "{}")"));
  const Reply reply = replay(text, child.text());
  CHECK(reply.finding("replay-of-a-child"));
  CHECK(reply["headline"]["verdict"].text() == "unknown");
}

TEST_CASE("replay: a loop that filled its history may not once it waits longer") {
  Recording recording{"{}"};
  for (int poll = 0; poll < 4; ++poll) {
    const int entered = recording.add("TaskStateEntered", 0, R"("name": "T")");
    recording.succeed(recording.add("LambdaFunctionScheduled", entered), "0");
  }
  recording.add("ExecutionFailed", 0, R"("error": "States.Runtime")");
  const auto level_with = [&](int seconds) {
    const std::string ready = R"("Ready": {"Type": "Choice", "Default": "Pause",
      "Choices": [{"Variable": "$", "NumericEquals": 1, "Next": "Done"}]})";
    const std::string text = machine({task("T", "Ready"), ready, wait("Pause", seconds, "T"), succeed("Done")});
    const Reply reply = replay(text, recording.text(), R"(, "quotas": {"sfn.historyEvents": {"limit": 36}})");
    return std::string{reply["headline"]["verdict"].text()};
  };
  CHECK(level_with(1) == "fails");
  CHECK(level_with(60) == "unknown");
}

TEST_CASE("replay: a history that is another machine's, cut or no history is said to be so") {
  Recording recording{"[0]"};
  recording.add("LambdaFunctionSucceeded", recording.start_item(recording.start_map(), 0));
  CHECK(replay(machine({pass("Other")}), recording.text()).finding("replay-of-another-machine"));
  CHECK(replay(each(), recording.text()).finding("replay-history-incomplete"));
  for (const std::string_view text : {"[1]", "{\"events\": [", "hello"}) {
    CHECK(outcome(replay(each(), text)) == "stopped: unreadable");
  }
}

}  // namespace flowquota::test
