import type { CapacityReply } from "./capacity.ts";
import type { CheckedMachine, CheckReply, CheckRequest } from "./check.ts";
import type { AccountFields, Finding, Headline, TextFields, VerdictName } from "./common.ts";
import type { CostReply, CostRequest } from "./cost.ts";
import type { DryRunReply, DryRunRequest } from "./dry-run.ts";
import type { TriedFix } from "./fixes.ts";
import type { FootprintReply } from "./footprint.ts";
import type { LearnReply } from "./learn.ts";
import type { Arrivals, CallLoad, Load, SimulateReply, Surroundings } from "./simulate.ts";

/** How the chosen workflow is started. Without `arrivals` nothing is simulated, but its capacity is still found. */
export type OwnLoad = Surroundings & Pick<CallLoad, "retry" | "clients"> & { arrivals?: Arrivals };

/** All that the user gave. Only the text or the files are needed. */
export type AnswerRequest = CostRequest &
  Pick<CheckRequest, "action"> & {
    /** With these, the workflow is also dry run. Their times and sizes fill in the assumptions that were not given. */
    samples?: Omit<DryRunRequest, keyof TextFields | keyof AccountFields>;
    /** Pasted histories. What they show fills in the assumptions that were not given. */
    histories?: string[];
    load?: OwnLoad;
    /** Other load in the account. One with a `machine` and no text or files is of this request's project. */
    background?: Load[];
    /** A start rate that must be held. Default: the highest rate of `load.arrivals`. */
    targetPerSecond?: number;
    seed?: number;
    /** `execution` leaves out load, capacity and cost. Default `account`. */
    scope?: "execution" | "account";
    /** Findings that are to have no say. Without `machine` or `state`, an entry covers any. */
    ignore?: Array<{ rule: string; machine?: string; state?: string }>;
    /** False saves the time of trying fixes, and gives none. */
    fixes?: boolean;
  };

/** Where a limit bites: when deploying, in one execution, under load, or in a service that a Task calls. */
export type Area = "deploy" | "execution" | "load" | "service";

/** A fault, or a limit that lies ahead. It has `rule` and `level` when it is one of the findings. */
export interface Break extends Partial<Finding> {
  area: Area;
  /** `fits` or `unknown` for a limit that is not reached yet, unless `targetPerSecond` is over it. */
  verdict: VerdictName;
  /** The quota's title, or else the kind of fault. */
  title: string;
  /** Where the limit is hit: "after 2,777 iterations", "at 33.3 starts a second". */
  point?: string;
  message: string;
  /** Indexes into `fixes`. */
  fixes: number[];
}

/** A value that the answer depends on, and that the text cannot say. */
export interface Need {
  /** "Items of the Map "Resize"". */
  label: string;
  /** The request field that gives it, such as `["assume", "Resize", "items"]`. */
  field: Array<string | number>;
  /** `missing`: the answer is a range without it. `guess`: `value` stands in for it. `usual`: `value` is a default. */
  source: "missing" | "guess" | "usual" | "given" | "learned";
  value?: number | string | boolean;
}

export interface AnsweredMachine extends CheckedMachine {
  /** About this machine alone. */
  headline: Headline;
}

export interface AnswerReply extends Omit<CheckReply, "machines" | "findings" | "headline"> {
  /** The one verdict: on every machine of the project, and on the chosen one's samples and load. */
  headline: Headline;
  machines: AnsweredMachine[];
  /** The chosen one, as an index into `machines`. */
  machine?: number;
  /**
   * What breaks first, in that order: each finding that is not a note or `unchecked` (of a load, one for each quota),
   * then the nearest limits ahead.
   * The row that the headline quotes has `inHeadline`.
   */
  breaks: Break[];
  /** What is missing or guessed comes first, most decisive first. */
  needs: Need[];
  /** Those that are enough come first. */
  fixes: TriedFix[];
  /** Of every analysis, each said once. */
  findings: Finding[];
  /** What `ignore` took out of them, each with the index of its entry. */
  ignored: Array<Finding & { entry: number }>;

  /** The replies of the other calls about the chosen workflow, as far as they apply. */
  footprint?: FootprintReply;
  dryRun?: DryRunReply;
  simulation?: SimulateReply;
  capacity?: CapacityReply;
  cost?: CostReply;
  learned?: LearnReply;
}
