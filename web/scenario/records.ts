// Plain objects as tables. Their keys are often the user's state names, and `constructor` is a legal one.

export function ownValue<Value>(record: Record<string, Value> | undefined, key: string): Value | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function pick<Whole, Key extends keyof Whole>(whole: Whole, keys: readonly Key[]): NoInfer<Pick<Whole, Key>> {
  return Object.fromEntries(keys.map((key) => [key, whole[key]])) as Pick<Whole, Key>;
}

export function filterKeys<Value>(
  record: Record<string, Value>,
  keeps: (key: string) => boolean,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keeps(key)));
}

export function mapValues<Value, Mapped>(
  record: Record<string, Value>,
  map: (value: Value, key: string) => Mapped,
): Record<string, Mapped> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

export function withoutEmptyRows<Row extends object>(table: Record<string, Row>): Record<string, Row> {
  return Object.fromEntries(Object.entries(table).filter(([, row]) => Object.keys(row).length > 0));
}

/** Undefined for what holds nothing, which JSON then leaves out. */
export function unlessEmpty<Value extends object>(value: Value): Value | undefined {
  return Object.values(value).some((member) => member !== undefined) ? value : undefined;
}

/** Compares without serialising: either may hold megabytes of text, which is usually the very same string. */
export function sameJson(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object" || !left || !right) return false;
  const entries = Object.entries(left);
  return (
    entries.length === Object.keys(right).length &&
    entries.every(([key, value]) => Object.hasOwn(right, key) && sameJson(value, Reflect.get(right, key)))
  );
}
