// Opens what the user named, a file or a folder, as the calculator would hold it.

import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { CheckReply, Engine } from "../engine/index.ts";
import { isTerraform } from "../engine/project-files.ts";
import { isConfig, withConfig } from "../scenario/config/apply.ts";
import { chooseMachine, followMachines } from "../scenario/machines.ts";
import { filesOf, withFiles } from "../scenario/project.ts";
import { ownValue } from "../scenario/records.ts";
import { checkOf } from "../scenario/requests/workflow.ts";
import { blankScenario, type Scenario } from "../scenario/scenario.ts";
import { isScenarioFile, readScenarioFile } from "../scenario/stored/scenario-file.ts";
import { type ConfigFile, findConfig, relabelled } from "./config.ts";
import { type Bounds, keyOf, moduleOf, type Project, readProject, textsOf } from "./disk/project.ts";
import { rootOf, shownPath } from "./disk/repository.ts";
import { readSource, type Source, standardInput } from "./disk/source.ts";
import { rulesOf, walk } from "./disk/walk.ts";

export interface Input {
  /** What the file or folder is called. */
  name: string;
  form: "file" | "folder" | "scenario";
  scenario: Scenario;
  /** Which machines and files there are. */
  survey: CheckReply;
  /** The text that a finding's `file` stands for. */
  sourceOf: (file?: string) => Source;
  config?: ConfigFile;
  /** All that `config` speaks of was read, so an entry that matches nothing is stale. */
  coversConfig?: boolean;
}

export interface Opener {
  engine: Engine;
  /** The one that --config names. */
  config?: ConfigFile;
  action?: string;
}

/** Places inside a scenario count from the start of that text, so they must not pass for places in the file. */
export const partOf = (name: string, part: string, text: string): Source => ({ name: `${name} (${part})`, text });

function settled(input: Input): Input {
  const { scenario, survey, config } = input;
  const followed = { ...scenario, ...followMachines(scenario, survey.machines) };
  const configured =
    config &&
    withConfig(followed, survey.machines.length > 0 ? relabelled(config.config, survey.machines) : config.config);
  return { ...input, scenario: { ...followed, ...configured } };
}

async function openScenario({ engine }: Opener, { name, text }: Source): Promise<Input> {
  let scenario: Scenario;
  try {
    scenario = readScenarioFile(text);
  } catch (error) {
    throw new Error(`${name} ${(error as Error).message}`);
  }
  const sourceOf = (file?: string): Source =>
    file === undefined
      ? partOf(name, "definition", scenario.text)
      : partOf(name, file, ownValue(filesOf(scenario), file) ?? "");
  return settled({ name, form: "scenario", scenario, survey: await engine.check(checkOf(scenario)), sourceOf });
}

/** `label` is what flowquota.json calls a workflow that is no state machine. */
export async function openText({ engine, action = "", config }: Opener, source: Source, label = ""): Promise<Input> {
  const survey = await engine.check({ text: source.text, action: action || undefined });
  const scenario = {
    ...blankScenario,
    text: source.text,
    action,
    machineLabel: survey.machines.length > 0 ? "" : label,
  };
  return settled({ name: source.name, form: "file", scenario, survey, sourceOf: () => source, config });
}

function asInput(name: string, form: Input["form"], { sources, survey }: Project, config?: ConfigFile): Input {
  const paths = new Set(survey.files.used);
  const used = new Map([...sources].filter(([path]) => paths.has(path)));
  const scenario = { ...blankScenario, ...withFiles(textsOf(used), survey.files.used[0] ?? "") };
  const sourceOf = (file = ""): Source => sources.get(file) ?? { name, text: "" };
  return settled({ name, form, scenario, survey, sourceOf, config });
}

function surroundingsOf(opener: Opener, folder: string): Bounds & { config?: ConfigFile } {
  const root = rootOf(folder);
  const config = opener.config ?? findConfig(folder, root);
  return { root, base: config?.folder ?? root, config };
}

function search(folder: string, root: string, config?: ConfigFile): ReturnType<typeof walk> {
  return walk(folder, root, config ? [rulesOf(config.folder, config.config.excluded)] : []);
}

/** One input for the folder, and one for each folder in it that has a flowquota.json of its own. */
async function openFolder(opener: Opener, name: string): Promise<Input[]> {
  const folder = resolve(name);
  const { config, ...bounds } = surroundingsOf(opener, folder);
  const { sources, nested } = search(folder, bounds.root, config);
  const own = asInput(name, "folder", await readProject(opener.engine, bounds, sources), config);
  const inputs: Input[] = [];
  for (const inner of nested) inputs.push(...(await openFolder({ engine: opener.engine }, shownPath(inner))));
  const isIdle = own.survey.files.used.length === 0 && inputs.length > 0 && !config;
  return isIdle ? inputs : [{ ...own, coversConfig: config?.folder === folder }, ...inputs];
}

const configured = new Map<string, Promise<Project>>();

/** flowquota.json knows a definition file by the label in the template that refers to it, so that is read too. */
async function filesBehind(engine: Engine, bounds: Bounds, config: ConfigFile, key: string): Promise<Source[]> {
  const whole =
    configured.get(config.folder) ?? readProject(engine, bounds, search(config.folder, bounds.root, config).sources);
  configured.set(config.folder, whole);
  const { sources, survey } = await whole;
  const paths = survey.machines.flatMap(({ file, files = [] }) => (file === key ? files : []));
  return paths.flatMap((path) => sources.get(path) ?? []);
}

/** A file stands alone unless it needs others, or flowquota.json may speak of its machines. */
async function openFile(opener: Opener, source: Source, path: string): Promise<Input> {
  const { config, ...bounds } = surroundingsOf(opener, dirname(path));
  const key = keyOf(bounds, path);
  const alone = await openText({ ...opener, config }, source, key);
  const { kind, unread, files } = alone.survey;
  const needsOthers = isTerraform(path) || unread.length + files.wanted.length > 0;
  if (opener.action || !(needsOthers || (config && kind === "definition"))) return alone;

  const others = [
    ...(isTerraform(path) ? moduleOf(path) : []),
    ...(config ? await filesBehind(opener.engine, bounds, config, key) : []),
  ];
  const project = await readProject(opener.engine, bounds, [...others, source]);
  if (project.survey.files.used.length === 0) return alone;
  const input = asInput(source.name, "file", project, config);
  const { machines } = project.survey;
  const own = machines.filter(({ file }) => file === key);
  const chosen =
    own.length === 1 && !needsOthers
      ? chooseMachine(
          input.scenario,
          machines,
          machines.findIndex(({ file }) => file === key),
        )
      : {};
  return { ...input, scenario: { ...input.scenario, ...chosen } };
}

export async function openOperand(opener: Opener, operand: string): Promise<Input[]> {
  if (operand !== standardInput && isFolder(operand)) return openFolder(opener, operand);
  const source = await readSource(operand);
  // More likely a pattern that matched no file, or a failed command before the pipe, than a workflow.
  if (!source.path && source.text === "") throw new Error("Standard input is empty. Give a FILE, or pipe one in.");
  if (isConfig(operand, source.text))
    throw new Error(`${source.name} holds settings, not a workflow. Name its folder.`);
  if (isScenarioFile(source.text)) return [await openScenario(opener, source)];
  return [await (source.path ? openFile(opener, source, source.path) : openText(opener, source))];
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
