// Samples and histories hold data, and never go into the file. Learned numbers do.

import type { Boxes } from "../boxes/box.ts";
import { backoffBoxes, serviceLimitBoxes, shapeBoxes, startBoxes } from "../boxes/load-boxes.ts";
import { filledIn } from "../learned.ts";
import { hasLoad } from "../machines.ts";
import { mapValues, ownValue, unlessEmpty } from "../records.ts";
import type { OtherMachine, TypedFields } from "../scenario.ts";
import { accountBoxes, type Config, loadBoxes, machineBoxes, quotaBoxes, stateBoxes } from "./fields.ts";

const schemaPath = "./node_modules/flowquota/dist/flowquota.schema.json";

function mapped<Value>(
  record: Record<string, Value>,
  write: (value: Value, key: string) => unknown,
): object | undefined {
  return unlessEmpty(mapValues(record, write));
}

/** A unit stays as it was typed. */
function jsonOf(typed: string): string | number | boolean | undefined {
  if (typed === "true" || typed === "false") return typed === "true";
  if (/^(0|[1-9]\d{0,2}(,\d{3}){1,4}|[1-9]\d{0,14})(\.\d\d?)?$/.test(typed)) return Number(typed.replaceAll(",", ""));
  return typed.trim() || undefined;
}

function fieldsOf(boxes: Boxes, typed: TypedFields = {}): object | undefined {
  return mapped(boxes, (_, name) => jsonOf(typed[name] ?? ""));
}

function loadOf({ load, underLoad }: OtherMachine): object | undefined {
  const { shape, arrivals, retry, backoff, settings, serviceLimits, unitsPerCall } = load;
  const boxes = fieldsOf({ ...shapeBoxes[shape].boxes, ...startBoxes }, arrivals);
  return unlessEmpty({
    arrivals: underLoad ? { ...boxes, poisson: shape === "poisson" || undefined } : undefined,
    retry: retry === "custom" ? fieldsOf(backoffBoxes, backoff) : retry === "none" ? undefined : retry,
    ...fieldsOf(loadBoxes, settings),
    serviceLimits: mapped(serviceLimits, (limits) => fieldsOf(serviceLimitBoxes, limits)),
    unitsPerCall: mapped(unitsPerCall, jsonOf),
  });
}

function machineOf(machine: OtherMachine): object | undefined {
  const { assume, weights, learned, samples, load, underLoad, ...typed } = filledIn(machine);
  return unlessEmpty({
    ...fieldsOf(machineBoxes, { ...typed, targetSeconds: typed.wishedSeconds }),
    assume: mapped({ ...assume, ...weights }, (_, state) =>
      unlessEmpty({
        ...fieldsOf(stateBoxes, ownValue(assume, state)),
        weights: mapped(ownValue(weights, state) ?? {}, jsonOf),
      }),
    ),
    load: loadOf(machine),
  });
}

export function writeConfig(config: Config): string {
  const { region, transitionSeconds, loadsTogether, ownQuotas, machines, ignored, excluded } = config;
  const apart = !loadsTogether && Object.values(machines).filter(hasLoad).length > 1;
  const file = {
    $schema: schemaPath,
    region,
    quotas: mapped(ownQuotas, (typed) => fieldsOf(quotaBoxes, typed)),
    ...fieldsOf(accountBoxes, { transitionSeconds, loadsTogether: apart ? "false" : "" }),
    machines: mapped(machines, machineOf),
    ignore: unlessEmpty(ignored.map((entry) => mapped({ ...entry }, (text) => text || undefined))),
    exclude: unlessEmpty(excluded),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}
