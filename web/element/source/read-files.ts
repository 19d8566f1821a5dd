import { isSearched, mayHoldWorkflow, projectLimits } from "../../engine/project-files.ts";
import type { CheckReply } from "../../engine/types/check.ts";
import { formatCount } from "../../report/format.ts";
import { isConfig } from "../../scenario/config/apply.ts";
import { configName } from "../../scenario/config/fields.ts";
import { readConfig } from "../../scenario/config/read.ts";
import type { Files } from "../../scenario/project.ts";
import { filterKeys } from "../../scenario/records.ts";
import { largestScenarioBytes } from "../../scenario/stored/stored-scenario.ts";
import { engine } from "../../worker/engine.ts";
import type { PickedFile } from "./picked-files.ts";

function requireWithin(files: PickedFile[], mostBytes: number): void {
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  const what = files.length === 1 ? `${files[0]?.path} has` : "the files have";
  if (size > mostBytes)
    throw new Error(`${what} ${formatCount(size)} bytes, and the most is ${formatCount(mostBytes)}.`);
}

async function textOf({ path, file }: PickedFile): Promise<[path: string, text: string]> {
  const bytes = await file.arrayBuffer();
  try {
    return [path, new TextDecoder("utf-8", { fatal: true }).decode(bytes)];
  } catch {
    throw new Error(`${path} is not UTF-8 text. Save it as UTF-8, and open it again.`);
  }
}

export async function readTexts(files: PickedFile[]): Promise<Files> {
  requireWithin(files, largestScenarioBytes);
  return Object.fromEntries(await Promise.all(files.map(textOf)));
}

export interface Project {
  files: Files;
  survey: CheckReply;
}

/** As the command line does. A damaged flowquota.json excludes nothing, and is reported when it is opened. */
async function withoutExcluded(files: PickedFile[]): Promise<PickedFile[]> {
  const config = files.find(({ path }) => path === configName)?.file.text();
  const excluded = (await config?.then(readConfig).catch(() => undefined))?.excluded ?? [];
  if (excluded.length === 0) return files;
  const patterns = (await import("ignore")).default({ ignoreCase: false, allowRelativePaths: true }).add(excluded);
  return files.filter(({ path }) => path === configName || !patterns.ignores(path));
}

/** Reads the files that may hold a workflow, then those that these refer to. A flowquota.json comes apart. */
export async function readFolder(all: PickedFile[]): Promise<Project & { configs: Files }> {
  const searched = await withoutExcluded(
    all.filter(({ path, file }) => isSearched(path) && file.size <= projectLimits.fileBytes),
  );
  requireWithin(searched, projectLimits.bytes);
  // A fault of encoding matters only in a file that is needed, so this first look forgives it.
  const glances = await Promise.all(searched.map(async ({ file }) => file.text()));
  const needed = searched.filter(
    ({ path }, index) => mayHoldWorkflow(path, glances[index] ?? "") || isConfig(path, ""),
  );
  const texts = await readTexts(needed);
  const configs = filterKeys(texts, (path) => isConfig(path, ""));
  let files = filterKeys(texts, (path) => !isConfig(path, ""));
  for (let round = 1; ; round += 1) {
    const survey = await engine.check({ files });
    const wanted = new Set(survey.files.wanted.map(({ path }) => path));
    const more = all.filter(({ path }) => wanted.has(path));
    if (more.length === 0 || round === projectLimits.referenceDepth) return { files, survey, configs };
    files = { ...files, ...(await readTexts(more)) };
  }
}
