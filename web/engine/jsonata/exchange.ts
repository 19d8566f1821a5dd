// What passes between the core and the evaluator. The other side is core/analysis/dry_run/jsonata_exchange.cpp.

/** AWS's limits on one expression, from the catalogue. */
export interface Limits {
  seconds: number;
  depth: number;
  padLength: number;
  rangeItems: number;
  memoryBytes: number;
}

// A large value gets a number when it first crosses, and that number stands for it from then on. The two sides take
// turns, so they count on from each other's last number.

/** A value from the core: a number, the value itself, or an array or object by parts. */
export type IncomingParcel =
  number | ({ number?: number } & ({ value: unknown } | { keys?: string[]; parts: IncomingParcel[] }));

/** A value for the core: a number, the JSON of a small value, or a large one. */
export type OutgoingParcel = number | string | ({ number: number } & Content);

type Content =
  | { json: string }
  | { keys: string[] | undefined; parts: OutgoingParcel[] }
  /** The first `kept` items of an earlier list, and then the items of `rest`. */
  | { earlier: number; kept: number; rest: OutgoingParcel };

export interface Question {
  nowMs: number;
  /** With a run's first question. The numbers of any run before it are void. */
  limits?: Limits;
  expressions: string[];
  /** A name with dots is a member of `$states`. */
  bindings: Array<[name: string, parcel: IncomingParcel]>;
  /** The numbers of values that the core no longer holds. */
  forget?: number[];
  /** From JSONPath filters, in place of expressions. They get one answer. */
  patterns?: Array<[pattern: string, text: string]>;
}

export type Answer = { steps: number } & (
  | { parcel: OutgoingParcel }
  | { error: string; limit?: keyof Limits | undefined }
  | { matches?: boolean[] }
);

/** Has the core compute a function that JSONata shares with the intrinsic ones. Undefined for unusable arguments. */
export type Compute = (name: string, ...values: unknown[]) => Promise<unknown>;

export class LimitError extends Error {
  readonly limit: keyof Limits;

  constructor(limit: keyof Limits, message: string) {
    super(message);
    this.limit = limit;
  }
}
