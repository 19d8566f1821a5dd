import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { callWithDryRuns } from "../../web/engine/dry-run.ts";
import { formatDuration } from "../../web/report/format.ts";
import { engine } from "./engine.js";

const failure = "States.QueryEvaluationError";
const work = { Type: "Task", Resource: "arn:aws:lambda:eu-west-1:123456789012:function:work" };

const definition = (States) => JSON.stringify({ QueryLanguage: "JSONata", StartAt: Object.keys(States)[0], States });
const run = (states, more) => engine.dryRun({ text: definition(states), history: true, ...more });
const outcome = ({ stoppedBy, output, error }) => stoppedBy ?? error ?? output;
const evaluate = (source, more) => run({ A: { Type: "Pass", Output: `{% ${source} %}`, End: true } }, more);

async function expectAll(cases) {
  for (const [source, expected] of cases) assert.deepEqual(outcome(await evaluate(source)), expected, source);
}

test("AWS's own functions are there, and $eval is not", () =>
  expectAll([
    ["$range(9, 1, -4.5)", [9, 5, 1]],
    ["$range(1, 2, 5)", 1],
    ["$range(1, 2, 0)", failure],
    ["$partition([1, 2, 3], 2.9)", [[1, 2], [3]]],
    ["$partition([], 2)", failure],
    ["$parse('{\"a\": null}')", { a: null }],
    ["$parse('{')", failure],
    ["$random(42)", 0.7275636800328681],
    ["$length($uuid())", 36],
    ["$hash('a', 'md5')", failure],
    ["$base64encode('é')", "w6k="],
    ["$map(['a', 'b'], $pad(?, 3))", ["a  ", "b  "]],
    ["$map([[1, 2]], $partition(?, 1))", [[1], [2]]],
    ["$eval('1')", failure],
    ["1 ?? 2", failure],
  ]));

test("a result must be JSON, with infinity as text", () =>
  expectAll([
    ["null", null],
    ["[1/0, {'a': -1/0}]", ["Infinity", { a: "-Infinity" }]],
    ["$nothing", failure],
    ["{'f': $sum}", failure],
  ]));

test("$hash agrees with Node on both sides of each block boundary", async () => {
  const texts = [0, 1, 53, 54, 55, 61, 62, 109, 110, 111, 126, 1000].map((length) => `é${"x".repeat(length)}`);
  for (const name of ["MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512"]) {
    const { output } = await evaluate(`$states.input.$hash($, '${name}')`, { input: JSON.stringify(texts) });
    const expected = texts.map((text) => createHash(name.replace("-", "")).update(text).digest("hex"));
    assert.deepEqual(output, expected, name);
  }
});

test("each limit of an expression holds at its edge", async () => {
  const edges = [
    ["sfn.jsonataDepth", 100, (n) => Array(n).fill("1").join("+")],
    ["sfn.jsonataDepth", 31, (n) => `($down := function($n) { $n = 0 ? 0 : 1 + $down($n - 1) }; $down(${n}))`],
    ["sfn.jsonataPadLength", 262_144, (n) => `$length($pad('a', ${n + 1}))`],
    ["sfn.jsonataRangeItems", 360_145, (n) => `$count($range(1, ${n}, 1))`],
    ["sfn.jsonataMemoryBytes", 873_782, (n) => `$count([1..${n}])`],
    ["sfn.jsonataMemoryBytes", 22, (n) => `$length($reduce([1..${n}], function($s, $_) { $s & $s }, 'x'))`],
  ];
  for (const [quota, most, source] of edges) {
    assert.equal((await evaluate(source(most))).status, "SUCCEEDED", quota);
    const { error, findings } = await evaluate(source(most + 1));
    assert.equal(error, failure, quota);
    assert.ok(
      findings.some((finding) => finding.quota === quota),
      quota,
    );
  }
});

test("the members of a wide array or object are not counted as depth", () =>
  expectAll([
    [`$count([${Array(300).fill("[1 + 1]")}])`, 300],
    ["$count($keys([1..300]{ $string($): $ + 1 }))", 300],
  ]));

test("runaway expressions fail instead of hanging", () =>
  expectAll([
    ["($again := function() { $again() }; $again())", failure],
    ["$contains($pad('', 60, 'a') & '!', /^(a+)+$/)", failure],
    ["$string($reduce([1..60], function($v, $_) { {'a': $v, 'b': $v} }, 1))", failure],
    ["$distinct([1..500000])", failure],
    ["($many := [1..800000]; $many.$many)", failure],
    ["$contains($pad('', 40, 'a') & '!', /^(?=(a))(\\1|\\1)*$/)", failure],
    ["$contains($pad('', 200000, 'c'), /(?<=b.*)c/)", failure],
    ["$keys([1..50000].{ 'k': 'all' }{ k: $ })", failure],
    ["$join([1..1000].$string(), $pad('', 200000))", failure],
    ["($long := $pad('', 260000); $count([1..100000].$length($long)))", failure],
  ]));

test("a built-in function is charged for its work in a tail call too", async () => {
  const input = JSON.stringify(Object.fromEntries(Array.from({ length: 2000 }, (_, at) => [`key${at}`, at])));
  const calls = ["$string", "$clone", "$keys", "$merge", "$spread"].map((name) => `${name}($states.input)`);
  for (const call of [...calls, "$pad('', 30000)"]) {
    const { cause } = await evaluate(`$count($filter([1..5000], function($i) { ${call} }))`, { input });
    assert.match(cause, /time limit/, call);
  }
});

test("a list that is built item by item is not charged for its start again and again", () =>
  expectAll([
    [
      "$count($reduce([1..3000], function($so, $id) { {'all': $append($so.all, {'id': $id, 'note': $pad('', 60)})} }, {}).all)",
      3000,
    ],
  ]));

test("an ordinary search of a long text is not taken for a runaway", async () => {
  const input = JSON.stringify(Array.from({ length: 3500 }, (_, at) => `INFO ${at} ${"served ".repeat(8)}`).join("\n"));
  for (const pattern of ["/.*ERROR.*/", "/error|fatal|panic|timeout|refused|denied|killed/i", "/[\\w.]+@\\w+/"])
    assert.equal(outcome(await evaluate(`$contains($states.input, ${pattern})`, { input })), false, pattern);
});

test("Assign and Output see the variables as they were, and $states has each part", async () => {
  const { output } = await run(
    {
      Set: { Type: "Wait", Seconds: 60, Assign: { n: 1 }, Next: "Each" },
      Each: {
        Type: "Map",
        ItemSelector: { at: "{% $states.context.Map.Item.Index + $n %}" },
        ItemProcessor: { StartAt: "Keep", States: { Keep: { Type: "Succeed" } } },
        Assign: { n: 2 },
        Output: "{% [$n, $states.result.at, $states.input, $states.context.State.Name, $now()] %}",
        End: true,
      },
    },
    { input: '["a", "b"]' },
  );
  assert.deepEqual(output, [1, 1, 2, "a", "b", "Each", "2025-01-01T00:01:00.000Z"]);
});

test("an evaluation error is retried and caught, with an event each time", async () => {
  const { output, events } = await run({
    T: {
      ...work,
      Arguments: "{% $states.input.absent %}",
      Retry: [{ ErrorEquals: [failure], MaxAttempts: 2 }],
      Catch: [{ ErrorEquals: ["States.ALL"], Output: "{% $states.errorOutput.Error %}", Next: "Done" }],
      End: true,
    },
    Done: { Type: "Succeed" },
  });
  assert.equal(output, failure);
  assert.deepEqual(
    events.slice(1, 6).map(({ type }) => type),
    ["TaskStateEntered", ...Array(3).fill("EvaluationFailed"), "TaskStateExited"],
  );
});

test("a failure that a stand-in may have caused is a missing sample", async () => {
  const reads = await run({ T: { ...work, Output: "{% $states.result.id %}", End: true } });
  const steers = await run({
    T: { ...work, Assign: { ready: "{% $exists($states.result.id) %}" }, Output: 0, Next: "Ready?" },
    "Ready?": { Type: "Choice", Choices: [{ Condition: "{% $ready %}", Next: "Done" }], Default: "Broken" },
    Broken: { Type: "Fail", Error: "NotReady" },
    Done: { Type: "Succeed" },
  });
  for (const reply of [reads, steers]) {
    assert.equal(outcome(reply), "missingSample");
    assert.deepEqual(
      reply.findings.map(({ rule, states }) => [rule, states]),
      [["run-sample-missing", ["T"]]],
    );
  }
});

test("a variable that grows page by page is followed to its limit", async () => {
  // A page adds 500 items of 2 bytes each to the 1 byte of the opening bracket.
  const { error, states } = await run(
    {
      Start: { Type: "Pass", Assign: { all: [], page: Array(500).fill(0) }, Next: "Add" },
      Add: { Type: "Pass", Assign: { all: "{% $append($all, $page) %}" }, Next: "More?" },
      "More?": { Type: "Choice", Choices: [{ Condition: true, Next: "Add" }], Default: "Done" },
      Done: { Type: "Succeed" },
    },
    { quotas: { "sfn.variableBytes": { limit: 100_000 } } },
  );
  assert.equal(error, "States.DataLimitExceeded");
  assert.equal(states.Add.entered, 100);
});

test("runs at the same time give what they give alone, and the seed decides chance", async () => {
  const states = {
    Draw: { Type: "Pass", Output: "{% $append($states.input, [$uuid(), $shuffle([1..4])]) %}", Next: "More?" },
    "More?": {
      Type: "Choice",
      Choices: [{ Condition: "{% $count($states.input) < 20 %}", Next: "Draw" }],
      Default: "Done",
    },
    Done: { Type: "Succeed" },
  };
  const requests = [1, 2, 3].map((seed) => ({ seed, input: "[]" }));
  const alone = [];
  for (const request of requests) alone.push(await run(states, request));
  assert.deepEqual(await Promise.all(requests.map((request) => run(states, request))), alone);
  assert.notDeepEqual(alone[0].output, alone[1].output);
});

test("a run that breaks off is closed in the core", async () => {
  const calls = [];
  const call = async (name, { run }) => {
    calls.push([name, run]);
    if (name === "dryRun.resume") throw new Error("broken off");
    return { question: { nowMs: 0, limits: {}, expressions: [], bindings: [] } };
  };
  await assert.rejects(callWithDryRuns(call, "dryRun", { text: "" }), /broken off/);
  assert.deepEqual(calls.at(-1), ["dryRun.close", calls[0][1]]);
});

test("a malformed request names its field", async () => {
  await assert.rejects(engine.dryRun({}), /^Error: text/);
  await assert.rejects(evaluate("1", { run: 1 }), /^Error: run is not a known field/);
  await assert.rejects(evaluate("1", { items: { M: { count: -1 } } }), /items\.M\.count/);
});

test("results of which only the size is given are not copies of each other", async () => {
  const One = { Type: "Task", Resource: "arn:aws:lambda:eu-west-1:123456789012:function:one", End: true };
  const Each = { Type: "Map", ItemProcessor: { StartAt: "One", States: { One } }, End: true };
  const { payload, findings } = await engine.dryRun({
    text: JSON.stringify({ StartAt: "Each", States: { Each } }),
    input: JSON.stringify(Array(300).fill(0)),
    results: { One: [{ outputBytes: 1000 }] },
  });
  assert.deepEqual(payload.copies, []);
  assert.match(findings[0].advice, /ResultWriter/);
});

test("one sample that stands for every item is not taken for data copied twice", async () => {
  const ItemProcessor = { StartAt: "Fetch", States: { Fetch: { ...work, End: true } } };
  const { findings } = await run(
    { Each: { Type: "Map", Items: "{% [1..300] %}", ItemProcessor, End: true } },
    { results: { Fetch: [{ output: { body: "x".repeat(1000) } }] } },
  );
  assert.match(findings[0].advice, /^Have each iteration return less/);
});

test("$distinct takes members in any order, and keeps an array of one", () =>
  expectAll([
    ["$distinct([{'a': 1, 'b': [2]}, {'b': [2], 'a': 1}, 1, '1', 1])", [{ a: 1, b: [2] }, 1, "1"]],
    ["$distinct([1, 1])", [1]],
    ["$distinct([{'k': 1}, {'k': 1}].k)", 1],
    ["$count($distinct([1..8000].{'id': $}))", 8000],
  ]));

test("a JSONPath filter matches a regular expression against the whole text", async () => {
  const input = JSON.stringify({ files: ["a/meta.json", "a/meta.json.bak", "B/META.json"].map((Key) => ({ Key })) });
  const select = async (path) => {
    const only = { Type: "Pass", Parameters: { "v.$": path }, OutputPath: "$.v", End: true };
    return outcome(await engine.dryRun({ text: JSON.stringify({ StartAt: "A", States: { A: only } }), input }));
  };
  assert.deepEqual(await select("$.files[?(@.Key =~ /^.*/meta.json$/)].Key"), ["a/meta.json"]);
  assert.deepEqual(await select("$.files[?(@.Key =~ /meta/)].Key"), []);
  assert.deepEqual(await select("$.files[?(@.Key =~ /.\\/meta.json/i && @.Key =~ /b.*/i)].Key"), ["B/META.json"]);
  assert.equal(await select("States.ArrayGetItem($.files[?(@.Key =~ /.*bak/)].Key, 0)"), "a/meta.json.bak");
  assert.equal(await select("$.files[?(@.Key =~ /\\p{Alpha}++/)]"), "noEvaluator");
});

test("how many items fit is found through JSONata too", async () => {
  const states = {
    Each: {
      Type: "Map",
      ItemProcessor: { StartAt: "Pad", States: { Pad: { Type: "Succeed", Output: "{% $pad('', 1998) %}" } } },
      End: true,
    },
  };
  const { payload } = await run(states, { input: JSON.stringify(Array(200).fill(0)) });
  assert.deepEqual(payload.array, { path: "$", items: 200, fit: 131 });
});

test("a time reads the same in the core's sentences and in the page's figures", async () => {
  for (const seconds of [1, 60, 90, 119, 120, 299, 3599, 3600, 41_699, 86_400, 129_600, 172_800, 180_000, 3e7]) {
    const States = { Hold: { Type: "Wait", Seconds: seconds, End: true } };
    const { cause } = await engine.dryRun({
      text: JSON.stringify({ TimeoutSeconds: seconds, StartAt: "Hold", States }),
    });
    assert.ok(cause.startsWith(`The execution ran for ${formatDuration(seconds)},`), cause);
  }
});
