// Nothing is shared that its author cannot see. A scenario keeps things out of sight, in case they are wanted again.

import type { Engine } from "../engine/types/calls.ts";
import { everyMachine, followMachines, labelsOf } from "./machines.ts";
import { filesOf, isProject } from "./project.ts";
import { filterKeys, mapValues, ownValue, sameJson } from "./records.ts";
import { sourceOf } from "./requests/workflow.ts";
import { blankScenario, type MachineInputs, type Scenario } from "./scenario.ts";
import { serviceTitles } from "./services.ts";
import type { TypedLoad } from "./traffic.ts";

export interface Shareable {
  scenario: Scenario;
  /** Each completes "It leaves out". */
  leftOut: string[];
}

type Exists = (state: string) => boolean;

function aboutStates<Inputs extends MachineInputs>(inputs: Inputs, exists: Exists): Inputs {
  const { assume, weights, samples, learned } = inputs;
  const branches = (table: Inputs["weights"]) => mapValues(filterKeys(table, exists), (row) => filterKeys(row, exists));
  return {
    ...inputs,
    assume: filterKeys(assume, exists),
    weights: branches(weights),
    samples: filterKeys(samples, exists),
    learned: { ...learned, assume: filterKeys(learned.assume, exists), weights: branches(learned.weights) },
  };
}

/** A text with a fault has no states, and then those count that it mentions. */
async function statesOf(engine: Engine, scenario: Scenario, machine: number): Promise<Exists> {
  const { states } = await engine.footprint({ ...sourceOf(scenario), machine });
  const names = new Set(states.map(({ name }) => name));
  const texts = Object.values(filesOf(scenario));
  return (state) => (names.size > 0 ? names.has(state) : texts.some((text) => text.includes(state)));
}

async function withoutGoneStates(engine: Engine, scenario: Scenario, labels: string[]): Promise<Scenario> {
  const pruned = async <Inputs extends MachineInputs>(inputs: Inputs, index: number): Promise<Inputs> =>
    sameJson(
      inputs,
      aboutStates(inputs, () => false),
    )
      ? inputs
      : aboutStates(inputs, await statesOf(engine, scenario, index));
  const others = [];
  for (const [index, label] of labels.entries()) {
    const machine = ownValue(scenario.otherMachines, label);
    if (machine) others.push([label, await pruned(machine, index)]);
  }
  return {
    ...(await pruned(scenario, labels.length > 0 ? scenario.machine : 0)),
    otherMachines: Object.fromEntries(others),
  };
}

function withoutIdleSeries(scenario: Scenario): Scenario {
  const shown = (load: TypedLoad, isChosen = true): TypedLoad => ({
    ...load,
    arrivals: filterKeys(load.arrivals, (box) => box !== "series" || (isChosen && load.shape === "series")),
  });
  const { traffic, otherMachines } = scenario;
  return {
    ...scenario,
    traffic: {
      ...traffic,
      workflow: shown(traffic.workflow, scenario.underLoad),
      calls: shown(traffic.calls),
      others: traffic.others.map((load) => shown(load)),
    },
    otherMachines: mapValues(otherMachines, (machine) => ({
      ...machine,
      load: shown(machine.load, machine.underLoad),
    })),
  };
}

/** The file in the editor is in sight, and stays. Where no workflow can be found, no file is known to be unused. */
export async function withUsedFiles(engine: Engine, scenario: Scenario): Promise<Scenario> {
  const reply = isProject(scenario) ? await engine.check(sourceOf(scenario)).catch(() => undefined) : undefined;
  const used = new Set(reply?.files.used);
  return used.size === 0 ? scenario : { ...scenario, files: filterKeys(scenario.files, (path) => used.has(path)) };
}

/** What a link, an offline file or a snippet may hold. */
export async function shareable(engine: Engine, whole: Scenario, isReplaying = false): Promise<Shareable> {
  const { kind, machines } = await engine.check(sourceOf(whole));
  const followed = { ...whole, ...followMachines(whole, machines) };
  let scenario = { ...followed, otherMachines: filterKeys(followed.otherMachines, (label) => label !== everyMachine) };
  const leftOut = isReplaying ? ["the replay, so its verdict says nothing of that execution's data"] : [];
  const leave = (what: string, rest: Scenario): void => {
    if (!sameJson(rest, scenario)) leftOut.push(what);
    scenario = rest;
  };
  for (const service of ["sfn", "swf"] as const) {
    const parked = { ...scenario.parked, [service]: blankScenario.parked[service] };
    leave(`the ${serviceTitles[service]} text that is not in the editor now`, { ...scenario, parked });
  }
  leave("the files that no workflow uses", await withUsedFiles(engine, scenario));
  if (kind === "history")
    leave("the history in the editor, which may hold your customers' data", { ...scenario, text: "" });
  leave(
    "what was typed for states and machines that are no longer in the text",
    await withoutGoneStates(engine, scenario, labelsOf(machines)),
  );
  leave("a pasted time series that no load uses now", withoutIdleSeries(scenario));
  leave("the paths that flowquota.json excludes", { ...scenario, excluded: [] });
  return { scenario, leftOut };
}
