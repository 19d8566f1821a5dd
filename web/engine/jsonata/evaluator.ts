import jsonata from "jsonata";
import { parseJsonata } from "../jsonata-syntax.ts";
import { type Answer, type Compute, LimitError, type Limits, type Question } from "./exchange.ts";
import { awsFunctions } from "./functions.ts";
import { Meter } from "./meter.ts";
import { Parcels } from "./parcels.ts";
import { matchPatterns } from "./path-patterns.ts";
import { meteredRegExp, movesPerStep } from "./regex-cost.ts";

const stepsPerAnswer = 1_000_000;

type Bindings = Record<string, unknown>;

function explain(thrown: unknown): string {
  const { code, message } = thrown as Partial<jsonata.JsonataError>;
  if (thrown instanceof RangeError) return "Its data is too large or too deeply nested.";
  return `${code ? `${code}: ` : ""}${String(message).slice(0, 1000).replace(/\.?$/, ".")}`;
}

/** Evaluates the JSONata of one dry run, as AWS would. One question is answered before the next is asked. */
export class Evaluator {
  readonly #functions: Bindings;
  /** An expression holds on to its whole parser, so it is kept only once it has been needed twice. */
  readonly #compiled = new Map<string, jsonata.Expression | undefined>();
  readonly #RegexEngine = meteredRegExp((moves) => this.#meter.spend(moves / movesPerStep));
  /** The library puts an item into an empty list that it groups, even if that list is part of the input. */
  readonly #emptyLists: unknown[][] = [];
  #parcels = new Parcels();
  #limits!: Limits;
  #meter!: Meter;
  #now = new Date(0);

  private constructor(functions: Bindings) {
    this.#functions = functions;
  }

  static async create(compute: Compute): Promise<Evaluator> {
    const evaluator: Evaluator = new Evaluator(await awsFunctions(() => evaluator.#meter, compute));
    return evaluator;
  }

  /** Stops at the first expression that fails, as its state does. */
  async answer({ nowMs, limits, expressions, bindings, forget, patterns }: Question): Promise<Answer[]> {
    if (limits) [this.#limits, this.#parcels] = [limits, new Parcels()];
    const scope = this.#scopeOf(bindings);
    for (const number of forget ?? []) this.#parcels.forget(number);
    if (patterns) return [matchPatterns(patterns)];
    this.#now = new Date(nowMs);
    const answers: Answer[] = [];
    let steps = 0;
    for (const source of expressions) {
      this.#meter = new Meter(this.#limits);
      const answer = await this.#evaluate(source, scope);
      answers.push(answer);
      steps += answer.steps;
      // Handing back part of the answers lets the core hold a field of many slow expressions to its budget.
      if ("error" in answer || steps > stepsPerAnswer) break;
    }
    return answers;
  }

  #scopeOf(bindings: Question["bindings"]): Bindings {
    const context: Bindings = {};
    const states: Bindings = { context };
    const scope: Bindings = { states };
    for (const [path, parcel] of bindings) {
      const [name = "", member, section] = path.split(".");
      (section ? context : member ? states : scope)[section ?? member ?? name] = this.#parcels.unpack(parcel);
    }
    return scope;
  }

  async #evaluate(source: string, scope: Bindings): Promise<Answer> {
    try {
      const value = await this.#compile(source).evaluate(undefined, scope);
      this.#restoreEmptyLists();
      if (value === undefined) throw new Error("It yields nothing.");
      return { parcel: this.#parcels.pack(value), steps: Math.ceil(this.#meter.steps) };
    } catch (thrown) {
      this.#restoreEmptyLists();
      const limit = thrown instanceof LimitError ? thrown.limit : undefined;
      return { error: explain(thrown), limit, steps: Math.ceil(this.#meter.steps) };
    }
  }

  #compile(source: string): jsonata.Expression {
    const known = this.#compiled.get(source);
    if (known) return known;
    // Syntax that AWS lacks must not run here either, and some of it takes the parser exponential time.
    if (/\?[?:]|`/.test(source) && parseJsonata(JSON.stringify([source])).includes('{"newer":')) {
      throw new Error("It uses syntax that is newer than AWS's JSONata.");
    }
    const expression = jsonata(source, { RegexEngine: this.#RegexEngine, sequence: this.#limits.memoryBytes });
    for (const name in this.#functions) expression.assign(name, this.#functions[name]);
    const hooks = expression as unknown as { assign(name: symbol, hook: unknown): void };
    hooks.assign(Symbol.for("jsonata.__evaluate_entry"), this.#enter);
    hooks.assign(Symbol.for("jsonata.__evaluate_exit"), this.#exit);
    this.#compiled.set(source, this.#compiled.has(source) ? expression : undefined);
    return expression;
  }

  readonly #enter = (node: jsonata.ExprNode, input: unknown, frame: { timestamp: Date }): Promise<void> | undefined => {
    frame.timestamp = this.#now;
    this.#watchIfEmpty(input);
    return this.#meter.enter(node);
  };

  readonly #exit = (node: jsonata.ExprNode, _input: unknown, _frame: unknown, result: unknown): void => {
    this.#watchIfEmpty(result);
    this.#meter.exit(node, result);
  };

  #watchIfEmpty(value: unknown): void {
    if (Array.isArray(value) && value.length === 0) this.#emptyLists.push(value);
  }

  #restoreEmptyLists(): void {
    while (this.#emptyLists.length > 0) this.#emptyLists.pop()?.splice(0);
  }
}
