#!/usr/bin/env node
import { version } from "../../package.json";
import { load } from "../engine/index.ts";
import { isAtLeast } from "../report/verdict.ts";
import { ownValue } from "../scenario/records.ts";
import { Unopenable } from "../scenario/stored/readers.ts";
import { check } from "./commands/check.ts";
import { cost } from "./commands/cost.ts";
import { dryRun, footprint } from "./commands/execution.ts";
import { fix } from "./commands/fix.ts";
import { capacity, simulate } from "./commands/load.ts";
import { quotas } from "./commands/quotas.ts";
import { findConfig, openConfig } from "./config.ts";
import { rootOf } from "./disk/repository.ts";
import { readFile, readSource, type Source, standardInput } from "./disk/source.ts";
import { type Input, type Opener, openOperand, openText } from "./input.ts";
import { type Command, openJob, type Setting } from "./job.ts";
import { type OptionName, type Options, readArguments, refuseOptions, usage } from "./options.ts";
import { type Printer, printerFor } from "./output/printers.ts";
import { complain, exit, print, worsenExit } from "./output/terminal.ts";

const commands: Record<string, Command> = {
  check,
  footprint,
  "dry-run": dryRun,
  simulate,
  capacity,
  cost,
  fix,
  quotas,
};
const takenByAll: OptionName[] = ["region", "account", "config", "json"];

async function answer(
  command: Command,
  setting: Setting,
  printer: Printer,
  input: Input,
  file?: string,
): Promise<void> {
  const report = await command.run(await openJob(command, setting, input));
  printer.add(report, file);
  const threshold = setting.options.strict ? (command.strictFrom ?? "risk") : "fails";
  // A risk that could not be checked, such as an unreachable definition, makes only an `unknown` verdict.
  const levels = report.findings.flatMap(({ finding: { level } }) => (level === "note" ? [] : level));
  const fails = [report.verdict, ...levels].some((verdict) => isAtLeast(verdict, threshold));
  worsenExit(report.status ?? (fails ? exit.failed : exit.passed));
}

async function answerOperand(
  command: Command,
  setting: Setting,
  printer: Printer,
  opener: Opener,
  operand: string,
): Promise<void> {
  for (const input of await openOperand(opener, operand)) {
    await answer(command, setting, printer, input, input.form === "folder" ? input.name : operand).catch(
      (error: Error) => complain(new Error(`${input.name}${error instanceof Unopenable ? "" : ":"} ${error.message}`)),
    );
  }
}

function splitItems(typed: string): [state: string, file: string] {
  const [, state, file] = /^(.+)=([^=]+)$/s.exec(typed) ?? [];
  if (!state || !file) throw new Error(`--items takes STATE=FILE, not "${typed}".`);
  return [state, file];
}

async function settingOf(options: Options, operands: string[]): Promise<Setting> {
  const { history = [] } = options;
  const itemFiles = options.items?.map(splitItems) ?? [];
  const single = [options.account, options.input, options.results, options.replay];
  const named = [...operands, ...single, ...history, ...itemFiles.map(([, file]) => file)];
  if (named.filter((file) => file === standardInput).length > 1)
    throw new Error("Standard input can be read only once.");
  const [account, input, results, replay] = await Promise.all(
    single.map((file) => (file ? readSource(file) : undefined)),
  );
  const histories = await Promise.all(history.map(readSource));
  const items = await Promise.all(
    itemFiles.map(async ([state, file]): Promise<[string, Source]> => [state, await readSource(file)]),
  );
  return { engine: await load(), options, account, input, results, replay, histories, items };
}

async function run(args: string[]): Promise<void> {
  const { options, positionals } = readArguments(args);
  const [name = "", ...given] = positionals;
  if (options.help || name === "help") return print(usage.split("\n"));
  if (options.version) return print([version]);
  const command = ownValue(commands, name);
  if (!command) throw new Error(`Give one of the commands ${Object.keys(commands).join(", ")}. See flowquota --help.`);
  refuseOptions(options, (option) => ![...takenByAll, ...command.takes].includes(option), name);

  const readsNoPath = command === quotas || (options.bucket !== undefined && given.length === 0);
  if (!readsNoPath && given.length === 0 && process.stdin.isTTY) {
    throw new Error(`${name} needs a file or a folder. For this whole folder: flowquota ${name} .`);
  }
  const operands = readsNoPath ? [] : given.length > 0 ? given : [standardInput];
  const setting = await settingOf(options, operands);
  const printer = printerFor(setting);
  const config = options.config ? openConfig(readFile(options.config)) : undefined;
  const opener = { engine: setting.engine, config, action: options.action };
  if (readsNoPath) {
    const here = { ...opener, config: config ?? findConfig(process.cwd(), rootOf(process.cwd())) };
    await answer(
      command,
      setting,
      printer,
      await openText(here, { name: options.bucket ?? given.join(" "), text: "" }),
    );
  }
  for (const operand of operands) await answerOperand(command, setting, printer, opener, operand).catch(complain);
  await printer.finish?.();
}

// A reader that has seen enough, such as `head`, closes its pipe. The exit status still covers every file.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", ({ code }: NodeJS.ErrnoException) => code === "EPIPE" || worsenExit(exit.misused));
}
await run(process.argv.slice(2)).catch(complain);
