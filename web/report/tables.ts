// The tables about one execution, as text, so that the page, the report and the terminal show the same rows.
import type { AnsweredMachine, Break } from "../engine/types/answer.ts";
import type { DryRunReply, StateVisits } from "../engine/types/dry-run.ts";
import type { Bounds, ComparedOption, FootprintReply, Gauge, StateFigures } from "../engine/types/footprint.ts";
import { labelsOf } from "../scenario/machines.ts";
import type { TextColumn } from "./columns.ts";
import { formatAmount, formatCount, formatDuration, formatRange } from "./format.ts";
import { verdictLabels } from "./verdict.ts";

export interface TextTable<Row> {
  caption: string;
  columns: Array<TextColumn<Row>>;
  rows: Row[];
}

const absent = "–";

function range<Row>(heading: string, of: (row: Row) => Bounds | undefined): TextColumn<Row> {
  const cell = (row: Row): string => {
    const bounds = of(row);
    return bounds ? formatRange(bounds) : absent;
  };
  return { heading, numeric: true, cell };
}

export function machineTable(machines: AnsweredMachine[]): TextTable<AnsweredMachine> {
  const labels = labelsOf(machines);
  return {
    caption: "State machines",
    rows: machines,
    columns: [
      { heading: "State machine", cell: (machine) => labels[machines.indexOf(machine)] ?? "" },
      { heading: "Type", cell: ({ type }) => type },
      { heading: "Verdict", cell: ({ headline }) => verdictLabels[headline.verdict] },
      { heading: "Why", cell: ({ headline }) => headline.sentence },
    ],
  };
}

export function breakTable(breaks: Break[]): TextTable<Break> {
  return {
    caption: "What breaks first",
    rows: breaks,
    columns: [
      { heading: "Limit", cell: ({ title }) => title },
      { heading: "Verdict", cell: ({ verdict }) => verdictLabels[verdict] },
      { heading: "Reached", cell: ({ point }) => point ?? absent },
      { heading: "What happens", cell: ({ message }) => message },
    ],
  };
}

export function gaugeTable({ gauges }: FootprintReply): TextTable<Gauge> {
  return {
    caption: "Quotas of one execution",
    rows: gauges,
    columns: [
      { heading: "Quota", cell: ({ title, childOf }) => (childOf ? `${title}, each child of ${childOf}` : title) },
      {
        heading: "Used",
        numeric: true,
        cell: ({ used, unit }) => formatRange(used, unit === "seconds" ? formatDuration : formatCount),
      },
      { heading: "Limit", numeric: true, cell: ({ limit, unit }) => formatAmount(limit, unit) },
      { heading: "Verdict", cell: ({ verdict }) => verdictLabels[verdict] },
    ],
  };
}

export function stateTable({ states }: Pick<FootprintReply, "states">): TextTable<StateFigures> {
  return {
    caption: "Events by state, the costliest first",
    rows: states.toSorted((left, right) => right.heat - left.heat),
    columns: [
      { heading: "State", cell: ({ name }) => name },
      { heading: "Type", cell: ({ type }) => type },
      range("Entered", ({ entered }) => entered),
      range("Events", ({ events }) => events),
      range("Output bytes", ({ outputBytes }) => outputBytes),
    ],
  };
}

export function payloadTable({ states }: DryRunReply): TextTable<[name: string, visits: StateVisits]> {
  const bytes = (
    heading: string,
    of: (visits: StateVisits) => number | undefined,
  ): TextColumn<[string, StateVisits]> => ({
    heading,
    numeric: true,
    cell: ([, visits]) => (of(visits) === undefined ? absent : formatCount(of(visits) ?? 0)),
  });
  return {
    caption: "The most bytes at each state",
    rows: Object.entries(states),
    columns: [
      { heading: "State", cell: ([name, { standIn }]) => (standIn ? `${name} (made-up result)` : name) },
      bytes("Entered", ({ entered }) => entered),
      bytes("Input", ({ maxInputBytes }) => maxInputBytes),
      bytes("Result", ({ maxResultBytes }) => maxResultBytes),
      bytes("Output", ({ maxOutputBytes }) => maxOutputBytes),
    ],
  };
}

/** The figures of one card of the comparison. */
const optionFacts: Array<TextColumn<ComparedOption>> = [
  {
    heading: "Events",
    numeric: true,
    cell: ({ keepsHistory, events }) => (keepsHistory ? formatRange(events) : "no history"),
  },
  range("Own transitions", ({ transitions }) => transitions),
  range("At once", ({ concurrency }) => concurrency),
  range("Children", ({ childExecutions }) => childExecutions),
  range("Result bytes", ({ resultBytes }) => resultBytes),
  { heading: "At least", numeric: true, cell: ({ seconds }) => formatDuration(seconds.min) },
];

export function optionTable(caption: string, options: ComparedOption[]): TextTable<ComparedOption> {
  return {
    caption,
    rows: options,
    columns: [
      { heading: caption, cell: ({ label, current }) => (current ? `${label} (now)` : label) },
      { heading: "Verdict", cell: ({ verdict }) => verdictLabels[verdict] },
      ...optionFacts.filter(({ cell }) => options.some((option) => cell(option) !== absent)),
    ],
  };
}
