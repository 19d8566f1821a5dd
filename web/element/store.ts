import { batch, computed, type Signal, signal } from "@preact/signals";
import { type Placer, placerOf } from "../report/places.ts";
import { pick } from "../scenario/records.ts";
import type { Evidence } from "../scenario/requests/answer.ts";
import type { Edit, Scenario } from "../scenario/scenario.ts";

/** One piece of work, for as long as nothing takes its place. The browser keeps an entry for each. */
export interface Work {
  /** False for an example that has only been looked at, which can be had again. */
  worthKeeping: boolean;
}

/** An execution's history, given beside the workflow. It holds customers' data, so it is never stored or shared. */
export interface History {
  name: string;
  text: string;
}

/** What an undo or a redo puts back. */
interface Step {
  fields: Edit;
  work: Work;
  histories: History[];
  notice: string;
}

/** Looking at another page, file or machine is not work, and neither is following what the text turns out to be. */
const looks = ["page", "open", "quotaSearch", "quotaService", "service", "machine", "machineLabel", "otherMachines"];

const keysOf = (edit: Edit) => Object.keys(edit) as Array<keyof Scenario>;

/** One element's scenario. Reading a field inside a component redraws it only when that field changes. */
export class Store {
  /** The current scenario, for code that reads only some of it: a component follows just the fields that are read. */
  readonly fields: Scenario;
  readonly histories = signal<History[]>([]);
  /** The history that supplies the dry run, for as long as it is among `histories`. */
  readonly replayed = signal<History | undefined>(undefined);
  readonly #scenario;
  readonly #work = signal<Work>({ worthKeeping: false });
  readonly #past = signal<Step[]>([]);
  readonly #undone = signal<Step[]>([]);
  readonly #notice = signal("");
  readonly #placer = computed(() => placerOf(this.fields));

  constructor(initial: Scenario) {
    this.#scenario = signal(initial);
    const getters = keysOf(initial).map((key) => {
      const field = computed(() => this.#scenario.value[key]);
      return [key, { enumerable: true, get: () => field.value }];
    });
    this.fields = Object.defineProperties({} as Scenario, Object.fromEntries(getters));
  }

  get scenario(): Scenario {
    return this.#scenario.value;
  }

  /** What an answer about the chosen machine has besides the scenario. */
  get evidence(): Evidence {
    const histories = this.histories.value;
    const hasLearned = histories.length > 0 && this.get("learned").histories > 0;
    return {
      histories: hasLearned ? histories.map(({ text }) => text) : undefined,
      replay: histories.find((history) => history === this.replayed.value)?.text,
    };
  }

  get isReplaying(): boolean {
    return this.evidence.replay !== undefined;
  }

  get placer(): Placer {
    return this.#placer.value;
  }

  get work(): Work {
    return this.#work.value;
  }

  get notice(): string {
    return this.#notice.value;
  }

  /** The notice of the change that `undo` would take back. */
  get undoable(): string | undefined {
    return this.#past.value.at(-1)?.notice;
  }

  get canRedo(): boolean {
    return this.#undone.value.length > 0;
  }

  get<Key extends keyof Scenario>(key: Key): Scenario[Key] {
    return this.fields[key];
  }

  update(edit: Edit): void {
    const [current, work] = [this.#scenario.peek(), this.#work.peek()];
    const changed = keysOf(edit).filter((key) => current[key] !== edit[key]);
    if (changed.length === 0) return;
    const typed = changed.filter((key) => !looks.includes(key));
    work.worthKeeping ||= typed.length > 0;
    batch(() => {
      // To undo or redo an amendment now would take this edit with it.
      for (const steps of [this.#past, this.#undone]) {
        const stays = (step: Step) => step.work !== work || !typed.some((key) => key in step.fields);
        if (!steps.peek().every(stays)) steps.value = steps.peek().filter(stays);
      }
      this.#scenario.value = { ...current, ...edit };
    });
  }

  /** Shows a line at the top of the page. Empty text hides it. */
  notify(notice: string): void {
    this.#notice.value = notice;
  }

  /** A change within the same work, such as a fix or a removal. It can be undone until what it changed is edited. */
  amend(edit: Edit, notice: string): void {
    this.#work.peek().worthKeeping = true;
    this.#announce({ fields: edit, notice, work: this.#work.peek(), histories: this.histories.peek() });
  }

  /** A link or file takes the place of the work, which the browser keeps. It can be undone. */
  replace(edit: Edit, notice: string): void {
    this.#announce({ fields: edit, notice, work: { worthKeeping: true }, histories: [] });
  }

  showExample(edit: Edit, notice: string): void {
    this.#announce({ fields: edit, notice, work: { worthKeeping: false }, histories: [] });
  }

  undo(): void {
    this.#travel(this.#past, this.#undone);
  }

  /** Brings back all that `undo` took away, what was typed after a replacement included. */
  redo(): void {
    this.#travel(this.#undone, this.#past);
  }

  forgetReplacements(): void {
    batch(() => {
      this.#past.value = [];
      this.#undone.value = [];
    });
  }

  /** Returns the step that leads back. */
  #take({ fields, work, histories, notice }: Step): Step {
    const [scenario, left] = [this.#scenario.peek(), this.#work.peek()];
    const back = { notice, work: left, histories: this.histories.peek() };
    this.#scenario.value = { ...scenario, ...fields };
    if (work === left) return { ...back, fields: pick(scenario, keysOf(fields)) };
    this.#work.value = work;
    this.histories.value = histories;
    return { ...back, fields: scenario };
  }

  #announce(step: Step): void {
    batch(() => {
      this.#past.value = [...this.#past.peek(), this.#take(step)];
      this.#undone.value = [];
      this.notify("");
    });
  }

  #travel(from: Signal<Step[]>, to: Signal<Step[]>): void {
    const step = from.peek().at(-1);
    if (!step) return;
    batch(() => {
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), this.#take(step)];
    });
  }
}
