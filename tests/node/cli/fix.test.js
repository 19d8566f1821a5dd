import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engine } from "../engine.js";
import { repository } from "./repository.js";
import { commandBeside, mistyped, polling, waiting } from "./support.js";

const windows = `\ufeff# Greets\there\n${mistyped}`.replaceAll("\n", "\r\n");
const mended = windows.replace("Finsh", "Finish");
const read = (cwd, path) => readFileSync(join(cwd, path), "utf8");

/** As get-execution-history prints it. */
async function historyOf(passes) {
  const results = { Check: [...Array(passes - 1).fill({ output: { ready: false } }), { output: { ready: true } }] };
  const { events } = await engine.dryRun({ text: polling, results, history: true });
  let succeeded = 0;
  const detailsOf = ({ type, state }) => {
    if (type.endsWith("StateEntered")) return { stateEnteredEventDetails: { name: state, input: "{}" } };
    if (type.endsWith("StateExited")) return { stateExitedEventDetails: { name: state, output: "{}" } };
    if (type === "ExecutionStarted") return { executionStartedEventDetails: { input: '{"card":"Secret"}' } };
    if (type !== "LambdaFunctionSucceeded") return {};
    return { lambdaFunctionSucceededEventDetails: { output: JSON.stringify({ ready: ++succeeded === passes }) } };
  };
  return JSON.stringify({
    events: events.map((event) => ({
      id: event.id,
      previousEventId: event.id - 1,
      type: event.type,
      timestamp: 1_700_000_000 + event.seconds,
      ...detailsOf(event),
    })),
  });
}

test("fix changes nothing, and prints a diff that Git applies", () => {
  const { cwd, flowquota } = commandBeside({ "flow.yaml": windows });
  const { status, stdout } = flowquota("fix flow.yaml");
  assert.deepEqual([status, read(cwd, "flow.yaml")], [1, windows]);
  assert.equal(spawnSync("git", ["apply"], { cwd, input: stdout }).status, 0, stdout);
  assert.equal(read(cwd, "flow.yaml"), mended);
});

test("a diff still applies when the file's name and its lines look like parts of a diff", () => {
  const text = `Comment: "\n  --- a/other\n  +++ b/other\n  @@ -1 +1 @@"\n${mistyped}`;
  for (const name of ['my "flow"\t.yaml', "flöw\n+++ b.yaml", "my flow.yaml"]) {
    const { cwd, flowquota } = commandBeside({ [name]: text });
    const { stdout } = flowquota("fix .");
    assert.equal(spawnSync("git", ["apply"], { cwd, input: stdout }).status, 0, stdout);
    assert.deepEqual([readdirSync(cwd), read(cwd, name)], [[name], text.replace("Finsh", "Finish")]);
  }
});

test("--write keeps all else of the file, and leaves nothing behind", () => {
  const { cwd, flowquota } = commandBeside({ "a.yaml": waiting(1), "flow.yaml": windows });
  chmodSync(join(cwd, "flow.yaml"), 0o640);
  assert.equal(flowquota("fix . --write").status, 0);
  assert.equal(read(cwd, "flow.yaml"), mended);
  assert.equal(statSync(join(cwd, "flow.yaml")).mode & 0o777, 0o640);
  assert.deepEqual(readdirSync(cwd), ["a.yaml", "flow.yaml"]);
  assert.match(flowquota("fix . --write").stdout, /Nothing is known to need a fix/);
});

test("the fix for a count in flowquota.json goes into the file that holds the Map, and the build then passes", () => {
  const assume = { EachOrder: { items: 5000, itemBytes: 20 }, Charge: { seconds: 1, outputBytes: 10 } };
  const files = repository({ "flowquota.json": JSON.stringify({ machines: { Orders: { assume } } }) });
  const { cwd, flowquota } = commandBeside(files);
  assert.equal(flowquota("check .").status, 1);
  assert.match(flowquota("fix . --write").stdout, /^Changed flows\/orders\.asl\.json\.$/m);
  assert.equal(read(cwd, "template.yaml"), files["template.yaml"]);
  assert.equal(flowquota("check .").status, 0);
});

test("--write is refused where there is no file, and so is a fix that is not listed", () => {
  const { flowquota } = commandBeside({ "flow.yaml": mistyped });
  assert.match(flowquota("fix --write", mistyped).stderr, /--write needs files/);
  assert.match(flowquota("fix flow.yaml --fix 9").stderr, /--fix 9 is not among/);
});

test("a history supplies the counts and the samples, and none of its data is printed", async () => {
  const files = { "poll.json": polling, "other.yaml": waiting(1), "run.json": await historyOf(40) };
  const { flowquota, replyTo } = commandBeside(files);
  assert.equal(replyTo("footprint poll.json --history run.json").events.max, 362);
  assert.equal(replyTo("footprint poll.json --history run.json --assume Check.visits=10").events.max, 92);
  assert.equal(replyTo("dry-run poll.json --replay run.json").states.Check.entered, 40);
  for (const command of ["check", "cost", "fix"]) {
    assert.doesNotMatch(flowquota(`${command} poll.json --history run.json --json`).stdout, /Secret/);
  }
  const { status, stderr } = flowquota("footprint other.yaml --history run.json");
  assert.equal(status, 2);
  assert.match(stderr, /--history run\.json cannot be used/);
});

test("--items feeds a reader, and a sample for a state that does not exist is an error", () => {
  const ItemReader = {
    Resource: "arn:aws:states:::s3:getObject",
    ReaderConfig: { InputType: "CSV", CSVHeaderLocation: "FIRST_ROW" },
    Parameters: { Bucket: "rows", Key: "rows.csv" },
  };
  const ItemProcessor = {
    ProcessorConfig: { Mode: "DISTRIBUTED", ExecutionType: "EXPRESS" },
    StartAt: "Row",
    States: { Row: { Type: "Succeed" } },
  };
  const { flowquota, replyTo } = commandBeside({
    "map.json": JSON.stringify({
      StartAt: "Rows",
      States: { Rows: { Type: "Map", ItemReader, ItemProcessor, End: true } },
    }),
    "rows.csv": "id\n1\n2\n3\n",
    "results.json": '{"Chek": [{"output": 1}]}',
  });
  assert.equal(replyTo("dry-run map.json --items Rows=rows.csv").children.executions, 3);
  for (const options of ["--items Chek=rows.csv", "--results results.json"]) {
    const { status, stdout, stderr } = flowquota(`dry-run map.json ${options}`);
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /Chek/);
  }
});
