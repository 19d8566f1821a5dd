import type { VNode } from "preact";
import { backoffBoxes, retryLabels, shapeBoxes, startBoxes } from "../../scenario/boxes/load-boxes.ts";
import { filterKeys, ownValue } from "../../scenario/records.ts";
import { settingBoxes } from "../../scenario/requests/load.ts";
import { type Shape, shapes } from "../../scenario/traffic.ts";
import { BoxFields } from "../controls/box-fields.tsx";
import { SelectField } from "../controls/fields.tsx";
import { useSession } from "../session.ts";
import { useQuotas } from "../use-quotas.tsx";
import { type EditedLoad, subjectLoad } from "./edits.ts";

type Props = EditedLoad & { of?: string };

export function BucketField({ load, change, of }: Props): VNode {
  const { quotas = {}, services = [] } = useQuotas().reply ?? {};
  const options = services
    .filter(({ called }) => !called)
    .flatMap(({ id, title: group }) =>
      Object.entries(quotas)
        .filter(([, { service, unit }]) => service === id && unit === "tokens")
        .map(([value, { title }]) => ({ value, label: title, group })),
    )
    .sort((left, right) => left.group.localeCompare(right.group) || left.label.localeCompare(right.label));
  return (
    <SelectField label="API" of={of} value={load.bucket} options={options} onChange={(bucket) => change({ bucket })} />
  );
}

export function ArrivalFields({ load, change, of }: Props): VNode {
  const { boxes } = shapeBoxes[load.shape];
  return <BoxFields boxes={boxes} of={of} typed={load.arrivals} onChange={(arrivals) => change({ arrivals })} />;
}

const retryOptions = Object.entries(retryLabels).map(([value, label]) => ({ value, label }));

const shapeOptions = shapes.map((value) => ({ value, label: shapeBoxes[value].label }));

/** What a caller does about a throttled request. */
export function RetryFields({ load, change, of }: Props): VNode {
  return (
    <>
      <SelectField
        label="When throttled"
        of={of}
        value={load.retry}
        options={retryOptions}
        onChange={(retry) => change({ retry })}
      />
      {load.retry === "custom" && (
        <BoxFields boxes={backoffBoxes} of={of} typed={load.backoff} onChange={(backoff) => change({ backoff })} />
      )}
    </>
  );
}

export function LoadFields(props: Props): VNode {
  const { load, change, of } = props;
  // A call ends at once, so none can be kept running.
  const offered = shapeOptions.filter(({ value }) => value !== "running" || load.bucket === "");
  return (
    <>
      <SelectField
        label="Arrivals"
        of={of}
        value={load.shape}
        options={offered}
        onChange={(shape) => change({ shape })}
      />
      <ArrivalFields {...props} />
      <RetryFields {...props} />
    </>
  );
}

/** The load on the editor's workflow. There is none until the user chooses one. */
export function ChosenLoadFields(): VNode {
  const { store } = useSession();
  const edited = subjectLoad(store, "workflow");
  const chosen = store.get("underLoad");
  const choose = (shape: Shape | ""): void => {
    if (shape !== "") edited.change({ shape });
    store.update({ underLoad: shape !== "" });
  };
  return (
    <>
      <SelectField<Shape | "">
        label="Expected load"
        value={chosen ? edited.load.shape : ""}
        options={[{ value: "", label: "None chosen" }, ...shapeOptions]}
        onChange={choose}
      />
      {chosen && <ArrivalFields {...edited} />}
    </>
  );
}

/** The other settings are offered as assumptions, when the engine says that they matter. */
const alwaysOffered = ["type", "clients", "synchronous", "domain"];

export function RareFields({ load, change, of }: Props): VNode {
  const isOfSwf = ownValue(useQuotas().reply?.quotas, load.bucket)?.service === "swf";
  const boxes = filterKeys(settingBoxes(load), (name) =>
    name === "executions" ? isOfSwf || Boolean(load.settings.executions) : alwaysOffered.includes(name),
  );
  return (
    <>
      <BoxFields boxes={startBoxes} of={of} typed={load.arrivals} onChange={(arrivals) => change({ arrivals })} />
      <BoxFields boxes={boxes} of={of} typed={load.settings} onChange={(settings) => change({ settings })} />
    </>
  );
}
