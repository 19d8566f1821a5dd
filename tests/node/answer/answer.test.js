import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine.js";
import { invoke, machine, mapping, polling } from "./support.js";

const json = (value) => JSON.stringify(value, null, 2);
const oneTask = { text: json(machine({ Work: invoke("work") })), transitionSeconds: 0 };
const known = { ...oneTask, inputBytes: 2, assume: { Work: { seconds: 30, resultBytes: 2 } } };

const template = (machines) =>
  json({
    Resources: Object.fromEntries(
      Object.entries(machines).map(([label, Definition]) => [
        label,
        { Type: "AWS::StepFunctions::StateMachine", Properties: { Definition } },
      ]),
    ),
  });

test("it is unknown until every value that it asks for is given, and then fits", async () => {
  const { headline, needs } = await engine.answer(oneTask);
  assert.equal(headline.verdict, "unknown");
  const asked = needs.filter(({ source }) => source !== "usual").map(({ field }) => field.join("."));
  assert.deepEqual(asked.sort(), ["assume.Work.resultBytes", "assume.Work.seconds", "inputBytes"]);
  assert.equal((await engine.answer(known)).headline.verdict, "fits");
});

test("the input's size is asked for only where a state can make a payload larger", async () => {
  const answerFor = (Only) => engine.answer({ text: json(machine({ Only: { ...Only, End: true } })) });
  for (const state of [{ Type: "Wait", Seconds: 5 }, { Type: "Pass" }, { Type: "Pass", Result: 1 }]) {
    const { headline, needs } = await answerFor(state);
    assert.equal(headline.verdict, "fits");
    assert.ok(needs.every(({ field }) => field[0] !== "inputBytes"));
  }
  const { headline, needs } = await answerFor({ Type: "Pass", Result: 1, ResultPath: "$.more" });
  assert.equal(headline.verdict, "unknown");
  assert.ok(needs.some(({ field }) => field[0] === "inputBytes"));
});

test("sizes that rest on a placeholder's length say so", async () => {
  const notesOn = async (Result) => {
    const { findings } = await engine.answer({ text: json(machine({ Only: { Type: "Pass", Result, End: true } })) });
    return findings.filter(({ rule }) => rule === "placeholder-size-assumed");
  };
  const [note] = await notesOn({ table: `\${Table}` });
  assert.match(note.message, /4,096 bytes/);
  assert.deepEqual(note.states, ["Only"]);
  assert.deepEqual(await notesOn({ table: "orders" }), []);
});

test("with no load chosen, it names the rate that can be kept up and simulates nothing", async () => {
  const { breaks, simulation } = await engine.answer(known);
  assert.equal(simulation, undefined);
  assert.partialDeepStrictEqual(breaks[0], {
    quota: "lambda.concurrency",
    area: "service",
    verdict: "fits",
    point: "above 33.3 starts a second",
  });
});

test("a load that breaks a called service decides the verdict, and gets what to ask AWS for", async () => {
  const reply = await engine.answer({ ...known, load: { arrivals: { perSecond: 200, seconds: 60 } } });
  assert.equal(reply.headline.verdict, "fails");
  assert.partialDeepStrictEqual(reply.breaks[0], { quota: "lambda.concurrency", area: "service", inHeadline: true });
  const increase = reply.capacity.increases.find(({ quota }) => quota === "lambda.concurrency");
  assert.ok(reply.headline.advice.includes(increase.sentence), reply.headline.advice);
});

test("each limit that a target is over says so, with what to ask for", async () => {
  const { headline, breaks } = await engine.answer({ ...known, targetPerSecond: 400 });
  assert.match(headline.sentence, /^The target of 400 starts a second is out of reach\. /);
  const over = breaks.filter(({ verdict }) => verdict === "fails");
  assert.deepEqual(
    over.map(({ quota }) => quota),
    ["lambda.concurrency", "sfn.api.StartExecution"],
  );
  assert.match(over[1].advice, /ask AWS/);
});

test("a peak that the quotas absorb fits, in every part of the reply", async () => {
  const reply = await engine.answer({ ...known, load: { arrivals: { perSecond: 200, seconds: 2 } } });
  const verdicts = [reply, reply.footprint, reply.simulation, reply.capacity].map(({ headline }) => headline.verdict);
  assert.deepEqual(verdicts, ["fits", "fits", "fits", "fits"]);
});

test("a fault in a machine that was not chosen decides the verdict, and names that machine", async () => {
  const text = template({ Good: machine({ Only: { Type: "Succeed" } }), Poller: polling() });
  const request = { text, inputBytes: 2, assumeIn: { Poller: { Check: { visits: 5000 } } } };
  const { headline, machines, machine: chosen } = await engine.answer(request);
  assert.equal(chosen, 0);
  assert.equal(headline.verdict, "fails");
  assert.match(headline.sentence, /^In "Poller": /);
  assert.deepEqual(
    machines.map((one) => one.headline.verdict),
    ["fits", "fails"],
  );
});

test("a child has its assumptions whichever machine is chosen", async () => {
  const Parameters = { StateMachineArn: { Ref: "Poller" } };
  const Parent = machine({
    Start: { Type: "Task", Resource: "arn:aws:states:::states:startExecution.sync:2", Parameters, End: true },
  });
  const text = template({ Good: machine({ Only: { Type: "Succeed" } }), Parent, Poller: polling() });
  const few = { Check: { visits: 10 } };
  for (const given of [{ assumeIn: { Poller: few } }, { machine: "Poller", assume: few }]) {
    assert.equal((await engine.answer({ text, ...given })).headline.verdict, "unknown");
  }
});

test("a child's fault is told as its own in its row, and as the child's in that of its parent", async () => {
  const Parameters = { StateMachineArn: { Ref: "Poller" } };
  const Parent = machine({
    Start: { Type: "Task", Resource: "arn:aws:states:::states:startExecution.sync:2", Parameters, End: true },
  });
  const request = { text: template({ Parent, Poller: polling() }), assumeIn: { Poller: { Check: { visits: 5000 } } } };
  for (const chosen of ["Parent", "Poller"]) {
    const { machines } = await engine.answer({ ...request, machine: chosen, fixes: false });
    const [ofParent, ofChild] = machines.map(({ headline }) => headline.sentence);
    assert.equal(ofParent, `In the child workflow "Poller": ${ofChild}`);
    assert.doesNotMatch(ofChild, /child workflow/);
  }
});

test("a load beside the chosen machine gives the same answer with and without its own copy of the project", async () => {
  const text = template({ Good: machine({ Only: { Type: "Succeed" } }), Poller: polling() });
  const beside = { machine: "Poller", assume: { Check: { visits: 9 } }, arrivals: { perSecond: 280, seconds: 20 } };
  const ask = (load) => engine.answer({ text, targetPerSecond: 50, background: [load] });
  const shared = await ask(beside);
  assert.equal(shared.headline.verdict, "fails");
  assert.deepEqual(shared, await ask({ ...beside, text }));
  await assert.rejects(ask({ ...beside, type: "EXPRESS" }), /typeIn/);
});

test("an assumption that the user gave takes the place of what the text alone suggests", async () => {
  const text = json(polling());
  assert.equal((await engine.answer({ text })).headline.verdict, "risk");
  const assume = { Check: { visits: 10, seconds: 1, resultBytes: 20 } };
  assert.equal((await engine.answer({ text, assume, inputBytes: 2 })).headline.verdict, "fits");
});

test("samples that fail decide the verdict, in JSONata too", async () => {
  const doubling = machine({ Copy: { Type: "Pass", Output: "{% $states.input.a & $states.input.a %}", End: true } });
  const samples = { input: json({ a: "x".repeat(140_000) }) };
  const reply = await engine.answer({ text: json({ QueryLanguage: "JSONata", ...doubling }), samples });
  assert.equal(reply.dryRun.error, "States.DataLimitExceeded");
  assert.partialDeepStrictEqual(reply.headline, { verdict: "fails", quota: "sfn.payloadBytes" });
});

test("a time or a size in a sample serves the footprint and the load too", async () => {
  const samples = { input: "{}", results: { Work: [{ payload: { ok: true }, seconds: 20 }] } };
  const { headline, footprint, capacity } = await engine.answer({ ...oneTask, samples });
  assert.deepEqual([headline.verdict, footprint.seconds.max, capacity.perSecond], ["fits", 20, 50]);
});

test("a sample with few items does not make a Map fit", async () => {
  const samples = { input: '{"items":[{}]}', results: { Work: [{ payload: 1, seconds: 1 }] } };
  const { headline, needs } = await engine.answer({ text: json(mapping()), samples });
  assert.equal(headline.verdict, "unknown");
  assert.deepEqual(needs[0].field, ["assume", "Each", "items"]);
});

test("a Wait that outlasts its execution is one row", async () => {
  const text = json(machine({ Hold: { Type: "Wait", Seconds: 600, End: true } }));
  const { breaks } = await engine.answer({ text, type: "EXPRESS" });
  assert.deepEqual(
    breaks.map(({ rule }) => rule),
    ["wait-outlasts-execution"],
  );
});

test("an ignored rule has no say, and is handed back with its entry", async () => {
  const text = json(polling());
  const [{ rule }] = (await engine.answer({ text })).breaks;
  const reply = await engine.answer({ text, ignore: [{ rule, state: "Other" }, { rule }] });
  assert.equal(reply.headline.verdict, "unknown");
  assert.partialDeepStrictEqual(reply.ignored, [{ rule, entry: 1 }]);
  assert.ok(reply.findings.every((finding) => finding.rule !== rule));
});

test("text that is no workflow gets a verdict too", async () => {
  const answerTo = async (text) => (await engine.answer({ text })).headline;
  assert.equal((await answerTo("{")).verdict, "refused");
  assert.match((await answerTo('{"StartAt": "A", "States": {}}')).sentence, /^AWS will refuse this definition\. /);
  assert.equal((await answerTo("Lambda.TooManyRequestsException: Rate Exceeded.")).quota, "lambda.concurrency");
});

test("a malformed request names its field as a path", async () => {
  await assert.rejects(engine.answer({ ...oneTask, load: { arrivals: { burst: -1 } } }), {
    field: ["load", "arrivals", "burst"],
    problem: /^must be a whole number/,
  });
});
