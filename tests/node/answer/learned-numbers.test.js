// A link, a scenario file and flowquota.json hold only what was learned from a history. That must give the same verdict.

import assert from "node:assert/strict";
import { test } from "node:test";
import { writeReport } from "../../../web/report/markdown/report.ts";
import { configOf, withConfig } from "../../../web/scenario/config/apply.ts";
import { readConfig } from "../../../web/scenario/config/read.ts";
import { writeConfig } from "../../../web/scenario/config/write.ts";
import { withLearned } from "../../../web/scenario/learned.ts";
import { readAnswerRequest } from "../../../web/scenario/requests/answer.ts";
import { readFootprintRequest } from "../../../web/scenario/requests/workflow.ts";
import { blankScenario } from "../../../web/scenario/scenario.ts";
import { shareable } from "../../../web/scenario/shareable.ts";
import { pack, unpack } from "../../../web/scenario/stored/packing.ts";
import { engine } from "../engine.js";
import { overflowingMap, stoppedPoll } from "./histories.js";
import { invoke, json, mapping, polling } from "./support.js";

const startTime = "2026-01-01T00:00:00Z";
const map = mapping(invoke("work", { OutputPath: "$.Payload", End: true }));
const whole = overflowingMap({ items: 5, payloadOf: ({ id }) => ({ id }) });
const firstPage = JSON.stringify({ events: JSON.parse(whole).events.slice(0, 20), nextToken: "more" });

async function learnedFrom(definition, histories, assume = {}) {
  const scenario = { ...blankScenario, text: json(definition), assume };
  return { ...scenario, ...withLearned(scenario, await engine.learn({ text: scenario.text, histories })) };
}

const headlineOf = async (scenario, histories) =>
  (await engine.answer(readAnswerRequest(scenario, { startTime, histories, fixes: false }).value)).headline;

const cases = {
  "a whole history": [map, [whole], {}, "fits"],
  "a history that ended inside its loop": [polling(), [stoppedPoll(12)], {}, "unknown"],
  "such a history, once the iterations are typed": [polling(), [stoppedPoll(12)], { Check: { visits: "50" } }, "fits"],
  "a truncated history": [map, [firstPage], {}, "unknown"],
  "a history beside one that cannot be read": [map, [whole, whole.slice(0, 500)], {}, "unknown"],
  "a history beside one of another workflow": [map, [whole, stoppedPoll(2)], {}, "fits"],
  "a history and a typed result": [map, [whole], { Work: { resultBytes: "100 KiB" } }, "fails"],
};

for (const [name, [definition, histories, assume, verdict]] of Object.entries(cases)) {
  test(`what is shared of ${name} has the page's verdict`, async () => {
    const scenario = await learnedFrom(definition, histories, assume);
    const onPage = await headlineOf(scenario, histories);
    assert.equal(onPage.verdict, verdict, `${onPage.sentence} ${onPage.advice}`);

    const linked = await unpack(await pack((await shareable(engine, scenario)).scenario));
    assert.deepEqual(await headlineOf(linked), onPage);
    const bare = { ...blankScenario, text: scenario.text };
    const configured = { ...bare, ...withConfig(bare, readConfig(writeConfig(configOf(scenario)))) };
    assert.deepEqual(await headlineOf(configured), onPage);
    assert.equal((await engine.footprint(readFootprintRequest(scenario).value)).headline.verdict, verdict);
  });
}

test("a report has the verdict of the replay, and none of its data", async () => {
  const reading = mapping(invoke("work", { OutputPath: "$.Payload.gone", End: true }));
  const replay = overflowingMap({ items: 5, payloadOf: () => ({ customer: "Confidential Ltd" }) });
  const scenario = await learnedFrom(reading, [replay]);
  const report = await writeReport({ engine, scenario, startTime, evidence: { histories: [replay], replay } });
  assert.match(report, /^## flowquota report\n\n\*\*Fails/);
  assert.doesNotMatch(report, /Confidential/);
  assert.match((await shareable(engine, scenario, true)).leftOut[0], /^the replay/);
});

test("no row and no gauge fits while a count is only a lower bound", async () => {
  const Check = { visits: 12, seconds: 1, resultBytes: 9 };
  const verdictsOf = async (assumed) => {
    const { breaks, footprint } = await engine.answer({
      text: json(polling()),
      inputBytes: 2,
      assume: { Check: assumed },
    });
    return [...new Set([...breaks, ...footprint.gauges].map(({ verdict }) => verdict))];
  };
  assert.deepEqual(await verdictsOf(Check), ["fits"]);
  assert.deepEqual(await verdictsOf({ ...Check, atLeast: ["visits"] }), ["unknown"]);
});

test("a lower bound names a value that is given", async () => {
  const request = { text: json(polling()), assume: { Check: { atLeast: ["visits"] } } };
  await assert.rejects(engine.footprint(request), { field: ["assume", "Check", "atLeast", 0] });
});
