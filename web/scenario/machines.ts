// Each machine of a text or project has inputs of its own. The chosen one's are in the scenario's own fields.

import type { CheckedMachine } from "../engine/types/check.ts";
import { filterKeys, ownValue, pick, sameJson } from "./records.ts";
import {
  blankInputs,
  blankMachine,
  type Edit,
  type MachineInputs,
  type OtherMachine,
  type Scenario,
} from "./scenario.ts";

type Labelled = Pick<CheckedMachine, "label">;

/** In `otherMachines`, until the machines are known: what format 1 held for all the machines of a text at once. */
export const everyMachine = "*";

export const inputNames = Object.keys(blankInputs) as Array<keyof MachineInputs>;

/** A machine with no label, or with that of an earlier one, goes by its position. */
export function labelsOf(machines: Labelled[]): string[] {
  const labels = new Set<string>();
  for (const [index, { label }] of machines.entries())
    labels.add(label && !labels.has(label) ? label : `#${index + 1}`);
  return [...labels];
}

/** The engine knows a machine by this, unlike by a position or before the machines are known. */
export function isOwnLabel(label: string): boolean {
  return label !== "" && label !== everyMachine && !/^#\d+$/.test(label);
}

export function labelledOthers({ otherMachines }: Scenario): Array<[label: string, machine: OtherMachine]> {
  return Object.entries(otherMachines).filter(([label]) => isOwnLabel(label));
}

export const hasLoad = ({ underLoad, targetPerSecond }: OtherMachine): boolean => underLoad || targetPerSecond !== "";

export function chosenMachine(scenario: Scenario): OtherMachine {
  const { workflow: load, questions } = scenario.traffic;
  return { ...pick(scenario, inputNames), load, targetPerSecond: questions.targetPerSecond ?? "" };
}

/** Makes these the inputs of the chosen machine. */
export function withInputs({ traffic }: Scenario, { load, targetPerSecond, ...inputs }: OtherMachine): Edit {
  const questions = filterKeys(traffic.questions, (name) => name !== "targetPerSecond");
  return {
    ...inputs,
    traffic: { ...traffic, workflow: load, questions: { ...questions, ...(targetPerSecond && { targetPerSecond }) } },
  };
}

/** Puts the chosen machine's inputs aside, and takes up those of another. */
export function chooseLabel(scenario: Scenario, label: string): Edit {
  const { machineLabel: left, otherMachines } = scenario;
  if (label === left) return {};
  return {
    ...withInputs(scenario, ownValue(otherMachines, label) ?? blankMachine),
    machineLabel: label,
    otherMachines: filterKeys({ ...otherMachines, [left]: chosenMachine(scenario) }, (other) => other !== label),
  };
}

export function chooseMachine(scenario: Scenario, machines: Labelled[], machine: number): Edit {
  const labels = labelsOf(machines);
  const [machineLabel, label] = [scenario.machineLabel || labels[scenario.machine], labels[machine]];
  if (label === undefined || machineLabel === undefined || label === machineLabel) return {};
  return { ...chooseLabel({ ...scenario, machineLabel }, label), machine };
}

function findChosen(scenario: Scenario, machines: Labelled[]): Edit {
  const labels = labelsOf(machines);
  if (labels.includes(scenario.machineLabel)) return { machine: labels.indexOf(scenario.machineLabel) };
  const machine = scenario.machine < labels.length ? scenario.machine : 0;
  const machineLabel = labels[machine] ?? "";
  const known = ownValue(scenario.otherMachines, machineLabel);
  if (scenario.machineLabel === "") return { machine, machineLabel, ...(known && withInputs(scenario, known)) };
  // A new label may be the old one retyped, so it keeps the numbers. A type chosen earlier must not overrule its own.
  return known ? chooseMachine(scenario, machines, machine) : { machine, machineLabel, type: "" };
}

/**
 * Keeps the choice on the same machine, and each machine's inputs its own, after a change of the text. Empty when
 * nothing needs to change, and for half-typed text, which has no machines.
 */
export function followMachines(scenario: Scenario, machines: Labelled[]): Edit {
  if (machines.length === 0) return {};
  const chosen = findChosen(scenario, machines);
  const { machineLabel = scenario.machineLabel, otherMachines: known = scenario.otherMachines } = chosen;
  const fresh = ownValue(known, everyMachine) ?? blankMachine;
  // Every machine is listed, so that one that stays when the chosen one goes is not taken for its new name.
  const all = {
    ...Object.fromEntries(labelsOf(machines).map((label) => [label, fresh])),
    ...filterKeys(known, (label) => label !== everyMachine && !sameJson(known[label], blankMachine)),
  };
  const edit = { ...chosen, otherMachines: filterKeys(all, (label) => label !== machineLabel) };
  const unchanged = (key: string): boolean => sameJson(edit[key as keyof Edit], scenario[key as keyof Scenario]);
  return filterKeys<unknown>(edit, (key) => !unchanged(key));
}
