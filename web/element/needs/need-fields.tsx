import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Need } from "../../engine/types/answer.ts";
import { assumedText, boxAt, simulatePath } from "../../scenario/assumed-boxes.ts";
import { learnedAt } from "../../scenario/learned.ts";
import type { Subject } from "../../scenario/requests/load.ts";
import { BoundField } from "../controls/bound-field.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import { useSession } from "../session.ts";

interface NeedFieldsProps {
  needs: Need[];
  stale: boolean;
  subject?: Subject;
}

/** A value that is typed changes the ranking, but its box must stay put under the cursor. A new text ranks anew. */
function useSteadyOrder({ needs, stale, subject = "workflow" }: NeedFieldsProps): Array<[key: string, need: Need]> {
  const { store } = useSession();
  const rows = useMemo(() => new Map<string, Need>(), [store.get("text"), store.get("machineLabel")]);
  const listed = new Map<string, Need>();
  for (const need of needs) {
    const key = need.field.length > 0 ? simulatePath(need.field).join("\n") : need.label;
    if (!listed.has(key)) listed.set(key, { ...need, label: rows.get(key)?.label ?? need.label });
  }
  if (stale) return [...(rows.size > 0 ? rows : listed)];
  for (const [key, { field }] of rows) {
    if (listed.has(key)) continue;
    if (!boxAt(store.fields, subject, field)?.value && !learnedAt(store.fields, field)) rows.delete(key);
  }
  for (const [key, need] of listed) rows.set(key, need);
  return [...rows];
}

function NeedField({ need: { label, field, source, value }, subject }: { need: Need; subject: Subject }): VNode {
  const { store } = useSession();
  const bound = boxAt(store.fields, subject, field);
  const used = value === undefined ? undefined : assumedText({ value }, bound?.box);
  if (!bound) {
    return (
      <li class="hint">
        {label}: {used ?? "unknown"}
      </li>
    );
  }
  const inForce = bound.value === "" && source !== "given" ? used : undefined;
  // A description, such as "one always free", is too long for the box.
  const described = typeof value === "string" && !("options" in bound.box);
  const hint =
    inForce && (described ? `Assumed: ${inForce}` : source === "usual" ? undefined : "A guess, until you say");
  return (
    <li>
      <BoundField path={field} subject={subject} label={label} used={described ? undefined : inForce} hint={hint} />
    </li>
  );
}

/** A box for each value that an answer depends on, those that matter most first. */
export function NeedFields(props: NeedFieldsProps): VNode | null {
  const [shown, more] = usePaged(useSteadyOrder(props), 6);
  if (shown.length === 0) return null;
  return (
    <div class="stack tight">
      <ul class="need-fields">
        {shown.map(([key, need]) => (
          <NeedField key={key} need={need} subject={props.subject ?? "workflow"} />
        ))}
      </ul>
      {more}
    </div>
  );
}
