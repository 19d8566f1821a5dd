import assert from "node:assert/strict";
import { test } from "node:test";
import { stringify } from "yaml";
import { engine } from "../engine.js";
import { forms } from "./forms.js";
import { applied, invoke, json, machine, mapping, polling } from "./support.js";

const known = { Work: { seconds: 1, resultBytes: 10 } };
const retrying = { Retry: [{ ErrorEquals: ["Lambda.ServiceException"], MaxAttempts: 2 }], End: true };
const troubles = {
  "a poll that cannot last": [polling({ TimeoutSeconds: 3600 }), { targetSeconds: 86_400 }, /TimeoutSeconds/],
  "a loop of 5,000 iterations": [polling(), { assume: { Check: { visits: 5000 } } }, /Continue as a new execution/],
  "1,000 envelopes": [mapping(), { assume: { ...known, Each: { items: 1000 } } }, /Keep only the Payload/],
  "5,000 items": [mapping(), { assume: { ...known, Each: { items: 5000 } } }, /Distributed Map/],
  "a misspelt state and field": [
    machine({ First: { Type: "Pass", ResultPth: "$.a", Next: "Secnd" }, Second: { Type: "Succeed" } }),
    {},
    /spelling/,
  ],
  "throttles that are not retried": [
    machine({ Work: invoke("work", retrying) }),
    { assume: known, load: { arrivals: { burst: 1200 } } },
    /Retry Lambda.TooManyRequestsException/,
  ],
};

for (const [trouble, [definition, given, advice]] of Object.entries(troubles)) {
  for (const [form, write] of Object.entries(forms)) {
    test(`${trouble} is mended in ${form}`, async () => {
      const request = { ...write(definition), ...given };
      const before = await engine.answer(request);
      assert.ok(["refused", "fails"].includes(before.headline.verdict), before.headline.sentence);
      const [fix] = before.fixes;
      assert.ok(fix.enough, `${fix.sentence} ${fix.remains}`);
      assert.match(fix.sentence, advice);
      assert.ok(before.breaks[0].fixes.includes(0));

      const mended = applied(request, fix);
      const { headline, simulation } = await engine.answer(mended);
      assert.ok(["fits", "unknown", ...(given.load ? ["risk"] : [])].includes(headline.verdict), headline.sentence);
      assert.equal(simulation?.loads[0].completed, given.load?.arrivals.burst);
      const comments = (one) => JSON.stringify(one).split("keep me").length;
      assert.equal(comments(mended), comments(request));
    });
  }
}

test("YAML gets YAML, and nothing else changes", async () => {
  const text = stringify(mapping())
    .replace("    End: true\n$", "")
    .replace("    ItemsPath", "    # the orders\n    ItemsPath");
  const request = { text, assume: { ...known, Each: { items: 1000 } } };
  const [fix] = (await engine.footprint(request)).fixes;
  const added = "          ResultSelector:\n            Payload.$: $.Payload\n";
  assert.equal(
    applied(request, fix).text,
    text.replace("          End: true", () => `${added}          End: true`),
  );
});

test("a change that an alias would repeat elsewhere is shown, not made", async () => {
  const text = `${stringify(polling()).replace("Seconds: 3", "Seconds: &pause 3")}TimeoutSeconds: *pause\n`;
  const { fixes } = await engine.footprint({ text: text.replace("TimeoutSeconds: *pause", "Version: *pause") });
  const fix = fixes.find(({ kind }) => kind === "wait");
  assert.deepEqual([fix.edits, fix.enough], [[], false]);
  assert.equal(JSON.parse(fix.snippet).Seconds, fix.value);
});

test("results that a later state reads are not moved or dropped", async () => {
  const definition = mapping(invoke("work"), { Next: "Use" });
  definition.States.Use = { Type: "Pass", Parameters: { "first.$": "$[0].Payload" }, End: true };
  const assume = { Work: { seconds: 1, resultBytes: 1000 }, Each: { items: 1000 } };
  const { fixes } = await engine.footprint({ text: json(definition), assume });
  assert.ok(fixes.length > 0);
  for (const { enough, edits } of fixes) {
    assert.equal(enough, false);
    assert.doesNotMatch(JSON.stringify(edits), /ResultWriter|ResultPath/);
  }
});

test("a loop that continues as new hands its data on, and carries on where it was", async () => {
  for (const language of ["JSONPath", "JSONata"]) {
    const definition = polling({ QueryLanguage: language });
    if (language === "JSONata") {
      definition.States.Check = {
        Type: "Task",
        Resource: invoke("").Resource,
        Arguments: { FunctionName: "check" },
        Output: "{% $states.result.Payload %}",
        Next: "Done?",
      };
      definition.States["Done?"].Choices = [{ Condition: "{% $states.input.done %}", Next: "End" }];
    }
    const quotas = { "sfn.historyEvents": { limit: 300 } };
    const request = { text: json(definition), quotas, assume: { Check: { visits: 50 } } };
    const fix = (await engine.footprint(request)).fixes.find(({ kind }) => kind === "split");
    const results = { Check: [...Array(49).fill({ payload: { done: false } }), { payload: { done: true } }] };
    const run = await engine.dryRun({ text: applied(request, fix).text, quotas, results });
    assert.equal(run.status, "SUCCEEDED");
    assert.equal(run.states["Continue as new"].entered > 0, true);
    const resumed = await engine.dryRun({
      text: applied(request, fix).text,
      input: json({ continuedWith: { done: false } }),
      results: { Check: [{ payload: { done: true } }] },
    });
    assert.deepEqual([resumed.states.Resume.entered, resumed.output], [1, { done: true }]);
  }
});

test("an SWF outline gets a width that works, and continues as new", async () => {
  const steps = [{ activity: "cut", seconds: 1 }];
  for (const step of [
    { fanOut: 1500, name: "wide", steps },
    { repeat: 5000, name: "long", steps },
  ]) {
    const request = { text: json({ swf: [step] }) };
    const before = await engine.footprint(request);
    assert.equal(before.headline.verdict, "fails");
    assert.ok(before.fixes[0].enough, before.fixes[0].remains);
    assert.equal((await engine.footprint(applied(request, before.fixes[0]))).headline.verdict, "fits");
  }
});

test("each option of a comparison has the edit that makes it the current one", async () => {
  const optionsOf = ({ comparison }) => [...comparison.types, ...comparison.maps[0].options];
  const given = { assume: { ...known, Each: { items: 5 } }, inputBytes: 99, compare: true };
  let request = { ...forms["a template"](mapping()), ...given };
  const tour = ["Express", "Standard", "Distributed, Express children", "Distributed, Standard children", "Inline"];
  for (const label of tour) {
    const option = optionsOf(await engine.footprint(request)).find((one) => one.label === label);
    request = applied(request, option.fix);
    const { footprint, fixes } = await engine.answer(request);
    const chosen = optionsOf(footprint).find((one) => one.label === label);
    assert.deepEqual([chosen.current, chosen.fix, chosen.verdict], [true, undefined, option.verdict], label);
    assert.deepEqual([option.fix.enough, fixes], [true, []]);
  }
  const [, express] = optionsOf(await engine.footprint({ text: json(mapping()), ...given }));
  assert.equal(express.fix, undefined, "a bare definition has no type to edit");
});

test("a respelling is not enough for a request that is refused for another reason", async () => {
  const { fixes } = await engine.answer({ text: json({ tyep: "EXPRESS", definition: "Second" }) });
  assert.match(fixes[0].sentence, /spelling/);
  assert.equal(fixes[0].enough, false);
});

test("the footprint gives the advice that was tried, as the answer does", async () => {
  const request = { text: json(mapping()), assume: { ...known, Each: { items: 1000 } } };
  const [footprint, answer] = [await engine.footprint(request), await engine.answer(request)];
  assert.equal(footprint.headline.advice, answer.fixes[0].sentence);
  assert.equal(footprint.findings.find(({ inHeadline }) => inHeadline).advice, answer.headline.advice);
});

test("a fix for a loop is not called enough beside a load that fails", async () => {
  const load = { retry: "none", arrivals: { perSecond: 500, seconds: 12 } };
  const { headline, fixes } = await engine.answer({ text: json(polling()), assume: { Check: { seconds: 0.1 } }, load });
  assert.equal(headline.verdict, "fails");
  const wait = fixes.find(({ sentence }) => /wait at least/.test(sentence));
  assert.ok(wait.edits.length > 0 && !wait.enough);
  assert.match(wait.remains, /not meant to help the load\. .*StartExecution/);
});

test("a definition without states has no design to change to", async () => {
  const text = json({ type: "EXPRESS", name: "orders", roleArn: "role", definition: { StartAt: "None", States: {} } });
  const { headline, comparison } = await engine.footprint({ text, compare: true });
  assert.equal(headline.verdict, "refused");
  assert.deepEqual(
    comparison.types.map(({ fix }) => fix),
    [undefined, undefined],
  );
});
