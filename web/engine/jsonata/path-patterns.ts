import type { Answer } from "./exchange.ts";
import { meterSearch, movesPerStep } from "./regex-cost.ts";

const mostMoves = 10_000_000;

/** As Java matches them: against the whole text. */
function compile(written: string): RegExp {
  const end = written.lastIndexOf("/");
  const flags = new Set(written.slice(end + 1).match(/[ims]/g));
  const source = written.slice(1, end).replace(/^\(\?([ims]+)\)/, (_, inline: string) => {
    for (const flag of inline) flags.add(flag);
    return "";
  });
  // JavaScript would read these escapes of Java's as plain letters.
  if (/\\[pPQAzZhHRGX]/.test(source.replaceAll("\\\\", ""))) throw new SyntaxError(written);
  return new RegExp(`(?:${source})(?![^])`, `${[...flags].join("")}y`);
}

/** Answers for the `=~` of JSONPath filters. Without `matches` when a pattern is unreadable or too slow. */
export function matchPatterns(questions: Array<[pattern: string, text: string]>): Answer {
  const compiled = new Map<string, RegExp>();
  let moves = 0;
  const spend = (more: number): void => {
    moves += more;
    if (moves > mostMoves) throw new RangeError();
  };
  const steps = (): number => Math.ceil(moves / movesPerStep);
  try {
    const matches = questions.map(([written, text]) => {
      const pattern = compiled.get(written) ?? compile(written);
      compiled.set(written, pattern);
      meterSearch(pattern, text, 0, spend);
      pattern.lastIndex = 0;
      return pattern.test(text);
    });
    return { matches, steps: steps() };
  } catch {
    return { steps: steps() };
  }
}
