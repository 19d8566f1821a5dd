import type { AnswerReply, Break } from "../../engine/types/answer.ts";

/** What a row is about, which stays the same while its figures change. */
export const subjectOf = ({ quota, rule, machine, states }: Break): string =>
  `${quota ?? rule} ${machine} ${states?.[0]}`;

/** Until its own fixes have been tried, a reply shows the last ones, so that the page does not jump at each key. */
export function withEarlierFixes(reply: AnswerReply, earlier: AnswerReply | undefined): AnswerReply {
  if (!earlier) return reply;
  const keyOf = (row: Break): string => `${row.verdict} ${subjectOf(row)}`;
  const fixesOf = new Map(earlier.breaks.map((row) => [keyOf(row), row.fixes]));
  const breaks = reply.breaks.map((row) => ({ ...row, fixes: fixesOf.get(keyOf(row)) ?? [] }));
  const comparison = reply.footprint?.comparison && (earlier.footprint?.comparison ?? reply.footprint.comparison);
  return {
    ...reply,
    breaks,
    fixes: breaks.some(({ fixes }) => fixes.length > 0) ? earlier.fixes : [],
    footprint: reply.footprint && { ...reply.footprint, comparison },
  };
}
