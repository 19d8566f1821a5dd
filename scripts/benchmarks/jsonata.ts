import assert from "node:assert/strict";
import jsonata from "jsonata";
import type { Engine } from "../../web/engine/index.ts";
import { ms, printHead, printRow, race } from "./measure.ts";

const items = (length: number): object => ({ items: Array.from({ length }, (_, id) => ({ id })) });

const carried = "$states.input.items";
const untilCounted = `$states.input.count < $count(${carried})`;

const loops: Array<[name: string, data: object, nextItems: string, goesOn: string]> = [
  ["carries 900 items", items(900), carried, untilCounted],
  ["carries 2,000 items", items(2000), carried, untilCounted],
  ["collects 1,000 items", items(0), `$append(${carried}, {'id': $states.input.count})`, "$states.input.count < 1000"],
];

/** Loops with their data in `Output`, against the same expressions with nothing around them. */
async function benchLoops(engine: Engine): Promise<void> {
  printHead(
    "dryRun of a JSONata loop (ms)",
    "Loop",
    "flowquota",
    "jsonata alone",
    "Times as long (goal when carrying: 4 at most)",
  );
  for (const [name, data, nextItems, goesOn] of loops) {
    const step = `{'items': ${nextItems}, 'count': $states.input.count + 1}`;
    const text = JSON.stringify({
      QueryLanguage: "JSONata",
      StartAt: "Add",
      States: {
        Add: { Type: "Pass", Output: `{% ${step} %}`, Next: "More?" },
        "More?": { Type: "Choice", Choices: [{ Condition: `{% ${goesOn} %}`, Next: "Add" }], Default: "Done" },
        Done: { Type: "Succeed" },
      },
    });
    const input = JSON.stringify({ ...data, count: 0 });
    const runOwn = async (): Promise<unknown> => (await engine.dryRun({ text, input })).output;
    const runBare = async (): Promise<unknown> => {
      const [add, test] = [jsonata(step), jsonata(goesOn)];
      const states = { input: JSON.parse(input) };
      do states.input = await add.evaluate(undefined, { states });
      while (await test.evaluate(undefined, { states }));
      return states.input;
    };
    assert.equal(JSON.stringify(await runOwn()), JSON.stringify(await runBare()));
    const [own, bare] = await race(runOwn, runBare);
    printRow(name, ms(own), ms(bare), (own / bare).toFixed(1));
  }
}

const costly: Array<[name: string, expression: string]> = [
  ["`$distinct` on 8,000 objects", "$count($distinct([1..8000].{'id': $}))"],
  ["50,000 objects into 1,000 groups", "$count($keys([1..50000].{'k': $string($ % 1000)}{k: $count($)}))"],
  ["50,000 objects into one group", "$keys([1..50000].{'k': 'all'}{k: $count($)})"],
  ["`/^(?=(a))(\\1\\|\\1)*$/` on 40 characters", "$contains($pad('', 39, 'a') & '!', /^(?=(a))(\\1|\\1)*$/)"],
  ["`/(?<=b.*)c/` on 200,000 characters", "$contains($pad('', 200000, 'c'), /(?<=b.*)c/)"],
];

async function benchCostlyExpressions(engine: Engine): Promise<void> {
  printHead("dryRun of one costly expression (ms)", "Expression", "flowquota (goal: about 1,000 at most)", "Outcome");
  for (const [name, expression] of costly) {
    const States = { Only: { Type: "Succeed", Output: `{% ${expression} %}` } };
    const text = JSON.stringify({ QueryLanguage: "JSONata", StartAt: "Only", States });
    const { error } = await engine.dryRun({ text });
    const [own] = await race(() => engine.dryRun({ text }));
    printRow(name, ms(own), error ? "stopped at the time limit" : "answered");
  }
}

export async function benchJsonata(engine: Engine): Promise<void> {
  await benchLoops(engine);
  await benchCostlyExpressions(engine);
}
