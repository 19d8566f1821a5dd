import assert from "node:assert/strict";
import { test } from "node:test";
import { stringify } from "yaml";
import { yamlToJson } from "../../../web/engine/yaml.ts";
import { joinFlowLines, maskPlaceholders, unmask } from "../../../web/engine/yaml-masks.ts";

const placeholders = [
  "${a}",
  "${opt:stage, 'dev'}",
  "${self:a.${opt:b}.c}",
  "{{ name }}",
  "{{resolve:ssm:a}}",
  "${x[0]}",
];
const halves = ["${", "${a", "{{resolve:secret:", "{{ a", "}}", "}", ":name}}"];
const pieces = [...placeholders, ...halves, "word", "é🙂", " ", ", ", ": ", " #", "[", "]", "'", '"', "\\", "\n", "- "];

function generator(seed) {
  let state = seed;
  const below = (count) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (list) => list[below(list.length)];
  const some = (make) => Array.from({ length: 1 + below(4) }, (_, index) => make(index));
  const text = () => some(() => pick(pieces)).join("");
  const value = (depth, scalar) => {
    const kind = depth === 0 ? 0 : below(3);
    if (kind === 0) return scalar();
    const items = some((index) => [`k${index}`, value(depth - 1, scalar)]);
    return kind === 1 ? items.map(([, item]) => item) : Object.fromEntries(items);
  };
  return { pick, text, value };
}

function read(yaml) {
  const answer = yamlToJson(yaml);
  assert.ok(!answer.startsWith("!"), `${answer}\n${yaml}`);
  return JSON.parse(answer.slice(answer.indexOf("\n")));
}

const forSeeds = (check) => {
  for (let seed = 1; seed <= 1500; seed += 1) check(generator(seed * 7919));
};

test("masks keep every offset, and placeholders come back as they were", () => {
  forSeeds(({ text }) => {
    const yaml = `${text()}${text()}\n${text()}`;
    assert.equal(unmask(maskPlaceholders(yaml)), yaml);
    assert.equal(maskPlaceholders(yaml).length, yaml.length);
    assert.equal(joinFlowLines(yaml).length, yaml.length);
  });
});

test("valid YAML keeps its meaning, whatever its strings hold", () => {
  forSeeds(({ pick, text, value }) => {
    const data = { top: value(3, text) };
    const yaml = stringify(data, {
      collectionStyle: pick(["block", "flow"]),
      defaultStringType: pick(["PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE"]),
      defaultKeyType: pick(["PLAIN", "QUOTE_SINGLE"]),
      lineWidth: pick([0, 30]),
    });
    assert.deepEqual(read(yaml), data, yaml);
  });
});

test("each value and key is placed where it is written", () => {
  forSeeds(({ pick, text, value }) => {
    const style = { collectionStyle: pick(["block", "flow"]), lineWidth: pick([0, 30]) };
    const plain = stringify({ top: value(3, () => pick([text(), 12, true, [], {}])) }, style);
    const yaml = Buffer.from(`# é 🙂 | [\n${plain}`.replaceAll("\n", pick(["\n", "\r\n"])));
    const answer = yamlToJson(yaml.toString());
    const json = Buffer.from(answer.slice(answer.indexOf("\n") + 1));
    const numbers = JSON.parse(`[${answer.slice(0, answer.indexOf("\n"))}]`);
    let reached = 0;
    for (let index = 0; index < numbers.length; index += 4) {
      const [at, size, from, to] = numbers.slice(index, index + 4);
      const piece = json.subarray(at, at + size).toString();
      assert.ok(reached <= from && from <= to, `${piece} is out of order in\n${yaml}`);
      reached = to;
      const written = yaml.subarray(from, to).toString();
      if (/^("\w+"|12|true)$/.test(piece) && !/^[|>]/.test(written) && written.length > 1)
        assert.equal(written.replaceAll('"', ""), piece.replaceAll('"', ""), `${yaml}`);
    }
    assert.equal(yaml.subarray(reached).toString().trim(), "", `${yaml}`);
  });
});

test("a placeholder needs no quotes, even between brackets", () => {
  forSeeds(({ pick, value }) => {
    const data = { top: value(3, () => `${pick(["", "a-"])}${pick(placeholders)}`) };
    assert.deepEqual(read(JSON.stringify(data).replaceAll('":', '": ').replaceAll('"', "")), data);
  });
});

test("indentation does not matter between brackets", () => {
  forSeeds(({ pick, text, value }) => {
    const inner = [value(3, text)];
    const lines = JSON.stringify(inner, null, 1).replace(/\n */g, () =>
      pick(["\n", "\n ", "\n\t", " # note\n", "\r\n      "]),
    );
    assert.deepEqual(
      read(`a:\n  b:${pick([" ", "\t"])}${lines}${pick(["", "# end"])}\n  c: 1\n`),
      { a: { b: inner, c: 1 } },
      lines,
    );
  });
});
