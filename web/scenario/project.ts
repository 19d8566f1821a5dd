// A scenario's files. The one in the editor is `text`; a pasted text is a project of one file with no path.

import type { Edit as TextEdit } from "../engine/types/fixes.ts";
import { filterKeys, ownValue, pick } from "./records.ts";
import { blankScenario, type Edit, type Scenario } from "./scenario.ts";

export type Files = Record<string, string>;

/** A pasted text needs a name once other files join it, and the engine goes by its extension. */
function pathOf({ file, text }: Scenario): string {
  if (file !== "") return file;
  return /^(resource|module|data|locals)\b[^:\n]*\{/m.test(text)
    ? "main.tf"
    : /^\s*\{/.test(text)
      ? "template.json"
      : "template.yaml";
}

export function filesOf(scenario: Scenario): Files {
  return { ...scenario.files, [pathOf(scenario)]: scenario.text };
}

export function isProject({ file, files }: Scenario): boolean {
  return file !== "" || Object.keys(files).length > 0;
}

/** Shows one of `files` in the editor. */
export function withFiles(files: Files, file: string): Edit {
  return { text: ownValue(files, file) ?? "", file, files: filterKeys(files, (path) => path !== file) };
}

export function showFile(scenario: Scenario, file: string): Edit {
  return withFiles(filesOf(scenario), file);
}

/** Adds or changes files, such as the one that a template asks for, or those that a fix edits. */
export function putFiles(scenario: Scenario, files: Files): Edit {
  return withFiles({ ...filesOf(scenario), ...files }, pathOf(scenario));
}

/** Another text takes the place of the whole workflow, so the choices about how to read the last one go. */
export function withText(text: string): Edit {
  return { ...pick(blankScenario, ["file", "files", "type", "machine", "machineLabel", "action"]), text };
}

/** The edits do not overlap, and their offsets are those of `text` before any is made. */
export function editedText(text: string, edits: TextEdit[]): string {
  const lastFirst = edits.toSorted((left, right) => left.from - right.from).reverse();
  return lastFirst.reduce((edited, edit) => edited.slice(0, edit.from) + edit.text + edited.slice(edit.to), text);
}

/** Only the files that the edits change. */
export function editedFiles(scenario: Scenario, edits: TextEdit[]): Files {
  const fileOf = ({ file }: TextEdit): string => file ?? pathOf(scenario);
  const files = filesOf(scenario);
  const edited = (path: string): string =>
    editedText(
      ownValue(files, path) ?? "",
      edits.filter((edit) => fileOf(edit) === path),
    );
  return Object.fromEntries([...new Set(edits.map(fileOf))].map((path) => [path, edited(path)]));
}

export function withEdits(scenario: Scenario, edits: TextEdit[]): Edit {
  return isProject(scenario)
    ? putFiles(scenario, editedFiles(scenario, edits))
    : { text: editedText(scenario.text, edits) };
}
