import assert from "node:assert/strict";
import { test } from "node:test";
import { rejoined, sliced } from "../../web/worker/slices.ts";

const numbers = (count) => [...Array(count).keys()];

test("a reply's long lists travel in slices of at most 1,000, and come out as they went in", () => {
  const states = Object.fromEntries([["__proto__", 0], ...numbers(1000).map((number) => [`State ${number}`, number])]);
  const reply = {
    short: numbers(1000),
    findings: numbers(2500),
    dryRun: { states, events: 3 },
    output: null,
    text: "x".repeat(2000),
  };
  const { rest, slices } = structuredClone(sliced(reply));
  assert.deepEqual(
    slices.map(({ items }) => items.length),
    [1000, 1000, 500, 1000, 1],
  );
  assert.equal(JSON.stringify(rejoined(rest, slices)), JSON.stringify(reply));
});
