import type { VNode } from "preact";
import { HistoryView } from "../footprint/history-view.tsx";
import { NeedsCard } from "../needs/needs-card.tsx";
import { useSession } from "../session.ts";
import { DropZone } from "../source/file-pickers.tsx";
import { SourceCard } from "../source/source-card.tsx";
import { AnswerCard } from "./answer-card.tsx";
import { Details } from "./details.tsx";
import { heldLayout } from "./held-layout.ts";
import { type Analysis, useAnswer } from "./use-answer.ts";
import { useLastWorkflow } from "./use-last-workflow.ts";

function UnderTheAnswer({ answer, current, tryingFixes }: Analysis): VNode | null {
  const lastWorkflow = useLastWorkflow(current);
  const { reply } = answer;
  const footprint = reply?.footprint;
  if (footprint?.history) return <HistoryView answer={answer} reply={footprint} workflow={lastWorkflow} />;
  if (!reply || !footprint?.kind || footprint.states.length === 0) return null;
  return (
    <>
      <NeedsCard answer={answer} reply={reply} footprint={footprint} />
      <Details answer={answer} footprint={footprint} tryingFixes={tryingFixes} />
    </>
  );
}

export function WorkflowPage(): VNode {
  const { view } = useSession();
  const analysis = useAnswer();
  return (
    <DropZone>
      <div class="workflow" {...heldLayout}>
        <AnswerCard {...analysis} />
        <SourceCard {...analysis} />
        {view !== "check" && <UnderTheAnswer {...analysis} />}
      </div>
    </DropZone>
  );
}
