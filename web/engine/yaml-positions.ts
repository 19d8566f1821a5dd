import { SCALAR_STYLE, type ScalarStyle } from "js-yaml";
import { unmask } from "./yaml-masks.ts";

const { PLAIN, SINGLE_QUOTED, DOUBLE_QUOTED } = SCALAR_STYLE;

/** The UTF-8 bytes that one UTF-16 unit accounts for. Each half of a surrogate pair has two. */
const bytesOfUnit = (unit: number): number => (unit < 0x80 ? 1 : unit < 0x800 || (unit & 0xf800) === 0xd800 ? 2 : 3);

/** Printable ASCII that JSON does not escape. */
const needsNoEscape = /^[ !#-[\]-~]*$/;

/** By UTF-16 offset. Undefined for ASCII, where the two are the same. */
function byteOffsetsOf(text: string): Uint32Array | undefined {
  if (!/[\x80-\uFFFF]/.test(text)) return undefined;
  const offsets = new Uint32Array(text.length + 1);
  for (let index = 0, bytes = 0; index < text.length; index += 1) {
    bytes += bytesOfUnit(text.charCodeAt(index));
    offsets[index + 1] = bytes;
  }
  return offsets;
}

/** JSON being written, with where each piece of it stands in the YAML. Takes UTF-16 offsets, and answers in bytes. */
export class MappedJson {
  readonly #byteOffsets: Uint32Array | undefined;
  readonly #pieces: number[] = [];
  #json = "";
  #bytes = 0;

  constructor(yaml: string) {
    this.#byteOffsets = byteOffsetsOf(yaml);
  }

  add(json: string, from: number, to: number): void {
    let size = 0;
    for (let index = 0; index < json.length; index += 1) size += bytesOfUnit(json.charCodeAt(index));
    this.#addPiece(json, size, from, to);
  }

  addBracket(bracket: "{" | "}" | "[" | "]", at: number): void {
    this.#addPiece(bracket, 1, at, at);
  }

  /** `text` may still have its masks. */
  addString(text: string, from: number, to: number): void {
    if (needsNoEscape.test(text)) this.#addPiece(`"${text}"`, text.length + 2, from, to);
    else this.add(JSON.stringify(unmask(text)), from, to);
  }

  punctuate(mark: "," | ":" | "\n"): void {
    this.#json += mark;
    this.#bytes += 1;
  }

  answer(): string {
    return `${JSON.stringify(this.#pieces).slice(1, -1)}\n${this.#json}`;
  }

  fault(message: string, from: number, to: number): string {
    return `!${this.#inBytes(from)},${this.#inBytes(to)}\n${message}`;
  }

  #addPiece(json: string, size: number, from: number, to: number): void {
    this.#pieces.push(this.#bytes, size, this.#inBytes(from), this.#inBytes(to));
    this.#json += json;
    this.#bytes += size;
  }

  #inBytes(offset: number): number {
    return this.#byteOffsets ? (this.#byteOffsets[Math.min(offset, this.#byteOffsets.length - 1)] ?? 0) : offset;
  }
}

const escapeLengths: Record<string, number> = { x: 4, u: 6, U: 10 };
const isSpace = (character: string): boolean => character !== "" && " \t\r\n".includes(character);

/** Passes over what folding and indentation may have dropped: spaces, and in double quotes their escapes. */
function afterSpaces(yaml: string, start: number, hasEscapes: boolean): number {
  let at = start;
  for (;;) {
    if (isSpace(yaml.charAt(at))) at += 1;
    else if (hasEscapes && yaml[at] === "\\" && " \t\r\ntnr".includes(yaml.charAt(at + 1))) at += 2;
    else return at;
  }
}

/** How many units of the YAML, from `at`, spell `character`. */
function spelledLength(character: string, yaml: string, at: number, style: ScalarStyle | undefined): number {
  if (isSpace(character)) return yaml[at] === character ? 1 : 0;
  if (style === SINGLE_QUOTED && character === "'") return 2;
  if (style !== DOUBLE_QUOTED || yaml[at] !== "\\") return character.length;
  const kind = yaml.charAt(at + 1);
  return (escapeLengths[kind] ?? 2) * (kind === "u" ? character.length : 1);
}

/**
 * Cuts `value`, the text of the scalar that starts at `from`, into parts, and reports where each is in `yaml`. Only
 * spaces are ever dropped or changed, so all other characters pair off in order.
 */
export function alignScalar(
  value: string,
  yaml: string,
  from: number,
  style: ScalarStyle | undefined,
  report: (part: string, from: number, to: number) => void,
): void {
  const isQuoted = style === SINGLE_QUOTED || style === DOUBLE_QUOTED;
  let at = style === PLAIN ? from : isQuoted ? from + 1 : yaml.indexOf("\n", from) + 1;
  let run = "";
  const endRun = (): void => {
    if (run) report(run, at - run.length, at);
    run = "";
  };
  for (const character of value) {
    const start = isSpace(character) ? at : afterSpaces(yaml, at, style === DOUBLE_QUOTED);
    const length = spelledLength(character, yaml, start, style);
    const isVerbatim = length === character.length && character >= " " && character !== '"' && character !== "\\";
    if (start !== at || !isVerbatim) endRun();
    at = start + length;
    if (isVerbatim) run += character;
    else report(character, start, at);
  }
  endRun();
}
