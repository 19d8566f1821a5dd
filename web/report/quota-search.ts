import type { ErrorCause } from "../engine/types/check.ts";
import type { Quota, QuotaService, QuotasReply } from "../engine/types/quotas.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { symptomsOf } from "./quota-symptoms.ts";
import { formatQuotaValue } from "./quota-value.ts";

export type QuotaEntry = [id: string, quota: Quota];

const fillers = new Set("a after an and are at by for how i in is it limit my of on quota the to why with".split(" "));

const unitWords: Array<[short: RegExp, long: string]> = [
  [/ min\b/g, " minutes"],
  [/ s\b/g, " seconds"],
  [/ h\b/g, " hours"],
  [/\b36\d days/g, "$& 1 one year 12 months"],
];

function wordsOf(text: string): string[] {
  return (text.replace(/(\d),(?=\d)/g, "$1").match(/\p{L}+|\d+/gu) ?? []).map((word) => word.toLowerCase());
}

/** Large limits are remembered as "256 KB", "25k", "32k" or "1 million". */
function roundedForms({ unit, limit = 0 }: Quota): string {
  const [thousand, million] = unit === "bytes" ? ["kb kib", "mb mib"] : ["thousand", "million"];
  const forms = [
    [1000, `k ${thousand}`],
    [1024, `k ${thousand}`],
    [1000 ** 2, `m ${million}`],
    [1024 ** 2, `m ${million}`],
  ] as const;
  const whole = forms.filter(([factor]) => limit > 0 && limit % factor === 0);
  return whole.map(([factor, words]) => `${limit / factor} ${words}`).join(" ");
}

function searchable(
  [id, quota]: QuotaEntry,
  services: QuotaService[],
): { name: string[]; felt: string[]; all: string[] } {
  const spaced = (text: string) => `${text} ${text.replace(/([a-z])([A-Z])/g, "$1 $2")}`;
  const value = unitWords.reduce((text, [short, long]) => text.replace(short, long), formatQuotaValue(quota, quota));
  const name = spaced(`${id} ${quota.title}`);
  const felt = symptomsOf(id, quota);
  const { whenExceeded, note, scope, code, refillCode, limit } = quota;
  const rest = [
    services.find((service) => service.id === quota.service)?.title,
    value,
    limit,
    roundedForms(quota),
    spaced(whenExceeded),
    note,
    scope,
    code,
    refillCode,
  ];
  return { name: wordsOf(name), felt: wordsOf(felt.join(" ")), all: wordsOf([name, ...felt, ...rest].join(" ")) };
}

/** A number or a single letter must match whole; a word may be the start of one, or differ in its ending. */
function isAmong(term: string, words: string[]): boolean {
  if (/^(\d|[km]$)/.test(term)) return words.includes(term);
  const stem = term.length > 4 ? term.replace(/(ing|ed|es|s)$/, "") : term;
  return words.some((word) => word.startsWith(stem));
}

export interface QuotaMatches {
  found: QuotaEntry[];
  /** All words of the query matched. */
  exact: boolean;
}

/** The quotas that match the most words of the query, those that match by name or symptom first. */
function matchWords(entries: QuotaEntry[], query: string, services: QuotaService[]): QuotaMatches {
  const byId = entries.filter(([id]) => query.includes(".") && id.toLowerCase().startsWith(query.trim().toLowerCase()));
  if (byId.length > 0) return { found: byId, exact: true };
  const terms = [...new Set(wordsOf(query))].filter((word) => !fillers.has(word)).slice(0, 24);
  if (terms.length === 0) return { found: entries, exact: true };
  const scored = entries.map((entry) => {
    const { name, felt, all } = searchable(entry, services);
    const count = (words: string[]) => terms.filter((term) => isAmong(term, words)).length;
    return { entry, matches: count(all), direct: Math.max(count(name), count(felt)) };
  });
  const best = Math.max(1, ...scored.map(({ matches }) => matches));
  const found = scored.filter(({ matches }) => matches === best).sort((left, right) => right.direct - left.direct);
  return { found: found.map(({ entry }) => entry), exact: best === terms.length };
}

/** `causes` are those that `check` finds in the query, read as an error message. Their quotas come first. */
export function searchQuotas(
  { quotas, services }: QuotasReply,
  { quotaSearch, quotaService }: Pick<Scenario, "quotaSearch" | "quotaService">,
  causes: ErrorCause[] = [],
): QuotaMatches {
  const entries = Object.entries(quotas).filter(([, { service }]) => !quotaService || service === quotaService);
  const meant = entries.filter(([id]) => causes.some(({ quota }) => quota === id));
  const { found, exact } = matchWords(entries, quotaSearch, services);
  if (meant.length === 0) return { found, exact };
  return { found: [...new Set([...meant, ...(exact ? found : [])])], exact: true };
}
