// A box described as data, so that one table serves to draw it, to read it and to report it.
import { type NumberKind, type Reading, readNumber, readSecondsRange } from "./read-number.ts";

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
  /** In a select, the heading it is listed under. */
  group?: string;
}

export type Box = { label: string; required?: boolean } & (
  | { kind: NumberKind | "range" | "word" | "lines"; placeholder?: string; takesLowerBound?: boolean }
  /** The empty value leaves the field out; `true` and `false` are sent as booleans. */
  | { options: Option[] }
);

export type Boxes = Record<string, Box>;

/** Follows a number that is only the least that a value can be, such as the count of a loop that had not ended. */
export const orMore = " or more";

export const isLowerBound = (typed: string): boolean => typed.trimEnd().endsWith(orMore);

const withoutOrMore = (typed: string): string =>
  isLowerBound(typed) ? typed.trimEnd().slice(0, -orMore.length) : typed;

export function readBox(box: Box, typed: string): Reading<unknown> {
  if (typed.trim() === "") return {};
  if ("options" in box) return { value: typed === "true" || typed === "false" ? typed === "true" : typed };
  if (box.kind === "word" || box.kind === "lines") return { value: typed };
  const number = box.takesLowerBound ? withoutOrMore(typed) : typed;
  return box.kind === "range" ? readSecondsRange(number) : readNumber(number, box.kind);
}

const impliedUnits: Record<string, string> = { seconds: " s", range: " s", bytes: " bytes", rate: "/s" };

/** What was typed, for use in a sentence: a bare number gains the unit that its box implies. */
export function withUnit(typed: string, kind: string): string {
  if (isLowerBound(typed)) return withUnit(withoutOrMore(typed), kind) + orMore;
  const bare = kind === "rate" ? !/\/|per/.test(typed) : /\d\s*$/.test(typed);
  return typed.trim() + ((bare && impliedUnits[kind]) || "");
}
