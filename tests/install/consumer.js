// A project outside the checkout that installs the package, and what must work in it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { faultyJsonataInYaml } from "../browser/support/samples.js";
import { scratchFolder } from "../browser/support/sharing.js";

export const project = fileURLToPath(new URL("../../", import.meta.url));

export const run = (cwd, [command, ...parameters], env = process.env) =>
  execFileSync(command, parameters, { cwd, env, encoding: "utf8", stdio: "pipe" });

/** Every program of that name on PATH: the toolchain's first, then the system's own. */
function onPath(name) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  return paths.filter((path) => existsSync(path));
}

/** An environment with nothing on PATH but these programs, the system's own where it has them. */
export function onlyWith(t, names) {
  const folder = scratchFolder(t);
  for (const name of names) symlinkSync(onPath(name).at(-1), join(folder, name));
  return { PATH: folder, HOME: folder };
}

export function emptyProject(t) {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

/** Packs what scripts/build has written, and installs it with only Node and npm, and no network. */
export function projectWithTarball(t) {
  const folder = emptyProject(t);
  const tarball = run(project, ["npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", folder]).trim();
  run(folder, ["npm", "install", "--offline", `./${tarball}`], onlyWith(t, ["node", "npm"]));
  return folder;
}

/** Resolves with "42 refused". It takes the YAML reader, the JSONata parser and evaluator, and the simulator. */
export const useEverything = `async (load) => {
  const engine = await load();
  const text = ${JSON.stringify(faultyJsonataInYaml)};
  const { findings } = await engine.check({ text });
  const { output } = await engine.dryRun({ text: text.replace("$sum(", "$sum([40, 1])") });
  const { loads } = await engine.simulate({ loads: [{ bucket: "sfn.api.StartExecution", arrivals: { burst: 1 } }] });
  const Call = { Type: "Task", Resource: "arn:aws:states:::aws-sdk:s3:listBukcets", Parameters: {}, End: true };
  const { headline } = await engine.check({ text: JSON.stringify({ StartAt: "Call", States: { Call } }) });
  if (headline.verdict !== "refused") return "the model of S3 was not loaded";
  return (output + loads[0].completed) + " " + findings.find(({ message }) => /JSONata/.test(message)).level;
}`;

function assertHoldsOnlyWhatUsersNeed(folder) {
  const packages = readdirSync(join(folder, "node_modules")).filter((name) => !name.startsWith("."));
  assert.deepEqual(packages, ["flowquota"]);
  const installed = join(folder, "node_modules/flowquota");
  const needed =
    /^(package\.json|README\.md|LICENSE|dist(\/licences\.txt|\/flowquota\.schema\.json|\/[\w-]+\.(js|wasm)|\/models-\w+(\/[\w-]+\.js)?|\/types(\/.*)?)?)$/;
  assert.deepEqual(
    readdirSync(installed, { recursive: true }).filter((path) => !needed.test(path)),
    [],
  );
  const notices = readFileSync(join(installed, "dist/licences.txt"), "utf8");
  for (const name of ["flowquota", "Emscripten", "nlohmann/json", "js-yaml", "jsonata", "botocore", "ignore", "diff"]) {
    assert.ok(notices.includes(`===== ${name} `), name);
  }
}

function assertRuns(t, folder) {
  const script = `import { load } from "flowquota"; console.log(await (${useEverything})(load));`;
  const env = onlyWith(t, ["node"]);
  for (const node of new Set([process.execPath, join(env.PATH, "node")])) {
    assert.equal(run(folder, [node, "--input-type=module", "--eval", script], env), "42 refused\n");
  }
  const flowquota = (parameters, input) =>
    spawnSync("node_modules/.bin/flowquota", parameters, { cwd: folder, env, input, encoding: "utf8" });
  const checked = flowquota(["check"], faultyJsonataInYaml);
  assert.match(checked.stdout, /^<stdin>:6:\d+: refused: .*JSONata/);
  assert.equal(checked.status, 1);
  const saved = readFileSync(join(project, "tests/fixtures/scenario-v1.json"));
  for (const command of ["check", "footprint", "dry-run", "simulate", "capacity"]) {
    const { stdout, stderr } = flowquota([command], saved);
    assert.equal(stderr, "");
    assert.match(stdout, /^<stdin>: /);
  }
}

const typedUse = `import { type Finding, load } from "flowquota";
const engine = await load();
export const findings: Finding[] = (await engine.check({ text: "" })).findings;
// @ts-expect-error A region is text.
await engine.quotas({ region: 1 });
`;

function assertTypesCheck(folder) {
  mkdirSync(join(folder, "src"));
  writeFileSync(join(folder, "src/use.ts"), typedUse);
  for (const [module, moduleResolution] of [
    ["nodenext", "nodenext"],
    ["esnext", "bundler"],
  ]) {
    const compilerOptions = {
      strict: true,
      noEmit: true,
      target: "es2022",
      lib: ["es2022"],
      types: [],
      module,
      moduleResolution,
    };
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["src"] }));
    const { status, stdout } = spawnSync(join(project, "node_modules/.bin/tsc"), { cwd: folder, encoding: "utf8" });
    assert.deepEqual([stdout, status], ["", 0]);
  }
}

export async function testInstalled(t, folder) {
  await t.test("it holds only what users need, with the licences", () => assertHoldsOnlyWhatUsersNeed(folder));
  await t.test("the module and the command run with nothing but Node", (t) => assertRuns(t, folder));
  await t.test("a strict TypeScript project accepts the types", () => assertTypesCheck(folder));
}
