import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { getSystemErrorMap } from "node:util";
import { largestScenarioBytes } from "../../scenario/stored/stored-scenario.ts";

export interface Source {
  /** What messages call it. */
  name: string;
  /** Without its byte order mark, which counts for no column. */
  text: string;
  /** Where it lies on the disk. Absent for standard input, and for a text inside a scenario. */
  path?: string;
}

export const standardInput = "-";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The system's own words, without the call and the path that Node adds. */
export function reasonOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export function decode(name: string, bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
  }
}

function readWithin<Content>(name: string, read: () => Content): Content {
  try {
    if (statSync(name).size > largestScenarioBytes)
      throw new Error(`it has more than ${largestScenarioBytes / 2 ** 20} MiB`);
    return read();
  } catch (error) {
    throw new Error(`${name} cannot be read: ${reasonOf(error)}.`);
  }
}

/** Quicker, and forgives any encoding: enough to see whether a file matters. */
export const glanceAt = (name: string): string => readWithin(name, () => readFileSync(name, "utf8"));

export function readFile(name: string): Source {
  const bytes = readWithin(name, () => readFileSync(name));
  return { name, text: decode(name, bytes), path: resolve(name) };
}

export async function readSource(file: string): Promise<Source> {
  return file === standardInput
    ? { name: "<stdin>", text: decode("<stdin>", await buffer(process.stdin)) }
    : readFile(file);
}
