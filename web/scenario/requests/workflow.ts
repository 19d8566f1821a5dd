// Turns what the user typed into fields of the engine's requests.

import type { CheckRequest } from "../../engine/types/check.ts";
import type { AccountFields, OwnQuotas, TextFields } from "../../engine/types/common.ts";
import type { Assumption, Assumptions, FootprintRequest } from "../../engine/types/footprint.ts";
import { type ExecutionBox, executionBoxes, lowerBoundsIn, readAssumption } from "../boxes/assumption-boxes.ts";
import { type Reading, readNumber } from "../boxes/read-number.ts";
import { filledIn } from "../learned.ts";
import { isOwnLabel, labelledOthers } from "../machines.ts";
import { asOwnQuotas, readOwnValue } from "../own-quotas.ts";
import { filesOf, isProject } from "../project.ts";
import { mapValues, ownValue, withoutEmptyRows } from "../records.ts";
import { type MachineInputs, type Scenario, type TypedFields, withField } from "../scenario.ts";

/** A box that cannot be read. It may be out of sight, so the verdict names it and offers to empty it. */
export interface Obstacle {
  message: string;
  /** Absent for a box of a load, which must be filled in rather than emptied. */
  emptied?: Partial<Scenario>;
}

export interface Read<Value> {
  /** Made of the boxes that could be read. */
  value: Value;
  obstacle?: Obstacle;
}

function obstacle(typed: string, owner: string, problem: string, emptied: Partial<Scenario>): Obstacle {
  return { message: `“${typed}”, given for ${owner}, cannot be read. ${problem}`, emptied };
}

export function readTable<Key extends keyof Scenario, Value>(
  holder: Record<NoInfer<Key>, Record<string, TypedFields>>,
  key: Key,
  read: (typed: string, field: string, row: string) => Reading<Value>,
): Read<Record<string, Record<string, Value>>> {
  const table = holder[key];
  let first: Obstacle | undefined;
  const rows = mapValues(table, (fields, row) => {
    const values = Object.entries(fields).flatMap(([field, typed]) => {
      const { value, problem } = read(typed, field, row);
      if (problem) first ??= obstacle(typed, row, problem, { [key]: withField(table, row, field, "") });
      return value === undefined ? [] : [[field, value] as const];
    });
    return Object.fromEntries(values);
  });
  return { value: withoutEmptyRows(rows), obstacle: first };
}

export function readExecutionBox(scenario: Scenario, key: ExecutionBox, owner: string): Read<number | undefined> {
  const { value, problem } = readNumber(scenario[key], executionBoxes[key].kind);
  return { value, obstacle: problem ? obstacle(scenario[key], owner, problem, { [key]: "" }) : undefined };
}

export function ownQuotasOf(scenario: Scenario): Read<OwnQuotas> {
  const { value, obstacle } = readTable(scenario, "ownQuotas", readOwnValue);
  return { value: asOwnQuotas(value), obstacle };
}

/** Undefined while one of the account's own values is unreadable. */
export function accountOf(scenario: Scenario): AccountFields | undefined {
  const { value, obstacle } = ownQuotasOf(scenario);
  return obstacle ? undefined : { region: scenario.region, quotas: value };
}

export function sourceOf(scenario: Scenario): Pick<TextFields, "text" | "files"> {
  return isProject(scenario) ? { files: filesOf(scenario) } : { text: scenario.text };
}

export function textOf(scenario: Scenario): TextFields {
  // SWF has no types, but the choice is kept for the way back.
  const type = (scenario.service === "sfn" && scenario.type) || undefined;
  // `type` would overrule every machine of a template.
  const byLabel = isOwnLabel(scenario.machineLabel);
  const machines = [...labelledOthers(scenario), ...(byLabel ? [[scenario.machineLabel, { type }] as const] : [])];
  const typed = machines.flatMap(([label, { type }]) => (type ? [[label, type]] : []));
  return {
    ...sourceOf(scenario),
    type: byLabel ? undefined : type,
    typeIn: typed.length > 0 ? Object.fromEntries(typed) : undefined,
    machine: scenario.machine,
  };
}

export function checkOf(scenario: Scenario): CheckRequest {
  const { machine, ...text } = textOf(scenario);
  return { ...text, action: scenario.action || undefined };
}

function readAssumptions(inputs: MachineInputs): Read<Assumptions> {
  const filled = filledIn(inputs);
  const boxes = readTable(filled, "assume", readAssumption);
  const weights = readTable(filled, "weights", (typed) => readNumber(typed, "number"));
  const value = mapValues<object, Assumption>({ ...boxes.value, ...weights.value }, (_, state) => ({
    ...ownValue(boxes.value, state),
    ...lowerBoundsIn(ownValue(filled.assume, state)),
    ...(Object.hasOwn(weights.value, state) && { weights: weights.value[state] }),
  }));
  return { value, obstacle: boxes.obstacle ?? weights.obstacle };
}

function readOtherAssumptions(scenario: Scenario): Read<Record<string, Assumptions> | undefined> {
  let first: Obstacle | undefined;
  const read = labelledOthers(scenario).flatMap(([label, machine]) => {
    const { value, obstacle } = readAssumptions(machine);
    first ??= obstacle && {
      message: `${label}: ${obstacle.message}`,
      emptied: { otherMachines: { ...scenario.otherMachines, [label]: { ...machine, ...obstacle.emptied } } },
    };
    return Object.keys(value).length > 0 ? [[label, value] as const] : [];
  });
  return { value: read.length > 0 ? Object.fromEntries(read) : undefined, obstacle: first };
}

export function readFootprintRequest(scenario: Scenario): Read<FootprintRequest> {
  const own = ownQuotasOf(scenario);
  const assume = readAssumptions(scenario);
  const assumeIn = readOtherAssumptions(scenario);
  const transition = readExecutionBox(scenario, "transitionSeconds", "the time per transition");
  const wished = readExecutionBox(scenario, "wishedSeconds", "how long it should last");
  const input = readExecutionBox(filledIn(scenario), "inputBytes", "the size of the input");
  return {
    value: {
      region: scenario.region,
      quotas: own.value,
      ...textOf(scenario),
      assume: assume.value,
      assumeIn: assumeIn.value,
      transitionSeconds: transition.value,
      targetSeconds: wished.value,
      inputBytes: input.value,
    },
    obstacle:
      own.obstacle ?? assume.obstacle ?? assumeIn.obstacle ?? transition.obstacle ?? wished.obstacle ?? input.obstacle,
  };
}
