// The limits of docs/limits.md, at their edge and far past it. Every call's findings, or its rejection, must match
// `says` and must not match `never`.
import {
  chain,
  fields,
  jsonataOutput,
  jump,
  list,
  mebibyte,
  nested,
  oneState,
  passWith,
  repeatsWithin,
  scopesWithin,
  task,
  template,
  terraformResult,
  yamlResult,
} from "./texts.js";

const requestsFor = (text) => ({
  check: { text },
  footprint: { text, compare: true },
  dryRun: { text },
  simulate: { loads: [{ text, arrivals: { burst: 1 } }] },
  capacity: { load: { text } },
});

/** The text goes through every call that reads a workflow, unless some are named. */
const pasting =
  (makeText, ...names) =>
  () =>
    Object.entries(requestsFor(makeText())).filter(([name]) => names.length === 0 || names.includes(name));

const accepted = (...how) => ({ calls: pasting(...how), never: /^(refused|rejected)/m });
const saying = (says, ...how) => ({ calls: pasting(...how), says });
const overQuota = (...how) => ({ ...saying(/definition-too-large/, ...how), never: /text-too-large/ });
const asking = (says, name, makeRequest) => ({ calls: () => [[name, makeRequest()]], says });

const ofSize = (bytes) => oneState({ Comment: "x".repeat(bytes - oneState({ Comment: "" }).length) });
const numbers = (count) => `[${"1,".repeat(count - 1)}1]`;

const size = {
  "a text of 32 MiB is over quota, not unreadable": overQuota(() => ofSize(32 * mebibyte), "check"),
  "a text of one byte more is refused": saying(/text-too-large/, () => ofSize(32 * mebibyte + 1), "check", "dryRun"),
  "a definition of 2 MiB is over quota in every call": overQuota(() => ofSize(2 * mebibyte)),
  "a synthesized template of 6 MB is read": accepted(() => {
    const role = { Type: "AWS::IAM::Role", Properties: { Description: "x".repeat(150) } };
    return template(
      { DefinitionString: oneState({}) },
      fields(30_000, (index) => [`Role${index}`, role]),
    );
  }),
  "too many values": saying(/4,000,000 values/, () => passWith(`"Result":${numbers(15e6)}`), "check"),
  "too many documents": saying(/text-too-large/, () => "{} ".repeat(2e6), "check"),
  "substitutions that multiply": saying(
    /text-too-large/,
    () =>
      template({
        DefinitionString: oneState({ Comment: `\${long}`.repeat(1e5) }),
        DefinitionSubstitutions: { long: "x".repeat(mebibyte) },
      }),
    "check",
  ),
  "YAML over 4 MiB": saying(/text-too-large/, () => yamlResult("x".repeat(4 * mebibyte)), "check"),
  "YAML of too many values": saying(/1,000,000 colons/, () => yamlResult(numbers(2e6)), "check"),
  "the densest YAML that is read": overQuota(() => yamlResult(`[${":,".repeat(499_000)}]`), "check"),
  "YAML with a fault on every line": saying(/invalid-yaml/, () => yamlResult("\n]: :}".repeat(6e5)), "check"),
  "YAML aliases that double": saying(
    /aliases expand/,
    () => {
      const anchors = list(60, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`);
      return `a0: &a0 ${"x".repeat(100)}\n${anchors.join("")}${yamlResult("*a60")}`;
    },
    "check",
  ),
  "100,000 names": { ...asking(/names/, "names", () => ({ text: list(1e5, String).join("\n") })), never: /refused/ },
  "one name more": asking(/name-list-too-long/, "names", () => ({ text: list(1e5 + 1, String).join("\n") })),
  "a name of 30 MB": asking(/name-list-too-long/, "names", () => ({ text: "a ".repeat(15e6) })),
};

const filters = (depth) => oneState({ InputPath: `$${nested("[?(@", "", ")]", depth)}` });

const nesting = {
  "JSON 512 deep": accepted(() => passWith(`"Parameters":${nested('{"a":', "1", "}", 509)}`)),
  "JSON 513 deep": saying(/more than 512 deep/, () => passWith(`"Parameters":${nested('{"a":', "1", "}", 510)}`)),
  "JSON a million deep": saying(/more than 512 deep/, () => passWith(`"Result":${nested("[", "", "]", 1e6)}`)),
  "Maps as deep as JSON allows": accepted(() =>
    scopesWithin(169, (ItemProcessor) => ({ Type: "Map", ItemSelector: { a: 1 }, ItemProcessor })),
  ),
  "Parallels as deep as JSON allows": accepted(() =>
    scopesWithin(127, (scope) => ({ Type: "Parallel", Branches: [scope] })),
  ),
  "YAML 500 deep": accepted(() => yamlResult(nested("[", "1", "]", 500))),
  "YAML 900,000 deep": saying(/nests too deep/, () => yamlResult(nested("[", "1", "]", 9e5))),
  "Terraform 500 deep": accepted(() => terraformResult(nested("[", "1", "]", 500))),
  "Terraform a million deep": saying(/more than 512 deep/, () => terraformResult(nested("(", "1", ")", 1e6))),
  "Terraform interpolations a million deep": saying(
    /more than 512 deep/,
    () => terraformResult(nested('"${', "1", '}"', 1e6)),
    "check",
  ),
  "filters 64 deep": { ...accepted(() => filters(64)), never: /refused|rejected|doubtful-path/ },
  "filters 65 deep": saying(/nests too deeply/, () => filters(65), "check"),
  "intrinsic functions 50,000 deep": saying(/^refused/m, () =>
    oneState({ Parameters: { "a.$": nested("States.Array(", "1", ")", 5e4) } }),
  ),
  "JSONata 100,000 deep": saying(
    /jsonata-not-checked|too deeply nested/,
    () => jsonataOutput(nested("[", "1", "]", 1e5)),
    "check",
    "dryRun",
  ),
  "an outline 32 deep": accepted(() => repeatsWithin(32), "check", "footprint", "simulate", "capacity"),
  "an outline 33 deep": saying(/swf-outline-unreadable/, () => repeatsWithin(33), "check", "footprint", "capacity"),
};

const breadth = {
  "a flood of findings": saying(
    /findings-left-out/,
    () => passWith(`${'"":0,'.repeat(1e6)}"":0`),
    "check",
    "footprint",
  ),
  "many findings about a state with a huge name": saying(
    /^refused/m,
    () => {
      const state = { Type: "Succeed", ...fields(5000, (index) => [`x${index}`, 1]) };
      return JSON.stringify({ StartAt: "A", States: { ["n".repeat(mebibyte)]: state } });
    },
    "check",
  ),
  "200,000 keys": overQuota(() => oneState({ Parameters: fields(2e5, (index) => [`key${index}.$`, "$"]) })),
  "500,000 states": overQuota(() => chain(5e5, () => ({ Type: "Pass" })), "check", "footprint"),
  "10,000 loops within each other": overQuota(
    () => chain(2e4, (index) => (index < 1e4 ? task : jump(index, 2e4 - 1 - index))),
    "check",
    "footprint",
  ),
  "40,000 Catches that start over": overQuota(
    () => chain(4e4, () => ({ ...task, Catch: [{ ErrorEquals: ["States.ALL"], Next: "S0" }] })),
    "check",
  ),
  "40,000 retriers and catchers": overQuota(
    () =>
      oneState({
        ...task,
        Retry: list(4e4, (index) => ({ ErrorEquals: [`E${index}`] })),
        Catch: list(4e4, (index) => ({ ErrorEquals: [`E${index}`], Next: "A" })),
      }),
    "check",
  ),
};

const endless = chain(2, (index) => (index ? { ...jump(1, 2), Default: "S0" } : { Type: "Pass" }));
const bucket = "sfn.api.StartExecution";
const loadsOf = (count, load) => () => ({ loads: list(count, () => load) });

const work = {
  "an endless Express run": asking(/run-cut-short/, "dryRun", () => ({
    text: endless,
    type: "EXPRESS",
    history: true,
  })),
  "an endless run whose history limit is lifted": asking(/run-cut-short/, "dryRun", () => ({
    text: endless,
    history: true,
    quotas: { "sfn.historyEvents": { limit: 1e12 } },
  })),
  "data that nests deeper with each state": saying(
    /run-cut-short/,
    () => chain(600, () => ({ Type: "Pass", Parameters: { "a.$": "$" } })),
    "dryRun",
  ),
  "endless JSONata": saying(/run-fails/, () => jsonataOutput("($f := function($n) { $f($n + 1) }; $f(0))"), "dryRun"),
  "the largest counts": asking(/history-overflows/, "footprint", () => ({
    text: endless,
    assume: { S0: { visits: 1e12, outputBytes: 1e12 } },
  })),
  "a larger count": asking(/rejected: assume.S0.visits/, "footprint", () => ({
    text: endless,
    assume: { S0: { visits: 1e12 + 1 } },
  })),
  "too much to simulate": asking(
    /rejected: .* too much work/,
    "simulate",
    loadsOf(1, { bucket, arrivals: { perSecond: 1e6, seconds: 3e8, poisson: true } }),
  ),
  "too much open at once": asking(
    /rejected: .* open at once/,
    "simulate",
    loadsOf(1, { bucket, retry: "adaptive", arrivals: { burst: 1e7 } }),
  ),
  "100 loads": {
    ...asking(/simulate/, "simulate", loadsOf(100, { bucket, arrivals: { burst: 1 } })),
    never: /rejected/,
  },
  "101 loads": asking(/rejected: .* 100 loads/, "simulate", loadsOf(101, { bucket, arrivals: { burst: 1 } })),
  "a time series of 8 million rows": asking(/more than 1,000,000 rows/, "simulate", () => ({
    loads: [{ bucket, arrivals: { series: "1,5\n".repeat(8e6) } }],
  })),
};

export const cases = { ...size, ...nesting, ...breadth, ...work };
