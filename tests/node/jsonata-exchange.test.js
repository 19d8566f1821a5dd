// A large value crosses between the core and the JSONata library once, and is a number from then on. Whatever is
// shared, taken apart or forgotten on the way, a run has to compute what the bare library does.
import assert from "node:assert/strict";
import { test } from "node:test";
import jsonata from "jsonata";
import { forSeeds } from "./answer/seeds.js";
import { engine } from "./engine.js";

const bytesOf = (value) => Buffer.byteLength(JSON.stringify(value));
const definition = (States) => JSON.stringify({ QueryLanguage: "JSONata", StartAt: Object.keys(States)[0], States });
const roomy = Object.fromEntries(
  ["payloadBytes", "variableBytes", "assignBytes", "totalVariableBytes"].map((id) => [`sfn.${id}`, { limit: 9e7 }]),
);

function valueFrom(dice, depth = 0) {
  const { pick, between, real, some } = dice;
  const key = (index) => pick("__proto__", ...["k", "", "é😀", "a b", 'q"', "parts"].map((stem) => stem + index));
  const scalars = [
    () => pick(null, true, false, 0, -1, 2 ** 53 - 1, 1e21, 1.5e-7, "", "0", "{% 1 %}"),
    () => between(-9, 9),
    () => real(-1e6, 1e6),
    () => pick("x", "é\n", "😀\\", "\u2028\u0001").repeat(pick(1, 3, 300)),
  ];
  const collections = [
    () => some(0, pick(0, 3, 3, 40 >> (2 * depth)), () => valueFrom(dice, depth + 1)),
    () => Object.fromEntries(some(0, 4, (index) => [key(index), valueFrom(dice, depth + 1)])),
    () => some(9, 12, () => 0).reduce((inner) => ({ inner }), valueFrom(dice, depth + 1)),
  ];
  return pick(...scalars, ...(depth < 3 ? [...collections, ...collections, collections[0]] : []))();
}

const places = ["$states.input.a", "$states.input.b", "$x", "$y", "$states.context.Execution.Input.a"];

function expressionFrom({ pick }) {
  const [one, other] = [pick(...places), pick(...places)];
  return pick(
    one,
    `{"left": ${one}, "right": ${other}, "neither": $nothing}`,
    `$append([0], [${one}])`,
    `$append(${one}, ${other})`,
    `[${one}, {"last": ${other}}]`,
    `$append($filter(${one}, function($v, $i, $all) { $i < $count($all) - 1 }), [1])`,
    `$merge([{"was": ${one}}, {"n": $count([${other}])}])`,
    `$reverse([1, ${one}, 2])`,
    `$filter([1, 2, ${one}], function($v, $i) { $i != 2 })`,
    `[${one}.*, 0][]`,
    `[[${one}], [[1]]]`,
    `${one}{"count": $count($)}`,
    `${one} = ${other}`,
    `{"held": ${one}} ~> |$|{"added": 1}|`,
    `$type(${one})`,
    `$string(${one}) & "!"`,
    `[1 / 0, -0, $split("😀", "")[0], ${one}]`,
  );
}

const asJson = (_key, value) => (value === Infinity ? "Infinity" : (value?.toWellFormed?.() ?? value));

/** Each expression gets data of its own, as if it were the only one. */
async function evaluateBare(expression, bindings) {
  const value = await jsonata(expression).evaluate({}, JSON.parse(JSON.stringify(bindings)));
  return JSON.parse(JSON.stringify(value, asJson));
}

/** Detours that give their input back, after the core has taken it apart, copied it or thrown a result away. */
const detours = [
  { Type: "Pass" },
  { Type: "Pass", QueryLanguage: "JSONPath", Parameters: { "a.$": "$.a", "b.$": "$.b" } },
  {
    Type: "Parallel",
    Branches: ["a", "b"].map((name) => ({
      StartAt: `@${name}`,
      States: { [`@${name}`]: { Type: "Succeed", Output: `{% {"${name}": $states.input.${name}} %}` } },
    })),
    Output: "{% {'a': $states.result[0].a, 'b': $states.result[1].b} %}",
  },
  {
    Type: "Task",
    Resource: "arn:aws:lambda:eu-west-1:123456789012:function:never",
    Arguments: "{% {'fresh': [$states.input, $x, $pad('', 300)], 'notJson': $sum} %}",
    Catch: [{ ErrorEquals: ["States.QueryEvaluationError"], Output: "{% $states.input %}", Next: "@next" }],
  },
  // Enough for the core to look for values that it can forget.
  { Type: "Pass", Assign: { litter: "{% [[[[[[[[[$pad($states.context.State.Name, 260000)]]]]]]]]] %}" } },
];

test("states that pass values through JSONata compute what the library does", () =>
  forSeeds(80, async (dice) => {
    const start = { a: valueFrom(dice), b: valueFrom(dice) };
    const steps = [
      { a: places[0], b: places[1], x: places[1], y: places[0] },
      ...dice.some(1, 5, () => Object.fromEntries([..."abxy"].map((name) => [name, expressionFrom(dice)]))),
      { a: "{'x': $x, 'y': $y}", b: "$states.input", x: "0", y: "0" },
    ];
    const States = {};
    let [input, variables] = [start, {}];
    for (const [index, step] of steps.entries()) {
      const fields = (names) => Object.fromEntries([...names].map((name) => [name, `{% ${step[name]} %}`]));
      States[`${index}`] = { Type: "Pass", Output: fields("ab"), Assign: fields("xy"), Next: `${index}detour` };
      const detour = JSON.stringify({ ...dice.pick(...detours), Next: "@next" });
      States[`${index}detour`] = JSON.parse(detour.replaceAll("@next", index + 1).replaceAll("@", index));
      const bindings = { states: { input, context: { Execution: { Input: start } } }, ...variables };
      const values = {};
      for (const [name, expression] of Object.entries(step)) values[name] = await evaluateBare(expression, bindings);
      [input, variables] = [
        { a: values.a, b: values.b },
        { x: values.x, y: values.y },
      ];
    }
    States[steps.length] = { Type: "Succeed" };
    const run = await engine.dryRun({ text: definition(States), input: JSON.stringify(start), quotas: roomy });
    assert.equal(run.status, "SUCCEEDED", run.summary);
    assert.deepEqual(run.output, input);
    assert.equal(run.outputBytes, bytesOf(input));
  }));

test("grouping an empty list leaves it empty for later expressions", async () => {
  const text = definition({
    Group: { Type: "Pass", Assign: { bySku: "{% $states.input.rows{sku: qty} %}" }, Next: "Count" },
    Count: { Type: "Succeed", Output: "{% [$count($states.input.rows), $states.input] %}" },
  });
  const input = { rows: [], note: "x".repeat(300) };
  assert.deepEqual((await engine.dryRun({ text, input: JSON.stringify(input) })).output, [0, input]);
});

test("numbers lose their spelling in a large value that JSONata only passes on", async () => {
  const text = definition({ Echo: { Type: "Succeed", Output: "{% $states.input %}" } });
  assert.equal((await engine.dryRun({ text, input: `[${Array(200).fill("1.0")}]` })).outputBytes, 401);
});

// The budget of work counts each byte that crosses, and would end these loops long before their last pass.
test("a loop is followed to its end however much it carries", async () => {
  const items = Array.from({ length: 6000 }, (_, id) => ({ id, note: "é".repeat(id % 7) }));
  const count = "'n': $states.input.n + 1";
  const loops = [
    [{ items }, { Output: `{% {'items': $states.input.items, ${count}} %}` }],
    [{ text: "x".repeat(200_000) }, { Output: `{% {'text': $states.input.text, ${count}} %}` }],
    [{ items }, { QueryLanguage: "JSONPath", Parameters: { "items.$": "$.items", "n.$": "States.MathAdd($.n, 1)" } }],
    [{ items }, { Output: `{% {'items': $append($states.input.items, 0), ${count}} %}` }, 2 * 2500],
  ];
  for (const [carried, step, growth = 0] of loops) {
    const Choices = [{ Condition: "{% $states.input.n < 2500 %}", Next: "Step" }];
    const text = JSON.stringify({
      StartAt: "Step",
      States: {
        Step: { Type: "Pass", QueryLanguage: "JSONata", ...step, Next: "More?" },
        "More?": { Type: "Choice", QueryLanguage: "JSONata", Choices, Default: "Done" },
        Done: { Type: "Succeed" },
      },
    });
    const run = await engine.dryRun({ text, input: JSON.stringify({ ...carried, n: 0 }) });
    assert.equal(run.outputBytes, bytesOf({ ...carried, n: 2500 }) + growth, run.summary);
  }
});
