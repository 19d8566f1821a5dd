import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { repository, template } from "./repository.js";
import { commandBeside, mistyped, waiting } from "./support.js";

const labelsIn = ({ machines }) => machines.map(({ label }) => label).sort();

test("a folder is searched, and the answer ends with what was checked", () => {
  const { flowquota } = commandBeside(
    repository({ "infra/outputs.tf": 'output "token" { value = "x" }', "ci.yaml": "# Rate exceeded\non: push\n" }),
  );
  const { status, stdout, stderr } = flowquota("check .");
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /^Checked:\n {4}Orders \(STANDARD, 2 states, no load given\): /m);
  assert.match(stdout, /^\.: .* in 1 state machine \(2 files\)\..*\n$/m);
  assert.doesNotMatch(stdout, /outputs|ci\.yaml|package|README/);
});

test("what Git ignores is left alone, unless it is named", () => {
  const { replyTo, flowquota } = commandBeside(
    repository({
      ".gitignore": "out/\n*.draft.yaml\n",
      "out/a.yaml": mistyped,
      "node_modules/lib/b.yaml": mistyped,
      "sub/.gitignore": "!kept.draft.yaml\n/local.yaml",
      "sub/kept.draft.yaml": waiting(1),
      "sub/other.draft.yaml": mistyped,
      "sub/local.yaml": mistyped,
    }),
  );
  assert.deepEqual(labelsIn(replyTo("check .")), ["Orders", "sub/kept.draft.yaml"]);
  assert.deepEqual(labelsIn(replyTo("check sub")), ["sub/kept.draft.yaml"]);
  assert.match(flowquota("check out").stdout, /^out\/a\.yaml:5:11: refused/);
});

test("a named template is followed to its file, which its type reaches", () => {
  const files = { ".git/HEAD": "", "stack/template.yaml": template("Slow", "../flows/slow.txt", "EXPRESS") };
  const { flowquota, replyTo } = commandBeside({ ...files, "flows/slow.txt": waiting(400) });
  const { status, stdout } = flowquota("check stack/template.yaml");
  assert.equal(status, 1);
  assert.match(stdout, /^flows\/slow\.txt:3:\d+: fails/m);
  const finding = replyTo("check .").findings.find(({ level }) => level === "fails");
  assert.partialDeepStrictEqual(finding, { path: "flows/slow.txt", line: 3, machine: "Slow" });
  assert.equal(replyTo("footprint stack/template.yaml").kind, "EXPRESS");
});

test("a finding in a definition that several machines share names its machine", () => {
  const { flowquota } = commandBeside({
    "a.yaml": template("First", "slow.txt", "EXPRESS"),
    "b.yaml": template("Second", "slow.txt", "EXPRESS"),
    "slow.txt": waiting(400),
  });
  const { stdout } = flowquota("check .");
  assert.deepEqual(stdout.match(/(?<=^slow\.txt:3:\d+: fails: )\w+(?=: )/gm), ["First", "Second"]);
});

test("a Terraform file is read with its module", () => {
  const { replyTo } = commandBeside({
    "main.tf": 'resource "aws_sfn_state_machine" "pause" {\n  definition = local.definition\n}\n',
    "locals.tf": `locals {\n  definition = file("\${path.module}/pause.json")\n}\n`,
    "pause.json": '{"StartAt": "A", "States": {"A": {"Type": "Wait", "Seconds": 7, "End": true}}}',
  });
  assert.equal(Math.floor(replyTo("footprint main.tf").seconds.min), 7);
});

test("no path or link leads out of the repository, and a loop of links ends", () => {
  const { cwd, flowquota } = commandBeside({
    "outside.yaml": mistyped,
    "repo/.git/HEAD": "",
    "repo/climbs.yaml": template("Climbs", "../outside.yaml"),
    "repo/linked.yaml": template("Linked", "link.yaml"),
    "repo/circles.yaml": template("Circles", "circle.yaml"),
  });
  symlinkSync("../outside.yaml", join(cwd, "repo/link.yaml"));
  symlinkSync("circle.yaml", join(cwd, "repo/circle.yaml"));
  symlinkSync(".", join(cwd, "repo/again"));
  const { status, stdout } = flowquota("check repo");
  assert.equal(status, 1, "nothing was checked");
  assert.doesNotMatch(stdout, /Finsh/);
  assert.match(stdout, /Not checked:\n.*Circles, in repo\/circles\.yaml.*3 definitions could not be reached/s);
});

test("an unreachable definition beside a checked one fails only with --strict", () => {
  const { flowquota } = commandBeside({ "a.yaml": waiting(1), "b.yaml": template("Lost", "gone.json") });
  assert.deepEqual(
    ["check .", "check . --strict", "check b.yaml"].map((line) => flowquota(line).status),
    [0, 1, 1],
  );
});

test("an empty file that a template refers to is named", () => {
  const { status, stdout } = commandBeside({ "a.json": "", "b.yaml": template("B", "a.json") }).flowquota("check .");
  assert.equal(status, 1);
  assert.match(stdout, /a\.json:1:1: refused: This file is empty/);
});

test("a folder with nothing to check is no pass", () => {
  const { status, stderr } = commandBeside({ "package.json": "{}" }).flowquota("check .");
  assert.deepEqual([status, stderr], [2, "flowquota: . holds no workflow.\n"]);
});

test("a file that is not UTF-8 is said to be so, wherever it is read", () => {
  const accented = waiting(1).replaceAll("Pause", "Arrêt");
  const { flowquota } = commandBeside({
    "ok.yaml": waiting(1),
    "latin/flow.yaml": Buffer.from(accented, "latin1"),
    "wide/flow.yaml": Buffer.from(`\ufeff${accented}`, "utf16le"),
    "refers/template.yaml": template("Refers", "../latin/flow.yaml"),
    "unrelated/notes.yaml": Buffer.from("café: 1", "latin1"),
    "unrelated/flow.yaml": waiting(1),
  });
  const options = ["account", "config", "history"].map((option) => `check ok.yaml --${option} latin/flow.yaml`);
  const samples = ["input ", "results ", "replay ", "items Map="].map(
    (option) => `dry-run ok.yaml --${option}latin/flow.yaml`,
  );
  for (const line of ["check latin/flow.yaml", "check latin", "check wide", "check refers", ...options, ...samples]) {
    const { status, stderr } = flowquota(line);
    assert.equal(status, 2, line);
    assert.match(stderr, /flow\.yaml is not UTF-8 text/, line);
  }
  assert.match(flowquota("check", Buffer.from(accented, "latin1")).stderr, /<stdin> is not UTF-8/);
  assert.equal(flowquota("check unrelated").status, 0);
});
