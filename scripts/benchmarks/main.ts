import { cpus } from "node:os";
import { pathToFileURL } from "node:url";
import type { Engine } from "../../web/engine/index.ts";
import { benchBrowser } from "./browser.ts";
import { benchCalls } from "./calls.ts";
import { benchCheck } from "./check.ts";
import { benchCli } from "./cli.ts";
import { benchDryRun } from "./dry-run.ts";
import { benchMemory } from "./memory.ts";
import { benchRepository } from "./repository.ts";
import { benchScaling } from "./scaling.ts";
import { benchSimulate } from "./simulate.ts";

const parts: Record<string, (engine: Engine) => Promise<void>> = {
  check: benchCheck,
  "dry-run": benchDryRun,
  simulate: benchSimulate,
  scaling: benchScaling,
  calls: benchCalls,
  cli: benchCli,
  repository: benchRepository,
  memory: benchMemory,
  browser: benchBrowser,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const engine: Engine = await (await import(pathToFileURL("dist/index.js").href)).load();
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of chosen) {
  const part = parts[name];
  if (!part) throw new Error(`There is no benchmark named ${name}. Choose from ${Object.keys(parts).join(", ")}.`);
  await part(engine);
}
