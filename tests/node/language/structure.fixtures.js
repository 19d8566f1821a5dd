import { choice, inner, jsonata, lambda, machine, map, pass, retrier, task, wait } from "./fixture.js";

const succeed = `{"Type": "Succeed"}`;

export const structure = {
  "all eight state types are accepted": machine(
    `"A": {"Type": "Pass", "Comment": "", "Result": {"a": 1}, "ResultPath": null, "Next": "B"},
     "B": {"Type": "Task", ${lambda}, "Retry": [], "Catch": [{"ErrorEquals": ["Oops"], "Next": "H"}], "Next": "C"},
     "C": {"Type": "Choice", "Choices": [{"Not": {"Variable": "$.a", "NumericEquals": -1.5}, "Next": "A"}], "Default": "D"},
     "D": {"Type": "Wait", "Seconds": 0, "End": false, "Next": "E"},
     "E": {"Type": "Parallel", "Branches": [{${inner("One")}}, {${inner("Two")}}], "Next": "F"},
     "F": {"Type": "Map", "Iterator": {${inner()}}, "Next": "G"},
     "G": ${succeed}, "H": {"Type": "Fail", "Error": "Oops"}`,
    `"Version": "1.0", "TimeoutSeconds": 60,`,
  ),

  "a misspelt field suggests the right one, and nothing else is reported": [
    machine(`"A": {"Type": "Pass", ⟦unknown-field|"Nxet"⟧: "B"}, "B": ${succeed}`),
    { says: /Did you mean "Next"/ },
  ],
  "a misspelt Type": [machine(`"A": {⟦unknown-field|"type"⟧: "Succeed"}`), { says: /Did you mean "Type"/ }],
  "a misspelt operator": [
    choice(`{"Variable": "$.a", ⟦unknown-field|"StringEqual"⟧: "x", "Next": "B"}`),
    { says: /"StringEquals"/ },
  ],
  "an unknown field may be new": [pass(`⟦unknown-field|"Priority"⟧: 1`), { says: /unless AWS has added it/ }],
  "a field of another state type": [map(`⟦misplaced-field|"TimeoutSeconds"⟧: 5`), { says: /move it to a Task state/ }],
  "a processor has no language of its own": machine(
    `"A": {"Type": "Map", "ItemProcessor": {⟦misplaced-field|"QueryLanguage"⟧: "JSONata", ${inner()}}, "End": true}`,
  ),
  "a nested rule has no Next": choice(
    `{"Or": [{"Variable": "$.a", "IsNull": true, ⟦misplaced-field|"Next"⟧: "B"}], "Next": "B"}`,
  ),
  "a state needs a Type": machine(`⟦missing-field|"A"⟧: {"End": true}`),
  "a state needs a transition": machine(`⟦missing-field|"A"⟧: {"Type": "Pass", "End": false}`),
  "a Wait needs a duration": [
    jsonata(machine(`⟦missing-field|"A"⟧: {"Type": "Wait", "End": true}`)),
    { says: /needs Seconds or Timestamp\./ },
  ],
  "a machine needs StartAt": `⟦missing-field|{⟧"States": {"A": ${succeed}}}`,
  "a comparison needs a Variable": choice(`⟦missing-field|{⟧"IsPresent": true, "Next": "B"}`),
  "Next excludes End": machine(`"A": {"Type": "Pass", "Next": "B", ⟦conflicting-fields|"End"⟧: true}, "B": ${succeed}`),
  "a setting excludes its path": task(`"TimeoutSeconds": 5, ⟦conflicting-fields|"TimeoutSecondsPath"⟧: "$.t"`),
  "a rule makes one comparison": choice(
    `{"Variable": "$.a", "IsNull": true, ⟦conflicting-fields|"IsString"⟧: true, "Next": "B"}`,
  ),
  "And takes no Variable": choice(
    `{⟦conflicting-fields|"Variable"⟧: "$.a", "And": [{"Variable": "$.a", "IsNull": true}], "Next": "B"}`,
  ),

  "Output needs JSONata": pass(`⟦field-of-other-query-language|"Output"⟧: {}`),
  "InputPath needs JSONPath": jsonata(pass(`⟦field-of-other-query-language|"InputPath"⟧: "$"`)),
  "a JSONPath rule in a JSONata state is one fault": jsonata(
    choice(`{"Variable": "$.a", ⟦field-of-other-query-language|"IsNull"⟧: true, "Next": "B"}`),
  ),
  "a JSONata machine cannot go back": jsonata(
    pass(`"QueryLanguage": ⟦jsonpath-state-in-jsonata-machine|"JSONPath"⟧, "InputPath": "$"`),
  ),
  "inner states take the machine's language, not their Map's": machine(
    `"A": {"Type": "Map", "QueryLanguage": "JSONata", "Items": [1],
           "ItemProcessor": {${inner("Inner", `"InputPath": "$",`)}}, "End": true}`,
  ),
  "a misspelt language is one fault": pass(`"QueryLanguage": ⟦unknown-value|"jsonata"⟧, "Output": 1`),

  "an unknown state type": [machine(`"A": {"Type": ⟦unknown-value|"Success"⟧}`), { says: /"Succeed"/ }],
  "a number in quotes": [wait(`"Seconds": ⟦wrong-value-type|"10"⟧`), { says: /without quotes/ }],
  "a fraction of a second": wait(`"Seconds": ⟦wrong-value-type|0.5⟧`),
  "an operand of the wrong type": choice(`{"Variable": "$.a", "StringEquals": ⟦wrong-value-type|1⟧, "Next": "B"}`),
  "a state that is no object": machine(`"A": ⟦wrong-value-type|[]⟧`),
  "Items that are no collection": jsonata(map(`"Items": ⟦wrong-value-type|3⟧`)),
  "no branches": machine(`"A": {"Type": "Parallel", "Branches": ⟦empty-list|[]⟧, "End": true}`),
  "no states": `{"StartAt": "A", "States": ⟦empty-list|{}⟧}`,
  "a retrier's placeholder is taken for the default, and that is said": retrier(
    `"IntervalSeconds": ⟦setting-assumed|\${Pause}⟧`,
  ),
  "the smallest settings": retrier(`"BackoffRate": 1, "MaxAttempts": 0, "IntervalSeconds": 0, "MaxDelaySeconds": 1`),
  "settings below their minimum": retrier(
    `"BackoffRate": ⟦number-too-small|0.99⟧, "MaxAttempts": ⟦number-too-small|-1⟧`,
  ),
  "a percentage above 100": map(`⟦field-needs-distributed-map|"ToleratedFailurePercentage"⟧: ⟦number-too-large|100.5⟧`),
  "a day that does not exist": wait(`"Timestamp": ⟦invalid-timestamp|"2031-02-29T00:00:00Z"⟧`),

  "a misspelt target is one fault": [
    machine(`"A": {"Type": "Pass", "Next": ⟦missing-transition-target|"Finsh"⟧}, "Finish": ${succeed}`),
    { says: /Did you mean "Finish"/ },
  ],
  "of equally close names, the one that nothing leads to is meant": [
    machine(`"A": {"Type": "Pass", "Next": "Step1"},
             "Step1": {"Type": "Pass", "Next": ⟦missing-transition-target|"Step3"⟧}, "Step2": ${succeed}`),
    { says: /"Step2"/ },
  ],
  "a transition cannot enter a branch": [
    machine(`"A": {"Type": "Parallel", "Branches": [{${inner()}}], "Next": ⟦missing-transition-target|"Inner"⟧}`),
    { says: /another States object/ },
  ],
  "a stray chain is reported at its head": [
    machine(`"A": ${succeed}, "C": ${succeed}, ⟦unreachable-state|"B"⟧: {"Type": "Pass", "Next": "C"}`),
    { says: /nor the 1 state after it/ },
  ],
  "a stray loop": machine(
    `"A": ${succeed}, ⟦unreachable-loop|"B"⟧: {"Type": "Pass", "Next": "C"}, "C": {"Type": "Pass", "Next": "B"}`,
  ),
  "a branch must end": machine(
    `"A": {"Type": "Parallel", "End": true,
           "Branches": [{"StartAt": "B", ⟦no-terminal-state|"States"⟧: {"B": {"Type": "Pass", "Next": "B"}}}]}`,
  ),

  "an empty name": `{"StartAt": "", "States": {⟦state-name-empty|""⟧: ${succeed}}}`,
  "a name repeated in one object": machine(`"A": ${succeed}, ⟦duplicate-state-name|"A"⟧: ${succeed}`),
  "a name repeated in a branch": machine(
    `"A": {"Type": "Parallel", "End": true,
           "Branches": [{"StartAt": "A", "States": {⟦duplicate-state-name|"A"⟧: ${succeed}}}]}`,
  ),
  "a repeated field": pass(`"Comment": "a", ⟦duplicate-key|"Comment"⟧: "b"`),
  "a repeated key in a Map's state": machine(
    `"A": {"Type": "Map", "End": true,
           "Iterator": {${inner("B", `"Result": [{"States": {"a": 1, ⟦duplicate-key|"\\u0061"⟧: 2}}],`)}}}`,
  ),
  "a repeated key among many": pass(
    `"Result": {${Array.from({ length: 50 }, (_, index) => `"k${index}": 0`)}, ⟦duplicate-key|"k7"⟧: 0}`,
  ),

  "States.ALL beside another error": task(`"Retry": [{"ErrorEquals": ["Oops", ⟦states-all-not-last|"States.ALL"⟧]}]`),
  "States.ALL before another retrier": task(
    `"Retry": [{"ErrorEquals": [⟦states-all-not-last|"States.ALL"⟧]}, {"ErrorEquals": ["Oops"]}]`,
  ),
  "a near miss of AWS's error names": task(
    `"Retry": [{"ErrorEquals": [⟦misspelt-error-name|"States.TimeOut"⟧, "States.Http.StatusCode.429"]}]`,
  ),

  "a placeholder may stand for any value": machine(
    `"A": {"Type": "Task", "Resource": "#Work", "TimeoutSeconds": #Limit, "Retry": #Retry, "InputPath": "$.#Key",
           "Parameters": {"a.$": "#Path"}, "Next": "#Step"},
     "B": {"Type": "Wait", "Timestamp": "#When", "Next": "C"},
     "C": {"Type": "#Kind"}`.replace(/#(\w+)/g, "$${$1}"),
  ),
};
