import type {
  CostLine,
  CostReply,
  Dollars,
  Priced,
  PricedChoice,
  PricedOption,
  StateCost,
} from "../engine/types/cost.ts";
import type { TextColumn } from "./columns.ts";
import { formatRange, numberFormat } from "./format.ts";
import type { TextTable } from "./tables.ts";

const currency = { style: "currency", currency: "USD" } as const;
const cents = numberFormat(currency);
const threeDigits = numberFormat({ ...currency, maximumSignificantDigits: 3 });

/** `$1,250.00`. One execution costs far less than a cent, and keeps three digits: `$0.000125`. */
export function formatDollars(dollars: Dollars): string {
  return formatRange(dollars, (amount) => (amount > 0 && amount < 0.1 ? threeDigits : cents)(amount));
}

function priceColumns<Row extends Priced>(rows: Row[]): Array<TextColumn<Row>> {
  const monthly: TextColumn<Row> = {
    heading: "A month",
    numeric: true,
    cell: ({ perMonth }) => (perMonth ? formatDollars(perMonth) : ""),
  };
  return [
    { heading: "One execution", numeric: true, cell: ({ perExecution }) => formatDollars(perExecution) },
    ...(rows.some(({ perMonth }) => perMonth) ? [monthly] : []),
  ];
}

export function costLineTable({ lines }: CostReply): TextTable<CostLine> {
  return {
    caption: "What AWS charges for",
    rows: lines,
    columns: [
      { heading: "Charge", cell: ({ title }) => title },
      { heading: "Quantity", numeric: true, cell: ({ quantity }) => formatRange(quantity) },
      ...priceColumns(lines),
    ],
  };
}

export function stateCostTable({ states }: CostReply): TextTable<StateCost> {
  return {
    caption: "Cost by state",
    rows: states,
    columns: [{ heading: "State", cell: ({ name }) => name }, ...priceColumns(states)],
  };
}

export function pricedChoices({ comparison }: CostReply): Array<PricedChoice & { of: string }> {
  if (!comparison) return [];
  return [
    ...comparison.maps.map((map) => ({ ...map, of: `The Map ${map.state}` })),
    { ...comparison.types, of: "The whole workflow" },
  ];
}

export function pricedOptionTable(caption: string, { options }: PricedChoice): TextTable<PricedOption> {
  return {
    caption,
    rows: options,
    columns: [{ heading: caption, cell: ({ label }) => label }, ...priceColumns(options)],
  };
}

/** What goes with every figure. Nothing for a reply that has none. */
export function costCaveats({ perExecution, freeTier, prices, region, leftOut }: CostReply): string[] {
  if (!perExecution) return [];
  return [
    ...(freeTier ? [`The free tier takes ${formatDollars(freeTier)} off a month, if nothing else uses it.`] : []),
    `Prices of ${prices.date} in ${region}, in US dollars before tax.`,
    ...leftOut.map((what) => `Not included: ${what}`),
  ];
}
