import type { VNode } from "preact";
import type { AnswerReply } from "../../engine/types/answer.ts";
import type { Finding } from "../../engine/types/common.ts";
import { counted } from "../../report/format.ts";
import { describeIgnored } from "../../report/typed-assumptions.ts";
import { BreakList } from "../breaks/break-list.tsx";
import { Disclosure } from "../controls/disclosure.tsx";
import { Figures } from "../controls/figures.tsx";
import { FindingList } from "../controls/finding-list.tsx";
import { headlineOf, type Judged, type Said, Verdict } from "../controls/verdict.tsx";
import { OwnValuesOffer } from "../quotas/own-values.tsx";
import { useSession } from "../session.ts";
import { MissingFiles } from "../source/missing-files.tsx";
import { partOf } from "../use-call.ts";
import { AssumedLine } from "./assumed-line.tsx";
import { ErrorCauses } from "./error-causes.tsx";
import { KeyFigures } from "./key-figures.tsx";
import type { Analysis } from "./use-answer.ts";

const invitation: Said = {
  verdict: "note",
  sentence: "Paste a workflow to see what breaks first.",
  advice:
    "JSON, YAML, CloudFormation, SAM, CDK output, serverless.yml and Terraform are read as they are. You can also drop a project's folder on the editor.",
};

const longestAdvice = 220;

/** The row just under the banner has a tried fix in place of advice, and opens to the whole of long advice. */
function bannerOf({ headline, breaks }: AnswerReply): { headline: Said } {
  const row = breaks.find(({ inHeadline }) => inHeadline);
  const { advice = "" } = headline;
  if (!row) return { headline };
  if (row.fixes.length > 0) return { headline: { ...headline, advice: undefined } };
  const [first] =
    advice.length > longestAdvice ? new Intl.Segmenter("en", { granularity: "sentence" }).segment(advice) : [];
  return { headline: { ...headline, advice: first?.segment ?? advice } };
}

/** What is no fault and no limit ahead: advice, and what could not be checked. */
function Remarks({ reply: { findings, kind } }: { reply: AnswerReply }): VNode | null {
  const remarks = findings.filter(({ level, unchecked, inHeadline }) => (level === "note" || unchecked) && !inHeadline);
  const unchecked = remarks.filter((finding) => finding.unchecked).length;
  const notes = remarks.length - unchecked;
  if (remarks.length === 0) return null;
  const summary = [unchecked > 0 && `${counted(unchecked, "thing")} not checked`, notes > 0 && counted(notes, "note")];
  return (
    <Disclosure key={kind} summary={summary.filter(Boolean).join(", ")} startsOpen={kind === "error"}>
      <FindingList findings={remarks} inEditor />
    </Disclosure>
  );
}

/** A flowquota.json may take findings out of the verdict, which must not go unseen. */
function Ignored({ findings }: { findings: Finding[] }): VNode | null {
  const { store } = useSession();
  const entries = store.get("ignored");
  if (entries.length === 0) return null;
  return (
    <Disclosure summary={`${counted(findings.length, "finding")} ignored, as flowquota.json asks`}>
      <ul class="bullets hint">
        {entries.map((entry, index) => (
          <li key={index}>{describeIgnored(entry)}</li>
        ))}
      </ul>
      <FindingList findings={findings} inEditor />
      <p>
        <button type="button" class="button" onClick={() => store.amend({ ignored: [] }, "Nothing is ignored now.")}>
          Ignore nothing
        </button>
      </p>
    </Disclosure>
  );
}

function Explanation({ answer, reply, tryingFixes }: Analysis & { reply: AnswerReply }): VNode {
  const { store } = useSession();
  return (
    <div class="explanation">
      <Figures of={answer}>
        <MissingFiles wanted={reply.files.wanted} />
        {reply.causes ? (
          <ErrorCauses causes={reply.causes} />
        ) : (
          <BreakList answer={answer} reply={reply} tryingFixes={tryingFixes} />
        )}
        {reply.kind === "serviceQuotas" ? <OwnValuesOffer text={store.get("text")} /> : <Remarks reply={reply} />}
        <Ignored findings={reply.ignored} />
      </Figures>
      <KeyFigures answer={answer} reply={reply} />
    </div>
  );
}

/** The verdict, what breaks first, and beside that the rate and the cost. */
export function AnswerCard(analysis: Analysis): VNode {
  const { answer, blocked } = analysis;
  const { store } = useSession();
  const blank = !/\S/.test(store.get("text")) && Object.keys(store.get("files")).length === 0;
  const reply = blank ? undefined : answer.reply;
  const judged: Judged = blank
    ? { answer: { reply: { headline: invitation }, stale: false } }
    : { answer: partOf(answer, bannerOf), blocked };
  return (
    <section class="answer card" data-tone={headlineOf(judged).verdict}>
      <h2 class="visually-hidden">Verdict</h2>
      <div class="banner">
        <Verdict {...judged} />
        {reply?.footprint && reply.headline.verdict !== "refused" && <AssumedLine reply={reply} />}
      </div>
      {reply && <Explanation {...analysis} reply={reply} />}
    </section>
  );
}
