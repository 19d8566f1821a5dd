// A regular expression can backtrack for years, and nothing interrupts the platform's engine. So each search is first
// walked through here, in the same order and under a budget; the platform still gives the result. An engine that
// runs in linear time would not do: it has no lookaround or back-references, and answers where AWS runs out of time.

import { type Group, type Part, partsOf } from "./regex-parts.ts";

/** A move of a search is much cheaper than a step of the evaluator, and a look at one character cheaper still. */
export const movesPerStep = 10;
const looksPerMove = 16;

/** What is left to match. `start` is where a repeat's last round, or a group that is to be closed, began. */
type Rest = { part: Part; next: Rest; rounds?: number; start?: number } | undefined;
type Captures = { groups: Group[]; from: number; to: number; earlier: Captures } | undefined;

/** One way of matching, under trial. */
interface Trial {
  at: number;
  rest: Rest;
  captures: Captures;
  isBackward: boolean;
}

class Search {
  readonly #text: string;
  readonly #spend: (moves: number) => void;

  constructor(text: string, spend: (moves: number) => void) {
    this.#text = text;
    this.#spend = spend;
  }

  /** The first trial that gets through. */
  match(part: Part, at: number, captures: Captures, isBackward = false): Trial | undefined {
    const untried: Trial[] = [{ at, rest: { part, next: undefined }, captures, isBackward }];
    for (let trial = untried.pop(); trial; trial = untried.pop()) {
      let goesOn = true;
      for (; goesOn && trial.rest; this.#spend(1)) goesOn = this.#move(trial, trial.rest, untried);
      if (goesOn) return trial;
    }
    return undefined;
  }

  /** Takes the trial past one part, or gives it up. Other ways on go to `untried`, the preferred one last. */
  #move(trial: Trial, rest: NonNullable<Rest>, untried: Trial[]): boolean {
    const { part, next, start } = rest;
    if (part.kind === "repeat") return this.#repeat(trial, part, rest, untried);
    if (part.kind === "choice" && start === undefined) {
      const after: Rest = part.group ? { part, next, start: trial.at } : next;
      this.#spend(part.options.length / looksPerMove);
      for (const option of part.options.toReversed()) {
        if (!this.#mayStart(trial.isBackward ? option.at(-1) : option[0], trial.at, trial.isBackward)) continue;
        this.#spend(option.length);
        let later = after;
        for (const each of trial.isBackward ? option : option.toReversed()) later = { part: each, next: later };
        untried.push({ ...trial, rest: later });
      }
      return false;
    }
    trial.rest = next;
    if (part.kind === "character") return this.#passCharacter(trial, part);
    if (part.kind === "assertion") {
      part.pattern.lastIndex = trial.at;
      return part.pattern.test(this.#text);
    }
    if (part.kind === "reference")
      return this.#passText(trial, this.#captured(part.groups, trial.captures), part.ignoresCase);
    if (part.kind === "choice") {
      const [from, to] = trial.isBackward ? [trial.at, start ?? 0] : [start ?? 0, trial.at];
      trial.captures = { groups: part.group ? [part.group] : [], from, to, earlier: trial.captures };
      return true;
    }
    const found = this.match(part.body, trial.at, trial.captures, part.isBehind);
    trial.captures = found?.captures ?? trial.captures;
    return !found === part.isNegative;
  }

  /** False only where `part` is a character that the text does not have next. */
  #mayStart(part: Part | undefined, at: number, isBackward: boolean): boolean {
    if (part?.kind !== "character") return true;
    const next = isBackward ? at - 1 : at;
    return next >= 0 && next < this.#text.length && part.accepts(this.#text.charCodeAt(next));
  }

  #passCharacter(trial: Trial, part: Part): boolean {
    const isNext = this.#mayStart(part, trial.at, trial.isBackward);
    trial.at += trial.isBackward ? -1 : 1;
    return isNext;
  }

  /** A greedy repeat of one character, such as `.*`, is a tight loop in every engine. */
  #scan({ at, captures, isBackward }: Trial, part: Part & { kind: "repeat" }, next: Rest, untried: Trial[]): void {
    const stride = isBackward ? -1 : 1;
    const waiting = untried.length;
    let rounds = 0;
    for (let end = at; ; end += stride) {
      if (rounds >= part.least && this.#mayStart(next?.part, end, isBackward)) {
        untried.push({ at: end, rest: next, captures, isBackward });
      }
      if (rounds++ === part.most || !this.#mayStart(part.body, end, isBackward)) break;
    }
    this.#spend(untried.length - waiting + (2 * rounds) / looksPerMove);
  }

  #passText(trial: Trial, wanted: string, ignoresCase: boolean): boolean {
    const from = trial.isBackward ? trial.at - wanted.length : trial.at;
    const found = from < 0 ? "" : this.#text.slice(from, from + wanted.length);
    trial.at = trial.isBackward ? from : from + wanted.length;
    return ignoresCase ? found.toUpperCase() === wanted.toUpperCase() : found === wanted;
  }

  #repeat(trial: Trial, part: Part & { kind: "repeat" }, rest: NonNullable<Rest>, untried: Trial[]): boolean {
    const { next, rounds = 0, start } = rest;
    if (part.body.kind === "character" && !part.isLazy) {
      this.#scan(trial, part, next, untried);
      return false;
    }
    if (rounds > part.least && start === trial.at) return false; // a round that matched nothing
    const again: Rest = { part: part.body, next: { part, next, rounds: rounds + 1, start: trial.at } };
    const mayChoose = rounds >= part.least && rounds < part.most;
    const goesOn = mayChoose ? part.isLazy : rounds >= part.least;
    // Each round begins with its groups empty.
    const { captures } = trial;
    const emptied = part.groups.length > 0 ? { groups: part.groups, from: 0, to: 0, earlier: captures } : captures;
    if (mayChoose) untried.push({ ...trial, captures: goesOn ? emptied : captures, rest: goesOn ? again : next });
    trial.rest = goesOn ? next : again;
    trial.captures = goesOn ? captures : emptied;
    return true;
  }

  #captured(groups: Group[], captures: Captures): string {
    for (let capture = captures; capture; capture = capture.earlier) {
      this.#spend(1 + capture.groups.length / looksPerMove);
      if (!groups.some((group) => capture.groups.includes(group))) continue;
      this.#spend((capture.to - capture.from) / looksPerMove);
      return this.#text.slice(capture.from, capture.to);
    }
    return "";
  }
}

/**
 * Calls `spend`, which is expected to throw in the end, for the work of searching `text` from `from` on. Gives the
 * start and the end of the match.
 */
export function meterSearch(
  pattern: RegExp,
  text: string,
  from: number,
  spend: (moves: number) => void,
): [start: number, end: number] | undefined {
  const whole = partsOf(pattern);
  const search = new Search(text, spend);
  for (let at = from; at <= (pattern.sticky ? from : text.length); at++) {
    const found = search.match(whole, at, undefined);
    if (found) return [at, found.at];
  }
  return undefined;
}

/** For the library's option `RegexEngine`. */
export function meteredRegExp(spend: (moves: number) => void): RegExpConstructor {
  class MeteredRegExp extends RegExp {
    readonly #pattern: RegExp;

    constructor(pattern: RegExp) {
      super(pattern);
      this.#pattern = pattern;
    }

    override exec(text: string): RegExpExecArray | null {
      meterSearch(this.#pattern, String(text), this.lastIndex, spend);
      return super.exec(text);
    }
  }
  return MeteredRegExp as unknown as RegExpConstructor;
}
