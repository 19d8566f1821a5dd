import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { AnswerReply, Area, Break } from "../../engine/types/answer.ts";
import { counted } from "../../report/format.ts";
import { verdictLabels } from "../../report/verdict.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { LineLink } from "../controls/finding-list.tsx";
import { Icon } from "../controls/icon.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import type { Answer } from "../use-call.ts";
import { pauseMs, useBusy, useOverdue } from "../use-overdue.ts";
import { BreakDetail } from "./break-detail.tsx";
import { Drain } from "./drain.tsx";
import { FixCard } from "./fix-card.tsx";
import { subjectOf } from "./rows.ts";

const areaTitles: Record<Area, string> = {
  deploy: "Deployment",
  execution: "One execution",
  load: "Under load",
  service: "Called service",
};

export interface BreakProps {
  answer: Answer<AnswerReply>;
  reply: AnswerReply;
  row: Break;
  /** The fixes are those of an earlier text. */
  tryingFixes: boolean;
}

function BreakRow(props: BreakProps): VNode {
  const { reply, row, tryingFixes } = props;
  const [open, setOpen] = useState(false);
  const { verdict, title, point, area, machine, message, advice, inHeadline } = row;
  const fix = reply.fixes[row.fixes[0] ?? -1];
  const busy = useBusy(tryingFixes && fix !== undefined);
  const remedy = fix?.sentence ?? (inHeadline ? undefined : advice);
  return (
    <li class="break" data-tone={verdict}>
      <button type="button" class="break-head" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name={verdict} />
        <span class="break-title">
          {row.quota ? <strong>{title}</strong> : message} {point && <span class="point">{point}</span>}
        </span>
        <span class="hint break-kind">
          <span class="verdict-word">{verdictLabels[verdict]}</span> · {areaTitles[area]}
          {reply.machines.length > 1 && machine !== undefined && ` · ${machine}`}
        </span>
        <Icon name="chevron" />
      </button>
      <div class="break-body">
        {open ? (
          <BreakDetail {...props} />
        ) : (
          <>
            {row.quota && !point && !inHeadline && <p>{message}</p>}
            <p class="remedy" {...busy}>
              {remedy}{" "}
              {fix && (
                <button type="button" class="link" onClick={() => setOpen(true)}>
                  Show the change
                </button>
              )}{" "}
              {!fix && inHeadline && advice && point && (
                <button type="button" class="link" onClick={() => setOpen(true)}>
                  Show what to do
                </button>
              )}
              {!point && <LineLink finding={row} />}
            </p>
            {reply.simulation && row.quota && <Drain simulation={reply.simulation} quota={row.quota} />}
          </>
        )}
      </div>
    </li>
  );
}

/** Faults and limits ahead, the first to be met first. Each opens to its figures and its fixes. */
export function BreakList(props: Omit<BreakProps, "row">): VNode | null {
  const { answer, reply, tryingFixes } = props;
  const [shown, more] = usePaged(reply.breaks, 4);
  const others = useMemo(() => {
    const linked = new Set(reply.breaks.flatMap(({ fixes }) => fixes));
    return reply.fixes.filter((_, index) => !linked.has(index));
  }, [reply]);
  const isSlow = useOverdue(tryingFixes, pauseMs);
  if (shown.length === 0) return null;
  // A row stays open while its figures change.
  const subjects = shown.map(subjectOf);
  const keyOf = (index: number): string =>
    `${subjects[index]} ${subjects.slice(0, index).filter((subject) => subject === subjects[index]).length}`;
  return (
    <div class="breaks">
      <h3>
        What breaks first{" "}
        {tryingFixes && (
          <span aria-busy="true" data-faded>
            {isSlow && "· trying fixes…"}
          </span>
        )}
      </h3>
      <ol aria-label="What breaks first">
        {shown.map((row, index) => (
          <BreakRow key={keyOf(index)} {...props} row={row} />
        ))}
      </ol>
      {more}
      {others.length > 0 && (
        <Disclosure summary={counted(others.length, "other fix", "other fixes")}>
          {others.map((fix) => (
            <FixCard key={fix.sentence} fix={fix} stale={answer.stale || tryingFixes} />
          ))}
        </Disclosure>
      )}
    </div>
  );
}
