import jsonata from "jsonata";
import { type Compute, LimitError } from "./exchange.ts";
import { bytesPerStep, type Meter } from "./meter.ts";
import { isFunction, sizeOf } from "./values.ts";

// The library's own form of a function, which is also what its built-in ones evaluate to.
interface Definition {
  implementation: (this: unknown, ...values: never[]) => unknown;
}
type Guard = (...values: never[]) => void;

const membersPerStep = 8;

async function required(value: Promise<unknown>, problem: string): Promise<unknown> {
  return (await value) ?? Promise.reject(new Error(problem));
}

/** The six functions that AWS adds, and those built-in ones that are slow, or depend on the platform or on chance. */
function ownFunctions(meter: () => Meter, compute: Compute): Record<string, [string, Definition["implementation"]]> {
  const viaCore: Compute = (name, ...values) => {
    meter().spend(6 + sizeOf(values) / 16);
    return compute(name, ...values.filter((value) => value !== undefined));
  };
  const onText =
    (name: string, problem: string) =>
    (text?: string, ...more: unknown[]) =>
      text === undefined ? undefined : required(viaCore(name, text, ...more), problem);
  return {
    parse: ["<s:x>", (text?: string) => (text === undefined ? undefined : parse(text))],
    uuid: ["<:s>", () => viaCore("uuid")],
    random: ["<n?:n>", (seed?: number) => viaCore("random", seed)],
    hash: ["<ss:s>", onText("hash", "$hash takes MD5, SHA-1, SHA-256, SHA-384 or SHA-512.")],
    base64encode: ["<s-:s>", onText("base64encode", "")],
    base64decode: ["<s-:s>", onText("base64decode", "The text is not Base64.")],
    partition: ["<an?:a>", (items?: unknown[], size = 0) => partition(items ?? [], Math.trunc(size))],
    range: [
      "<nnn?:x>",
      async (first?: number, last?: number, step = 0) => {
        if (first === undefined || last === undefined || Math.trunc(step) === 0) return undefined;
        const numbers = (await viaCore("range", ...[first, last, step].map(Math.trunc))) as number[] | undefined;
        if (!numbers) throw new LimitError("rangeItems", `$range gives more than ${meter().limits.rangeItems} items.`);
        return numbers.length > 1 ? numbers : numbers[0];
      },
    ],
    distinct: ["<x:x>", (items?: unknown) => (Array.isArray(items) ? distinct(items, meter()) : items)],
    shuffle: ["<a:a>", async (items?: unknown[]) => items && shuffled(items, Number(await viaCore("random")))],
  };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("The text given to $parse is not JSON."); // the platform's own message differs between engines
  }
}

function partition(items: unknown[], size: number): unknown[][] | undefined {
  if (size < 0) throw new Error("The size given to $partition is negative.");
  if (size === 0 || items.length === 0) return undefined;
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

const withSortedKeys = (_key: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)))
    : value;

/** By a hash. The library compares every pair, and AWS presumably does too, so that is what is charged. */
function distinct(items: unknown[], meter: Meter): unknown[] {
  meter.spend(items.length ** 2 / 400 + sizeOf(items) / 16);
  const firsts = new Map<unknown, unknown>();
  for (const item of items) {
    const key = isFunction(item) ? item : JSON.stringify(item, withSortedKeys);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  // The library unwraps a sequence of one, but not an array.
  return Object.assign([...firsts.values()], "sequence" in items && { sequence: items.sequence });
}

/** Fisher and Yates's shuffle, on Park and Miller's generator. */
function shuffled(items: unknown[], fraction: number): unknown[] {
  const modulus = 2 ** 31 - 1;
  let state = 1 + Math.floor(fraction * (modulus - 1));
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    state = (state * 48_271) % modulus;
    const other = state % (last + 1);
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}

function countMembers(objects: unknown): number {
  const countOf = (value: unknown): number => (typeof value === "object" && value ? Object.keys(value).length : 0);
  return [objects].flat().reduce((sum: number, value) => sum + countOf(value), 0);
}

/**
 * Checks that come before built-in functions which could take far more time or memory than the length of their
 * arguments shows. The meter never sees the result of a tail call, so it cannot be left to charge for that.
 */
function guards(meter: () => Meter): Record<string, Guard> {
  const readsAll = (value: unknown): void => meter().spend(sizeOf(value) / bytesPerStep);
  const readsMembers = (objects: unknown): void => meter().spend(countMembers(objects) / membersPerStep);
  return {
    string: readsAll,
    clone: readsAll,
    keys: readsMembers,
    merge: readsMembers,
    spread: readsMembers,
    pad: (text = "", width = 0) => {
      const { padLength } = meter().limits;
      if (Math.abs(Math.trunc(width)) - [...text].length > padLength) {
        throw new LimitError("padLength", `$pad would add more than ${padLength} characters.`);
      }
      meter().spend(Math.abs(width) / bytesPerStep);
    },
    join: (texts: string[] = [], separator = "") => meter().requireRoom((texts.length - 1) * separator.length),
    replace: (text = "", pattern?: unknown, replacement?: unknown) => {
      if (typeof pattern !== "string" || typeof replacement !== "string" || pattern === "") return;
      meter().requireRoom((text.split(pattern).length - 1) * replacement.length);
    },
    sort: (items: unknown[] = []) => meter().spend(items.length * 2),
  };
}

/** The library counts a function's parameters, and reads their names from its source to apply it in part. */
function withArity(arity: number, implementation: Definition["implementation"]): Definition["implementation"] {
  const source = `(${[..."abcdef".slice(0, arity)]})`;
  return Object.defineProperties(implementation, { length: { value: arity }, toString: { value: () => source } });
}

/** The bindings that make the library behave as AWS's evaluator does. `meter` gives that of the current evaluation. */
export async function awsFunctions(meter: () => Meter, compute: Compute): Promise<Record<string, unknown>> {
  const own = Object.entries(ownFunctions(meter, compute));
  const guarded = guards(meter);
  const names = [...own.map(([name]) => name), ...Object.keys(guarded)];
  const lookUp = jsonata(`{${names.map((name) => `"${name}": $${name}`)}}`);
  for (const [name, [signature, implementation]] of own) {
    const arity = signature.replace(/[<?-]|:.*/g, "").length;
    lookUp.registerFunction(name, withArity(arity, implementation) as () => unknown, signature);
  }
  const functions: Record<string, Definition> = await lookUp.evaluate({});

  for (const [name, guard] of Object.entries(guarded)) {
    const builtIn = functions[name] as Definition;
    functions[name] = {
      ...builtIn,
      implementation: withArity(builtIn.implementation.length, function (...values) {
        guard(...values);
        return builtIn.implementation.apply(this, values);
      }),
    };
  }
  return { ...functions, eval: undefined };
}
