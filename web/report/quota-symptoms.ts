// What people see when they meet a quota, where the catalogue's own words would not find it.

import type { Quota } from "../engine/types/quotas.ts";

const throttled = "throttled throttling rate exceeded token bucket";

/** By what a quota counts, and what becomes of work that goes over it. */
const byKind: Array<[units: Array<Quota["unit"]>, effect: Quota["effect"], words: string]> = [
  [["tokens", "per second"], "refused", `${throttled} too many requests slow down`],
  [["tokens", "per second"], "historyEvent", `${throttled} decision failed`],
  [["tokens", "per second"], "delayed", "slow delayed lag pauses between states hangs stuck throttled"],
  [["events"], "fails", "loop polling dies killed stops maximum number of history events reached"],
  [["bytes"], "fails", "too large big size exceeds maximum"],
  [["bytes"], "refused", "too large big size exceeds maximum"],
  [["characters"], "refused", "too long invalid characters"],
  [["seconds"], "fails", "timeout times timed out too long duration"],
  [["count"], "historyEvent", "task hangs stuck never starts fan-out"],
];

export const symptomsById: Array<[ids: string[], words: string]> = [
  [
    [
      "sfn.api.DescribeExecution",
      "sfn.api.DescribeMapRun",
      "sfn.api.GetExecutionHistory",
      "swf.api.DescribeWorkflowExecution",
      "swf.api.GetWorkflowExecutionHistory",
    ],
    "polling status",
  ],
  [
    ["sfn.api.StartExecution", "sfn.api.StartExpressExecution", "swf.api.StartWorkflowExecution"],
    "lost dropped missing executions burst backfill launch",
  ],
  [["sfn.StateTransition"], "ExecutionThrottled token bucket"],
  [
    [
      "sfn.payloadBytes",
      "sfn.variableBytes",
      "sfn.totalVariableBytes",
      "sfn.assignBytes",
      "sfn.batchBytes",
      "swf.payloadCharacters",
      "lambda.payloadBytes",
    ],
    "too large big size result output input data exceeds maximum",
  ],
  [["sfn.definitionSize", "sfn.requestSize", "swf.requestSize"], "too large big deploy"],
  [["sfn.inlineMapConcurrency", "sfn.mapRunConcurrency"], "MaxConcurrency ignored slow parallel only at a time"],
  [["sfn.openMapRuns"], "hangs stuck pending never starts deadlock"],
  [
    [
      "sfn.activityPollers",
      "sfn.activityPollSeconds",
      "sfn.taskQueueSeconds",
      "swf.pollers",
      "swf.pollSeconds",
      "swf.taskQueueSeconds",
      "swf.openDecisionTasks",
    ],
    "task hangs stuck never starts worker scheduled",
  ],
  [["sfn.executionNameReuseDays"], "duplicate already exists idempotent"],
  [["sfn.historyRetentionDays", "swf.historyRetentionDays"], "missing disappeared deleted does not exist"],
];

export function symptomsOf(id: string, quota: Quota): string[] {
  return [
    ...byKind.flatMap(([units, effect, words]) => (units.includes(quota.unit) && effect === quota.effect ? words : [])),
    ...symptomsById.flatMap(([ids, words]) => (ids.includes(id) ? words : [])),
  ];
}
