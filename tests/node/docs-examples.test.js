import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { callNames } from "../../web/engine/types/calls.ts";

const project = new URL("../../", import.meta.url);
const loading = 'import { load } from "flowquota";\nconst engine = await load();\n';

function scriptOf(page) {
  const text = readFileSync(new URL(`docs/${page}`, project), "utf8");
  return Array.from(text.matchAll(/^```js\n(.*?)^```/gms), ([, code]) => code).join("");
}

test("the API page has an example of every call", () => {
  assert.deepEqual(
    callNames.filter((name) => !scriptOf("api.md").includes(`engine.${name}(`)),
    [],
  );
});

for (const page of readdirSync(new URL("docs", project)).filter((name) => name.endsWith(".md"))) {
  const script = scriptOf(page);
  if (!script.includes("engine.")) continue;
  test(`the examples of ${page} print what their comments say`, () => {
    const input = script.includes("await load()") ? script : loading + script;
    const printed = execFileSync(process.execPath, ["--input-type=module"], { cwd: project, input, encoding: "utf8" });
    assert.deepEqual(printed.trimEnd().split("\n"), script.match(/(?<=;\s\/\/ ).*/g));
  });
}
