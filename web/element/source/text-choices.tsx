import type { VNode } from "preact";
import type { AnswerReply } from "../../engine/types/answer.ts";
import type { CheckedMachine } from "../../engine/types/check.ts";
import type { WorkflowType } from "../../engine/types/common.ts";
import { Segments, SelectField } from "../controls/fields.tsx";
import { useSession } from "../session.ts";
import { useCall } from "../use-call.ts";

const types = [
  { value: "STANDARD", label: "Standard" },
  { value: "EXPRESS", label: "Express" },
] as const;

const titleOf = (type: WorkflowType) => types.find(({ value }) => value === type)?.label;

export function TypeField({ machines = [] }: { machines?: CheckedMachine[] }): VNode {
  const { store } = useSession();
  const machine = machines[store.get("machine")];
  const declared = machine?.declaredType ?? "STANDARD";
  const type = store.get("type") || declared;
  const choose = (type: WorkflowType): void => store.update({ type: type === declared ? "" : type });
  return <Segments label="Type" hideLabel options={types} value={type} onChange={choose} />;
}

function ActionField({ detected }: { detected?: string }): VNode {
  const { store } = useSession();
  const actions = useCall("names", {}).reply?.actions ?? [];
  const automatic = detected && !store.get("action") ? `${detected} (detected)` : "Check as an API request…";
  return (
    <SelectField
      label="API action"
      hideLabel
      value={store.get("action")}
      options={[
        { value: "", label: store.get("action") ? "Detect what it is" : automatic },
        ...actions.map((value) => ({ value, label: value })),
      ]}
      onChange={(action) => store.update({ action })}
    />
  );
}

/** What the text was read as, and the choices that this leaves open. */
export function TextChoices({ reply: { kind, machines, action } }: { reply: AnswerReply }): VNode {
  const { store, view } = useSession();
  const machine = machines[store.get("machine")];
  const mayBeRequest = kind === "request" || kind === "unreadable" || store.get("action") !== "";
  return (
    <>
      {mayBeRequest && view !== "check" && <ActionField detected={action} />}
      {action && view === "check" && <p class="hint">{action} request</p>}
      {machine?.wrapper && <p class="hint">Read as {machine.wrapper}</p>}
      {machine?.declaredType && machine.declaredType !== machine.type && (
        <p class="overruled" data-tone="risk">
          The template makes it {titleOf(machine.declaredType)}, but it is judged as {titleOf(machine.type)}.{" "}
          <button type="button" class="link" onClick={() => store.update({ type: "" })}>
            Follow the template
          </button>
        </p>
      )}
    </>
  );
}
