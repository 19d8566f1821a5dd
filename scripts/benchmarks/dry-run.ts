import assert from "node:assert/strict";
import type { Engine } from "../../web/engine/index.ts";
import { benchJsonata } from "./jsonata.ts";
import { ms, printHead, printRow, race, ratio } from "./measure.ts";
import { runWithLocalStepFunctions } from "./peers.ts";
import { type Definition, textsOf } from "./shapes.ts";

const countTo = (passes: number): Definition => ({
  StartAt: "Add",
  States: {
    Add: { Type: "Pass", Parameters: { "count.$": "States.MathAdd($.count, 1)" }, Next: "Enough?" },
    "Enough?": {
      Type: "Choice",
      Choices: [{ Variable: "$.count", NumericLessThan: passes, Next: "Add" }],
      Default: "Done",
    },
    Done: { Type: "Succeed" },
  },
});

const labelEach: Definition = {
  StartAt: "Each",
  States: {
    Each: {
      Type: "Map",
      ItemsPath: "$.items",
      ItemProcessor: {
        StartAt: "Label",
        States: {
          Label: {
            Type: "Pass",
            Parameters: { "id.$": "$.id", "label.$": "States.Format('item-{}', $.id)" },
            End: true,
          },
        },
      },
      End: true,
    },
  },
};

const items = (length: number): object => ({ items: Array.from({ length }, (_, id) => ({ id })) });

const workloads: Array<[name: string, definition: Definition, input: object]> = [
  ["loop of 100 states", countTo(50), { count: 0 }],
  ["loop of 10,000 states", countTo(5000), { count: 0 }],
  ["Map of 30 items", labelEach, items(30)],
  ["Map of 3,000 items", labelEach, items(3000)],
];

export async function benchDryRun(engine: Engine): Promise<void> {
  printHead("dryRun (ms)", "Workload", "flowquota", "aws-local-stepfunctions", "Lead");
  for (const [name, definition, sample] of workloads) {
    const text = textsOf(definition);
    const input = JSON.stringify(sample);
    const runOwn = async (run: number): Promise<unknown> => (await engine.dryRun({ text: text(run), input })).output;
    const runPeer = (run: number): Promise<unknown> => runWithLocalStepFunctions(text(run), input);
    assert.deepEqual(await runOwn(0), await runPeer(0));
    const [own, peer] = await race(runOwn, runPeer);
    printRow(name, ms(own), ms(peer), ratio(peer, own, 5));
  }
  await benchJsonata(engine);
}
