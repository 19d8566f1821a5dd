import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine.js";
import { bucket, capacity, definition, fates, invoke, pass, rules, simulate } from "./workflows.js";

const describe = "sfn.api.DescribeExecution";
const passes = (count, more) =>
  definition(Object.fromEntries(Array.from({ length: count }, (_, step) => [`Step ${step}`, pass])), more);

test("the pace that is advised for a burst gets it through, transitions and functions included", async () => {
  for (const load of [
    { text: passes(20, { TimeoutSeconds: 5 }) },
    { text: definition({ Work: invoke("work") }), assume: { Work: { seconds: { min: 10, max: 30 } } } },
  ]) {
    const run = (arrivals) => simulate({ ...load, arrivals }, { region: "eu-west-2" });
    const { perSecond, seconds } = (await run({ burst: 5000 })).loads[0].pacing;
    const paced = await run({ perSecond, seconds });
    assert.deepEqual([...fates(paced), paced.headline.verdict], [5000, 0, 0, "fits"]);
  }
});

test("calls to one SWF execution are paced by both their buckets, here and in pace", async () => {
  const own = "swf.workflow.GetWorkflowExecutionHistory";
  const { pacing } = (await simulate({ bucket: own, arrivals: { burst: 50_000 } })).loads[0];
  const { backlog } = await engine.pace({ bucket: own, backlog: 50_000 });
  assert.deepEqual([pacing.seconds, backlog.seconds], [800, 800]);
});

test("pollers are paced beside the other loads, and every call asks AWS for the same value", async () => {
  const arrivals = { clients: 500, everySeconds: 5, seconds: 600 };
  const other = { bucket: describe, arrivals: { perSecond: 5, seconds: 600 } };
  const { headline, loads } = await engine.simulate({ loads: [{ bucket: describe, arrivals }, other] });
  const pace = await engine.pace({ bucket: describe, clients: 500, everySeconds: 5, backgroundPerSecond: 5 });
  const { increases } = await capacity({ bucket: describe }, { background: [other], targetArrivals: arrivals });
  assert.deepEqual(
    [loads[0].pacing.everySeconds, increases[0].refillPerSecond, pace.headline.verdict],
    [50, 130, "fails"],
  );
  for (const advice of [headline.advice, pace.headline.advice])
    assert.match(advice, /Poll every 50 s, .* at 130 a second/);
});

test("nobody is told to ask for a quota that cannot be raised, or for the value that they have", async () => {
  const { polling } = await engine.pace({ bucket: "sfn.StartMapRun", clients: 500, everySeconds: 1 });
  assert.doesNotMatch(polling.advice, /ask/i);
  const [{ sentence }] = (await capacity({ text: passes(1) }, { targetPerSecond: 500 })).increases;
  assert.equal(sentence, 'For "StartExecution", ask AWS to raise its refill rate from 300 to 600 a second.');
});

test("pollers that would empty the bucket later are a risk now", async () => {
  const run = (clients) => simulate({ bucket: describe, arrivals: { clients, everySeconds: 5, seconds: 60 } });
  assert.equal((await run(75)).headline.verdict, "fits");
  const reply = await run(85);
  assert.deepEqual([reply.headline.verdict, rules(reply)], ["risk", ["polling-outruns-refill"]]);
  assert.match(reply.headline.sentence, /throttled after 2 min 29 s/);
});

test("the share refused is that of the whole run", async () => {
  const reply = await simulate({ bucket: describe, arrivals: { fromPerSecond: 0, toPerSecond: 300, seconds: 600 } });
  const [{ rejected, offered }] = reply.loads;
  assert.match(
    reply.headline.sentence,
    new RegExp(`: ${Math.round((100 * rejected) / offered)}% of calls are refused`),
  );
});

test("it is said when retries stopped because the SDK's budget was spent", async () => {
  const advice = async (retry) =>
    (await simulate({ bucket: describe, arrivals: { burst: 5000 }, retry })).headline.advice;
  assert.match(await advice("standard"), /budget of 100 retries/);
  assert.doesNotMatch(await advice("python-legacy"), /budget/);
});

test("a burst that would time out waiting for transitions needs an increase, which is enough", async () => {
  const load = { text: passes(10, { TimeoutSeconds: 30 }) };
  const account = { region: "eu-central-1", quotas: { "sfn.api.StartExecution": bucket(6000, 150) } };
  const { burst, increases, headline } = await capacity(load, { ...account, targetArrivals: { burst: 5000 } });
  const failed = async (count, quotas) =>
    (await simulate({ ...load, arrivals: { burst: count } }, { ...account, quotas: { ...account.quotas, ...quotas } }))
      .loads[0].failed;
  assert.deepEqual([headline.verdict, await failed(burst), (await failed(burst + 1)) > 0], ["fails", 0, true]);
  const [{ quota, size, refillPerSecond }] = increases;
  assert.equal(await failed(5000, { [quota]: bucket(size, refillPerSecond) }), 0);
});

test("a burst too large to search for is said to be a lower bound, and a target above it is still tried", async () => {
  const names = Array.from({ length: 200 }, (_, step) => `Step ${step}`);
  const load = {
    text: definition(Object.fromEntries(names.map((name) => [name, invoke("work")]))),
    assume: Object.fromEntries(names.map((name) => [name, { seconds: 1 }])),
  };
  const run = (burst) => capacity(load, { targetArrivals: { burst } });
  const [fits, fails] = [await run(1000), await run(1001)];
  assert.match(fits.burstSummary, /^At least \d+ can start/);
  assert.deepEqual([fits.headline.verdict, fits.increases, fails.headline.verdict], ["fits", [], "fails"]);
});

test("a plan is headlined by its slowest job, and is not green past a window", async () => {
  const headline = async (sfn) => (await engine.plan({ sfn })).headline;
  assert.match((await headline({ stateMachines: 101, aliases: 50 })).sentence, /^Create 5,050 aliases/);
  assert.match((await headline({ versions: 980, versionsPerDay: 5 })).sentence, /^Publishing fails in 4 days/);
  const redrive = async (more) => (await headline({ redrives: 1, ...more })).verdict;
  assert.deepEqual(
    [await redrive({ closedDays: 13 }), await redrive({ closedDays: 14 }), await redrive({ historyEvents: 24_999 })],
    ["fits", "fails", "fails"],
  );
});

test("a pace that is set by another quota than the one in the headline says why", async () => {
  const { headline } = await simulate({ text: passes(25), arrivals: { perSecond: 500, seconds: 12 } });
  assert.equal(headline.quota, "sfn.api.StartExecution");
  assert.match(
    headline.advice,
    /^Keep to 200 starts a second\. That is less than StartExecution allows, because StateTransition .* takes 25 of its/,
  );
});
