import type { VNode } from "preact";
import type { AnswerReply } from "../../engine/types/answer.ts";
import type { VerdictName } from "../../engine/types/common.ts";
import type { StateFigures } from "../../engine/types/footprint.ts";
import { isAtLeast } from "../../report/verdict.ts";
import { useSession } from "../session.ts";
import type { Answer } from "../use-call.ts";
import { useBusy } from "../use-overdue.ts";
import { Graph } from "./graph.tsx";

/** The state whose name comes last before the cursor. */
function stateAt(states: StateFigures[], shownFile: string, cursor: number | undefined): number | undefined {
  let found: number | undefined;
  let start = -1;
  for (const [index, { file = shownFile, from }] of states.entries()) {
    if (cursor !== undefined && file === shownFile && from <= cursor && from > start) [found, start] = [index, from];
  }
  return found;
}

/** For each state of the chosen machine at which something breaks, the gravest verdict. */
function marksOf({ breaks, machines, machine: chosen = 0 }: AnswerReply): Map<string, VerdictName> {
  const marks = new Map<string, VerdictName>();
  for (const { verdict, states = [], machine } of breaks) {
    if (machine !== undefined && machine !== machines[chosen]?.label) continue;
    for (const state of states) if (isAtLeast(verdict, marks.get(state) ?? "risk")) marks.set(state, verdict);
  }
  return marks;
}

export function GraphCard({ answer, reply }: { answer: Answer<unknown>; reply: AnswerReply }): VNode | null {
  const { store, spotlight } = useSession();
  const { states = [], history } = reply.footprint ?? {};
  const busy = useBusy(answer.stale && !answer.halted);
  if (states.length === 0 || history) return null;
  return (
    <section class="graph-card card" {...busy}>
      <h2 class="visually-hidden">Graph</h2>
      <Graph
        states={states}
        marks={marksOf(reply)}
        selected={stateAt(states, store.get("file"), spotlight.cursor.value)}
        onSelect={(state) => answer.stale || spotlight.reveal([state], false)}
      />
    </section>
  );
}
