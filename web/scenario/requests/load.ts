// Turns the typed traffic into requests for `simulate`, `capacity` and `pace`.

import type { CapacityRequest } from "../../engine/types/capacity.ts";
import type { AccountFields } from "../../engine/types/common.ts";
import type { PaceRequest } from "../../engine/types/pace.ts";
import type { Arrivals, ExecutionLoad, Load, SimulateRequest } from "../../engine/types/simulate.ts";
import { assumptionBoxes, lowerBoundsIn } from "../boxes/assumption-boxes.ts";
import type { Boxes } from "../boxes/box.ts";
import {
  backoffBoxes,
  callBoxes,
  otherWorkflowBoxes,
  questionBoxes,
  retryBudgetBoxes,
  serviceLimitBoxes,
  shapeBoxes,
  startBoxes,
  surroundingBoxes,
  unitBoxesOf,
} from "../boxes/load-boxes.ts";
import { type Asked, ask, Blocked, readBoxes } from "../boxes/read-boxes.ts";
import { readNumber } from "../boxes/read-number.ts";
import { chooseLabel, hasLoad, labelledOthers } from "../machines.ts";
import { mapValues, unlessEmpty } from "../records.ts";
import type { Scenario } from "../scenario.ts";
import { arriving, type TypedLoad } from "../traffic.ts";
import { ownQuotasOf, readFootprintRequest } from "./workflow.ts";

/** The load that a view is about. The account's other loads run beside it. */
export type Subject = "workflow" | "calls";

export function otherLoadName(load: TypedLoad, index: number): string {
  return load.name.trim() || `Other load ${index + 1}`;
}

/** The settings that apply to a load as it now stands. */
export function settingBoxes({ bucket, retry, text }: TypedLoad): Boxes {
  return {
    ...(text !== "" && otherWorkflowBoxes),
    ...(retry !== "none" && retryBudgetBoxes),
    ...(bucket === "" ? surroundingBoxes : callBoxes),
  };
}

export function readArrivals({ shape, arrivals }: TypedLoad): Arrivals {
  const { betweenSpikes, ...fields } = readBoxes({ ...shapeBoxes[shape].boxes, ...startBoxes }, arrivals);
  return {
    ...fields,
    ...(betweenSpikes !== undefined && { perSecond: betweenSpikes }),
    ...(shape === "poisson" && { poisson: true }),
  } as Arrivals;
}

function readCalledServices({ serviceLimits, unitsPerCall }: TypedLoad): object {
  return {
    serviceLimits: unlessEmpty(mapValues(serviceLimits, (typed) => readBoxes(serviceLimitBoxes, typed))),
    unitsPerCall: unlessEmpty(readBoxes(unitBoxesOf(unitsPerCall), unitsPerCall)),
  };
}

export function readOffer(load: TypedLoad): object {
  return {
    retry: load.retry === "custom" ? readBoxes(backoffBoxes, load.backoff) : load.retry,
    ...readBoxes(settingBoxes(load), load.settings),
    ...(load.bucket === "" && readCalledServices(load)),
  };
}

function readOtherWorkflow({ text, machine, assume }: TypedLoad): object {
  if (text.trim() === "") throw new Blocked("Paste its definition, or remove it.");
  const states = mapValues(assume, (typed) => ({ ...readBoxes(assumptionBoxes, typed), ...lowerBoundsIn(typed) }));
  return { text, machine, assume: states };
}

/** The other machines' loads, by label. A target rate stands for a minute at that rate. */
export function loadsAlongside(scenario: Scenario): Array<[label: string, load: TypedLoad]> {
  const loaded = labelledOthers(scenario).filter(([, machine]) => scenario.loadsTogether && hasLoad(machine));
  return loaded.map(([label, { load, underLoad, targetPerSecond }]) => [
    label,
    underLoad ? load : arriving(load, "steady", { perSecond: targetPerSecond, seconds: "1 min" }),
  ]);
}

function readAlongside(scenario: Scenario): ExecutionLoad[] {
  return loadsAlongside(scenario).map(([label, load]) => {
    const chosen = { ...scenario, ...chooseLabel(scenario, label) };
    return { name: label, ...readSubject(chosen, "workflow"), machine: label, arrivals: readArrivals(load) };
  });
}

function readOthers(scenario: Scenario): Load[] {
  return [...readTypedOthers(scenario), ...readAlongside(scenario)];
}

/** For `answer`, which has the project already. A copy of it in each load would be read once for each. */
export function readBackground(scenario: Scenario): Load[] {
  const alongside = readAlongside(scenario).map(({ text, files, type, typeIn, ...load }) => load);
  return [...readTypedOthers(scenario), ...alongside];
}

function readTypedOthers(scenario: Scenario): Load[] {
  return scenario.traffic.others.map((load, index) => {
    const name = otherLoadName(load, index);
    const { request, blocked } = ask(() => ({
      name,
      ...(load.bucket ? { bucket: load.bucket } : readOtherWorkflow(load)),
      ...readOffer(load),
      arrivals: readArrivals(load),
    }));
    if (blocked) throw new Blocked(`${name}: ${blocked}`);
    return request as Load;
  });
}

function readSubject(scenario: Scenario, subject: Subject): CapacityRequest["load"] {
  const load = scenario.traffic[subject];
  if (subject === "calls") return { bucket: load.bucket, ...readOffer(load) };
  const { value, obstacle } = readFootprintRequest(scenario);
  if (obstacle) throw new Blocked(obstacle.message);
  const { region, quotas, transitionSeconds, targetSeconds, ...workflow } = value;
  return { ...workflow, ...readOffer(load) };
}

export function readAccount(scenario: Scenario): AccountFields {
  const { value, obstacle } = ownQuotasOf(scenario);
  if (obstacle) throw new Blocked(obstacle.message);
  return { region: scenario.region, quotas: value };
}

function readSetting(scenario: Scenario): AccountFields & { transitionSeconds?: number } {
  const { value, problem } = readNumber(scenario.transitionSeconds, "seconds");
  if (problem) throw new Blocked(`The time per transition cannot be read. ${problem}`);
  return { ...readAccount(scenario), transitionSeconds: value };
}

export function readQuestion(scenario: Scenario, name: keyof typeof questionBoxes): number | undefined {
  return readBoxes({ [name]: questionBoxes[name] }, scenario.traffic.questions)[name] as number | undefined;
}

export function askSimulate(scenario: Scenario, subject: Subject): Asked<SimulateRequest> {
  return ask(() => {
    const load = { ...readSubject(scenario, subject), arrivals: readArrivals(scenario.traffic[subject]) };
    return { ...readSetting(scenario), loads: [load, ...readOthers(scenario)], seed: readQuestion(scenario, "seed") };
  });
}

/** The target is the typed rate, or else what the subject's own arrivals need. */
export function askCapacity(scenario: Scenario, subject: Subject): Asked<CapacityRequest> {
  return ask(() => {
    const targetPerSecond = subject === "workflow" ? readQuestion(scenario, "targetPerSecond") : undefined;
    return {
      ...readSetting(scenario),
      load: readSubject(scenario, subject),
      background: readOthers(scenario),
      ...(targetPerSecond === undefined
        ? { targetArrivals: ask(() => readArrivals(scenario.traffic[subject])).request }
        : { targetPerSecond }),
    };
  });
}

export function askBackwards(scenario: Scenario): Asked<PaceRequest | undefined> {
  return ask(() => {
    const [backlog, failedAfterSeconds] = [
      readQuestion(scenario, "backlog"),
      readQuestion(scenario, "failedAfterSeconds"),
    ];
    if (backlog === undefined && failedAfterSeconds === undefined) return undefined;
    return { ...readAccount(scenario), bucket: scenario.traffic.calls.bucket, backlog, failedAfterSeconds };
  });
}
