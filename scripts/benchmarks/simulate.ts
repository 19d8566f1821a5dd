import assert from "node:assert/strict";
import type { Arrivals, Engine, SimulateRequest } from "../../web/engine/index.ts";
import { ms, printHead, printRow, race, ratio } from "./measure.ts";
import { simulatePeer, simulateRequest, throttled, unthrottled, type Workload } from "./simulate-peer.ts";

const workloads: Array<[name: string, workload: Workload, goal: number]> = [
  ["throttled", throttled, 4],
  ["unthrottled", unthrottled, 2],
];

const mostSlowdown = 1.5;

async function benchAgainstPeer(engine: Engine): Promise<void> {
  printHead(
    "simulate (ms)",
    "100,000 executions of 10 steps",
    "flowquota",
    "JavaScript heap loop",
    "Lead",
    "Mean latency differs by",
    "With Lambda's limits",
    "Slower by",
  );
  for (const [name, workload, goal] of workloads) {
    const request = simulateRequest(workload);
    const mean = (await engine.simulate(request)).loads[0]?.seconds.mean ?? 0;
    const difference = Math.abs(mean / simulatePeer(workload) - 1);
    assert.ok(difference < 0.01, "the two do not simulate the same thing");
    const withLambda = simulateRequest(workload, "function");
    const [own, peer, limited] = await race(
      (seed) => engine.simulate({ ...request, seed }),
      () => simulatePeer(workload),
      (seed) => engine.simulate({ ...withLambda, seed }),
    );
    printRow(
      `${name}, ${workload.perSecond.toLocaleString("en")} a second`,
      ms(own),
      ms(peer),
      ratio(peer, own, goal),
      `${(difference * 100).toFixed(3)}%`,
      ms(limited),
      `${(limited / own).toFixed(2)}×${limited / own > mostSlowdown ? ` (goal ${mostSlowdown}×)` : ""}`,
    );
  }
}

const calls = (arrivals: Arrivals, retry?: { attempts: number }): SimulateRequest => ({
  loads: [{ bucket: "sfn.api.DescribeExecution", arrivals, retry }],
});

async function benchSeries(engine: Engine): Promise<void> {
  const minutes = 60 * 24 * 60;
  const mostTimes = 4;
  printHead("A time series of two months of minutes (ms)", "Calls a minute", "Series", "Random calls", "Times as long");
  for (const perMinute of [1, 10, 100]) {
    const series = Array.from({ length: minutes }, (_, minute) => {
      const time = new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString();
      return `${time},${(minute * 7919) % (2 * perMinute + 1)}`;
    }).join("\n");
    const [own, random] = await race(
      () => engine.simulate(calls({ series })),
      () => engine.simulate(calls({ perSecond: perMinute / 60, seconds: minutes * 60, poisson: true })),
    );
    const times = `${(own / random).toFixed(1)}×${own / random > mostTimes ? ` (goal ${mostTimes}×)` : ""}`;
    printRow(String(perMinute), ms(own), ms(random), times);
  }
}

/** A function of 30 s, far too slow for the load, whose Task never stops retrying. */
function storm(arrivals: Arrivals, retry: object = {}): SimulateRequest {
  const Retry = [{ ErrorEquals: ["States.ALL"], MaxAttempts: 99_999, BackoffRate: 1, ...retry }];
  const Work = { Type: "Task", Resource: "arn:aws:lambda:us-east-1:111122223333:function:work", Retry, End: true };
  const roomy = { size: 1e9, refillPerSecond: 1e8 };
  return {
    quotas: { "sfn.StateTransition": roomy, "sfn.api.StartExecution": roomy },
    loads: [
      { text: JSON.stringify({ StartAt: "Work", States: { Work } }), assume: { Work: { seconds: 30 } }, arrivals },
    ],
  };
}

async function benchStorms(engine: Engine): Promise<void> {
  const mostMs = 3000;
  const jitter = { JitterStrategy: "FULL" };
  const storms: Record<string, SimulateRequest> = {
    "Task retries, 100,000 starts at once": storm({ burst: 100_000 }),
    "The same with jitter, 900,000 at once": storm({ burst: 900_000 }, jitter),
    "Task retries with jitter, 200 starts a second for an hour": storm({ perSecond: 200, seconds: 3600 }, jitter),
    "SDK retries, 500 calls a second for 1,000 s": calls({ perSecond: 500, seconds: 1000 }, { attempts: 1000 }),
  };
  printHead("Retries past the work limit (ms, one run)", "Storm", "Refused after");
  for (const [name, request] of Object.entries(storms)) {
    const start = performance.now();
    await assert.rejects(engine.simulate(request), /too much work/);
    const time = performance.now() - start;
    printRow(name, `${ms(time)}${time > mostMs ? ` (goal ${ms(mostMs)})` : ""}`);
  }
}

export async function benchSimulate(engine: Engine): Promise<void> {
  await benchAgainstPeer(engine);
  await benchSeries(engine);
  await benchStorms(engine);
}
