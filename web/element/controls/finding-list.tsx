import type { VNode } from "preact";
import type { Finding } from "../../engine/types/common.ts";
import { worstFirst } from "../../report/verdict.ts";
import { useSession } from "../session.ts";
import { RuleExample } from "./rule-example.tsx";
import { FindingBadge } from "./tone.tsx";
import { usePaged } from "./use-paged.tsx";

/** Takes the editor to what a finding is about, in whichever file and machine that is. */
export function LineLink({ finding: { file, from, to, machine } }: { finding: Partial<Finding> }): VNode | null {
  const { store, spotlight } = useSession();
  if (from === undefined || to === undefined) return null;
  const place = store.placer({ file, from });
  return (
    <button type="button" class="link" onClick={() => spotlight.reveal([{ file, from, to }], true, machine)}>
      {file === undefined ? place.replace("line", "Line") : place}
    </button>
  );
}

export function RuleCodes({ finding: { rule, awsCode } }: { finding: Partial<Finding> }): VNode {
  return <code class="hint">{[rule, awsCode].filter(Boolean).join(" · ")}</code>;
}

interface FindingListProps {
  findings: Finding[];
  /** Their spans point into the editor's text, so each gets a link to its line. */
  inEditor?: boolean;
}

export function FindingList({ findings, inEditor }: FindingListProps): VNode | null {
  const [shown, more] = usePaged(worstFirst(findings), 6);
  if (findings.length === 0) return null;
  return (
    <div class="stack tight">
      <ul class="findings" aria-label="Findings">
        {shown.map((finding, index) => (
          <li key={index}>
            <div class="row">
              <FindingBadge finding={finding} />
              {inEditor && <LineLink finding={finding} />}
              <RuleCodes finding={finding} />
            </div>
            <p>
              {finding.message} {finding.advice && <span class="advice">{finding.advice}</span>}
            </p>
            <RuleExample rule={finding.rule} />
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
