// What the user has typed, as lines for the report.

import { assumptionBoxes, executionBoxes } from "../scenario/boxes/assumption-boxes.ts";
import type { Boxes } from "../scenario/boxes/box.ts";
import {
  backoffBoxes,
  retryLabels,
  serviceLimitBoxes,
  shapeBoxes,
  startBoxes,
  unitBoxesOf,
} from "../scenario/boxes/load-boxes.ts";
import { filledIn } from "../scenario/learned.ts";
import { mapValues, ownValue, pick } from "../scenario/records.ts";
import { sampleNumberKinds } from "../scenario/requests/dry-run.ts";
import { settingBoxes } from "../scenario/requests/load.ts";
import type { IgnoredRule, MachineInputs, TypedFields } from "../scenario/scenario.ts";
import type { TypedLoad } from "../scenario/traffic.ts";
import { counted } from "./format.ts";

export function describeBoxes(boxes: Boxes, typed: TypedFields): string[] {
  return Object.entries(boxes).flatMap(([name, box]) => {
    const value = typed[name]?.trim() ?? "";
    if ("options" in box)
      return value ? `${box.label}: ${box.options.find((option) => option.value === value)?.label}` : [];
    return value ? `${box.label}: ${box.kind === "lines" ? "as pasted" : value}` : [];
  });
}

/** One line for each row. Without `boxes`, each box goes by its own name. */
export function describeTable(table: Record<string, TypedFields>, prefix: string, boxes?: Boxes): string[] {
  const plain = ([name, value]: [string, string]): string => `${name}: ${value}`;
  return Object.entries(table).map(
    ([row, typed]) =>
      `${prefix}${row} (${(boxes ? describeBoxes(boxes, typed) : Object.entries(typed).map(plain)).join("; ")})`,
  );
}

export function describeLoad(name: string, load: TypedLoad): string[] {
  const { label, boxes } = shapeBoxes[load.shape];
  const parts = [
    load.bucket,
    load.machine > 0 && `definition ${load.machine + 1} of its text`,
    label,
    ...describeBoxes({ ...boxes, ...startBoxes }, load.arrivals),
    ownValue<string>(retryLabels, load.retry),
    ...(load.retry === "custom" ? describeBoxes(backoffBoxes, load.backoff) : []),
    ...describeBoxes(settingBoxes(load), load.settings),
    ...describeBoxes(unitBoxesOf(load.unitsPerCall), load.unitsPerCall),
    ...describeTable(load.serviceLimits, "", serviceLimitBoxes),
  ];
  return [`${name} (${parts.filter(Boolean).join("; ")})`, ...describeTable(load.assume, `${name}, `, assumptionBoxes)];
}

/** Samples are named by their size alone, as they may hold real data. */
export function describeInputs(inputs: MachineInputs): string[] {
  const { assume, weights, samples, sampleInput, learned } = filledIn(inputs);
  const typed = pick(filledIn(inputs), [
    "inputBytes",
    "wishedSeconds",
    "executionsPerMonth",
    "functionMegabytes",
    "retentionDays",
  ]);
  const sized = (row: TypedFields): TypedFields =>
    mapValues(row, (text, box) => (box === "error" || box in sampleNumberKinds ? text : `${text.length} characters`));
  const sampled = { ...(sampleInput && { "the execution": { input: sampleInput } }), ...samples };
  return [
    ...describeBoxes(executionBoxes, typed),
    ...describeTable(assume, "", assumptionBoxes),
    ...describeTable(weights, "Weights of "),
    ...describeTable(mapValues(sampled, sized), "Sample for "),
    ...(learned.histories > 0
      ? [`Some of these numbers were learned from ${counted(learned.histories, "history", "histories")}.`]
      : []),
  ];
}

export function describeIgnored({ rule, machine, state, reason }: IgnoredRule): string {
  return `Ignored: ${[rule, machine, state].filter(Boolean).join(", ")} (${reason})`;
}
