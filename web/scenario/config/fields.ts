// flowquota.json has the page's boxes as its fields, so one table serves to read it, write it and describe it.

import { assumptionBoxes, executionBoxes } from "../boxes/assumption-boxes.ts";
import type { Box, Boxes } from "../boxes/box.ts";
import {
  boxesOf,
  questionBoxes,
  retryBudgetBoxes,
  shapeBoxes,
  startBoxes,
  surroundingBoxes,
} from "../boxes/load-boxes.ts";
import { ownValueBoxes } from "../own-quotas.ts";
import { pick } from "../records.ts";
import type { OtherMachine, Scenario } from "../scenario.ts";

export const configName = "flowquota.json";

/** What the file holds of a scenario. */
export interface Config
  extends Pick<Scenario, "transitionSeconds" | "ownQuotas" | "loadsTogether" | "ignored" | "excluded"> {
  region?: string;
  /** By label. */
  machines: Record<string, OtherMachine>;
}

const yesOrNo = (label: string): Box => ({
  label,
  options: ["true", "false"].map((value) => ({ value, label: value })),
});

export const accountBoxes: Boxes = {
  transitionSeconds: executionBoxes.transitionSeconds,
  loadsTogether: yesOrNo("The machines' loads run at the same time. Default true"),
};

export const quotaBoxes: Boxes = ownValueBoxes;

export const machineBoxes = {
  type: {
    label: "Type, in place of what the text says",
    options: [
      { value: "STANDARD", label: "Standard" },
      { value: "EXPRESS", label: "Express" },
    ],
  },
  inputBytes: executionBoxes.inputBytes,
  targetSeconds: executionBoxes.wishedSeconds,
  targetPerSecond: questionBoxes.targetPerSecond,
  ...pick(executionBoxes, ["executionsPerMonth", "functionMegabytes", "retentionDays"]),
} satisfies Boxes;

export const stateBoxes: Boxes = assumptionBoxes;

export const loadBoxes: Boxes = { ...surroundingBoxes, ...retryBudgetBoxes };

export const arrivalBoxes: Boxes = {
  ...boxesOf(Object.values(shapeBoxes)),
  ...startBoxes,
  poisson: yesOrNo("At random"),
};
