// What a command is given: an input, with the options typed into its boxes.
import type { Engine, Headline } from "../engine/index.ts";
import { withLearned } from "../scenario/learned.ts";
import { chooseMachine, labelsOf } from "../scenario/machines.ts";
import { withPastedQuotas } from "../scenario/own-quotas.ts";
import { filesOf } from "../scenario/project.ts";
import { readAccount } from "../scenario/requests/load.ts";
import { type Read, readFootprintRequest, textOf } from "../scenario/requests/workflow.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { Unopenable } from "../scenario/stored/readers.ts";
import type { Source } from "./disk/source.ts";
import type { Input } from "./input.ts";
import { type OptionName, type Options, refuseOptions } from "./options.ts";
import { findingLines, type Located, locate } from "./output/places.ts";
import { warn } from "./output/terminal.ts";
import { overrideAssumptions, overrideMachine, overrideWorkflow, readAssume, subjectOf } from "./overrides.ts";

const workflowOptions: OptionName[] = ["type", "machine", "assume", "history"];

/** What holds for every file of one run. */
export interface Setting {
  engine: Engine;
  options: Options;
  /** The files that options name. */
  account?: Source;
  input?: Source;
  results?: Source;
  replay?: Source;
  histories: Source[];
  items: Array<[state: string, file: Source]>;
}

export interface Job extends Setting, Input {}

export interface Report {
  /** For --json. */
  reply: object;
  findings: Located[];
  verdict: Headline["verdict"];
  /** For `check`, the last one sums them up. */
  lines: string[];
  diff?: string;
  /** An exit status that the verdict does not explain. */
  status?: number;
}

export interface Command {
  /** Besides those that every command takes. */
  takes: OptionName[];
  /** The mildest verdict that fails with --strict. */
  strictFrom?: Headline["verdict"];
  /** It is about every machine, or chooses one for itself. */
  coversAll?: boolean;
  run: (job: Job) => Promise<Report>;
}

export function unblocked<Value>({ value, obstacle }: Read<Value>): Value {
  if (obstacle) throw new Error(obstacle.message);
  return value;
}

export const now = (): string => new Date().toISOString();

async function withAccount({ engine, options, scenario, form, config }: Job, account: Source): Promise<Scenario> {
  const stated = form === "scenario" ? scenario.region : config?.config.region;
  const reply = await engine.quotas({ text: account.text, region: options.region ?? stated });
  warn(findingLines(locate(reply.findings, () => account)));
  if (reply.findings.some(({ level }) => level === "refused")) throw new Error(`${account.name} cannot be used.`);
  return { ...scenario, ...withPastedQuotas(scenario, reply) };
}

async function withHistories({ engine, scenario, histories }: Job): Promise<Scenario> {
  const reply = await engine.learn({
    ...readAccount(scenario),
    ...textOf(scenario),
    histories: histories.map(({ text }) => text),
  });
  warn(reply.histories.map(({ history, sentence }) => `${histories[history]?.name}: ${sentence}`));
  const unused = reply.histories.find(({ used }) => !used);
  if (unused) throw new Error(`--history ${histories[unused.history]?.name} cannot be used.`);
  return { ...scenario, ...withLearned(scenario, reply) };
}

/** For the chosen machine, why each of these assumptions would be passed over. */
export async function unusedAssumptions<Entry extends { state: string; knob?: string }>(
  { engine, scenario }: Pick<Job, "engine" | "scenario">,
  entries: Entry[],
): Promise<Array<Entry & { why: string }>> {
  if (entries.length === 0) return [];
  const { states } = await engine.footprint(unblocked(readFootprintRequest(scenario)));
  // A text with a fault has no states, and that fault is what must be said.
  return (states.length > 0 ? entries : []).flatMap((entry) => {
    const { state, knob } = entry;
    const accepted: string[] | undefined = states.find(({ name }) => name === state)?.accepts;
    if (!accepted) return { ...entry, why: `names "${state}", but no state is called that.` };
    if (!knob || accepted.includes(knob)) return [];
    return {
      ...entry,
      why: `cannot set ${knob} of "${state}", which takes ${accepted.join(", ") || "no assumption"}.`,
    };
  });
}

/** `LABEL/STATE` is a state of that machine, unless the chosen one has a state of that very name. */
async function withAssumptions(job: Job): Promise<Scenario> {
  const { engine, options, survey } = job;
  const labels = labelsOf(survey.machines);
  const typed = options.assume?.map(readAssume) ?? [];
  const slashed = typed.flatMap(({ state }) => (state.includes("/") ? { state } : []));
  const foreign = new Set((await unusedAssumptions(job, slashed)).map(({ state }) => state));
  const labelOf = (state: string) =>
    foreign.has(state) ? labels.find((label) => state.startsWith(`${label}/`)) : undefined;
  let { scenario } = job;
  for (const label of new Set(typed.map(({ state }) => labelOf(state)))) {
    const entries = typed
      .filter(({ state }) => labelOf(state) === label)
      .map((entry) => (label ? { ...entry, state: entry.state.slice(label.length + 1) } : entry));
    const chosen = { ...scenario, ...(label && chooseMachine(scenario, survey.machines, labels.indexOf(label))) };
    const assumed = overrideAssumptions(chosen, entries);
    // The engine passes over an assumption that fits no state, as the page keeps those of an earlier text.
    const [unused] = await unusedAssumptions({ engine, scenario: assumed }, entries);
    const hint = !label && labels.length > 1 ? " For a state of another machine, write LABEL/STATE." : "";
    if (unused) throw new Error(`--assume ${unused.why}${hint}`);
    scenario = { ...assumed, ...chooseMachine(assumed, survey.machines, job.scenario.machine) };
  }
  return scenario;
}

function warnOfOtherMachines({ name, survey: { machines }, scenario }: Job): void {
  if (machines.length < 2) return;
  const choices = machines.map(({ label }, index) => (label ? `${index} for ${label}` : index)).join(", ");
  const used = scenario.machine === 0 ? "the first" : scenario.machineLabel;
  warn([`flowquota: ${name} holds ${machines.length} definitions, and ${used} is used. --machine takes ${choices}.`]);
}

function refuseUnfitOptions({ takes }: Command, { options, scenario, form, survey }: Job): void {
  const blank = Object.values(filesOf(scenario)).every((text) => text.trim() === "");
  if (takes.includes("bucket") && subjectOf(scenario, options) === "calls") {
    refuseOptions(options, (option) => workflowOptions.includes(option), "plain calls");
    if (form !== "scenario" && !blank) throw new Error("--bucket stands in place of a workflow.");
  } else if (form !== "file" && blank) {
    throw new Unopenable("holds no workflow.");
  }
  if (options.type && survey.kind === "outline") throw new Error("--type does not apply to an SWF outline.");
}

export async function openJob(command: Command, setting: Setting, input: Input): Promise<Job> {
  const { options, account } = setting;
  const job = { ...setting, ...input };
  refuseUnfitOptions(command, job);
  job.scenario = overrideMachine(job.scenario, job.survey.machines, options);
  job.scenario = overrideWorkflow(job.scenario, options, command.coversAll);
  if (account) job.scenario = await withAccount(job, account);
  if (setting.histories.length > 0) job.scenario = await withHistories(job);
  job.scenario = await withAssumptions(job);
  const isAboutOne = !command.coversAll || options.assume || options.history;
  if (isAboutOne && input.form !== "scenario" && !options.machine) warnOfOtherMachines(job);
  return job;
}
