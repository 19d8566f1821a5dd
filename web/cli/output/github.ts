// Workflow commands, which GitHub Actions shows beside the lines of a pull request.
import { dirname, relative } from "node:path";
import type { Level } from "../../engine/index.ts";
import { placeOf } from "../../report/places.ts";
import { rootOf, slashed } from "../disk/repository.ts";
import type { Source } from "../disk/source.ts";
import type { Located } from "./places.ts";
import { printable } from "./terminal.ts";

const commands: Record<Level, string> = { refused: "error", fails: "error", risk: "warning", note: "notice" };

export function pathInRepository({ path }: Source): string | undefined {
  return path && slashed(relative(rootOf(dirname(path)), path));
}

/** The text of a finding wherever its machine may not be plain from the file. */
export function wordsOf({ finding: { machine, message, advice }, source }: Located): string {
  const isPlain = !machine || source.name.endsWith(machine) || message.includes(machine);
  return [!isPlain && `${machine}:`, message, advice].filter(Boolean).join(" ");
}

const escaped = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

export function annotation(located: Located): string {
  const { finding, source } = located;
  const file = pathInRepository(source);
  const place = file ? placeOf(source, finding) : undefined;
  // GitHub takes columns only within one line, and counts the last one in.
  const columns = place &&
    place.line === place.endLine && { col: place.column, endColumn: Math.max(place.column, place.endColumn - 1) };
  const properties = Object.entries({
    file,
    line: place?.line,
    endLine: place?.endLine,
    ...columns,
    title: `flowquota: ${finding.rule}`,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(`${value}`, /[%\r\n:,]/g)}`);
  const command = `${commands[finding.level]} ${properties.join(",")}::${escaped(wordsOf(located), /[%\r\n]/g)}`;
  return `::${printable(command)}\n`;
}
