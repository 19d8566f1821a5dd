import assert from "node:assert/strict";
import { test } from "node:test";
import { searchQuotas } from "../../web/report/quota-search.ts";
import { symptomsById } from "../../web/report/quota-symptoms.ts";
import { engine } from "./engine.js";

const catalogue = await engine.quotas({});
const found = (quotaSearch) => searchQuotas(catalogue, { quotaSearch, quotaService: "" }).found.map(([id]) => id);

test("every quota that has symptoms of its own is in the catalogue", () => {
  const unknown = symptomsById.flatMap(([ids]) => ids).filter((id) => !(id in catalogue.quotas));
  assert.deepEqual(unknown, []);
});

test("a symptom finds the quotas of its kind, in any service", () => {
  assert.ok(found("lambda timed out").includes("lambda.timeout"));
  assert.ok(found("dynamodb throttled").includes("dynamodb.writeCapacity"));
  assert.equal(found("loop dies")[0], "sfn.historyEvents");
});
