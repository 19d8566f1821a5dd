import assert from "node:assert/strict";
import { test } from "node:test";
import { commandBeside, waiting } from "./support.js";

const Work = { Type: "Task", Resource: "arn:aws:lambda:us-east-1:123456789012:function:work", End: true };
const { flowquota } = commandBeside({
  "wait.yaml": waiting(1),
  "work.json": JSON.stringify({ StartAt: "Work", States: { Work } }),
});

test("a load that Lambda cannot take fails, and names its concurrency", () => {
  // 30 s at 200 a second needs 6,000 functions at once, of 1,000.
  const { status, stdout } = flowquota("capacity work.json --assume Work.seconds=30 --per-second 200");
  assert.equal(status, 1);
  assert.match(stdout, /33\.3 starts a second.*--service-code lambda/s);
  assert.equal(stdout.match(/Ask AWS to raise "Concurrent Lambda executions"/g).length, 1);
});

test("cost gives one execution and a month, with the date of its prices", () => {
  // One transition, or three if the start and the end count, at $25 a million.
  const { status, stdout } = flowquota("cost wait.yaml --per-month 2m");
  assert.equal(status, 0);
  assert.match(stdout, /Standard transitions +1 to 3 +\$0\.000025 to \$0\.000075 +\$50\.00 to \$150\.00$/m);
  assert.match(stdout, /Prices of \d{4}.* in us-east-1/);
});

test("--assume reaches the state of a child by its machine's label", () => {
  const machine = (States) => ({
    Type: "AWS::StepFunctions::StateMachine",
    Properties: { Definition: { StartAt: Object.keys(States)[0], States } },
  });
  const start = {
    Type: "Task",
    Resource: "arn:aws:states:::states:startExecution.sync:2",
    Parameters: { StateMachineArn: { Ref: "Child" } },
    Next: "Child/Own",
  };
  const Resources = { Parent: machine({ Start: start, "Child/Own": Work }), Child: machine({ Work }) };
  const { flowquota, replyTo } = commandBeside({ "stack.json": JSON.stringify({ Resources }) });
  const command = "footprint stack.json --machine Parent";
  const { seconds } = replyTo(`${command} --assume Child/Work.seconds=60 --assume Child/Own.seconds=7`);
  assert.equal(Math.floor(seconds.max), 67);
  assert.match(flowquota(`${command} --assume Work.seconds=60`).stderr, /no state is called that.*LABEL\/STATE/);
  assert.equal(flowquota(`${command} --assume Child/Wrok.seconds=60`).status, 2);
});

test("capacity says its rate once when a missing size leads the verdict", () => {
  const { stdout } = flowquota("capacity work.json --assume Work.seconds=30");
  assert.equal(stdout.match(/33\.3 starts a second can be kept up/g).length, 1);
});
