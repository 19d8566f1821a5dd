import type { Report, Setting } from "../job.ts";
import { formatOf } from "../options.ts";
import { annotation } from "./github.ts";
import { type Located, withPlace } from "./places.ts";
import { exit, print, printable, warn, write } from "./terminal.ts";

export interface Printer {
  add(report: Report, file?: string): void;
  finish?(): Promise<void>;
}

/** A diff must keep its tabs and line ends, or it would not apply. */
function printDiff(diff: string): void {
  write(process.stdout, process.stdout.isTTY ? diff.replace(/[^\t\r\n]+|\r(?!\n)/g, printable) : diff);
}

export function printerFor({ engine, options }: Setting): Printer {
  const listed = ({ findings }: Report): Located[] =>
    findings.filter(({ finding }) => options.notes || finding.level !== "note");
  const gathered: Located[] = [];
  switch (formatOf(options)) {
    case "text":
      return {
        add({ lines, diff }) {
          print(lines);
          if (diff) printDiff(diff);
        },
      };
    case "json":
      return {
        add: ({ reply, findings, diff }, file) =>
          print([JSON.stringify({ file, ...reply, findings: findings.map(withPlace), diff })]),
      };
    case "github":
      return {
        add(report) {
          write(process.stdout, listed(report).map(annotation).join(""));
          print(report.lines.slice(-1).map((line) => `flowquota ${line}`));
        },
      };
    case "sarif":
      return {
        add(report) {
          gathered.push(...listed(report));
          warn(report.lines.slice(-1));
        },
        async finish() {
          // It needs node:crypto, which is slow to load.
          const { sarifLog } = await import("./sarif.ts");
          print([JSON.stringify(sarifLog(gathered, await engine.rules({}), process.exitCode !== exit.misused))]);
        },
      };
  }
}
