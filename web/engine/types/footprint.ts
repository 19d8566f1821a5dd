import type { AccountFields, Finding, Headline, Span, TextFields, WorkflowType } from "./common.ts";
import type { TriedFix } from "./fixes.ts";
import type { RecordedHistory } from "./history.ts";

/** What the definition cannot say about one state or step. */
export interface Assumption {
  /** A Map or fan-out: how many items. */
  items?: number;
  /** Any state in a loop: how often it is entered per run of its innermost loop. */
  visits?: number;
  /** One attempt of a Task, or a Wait. A range is uniform in a simulation. */
  seconds?: number | { min: number; max: number };
  /** How long the function or job runs, when the Task waits longer, for a token, or does not wait at all. */
  functionSeconds?: number | { min: number; max: number };
  /** Failed attempts before it succeeds. With more than its Retry allows, the state fails. */
  retries?: number;
  /** The state's output, after all its processing. */
  outputBytes?: number;
  /** A Task: what its function or service itself returns, without the integration's envelope. */
  resultBytes?: number;
  /** The largest value that a path or an expression of the state gives, where the text does not show its size. */
  expressionBytes?: number;
  /** A Choice: the relative weight of each next state. One left out has weight 0, which closes that branch. */
  weights?: Record<string, number>;
  /** A Map: the size of one item. */
  itemBytes?: number;
  /** An activity or callback Task: the time between its heartbeats. */
  heartbeatSeconds?: number;
  /** The type of the executions that a Task or a Distributed Map starts. */
  childType?: WorkflowType;
  /** A Map: treat it as if it had this mode. */
  mode?: "INLINE" | "DISTRIBUTED";
  /** A Distributed Map: in place of MaxItemsPerBatch. */
  batchSize?: number;
  /** A Map: in place of MaxConcurrency. */
  concurrency?: number;
  /** The fields beside this one whose real value may be higher. With any, the verdict is never `fits`. */
  atLeast?: string[];
}

/** By state name. */
export type Assumptions = Record<string, Assumption>;
export type KnobName = "items" | "visits" | "seconds" | "retries" | "outputBytes" | "resultBytes";

export interface FootprintRequest extends AccountFields, TextFields {
  assume?: Assumptions;
  /** For any machine of the project, by label. For the chosen one, `assume` wins, state by state. */
  assumeIn?: Record<string, Assumptions>;
  /** The time that AWS itself takes per transition. The reply states the default. */
  transitionSeconds?: number;
  /** The size of the execution's input. */
  inputBytes?: number;
  /** How long the execution should be able to last; `fixes` then has the Wait that each loop needs. */
  targetSeconds?: number;
  /** Also fill `comparison`. */
  compare?: boolean;
}

/** `max` is null when it is unbounded, or rests on a missing assumption. */
export interface Bounds {
  min: number;
  max: number | null;
}

/** For one execution, not cut off at any quota. A Distributed Map's children are counted, but not their work. */
export interface Amounts {
  events: Bounds;
  transitions: Bounds;
  seconds: Bounds;
  childExecutions: Bounds;
}

/** `fails`: a run that gets there is over. `risk`: some runs are. `unknown`: an assumption is missing. */
export type GaugeVerdict = "fits" | "unknown" | "risk" | "fails";

export interface Gauge {
  quota: string;
  title: string;
  unit: string;
  used: Bounds;
  limit: number;
  /** `used` divided by `limit`. */
  share: Bounds;
  verdict: GaugeVerdict;
  /** Set when the gauge is about each child of this Distributed Map. */
  childOf?: string;
}

/** The largest value of one assumption that stays within one quota on the costliest open path, the others held. */
export interface Ceiling {
  state: string;
  knob: KnobName;
  quota: string;
  max: number;
  /** The least time that the execution takes with the assumption at `max`. */
  seconds?: number;
  /** The lowest ceiling of this assumption. */
  binding: boolean;
  /** Set when the quota is that of each child of this Distributed Map. */
  childOf?: string;
  /** "The loop Check > Done? > Pause can run at most 2,777 times. Each iteration adds 9 events, and ..." */
  sentence: string;
}

/** A loop or a Map, to be offered with an input for `assume[state][knob]`. Its span is that of the state's name. */
export interface Knob extends Span {
  state: string;
  knob: "items" | "visits";
  /** "Check > Done? > Pause", or the Map's name. */
  label: string;
  /** Its own states, without those of loops, Maps and branches nested in it. */
  states: string[];
  /** Assumed, or fixed by the text. Null when missing. */
  value: number | null;
  /** The lowest of its ceilings. */
  ceiling?: { quota: string; max: number };
  /** One pass or item, with missing counts inside it held at 1. */
  eventsEach: Bounds;
  /** It runs only when a Catch fires, so the amounts leave it out. `visits` opens a loop that a Catch closes. */
  onlyOnErrors?: boolean;
}

/** A value without which some limit cannot be checked. */
export interface MissingValue {
  /** Set when the state is in a machine that this one starts; the value then goes in `assumeIn`. */
  machine?: string;
  /** Absent for `inputBytes`. */
  state?: string;
  field: keyof Assumption | "inputBytes";
  /** "How long does "Enrich" take?" */
  question: string;
  /** Its lowest ceiling, and the quota that sets it. */
  max?: number;
  quota?: string;
}

export interface StateEdge {
  /** An index into `states`. */
  to: number;
  kind: "next" | "choice" | "default" | "catch";
  /** False when the assumptions rule it out, as they do most Catches. */
  open: boolean;
}

/** Figures are for one execution of whatever runs the state: the workflow, or one child of `childOf`. */
export interface StateFigures extends Span {
  name: string;
  /** "Task", "Map"; for SWF "activity", "fanOut". */
  type: string;
  /** The index in `states` of the Map or Parallel that holds it. */
  parent?: number;
  /** The first state of the workflow, of a branch or of a Map's processor. */
  start?: boolean;
  childOf?: string;
  edges: StateEdge[];
  /** The assumptions that mean something for this state. */
  accepts: Array<keyof Assumption>;
  /** Those of them that the verdict waits for. */
  missing: Array<keyof Assumption>;
  entered: Bounds;
  /** Its own, over all its visits, without those of the states inside it. */
  events: Bounds;
  /** Its own in one visit, without those of a Map's items. Absent for a recorded history. */
  eventsEach?: Bounds;
  /** One visit, with the states inside it. */
  secondsEach: Bounds;
  /** From 0 to 1, against the state with the most events; missing counts are held at 1. For colouring. */
  heat: number;
  /** "5 events × 5,761 visits = 28,805". */
  arithmetic: string;
  inputBytes?: Bounds;
  outputBytes?: Bounds;
}

/** One child execution of a Distributed Map, or of a Task that starts a machine of the project. */
export interface ChildFigures extends Amounts {
  state: string;
  /** The label of the machine that the Task starts. */
  machine?: string;
  type: WorkflowType;
  /** Children per run of the Map, and how many of them run at once. */
  count: Bounds;
  concurrency: Bounds;
}

export interface Fix extends TriedFix {
  kind:
    | "wait"
    | "distribute"
    | "batch"
    | "resultWriter"
    | "standard"
    | "split"
    | "concurrency"
    | "dropEnvelope"
    | "dropResult";
  /** The state to change. */
  state: string;
  quota: string;
  /** The seconds, items or passes that the sentence names. */
  value?: number;
  sentence: string;
  /** Lay this over the request's `assume`, state by state, to see the fix's effect. */
  assume?: Assumptions;
}

export interface ComparedOption extends Amounts {
  /** "Standard", "Express", "Inline", "Distributed, Express children". */
  label: string;
  /** The option that the request describes. */
  current: boolean;
  verdict: GaugeVerdict | "refused";
  /** False for Express, whose `events` are only logged and have no limit. */
  keepsHistory: boolean;
  /** Why it does not fit, or what is missing. */
  reasons: string[];
  /** For a Map: items or batches really at work at once, and the size of the joined results. */
  concurrency?: Bounds;
  resultBytes?: Bounds;
  /** The edit that makes it the current option. Absent where it is refused, or the text cannot be edited to say it. */
  fix?: TriedFix;
}

export interface FootprintComparison {
  types: ComparedOption[];
  /** For the first few Maps. */
  maps: Array<{ state: string; options: ComparedOption[] }>;
}

/** When the text holds no workflow, the amounts are 0, the lists are empty and a finding says why. */
export interface FootprintReply extends Amounts {
  /** Absent when the text holds no workflow. */
  kind?: WorkflowType | "SWF";
  /** The answer in a sentence or two, and the states that it is about. */
  headline: Headline;
  gauges: Gauge[];
  knobs: Knob[];
  ceilings: Ceiling[];
  fixes: Fix[];
  /** What the verdict waits for, the most decisive first. Absent for a history. */
  missing?: MissingValue[];
  states: StateFigures[];
  children: ChildFigures[];
  /** With every state spending all the retries it has, then succeeding. Absent when nothing can retry. */
  worstCase?: Amounts;
  /** The lines of arithmetic behind each amount, for the costliest open path. */
  arithmetic?: Record<keyof Amounts, string[]>;
  comparison?: FootprintComparison;
  /** Set when the text is the history of a real execution. */
  history?: RecordedHistory;
  /** The value that was used. */
  transitionSeconds?: number;
  findings: Finding[];
}
