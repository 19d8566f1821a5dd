import { LimitError, type Limits } from "./exchange.ts";
import { newBytesOf, numberBytes, sizeOf } from "./values.ts";

/** Time is counted in steps, so that a run gives the same reply on every machine. */
const stepsPerSecond = 1_000_000;
/** In the time of one step, a built-in function builds about this much data, or reads this many elements. */
export const bytesPerStep = 64;
const readsPerStep = 256;

const settled = Promise.resolve();

interface Node {
  type: string;
  value?: unknown;
  /** The keys and values of an object that is built from a list: `list{ key: value }`, or `{ key: value }`. */
  group?: { lhs: Node[][] };
  lhs?: unknown;
}

interface Level {
  node: Node;
  waiting: Array<() => void>;
  resumed: number;
  groupSizes?: Map<unknown, number>;
}

function isKeyOf(node: Node, parent: Node): boolean {
  const pairs = parent.type === "unary" && parent.value === "{" ? (parent.lhs as Node[][]) : undefined;
  const grouped = parent.group?.lhs ?? pairs;
  // An object of many members is written out, not grouped.
  return grouped !== undefined && grouped.length <= 8 && grouped.some((pair) => pair[0] === node);
}

/** Holds one evaluation to its time, depth and memory. */
export class Meter {
  readonly limits: Limits;
  steps = 0;
  /** For each level of the evaluation, the siblings that wait for their turn at it. */
  readonly #levels: Level[] = [];
  #isEntering = false;

  constructor(limits: Limits) {
    this.limits = limits;
  }

  spend(steps: number): void {
    this.steps += steps;
    const allowed = this.limits.seconds * stepsPerSecond;
    if (this.steps <= allowed) return;
    this.steps = allowed;
    throw new LimitError(
      "seconds",
      `It was stopped after ${allowed.toLocaleString("en")} steps, which stand for AWS's time limit.`,
    );
  }

  requireRoom(bytes: number): void {
    if (bytes > this.limits.memoryBytes) throw new LimitError("memoryBytes", "It needs more memory than AWS allows.");
  }

  /**
   * The library starts all the members of an array or an object in one go, which would make them look nested.
   * Nothing else enters twice without a pause, so those that follow the first are made to wait their turn.
   */
  enter(node: Node): Promise<void> | undefined {
    this.spend(1);
    if (this.#isEntering) return new Promise((resume) => this.#levels.at(-1)?.waiting.push(resume));
    const parent = this.#levels.at(-1)?.node;
    if (this.#levels.push({ node, waiting: [], resumed: 0 }) > this.limits.depth) {
      throw new LimitError("depth", `It goes more than ${this.limits.depth} levels deep.`);
    }
    this.#isEntering = parent?.type === "unary" || parent?.group !== undefined;
    if (this.#isEntering) settled.then(this.#hasEntered);
    return undefined;
  }

  exit(node: Node, result: unknown): void {
    const parent = this.#levels.at(-2);
    if (node.type === "function" || node.value === "..") this.spend(newBytesOf(result) / bytesPerStep);
    const onlyReads = node.type === "variable" || node.type === "name" || node.type === "block";
    if (!onlyReads) this.requireRoom(sizeOf(result));
    // Whatever takes this result may go through it: its characters or elements or, to compare it, all that it holds.
    const length = typeof result === "string" || Array.isArray(result) ? result.length : 0;
    const compared = parent?.node.type === "binary" ? sizeOf(result) / numberBytes : 0;
    this.spend(Math.max(length, compared) / readsPerStep);
    if (parent && isKeyOf(node, parent.node)) this.#addToGroup(parent, Array.isArray(result) ? result[0] : result);
    const level = this.#levels.at(-1);
    const resumeSibling = level?.waiting[level.resumed++];
    if (resumeSibling) resumeSibling();
    else this.#levels.pop();
  }

  /** The library copies a group for each item that joins it. */
  #addToGroup(level: Level, key: unknown): void {
    if (key === undefined) return;
    level.groupSizes ??= new Map();
    const size = level.groupSizes.get(key) ?? 0;
    level.groupSizes.set(key, size + 1);
    this.spend(size / readsPerStep);
  }

  readonly #hasEntered = (): void => {
    this.#isEntering = false;
  };
}
