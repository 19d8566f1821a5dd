import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "./engine.js";
import { diceFor } from "./parity/dice.js";

const json = JSON.stringify;
const resource = "arn:aws:lambda:us-east-1:111122223333:function:work";
const secret = '{"customer":"secret"}';

/** Each row is a type, its details and the seconds since the event before. */
function history(...rows) {
  let time = 1.9e9;
  const events = rows.flat().map(([type, details = {}, seconds = 0], index) => {
    time += seconds;
    return { id: index + 1, previousEventId: index, timestamp: time, type, details };
  });
  return { events };
}
const started = [["ExecutionStarted", { input: secret }]];
const succeeded = [["ExecutionSucceeded"]];
const failed = (error) => [["ExecutionFailed", { error, cause: secret }]];
const visit = (type, name, between = [], seconds = 0, output = secret) => [
  [`${type}StateEntered`, { name, input: secret }],
  ...between,
  [`${type}StateExited`, { name, output }, seconds],
];
const attempt = (seconds, ending = "Succeeded", output = secret) => [
  ["TaskScheduled"],
  [`Task${ending}`, { output }, seconds],
];
const ask = (seconds = 1) => [...visit("Task", "Ask", attempt(seconds)), ...visit("Choice", "Ready?")];
const polls = (count) => Array.from({ length: count }, () => [...ask(), ...visit("Wait", "Pause", [], 4)]).flat();
const done = [...visit("Succeed", "Done"), ...succeeded];

const polling = (Seconds = 4) => ({
  StartAt: "Ask",
  States: {
    Ask: { Type: "Task", Resource: resource, Retry: [{ ErrorEquals: ["States.ALL"] }], Next: "Ready?" },
    "Ready?": { Type: "Choice", Choices: [{ Variable: "$.ok", IsPresent: true, Next: "Done" }], Default: "Pause" },
    Pause: { Type: "Wait", Seconds, Next: "Ask" },
    Done: { Type: "Succeed" },
  },
});
const single = (state) => ({ StartAt: "Work", States: { Work: { ...state, End: true } } });
const learn = (workflow, ...histories) =>
  engine.learn({
    text: json(workflow),
    histories: histories.map((one) => (typeof one === "string" ? one : json(one))),
  });
const rules = (reply) => reply.findings.map((finding) => finding.rule);

const short = history(started, polls(2), ask(3), done);
const long = history(started, polls(6), ask(), done);

test("counts and sizes are the largest seen, times a range, and each says where it came from", async () => {
  const reply = await learn(polling(), short, long);
  assert.deepEqual(reply.assume, { Ask: { visits: 7, seconds: { min: 1, max: 3 }, resultBytes: 21, outputBytes: 21 } });
  assert.equal(reply.inputBytes, 21);
  const sources = Object.fromEntries(reply.learned.map(({ field, history, samples }) => [field, [history, samples]]));
  assert.deepEqual(
    [sources.visits, sources.seconds],
    [
      [1, 2],
      [0, 10],
    ],
  );
  assert.equal(reply.headline.verdict, "fits");
  assert.doesNotMatch(json(reply), /secret/);
});

test("several executions in one text, or interleaved in a log, are told apart", async () => {
  const { assume } = await learn(polling(), short, long);
  assert.deepEqual((await learn(polling(), `${json(short)}\r\n${json(long)}`)).assume, assume);
  const logged = [short, long]
    .flatMap(({ events }, index) => events.map((event) => ({ ...event, execution_arn: `arn:${index}` })))
    .sort((left, right) => left.id - right.id);
  assert.deepEqual(
    (await learn(polling(), { events: logged.map((event) => ({ message: json(event) })) })).assume,
    assume,
  );
});

test("a loop whose Wait has changed is scaled to last as long", async () => {
  // Six iterations of 5 s are two of 15 s.
  const reply = await learn(polling(14), long);
  assert.equal(reply.assume.Ask.visits, 3);
  assert.deepEqual(rules(reply), ["learned-count-scaled"]);
});

test("a loop that was cut short gives a lower bound, and the ending is said", async () => {
  const reply = await learn(
    polling(),
    history(started, polls(3), [["TaskStateEntered", { name: "Ask" }]], failed("Boom")),
  );
  assert.equal(reply.assume.Ask.visits, 4);
  assert.equal(reply.learned.find(({ field }) => field === "visits").atLeast, true);
  assert.match(reply.histories[0].sentence, /failed in "Ask" with the error "Boom"/);
  assert.equal(reply.headline.verdict, "unknown");
  assert.doesNotMatch(json(reply), /secret/);
  const truncated = await learn(polling(), { events: long.events.slice(0, 20), nextToken: "t" });
  assert.deepEqual([truncated.histories[0].truncated, truncated.headline.verdict], [true, "unknown"]);
});

test("another workflow's history, and text that is none, are left out and named", async () => {
  const other = history(started, visit("Pass", "Greet"), done);
  const reply = await learn(polling(), other, "hello", json(long).slice(0, 300), short);
  assert.deepEqual(
    reply.histories.map(({ used }) => used),
    [false, false, false, true],
  );
  assert.deepEqual(rules(reply), ["history-of-other-workflow", "history-unreadable", "history-unreadable"]);
  assert.equal(reply.assume.Ask.visits, 3);
});

test("retries are counted, and a failed attempt's time is not the work's", async () => {
  const attempts = [...attempt(0.01, "Failed"), ...attempt(0.01, "Failed"), ...attempt(2)];
  const { assume } = await learn(
    polling(),
    history(started, visit("Task", "Ask", attempts), visit("Choice", "Ready?"), done),
  );
  assert.deepEqual([assume.Ask.retries, assume.Ask.seconds], [2, { min: 2, max: 2 }]);
});

test("a Choice outside a loop gets weights", async () => {
  const States = { ...polling().States, Pause: { Type: "Wait", Seconds: 4, Next: "Done" } };
  const direct = history(started, ask(), done);
  const { assume } = await learn(
    { StartAt: "Ask", States },
    direct,
    history(started, polls(1), done),
    history(started, ask(2), done),
  );
  assert.deepEqual(assume["Ready?"].weights, { Pause: 1, Done: 2 });
  assert.deepEqual(rules(await learn({ StartAt: "Ask", States }, direct)), ["learned-branch-not-taken"]);
});

test("a result is learned without its envelope, and an output only while the definition still gives it", async () => {
  const raw = json({ ExecutedVersion: "$LATEST", Payload: [1, 2], StatusCode: 200 });
  const recorded = history(started, visit("Task", "Work", attempt(1, "Succeeded", raw), 0, raw), succeeded);
  const task = { Type: "Task", Resource: "arn:aws:states:::lambda:invoke", Parameters: { FunctionName: "f" } };
  const sizes = async (state) => {
    const { resultBytes, outputBytes } = (await learn(single(state), recorded)).assume.Work;
    return [resultBytes, outputBytes];
  };
  assert.deepEqual(await sizes(task), [5, raw.length]);
  assert.deepEqual(await sizes({ ...task, OutputPath: "$.Payload" }), [5, undefined]);
});

test("a result that was too large to be recorded makes the footprint fail too", async () => {
  const error = "States.DataLimitExceeded";
  const recorded = history(
    started,
    [["TaskStateEntered", { name: "Work" }], ["TaskScheduled"], ["TaskFailed", { error }]],
    failed(error),
  );
  const workflow = single({ Type: "Task", Resource: resource });
  const { assume, inputBytes } = await learn(workflow, recorded);
  const { headline } = await engine.footprint({ text: json(workflow), assume, inputBytes });
  assert.deepEqual([headline.verdict, headline.quota], ["fails", "sfn.payloadBytes"]);
});

test("a Distributed Map's children teach its states, but not the workflow's input", async () => {
  const ItemProcessor = { ProcessorConfig: { Mode: "DISTRIBUTED", ExecutionType: "STANDARD" }, ...polling() };
  const reply = await learn(single({ Type: "Map", ItemProcessor }), short);
  assert.deepEqual([reply.assume.Ask.visits, reply.assume.Work, reply.inputBytes], [3, { itemBytes: 21 }, undefined]);
  const run = [["MapStateStarted", { length: 0 }], ["MapRunStarted"], ["MapRunSucceeded"], ["MapStateSucceeded"]];
  const parent = (output) =>
    learn(single({ Type: "Map", ItemProcessor }), history(started, visit("Map", "Work", run, 0, output), succeeded));
  assert.equal((await parent("[1,2,3]")).assume.Work.items, 3);
  assert.deepEqual(rules(await parent("{}")), ["learned-without-items"]);
});

test("for any nested loops in a Map, the learned counts are the largest, and their footprint covers the run", async () => {
  const choice = (Next, Default) => ({
    Type: "Choice",
    Choices: [{ Variable: "$.a", IsPresent: true, Next }],
    Default,
  });
  const States = {
    Page: { Type: "Pass", Next: "Ask" },
    ...polling().States,
    "Ready?": choice("More?", "Pause"),
    "More?": choice("Page", "Done"),
  };
  const workflow = single({ Type: "Map", ItemProcessor: { StartAt: "Page", States } });
  for (let seed = 1; seed <= 40; seed++) {
    const { between } = diceFor(seed);
    const some = (make) => Array.from({ length: between(1, 4) }, make);
    const items = some(() => some(() => between(1, 5)));
    const page = (asks) => [...visit("Pass", "Page"), ...polls(asks - 1), ...ask(), ...visit("Choice", "More?")];
    const iterations = items.flatMap((pages, index) => [
      ["MapIterationStarted", { name: "Work", index }],
      ...pages.flatMap(page),
      ...visit("Succeed", "Done"),
      ["MapIterationSucceeded", { name: "Work", index }],
    ]);
    const map = [["MapStateStarted", { length: items.length }], ...iterations, ["MapStateSucceeded"]];
    const recorded = history(started, visit("Map", "Work", map), succeeded);
    const { assume } = await learn(workflow, recorded);
    const largest = [items.length, Math.max(...items.map((pages) => pages.length)), Math.max(...items.flat())];
    assert.deepEqual([assume.Work.items, assume.Page.visits, assume.Ask.visits], largest, `seed ${seed}`);
    const { events } = await engine.footprint({ text: json(workflow), assume });
    assert.ok(events.max >= recorded.events.length, `seed ${seed}`);
  }
});

test("a Catch that a history took is named, whichever state has it and whatever failed", async () => {
  const Catch = [{ ErrorEquals: ["States.ALL"], Next: "Done" }];
  const Branches = [{ StartAt: "Inner", States: { Inner: { Type: "Task", Resource: resource, End: true } } }];
  const failedBranch = [["ParallelStateStarted"], ["TaskStateEntered", { name: "Inner" }], ...attempt(1, "Failed")];
  const cases = [
    [{ Type: "Task", Resource: resource }, attempt(1, "Failed")],
    [{ Type: "Task", Resource: resource, ResultPath: "$.a.b" }, attempt(1)],
    [{ Type: "Parallel", Branches }, [...failedBranch, ["ParallelStateFailed"]]],
  ];
  for (const [state, events] of cases) {
    const workflow = single({ ...state, Catch });
    workflow.States.Done = { Type: "Succeed" };
    const caught = await learn(workflow, history(started, visit(state.Type, "Work", events), done));
    assert.deepEqual(rules(caught), ["learned-catch-not-followed"], state.Type);
    assert.match(caught.findings[0].message, /the way through "Done"/);
  }
  const workflow = single({ Type: "Task", Resource: resource, Catch });
  workflow.States.Done = { Type: "Succeed" };
  assert.deepEqual(rules(await learn(workflow, history(started, visit("Task", "Work", attempt(1)), succeeded))), []);
});
