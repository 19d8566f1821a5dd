// Finds the files under a folder that may hold a workflow. Like Git, it follows no symbolic link.
import { type Dirent, existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import ignore from "ignore";
import { isSearched, mayHoldWorkflow, skippedDirectories } from "../../engine/project-files.ts";
import { configName } from "../../scenario/config/fields.ts";
import { complain, progress } from "../output/terminal.ts";
import { ancestorsOf, isInside, shownPath, slashed } from "./repository.ts";
import { glanceAt, readFile, reasonOf, type Source } from "./source.ts";

/** Patterns as in .gitignore, and the folder that they count from. */
interface Rules {
  folder: string;
  patterns: ReturnType<typeof ignore>;
}

export interface Walked {
  sources: Source[];
  /** Folders with a flowquota.json of their own, which were left out. */
  nested: string[];
}

export function rulesOf(folder: string, patterns: string | string[]): Rules {
  return { folder, patterns: ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns) };
}

function rulesIn(folder: string, file = ".gitignore"): Rules[] {
  const path = join(folder, file);
  return existsSync(path) ? [rulesOf(folder, readFileSync(path, "utf8"))] : [];
}

/** The first rules that have a word on it decide. */
function isIgnored(innermostFirst: Rules[], path: string, isFolder: boolean): boolean {
  for (const { folder, patterns } of innermostFirst) {
    const { ignored, unignored } = patterns.test(slashed(relative(folder, path)) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((left, right) => (left.name < right.name ? -1 : 1));
  } catch (error) {
    complain(new Error(`${shownPath(folder)} cannot be read: ${reasonOf(error)}.`));
    return [];
  }
}

/** Another encoding is a fault only in a file that matters. UTF-16 has a zero beside each letter of a word. */
export function candidateAt(path: string): Source[] {
  try {
    const name = shownPath(path);
    return mayHoldWorkflow(slashed(path), glanceAt(name).replaceAll("\0", "")) ? [readFile(name)] : [];
  } catch (error) {
    complain(error as Error);
    return [];
  }
}

/** A folder that the user names is searched even if it is ignored, as cdk.out usually is. */
export function walk(top: string, root: string, excluded: Rules[]): Walked {
  const walked: Walked = { sources: [], nested: [] };
  const applies = (rules: Rules): boolean => rules.folder === top || !isIgnored([rules], top, true);
  const exclusions = excluded.filter(applies);
  let seen = 0;

  const visit = (folder: string, outer: Rules[]): void => {
    const entries = entriesOf(folder);
    const holds = (file: string): boolean => entries.some((entry) => entry.name === file && entry.isFile());
    if (folder !== top && holds(configName)) return void walked.nested.push(folder);
    const rules = holds(".gitignore") ? [...rulesIn(folder), ...outer] : outer;
    for (const entry of entries) {
      const isFolder = entry.isDirectory();
      const wanted = isFolder
        ? !skippedDirectories.includes(entry.name)
        : entry.isFile() && isSearched(entry.name) && entry.name !== configName;
      const path = join(folder, entry.name);
      if (!wanted || isIgnored(exclusions, path, isFolder) || isIgnored(rules, path, isFolder)) continue;
      if (isFolder) visit(path, rules);
      else walked.sources.push(...candidateAt(path));
    }
    seen += entries.length;
    progress(`Looked at ${seen} files`);
  };
  const above = ancestorsOf(top).filter((folder) => folder !== top && isInside(root, folder));
  visit(top, [...above.flatMap((folder) => rulesIn(folder)), ...rulesIn(root, ".git/info/exclude")].filter(applies));
  return walked;
}
