// What each view of the element shows of a scenario. A snippet is built from this list, and holds nothing else.

import type { Engine } from "../engine/types/calls.ts";
import { shapeBoxes, startBoxes } from "./boxes/load-boxes.ts";
import { inputNames } from "./machines.ts";
import { filterKeys, mapValues, pick } from "./records.ts";
import { settingBoxes } from "./requests/load.ts";
import { blankMachine, type Edit, type MachineInputs, type Page, type Scenario } from "./scenario.ts";
import { blankLoad, defaultTraffic, type Traffic, type TypedLoad } from "./traffic.ts";

/** The whole calculator, one of its pages alone, or a compact view. */
export type View = "calculator" | Page | "check" | "bucket";

interface Shown {
  fields: Array<keyof Scenario>;
  /** Of each machine. */
  inputs?: Array<keyof MachineInputs>;
  traffic?: Array<Exclude<keyof Traffic, "questions">>;
  questions?: string[];
}

const check = {
  fields: ["service", "text", "file", "files", "machine", "machineLabel", "ignored", "action", "transitionSeconds"],
  inputs: ["type", "assume", "weights", "inputBytes", "learned"],
} satisfies Shown;

const pages = {
  workflow: {
    fields: [...check.fields, "open", "loadsTogether"],
    inputs: inputNames,
    traffic: ["workflow", "others"],
    questions: ["seed", "targetPerSecond"],
  },
  rate: { fields: [], traffic: ["calls", "others"], questions: ["seed", "backlog", "failedAfterSeconds"] },
  names: { fields: ["names", "nameKind"] },
  account: { fields: [], traffic: ["planned", "plan"] },
  quotas: { fields: ["quotaSearch", "quotaService"] },
} satisfies Record<Page, Shown>;

const everyPage: Shown[] = Object.values(pages);

const shownBy: Record<View, Shown> = {
  ...pages,
  check,
  // The seed has no box here, but without it random arrivals would give the reader another answer.
  bucket: { fields: [], traffic: ["calls"], questions: ["seed"] },
  calculator: {
    fields: ["page", ...everyPage.flatMap(({ fields }) => fields)],
    inputs: inputNames,
    traffic: everyPage.flatMap(({ traffic = [] }) => traffic),
    questions: everyPage.flatMap(({ questions = [] }) => questions),
  },
};

/** A load keeps the boxes of every shape and way of retrying that was tried, and shows those of the present one. */
function shownOfLoad(load: TypedLoad): TypedLoad {
  const arrivalBoxes = { ...shapeBoxes[load.shape].boxes, ...startBoxes };
  const settings = settingBoxes(load);
  return {
    ...load,
    ...(load.bucket !== "" && pick(blankLoad, ["text", "machine", "assume", "serviceLimits", "unitsPerCall"])),
    arrivals: { ...blankLoad.arrivals, ...filterKeys(load.arrivals, (box) => box in arrivalBoxes) },
    backoff: load.retry === "custom" ? load.backoff : blankLoad.backoff,
    settings: filterKeys(load.settings, (box) => box in settings),
  };
}

function shownOfTraffic(view: View, { traffic }: Scenario): Traffic {
  const { traffic: parts = [], questions = [] } = shownBy[view];
  const { workflow, calls, others, planned, plan } = { ...defaultTraffic, ...pick(traffic, parts) };
  return {
    workflow: shownOfLoad(workflow),
    calls: shownOfLoad(calls),
    others: others.map(shownOfLoad),
    questions: filterKeys(traffic.questions, (name) => questions.includes(name)),
    planned,
    plan: { ...defaultTraffic.plan, [planned]: plan[planned] },
  };
}

function shownOfMachines(view: View, scenario: Scenario): Edit {
  const { inputs, traffic = [] } = shownBy[view];
  if (!inputs) return {};
  const otherMachines = mapValues(scenario.otherMachines, (machine) => ({
    ...blankMachine,
    ...pick(machine, inputs),
    ...(traffic.includes("workflow") && { load: shownOfLoad(machine.load), targetPerSecond: machine.targetPerSecond }),
  }));
  return { ...pick(scenario, inputs), otherMachines };
}

/** The view of one bucket has the own values of only those quotas that its calls draw on. */
async function shownOfQuotas(engine: Engine, view: View, { ownQuotas, traffic }: Scenario): Promise<Edit> {
  if (view !== "bucket") return { ownQuotas };
  const { bucket } = traffic.calls;
  const { headroom } = await engine.capacity({ load: { bucket, executions: 1 } });
  return { ownQuotas: filterKeys(ownQuotas, (id) => id === bucket || headroom.some(({ quota }) => quota === id)) };
}

export async function shownOf(engine: Engine, view: View, scenario: Scenario): Promise<Edit> {
  return {
    ...pick(scenario, [...shownBy[view].fields, "region"]),
    ...(await shownOfQuotas(engine, view, scenario)),
    ...shownOfMachines(view, scenario),
    ...(shownBy[view].traffic && { traffic: shownOfTraffic(view, scenario) }),
  };
}
