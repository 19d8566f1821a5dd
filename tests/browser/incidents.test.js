import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { overflowingMap } from "../node/answer/histories.js";
import { invoke, mapping } from "../node/answer/support.js";
import { newProfile, visit } from "./support/browser.js";
import {
  assertSays,
  assume,
  assumption,
  breaks,
  button,
  dropFile,
  editor,
  json,
  openBreak,
  paste,
  settled,
  verdict,
} from "./support/calculator.js";
import { openHost, ownScript } from "./support/host.js";
import { assertLaidOut } from "./support/layout.js";
import { assertAccessible, dist, openCalculator } from "./support/pages.js";
import { copy, savedScenario, shareAs } from "./support/sharing.js";

const polling = `# Asks until the job is done.
StartAt: Ask
States:
  Ask:
    Type: Task
    Resource: arn:aws:lambda:us-east-1:123456789012:function:status
    Next: Done?
  Done?:
    Type: Choice
    Choices:
      - { Variable: $.done, BooleanEquals: true, Next: Stop }
    Default: Rest
  Rest:
    Type: Wait
    Seconds: 10 # not too often
    Next: Ask
  Stop:
    Type: Succeed
`;

/** The history of that workflow, whose function answers with each of `outputs` in turn. */
function historyOf(outputs, ending) {
  const input = '{"customer":"Confidential Ltd"}';
  const stay = (type, name, data, inside = []) => [
    { type: `${type}StateEntered`, stateEnteredEventDetails: { name, input: data } },
    ...inside,
    { type: `${type}StateExited`, stateExitedEventDetails: { name, output: data } },
  ];
  const call = (output) => [
    { type: "LambdaFunctionScheduled" },
    { type: "LambdaFunctionStarted" },
    { type: "LambdaFunctionSucceeded", lambdaFunctionSucceededEventDetails: { output }, takes: 2 },
  ];
  const iterations = outputs.flatMap((output) => [
    ...stay("Task", "Ask", output, call(output)),
    ...stay("Choice", "Done?", output),
    ...(JSON.parse(output).done ? stay("Succeed", "Stop", output) : stay("Wait", "Rest", output)),
  ]);
  const events = [{ type: "ExecutionStarted", executionStartedEventDetails: { input } }, ...iterations, ending];
  let timestamp = 1_700_000_000;
  return JSON.stringify({
    events: events.map(({ takes = 0, ...event }, at) => {
      timestamp += event.type === "WaitStateExited" ? 10 : takes;
      return { ...event, id: at + 1, previousEventId: at, timestamp };
    }),
  });
}

const pending = '{"done":false,"customer":"Confidential Ltd"}';
const ended = historyOf([...Array(11).fill(pending), '{"done":true}'], { type: "ExecutionSucceeded" });

async function openPolling(t) {
  const page = await openCalculator(t);
  await paste(page, polling);
  await assertSays(page.locator(".graph"), "Rest");
  return page;
}

test("a history beside the workflow fills in its boxes, marked and editable, and only the numbers are shared", async (t) => {
  const page = await openPolling(t);
  await dropFile(page, "run.json", ended);
  await assertSays(page.locator(".gauge"), "110 of 25,000 events");
  await assertSays(page.getByRole("list", { name: "Histories" }), /run\.json.*ran to its end/);
  await assertSays(page.locator(".need-fields"), "Learned from a history");
  await assertAccessible(page);
  await assertLaidOut(page, "histories", [320, 920]);

  const saved = await savedScenario(page);
  assert.equal(saved.text, polling);
  await shareAs(page, "Report");
  assert.doesNotMatch(JSON.stringify(saved) + (await copy(page, "the report")), /Confidential/);
  await page.keyboard.press("Escape");

  await assume(page, "Iterations of Ask", "20");
  await button(page, "Remove run.json").click();
  await page.locator(".learned").first().waitFor({ state: "detached" });
  assert.deepEqual((await savedScenario(page)).assume, { Ask: { visits: "20" } });
});

test("a history that ended inside its loop leaves the verdict open, also once the history is gone", async (t) => {
  const page = await openPolling(t);
  await dropFile(page, "stopped.json", historyOf(Array(12).fill(pending), { type: "ExecutionAborted" }));
  await assertSays(verdict(page), "may need more than 12 iterations");
  await page.reload();
  await assertSays(verdict(page), "may need more than 12 iterations");
  assert.equal(await (await assumption(page, "Iterations of Ask")).getAttribute("placeholder"), "12 or more");
});

test("a history that was pasted over the workflow can join it, and be replayed", async (t) => {
  const page = await openPolling(t);
  await paste(page, ended);
  await button(page, "Bring back my workflow, and learn from this history").click();
  await assertSays(editor(page), "not too often");
  await button(page, "Replay Pasted history").click();
  await assertSays(page.locator(".details").getByRole("row"), /^Ask12/);
});

test("the history of another workflow is said to be so, and fills in nothing", async (t) => {
  const page = await openPolling(t);
  await dropFile(page, "other.json", ended.replace(/"(Ask|Done\?|Rest|Stop)"/g, '"Other $1"'));
  await assertSays(page.locator(".histories .problem"), /another|not/);
  assert.deepEqual((await savedScenario(page)).assume, {});
});

test("a fix shows its diff, and Apply is one edit, which Undo or Ctrl+Z takes back", async (t) => {
  const page = await openPolling(t);
  await page.getByLabel("Should last").fill("24 h");
  await assertSays(breaks(page), /32 s/);
  const mended = polling.replace("Seconds: 10", "Seconds: 32");
  for (const undo of [() => button(page, "Undo").click(), () => editor(page).press("ControlOrMeta+z")]) {
    await settled(page);
    const fix = (await openBreak(page, "history")).locator(".fix", { hasText: "32" }).first();
    await assertSays(fix.locator("del"), "Seconds: 10 # not too often");
    await assertSays(fix.locator("ins"), "Seconds: 32 # not too often");
    await button(fix, "Apply").click();
    assert.equal((await savedScenario(page)).text, mended);
    await undo();
    assert.equal((await savedScenario(page)).text, polling);
  }
});

test("from a history that filled up to a mended text, with no number typed", async (t) => {
  const page = await openPolling(t);
  const cause = "The execution reached the maximum number of history events (25000).";
  const ending = { type: "ExecutionFailed", executionFailedEventDetails: { error: "States.Runtime", cause } };
  await dropFile(page, "failed.json", historyOf(Array(2778).fill(pending), ending));
  await page.locator('.answer[data-tone="fails"]').waitFor();
  await settled(page);
  const fix = (await openBreak(page, "history")).locator(".fix", { hasText: "Enough" }).first();
  await button(fix, "Apply").click();
  await settled(page);
  // The job had not ended when its history did, so nobody knows whether the loop now lasts long enough.
  await assertSays(verdict(page), "Nothing is known to break");
});

const deliveries = {
  site: openCalculator,
  widget: async (t) => (await openHost(t, `${ownScript}<flow-quota view="workflow"></flow-quota>`)).page,
  "offline file": async (t) => visit(await newProfile(t), pathToFileURL(`${dist}flowquota.html`).href),
};

for (const [delivery, open] of Object.entries(deliveries)) {
  test(`from States.DataLimitExceeded to a mended text, with no number typed, in the ${delivery}`, async (t) => {
    const page = await open(t);
    await paste(page, json(mapping(invoke("work"))));
    await assertSays(page.locator(".graph"), "Each");
    const history = overflowingMap({ items: 400, keepsEnvelope: true, payloadOf: ({ id }) => ({ id }) });
    await dropFile(page, "failed.json", history);
    await page.locator('.answer[data-tone="fails"]').waitFor();
    await settled(page);
    const fix = (await openBreak(page, "Input or output")).locator(".fix", { hasText: "Enough" }).first();
    await assertSays(fix.locator("ins"), "ResultSelector");
    await button(fix, "Apply").click();
    await page.locator('.answer:not([data-tone="fails"], [data-tone="refused"], [data-tone="risk"])').waitFor();
  });
}
