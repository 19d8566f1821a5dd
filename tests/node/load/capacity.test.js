import assert from "node:assert/strict";
import { test } from "node:test";
import {
  bucket,
  call,
  capacity,
  definition,
  distributedMap,
  http,
  lambda,
  nested,
  pass,
  rules,
  simulate,
  wait,
} from "./workflows.js";

const starts = "sfn.api.StartExecution";
const passes = (count) =>
  definition(Object.fromEntries(Array.from({ length: count }, (_, step) => [`Step ${step}`, pass])));
const quotasOf = (list) => list.map(({ quota }) => quota);

test("quotas are ranked by the rate at which each runs out, and regions are compared", async () => {
  const reply = await capacity({ text: passes(20) });
  assert.deepEqual(
    reply.headroom.map(({ perSecond }) => perSecond),
    [250, 300, null],
  );
  assert.equal(reply.verdict.sentence, "Up to 250 starts a second can be kept up; the limit is StateTransition.");
  const regionOf = (code) => reply.regions.find(({ regions }) => regions.includes(code));
  assert.deepEqual(
    [regionOf("us-west-2").perSecond, regionOf("sa-east-1").perSecond, regionOf("sa-east-1").burst],
    [250, 40, 800],
  );
});

test("background executions take their tokens and their places", async () => {
  const background = [{ text: definition({ Nap: wait(9000) }), arrivals: { perSecond: 100, seconds: 1 } }];
  const reply = await capacity({ text: definition({ Nap: wait(1000) }) }, { background });
  assert.deepEqual([reply.perSecond, reply.limitedBy], [100, "sfn.openExecutions"]);
});

test("a background that already overloads a bucket leaves nothing", async () => {
  const background = [{ bucket: starts, arrivals: { perSecond: 301, seconds: 1 } }];
  const reply = await capacity({ text: passes(1) }, { background });
  assert.deepEqual([reply.perSecond, rules(reply)], [0, ["background-overloads-quota"]]);
});

test("the largest burst leaves room for the calls that the executions make", async () => {
  const run = async (states) => (await capacity({ text: definition(states), assume: { Child: { seconds: 0 } } })).burst;
  assert.equal(await run({ Child: nested("") }), 650);
  assert.equal(await run({ Nap: wait(1), Child: nested("") }), 800); // 300 tokens come back during the Wait
});

test("a target at the capacity needs nothing, and one above it gets a request to copy", async () => {
  const run = (targetPerSecond) => capacity({ text: passes(1) }, { targetPerSecond, region: "eu-west-1" });
  assert.deepEqual((await run(300)).increases, []);
  const [{ quota, refillPerSecond, size, requests }] = (await run(500)).increases;
  assert.deepEqual([quota, refillPerSecond, size], [starts, 600, 1300]);
  assert.deepEqual(
    requests.map(({ command }) => command),
    [
      "aws service-quotas request-service-quota-increase --service-code states --quota-code L-1B55A735 --desired-value 600 --region eu-west-1",
    ],
  );
});

test("the increases, once granted, meet the target", async () => {
  const load = { text: definition({ Work: lambda(), Nap: wait(5000) }), assume: { Work: { seconds: 1 } } };
  const { increases } = await capacity(load, { targetPerSecond: 3000 });
  const granted = increases.map(({ quota, limit, size, refillPerSecond }) => [
    quota,
    limit ? { limit } : bucket(size, refillPerSecond),
  ]);
  assert.equal(granted.length, 4);
  assert.ok((await capacity(load, { quotas: Object.fromEntries(granted) })).perSecond >= 3000);
});

test("a target burst asks for a larger bucket, and a number kept running for a rate", async () => {
  const run = async (targetArrivals) =>
    (await capacity({ text: definition({ Nap: wait(1) }) }, { targetArrivals })).increases;
  const [burst] = await run({ burst: 5000 });
  assert.deepEqual([burst.quota, burst.size, burst.refillPerSecond], [starts, 6000, 300]);
  assert.equal((await run({ running: 400, seconds: 60 }))[0].refillPerSecond, 480);
});

test("a hard quota gets a change of design instead of a request", async () => {
  const text = definition({ All: distributedMap("EXPRESS", { Each: pass }) });
  const reply = await capacity({ text, assume: { All: { items: 1 } } }, { targetPerSecond: 26 });
  assert.deepEqual([reply.perSecond, reply.increases, quotasOf(reply.redesigns)], [25, [], ["sfn.StartMapRun"]]);
});

test("nothing fits where one execution breaks a quota", async () => {
  for (const [states, assume, quota] of [
    [{ Work: lambda() }, { Work: { seconds: 1, outputBytes: 300_000 } }, "sfn.payloadBytes"],
    [{ Fetch: http }, { Fetch: { seconds: 61 } }, "sfn.httpTaskSeconds"],
    [{ Nap: wait(40_000_000) }, {}, "sfn.executionSeconds"],
  ]) {
    const reply = await capacity({ text: definition(states), assume });
    assert.deepEqual([reply.perSecond, reply.limitedBy, quotasOf(reply.redesigns)], [0, quota, [quota]]);
  }
});

test("plain calls have the capacity of their bucket", async () => {
  const { perSecond, burst } = await capacity({ bucket: "sfn.api.ListExecutions" });
  assert.deepEqual([perSecond, burst], [5, 200]);
});

test("the largest burst is not one that gets through only because its transitions are delayed", async () => {
  const Send = call("events:putEvents", { Entries: [{ Source: "shop", DetailType: "sold", Detail: "{}" }] });
  const load = { text: definition({ A: pass, B: pass, Send }), assume: { Send: { seconds: 0 } } };
  const more = { quotas: { "sfn.StateTransition": bucket(150, 10), "events.putEventsRate": { limit: 40 } } };
  const failed = async (burst) => (await simulate({ ...load, arrivals: { burst } }, more)).loads[0].failed;
  assert.deepEqual([await failed(40), await failed(41), await failed(1300)], [0, 1, 0]);
  assert.equal((await capacity(load, more)).burst, 40);
});
