// A history beside a definition with a loop, a Choice and a Map.
#include "support/checked_calls.hpp"
#include "support/target.hpp"

namespace flowquota::fuzz {

void try_input(std::string_view input) {
  constexpr std::string_view kDefinition = R"({"StartAt": "Ask", "States": {
    "Ask": {"Type": "Task", "Resource": "arn:aws:states:::lambda:invoke", "Parameters": {"FunctionName": "f"},
            "Retry": [{"ErrorEquals": ["States.ALL"]}], "Catch": [{"ErrorEquals": ["States.ALL"], "Next": "Pause"}],
            "Next": "Ready"},
    "Ready": {"Type": "Choice", "Choices": [{"Variable": "$.a", "IsPresent": true, "Next": "Each"}], "Default": "Pause"},
    "Pause": {"Type": "Wait", "Seconds": 5, "Next": "Ask"},
    "Each": {"Type": "Map", "End": true,
             "ItemProcessor": {"StartAt": "Copy", "States": {"Copy": {"Type": "Pass", "End": true}}}}}})";
  if (!is_utf8(input)) return;
  call_with_text("learn", kDefinition, R"("histories": [)" + json_string(input) + "]");
  // The history is learned from, and replayed on the definition and on each fix.
  call_and_mend(kDefinition, R"("scope": "execution", "quotas": {"sfn.historyEvents": {"limit": 60}},
                               "samples": {"replay": )" +
                                 json_string(input) + "}");
}

}  // namespace flowquota::fuzz
