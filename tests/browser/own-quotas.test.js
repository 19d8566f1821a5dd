import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSays, button, json } from "./support/calculator.js";
import { openCalculator } from "./support/pages.js";
import { fragmentOf, savedScenario } from "./support/sharing.js";

const start = "sfn.api.StartExecution";
const refillOf = (Value) => {
  const QuotaArn = "arn:aws:servicequotas:us-east-1:123456789012:states/L-1B55A735";
  return json({ Quotas: [{ ServiceCode: "states", QuotaArn, QuotaCode: "L-1B55A735", Value }] });
};

test("a second account's defaults take the first one's raised values away, and leave the others", async (t) => {
  const calls = { bucket: start, shape: "steady", arrivals: { perSecond: "3,000", seconds: "10s" } };
  const ownQuotas = { "sfn.activities": { limit: "200k" } };
  const page = await openCalculator(t, { fragment: fragmentOf({ page: "quotas", ownQuotas, traffic: { calls } }) });
  for (const [refill, offer, verdict] of [
    [3000, "Use 1 value for us-east-1", "Nothing is throttled"],
    [300, "Use the default values for us-east-1", "Throttled after"],
  ]) {
    await button(page, "Quotas").click();
    await page.getByText("Paste your account's own values").click();
    await page.getByLabel("Service Quotas output").fill(refillOf(refill));
    await button(page, offer).click();
    await button(page, "API rate").click();
    await assertSays(page.locator(".verdict"), verdict);
  }
  assert.deepEqual((await savedScenario(page)).ownQuotas, ownQuotas);
});

for (const [what, own] of Object.entries({ "of 0": { size: "0" }, "that the engine rejects": { size: "9e15" } })) {
  test(`an own value ${what} can still be changed after a reload`, async (t) => {
    const fragment = fragmentOf({ page: "quotas", quotaSearch: start, ownQuotas: { [start]: own } });
    const page = await openCalculator(t, { fragment });
    await assertSays(page.locator(".own-values"), "1 quota");
    await page.reload();
    await assertSays(page.locator(".problem"), /must be/);
    await page.locator(".quotas").getByRole("button", { name: "StartExecution" }).first().click();
    await page.getByLabel("Your bucket size").fill("2,000");
    await assertSays(page.locator(".quotas"), "2,000 at once");
  });
}

test("while the engine rejects an own value, the table lists AWS's defaults, and none of the own values", async (t) => {
  const ownQuotas = { [start]: { size: "9e15" }, "sfn.activities": { limit: "200k" } };
  const kept = JSON.stringify({ format: "flowquota-scenario", version: 2, scenario: { page: "quotas", ownQuotas } });
  const page = await openCalculator(t);
  // Unlike a link, kept work is there before the first reply.
  await page.addInitScript((file) => sessionStorage.setItem("flowquota.tab", file), kept);
  await page.reload();
  await assertSays(page.getByRole("status"), /“Your bucket size” of sfn\.api\.StartExecution must be/);
  await assertSays(page.locator('.quotas[aria-busy="true"] tr', { hasText: "activities" }), "100,000");
  assert.equal(await page.locator(".quotas .own").count(), 0);
});

test("an own value for a quota that cannot be raised is said to be so", async (t) => {
  const page = await openCalculator(t, {
    fragment: fragmentOf({ ownQuotas: { "sfn.historyEvents": { limit: "50k" } } }),
  });
  await assertSays(page.locator(".own-values"), /AWS does not raise .*history/i);
});
