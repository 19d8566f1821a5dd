// Finds the box behind a field of a request: to edit what the engine assumed or needs, and to name what it rejects.

import type { Assumed } from "../engine/types/simulate.ts";
import { assumptionBoxes, executionBoxes } from "./boxes/assumption-boxes.ts";
import type { Box, Boxes } from "./boxes/box.ts";
import {
  backoffBoxes,
  boxesOf,
  questionBoxes,
  serviceLimitBoxes,
  shapeBoxes,
  startBoxes,
  surroundingBoxes,
  unitBoxesOf,
} from "./boxes/load-boxes.ts";
import { type LoadSlot, otherSlots, subjectSlot } from "./edits.ts";
import { ownValueBoxes } from "./own-quotas.ts";
import { ownValue } from "./records.ts";
import { loadsAlongside, otherLoadName, type Subject, settingBoxes } from "./requests/load.ts";
import { planGroups } from "./requests/plan.ts";
import { blankMachine, type Edit, type Scenario, type TypedFields, withField } from "./scenario.ts";

type Path = Assumed["field"];
type Table = Record<string, TypedFields>;

export interface BoundBox {
  box: Box;
  value: string;
  edit: (typed: string) => Edit;
}

/** `capacity` and `answer` name their loads otherwise than `simulate`, whose paths are used here. */
export function simulatePath(path: Path): Path {
  if (path[0] === "load") return ["loads", 0, ...path.slice(1)];
  if (path[0] === "targetArrivals") return ["loads", 0, "arrivals", ...path.slice(1)];
  return path[0] === "background" ? ["loads", Number(path[1]) + 1, ...path.slice(2)] : path;
}

function among(
  boxes: Boxes,
  name: string,
  typed: TypedFields,
  put: (typed: TypedFields) => Edit,
): BoundBox | undefined {
  const box = ownValue(boxes, name);
  return box && { box, value: ownValue(typed, name) ?? "", edit: (text) => put({ ...typed, [name]: text }) };
}

function inTable(
  box: Box | undefined,
  table: Table,
  row: string,
  name: string,
  put: (table: Table) => Edit,
): BoundBox | undefined {
  const value = ownValue(ownValue(table, row), name) ?? "";
  return box && { box, value, edit: (text) => put(withField(table, row, name, text)) };
}

function assumptionAt(
  { assume, weights }: { assume: Table; weights?: Table },
  [state = "", name = "", next]: string[],
  put: (change: { assume: Table } | { weights: Table }) => Edit,
): BoundBox | undefined {
  if (name === "weights" && weights && next !== undefined) {
    return inTable({ label: `Weight of ${next}`, kind: "number" }, weights, state, next, (weights) => put({ weights }));
  }
  return inTable(ownValue<Box>(assumptionBoxes, name), assume, state, name, (assume) => put({ assume }));
}

function inLoad({ load, edit }: LoadSlot, [field = "", ...rest]: string[]): BoundBox | undefined {
  const [name = ""] = rest;
  if (field === "assume") return assumptionAt(load, rest, (change) => edit(change as { assume: Table }));
  if (field === "serviceLimits") {
    const [, box = ""] = rest;
    return inTable(ownValue(serviceLimitBoxes, box), load.serviceLimits, name, box, (serviceLimits) =>
      edit({ serviceLimits }),
    );
  }
  if (field === "unitsPerCall")
    return among(unitBoxesOf({ [name]: "" }), name, load.unitsPerCall, (unitsPerCall) => edit({ unitsPerCall }));
  if (field === "retry") return among(backoffBoxes, name, load.backoff, (backoff) => edit({ backoff }));
  if (field !== "arrivals") return among(settingBoxes(load), field, load.settings, (settings) => edit({ settings }));
  const boxes = { ...shapeBoxes[load.shape].boxes, ...startBoxes };
  const boxName = load.shape === "spike" && name === "perSecond" ? "betweenSpikes" : name;
  return among(boxes, boxName, load.arrivals, (arrivals) => edit({ arrivals }));
}

function inOtherMachine(scenario: Scenario, [label = "", ...rest]: string[]): BoundBox | undefined {
  const { machineLabel, otherMachines } = scenario;
  if (label === machineLabel) return assumptionAt(scenario, rest, (change) => change);
  const machine = ownValue(otherMachines, label) ?? blankMachine;
  return assumptionAt(machine, rest, (change) => ({
    otherMachines: { ...otherMachines, [label]: { ...machine, ...change } },
  }));
}

function alongsideAt(scenario: Scenario, index: number, [field = "", ...rest]: string[]): BoundBox | undefined {
  const { otherMachines } = scenario;
  const [label = ""] = loadsAlongside(scenario)[index] ?? [];
  const machine = ownValue(otherMachines, label);
  if (!machine) return undefined;
  if (field === "assume" || field === "assumeIn")
    return inOtherMachine(scenario, field === "assume" ? [label, ...rest] : rest);
  const edit: LoadSlot["edit"] = (change) => ({
    otherMachines: { ...otherMachines, [label]: { ...machine, load: { ...machine.load, ...change } } },
  });
  return inLoad({ load: machine.load, edit }, [field, ...rest]);
}

function ownQuotaAt({ ownQuotas }: Scenario, [id = "", field]: string[]): BoundBox | undefined {
  const boxes = Object.entries(ownValueBoxes).filter(([, box]) => box.field === field);
  const [name, box] = boxes.find(([name]) => ownValue(ownQuotas, id)?.[name]) ?? boxes[0] ?? [""];
  return inTable(box, ownQuotas, id, name, (ownQuotas) => ({ ownQuotas }));
}

/** Undefined when no box fills that field. */
export function boxAt(scenario: Scenario, subject: Subject, path: Path): BoundBox | undefined {
  const [root = "", ...rest] = simulatePath(path).map(String);
  const { traffic } = scenario;
  switch (root) {
    case "assume":
      return assumptionAt(scenario, rest, (change) => change);
    case "assumeIn":
      return inOtherMachine(scenario, rest);
    case "quotas":
      return ownQuotaAt(scenario, rest);
    case "sfn":
    case "swf":
      return among(boxesOf(planGroups[root]), rest[0] ?? "", traffic.plan[root], (typed) => ({
        traffic: { ...traffic, plan: { ...traffic.plan, [root]: typed } },
      }));
    case "loads": {
      const [index, ...field] = rest;
      // The editor's workflow keeps these outside its load.
      if (index === "0" && ["assume", "assumeIn", "inputBytes"].includes(field[0] ?? ""))
        return boxAt(scenario, subject, field);
      const slot = [subjectSlot(scenario, subject), ...otherSlots(scenario)][Number(index)];
      return slot ? inLoad(slot, field) : alongsideAt(scenario, Number(index) - 1 - traffic.others.length, field);
    }
  }
  const name = (root === "targetSeconds" ? "wishedSeconds" : root) as keyof typeof executionBoxes;
  const box = ownValue<Box>(executionBoxes, name);
  if (box) return { box, value: scenario[name], edit: (typed) => ({ [name]: typed }) };
  return among(questionBoxes, root, traffic.questions, (questions) => ({ traffic: { ...traffic, questions } }));
}

/** Why the engine rejected a request, with the field called by the label of its box. */
export function describeRejection(
  scenario: Scenario,
  subject: Subject,
  error: { message: string; field?: Path; problem?: string },
): string {
  const { message, field = [], problem } = error;
  const label = boxAt(scenario, subject, field)?.box.label;
  if (!label || !problem) return message;
  const owner = field.findIndex((step) => step === "assume" || step === "quotas");
  const row = field[0] === "assumeIn" ? field[2] : owner >= 0 ? field[owner + 1] : undefined;
  return `“${label}”${row === undefined ? "" : ` of ${row}`} ${problem}`;
}

/** The assumptions that the user has given and no other card shows. The engine no longer lists those. */
export function givenAssumptions(scenario: Scenario, subject: Subject): Array<{ label: string; path: Path }> {
  return [subjectSlot(scenario, subject), ...otherSlots(scenario)].flatMap(({ load }, index) => {
    const owner = index === 0 ? "" : `${otherLoadName(load, index - 1)}: `;
    const settings = Object.entries(surroundingBoxes).map(([name, { label }]) => ({
      label: owner + label,
      path: ["loads", index, name],
    }));
    const states = Object.entries(load.assume).flatMap(([state, typed]) =>
      Object.keys(typed).map((knob) => ({
        label: `${owner}${ownValue<Box>(assumptionBoxes, knob)?.label} of ${state}`,
        path: ["loads", index, "assume", state, knob],
      })),
    );
    const limits = Object.entries(load.serviceLimits).flatMap(([service, typed]) =>
      Object.keys(typed).map((box) => ({
        label: `${owner}${service}: ${serviceLimitBoxes[box]?.label}`,
        path: ["loads", index, "serviceLimits", service, box],
      })),
    );
    const units = Object.entries(unitBoxesOf(load.unitsPerCall)).map(([state, { label }]) => ({
      label: owner + label,
      path: ["loads", index, "unitsPerCall", state],
    }));
    return [...settings, ...states, ...limits, ...units].filter(({ path }) => boxAt(scenario, subject, path)?.value);
  });
}

export function assumedText({ value }: Pick<Assumed, "value">, box?: Box): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  const isTime = box && "kind" in box && (box.kind === "seconds" || box.kind === "range");
  return typeof value === "number" ? value.toLocaleString("en-US") + (isTime ? " s" : "") : value;
}
