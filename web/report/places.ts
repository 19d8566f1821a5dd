import type { Span } from "../engine/types/common.ts";
import { mapValues, ownValue } from "../scenario/records.ts";
import type { Scenario } from "../scenario/scenario.ts";

/** From 1, with columns in UTF-16 units. The end is exclusive. */
export interface Place {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** Its lines are counted once. */
interface Text {
  text: string;
}

const lineStarts = new WeakMap<Text, number[]>();

function positionOf(source: Text, offset: number): [line: number, column: number] {
  const starts = lineStarts.get(source) ?? [
    0,
    ...Array.from(source.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length),
  ];
  lineStarts.set(source, starts);
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return [low + 1, offset - (starts[low] ?? 0) + 1];
}

export function placeOf(source: Text, { from, to = from }: Partial<Span>): Place | undefined {
  if (from === undefined || to === undefined) return undefined;
  const [[line, column], [endLine, endColumn]] = [positionOf(source, from), positionOf(source, to)];
  return { line, column, endLine, endColumn };
}

/** `line 12`, or `orders.asl.json, line 12`. Empty for what has no place. */
export type Placer = (span: Partial<Span>) => string;

export function placerOf({ text, files }: Pick<Scenario, "text" | "files">): Placer {
  const [shown, others] = [{ text }, mapValues(files, (text) => ({ text }))];
  return (span) => {
    const place = placeOf(ownValue(others, span.file ?? "") ?? shown, span);
    return [span.file, place && `line ${place.line}`].filter(Boolean).join(", ");
  };
}
