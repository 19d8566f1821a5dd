// Decides what dropped or picked files are, and puts each in its place.

import { counted } from "../../report/format.ts";
import { isConfig } from "../../scenario/config/apply.ts";
import { followMachines } from "../../scenario/machines.ts";
import { type Files, putFiles, withFiles, withText } from "../../scenario/project.ts";
import { filterKeys } from "../../scenario/records.ts";
import { sourceOf } from "../../scenario/requests/workflow.ts";
import { blankInputs } from "../../scenario/scenario.ts";
import { engine } from "../../worker/engine.ts";
import { withoutExampleInputs } from "../editor/new-text.ts";
import { exampleIn } from "../examples/gallery.ts";
import { addHistories } from "../needs/learning.ts";
import { openStored } from "../share/open.ts";
import type { Store } from "../store.ts";
import type { Picked } from "./picked-files.ts";
import { type Project, readFolder, readTexts } from "./read-files.ts";

const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export async function sayingFailure(store: Store, open: () => Promise<void>): Promise<void> {
  await open().catch((error: Error) => store.notify(`Nothing was changed: ${error.message}`));
}

/** Takes the file that a template asked for, whatever it is called on this computer. */
export function supplyFile(store: Store, path: string, picked: Picked): Promise<void> {
  return sayingFailure(store, async () => {
    const [text] = Object.values(await readTexts(picked.files));
    if (text !== undefined) store.amend(putFiles(store.scenario, { [path]: text }), `Added ${path}.`);
  });
}

/** True when each of `files` is one that the present text asks for. */
async function joinAsWanted(store: Store, files: Files): Promise<boolean> {
  const { wanted } = (await engine.check(sourceOf(store.scenario))).files;
  const placed = Object.entries(files).map(([name, text]) => [
    wanted.find(({ path }) => nameOf(path) === name)?.path,
    text,
  ]);
  if (placed.some(([path]) => path === undefined)) return false;
  store.amend(putFiles(store.scenario, Object.fromEntries(placed)), `Added ${Object.keys(files).join(", ")}.`);
  return true;
}

/** Keeps only the files that a workflow uses, so that nothing else of a folder is stored or shared. */
function openProject(store: Store, { files, survey }: Project, source: string): void {
  const { machines, unread, files: found } = survey;
  const used = new Set(found.used);
  const [first] = found.used;
  if (first === undefined) throw new Error(`no state machine was found in ${source}.`);
  const shown = [...machines, ...unread][0]?.file ?? first;
  const project = withFiles(
    filterKeys(files, (path) => used.has(path)),
    shown,
  );
  const notice = `Opened ${counted(used.size, "file")} of ${source}. No other is kept.`;
  store.replace(
    { page: "workflow", ...blankInputs, otherMachines: {}, ignored: [], excluded: [], ...withText(""), ...project },
    notice,
  );
  store.update(followMachines(store.scenario, machines));
}

/** Files without their folders: one that another refers to by a longer path is put there. */
async function asProject(loose: Files): Promise<Project> {
  const { wanted } = (await engine.check({ files: loose })).files;
  const pathOf = (name: string): string => wanted.find(({ path }) => nameOf(path) === name)?.path ?? name;
  const files = Object.fromEntries(Object.entries(loose).map(([name, text]) => [pathOf(name), text]));
  return { files, survey: await engine.check({ files }) };
}

async function openWorkflow(store: Store, files: Files): Promise<void> {
  const [only, ...others] = Object.entries(files);
  if (!only || (await joinAsWanted(store, files))) return;
  if (others.length > 0) return openProject(store, await asProject(files), "those given");
  const [name, text] = only;
  if (openStored(store, name, text)) return;
  store.replace({ page: "workflow", ...withoutExampleInputs(store.scenario), ...withText(text) }, `Opened ${name}.`);
}

/** Histories go beside the workflow that comes with them, or else beside the user's own. Alone, one is the subject. */
async function openLooseFiles(store: Store, files: Files): Promise<void> {
  const kindOf = async (text: string) => (await engine.check({ text })).kind;
  const all = await Promise.all(
    Object.entries(files).map(async ([name, text]) => ({ name, text, kind: await kindOf(text) })),
  );
  const { text } = store.scenario;
  const hasWorkflow =
    all.some(({ kind }) => kind !== "history") ||
    (!exampleIn(text) && (await engine.check(sourceOf(store.scenario))).machines.length > 0);
  const histories = hasWorkflow ? all.filter(({ kind }) => kind === "history") : [];
  await openWorkflow(
    store,
    filterKeys(files, (name) => !histories.some((history) => history.name === name)),
  );
  if (histories.length > 0) addHistories(store, histories);
}

export function openFiles(store: Store, picking: Picked | Promise<Picked>): Promise<void> {
  return sayingFailure(store, async () => {
    const { files, folder } = await picking;
    let configs: Files;
    if (folder === undefined) {
      const texts = await readTexts(files);
      configs = filterKeys(texts, (name) => isConfig(name, texts[name] ?? ""));
      await openLooseFiles(
        store,
        filterKeys(texts, (name) => !Object.hasOwn(configs, name)),
      );
    } else {
      const project = await readFolder(files);
      openProject(store, project, folder);
      configs = project.configs;
    }
    const [outermost] = Object.entries(configs).sort(([left], [right]) => left.length - right.length);
    if (outermost) openStored(store, ...outermost);
  });
}
