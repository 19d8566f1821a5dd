import assert from "node:assert/strict";
import { test } from "node:test";
import {
  bucket,
  call,
  capacity,
  chain,
  concurrency,
  definition,
  distributedMap,
  fates,
  finding,
  inlineMap,
  invoke,
  machine,
  resource,
  retrying,
  rules,
  simulate,
  template,
} from "./workflows.js";

const throttle = "Lambda.TooManyRequestsException";
const one = (Work, assumed) => ({ text: definition({ Work }), assume: { Work: assumed } });
const reserving = (count) => resource("Serverless::Function", { Timeout: 900, ReservedConcurrentExecutions: count });
const stack = (resources, states, assume) => ({
  text: template({ ...resources, Flow: machine(chain(states)) }),
  assume,
});

test("functions fit up to the account's concurrency, and one more fails with Lambda's own error", async () => {
  const run = (burst) => simulate({ ...one(invoke("work"), { seconds: 30 }), arrivals: { burst } });
  assert.equal((await run(1000)).headline.verdict, "fits");
  const over = await run(1001);
  assert.deepEqual([...fates(over), over.headline.quota], [1000, 0, 1, "lambda.concurrency"]);
  assert.deepEqual(over.loads[0].retryGaps, [{ state: "Work", errors: [throttle] }]);
  assert.match(over.headline.advice, /Retry on Lambda\.TooManyRequestsException/);
});

test("a Retry that misses the throttle is named as the reason, and one that covers it is not", async () => {
  const run = (error) =>
    simulate({ ...one(invoke("work", retrying(error)), { seconds: 1 }), arrivals: { burst: 3 } }, concurrency(2));
  assert.match((await run("Lambda.ServiceException")).headline.sentence, /its Retry does not cover Lambda\.TooMany/);
  const covered = await run(throttle);
  assert.deepEqual(
    [...fates(covered), covered.loads[0].retryGaps, covered.verdict.outcome],
    [3, 0, 0, [], "throttled"],
  );
  assert.match(covered.headline.sentence, /Retries get them all through/);
});

test("a reservation is a function's ceiling, and comes out of what the others share", async () => {
  const resources = { Own: reserving(300), Shared: resource("Serverless::Function", { Timeout: 900 }) };
  const run = (Ref, more) => capacity(stack(resources, { Work: invoke({ Ref }) }, { Work: { seconds: 10 } }), more);
  const [own, shared] = [await run("Own"), await run("Shared")];
  assert.deepEqual([own.perSecond, own.limitedBy, own.resource], [30, "lambda.reservedConcurrency", "Own"]);
  assert.deepEqual([shared.perSecond, shared.limitedBy], [70, "lambda.concurrency"]);
  assert.equal((await run("Shared", { targetPerSecond: 80 })).increases[0].limit, 1400); // 800 + 300, and a margin

  const { redesigns, increases } = await run("Own", { targetPerSecond: 100 });
  assert.deepEqual(redesigns[0].setting, { resource: "Own", property: "ReservedConcurrentExecutions", value: 1200 });
  assert.equal(increases[0].quota, "lambda.concurrency");
});

test("a guessed time softens a verdict only where it bears on the quota", async () => {
  const states = { Work: invoke({ Ref: "Own" }), Other: invoke("other") };
  const verdicts = async (assume) => {
    const load = stack({ Own: reserving(10) }, states, assume);
    const simulated = await simulate({ ...load, arrivals: { perSecond: 70, seconds: 10 } });
    return [simulated, await capacity(load, { targetPerSecond: 70 })].map(({ headline }) => headline.verdict);
  };
  assert.deepEqual(await verdicts({ Work: { seconds: 1 } }), ["fails", "fails"]);
  assert.deepEqual(await verdicts({ Other: { seconds: 1 } }), ["risk", "risk"]);
});

test("a reservation of nothing refuses every call", async () => {
  const reply = await capacity(
    stack({ Off: reserving(0) }, { Work: invoke({ Ref: "Off" }) }, { Work: { seconds: 1 } }),
  );
  assert.deepEqual(
    [reply.perSecond, reply.limitedBy, reply.headline.verdict],
    [0, "lambda.reservedConcurrency", "fails"],
  );
});

test("short calls run into the request rate, which is raised through concurrency", async () => {
  const load = { ...one(invoke("work"), { seconds: 0.02 }), type: "EXPRESS" };
  const reply = await capacity(load, { ...concurrency(100), targetPerSecond: 3000 });
  assert.deepEqual([reply.perSecond, reply.limitedBy], [1000, "lambda.requestRate"]);
  assert.deepEqual(
    reply.increases.map(({ quota, limit }) => [quota, limit]),
    [["lambda.concurrency", 360]],
  );
});

test("a function gains 1,000 environments at once and 100 a second, however high the account's limit", async () => {
  const load = one(invoke("work"), { seconds: 30 });
  const reply = await simulate({ ...load, arrivals: { burst: 1300 } }, concurrency(5000));
  assert.deepEqual([...fates(reply), reply.headline.quota], [1000, 0, 300, "lambda.scalingRate"]);
  const burst = await capacity(load, { targetArrivals: { burst: 1300 } });
  assert.deepEqual(
    burst.redesigns.map(({ quota }) => quota),
    ["lambda.scalingRate"],
  );

  const at = (more) => capacity(load, { ...concurrency(9000), ...more });
  assert.deepEqual(rules(await at({ targetPerSecond: 133 })), []);
  assert.deepEqual(rules(await at({ targetPerSecond: 134 })), ["target-outruns-scaling"]);
  const steady = (perSecond) => simulate({ ...load, arrivals: { perSecond, seconds: 90 } }, concurrency(9000));
  assert.deepEqual([(await steady(133)).loads[0].failed, (await steady(134)).loads[0].failed > 0], [0, true]);
});

test("a function that outlasts its timeout fails its Task, and frees its place then", async () => {
  const reply = await simulate(one(invoke("work"), { seconds: 1200 }));
  assert.deepEqual([...fates(reply), reply.endedAt, reply.headline.quota], [0, 0, 1, 900, "lambda.timeout"]);
});

test("a callback holds concurrency only while its function runs, which is asked for", async () => {
  const Work = call("lambda:invoke.waitForTaskToken", { FunctionName: "ask", Payload: { "token.$": "$$.Task.Token" } });
  const given = await capacity(one(Work, { seconds: 600, functionSeconds: 5 }));
  assert.deepEqual([given.perSecond, given.headline.verdict], [200, "fits"]);
  const open = await capacity(one(Work, { seconds: 600 }));
  assert.deepEqual(
    open.assumed.map(({ field }) => field.join(".")),
    ["load.assume.Work.functionSeconds"],
  );
  assert.equal(open.headline.verdict, "unknown");
});

test("Event invocations queue, and the workflow sees no failure", async () => {
  const Work = call("lambda:invoke", { FunctionName: "work", InvocationType: "Event" });
  const reply = await simulate(
    { ...one(Work, { seconds: 0, functionSeconds: 10 }), arrivals: { burst: 6 } },
    concurrency(2),
  );
  assert.deepEqual([...fates(reply), reply.endedAt, reply.verdict.outcome], [6, 0, 0, 30, "delayed"]);
});

test("a job holds its quota when its Task does not wait, whatever MaxConcurrency says", async () => {
  const run = (action) =>
    simulate({
      text: definition({ All: inlineMap({ Ask: call(action, { QueryString: "SELECT 1" }) }, { MaxConcurrency: 1 }) }),
      assume: {
        All: { items: 201, itemBytes: 1 },
        Ask: action.endsWith(".sync") ? { seconds: 60 } : { seconds: 0.1, functionSeconds: 60 },
      },
    });
  const [waits, goesOn] = [await run("athena:startQueryExecution.sync"), await run("athena:startQueryExecution")];
  assert.deepEqual([...fates(waits), waits.peaks["athena.activeQueries"]], [1, 0, 0, 1]);
  assert.deepEqual([...fates(goesOn), goesOn.peaks["athena.activeQueries"], goesOn.loads[0].maps], [0, 0, 1, 200, []]);
});

test("vCPUs count by the task's size, and a starting value gives neither fits nor fails", async () => {
  const Work = call("ecs:runTask.sync", { LaunchType: "FARGATE", Cluster: "main", TaskDefinition: { Ref: "Cut" } });
  const load = stack({ Cut: resource("ECS::TaskDefinition", { Cpu: "4096" }) }, { Work }, { Work: { seconds: 100 } });
  const verdicts = async (quotas) => {
    const run = async (burst) => (await simulate({ ...load, arrivals: { burst } }, { quotas })).headline.verdict;
    return [await run(1), await run(2)];
  };
  assert.deepEqual(await verdicts({}), ["unknown", "risk"]);
  const { headline } = await simulate({ ...load, arrivals: { burst: 2 } });
  assert.match(headline.sentence, /^1 of 2 executions may fail at once: .* only a starting value/);
  assert.deepEqual(await verdicts({ "fargate.vcpus": { limit: 6 } }), ["fits", "fails"]);
  assert.equal((await capacity(load)).perSecond, 0.01); // one task at a time, not one and a half
});

test("a provisioned table saves up 300 s of units, and a read may cost half a one", async () => {
  const Table = resource("DynamoDB::Table", { ProvisionedThroughput: { ReadCapacityUnits: 1, WriteCapacityUnits: 1 } });
  const Work = call("dynamodb:getItem", { TableName: { Ref: "Table" }, Key: { id: { "S.$": "$.id" } } });
  const load = { ...stack({ Table }, { Work }, { Work: { seconds: 0 } }), unitsPerCall: { Work: 0.5 } };
  assert.equal((await capacity(load)).perSecond, 2);
  assert.deepEqual(fates(await simulate({ ...load, arrivals: { burst: 700 } })), [600, 0, 100]);
});

test("a service without quotas shows what the load needs, and fits only once it has a limit", async () => {
  const load = one(call("aws-sdk:comprehend:detectSentiment", { LanguageCode: "en", Text: "fine" }), { seconds: 2 });
  const run = (more) => simulate({ ...load, arrivals: { perSecond: 16, seconds: 10 }, ...more });
  const open = await run();
  const need = { state: "Work", service: "comprehend", perSecond: 16, hasLimit: false };
  const [{ concurrency: atOnce, ...rest }] = open.loads[0].services;
  assert.deepEqual([open.headline.verdict, rest, [32, 33].includes(atOnce)], ["unknown", need, true]);
  assert.deepEqual((await capacity(load, { targetPerSecond: 16 })).services, [{ ...need, concurrency: 32 }]);
  assert.equal(open.assumed[0].field.join("."), "loads.0.serviceLimits.comprehend.perSecond");
  const limited = async (perSecond) => (await run({ serviceLimits: { comprehend: { perSecond } } })).headline.verdict;
  assert.deepEqual([await limited(16), await limited(8)], ["fits", "fails"]);
});

test("a Map is told the highest MaxConcurrency that gets through", async () => {
  const run = (MaxConcurrency, burst) =>
    simulate({
      ...stack(
        { Own: reserving(200) },
        { All: distributedMap("EXPRESS", { Work: invoke({ Ref: "Own" }) }, { MaxConcurrency }) },
        { All: { items: 500, itemBytes: 1 }, Work: { seconds: 3 } },
      ),
      arrivals: { burst },
    });
  for (const burst of [1, 3]) {
    const reply = await run(1000, burst);
    const [{ affordable }] = reply.loads[0].maps;
    assert.match(reply.headline.advice, new RegExp(`MaxConcurrency of "All" to ${affordable};`));
    assert.deepEqual(fates(await run(affordable, burst)), [burst, 0, 0]);
    assert.ok(finding(await run(affordable + 1, burst), "count-limit-reached"));
  }
});

test("regions are grouped by the quotas that the load draws on", async () => {
  const Work = call("sns:publish", { TopicArn: "arn:aws:sns:us-east-1:111122223333:news", Message: "hi" });
  const { regions } = await capacity(
    { ...one(Work, { seconds: 0 }), type: "EXPRESS" },
    { quotas: { "sfn.StateTransition": bucket(1, 1) } },
  );
  const rateIn = (code) => regions.find((group) => group.regions.includes(code)).perSecond;
  assert.deepEqual(["us-east-1", "eu-central-1", "eu-west-2"].map(rateIn), [6000, 1500, 300]);
});

test("a Map is not told to narrow for a quota that another Task breaks", async () => {
  const states = {
    Each: inlineMap({ Resize: invoke("resize") }, { MaxConcurrency: 20, ResultPath: null }),
    Etl: call("glue:startJobRun.sync", { JobName: "etl" }),
  };
  const assume = { Each: { items: 20 }, Resize: { seconds: 1 }, Etl: { seconds: 600 } };
  const load = { text: definition(states), assume, arrivals: { perSecond: 0.2, seconds: 60 } };
  const { headline } = await simulate(load, concurrency(25));
  assert.equal(headline.quota, "glue.jobRuns");
  assert.doesNotMatch(headline.advice, /MaxConcurrency/);
});
