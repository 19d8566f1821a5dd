// Types the options into a scenario's boxes, so that the calculator's own code builds every request.

import type { CheckedMachine, WorkflowType } from "../engine/index.ts";
import { assumptionBoxes, boxNames } from "../scenario/boxes/assumption-boxes.ts";
import { type Box, readBox } from "../scenario/boxes/box.ts";
import { shapeBoxes } from "../scenario/boxes/load-boxes.ts";
import { type NumberKind, readNumber } from "../scenario/boxes/read-number.ts";
import { subjectSlot } from "../scenario/edits.ts";
import { chooseMachine, labelsOf } from "../scenario/machines.ts";
import { mapValues, ownValue } from "../scenario/records.ts";
import type { Subject } from "../scenario/requests/load.ts";
import { type Scenario, type TypedFields, withField } from "../scenario/scenario.ts";
import { arriving } from "../scenario/traffic.ts";
import { labelFor } from "./config.ts";
import type { OptionName, Options } from "./options.ts";

const arrivalOptions = [
  { option: "burst", box: "burst", kind: "count" },
  { option: "per-second", box: "perSecond", kind: "rate" },
  { option: "seconds", box: "seconds", kind: "seconds" },
] as const;

export function numberOf(options: Options, name: OptionName, kind: NumberKind): number | undefined {
  const { value, problem } = readNumber(`${options[name] ?? ""}`, kind);
  if (problem) throw new Error(`--${name} ${options[name]} cannot be read. ${problem}`);
  return value;
}

/** The option as it was typed, once it is known to be readable. */
export function typedOf(options: Options, name: OptionName, kind: NumberKind): string | undefined {
  return numberOf(options, name, kind) === undefined ? undefined : `${options[name]}`;
}

export interface Assume {
  state: string;
  knob: string;
  value: string;
}

/** A state's name may itself hold dots and equals signs, so the last ones count. */
export function readAssume(typed: string): Assume {
  const [, state, knob, value] = /^(.+)\.(\w+)=\s*([^=\s][^=]*)$/s.exec(typed) ?? [];
  if (!state || !knob || !value) throw new Error(`--assume takes STATE.KNOB=VALUE, not "${typed}".`);
  const box = ownValue<Box>(assumptionBoxes, knob);
  const problem = box ? readBox(box, value).problem : `The knobs are ${boxNames.join(", ")}.`;
  if (problem) throw new Error(`--assume ${typed} cannot be read. ${problem}`);
  return { state, knob, value };
}

/** A label comes before a position, since a label may be a number. */
export function overrideMachine(scenario: Scenario, machines: CheckedMachine[], { machine }: Options): Scenario {
  if (machine === undefined || machines.length === 0) return scenario;
  const labels = labelsOf(machines);
  const index = labels.indexOf(labelFor(machine, machines) ?? labels[Number(machine)] ?? "");
  if (index < 0)
    throw new Error(`--machine takes a number from 0 to ${labels.length - 1}, or one of ${labels.join(", ")}.`);
  return { ...scenario, ...chooseMachine(scenario, machines, index) };
}

function typeOf(options: Options): WorkflowType | undefined {
  const type = options.type?.toUpperCase();
  if (type === undefined || type === "STANDARD" || type === "EXPRESS") return type;
  throw new Error(`--type takes STANDARD or EXPRESS, not "${options.type}".`);
}

export function overrideWorkflow(scenario: Scenario, options: Options, coversAll = false): Scenario {
  const type = typeOf(options);
  return {
    ...scenario,
    type: type ?? scenario.type,
    otherMachines:
      type && coversAll && !options.machine
        ? mapValues(scenario.otherMachines, (machine) => ({ ...machine, type }))
        : scenario.otherMachines,
    region: options.region ?? scenario.region,
    action: options.action ?? scenario.action,
    executionsPerMonth: typedOf(options, "per-month", "count") ?? scenario.executionsPerMonth,
  };
}

export function overrideAssumptions(scenario: Scenario, typed: Assume[]): Scenario {
  const assume = typed.reduce((table, { state, knob, value }) => withField(table, state, knob, value), scenario.assume);
  return { ...scenario, assume };
}

/** The load that `simulate` and `capacity` are about. */
export function subjectOf(scenario: Scenario, options: Options): Subject {
  return options.bucket || scenario.page === "rate" ? "calls" : "workflow";
}

export function overrideLoad(scenario: Scenario, subject: Subject, options: Options): Scenario {
  const { load, edit } = subjectSlot(scenario, subject);
  return { ...scenario, ...edit({ bucket: options.bucket ?? load.bucket, retry: options.retry ?? load.retry }) };
}

/** A saved load keeps its shape if that has a box for each option. Otherwise the options must describe a whole one. */
export function overrideArrivals(scenario: Scenario, subject: Subject, options: Options, saved: boolean): Scenario {
  const given = arrivalOptions.filter(({ option, kind }) => numberOf(options, option, kind) !== undefined);
  const typed: TypedFields = Object.fromEntries(given.map(({ option, box }) => [box, `${options[option]}`]));
  const { load, edit } = subjectSlot(scenario, subject);
  const keepsShape = saved && given.every(({ box }) => box in shapeBoxes[load.shape].boxes);
  const shape = keepsShape
    ? load.shape
    : (["burst", "steady"] as const).find(
        (whole) => `${Object.keys(shapeBoxes[whole].boxes)}` === `${Object.keys(typed)}`,
      );
  if (!shape) throw new Error("Give either --burst, or --per-second with --seconds.");
  return { ...scenario, ...edit(arriving(load, shape, typed)), underLoad: true };
}
