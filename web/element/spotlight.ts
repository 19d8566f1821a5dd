import { batch, signal } from "@preact/signals";
import type { CheckedMachine } from "../engine/types/check.ts";
import type { Span } from "../engine/types/common.ts";
import { chooseMachine } from "../scenario/machines.ts";
import { showFile } from "../scenario/project.ts";
import { ownValue } from "../scenario/records.ts";
import type { Store } from "./store.ts";

export interface Reveal {
  spans: Span[];
  /** Also move the keyboard into the editor. */
  focus: boolean;
}

/** Links the editor with the answers beside it, both ways. */
export class Spotlight {
  /** What the editor has been asked to show. */
  readonly revealed = signal<Reveal | undefined>(undefined);
  /** Where in the text the user is. */
  readonly cursor = signal<number | undefined>(undefined);
  /** Those of the latest answer. */
  machines: CheckedMachine[] = [];
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Opens the file of the first span, and chooses the machine with this label. */
  reveal(spans: Span[], focus: boolean, machine?: string): void {
    const [first] = spans;
    if (!first) return;
    const store = this.#store;
    const index = this.machines.findIndex(({ label }) => label !== undefined && label === machine);
    batch(() => {
      store.update(chooseMachine(store.scenario, this.machines, index));
      if (first.file !== undefined && ownValue(store.scenario.files, first.file) !== undefined) {
        store.update(showFile(store.scenario, first.file));
      }
      this.revealed.value = { spans: spans.filter(({ file }) => file === first.file), focus };
      this.cursor.value = first.from;
    });
  }
}
