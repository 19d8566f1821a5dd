import { chmodSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { reasonOf } from "./source.ts";

/** Both texts are whole, with any byte order mark. */
export interface Rewrite {
  name: string;
  path: string;
  before: string;
  after: string;
}

/** Every new text is complete on the disk before any takes an old one's place, which a rename does in one step. */
export function rewrite(files: Rewrite[]): void {
  const staged = files.map((file) => {
    const target = realpathSync(file.path);
    return { ...file, target, draft: join(dirname(target), `.${basename(target)}.${crypto.randomUUID()}`) };
  });
  try {
    for (const { name, target, draft, before, after } of staged) {
      if (readFileSync(target, "utf8") !== before) throw new Error(`${name} has changed meanwhile`);
      writeFileSync(draft, after, { flag: "wx", flush: true, mode: 0o600 });
      chmodSync(draft, statSync(target).mode);
    }
    for (const { draft, target } of staged) renameSync(draft, target);
  } catch (error) {
    throw new Error(`The fix could not be written: ${reasonOf(error)}.`);
  } finally {
    for (const { draft } of staged) rmSync(draft, { force: true });
  }
}
