import { structuredPatch } from "diff";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Edit } from "../../engine/types/fixes.ts";
import { editedFiles, filesOf, isProject } from "../../scenario/project.ts";
import { ownValue } from "../../scenario/records.ts";
import type { Scenario } from "../../scenario/scenario.ts";

const mostLines = 120;
const longestLine = 400;
/** Past this many changed lines, finding the shortest diff would hold up the page. */
const mostEditedLines = 2000;

interface Hunk {
  place: string;
  lines: string[];
}

/** A definition on one line would bury its change, so what long lines have in common at their start is left out. */
function clipped(lines: string[]): string[] {
  const [removed = "", added = ""] = ["-", "+"].map((sign) => lines.find((line) => line.startsWith(sign)));
  let shared = 1;
  while (shared < removed.length && removed[shared] === added[shared]) shared += 1;
  return lines.map((line) => {
    if (line.length <= longestLine) return line;
    const start = line.startsWith(" ") ? 1 : Math.max(1, shared - longestLine / 8);
    return `${line[0]}${start > 1 ? "…" : ""}${line.slice(start, start + longestLine)}…`.toWellFormed();
  });
}

function hunksOf(scenario: Scenario, edits: Edit[]): Hunk[] {
  return Object.entries(editedFiles(scenario, edits)).flatMap(([path, after]) => {
    const before = ownValue(filesOf(scenario), path) ?? "";
    const options = { context: 1, stripTrailingCr: true, maxEditLength: mostEditedLines };
    const hunks = structuredPatch(path, path, before, after, "", "", options)?.hunks;
    if (!hunks) return { place: "The change is too long to show.", lines: [] };
    return hunks.map(({ oldStart, lines }) => ({
      place: isProject(scenario) ? `${path}, from line ${oldStart}` : `From line ${oldStart}`,
      lines: clipped(lines.filter((line) => !line.startsWith("\\"))),
    }));
  });
}

function Line({ line }: { line: string }): VNode {
  const Tag = line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span";
  return <Tag>{line}</Tag>;
}

/** What the edits would do to the scenario's files. */
export function Diff({ scenario, edits }: { scenario: Scenario; edits: Edit[] }): VNode {
  const hunks = useMemo(() => hunksOf(scenario, edits), [edits]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <pre class="diff" tabIndex={0}>
      {hunks.map(({ place, lines }) => [
        <span key={place} class="hint">
          {place}
        </span>,
        lines.slice(0, mostLines).map((line, index) => <Line key={index} line={line} />),
        lines.length > mostLines && <span class="hint">{lines.length - mostLines} more lines</span>,
      ])}
    </pre>
  );
}
