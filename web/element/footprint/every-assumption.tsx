import type { VNode } from "preact";
import type { FootprintReply, StateFigures } from "../../engine/types/footprint.ts";
import { formatDuration } from "../../report/format.ts";
import { boxNames } from "../../scenario/boxes/assumption-boxes.ts";
import { ownValue } from "../../scenario/records.ts";
import { BoundField } from "../controls/bound-field.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import { useSession } from "../session.ts";

/** A Choice with more branches than this is a routing table, which nobody weighs by hand. */
const mostWeights = 24;

function StateFields({
  state: { name, type, accepts, edges },
  states,
}: {
  state: StateFigures;
  states: StateFigures[];
}): VNode {
  const weighted = ownValue(useSession().store.get("weights"), name) !== undefined;
  const targets = accepts.includes("weights") ? edges.flatMap(({ to }) => states[to]?.name ?? []) : [];
  return (
    <div class="stack tight ruled">
      <h3>
        {name} <span class="hint">{type}</span>
      </h3>
      <div class="fields">
        {boxNames
          .filter((box) => accepts.includes(box))
          .map((box) => (
            <BoundField key={box} path={["assume", name, box]} of={name} />
          ))}
        {[...new Set(targets)].slice(0, mostWeights).map((target) => (
          <BoundField
            key={target}
            path={["assume", name, "weights", target]}
            label={`Weight to ${target}`}
            of={name}
            used={weighted ? "never" : "any"}
          />
        ))}
      </div>
    </div>
  );
}

/** A box for all that can be assumed, whether or not the answer waits for it. */
export function EveryAssumption({ reply: { states, kind, transitionSeconds = 0 } }: { reply: FootprintReply }): VNode {
  const [shown, more] = usePaged(
    states.filter(({ accepts }) => accepts.length > 0),
    8,
  );
  return (
    <>
      <div class="fields">
        <BoundField path={["transitionSeconds"]} used={formatDuration(transitionSeconds)} hint="AWS publishes none." />
        {kind !== "SWF" && <BoundField path={["inputBytes"]} />}
      </div>
      {shown.map((state, index) => (
        <StateFields key={index} state={state} states={states} />
      ))}
      {more}
    </>
  );
}
