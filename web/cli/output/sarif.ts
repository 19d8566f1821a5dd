// SARIF 2.1.0, for code scanning and for editors.
import { createHash } from "node:crypto";
import type { ArtifactLocation, Fix, Log, Region, Result } from "sarif";
import { version } from "../../../package.json";
import type { Level, RulesReply, Span } from "../../engine/index.ts";
import { placeOf } from "../../report/places.ts";
import type { Source } from "../disk/source.ts";
import { pathInRepository, wordsOf } from "./github.ts";
import type { Located } from "./places.ts";

const levels: Record<Level, Result.level> = { refused: "error", fails: "error", risk: "warning", note: "note" };

/** A single brace would begin a placeholder, and brackets before a parenthesis would make a link. */
function plain(text: string): { text: string } {
  const unlinked = text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text;
  return { text: unlinked.replace(/[{}]/g, "$&$&") };
}

function artifactOf(source: Source): ArtifactLocation {
  return { uri: (pathInRepository(source) ?? source.name).split("/").map(encodeURIComponent).join("/") };
}

function regionOf(source: Source, span: Partial<Span>): Region {
  const { line = 1, column, endLine, endColumn } = placeOf(source, span) ?? {};
  return { startLine: line, startColumn: column, endLine, endColumn };
}

function fixesOf({ fixes = [] }: Located): Fix[] {
  return fixes.map(({ fix: { sentence, edits, remains, requirements }, sourceOf }) => ({
    description: plain([sentence, ...requirements, remains].filter(Boolean).join(" ")),
    artifactChanges: [...new Set(edits.map(({ file }) => file))].map((file) => ({
      artifactLocation: artifactOf(sourceOf(file)),
      replacements: edits
        .filter((edit) => edit.file === file)
        .map((edit) => ({ deletedRegion: regionOf(sourceOf(file), edit), insertedContent: { text: edit.text } })),
    })),
  }));
}

/** It outlasts a change of line, of wording and of the numbers, so that a dismissed alert stays dismissed. */
function identityOf({ finding: { rule, machine, states }, source }: Located): string {
  // A label gains its path when another file comes to use it too.
  const identity = [rule, artifactOf(source).uri, machine?.split("#").at(-1), states];
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 32);
}

export function sarifLog(located: Located[], { rules }: RulesReply, completed: boolean): Log {
  const occurrences = new Map<string, number>();
  const results = located.map((entry): Result => {
    const { finding, source } = entry;
    const identity = identityOf(entry);
    occurrences.set(identity, (occurrences.get(identity) ?? 0) + 1);
    const fixes = fixesOf(entry);
    return {
      ruleId: finding.rule,
      level: levels[finding.level],
      message: plain(wordsOf(entry)),
      locations: [{ physicalLocation: { artifactLocation: artifactOf(source), region: regionOf(source, finding) } }],
      partialFingerprints: { "flowquota/v1": `${identity}:${occurrences.get(identity)}` },
      fixes: fixes.length > 0 ? fixes : undefined,
    };
  });
  const described = [...new Set(located.map(({ finding }) => finding.rule))].map((id) => {
    const rule = rules.find((rule) => rule.id === id);
    return {
      id,
      ...(rule && { shortDescription: plain(rule.summary), defaultConfiguration: { level: levels[rule.level] } }),
    };
  });
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "flowquota", version, rules: described } },
        invocations: [{ executionSuccessful: completed }],
        columnKind: "utf16CodeUnits",
        newlineSequences: ["\r\n", "\n", "\r"],
        results,
      },
    ],
  };
}
