// Small readers that check JSON from outside against a shape, and name the place of a fault.
import { mapValues, ownValue } from "../records.ts";

/** Its message goes on from "The link" or a file's name. */
export class Unopenable extends Error {}

export type Reader<Value> = (value: unknown, path: string) => Value;

export function damaged(path: string, expected: string): never {
  throw new Unopenable(`is damaged: ${path.slice(0, 120)} should be ${expected}.`);
}

export const text: Reader<string> = (value, path) =>
  typeof value === "string" ? value : damaged(path, "text in quotes");

export const index: Reader<number> = (value, path) =>
  typeof value === "number" && Number.isSafeInteger(value) && value >= 0 ? value : damaged(path, "a whole number");

export const flag: Reader<boolean> = (value, path) =>
  typeof value === "boolean" ? value : damaged(path, "true or false");

export function oneOf<const Value>(...options: Value[]): Reader<Value> {
  return (value, path) =>
    options.find((option) => option === value) ?? damaged(path, `one of ${JSON.stringify(options)}`);
}

export function listOf<Item>(item: Reader<Item>, most: number): Reader<Item[]> {
  return (value, path) =>
    Array.isArray(value) && value.length <= most
      ? value.map((entry, position) => item(entry, `${path}[${position}]`))
      : damaged(path, `a list of at most ${most}`);
}

export function mapOf<Value>(
  read: (value: unknown, path: string, key: string) => Value,
): Reader<Record<string, Value>> {
  return (value, path) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? mapValues(value as Record<string, unknown>, (entry, key) => read(entry, `${path}.${key}`, key))
      : damaged(path, "an object");
}

/** A reader for each field that is not plain text. */
type Readers<Shape> = { [Key in keyof Shape as string extends Shape[Key] ? never : Key]: Reader<Shape[Key]> };

export function partOf<Shape extends object>(blank: Shape, readers: Readers<Shape>): Reader<Partial<Shape>> {
  return mapOf((value, path, key) => {
    // Dropping a field in silence could change the answers.
    if (!Object.hasOwn(blank, key)) {
      throw new Unopenable(
        `has ${path.slice(0, 120)}, which this release does not know. A newer one may have made it.`,
      );
    }
    return (ownValue(readers as Record<string, Reader<unknown>>, key) ?? text)(value, path);
  }) as Reader<Partial<Shape>>;
}

/** A field that did not exist when it was stored takes its blank value. */
export function wholeOf<Shape extends object>(blank: Shape, readers: Readers<Shape>): Reader<Shape> {
  return (value, path) => ({ ...blank, ...partOf(blank, readers)(value, path) });
}
