import type { Engine } from "../../engine/types/calls.ts";
import type { Finding, Headline } from "../../engine/types/common.ts";
import type { Evidence } from "../../scenario/requests/answer.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Placer } from "../places.ts";
import { verdictLabels, worstFirst } from "../verdict.ts";
import { list, verdict } from "./blocks.ts";

export interface Part {
  body: string;
  assumptions: string[];
  caveat?: string;
}

/** What a report is about, and what answers it. */
export interface Inquiry {
  engine: Engine;
  scenario: Scenario;
  /** The dry run's clock. */
  startTime: string;
  evidence?: Evidence;
}

export type Writer = (inquiry: Inquiry) => Promise<Part>;

export function headlineBlock(headline: Headline): string {
  return verdict(`${verdictLabels[headline.verdict]}: ${headline.sentence}`, headline.advice);
}

export function findingList(findings: Finding[], place: Placer = () => ""): string {
  return list(
    worstFirst(findings).map((finding) => {
      const { level, machine, message, advice = "" } = finding;
      const where = [machine !== finding.file && machine, place(finding)].filter(Boolean).join(", ");
      return `${verdictLabels[level]}${where && ` (${where})`}: ${message} ${advice}`;
    }),
  );
}
