// How each field of a load is asked for. A box has the name of the request field that it fills.
import type { CustomRetry, RetryProfile, Surroundings } from "../../engine/types/simulate.ts";
import type { Shape, TypedLoad } from "../traffic.ts";
import { type Box, type Boxes, withUnit } from "./box.ts";
import type { NumberKind } from "./read-number.ts";

export const boxesOf = (groups: Array<{ boxes: Boxes }>): Boxes =>
  Object.assign({}, ...groups.map((group) => group.boxes));

const needed = (label: string, kind: NumberKind): Box => ({ label, kind, required: true });

function choice(label: string, labels: Record<string, string>): Box {
  return { label, options: Object.entries(labels).map(([value, label]) => ({ value, label })) };
}

const seconds = needed("For", "seconds");
const everySeconds = needed("Every", "seconds");

export const shapeBoxes: Record<Shape, { label: string; boxes: Boxes }> = {
  burst: { label: "All at once", boxes: { burst: needed("How many", "count") } },
  steady: { label: "Steady rate", boxes: { perSecond: needed("Per second", "rate"), seconds } },
  poisson: { label: "Random (Poisson)", boxes: { perSecond: needed("Mean per second", "rate"), seconds } },
  ramp: {
    label: "Ramp",
    boxes: {
      fromPerSecond: needed("From, per second", "rate"),
      toPerSecond: needed("To, per second", "rate"),
      seconds,
    },
  },
  spike: {
    label: "Repeating spike",
    boxes: {
      spike: needed("Spike of", "count"),
      everySeconds,
      seconds,
      betweenSpikes: { label: "Plus, per second", kind: "rate", placeholder: "0" },
    },
  },
  clients: {
    label: "Clients on a timer",
    boxes: {
      clients: needed("Clients", "count"),
      everySeconds,
      seconds,
      inStep: choice("Timing", { "": "Evenly staggered", true: "In step" }),
    },
  },
  running: { label: "Always running", boxes: { running: needed("Running", "count"), seconds } },
  series: {
    label: "Pasted time series",
    boxes: {
      periodSeconds: { label: "Each row covers", kind: "seconds", placeholder: "the time between rows" },
      scale: { label: "Multiplied by", kind: "number", placeholder: "1" },
      series: {
        label: "Time series",
        kind: "lines",
        required: true,
        placeholder: "CSV of time and count, or the output of aws cloudwatch get-metric-data",
      },
    },
  },
};

/** In the user's own numbers, such as "5,000 at once". */
export function describeArrivals({ shape, arrivals }: TypedLoad): string {
  const { burst = "", spike = "", clients = "", running = "" } = arrivals;
  const { perSecond, fromPerSecond, toPerSecond, everySeconds, seconds } = arrivals;
  const rate = (typed = ""): string => withUnit(typed, "rate");
  const time = (typed = ""): string => withUnit(typed, "seconds");
  const lasting = `for ${time(seconds)}`;
  return {
    burst: `${burst} at once`,
    steady: `${rate(perSecond)} ${lasting}`,
    poisson: `${rate(perSecond)} at random ${lasting}`,
    ramp: `from ${rate(fromPerSecond)} to ${rate(toPerSecond)} in ${time(seconds)}`,
    spike: `${spike} at once every ${time(everySeconds)} ${lasting}`,
    clients: `${clients} clients every ${time(everySeconds)} ${lasting}`,
    running: `${running} always running ${lasting}`,
    series: "the pasted time series",
  }[shape];
}

export const startBoxes: Boxes = { startAt: { label: "Begins after", kind: "seconds", placeholder: "0s" } };

export const retryLabels: Record<RetryProfile | "custom", string> = {
  none: "No retries",
  standard: "SDK standard (2026)",
  "standard-pre-2026": "SDK standard, before 2026",
  "javascript-pre-2026": "JavaScript, before 2026",
  "go-pre-2026": "Go, before 2026",
  "python-legacy": "Python legacy",
  "java-legacy": "Java legacy",
  adaptive: "SDK adaptive",
  custom: "Custom back-off",
};

export const backoffBoxes: Record<keyof CustomRetry, Box> = {
  attempts: needed("Attempts", "count"),
  baseSeconds: { label: "First pause", kind: "seconds", placeholder: "1s" },
  backoffRate: { label: "Back-off rate", kind: "number", placeholder: "2" },
  capSeconds: { label: "Longest pause", kind: "seconds", placeholder: "20s" },
  jitter: choice("Jitter", { "": "Full", half: "Half", none: "None" }),
};

export const retryBudgetBoxes: Boxes = { clients: { label: "SDK clients", kind: "count", placeholder: "automatic" } };

/** The engine uses it only for an SWF call that also has a bucket for each execution. */
export const callBoxes: Boxes = {
  executions: { label: "Over executions", kind: "count", placeholder: "automatic" },
};

export const surroundingBoxes: Record<Exclude<keyof Surroundings, "serviceLimits" | "unitsPerCall">, Box> = {
  synchronous: choice("Started with", { "": "StartExecution", true: "StartSyncExecution (Express)" }),
  domain: { label: "SWF domain", kind: "word", placeholder: "shared" },
  pollers: { label: "Pollers", kind: "count" },
  syncPollSeconds: { label: "Polling of .sync tasks", kind: "seconds" },
  childrenUseStartBucket: choice("Map children use the start bucket", { "": "As assumed", true: "Yes", false: "No" }),
};

export const serviceLimitBoxes: Boxes = {
  perSecond: { label: "Calls a second that it takes", kind: "rate", placeholder: "unknown" },
  concurrency: { label: "Calls at once that it takes", kind: "count", placeholder: "unknown" },
};

/** A box for each Task that is a key of `byState`. */
export function unitBoxesOf(byState: object): Boxes {
  return Object.fromEntries(
    Object.keys(byState).map((state) => [state, { label: `Units for one call of ${state}`, kind: "number" }]),
  );
}

/** The editor's workflow has its type beside the editor. */
export const otherWorkflowBoxes: Boxes = {
  type: choice("Type", { "": "As written", STANDARD: "Standard", EXPRESS: "Express" }),
};

export const questionBoxes = {
  seed: { label: "Random seed", kind: "count", placeholder: "default" },
  targetPerSecond: { label: "Target rate", kind: "rate", placeholder: "such as 500/s" },
  backlog: { label: "Calls in a backlog", kind: "count", placeholder: "such as 50k" },
  failedAfterSeconds: { label: "It failed after", kind: "seconds", placeholder: "such as 70s" },
} satisfies Boxes;
