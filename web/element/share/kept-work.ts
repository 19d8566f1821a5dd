// Keeps the calculator's work in the browser. A tab's own copy, in sessionStorage, is what a reload restores. Each piece
// of work also has an entry in localStorage, which outlives the tab and which no other tab writes to.
import { effect } from "@preact/signals";
import type { Scenario } from "../../scenario/scenario.ts";
import { readScenarioFile, writeScenarioFile } from "../../scenario/stored/scenario-file.ts";
import type { Store, Work } from "../store.ts";

const ownCopy = "flowquota.tab";
/** Set only while the page is away. A duplicated tab copies sessionStorage, and must not inherit the entry. */
const handedOver = "flowquota.tab.handed-over";
const lastTaken = "flowquota.tab.opened";
const entryPrefix = "flowquota.work.";
const pauseMs = 400;

export interface Entry {
  key: string;
  savedAt: Date;
}

const keys = new WeakMap<Work, string>();

/** A browser that blocks storage throws at every use of it. */
function attempt<Value>(use: () => Value): Value | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function succeeds(write: () => void): boolean {
  return attempt(() => write() ?? true) === true;
}

/** The newest first. */
function allEntries(): Entry[] {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(entryPrefix))
    .map((key) => ({ key, savedAt: new Date(Number.parseInt(key.slice(entryPrefix.length), 10)) }))
    .sort((left, right) => right.savedAt.getTime() - left.savedAt.getTime());
}

/** The work of other tabs, open or closed, and what links, files and examples took the place of. */
export function earlierWork({ work }: Store): Entry[] {
  return allEntries().filter(({ key }) => key !== keys.get(work));
}

/** Undefined when it is gone, or this release cannot read it. */
export function readEntry({ key }: Entry): Scenario | undefined {
  return attempt(() => readScenarioFile(localStorage.getItem(key) ?? ""));
}

/** Returns what brings it back, which fails when the room has been taken meanwhile. */
export function forgetEntry({ key }: Pick<Entry, "key">): () => boolean {
  const file = localStorage.getItem(key);
  localStorage.removeItem(key);
  return () => file === null || succeeds(() => localStorage.setItem(key, file));
}

/** This tab's work, or for a new tab the latest of any. */
export function restoredWork(): Scenario | undefined {
  const [latest] = allEntries();
  return attempt(() => readScenarioFile(sessionStorage.getItem(ownCopy) ?? "")) ?? (latest && readEntry(latest));
}

/** False when this tab has opened that packed scenario before, so that a reload keeps the edits made since. */
export function takeOnce(packed: string): boolean {
  const checksum = packed.slice(-12);
  const taken = attempt(() => sessionStorage.getItem(lastTaken)) === checksum;
  attempt(() => sessionStorage.setItem(lastTaken, checksum));
  return !taken;
}

/** Each save takes a new key, which holds its time. Nothing is ever dropped to make room. */
function saveEntry(work: Work, file: string): void {
  const previous = keys.get(work);
  // A link or an entry that is opened again needs no second entry until it is changed.
  if (!previous && allEntries().some(({ key }) => localStorage.getItem(key) === file)) return;
  const key = `${entryPrefix}${Date.now()}.${crypto.getRandomValues(new Uint32Array(1))}`;
  const restore = forgetEntry({ key: previous ?? key });
  try {
    localStorage.setItem(key, file);
  } catch (error) {
    restore();
    throw error;
  }
  keys.set(work, key);
}

const lostOnReload = "The browser will not keep this work, so a reload loses it. Save a file under Share.";
const lostOnClosing =
  "The browser has no room to keep this work once the tab closes. Under Share, save a file or delete earlier work.";

/** Pauses between its steps, each of which holds up the page noticeably for a megabyte. Returns what went wrong. */
function* save(scenario: Scenario, work: Work): Generator<undefined, string> {
  const file = writeScenarioFile(scenario);
  yield;
  const survivesReload = succeeds(() => sessionStorage.setItem(ownCopy, file));
  yield;
  const survivesClosing = !work.worthKeeping || succeeds(() => saveEntry(work, file));
  return !survivesReload ? lostOnReload : survivesClosing ? "" : lostOnClosing;
}

function takeOverEntry(work: Work): void {
  const key = sessionStorage.getItem(handedOver);
  if (key) keys.set(work, key);
  sessionStorage.removeItem(handedOver);
}

/** Saves shortly after each change and when the page is left. Returns what stops it. */
export function keepWork(store: Store): () => void {
  let { scenario, work } = store;
  let reported = "";
  let pending: ReturnType<typeof setTimeout> | undefined;
  let saving: ReturnType<typeof save> | undefined;

  const proceed = (): void => {
    clearTimeout(pending);
    saving ??= save(scenario, work);
    const { done, value: problem = "" } = saving.next();
    pending = done ? undefined : setTimeout(proceed);
    if (!done) return;
    saving = undefined;
    if (problem && problem !== reported) store.notify(problem);
    reported = problem;
  };
  const flush = (): void => {
    while (pending !== undefined) proceed();
  };
  const leave = (): void => {
    flush();
    attempt(() => sessionStorage.setItem(handedOver, keys.get(work) ?? ""));
  };
  const arrive = (): void => attempt(() => takeOverEntry(work));

  arrive();
  // The first run saves too: without a copy of its own, a tab would reload into another tab's newer work.
  const stopWatching = effect(() => {
    if (store.work !== work) flush();
    ({ scenario, work } = store);
    // What is half saved is out of date.
    if (saving) {
      clearTimeout(pending);
      [saving, pending] = [undefined, undefined];
    }
    pending ??= setTimeout(proceed, pauseMs);
  });
  const stopped = new AbortController();
  const { signal } = stopped;
  addEventListener("visibilitychange", flush, { signal });
  addEventListener("pagehide", leave, { signal });
  addEventListener("pageshow", arrive, { signal });
  return () => {
    flush();
    stopWatching();
    stopped.abort();
  };
}
