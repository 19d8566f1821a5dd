import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RequestError } from "../engine/request-error.ts";
import type { CallName, Calls } from "../engine/types/calls.ts";
import { boxAt, describeRejection } from "../scenario/assumed-boxes.ts";
import { sameJson } from "../scenario/records.ts";
import type { Subject } from "../scenario/requests/load.ts";
import type { Edit } from "../scenario/scenario.ts";
import { engine } from "../worker/engine.ts";
import { useSession } from "./session.ts";

export interface Answer<Reply> {
  /** The latest reply. While `stale`, it belongs to an earlier request. */
  reply?: Reply;
  /** Why the engine rejected the request, in the words of the page. */
  error?: string;
  /** Empties the box whose value it rejected. */
  emptied?: Edit;
  /** True until the current request is answered, and while there is no request. */
  stale: boolean;
  /** No answer is on its way: there is no request, or the engine rejected it. */
  halted?: boolean;
  /** The share done of a long simulation. */
  progress?: number;
}

interface Settled<Name extends CallName> {
  request?: Calls[Name]["request"];
  reply?: Calls[Name]["reply"];
  failure?: Error & Partial<RequestError>;
}

/** One part of a reply, as current as the whole. */
export function partOf<Reply, Part>(answer: Answer<Reply>, pick: (reply: Reply) => Part | undefined): Answer<Part> {
  return { ...answer, reply: answer.reply && pick(answer.reply) };
}

/**
 * Keeps the engine's answer to `request` current. Pass undefined while a box that it needs is unreadable. `subject` says
 * whose boxes the request's first load came from.
 */
export function useCall<Name extends CallName>(
  name: Name,
  request: Calls[Name]["request"] | undefined,
  subject: Subject = "workflow",
): Answer<Calls[Name]["reply"]> {
  const { store } = useSession();
  const latest = useRef(request);
  if (!sameJson(latest.current, request)) latest.current = request;
  const current = latest.current;
  const [settled, settle] = useState<Settled<Name>>({});
  const [progress, setProgress] = useState<number | undefined>(undefined);

  // Not after the next frame: that would delay each answer, and let one to the last request through.
  useLayoutEffect(() => {
    if (!current) return;
    const superseded = new AbortController();
    const { signal } = superseded;
    setProgress(undefined);
    engine[name](current, { signal, onProgress: (share) => signal.aborted || setProgress(share) }).then(
      (reply) => signal.aborted || settle({ request: current, reply }),
      (failure: Error) => signal.aborted || settle(({ reply }) => ({ request: current, reply, failure })),
    );
    return () => superseded.abort();
  }, [name, current]);

  const answered = current !== undefined && settled.request === current;
  const failure = answered ? settled.failure : undefined;
  return {
    reply: settled.reply,
    error: failure && describeRejection(store.fields, subject, failure),
    emptied: failure?.field && boxAt(store.fields, subject, failure.field)?.edit(""),
    stale: !answered || failure !== undefined,
    halted: current === undefined || failure !== undefined,
    progress: answered ? undefined : progress,
  };
}
