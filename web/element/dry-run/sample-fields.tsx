import type { VNode } from "preact";
import type { SamplePlace } from "../../engine/types/dry-run.ts";
import { ownValue } from "../../scenario/records.ts";
import { readSampleBox, type SampleBox, sampleNumberKinds } from "../../scenario/requests/dry-run.ts";
import { type TypedFields, withField } from "../../scenario/scenario.ts";
import { Disclosure } from "../controls/disclosure.tsx";
import { TextField } from "../controls/fields.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import { useSession } from "../session.ts";

const boxes: Record<SampleBox, { label: string; placeholder: string; rows?: number }> = {
  payload: { label: "What the function returns", placeholder: "JSON", rows: 2 },
  payloadBytes: { label: "Or its size", placeholder: "bytes" },
  result: { label: "The whole result", placeholder: "JSON, with AWS's envelope", rows: 2 },
  resultBytes: { label: "Or its size", placeholder: "bytes" },
  error: { label: "Error", placeholder: "States.TaskFailed" },
  failures: { label: "Failed attempts", placeholder: "all, with an error" },
  file: { label: "Sample file", placeholder: "JSON, JSONL or CSV, as the reader would fetch it", rows: 2 },
  count: { label: "Or a number of items", placeholder: "items" },
  itemBytes: { label: "Item size", placeholder: "bytes" },
};

function SampleField({ state, box }: { state: string; box: SampleBox }): VNode {
  const { store } = useSession();
  const sample = ownValue(store.get("samples"), state);
  const typed = sample?.[box] ?? "";
  const overruled =
    typed !== "" &&
    ["payloadBytes", "resultBytes", "count", "itemBytes"].includes(box) &&
    /\S/.test(sample?.payload ?? sample?.result ?? sample?.file ?? "");
  return (
    <TextField
      {...boxes[box]}
      {...(box in sampleNumberKinds && { layout: "number" })}
      of={state}
      hint={overruled && "Not used: the sample is."}
      value={typed}
      problem={readSampleBox(typed, box).problem}
      onChange={(text) => store.update({ samples: withField(store.get("samples"), state, box, text) })}
    />
  );
}

/** A Task whose result is all AWS's own, or one stored as such, takes the whole result. Others take their payload. */
function boxesFor({ takes, envelope }: SamplePlace, typed: TypedFields = {}): SampleBox[] {
  if (takes === "items") return ["file", "count", "itemBytes"];
  const whole = envelope?.hasPayload === false || typed.result !== undefined || typed.resultBytes !== undefined;
  return whole ? ["result", "resultBytes"] : ["payload", "payloadBytes"];
}

function StateSample({ place }: { place: SamplePlace }): VNode {
  const { state, takes, starts } = place;
  const { store } = useSession();
  const typed = ownValue(store.get("samples"), state);
  return (
    <div class="stack tight ruled">
      <h3>
        {state} {starts && <span class="hint">runs {starts}, unless it has a sample</span>}
      </h3>
      <div class="fields sample">
        {boxesFor(place, typed).map((box) => (
          <SampleField key={box} state={state} box={box} />
        ))}
      </div>
      {takes === "result" && (
        <Disclosure summary="Make it fail" startsOpen={Boolean(typed?.error || typed?.failures)}>
          <div class="fields">
            <SampleField state={state} box="error" />
            <SampleField state={state} box="failures" />
          </div>
        </Disclosure>
      )}
    </div>
  );
}

export function SampleFields({ samples }: { samples: SamplePlace[] }): VNode {
  const { store } = useSession();
  const [shown, more] = usePaged(samples, 4);
  return (
    <>
      <TextField
        label="Sample input"
        rows={3}
        placeholder="The execution's input, as JSON"
        value={store.get("sampleInput")}
        onChange={(sampleInput) => store.update({ sampleInput })}
      />
      {shown.map((sample) => (
        <StateSample key={sample.state} place={sample} />
      ))}
      {more}
    </>
  );
}
