// The account's own values. A box is named after what it holds, so that it can be read without the catalogue.

import type { OwnQuotas } from "../engine/types/common.ts";
import type { Quota, QuotasReply } from "../engine/types/quotas.ts";
import { type NumberKind, type Reading, readNumber, typedForm } from "./boxes/read-number.ts";
import { filterKeys, mapValues, ownValue } from "./records.ts";
import { type Edit, type Scenario, type TypedFields, withField } from "./scenario.ts";

interface OwnValueBox {
  label: string;
  kind: NumberKind;
  /** The field of the request that it fills. */
  field: "limit" | "size" | "refillPerSecond";
}

export const ownValueBoxes = {
  limit: { label: "Your limit", kind: "count", field: "limit" },
  seconds: { label: "Your limit", kind: "seconds", field: "limit" },
  bytes: { label: "Your limit", kind: "bytes", field: "limit" },
  size: { label: "Your bucket size", kind: "count", field: "size" },
  refillPerSecond: { label: "Your refill rate", kind: "rate", field: "refillPerSecond" },
} satisfies Record<string, OwnValueBox>;

type BoxName = keyof typeof ownValueBoxes;

const boxNamed = (name: string) => ownValue<OwnValueBox>(ownValueBoxes, name);

/** The boxes to show for a quota, given what has been typed for it. */
export function ownBoxNames({ unit }: Quota, typed: TypedFields = {}): BoxName[] {
  if (unit === "tokens") return ["size", "refillPerSecond"];
  return [(unit === "seconds" || unit === "bytes") && typed.limit === undefined ? unit : "limit"];
}

export function readOwnValue(typed: string, name: string): Reading {
  const box = boxNamed(name);
  if (!box) return { problem: "This release has no such value." };
  const reading = readNumber(typed, box.kind);
  return reading.value === 0 ? { problem: "A quota must be more than 0." } : reading;
}

export function asOwnQuotas(read: Record<string, Record<string, number>>): OwnQuotas {
  const fieldsOf = (values: object) => Object.entries(values).map(([name, value]) => [boxNamed(name)?.field, value]);
  return mapValues(read, (values) => Object.fromEntries(fieldsOf(values)));
}

/** Service Quotas output replaces every value that it names: a default takes an earlier raised value away. */
export function withPastedQuotas({ ownQuotas }: Scenario, { region, own = {}, named = own }: QuotasReply): Edit {
  const raised = mapValues(own, (values) => mapValues(values as Record<string, number>, typedForm));
  let table = ownQuotas;
  for (const [id, values] of Object.entries(named)) {
    const others = filterKeys(ownValue(table, id) ?? {}, (name) => !((boxNamed(name)?.field ?? name) in values));
    table = { ...table, [id]: others };
    for (const field of Object.keys(values)) table = withField(table, id, field, raised[id]?.[field] ?? "");
  }
  return { region, ownQuotas: table };
}
