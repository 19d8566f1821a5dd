import type { Finding, Headline } from "../../engine/index.ts";
import type { Job, Report } from "../job.ts";
import { findingLines, locate } from "./places.ts";
import { details } from "./terminal.ts";

/** The headline, then the figures and the findings that add something to it. A refused text has no figures. */
export function reportOn(
  { name, sourceOf }: Job,
  reply: { headline: Headline; findings: Finding[] },
  figures: Array<string | false>,
  findings = locate(reply.findings, sourceOf),
): Report {
  const { verdict, sentence, advice } = reply.headline;
  const listed = findings.filter(({ finding }) => !finding.inHeadline || finding.from !== undefined);
  const isRepeated = listed.some(({ finding }) => finding.advice === advice);
  const news = verdict === "refused" ? [] : figures.filter((figure) => figure && !sentence.includes(figure));
  const answer = details(!isRepeated && advice, ...news);
  return { reply, findings, verdict, lines: [`${name}: ${sentence}`, ...answer, ...findingLines(listed)] };
}
