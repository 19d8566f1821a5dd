export const exit = { passed: 0, failed: 1, misused: 2 };

/** A name must steer neither the terminal nor GitHub Actions, which obeys a leading `::`, and `##[` anywhere. */
export const printable = (line: string): string =>
  line.replace(
    /\p{Cc}|#(?=#\[)|:(?=:)(?<=^\s*:)/gu,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

const joined = (lines: string[]): string => lines.map((line) => `${printable(line)}\n`).join("");

const patienceMs = 1000;
/** The engine needs about that patience for so much text, and nothing can be shown while it works. */
const slowCharacters = 4_000_000;
const eraseLine = "\r\u001b[K";
let progressShownAt: number | undefined;

/** One line on a terminal, once the command has taken a second or is about to, until anything else is printed. */
export function progress(doing: string, characters = 0): void {
  const now = performance.now();
  if (!process.stderr.isTTY || (now < patienceMs && characters < slowCharacters)) return;
  if (characters === 0 && now - (progressShownAt ?? 0) < 100) return;
  progressShownAt = now;
  process.stderr.write(`${eraseLine}${doing}…`);
}

export function write(stream: NodeJS.WriteStream, text: string): void {
  if (progressShownAt !== undefined) process.stderr.write(eraseLine);
  progressShownAt = undefined;
  stream.write(text);
}

export function print(lines: string[]): void {
  write(process.stdout, joined(lines));
}

export function warn(lines: string[]): void {
  write(process.stderr, joined(lines));
}

export function worsenExit(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? exit.passed), status);
}

/** One file's trouble must not hide what is found in the others. */
export function complain(error: Error): void {
  warn([`flowquota: ${error.message}`]);
  worsenExit(exit.misused);
}

/** The lines that go under a verdict. */
export const details = (...lines: Array<string | undefined | false>): string[] =>
  lines.flatMap((line) => (line ? `    ${line}` : []));
