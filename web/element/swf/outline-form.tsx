import type { VNode } from "preact";
import { ownValue, unlessEmpty } from "../../scenario/records.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { useSession } from "../session.ts";
import { allSteps, deciderBoxes, type Fields, type FormOutline, isFields } from "./outline.ts";
import { OutlineField, OutlineFields } from "./outline-fields.tsx";
import { nameOf, StepList } from "./step-list.tsx";

function Workers({ outline, onChange }: { outline: FormOutline; onChange: (change: Fields) => void }): VNode {
  const taskLists = isFields(outline.taskLists) ? outline.taskLists : {};
  const used = allSteps(outline.swf).flatMap((step) => ("activity" in step ? `${step.taskList ?? "default"}` : []));
  return (
    <>
      <div class="fields">
        {[...new Set([...used, ...Object.keys(taskLists)])].map((name) => {
          const list = ownValue(taskLists, name);
          return (
            <OutlineField
              key={name}
              box={{ field: "pollers", label: `Pollers on ${name}`, kind: "count", placeholder: "enough" }}
              owner="the workflow"
              value={isFields(list) ? list.pollers : undefined}
              onChange={(pollers) =>
                onChange({ taskLists: unlessEmpty({ ...taskLists, [name]: unlessEmpty({ pollers }) }) })
              }
            />
          );
        })}
      </div>
      <OutlineFields
        boxes={deciderBoxes}
        owner="the workflow"
        fields={isFields(outline.decider) ? outline.decider : {}}
        onChange={(decider) => onChange({ decider: unlessEmpty(decider) })}
      />
    </>
  );
}

/** Builds an SWF outline, so that nobody has to learn its JSON. */
export function OutlineForm({ outline }: { outline: FormOutline }): VNode {
  const { store } = useSession();
  const change = (fields: Fields, removed?: string) => {
    const text = JSON.stringify({ ...outline, ...fields }, null, 2);
    if (removed === undefined) store.update({ text });
    else store.amend({ text }, `Removed ${removed}.`);
  };
  const freeName = (title: string) => {
    const taken = new Set(allSteps(outline.swf).map(nameOf));
    let number = 1;
    while (taken.has(`${title} ${number}`)) number += 1;
    return `${title} ${number}`;
  };
  return (
    <div class="outline stack">
      <p class="hint">List what your decider does, in order. To paste a history or a decision list, choose Text.</p>
      <StepList
        steps={outline.swf}
        owner="the workflow"
        freeName={freeName}
        onChange={(swf, removed) => change({ swf }, removed)}
      />
      <Disclosure summary="Workers and deciders">
        <Workers outline={outline} onChange={change} />
      </Disclosure>
    </div>
  );
}
