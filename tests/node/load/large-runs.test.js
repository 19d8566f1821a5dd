// Runs that are long enough to leave the exact order of time, or to meet the limit on work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine.js";
import { bucket, definition, fates, invoke, lambda, retrying, simulate } from "./workflows.js";

const near = (value, expected, share) => assert.ok(Math.abs(value / expected - 1) < share, `${value} for ${expected}`);

test("steps that are run out of order keep their times and the concurrency that they add up to", async () => {
  const text = definition({ First: invoke("first"), Second: invoke("second") });
  const load = {
    text,
    assume: { First: { seconds: 0.1 }, Second: { seconds: 0.4 } },
    arrivals: { perSecond: 1000, seconds: 60 },
  };
  const quotas = { "sfn.api.StartExecution": bucket(1000, 1000) };
  const reply = await simulate(load, { quotas, transitionSeconds: 0.004 });
  assert.deepEqual([...fates(reply), reply.loads[0].seconds.max], [60_000, 0, 0, 0.508]);
  assert.equal(reply.buckets["lambda.requestRate"].requested, 120_000);
  near(reply.peaks["lambda.concurrency"], 500, 0.02);
  near(reply.peaks["sfn.openExecutions"], 508, 0.02);
});

const patient = retrying("States.ALL", { MaxAttempts: 99_999, IntervalSeconds: 1, BackoffRate: 1 });
const roomy = bucket(1e9, 1e8);

/** Progress is reported every two million steps, which measures the work without a clock. */
async function storm(arrivals) {
  const loads = [{ text: definition({ Work: lambda(patient) }), assume: { Work: { seconds: 30 } }, arrivals }];
  const quotas = { "sfn.StateTransition": roomy, "sfn.api.StartExecution": roomy };
  let millionSteps = 0;
  const reply = await engine
    .simulate({ loads, quotas }, { onProgress: () => (millionSteps += 2) })
    .catch((error) => error);
  return { reply, millionSteps };
}

test("a storm of retries is refused early, whether it comes at once or builds up", async () => {
  for (const arrivals of [{ burst: 200_000 }, { perSecond: 200, seconds: 3600 }]) {
    const { reply, millionSteps } = await storm(arrivals);
    assert.match(reply.message, /because of all the retries/);
    assert.ok(millionSteps < 50, `${millionSteps} million steps`);
  }
});

test("a storm that will blow over is answered, although it has added as much", async () => {
  const { reply, millionSteps } = await storm({ burst: 30_000 });
  assert.deepEqual(fates(reply), [30_000, 0, 0]);
  assert.ok(millionSteps > 50, `${millionSteps} million steps`);
});
