// One `answer` covers every machine's definition and assumptions, but only the chosen machine's load and input.

import type { CheckedMachine, RequestError } from "../../engine/index.ts";
import type { AnswerReply } from "../../engine/types/answer.ts";
import { chooseMachine, chosenMachine, hasLoad, labelsOf } from "../../scenario/machines.ts";
import { filesOf, withFiles } from "../../scenario/project.ts";
import { filterKeys, ownValue } from "../../scenario/records.ts";
import { readAnswerRequest } from "../../scenario/requests/answer.ts";
import { loadsAlongside } from "../../scenario/requests/load.ts";
import type { OtherMachine } from "../../scenario/scenario.ts";
import { type Job, now, unblocked } from "../job.ts";

/** The positions of the machines whose inputs pass this test. An SWF outline counts as the first. */
export function machinesWith({ scenario, survey }: Job, test: (inputs: OtherMachine) => boolean): number[] {
  const labels = survey.machines.length > 0 ? labelsOf(survey.machines) : [scenario.machineLabel];
  return labels.flatMap((label, index) => {
    const inputs = label === scenario.machineLabel ? chosenMachine(scenario) : ownValue(scenario.otherMachines, label);
    return inputs && test(inputs) ? index : [];
  });
}

/** Only flowquota.json and options state a load that must hold. That of a saved scenario is for `simulate`. */
export function askAnswer({ engine, scenario, form, options, histories }: Job, fixes = false): Promise<AnswerReply> {
  const loaded = hasLoad(chosenMachine(scenario)) && (form !== "scenario" || options["per-second"] !== undefined);
  const texts = histories.length > 0 ? histories.map(({ text }) => text) : undefined;
  const scope = loaded ? "account" : "execution";
  const request = unblocked(readAnswerRequest(scenario, { startTime: now(), scope, histories: texts, fixes }));
  return engine.answer(request).catch((error: RequestError) => {
    if (`${error.field}` !== "background") throw error;
    throw new Error(
      `Too many machines have a load: the list of those beside one ${error.problem} Set "loadsTogether" to false.`,
    );
  });
}

/** These machines, and all that share a file with them. */
function neighbourhood(machines: CheckedMachine[], start: CheckedMachine[]): CheckedMachine[] {
  const paths = new Set(start.flatMap(({ files = [] }) => files));
  const reached = machines.filter(({ files = [] }) => files.some((path) => paths.has(path)));
  return reached.length > start.length ? neighbourhood(machines, reached) : reached;
}

/** With that machine chosen, and without the files that have no bearing on it, so that time does not grow with them. */
export function narrowedTo(job: Job, index: number): Job {
  const { machines } = job.survey;
  const scenario = { ...job.scenario, ...chooseMachine(job.scenario, machines, index) };
  const needed = [scenario.machineLabel, ...loadsAlongside(scenario).map(([label]) => label)];
  const kept = neighbourhood(
    machines,
    machines.filter(({ label = "" }) => needed.includes(label)),
  );
  const chosen = { ...job, scenario, histories: index === job.scenario.machine ? job.histories : [] };
  // A label would lose its path once the file that it clashes with is gone.
  if (kept.length === 0 || kept.some(({ label }) => label?.includes("#"))) return chosen;
  const paths = new Set(kept.flatMap(({ files = [] }) => files));
  const files = withFiles(
    filterKeys(filesOf(scenario), (path) => paths.has(path)),
    [...paths][0] ?? "",
  );
  const machine = kept.findIndex(({ label }) => label === scenario.machineLabel);
  return { ...chosen, scenario: { ...scenario, ...files, machine } };
}
