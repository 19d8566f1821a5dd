import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { AnswerReply } from "../../engine/types/answer.ts";
import { followMachines } from "../../scenario/machines.ts";
import { type Evidence, readAnswerRequest } from "../../scenario/requests/answer.ts";
import { sourceOf } from "../../scenario/requests/workflow.ts";
import { runsLong } from "../../worker/engine.ts";
import { withEarlierFixes } from "../breaks/rows.ts";
import { useSession } from "../session.ts";
import { type Answer, useCall } from "../use-call.ts";
import { useOverdue } from "../use-overdue.ts";
import { chosenDetail } from "./chosen-detail.ts";

/** How long the last verdict may stand in for one that waits on a simulation or a dry run. */
const patienceMs = 400;

export interface Analysis {
  answer: Answer<AnswerReply>;
  /** Why the answer cannot be trusted: a box that cannot be read. */
  blocked?: string;
  /** A reply about the text as it is now, though perhaps without the load. Its spans can be used. */
  current?: AnswerReply;
  /** The verdict is final, but its fixes are still being tried. Those in the reply are of an earlier text. */
  tryingFixes: boolean;
}

/** Choices made for one text give way when another text leaves them no meaning. */
function useFollowedText(reply: AnswerReply | undefined, rejected: boolean): void {
  const { store, spotlight } = useSession();
  // A request for a machine that is gone is rejected, and so brings no list of those that are there.
  const survey = useCall("check", rejected ? sourceOf(store.fields) : undefined);
  const machines = survey.stale ? reply?.machines : survey.reply?.machines;
  const kind = reply?.footprint?.kind;
  useLayoutEffect(() => {
    if (!machines) return;
    spotlight.machines = machines;
    store.update(followMachines(store.scenario, machines));
    if (kind) store.update({ service: kind === "SWF" ? "swf" : "sfn" });
  }, [store, spotlight, machines, kind]);
}

/**
 * The core's answer to all that the user gave. With a load, samples or histories it is asked for in three sizes, each
 * slower than the last: without them, for the underlines; with them, for the verdict; and with the fixes, each of which
 * repeats the work.
 */
export function useAnswer(): Analysis {
  const { store, view, openedAt } = useSession();
  const detail = view === "check" ? undefined : chosenDetail(store.get("open"));
  const read = (evidence?: Evidence): ReturnType<typeof readAnswerRequest> =>
    readAnswerRequest(store.fields, {
      startTime: openedAt,
      dryRun: detail === "data",
      compare: detail === "compare",
      scope: view === "check" ? "execution" : "account",
      ...evidence,
    });
  // The learned numbers alone keep up with typing, but do not follow a fix.
  const fromNumbers = read();
  const { evidence } = store;
  const { value: request, obstacle } = evidence.histories || evidence.replay ? read(evidence) : fromNumbers;
  const long = runsLong(request) && !obstacle;
  const light = {
    ...fromNumbers.value,
    samples: undefined,
    load: { ...request.load, arrivals: undefined },
    fixes: !long,
  };
  const quick = useCall("answer", light);
  const unmended = useCall("answer", long ? { ...request, fixes: false } : undefined);
  const mended = useCall("answer", long && !unmended.stale ? request : undefined);
  const [judged, whole] = long ? [unmended, mended] : [quick, quick];

  const shown = useRef<AnswerReply | undefined>(undefined);
  const overdue = useOverdue(judged.stale && !judged.halted, patienceMs);
  const isJudged = !judged.stale && !obstacle;
  const tryingFixes = isJudged && whole.stale && !whole.halted;
  const provisional = useMemo(() => judged.reply && withEarlierFixes(judged.reply, mended.reply), [judged.reply]);
  if (isJudged) {
    shown.current = tryingFixes ? provisional : (whole.stale ? judged : whole).reply;
  } else if (!quick.stale && (overdue || judged.halted || obstacle)) {
    // The last dry run and simulation stay, faded, since the box under the cursor may be one of theirs.
    const { dryRun, simulation } = shown.current ?? {};
    shown.current = quick.reply && { ...quick.reply, dryRun, simulation };
  }

  const current = [judged, quick].find(({ stale }) => !stale)?.reply;
  useFollowedText(current, quick.error !== undefined);
  const answer = { ...judged, reply: shown.current };
  return {
    answer: obstacle ? { ...answer, stale: true, halted: true, emptied: obstacle.emptied } : answer,
    blocked: obstacle?.message,
    current,
    tryingFixes,
  };
}
