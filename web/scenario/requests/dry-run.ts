import type { Attempt, DryRunRequest, ReaderItems } from "../../engine/types/dry-run.ts";
import { type NumberKind, readNumber } from "../boxes/read-number.ts";
import { ownValue } from "../records.ts";
import type { Scenario } from "../scenario.ts";
import { type Read, readTable, textOf } from "./workflow.ts";

/** The boxes of one Task or ItemReader, once read. */
interface Sample {
  /** What the function itself returns. */
  payload?: string;
  payloadBytes?: number;
  /** The raw result, envelope included, which is what format 1 stored. */
  result?: string;
  resultBytes?: number;
  error?: string;
  failures?: number;
  file?: string;
  count?: number;
  itemBytes?: number;
}

export type SampleBox = keyof Sample;

export const sampleNumberKinds: Partial<Record<SampleBox, NumberKind>> = {
  payloadBytes: "bytes",
  resultBytes: "bytes",
  failures: "count",
  count: "count",
  itemBytes: "bytes",
};

/** Each failure is an entry of the request. */
const mostFailures = 1000;

export function readSampleBox(typed: string, box: string): { value?: string | number; problem?: string } {
  const kind = ownValue(sampleNumberKinds, box);
  if (!kind) return /\S/.test(typed) ? { value: typed } : {};
  const reading = readNumber(typed, kind);
  return box === "failures" && (reading.value ?? 0) > mostFailures
    ? { problem: `The most is ${mostFailures}.` }
    : reading;
}

function attemptsOf({ payload, payloadBytes, result, resultBytes, error, failures }: Sample): Attempt[] {
  const failure = { error: error?.trim() ?? "States.TaskFailed" };
  if (error !== undefined && failures === undefined) return [failure];
  const failed = Array.from({ length: failures ?? 0 }, () => failure);
  if (payload !== undefined) return [...failed, { payloadText: payload }];
  if (payloadBytes !== undefined) return [...failed, { payloadBytes }];
  if (result !== undefined) return [...failed, { outputText: result }];
  if (resultBytes !== undefined) return [...failed, { outputBytes: resultBytes }];
  return failed.length > 0 ? [...failed, { payload: {} }] : [];
}

function itemsOf({ file, count, itemBytes }: Sample): ReaderItems | undefined {
  if (file !== undefined) return { text: file };
  return count === undefined ? undefined : { count, bytes: itemBytes };
}

export function hasSamples(scenario: Scenario): boolean {
  return scenario.sampleInput !== "" || Object.keys(scenario.samples).length > 0;
}

export function readSamples(
  scenario: Scenario,
  startTime: string,
): Read<Pick<DryRunRequest, "input" | "startTime" | "exactFit" | "results" | "items">> {
  const { value, obstacle } = readTable(scenario, "samples", readSampleBox);
  const samples = Object.entries<Sample>(value);
  const results = samples.map(([state, sample]) => [state, attemptsOf(sample)] as const);
  const items = samples.map(([state, sample]) => [state, itemsOf(sample)]);
  const input = scenario.sampleInput;
  return {
    value: {
      input: /\S/.test(input) ? input : undefined,
      startTime,
      exactFit: true,
      results: Object.fromEntries(results.filter(([, attempts]) => attempts.length > 0)),
      items: Object.fromEntries(items.filter(([, given]) => given)),
    },
    obstacle,
  };
}

export function readDryRunRequest(scenario: Scenario, startTime: string): Read<DryRunRequest> {
  const { value, obstacle } = readSamples(scenario, startTime);
  return { value: { ...textOf(scenario), ...value }, obstacle };
}
