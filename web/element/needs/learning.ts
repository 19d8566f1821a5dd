import { useLayoutEffect } from "preact/hooks";
import type { LearnReply } from "../../engine/types/learn.ts";
import { withLearned } from "../../scenario/learned.ts";
import { accountOf, textOf } from "../../scenario/requests/workflow.ts";
import { useSession } from "../session.ts";
import type { History, Store } from "../store.ts";
import { type Answer, useCall } from "../use-call.ts";

export function addHistories(store: Store, added: History[]): void {
  const kept = store.histories.peek().filter(({ text }) => !added.some((history) => history.text === text));
  store.histories.value = [...kept, ...added.map(({ name, text }) => ({ name, text }))];
}

/** Keeps the learned numbers those of the histories and of the text as it is now, which a fix may have changed. */
export function useLearning(): Answer<LearnReply> {
  const { store } = useSession();
  const histories = store.histories.value.map(({ text }) => text);
  const request = histories.length > 0 ? { ...accountOf(store.fields), ...textOf(store.fields), histories } : undefined;
  const answer = useCall("learn", request);
  const current = answer.stale ? undefined : answer.reply;
  useLayoutEffect(() => {
    // Histories of another machine of the project must not take away what this one has learned.
    if (current?.histories.some(({ used }) => used)) store.update(withLearned(store.scenario, current));
  }, [store, current]);
  return answer;
}
