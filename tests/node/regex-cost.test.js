// The cost of a search is that of the platform's own only if the two go the same way through the pattern.
import assert from "node:assert/strict";
import { test } from "node:test";
import { meterSearch } from "../../web/engine/jsonata/regex-cost.ts";
import { forSeeds } from "./answer/seeds.js";

function patternFrom(dice, depth = 0) {
  const { pick, some } = dice;
  const inner = () => patternFrom(dice, depth + 1);
  const repeat = () => pick("", "", "", "*", "+", "?", "{2}", "{1,2}", "{2,}", "*?", "+?", "??");
  const simple = [
    () => pick("a", "a", "b", "B", ".", "\\w", "\\s", "[^a]", "[)\\]b]", "\\x61", "\\141", "\\n", "{") + repeat(),
    () => pick("^", "$", "\\b", "\\B"),
    () => pick("\\1", "\\2", "\\k<n>") + repeat(),
  ];
  const nested = [
    () => `(${pick("", "", "?:")}${inner()})${repeat()}`,
    () => `(${pick("?=", "?!", "?<=", "?<!")}${inner()})`,
  ];
  const element = () => pick(simple[0], ...simple, ...(depth < 2 ? nested : []))();
  return some(1, pick(1, 1, 2), () => some(depth ? 0 : 1, 3, element).join("")).join("|");
}

test("the metered search finds what the platform finds", () =>
  forSeeds(1500, async (dice) => {
    const named = dice.maybe(`(?<n>${patternFrom(dice, 2)})`) ?? "";
    const pattern = new RegExp(named + patternFrom(dice), `g${dice.pick("", "i", "m")}`);
    for (let round = 0; round < 5; round++) {
      const text = dice.some(0, 7, () => dice.pick(..."aaabbAB \n{\u0001")).join("");
      const from = dice.between(0, Math.min(2, text.length));
      pattern.lastIndex = from;
      const match = pattern.exec(text);
      assert.deepEqual(
        meterSearch(pattern, text, from, () => {}),
        match ? [match.index, pattern.lastIndex] : undefined,
        `${pattern} on ${JSON.stringify(text)} from ${from}`,
      );
    }
  }));

test("the cost of a search follows the backtracking that the platform would do", () => {
  const cost = (pattern, text) => {
    let moves = 0;
    meterSearch(pattern, text, 0, (more) => (moves += more));
    return moves;
  };
  // Each pattern reaches its costly tail only if its head is understood.
  const tail = "(?:z|z)*!";
  const heads = [
    ["[)\\]]{2}\\(", ")](", ")]"],
    ["(?<q>['\"])a\\k<q>", "'a'", "'a\""],
    ["(a|b)\\1", "bb", "ab"],
    ["a(?!b)\\w", "ac", "ab"],
    ["\\w(?<=c)", "c", "d"],
    ["\\w+(?<=(?:ab|c)+d)", "abcd", "bbd"],
    ["(?=(a))\\1\\1", "aa", "ab"],
    ["(?:(a)|b)+\\1-", "ab-", "ba-"],
    ["(?:a*)*?b{2,3}", "aabbb", "aabbbb"],
  ];
  for (const [head, passing, failing] of heads) {
    const pattern = new RegExp(`^${head}${tail}`, "g");
    assert.ok(cost(pattern, passing + "z".repeat(12)) > 2 ** 12, head);
    assert.ok(cost(pattern, failing + "z".repeat(12)) < 2 ** 10, head);
  }
});
