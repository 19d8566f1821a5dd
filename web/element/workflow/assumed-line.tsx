import type { VNode } from "preact";
import type { AnswerReply } from "../../engine/types/answer.ts";
import type { FootprintReply } from "../../engine/types/footprint.ts";
import { counted } from "../../report/format.ts";
import { assumptionBoxes, boxNames, executionBoxes } from "../../scenario/boxes/assumption-boxes.ts";
import { type Box, withUnit } from "../../scenario/boxes/box.ts";
import { describeArrivals } from "../../scenario/boxes/load-boxes.ts";
import { ownValue, pick } from "../../scenario/records.ts";
import { blankScenario } from "../../scenario/scenario.ts";
import { useSession } from "../session.ts";
import type { Store } from "../store.ts";

const mostListed = 4;

function phrase(box: Box, typed = ""): string {
  return `${box.label.toLowerCase()} ${"kind" in box ? withUnit(typed, box.kind) : typed}`;
}

function assumedOf(store: Store, { states }: FootprintReply): string[] {
  const [assume, weights] = [store.get("assume"), store.get("weights")];
  const typedFor = [...new Set([...Object.keys(assume), ...Object.keys(weights)])];
  const ofStates = typedFor
    .filter((state) => states.some(({ name }) => name === state))
    .flatMap((state) => {
      const typed = ownValue(assume, state);
      const boxes = typed ? boxNames.filter((name) => typed[name]) : [];
      const phrases = boxes.map((name) => phrase(assumptionBoxes[name], typed?.[name]));
      if (ownValue(weights, state)) phrases.push("weights");
      return phrases.length > 0 ? `${state}: ${phrases.join(", ")}` : [];
    });
  const given = (["transitionSeconds", "inputBytes"] as const).filter((name) => store.get(name));
  return [...given.map((name) => phrase(executionBoxes[name], store.get(name))), ...ofStates];
}

/** Assumptions outlive the text that they were typed for, so the verdict always says which are in force. */
export function AssumedLine({ reply: { footprint, simulation } }: { reply: AnswerReply }): VNode | null {
  const { store } = useSession();
  const { workflow } = store.get("traffic");
  const others = (simulation?.loads.length ?? 1) - 1;
  const assumed = footprint && !footprint.history ? assumedOf(store, footprint) : [];
  const { histories } = store.get("learned");
  if (histories > 0) assumed.unshift(`the numbers learned from ${counted(histories, "history", "histories")}`);
  const loaded = simulation !== undefined && store.get("underLoad");
  if (assumed.length === 0 && !loaded) return null;
  const cleared = pick(blankScenario, ["assume", "weights", "learned", "transitionSeconds", "inputBytes"]);
  const clear = (): void => {
    store.amend(cleared, "Cleared the assumptions.");
    store.histories.value = [];
  };
  return (
    <p class="hint assumed">
      {loaded && `Load: ${describeArrivals(workflow)}`}
      {loaded && (others > 0 ? `, and ${counted(others, "other load")}. ` : ". ")}
      {assumed.length > 0 && (
        <>
          Assuming {assumed.slice(0, mostListed).join("; ")}
          {assumed.length > mostListed && `; and ${assumed.length - mostListed} more`}.{" "}
          <button type="button" class="link" onClick={clear}>
            Clear
          </button>
        </>
      )}
    </p>
  );
}
