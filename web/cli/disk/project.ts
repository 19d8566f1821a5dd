// A project on the disk: the files to start from, and those that they refer to.
import { dirname, join, relative } from "node:path";
import type { CheckReply, Engine } from "../../engine/index.ts";
import { isTerraform, projectLimits } from "../../engine/project-files.ts";
import { complain, progress } from "../output/terminal.ts";
import { existsInside, shownPath, slashed } from "./repository.ts";
import { readFile, type Source } from "./source.ts";
import { candidateAt, entriesOf } from "./walk.ts";

export interface Bounds {
  /** Paths count from here. */
  base: string;
  /** Nothing outside this is read. */
  root: string;
}

export interface Project {
  /** By path. */
  sources: Map<string, Source>;
  survey: CheckReply;
}

export const keyOf = ({ base }: Bounds, path: string): string => slashed(relative(base, path));

export function textsOf(sources: Map<string, Source>): Record<string, string> {
  return Object.fromEntries([...sources].map(([path, { text }]) => [path, text]));
}

/** The files of a Terraform module refer to each other without naming one another. */
export function moduleOf(path: string): Source[] {
  const siblings = entriesOf(dirname(path)).filter((entry) => entry.isFile() && isTerraform(entry.name));
  return siblings
    .map(({ name }) => join(dirname(path), name))
    .flatMap((other) => (other === path ? [] : candidateAt(other)));
}

function referredTo({ base, root }: Bounds, wanted: string): Source[] {
  const path = join(base, wanted);
  try {
    return existsInside(root, path) ? [readFile(shownPath(path))] : [];
  } catch (error) {
    complain(error as Error);
    return [];
  }
}

export async function readProject(engine: Engine, bounds: Bounds, first: Source[]): Promise<Project> {
  const sources = new Map(first.map((source) => [keyOf(bounds, source.path ?? ""), source]));
  const tried = new Set(sources.keys());
  for (let round = 1; ; round++) {
    progress(
      `Reading the workflows in ${sources.size} files`,
      first.reduce((sum, { text }) => sum + text.length, 0),
    );
    const survey = await engine.check({ files: textsOf(sources) });
    const before = sources.size;
    for (const { path } of round < projectLimits.referenceDepth ? survey.files.wanted : []) {
      for (const source of tried.has(path) ? [] : referredTo(bounds, path)) sources.set(path, source);
      tried.add(path);
    }
    if (sources.size === before) return { sources, survey };
  }
}
