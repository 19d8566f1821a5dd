import assert from "node:assert/strict";
import { test } from "node:test";
import { commandBeside, mistyped, polling } from "./support.js";

const awkward = JSON.stringify({ StartAt: "a%0A\n::error::[x](1)", States: { A: { Type: "Succeed" } } });
const files = { ".git/HEAD": "", "my flows/a,b.yaml": mistyped, "poll.json": polling, "odd/awkward.json": awkward };
const sarifOf = ({ flowquota }, line = ".") => JSON.parse(flowquota(`check ${line} --format sarif`).stdout).runs[0];
const typoIn = ({ results }) => results.find(({ message }) => message.text.includes("Finsh"));

test("SARIF has each finding's rule, level and place", () => {
  const run = sarifOf(commandBeside(files));
  assert.partialDeepStrictEqual(typoIn(run), {
    ruleId: "missing-transition-target",
    level: "error",
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: "my%20flows/a%2Cb.yaml" },
          region: { startLine: 5, startColumn: 11, endLine: 5, endColumn: 16 },
        },
      },
    ],
  });
  assert.deepEqual(
    run.tool.driver.rules.map(({ id }) => id),
    [...new Set(run.results.map(({ ruleId }) => ruleId))],
  );
  assert.ok(run.results.every(({ message }) => !message.text.includes("[x](1)")));
  assert.equal(
    new Set(run.results.map((result) => JSON.stringify(result.partialFingerprints))).size,
    run.results.length,
  );
});

test("a fingerprint outlasts lines that move", () => {
  const moved = { ...files, "my flows/a,b.yaml": `Comment: New\n${mistyped}` };
  const [before, after] = [files, moved].map((project) => typoIn(sarifOf(commandBeside(project))));
  assert.equal(after.locations[0].physicalLocation.region.startLine, 6);
  assert.deepEqual(after.partialFingerprints, before.partialFingerprints);
});

test("SARIF carries a fix's edits", () => {
  const [{ artifactChanges }] = typoIn(sarifOf(commandBeside(files))).fixes;
  assert.partialDeepStrictEqual(artifactChanges[0].replacements, [
    { deletedRegion: { startLine: 5, startColumn: 11, endColumn: 16 }, insertedContent: { text: "Finish" } },
  ]);
});

test("SARIF is one document, and says when a file could not be read", () => {
  const { invocations } = sarifOf(commandBeside(files), "poll.json odd missing.json");
  assert.deepEqual(invocations, [{ executionSuccessful: false }]);
});

test("a GitHub annotation is one line, whatever the names hold", () => {
  const { status, stdout } = commandBeside(files).flowquota("check . --format github");
  assert.equal(status, 1);
  assert.match(
    stdout,
    /^::error file=my flows\/a%2Cb\.yaml,line=5,endLine=5,col=11,endColumn=15,title=flowquota%3A missing-transition-target::There is/m,
  );
  assert.match(stdout, /a%250A/);
  const lines = stdout.trimEnd().split("\n");
  assert.match(lines.pop(), /^flowquota \.: 2 faults/);
  for (const line of lines) assert.match(line, /^::(error|warning) file=/);
});

test("in SARIF a name is no placeholder", () => {
  const { results } = sarifOf(commandBeside({ "flow.yaml": mistyped.replace("Finsh", "'{0}'") }));
  assert.match(results[0].message.text, /"\{\{0\}\}"/);
});

test("no name gives a command to GitHub Actions or to the terminal, in any format", () => {
  const named = (StartAt) => JSON.stringify({ StartAt, States: { A: { Type: "Succeed" } } });
  const { flowquota } = commandBeside({ "::warning::##[group].json": named("##[group]\u001b[2J\u009b") });
  for (const format of ["text", "json", "sarif", "github"]) {
    const { stdout, stderr } = flowquota(`check . ::warning::##[group].json --format ${format}`);
    assert.match(stdout, /group/);
    assert.doesNotMatch(stdout + stderr, /##\[|^\s*::warning|[^\P{Cc}\n]/mu, format);
  }
  const { findings } = JSON.parse(flowquota("check . --json").stdout);
  assert.match(findings[0].message, /##\[group\]/);
});
