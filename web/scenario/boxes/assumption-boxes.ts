import type { Assumption } from "../../engine/types/footprint.ts";
import { ownValue } from "../records.ts";
import type { TypedFields } from "../scenario.ts";
import { type Box, type Boxes, isLowerBound, readBox } from "./box.ts";
import type { Reading } from "./read-number.ts";

export type BoxName = Exclude<keyof Assumption, "weights" | "atLeast">;

const asWritten = { value: "", label: "As written" };

/** How each assumption is asked for, in the order shown. */
export const assumptionBoxes: Record<BoxName, Box> = {
  items: { label: "Items", kind: "count", placeholder: "unknown", takesLowerBound: true },
  visits: { label: "Iterations", kind: "count", placeholder: "unknown", takesLowerBound: true },
  seconds: { label: "Time", kind: "range", placeholder: "such as 1-5 s", takesLowerBound: true },
  functionSeconds: { label: "Function or job time", kind: "range", placeholder: "such as 1-5 s" },
  retries: { label: "Retries", kind: "count", placeholder: "none", takesLowerBound: true },
  resultBytes: { label: "Result size", kind: "bytes", placeholder: "bytes", takesLowerBound: true },
  outputBytes: { label: "Output size", kind: "bytes", placeholder: "bytes", takesLowerBound: true },
  expressionBytes: { label: "Largest computed value", kind: "bytes", placeholder: "bytes" },
  itemBytes: { label: "Item size", kind: "bytes", placeholder: "bytes", takesLowerBound: true },
  heartbeatSeconds: { label: "Heartbeat interval", kind: "seconds", placeholder: "unknown" },
  mode: {
    label: "Mode",
    options: [asWritten, { value: "INLINE", label: "Inline" }, { value: "DISTRIBUTED", label: "Distributed" }],
  },
  childType: {
    label: "Child type",
    options: [asWritten, { value: "STANDARD", label: "Standard" }, { value: "EXPRESS", label: "Express" }],
  },
  batchSize: { label: "Batch size", kind: "count", placeholder: "as written" },
  concurrency: { label: "Concurrency", kind: "count", placeholder: "as written" },
};

/** The assumptions about a whole execution, by their field in the scenario. */
export const executionBoxes = {
  transitionSeconds: { label: "Time per transition", kind: "seconds" },
  inputBytes: { label: "Input size", kind: "bytes", placeholder: "bytes" },
  wishedSeconds: { label: "Should last", kind: "seconds", placeholder: "such as 24h" },
  executionsPerMonth: { label: "Executions a month", kind: "count", placeholder: "such as 100k" },
  functionMegabytes: { label: "Function memory, in MB", kind: "count", placeholder: "unknown" },
  retentionDays: { label: "Retention, in days", kind: "count", placeholder: "unknown" },
} satisfies Boxes;

export type ExecutionBox = keyof typeof executionBoxes;

export const boxNames = Object.keys(assumptionBoxes) as BoxName[];

export function readAssumption(typed: string, name: string): Reading<unknown> {
  const box = ownValue<Box>(assumptionBoxes, name);
  return box ? readBox(box, typed) : { problem: "This release has no such assumption." };
}

/** The part of a state's assumption that says which of its boxes end in "or more". */
export function lowerBoundsIn(typed: TypedFields = {}): Pick<Assumption, "atLeast"> {
  const atLeast = boxNames.filter(
    (name) => isLowerBound(typed[name] ?? "") && readAssumption(typed[name] ?? "", name).value !== undefined,
  );
  return atLeast.length > 0 ? { atLeast } : {};
}
