// The peak memory of a process that checks the texts with the most values for their size.
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { printHead, printRow } from "./measure.ts";

const goalMegabytes = 400;

/** Each is JavaScript that makes 12 MB of text. */
const texts = {
  "4 million documents": `"{} ".repeat(4e6)`,
  "the Result of a Pass": `'{"StartAt":"A","States":{"A":{"Type":"Pass","End":true,"Result":[' + "{},".repeat(3_999_980) + "{}]}}}"`,
};

function peakMegabytes(call: string, text: string): number {
  const program = `const { load } = await import(${JSON.stringify(pathToFileURL("dist/index.js").href)});
    await (await load()).${call}({ text: ${text} });
    console.log(process.resourceUsage().maxRSS);`;
  const kibibytes = Number(execFileSync(process.execPath, ["--input-type=module", "--eval", program]));
  return Math.round((kibibytes * 1024) / 1e6);
}

export async function benchMemory(): Promise<void> {
  printHead(`12 MB of {}, peak memory of the process (MB; goal: under ${goalMegabytes})`, "As", "check", "answer");
  for (const [name, text] of Object.entries(texts)) {
    printRow(name, ...["check", "answer"].map((call) => String(peakMegabytes(call, text))));
  }
}
