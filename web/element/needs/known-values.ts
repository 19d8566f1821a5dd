import type { Need } from "../../engine/types/answer.ts";
import type { FootprintReply } from "../../engine/types/footprint.ts";
import { givenAssumptions } from "../../scenario/assumed-boxes.ts";
import { assumptionBoxes, boxNames, executionBoxes } from "../../scenario/boxes/assumption-boxes.ts";
import { filledIn } from "../../scenario/learned.ts";
import { ownValue } from "../../scenario/records.ts";
import type { Scenario } from "../../scenario/scenario.ts";

/** What was typed or learned about this workflow. The engine no longer asks for it, but it must stay at hand. */
export function knownValues(scenario: Scenario, { states }: FootprintReply): Need[] {
  const { assume, inputBytes } = filledIn(scenario);
  const present = states.filter(({ name }) => ownValue(assume, name));
  const ofStates = boxNames.flatMap((box) =>
    present
      .filter(({ name }) => ownValue(assume, name)?.[box])
      .map(({ name }) => ({ label: `${assumptionBoxes[box].label} of "${name}"`, field: ["assume", name, box] })),
  );
  const input = inputBytes ? [{ label: executionBoxes.inputBytes.label, field: ["inputBytes"] }] : [];
  const ofLoad = givenAssumptions(scenario, "workflow").map(({ label, path }) => ({ label, field: path }));
  return [...ofStates, ...input, ...ofLoad].map((value) => ({ ...value, source: "given" }));
}
