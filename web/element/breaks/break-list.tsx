import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { AnswerReply, Area, Break } from "../../engine/types/answer.ts";
import { counted } from "../../report/format.ts";
import { verdictLabels } from "../../report/verdict.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { LineLink } from "../controls/finding-list.tsx";
import { Icon } from "../controls/icon.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import type { Answer } from "../use-call.ts";
import { BreakDetail } from "./break-detail.tsx";
import { Drain } from "./drain.tsx";
import { FixCard } from "./fix-card.tsx";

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
}

function BreakRow({ answer, reply, row }: BreakProps): VNode {
  const [open, setOpen] = useState(false);
  const { verdict, title, point, area, machine, message, advice, inHeadline } = row;
  const fix = reply.fixes[row.fixes[0] ?? -1];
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
          <BreakDetail answer={answer} reply={reply} row={row} />
        ) : (
          <>
            {row.quota && !point && !inHeadline && <p>{message}</p>}
            <p class="remedy">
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
export function BreakList({
  answer,
  reply,
  tryingFixes,
}: Omit<BreakProps, "row"> & { tryingFixes: boolean }): VNode | null {
  const [shown, more] = usePaged(reply.breaks, 4);
  if (shown.length === 0) return null;
  const linked = new Set(reply.breaks.flatMap(({ fixes }) => fixes));
  const others = reply.fixes.filter((_, index) => !linked.has(index));
  // A row stays open while its figures change, so it goes by what it is about.
  const subjects = shown.map(({ quota, rule, machine, states }) => `${quota ?? rule} ${machine} ${states?.[0]}`);
  const keyOf = (index: number): string =>
    `${subjects[index]} ${subjects.slice(0, index).filter((subject) => subject === subjects[index]).length}`;
  return (
    <div class="breaks">
      <h3>
        What breaks first{" "}
        {tryingFixes && (
          <span aria-busy="true" data-faded>
            · trying fixes…
          </span>
        )}
      </h3>
      <ol aria-label="What breaks first">
        {shown.map((row, index) => (
          <BreakRow key={keyOf(index)} answer={answer} reply={reply} row={row} />
        ))}
      </ol>
      {more}
      {others.length > 0 && (
        <Disclosure summary={counted(others.length, "other fix", "other fixes")}>
          {others.map((fix) => (
            <FixCard key={fix.sentence} fix={fix} stale={answer.stale} />
          ))}
        </Disclosure>
      )}
    </div>
  );
}
