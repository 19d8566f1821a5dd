import { type Box, type Boxes, readBox } from "../boxes/box.ts";
import { backoffBoxes, retryLabels, serviceLimitBoxes, shapeBoxes, startBoxes } from "../boxes/load-boxes.ts";
import { typedForm } from "../boxes/read-number.ts";
import { filterKeys, mapValues, ownValue, withoutEmptyRows } from "../records.ts";
import { blankMachine, type IgnoredRule, type OtherMachine, type TypedFields } from "../scenario.ts";
import { Unopenable } from "../stored/readers.ts";
import { parseFenced } from "../stored/scenario-file.ts";
import { arriving, blankLoad, type Shape, shapes, type TypedLoad } from "../traffic.ts";
import { accountBoxes, arrivalBoxes, type Config, loadBoxes, machineBoxes, quotaBoxes, stateBoxes } from "./fields.ts";

type Path = string[];
type Fields = Record<string, unknown>;

function fault(path: Path, problem: string): never {
  throw new Unopenable(`cannot be used. ${path.length > 0 ? path.join(".").slice(0, 200) : "It"} ${problem}`);
}

function objectAt(value: unknown, path: Path): Fields {
  if (value === undefined) return {};
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? (value as Fields)
    : fault(path, "must be an object.");
}

/** A misspelt field that was passed over would switch a check off in silence. */
function withOnly(names: string[], value: unknown, path: Path): Fields {
  const fields = objectAt(value, path);
  const unknown = Object.keys(fields).find((name) => !names.includes(name));
  return unknown === undefined
    ? fields
    : fault([...path, unknown], `is not a field. The fields here are ${names.join(", ")}.`);
}

function eachOf<Value>(value: unknown, path: Path, read: (value: unknown, path: Path) => Value): Record<string, Value> {
  return mapValues(objectAt(value, path), (entry, key) => read(entry, [...path, key]));
}

function listAt<Item>(value: unknown = [], path: Path, read: (value: unknown, path: Path) => Item): Item[] {
  return Array.isArray(value)
    ? value.map((item, index) => read(item, [...path, `${index}`]))
    : fault(path, "must be a list.");
}

function textAt(value: unknown, path: Path): string {
  return typeof value === "string" && value.trim() !== "" ? value : fault(path, "must be given, as text in quotes.");
}

/** As it would be typed into its box. */
function typedAt(box: Box, value: unknown, path: Path): string {
  const range =
    "kind" in box && box.kind === "range" && typeof value === "object" && withOnly(["min", "max"], value, path);
  if (range) return [range.min, range.max].map((end) => typedAt(box, end, path)).join(" to ");
  if (!["number", "string", "boolean"].includes(typeof value)) fault(path, "must be a number, or text in quotes.");
  const typed = typeof value === "number" ? typedForm(value) : `${value}`;
  if ("options" in box) {
    const values = box.options.map((option) => option.value).filter(Boolean);
    if (values.includes(typed)) return typed;
    return typed === "false" && values.includes("true") ? "" : fault(path, `must be ${values.join(" or ")}.`);
  }
  const { problem } = readBox(box, typed);
  return problem ? fault(path, `cannot be read. ${problem}`) : typed;
}

const numberAt = (value: unknown, path: Path): string => typedAt({ label: "", kind: "number" }, value, path);

/** The object's boxes, and the fields beside them that `others` allows. */
function boxesAt(
  boxes: Boxes,
  value: unknown,
  path: Path,
  others: string[] = [],
): [typed: TypedFields, fields: Fields] {
  const fields = withOnly([...Object.keys(boxes), ...others], value, path);
  const typed = Object.entries(fields).flatMap(([name, given]) => {
    const box = ownValue(boxes, name);
    return box ? [[name, typedAt(box, given, [...path, name])]] : [];
  });
  return [Object.fromEntries(typed), fields];
}

const requiredOf = (shape: Shape): string[] =>
  Object.keys(filterKeys(shapeBoxes[shape].boxes, (name) => Boolean(shapeBoxes[shape].boxes[name]?.required)));

function readArrivals(value: unknown, path: Path): TypedLoad {
  const [{ poisson, ...typed }] = boxesAt(arrivalBoxes, value, path);
  const fits = (shape: Shape): boolean =>
    (shape === "poisson") === (poisson === "true") &&
    requiredOf(shape).every((name) => name in typed) &&
    Object.keys(typed).every((name) => name in shapeBoxes[shape].boxes || name in startBoxes);
  const forms = new Set(shapes.map((shape) => requiredOf(shape).join(" and ")));
  return arriving(blankLoad, shapes.find(fits) ?? fault(path, `must give one of: ${[...forms].join("; ")}.`), typed);
}

function readLoad(value: unknown, path: Path): Pick<OtherMachine, "load" | "underLoad"> {
  const [settings, fields] = boxesAt(loadBoxes, value, path, ["arrivals", "retry", "serviceLimits", "unitsPerCall"]);
  const { arrivals, retry = "none" } = fields;
  const serviceLimits = eachOf(
    fields.serviceLimits,
    [...path, "serviceLimits"],
    (limits, path) => boxesAt(serviceLimitBoxes, limits, path)[0],
  );
  const unitsPerCall = eachOf(fields.unitsPerCall, [...path, "unitsPerCall"], numberAt);
  const load = arrivals === undefined ? blankLoad : readArrivals(arrivals, [...path, "arrivals"]);
  const profiles = Object.keys(retryLabels).filter((name) => name !== "custom");
  if (typeof retry === "string" && !profiles.includes(retry))
    fault([...path, "retry"], `must be one of ${profiles.join(", ")}.`);
  const retrying =
    typeof retry === "string"
      ? { retry }
      : { retry: "custom", backoff: boxesAt(backoffBoxes, retry, [...path, "retry"])[0] };
  return { load: { ...load, ...retrying, settings, serviceLimits, unitsPerCall }, underLoad: arrivals !== undefined };
}

function readMachine(value: unknown, path: Path): OtherMachine {
  const [{ targetSeconds = "", ...typed }, { assume, load }] = boxesAt(machineBoxes, value, path, ["assume", "load"]);
  const states = eachOf(assume, [...path, "assume"], (state, path) => {
    const [boxes, { weights }] = boxesAt(stateBoxes, state, path, ["weights"]);
    return { boxes, weights: eachOf(weights, [...path, "weights"], numberAt) };
  });
  const tableOf = (part: "boxes" | "weights") => withoutEmptyRows(mapValues(states, (parts) => parts[part]));
  return {
    ...blankMachine,
    ...typed,
    wishedSeconds: targetSeconds,
    assume: tableOf("boxes"),
    weights: tableOf("weights"),
    ...readLoad(load, [...path, "load"]),
  };
}

function readIgnored(value: unknown, path: Path): IgnoredRule {
  const fields = withOnly(["rule", "reason", "machine", "state"], value, path);
  const given = (name: string): string => textAt(fields[name], [...path, name]);
  const optional = (name: string): string => (name in fields ? given(name) : "");
  return { rule: given("rule"), reason: given("reason"), machine: optional("machine"), state: optional("state") };
}

/** Throws `Unopenable`. */
export function readConfig(text: string): Config {
  const others = ["$schema", "region", "quotas", "machines", "ignore", "exclude"];
  const [{ transitionSeconds = "", loadsTogether }, fields] = boxesAt(accountBoxes, parseFenced(text), [], others);
  return {
    region: "region" in fields ? textAt(fields.region, ["region"]) : undefined,
    transitionSeconds,
    loadsTogether: loadsTogether !== "false",
    ownQuotas: eachOf(fields.quotas, ["quotas"], (quota, path) => boxesAt(quotaBoxes, quota, path)[0]),
    machines: eachOf(fields.machines, ["machines"], readMachine),
    ignored: listAt(fields.ignore, ["ignore"], readIgnored),
    excluded: listAt(fields.exclude, ["exclude"], textAt),
  };
}
