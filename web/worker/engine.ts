// The engine that all elements of a page share. No call runs on the page's own thread.
import type { AnswerRequest } from "../engine/types/answer.ts";
import { type CallName, type Calls, callNames } from "../engine/types/calls.ts";
import { Lane, type WorkerAssets, type WorkerCallOptions } from "./lane.ts";

export type WorkerEngine = {
  [Name in CallName]: (request: Calls[Name]["request"], options?: WorkerCallOptions) => Promise<Calls[Name]["reply"]>;
};

/** Where a delivery keeps the core and the worker's script. */
export interface EngineSource {
  wasm(): Promise<BufferSource>;
  workerScript: string;
}

let source: EngineSource;
let script: string | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;

async function assets(): Promise<WorkerAssets> {
  compiling ??= source
    .wasm()
    .then(WebAssembly.compile)
    .catch((error: Error) => {
      compiling = undefined; // The next call tries again: the network may be back.
      throw new Error(`The calculator's engine could not be loaded: ${error.message}`);
    });
  script ??= URL.createObjectURL(new Blob([source.workerScript], { type: "text/javascript" }));
  return { module: await compiling, script };
}

/** Each delivery calls this once, before the first call. */
export function supplyEngine(supplied: EngineSource): void {
  source = supplied;
}

// Calls that can run long have workers of their own, so that the answer to a keystroke never waits behind them.
const quick = new Lane(assets, 1000);
const long = new Lane(assets, 100);
const mending = new Lane(assets, 100);
const learning = new Lane(assets, 250);

/** Whether a request for `answer` asks for a simulation or a dry run, or has histories to read. */
export function runsLong({ load, samples, histories }: AnswerRequest): boolean {
  return load?.arrivals !== undefined || samples !== undefined || histories !== undefined;
}

function laneOf(name: CallName, request: object): Lane {
  if (name === "learn") return learning;
  if (name === "answer" && runsLong(request)) return (request as AnswerRequest).fixes === false ? long : mending;
  return name === "simulate" || name === "dryRun" ? long : quick;
}

export const engine = Object.fromEntries(
  callNames.map((name) => [
    name,
    (request: object, options?: WorkerCallOptions) => laneOf(name, request).call(name, request, options),
  ]),
) as WorkerEngine;
