import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { TriedFix } from "../../engine/types/fixes.ts";
import { describeFix } from "../../report/fixes.ts";
import { withEdits } from "../../scenario/project.ts";
import { Badge } from "../controls/tone.tsx";
import { useSession } from "../session.ts";
import { Copyable } from "../share/copy.tsx";
import { useBusy } from "../use-overdue.ts";
import { Diff } from "./diff.tsx";

/** A change that the core has tried. While `stale`, its edits are those of an earlier text. */
export function FixCard({ fix, stale }: { fix: TriedFix; stale: boolean }): VNode {
  const { store } = useSession();
  const { sentence, enough, edits, snippet } = fix;
  const answered = useRef(store.scenario);
  if (!stale) answered.current = store.scenario;
  const apply = (): void => {
    if (!stale) store.amend(withEdits(store.scenario, edits), `Applied: ${sentence}`);
  };
  return (
    <div class="fix stack tight" {...useBusy(stale)}>
      <p>
        <strong>{sentence}</strong> <Badge tone={enough ? "fits" : "risk"}>{enough ? "Enough" : "Only helps"}</Badge>
      </p>
      {edits.length > 0 && <Diff scenario={answered.current} edits={edits} />}
      {snippet && <Copyable what="the changed states" text={snippet} code />}
      <ul class="bullets">
        {describeFix(fix).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {edits.length > 0 && (
        <p>
          <button type="button" class="button primary" aria-disabled={stale} onClick={apply}>
            Apply
          </button>
        </p>
      )}
    </div>
  );
}
