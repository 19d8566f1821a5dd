#include "support.hpp"

namespace flowquota::test {
namespace {

constexpr std::string_view kWriter =
    R"("ResultWriter": {"Resource": "arn:aws:states:::s3:putObject", "Parameters": {"Bucket": "out", "Prefix": "runs"}})";

std::string map_run(std::string_view more, std::string only_state = pass("Child")) {
  return machine({map("Each", machine({std::move(only_state)}, distributed("STANDARD")), "", more)});
}

std::string reader(std::string_view config) {
  return say(
      R"("ItemReader": {"Resource": "arn:aws:states:::s3:getObject", "ReaderConfig": { {} }, "Parameters": {"Bucket": "in", "Key": "rows"}})",
      config);
}

Reply read(std::string_view config, std::string_view file) {
  return dry_run(map_run(reader(config)), "{}", say(R"("items": {"Each": {"text": {}}})", json_string(file)));
}

}  // namespace

TEST_CASE("dry run: a reader's file is read as its config says") {
  const std::string_view csv = R"("InputType": "CSV", "CSVHeaderLocation": "FIRST_ROW")";
  CHECK(outcome(read(csv,
                     "\xEF\xBB\xBF"
                     "a,b\r\n1,\"x,\"\"y\"\r\n\r\n2\r\n3,4\\,,5")) ==
        R"([{"a":"1","b":"x,\"y"},{"a":"2","b":""},{"a":"3","b":"4,"}])");
  CHECK(
      outcome(read(
          R"("InputType": "CSV", "CSVHeaderLocation": "GIVEN", "CSVHeaders": ["k"], "CSVDelimiter": "PIPE", "MaxItems": 1)",
          "1,2|3\n4")) == R"([{"k":"1,2"}])");
  CHECK(read(csv, "a;b\n1;2")["summary"].text().contains("CSVDelimiter"));
  for (const char* above : {"Orders\n\n", "sep=,\n", "Orders,\n# Exported today\n"})
    CHECK(read(csv, say("{}a,b\n1,2\n3,4", above))["summary"].text().contains("above the real header"));
  CHECK(outcome(read(csv, "a\n1\n2,3")) == R"([{"a":"1"},{"a":"2"}])");
  CHECK(read(R"("InputType": "JSONL")", "[\n1\n]")["summary"].text().contains("InputType is JSONL"));
  CHECK(outcome(read(R"("InputType": "JSONL")", "1\n\n[2]\n")) == "[1,[2]]");
  CHECK(read(R"("InputType": "JSONL")", "1\n\n[2\n")["summary"].text().contains("Line 3"));
  CHECK(outcome(read(R"("InputType": "JSON", "ItemsPointer": "/a~1b/1")", R"({"a/b": [0, [5]]})")) == "[5]");
  CHECK(outcome(read(R"("InputType": "JSON")", R"({"k": 1})")) == R"([{"Key":"k","Value":1}])");
}

TEST_CASE("dry run: a bucket listing is reshaped as AWS hands it on") {
  const std::string text =
      map_run(R"("ItemReader": {"Resource": "arn:aws:states:::s3:listObjectsV2", "Parameters": {"Bucket": "in"}})");
  const auto list = [&](std::string_view listing) {
    return outcome(dry_run(text, "{}", say(R"("items": {"Each": {"text": {}}})", json_string(listing))));
  };
  CHECK(list(R"({"Contents": [{"Key": "a", "LastModified": "2001-09-09T01:46:41+00:00", "ETag": "e", "Size": 7,
    "ChecksumType": "FULL_OBJECT", "StorageClass": "STANDARD"}]})") ==
        R"([{"Etag":"e","Key":"a","LastModified":1.000000001E9,"Size":7,"StorageClass":"STANDARD"}])");
  CHECK(list(R"({"RequestCharged": null, "Prefix": "none/"})") == "[]");
}

TEST_CASE("dry run: items are selected, then batched by count and by bytes") {
  const std::string_view selector = R"("ItemSelector": {"i.$": "$$.Map.Item.Index"})";
  CHECK(outcome(dry_run(
            map_run(say(R"({}, "ItemBatcher": {"MaxItemsPerBatch": 2, "BatchInput": {"n.$": "$[0]"}})", selector)),
            "[7, 8, 9]")) ==
        R"([{"BatchInput":{"n":7},"Items":[{"i":0},{"i":1}]},{"BatchInput":{"n":7},"Items":[{"i":2}]}])");
  const auto batches = [](int bytes) {
    return outcome(dry_run(map_run(say(R"("ItemBatcher": {"MaxInputBytesPerBatch": {}})", bytes)), "[7, 8, 9]"));
  };
  CHECK(batches(15) == R"([{"Items":[7,8]},{"Items":[9]}])");
  CHECK(batches(14) == R"([{"Items":[7]},{"Items":[8]},{"Items":[9]}])");
}

TEST_CASE("dry run: children have histories of their own, and a writer keeps their results out of the output") {
  const Reply reply = dry_run(map_run(say(R"({}, {})", reader(R"("InputType": "JSON")"), kWriter)), "{}",
                              R"("items": {"Each": {"count": 30000}})");
  CHECK(reply["eventCount"].integer() == 8);
  CHECK(reply["seconds"].number() == 299.99);  // 100 start each second
  CHECK(reply["children"].source() == R"({"executions":30000,"failed":0,"transitions":30000,"maxEventCount":4})");
  CHECK(reply["output"]["ResultWriterDetails"]["Key"].text().starts_with("runs/"));
  CHECK(outcome(
            dry_run(map_run(R"("ResultWriter": {"WriterConfig": {"Transformation": "FLATTEN", "OutputType": "JSON"}})"),
                    "[[1, 2], 3]")) == "[1,2,3]");
}

TEST_CASE("dry run: a Map tolerates failures up to its count and its percentage") {
  const auto status = [](std::string_view tolerance) {
    return std::string{dry_run(map_run(tolerance, task("T")), "[1, 2, 3, 4]",
                               R"("results": {"T": [{"error": "Odd"}, {"error": "Odd"}, {"output": 1}]})")["status"]
                           .text()};
  };
  CHECK(status(R"("ToleratedFailureCount": 2)") == "SUCCEEDED");
  CHECK(status(R"("ToleratedFailureCount": 1)") == "FAILED");
  CHECK(status(R"("ToleratedFailurePercentage": 50)") == "SUCCEEDED");
  CHECK(status(R"("ToleratedFailurePercentage": 49, "ToleratedFailureCount": 2)") == "FAILED");
}

TEST_CASE("dry run: a stand-in is stated, and what it cannot decide is a missing sample") {
  const std::string fetch = task("T", "Use", R"("ResultPath": "$.r")");
  const Reply passed_on = dry_run(machine({fetch, pass("Use", "", R"("InputPath": "$.r.rows[0]")")}));
  CHECK(passed_on["status"].text() == "SUCCEEDED");
  CHECK(passed_on["standIns"].source() == R"([{"state":"T","missing":"result","used":"{}"}])");
  CHECK(passed_on.rules_at({"risk"}) == std::vector<std::string>{"run-sample-missing"});

  for (const std::string& use : {map("Use", machine({pass("One")}), "", R"("ItemsPath": "$.r.rows")"),
                                 state("Use", R"("Type": "Wait", "SecondsPath": "$.r.delay")", "")}) {
    const Reply stopped = dry_run(machine({fetch, use}));
    CHECK(outcome(stopped) == "stopped: missingSample");
    CHECK(stopped.rules_at({"fails"}).empty());
    CHECK_FALSE(stopped["error"]);
  }
  CHECK(outcome(dry_run(machine({fetch, pass("Use", "", R"("InputPath": "$.typo")")}))) == "States.Runtime");
}

TEST_CASE("dry run: a path that finds nothing is a fault only when an input was given") {
  const std::string text = machine({pass("A", "", R"("InputPath": "$.order")")});
  CHECK(dry_run(text, "{}").rules_at({"fails", "risk"}) == std::vector<std::string>{"run-fails"});
  CHECK(dry_run(text, "").rules_at({"fails", "risk"}) == std::vector<std::string>{"run-sample-missing"});
  CHECK(outcome(dry_run(text, "")) == "States.Runtime");
}

TEST_CASE("dry run: a result may be given as a size alone") {
  const std::string text = machine({state("T", R"("Type": "Task", "Resource": "arn:aws:states:::lambda:invoke")", "",
                                          R"("Parameters": {"FunctionName": "f"}, "OutputPath": "$.Payload")")});
  const auto sized = [&](int bytes) {
    return dry_run(text, "{}", say(R"("results": {"T": [{"outputBytes": {}}]})", std::to_string(bytes)));
  };
  for (const int bytes : {1, 10, 11, 58, 59, 69, 262'144})
    CHECK(sized(bytes)["states"]["T"]["maxResultBytes"].integer() == bytes);
  CHECK(sized(262'144)["status"].text() == "SUCCEEDED");
  CHECK(outcome(sized(262'145)) == "States.DataLimitExceeded");
}

TEST_CASE("dry run: pasted samples may be framed, and their faults are findings") {
  const std::string text = machine({task("T")});
  const Reply framed = dry_run(text, "\xEF\xBB\xBF```json\r\n[1,\r\n2]\r\n```\r\n",
                               say(R"("results": {})", json_string(R"({"T": [{"outputText": "[ 3 ]"}]})")));
  CHECK(framed["states"]["T"]["maxInputBytes"].integer() == 6);
  CHECK(framed["outputBytes"].integer() == 3);
  CHECK(outcome(dry_run(machine({pass("A")}), " ")) == "{}");

  for (const Reply& reply : {dry_run(text, "{a: 1}"), dry_run(text, "{}", R"("results": "{\"T\": 1}")"),
                             dry_run(text, "{}", R"("results": {"T": [{"outputText": "["}]})")}) {
    CHECK(outcome(reply) == "stopped: unreadable");
    CHECK(reply.finding("run-sample-unreadable"));
    CHECK(reply["samples"].size() == 1);
  }
  CHECK(dry_run(text, "{}", R"("results": {"t": []})").finding("run-sample-unused")["advice"].text() ==
        R"(Did you mean "T"?)");
  CHECK(dry_run(text, "{}", R"("results": {"T": [{"output": 1, "error": "x"}]})")["requestError"].text().starts_with(
      "results.T[0]"));
}

TEST_CASE("dry run: a refused definition runs as far as it can be followed") {
  const Reply unknown_field = dry_run(machine({pass("A", "", R"("Colour": 1)")}));
  CHECK(outcome(unknown_field) == "{}");
  CHECK(unknown_field.rules_at({"refused"}).size() == 1);
  CHECK(outcome(dry_run(machine({pass("A", "Nowhere")}))) == "stopped: unreadable");
  CHECK(outcome(dry_run("{}")) == "stopped: unreadable");
}

}  // namespace flowquota::test
