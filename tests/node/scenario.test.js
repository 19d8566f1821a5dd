import assert from "node:assert/strict";
import { test } from "node:test";
import { boxAt, describeRejection } from "../../web/scenario/assumed-boxes.ts";
import { configOf, withConfig } from "../../web/scenario/config/apply.ts";
import { readConfig } from "../../web/scenario/config/read.ts";
import { writeConfig } from "../../web/scenario/config/write.ts";
import { learnedAt, withLearned } from "../../web/scenario/learned.ts";
import { chooseMachine, followMachines } from "../../web/scenario/machines.ts";
import { withEdits, withFiles } from "../../web/scenario/project.ts";
import { ownQuotasOf, readFootprintRequest } from "../../web/scenario/requests/workflow.ts";
import { blankScenario } from "../../web/scenario/scenario.ts";
import { shareable } from "../../web/scenario/shareable.ts";
import { readScenarioFile } from "../../web/scenario/stored/scenario-file.ts";
import { arriving, blankLoad } from "../../web/scenario/traffic.ts";
import { shownOf } from "../../web/scenario/views.ts";
import { engine } from "./engine.js";

const machines = (...labels) => labels.map((label) => ({ label }));
const following = (scenario, ...labels) => ({ ...scenario, ...followMachines(scenario, machines(...labels)) });
const choosing = (scenario, index, ...labels) => ({
  ...scenario,
  ...chooseMachine(scenario, machines(...labels), index),
});
const format1 = (scenario) => readScenarioFile(JSON.stringify({ format: "flowquota-scenario", version: 1, scenario }));
const assume = { Work: { seconds: "9s" } };

test("each machine has its own type, assumptions and load", () => {
  const traffic = { ...blankScenario.traffic, workflow: arriving(blankLoad, "steady") };
  const first = following({ ...blankScenario, type: "EXPRESS", assume, underLoad: true, traffic }, "A", "B");
  const second = choosing(first, 1, "A", "B");
  assert.deepEqual([second.type, second.assume, second.underLoad, second.traffic.workflow], ["", {}, false, blankLoad]);
  assert.deepEqual(choosing(second, 0, "A", "B"), first);
});

test("the choice stays with its machine when the text changes", () => {
  const chosen = { ...choosing(following(blankScenario, "A", "B"), 1, "A", "B"), assume, type: "EXPRESS" };
  assert.equal(following(chosen, "New", "A", "B").machine, 2);
  assert.deepEqual(followMachines(chosen, []), {});
  assert.deepEqual(followMachines(chosen, machines("A", "B")), {});

  const renamed = following(chosen, "A", "Bee");
  assert.deepEqual([renamed.machineLabel, renamed.assume, renamed.type], ["Bee", assume, ""]);
  const removed = following(chosen, "A");
  assert.deepEqual([removed.machineLabel, removed.assume], ["A", {}]);
  assert.deepEqual(choosing(following(removed, "A", "B"), 1, "A", "B").assume, assume);
});

test("what format 1 held for every machine of a text, each of them gets", () => {
  const opened = following(format1({ machine: 1, type: "EXPRESS", assume }), "A", "B");
  assert.equal(opened.machineLabel, "B");
  const other = choosing(opened, 0, "A", "B");
  assert.deepEqual([other.type, other.assume], ["EXPRESS", assume]);
  assert.deepEqual(choosing(following(other, "A", "B", "Later"), 2, "A", "B", "Later").assume, {});
});

test("format 1 keeps its load, and the units of its own quotas", () => {
  const loaded = [undefined, ["load"], ["capacity"], ["data"]].map((open) => format1({ open }).underLoad);
  assert.deepEqual(loaded, [true, true, true, false]);
  const ownQuotas = {
    "sfn.expressSeconds": { limit: "5m" },
    "sfn.payloadBytes": { limit: "1 MiB" },
    "sfn.openExecutions": { limit: "5m" },
  };
  assert.deepEqual(Object.values(ownQuotasOf(format1({ ownQuotas })).value), [
    { limit: 300 },
    { limit: 2 ** 20 },
    { limit: 5e6 },
  ]);
});

test("a field of any request leads to the box that fills it", () => {
  const traffic = { ...blankScenario.traffic, others: [{ ...blankLoad, text: "other" }] };
  const scenario = following({ ...blankScenario, traffic }, "A", "B");
  const paths = [
    ["assume", "Work", "items"],
    ["assume", "Which", "weights", "Work"],
    ["assumeIn", "B", "Work", "items"],
    ["inputBytes"],
    ["targetSeconds"],
    ["targetPerSecond"],
    ["executionsPerMonth"],
    ["quotas", "sfn.activities", "limit"],
    ["load", "arrivals", "burst"],
    ["load", "retry", "attempts"],
    ["load", "pollers"],
    ["load", "serviceLimits", "bedrock", "perSecond"],
    ["load", "unitsPerCall", "constructor"],
    ["background", 0, "assume", "Work", "items"],
    ["sfn", "versions"],
  ];
  const filled = { ...scenario };
  for (const [index, path] of paths.entries()) Object.assign(filled, boxAt(filled, "workflow", path).edit(`${index}`));
  assert.deepEqual(
    paths.map((path) => boxAt(filled, "workflow", path).value),
    paths.map((_, index) => `${index}`),
  );
  assert.equal(boxAt(filled, "workflow", ["loads", 0, "assume", "Work", "items"]).value, "0");
  const error = { message: "assume.Work.items is too large.", field: paths[0], problem: "is too large." };
  assert.equal(describeRejection(filled, "workflow", error), "“Items” of Work is too large.");
});

test("edits reach the file that they name", () => {
  const scenario = { ...blankScenario, ...withFiles({ a: "one two", b: "three" }, "a") };
  const edits = [
    { file: "a", from: 4, to: 7, text: "2" },
    { file: "b", from: 0, to: 0, text: "3 " },
    { file: "a", from: 0, to: 3, text: "1" },
  ];
  assert.deepEqual(withEdits(scenario, edits), { text: "1 2", file: "a", files: { b: "3 three" } });
});

test("a view's snippet holds what the view shows, and nothing else", async () => {
  const load = (mark, more) => ({
    ...blankLoad,
    arrivals: { burst: `@${mark}`, series: "@idle" },
    backoff: { attempts: "@idle" },
    ...more,
  });
  const row = (mark) => ({ State: { box: `@${mark}` } });
  const inputs = { assume: row("check"), weights: row("check"), samples: row("workflow"), sampleInput: "@workflow" };
  const marked = {
    ...Object.fromEntries(Object.entries(blankScenario).map(([key, blank]) => [key, blank === "" ? "@check" : blank])),
    ...inputs,
    wishedSeconds: "@workflow",
    executionsPerMonth: "@workflow",
    functionMegabytes: "@workflow",
    retentionDays: "@workflow",
    files: { path: "@check" },
    parked: { sfn: "@idle", swf: "@idle" },
    otherMachines: { B: { ...blankScenario, ...inputs, load: load("workflow"), targetPerSecond: "@workflow" } },
    names: "@names",
    nameKind: "@names",
    quotaSearch: "@quotas",
    quotaService: "@quotas",
    ownQuotas: { "sfn.api.StartExecution": { size: "@own" }, "sfn.activities": { limit: "@allOwn" } },
    traffic: {
      workflow: load("workflow"),
      calls: load("calls", { bucket: "sfn.api.StartExecution", text: "@idle" }),
      others: [load("others", { text: "@others" })],
      questions: { seed: "@seed", targetPerSecond: "@workflow", backlog: "@rate" },
      planned: "sfn",
      plan: { sfn: { versions: "@account" }, swf: { domains: "@idle" } },
    },
  };
  const expected = {
    bucket: "calls own seed",
    rate: "allOwn calls others own rate seed",
    check: "allOwn check own",
    workflow: "allOwn check others own seed workflow",
    names: "allOwn names own",
    account: "account allOwn own",
    quotas: "allOwn own quotas",
    calculator: "account allOwn calls check names others own quotas rate seed workflow",
  };
  for (const [view, marks] of Object.entries(expected)) {
    const found = new Set(JSON.stringify(await shownOf(engine, view, marked)).match(/(?<=@)\w+/g));
    assert.equal([...found].sort().join(" "), marks, view);
  }
});

test("a link holds neither the time series of a load that is switched off, nor the paths that are excluded", async () => {
  const traffic = { ...blankScenario.traffic, workflow: arriving(blankLoad, "series", { series: "@series" }) };
  for (const underLoad of [false, true]) {
    const { scenario } = await shareable(engine, { ...blankScenario, traffic, underLoad, excluded: ["@path"] });
    assert.deepEqual(JSON.stringify(scenario).match(/@\w+/g), underLoad ? ["@series"] : null);
  }
});

test("the view of an SWF call keeps the own values of both buckets that it draws on", async () => {
  const [shared, own] = ["swf.api.SignalWorkflowExecution", "swf.workflow.SignalWorkflowExecution"];
  const ownQuotas = { [shared]: { size: "9" }, [own]: { size: "9" }, "swf.api.DescribeDomain": { size: "9" } };
  const traffic = { ...blankScenario.traffic, calls: { ...blankLoad, bucket: shared } };
  const shown = await shownOf(engine, "bucket", { ...blankScenario, ownQuotas, traffic });
  assert.deepEqual(Object.keys(shown.ownQuotas), [shared, own]);
});

test("learned numbers count where a box is empty, and go into flowquota.json", () => {
  const { learned } = withLearned(blankScenario, {
    assume: { Work: { seconds: { min: 0.125, max: 1.125 }, retries: 2 }, Which: { weights: { Work: 3 } } },
    inputBytes: 900,
    histories: [{ used: true }, { used: false }],
  });
  const scenario = { ...blankScenario, machineLabel: "A", learned, assume: { Work: { retries: "5" } } };
  assert.partialDeepStrictEqual(readFootprintRequest(scenario).value, {
    assume: { Work: { seconds: { min: 0.125, max: 1.125 }, retries: 5 }, Which: { weights: { Work: 3 } } },
    inputBytes: 900,
  });
  assert.deepEqual(
    ["retries", "seconds"].map((box) => learnedAt(scenario, ["assume", "Work", box])),
    [undefined, "0.1250 to 1.1250"],
  );
  const reopened = { ...scenario, ...withConfig(scenario, readConfig(writeConfig(configOf(scenario)))) };
  assert.equal(reopened.learned.histories, 0);
  assert.deepEqual(readFootprintRequest(reopened), readFootprintRequest(scenario));
});
