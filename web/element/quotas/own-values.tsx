import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Quota } from "../../engine/types/quotas.ts";
import { counted, formatCount } from "../../report/format.ts";
import { ownBoxNames, ownValueBoxes, withPastedQuotas } from "../../scenario/own-quotas.ts";
import { ownValue } from "../../scenario/records.ts";
import { ownQuotasOf } from "../../scenario/requests/workflow.ts";
import { withField } from "../../scenario/scenario.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { NumberField, TextField } from "../controls/fields.tsx";
import { Figures } from "../controls/figures.tsx";
import { FindingList } from "../controls/finding-list.tsx";
import { useSession } from "../session.ts";
import { useCall } from "../use-call.ts";
import { useQuotas } from "../use-quotas.tsx";

export function OwnValueFields({ id, quota }: { id: string; quota: Quota }): VNode {
  const { store } = useSession();
  const typed = ownValue(store.get("ownQuotas"), id);
  const defaultOf = (name: keyof typeof ownValueBoxes): string => {
    const value = (quota.default ?? quota)[ownValueBoxes[name].field];
    return value === undefined ? "no default" : formatCount(value);
  };
  return (
    <>
      <div class="fields">
        {ownBoxNames(quota, typed).map((name) => (
          <NumberField
            key={name}
            kind={ownValueBoxes[name].kind}
            label={ownValueBoxes[name].label}
            of={quota.title}
            placeholder={defaultOf(name)}
            value={typed?.[name] ?? ""}
            onChange={(text) => store.update({ ownQuotas: withField(store.get("ownQuotas"), id, name, text) })}
          />
        ))}
      </div>
      {typed && quota.adjustable === false && (
        <p class="problem">AWS does not raise this quota, so your value makes the answers untrue of any account.</p>
      )}
    </>
  );
}

/** Reads pasted Service Quotas output, and offers to put its values in force. */
export function OwnValuesOffer({ text }: { text: string }): VNode | null {
  const { store } = useSession();
  const answer = useCall("quotas", { text });
  const { reply } = answer;
  if (!reply) return null;
  const raised = Object.keys(reply.own ?? {}).length;
  const values = raised > 0 ? counted(raised, "value") : "the default values";
  const usable = reply.own !== undefined && !reply.findings.some(({ level }) => level === "refused");
  const apply = () =>
    store.amend(
      withPastedQuotas(store.scenario, reply),
      `Every answer now uses ${values} of your account, in ${reply.region}.`,
    );
  return (
    <Figures of={answer}>
      {usable && (
        <p>
          <button type="button" class="button primary" onClick={apply}>
            Use {values} for {reply.region}
          </button>
        </p>
      )}
      <FindingList findings={reply.findings} />
    </Figures>
  );
}

export function ServiceQuotasBox(): VNode {
  const [text, setText] = useState("");
  return (
    <Disclosure summary="Paste your account's own values">
      <TextField
        label="Service Quotas output"
        rows={4}
        value={text}
        onChange={setText}
        hint={
          <>
            From <code>aws service-quotas list-service-quotas --service-code states</code>, or with the code of another
            service, such as <code>swf</code> or <code>lambda</code>. Nothing you paste leaves your browser.
          </>
        }
      />
      {/\S/.test(text) && <OwnValuesOffer text={text} />}
    </Disclosure>
  );
}

/** They change every answer, so every view says that they are in force. */
export function OwnValuesLine(): VNode | null {
  const { store } = useSession();
  const count = Object.keys(store.get("ownQuotas")).length;
  const quotas = useQuotas().reply?.quotas;
  if (count === 0) return null;
  const fixed = Object.keys(store.get("ownQuotas")).flatMap((id) => {
    const quota = ownValue(quotas, id);
    return quota?.adjustable === false ? quota.title : [];
  });
  const { obstacle } = ownQuotasOf(store.fields);
  return (
    <p class="hint own-values">
      Your own values apply to {counted(count, "quota")}, in whichever region is chosen.{" "}
      {fixed.length > 0 && <strong>AWS does not raise {fixed.join(", ")}. </strong>}
      {obstacle && store.get("page") === "quotas" && <span class="problem">{obstacle.message} </span>}
      <button type="button" class="link" onClick={() => store.amend({ ownQuotas: {} }, "Back to AWS's defaults.")}>
        Go back to the defaults
      </button>
    </p>
  );
}
