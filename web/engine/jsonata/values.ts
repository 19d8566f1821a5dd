// What the evaluator needs to know about the library's values.

export const numberBytes = 8;

export function isFunction(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value === "function";
  const marks = value as { _jsonata_function?: unknown; _jsonata_lambda?: unknown };
  return marks._jsonata_function === true || marks._jsonata_lambda === true;
}

/** A copy that holds only what JSON does, without the marks that the library leaves on its results. */
export function plainCopy(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : String(value);
  if (isFunction(value)) throw new Error("It yields a function, which is not JSON.");
  if (typeof value !== "object" || value === null) return value ?? null;
  if (Array.isArray(value)) return value.map(plainCopy);
  const [keys, parts] = membersOf(value);
  return containerOf(keys, parts.map(plainCopy));
}

/** Those that JSON has a place for. */
export function membersOf(object: object): [keys: string[], parts: unknown[]] {
  const members: [string[], unknown[]] = [[], []];
  for (const key in object) {
    const part = (object as Record<string, unknown>)[key];
    if (part === undefined) continue;
    members[0].push(key.toWellFormed());
    members[1].push(part);
  }
  return members;
}

/** An array, unless there are keys. */
export function containerOf(keys: string[] | undefined, parts: unknown[]): object {
  if (!keys) return parts;
  // Assigning is several times faster than `Object.fromEntries`, but "__proto__" would set an ordinary prototype.
  const object: Record<string, unknown> = keys.includes("__proto__") ? Object.create(null) : {};
  let at = 0;
  for (const key of keys) object[key] = parts[at++];
  return object;
}

/** How many items at the start of two lists are the very same. */
export function commonStart(one: unknown[], other: unknown[]): number {
  const most = Math.min(one.length, other.length);
  let count = 0;
  while (count < most && one[count] === other[count]) count++;
  return count;
}

// Values never change once an expression has yielded them, so their sizes hold from one evaluation to the next.
const sizes = new WeakMap<object, number>();
/** By its first item, the list that was measured last. A list that is appended to is not walked from its start again. */
const listsByFirstItem = new WeakMap<object, unknown[]>();
/** Most results are short-lived wrappers, which cost less to walk again than to remember. */
const longestUnremembered = 16;
let walked = 0;
let bytesWalked = 0;

function counted(bytes: number): number {
  bytesWalked += bytes;
  return bytes;
}

function sizeFrom(list: unknown[], first: number): number {
  let size = 0;
  for (let at = first; at < list.length; at++) size += sizeOf(list[at]);
  return size;
}

function sizeOfList(list: unknown[]): number {
  const [first] = list;
  if (list.length <= longestUnremembered || typeof first !== "object" || first === null) return sizeFrom(list, 0);
  const earlier = listsByFirstItem.get(first) ?? [];
  const common = commonStart(earlier, list);
  const size =
    2 * common > earlier.length
      ? sizeOf(earlier) - sizeFrom(earlier, common) + sizeFrom(list, common)
      : sizeFrom(list, 0);
  listsByFirstItem.set(first, list);
  walked += common;
  return size;
}

/** As AWS appears to count it. A part that is shared counts each time, but a large one is walked once. */
export function sizeOf(value: unknown): number {
  walked++;
  if (typeof value === "string") return counted(Math.max(1, value.length));
  if (typeof value !== "object" || value === null || isFunction(value)) return counted(numberBytes);
  let size = sizes.get(value);
  if (size !== undefined) return size;
  size = 0;
  const walkedBefore = walked;
  if (Array.isArray(value)) size = sizeOfList(value);
  else for (const key in value) size += counted(key.length) + sizeOf((value as Record<string, unknown>)[key]);
  size ||= counted(numberBytes);
  if (walked - walkedBefore > longestUnremembered) sizes.set(value, size);
  return size;
}

/** The part of that size which is new: all but the large parts that have been measured before. */
export function newBytesOf(value: unknown): number {
  const before = bytesWalked;
  sizeOf(value);
  return bytesWalked - before;
}
