// For each limit that an error message can name, an example that breaks it.

import type { Quota } from "../../engine/types/quotas.ts";
import { ownValue } from "../../scenario/records.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { arriving, blankLoad, type TypedLoad } from "../../scenario/traffic.ts";
import { type Example, workflow } from "./gallery.ts";
import * as texts from "./texts.ts";

export type Failure = Pick<Example, "scenario" | "loads">;

const steady = (load: TypedLoad, perSecond: number, seconds: number): TypedLoad =>
  arriving(load, "steady", { perSecond: `${Math.ceil(perSecond)}`, seconds: `${Math.ceil(seconds)}` });

/** Twice the refill rate, for twice as long as the bucket then lasts. */
export function overload(load: TypedLoad, { size = 0, refillPerSecond = 1 }: Quota): TypedLoad {
  return steady(load, 2 * refillPerSecond, Math.max(10, (2 * size) / refillPerSecond));
}

const alone = (scenario: Partial<Scenario>) => (): Failure => ({ scenario: workflow(scenario) });

const loaded =
  (scenario: Partial<Scenario>, load: (quota: Quota) => TypedLoad) =>
  (quota: Quota): Failure => ({
    scenario: workflow({ ...scenario, underLoad: true, open: ["load"] }),
    loads: { workflow: load(quota) },
  });

const swf = (text: string): Partial<Scenario> => ({ service: "swf", text });
const tasksOf = (seconds: string) => ({ Fetch: { seconds }, Convert: { seconds }, Store: { seconds } });
const pastLimit = ({ limit = 0 }: Quota, perSecond: number): TypedLoad =>
  steady(blankLoad, perSecond, (1.1 * limit) / perSecond);

const failures: Record<string, (quota: Quota) => Failure> = {
  "sfn.historyEvents": alone({ text: texts.pollingLoop, assume: { CheckRender: { visits: "3,000" } } }),
  "sfn.expressSeconds": alone({ text: texts.slowExpress, type: "EXPRESS" }),
  "sfn.executionSeconds": alone({ text: texts.endlessApproval, assume: { AskManager: { seconds: "400 days" } } }),
  "sfn.payloadBytes": alone({ ...texts.overflowingResults, open: ["data"] }),
  "sfn.assignBytes": alone({ text: texts.largeVariable, sampleInput: "{}", open: ["data"] }),
  "sfn.inlineMapConcurrency": alone({
    text: texts.inlineMap,
    assume: { EachPhoto: { items: "1,000" }, Resize: { seconds: "2s", outputBytes: "40" } },
    open: ["compare"],
  }),
  "sfn.api.StartExecution": loaded({ text: texts.longWait }, (quota) => overload(blankLoad, quota)),
  "sfn.openExecutions": loaded({ text: texts.longWait }, (quota) => pastLimit(quota, 100)),
  "sfn.StateTransition": loaded({ text: texts.manyPasses, assume: { EachLine: { items: "60" } } }, () =>
    steady(blankLoad, 140, 30),
  ),
  "lambda.concurrency": loaded({ text: texts.backfill, assume: tasksOf("10s") }, ({ limit = 0 }) =>
    steady(blankLoad, limit / 15, 60),
  ),
  "swf.historyEvents": alone(swf(texts.swfLongLoop)),
  "swf.openActivities": alone(swf(texts.swfFanOut)),
  "swf.openChildren": alone(swf(texts.swfFanOutOf({ child: "Region", seconds: 600 }))),
  "swf.openTimers": alone(swf(texts.swfFanOutOf({ timer: 600, name: "Deadline" }))),
  "swf.openExecutions": loaded(swf(texts.swfLongWait), (quota) => pastLimit(quota, 20)),
};

/** Undefined where no example shows that failure: one that does not would be a dead end. */
export function failureOf(id: string, quota: Quota): Failure | undefined {
  return ownValue(failures, id)?.(quota);
}
