import type { AnswerReply } from "../../engine/types/answer.ts";
import type { CostReply } from "../../engine/types/cost.ts";
import type { DryRunReply } from "../../engine/types/dry-run.ts";
import type { FootprintComparison, FootprintReply } from "../../engine/types/footprint.ts";
import { executionBoxes } from "../../scenario/boxes/assumption-boxes.ts";
import { ownValue, pick } from "../../scenario/records.ts";
import { readAnswerRequest } from "../../scenario/requests/answer.ts";
import { loadsAlongside } from "../../scenario/requests/load.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { costCaveats, costLineTable, pricedChoices, pricedOptionTable, stateCostTable } from "../cost.ts";
import { describeFix } from "../fixes.ts";
import { formatDuration } from "../format.ts";
import { describeAssumed } from "../loads.ts";
import { placerOf } from "../places.ts";
import * as tables from "../tables.ts";
import { describeBoxes, describeIgnored, describeInputs, describeLoad } from "../typed-assumptions.ts";
import { escaped, joined, list, section, table, verdict } from "./blocks.ts";
import { capacitySection, describeSurroundings, simulationSection } from "./load-report.ts";
import { findingList, headlineBlock, type Writer } from "./report-part.ts";

const drawn = <Row>({ columns, rows }: tables.TextTable<Row>): string => table(columns, rows);

function executionSection(footprint: FootprintReply): string {
  const ceilings = footprint.ceilings.filter(({ binding }) => binding).map(({ sentence }) => sentence);
  return section(
    "One execution",
    drawn(tables.gaugeTable(footprint)),
    list(ceilings),
    drawn(tables.stateTable(footprint)),
  );
}

function dryRunSection(dryRun: DryRunReply): string {
  return section("Dry run", headlineBlock(dryRun.headline), drawn(tables.payloadTable(dryRun)));
}

function comparisonSection({ maps, types }: FootprintComparison): string {
  const compared = [
    ...maps.map(({ state, options }) => ({ of: `The Map ${state}`, options })),
    { of: "The whole workflow", options: types },
  ];
  return section(
    "Which type or mode?",
    ...compared.flatMap(({ of, options }) => [
      drawn(tables.optionTable(of, options)),
      list(options.flatMap(({ label, reasons }) => reasons.map((reason) => `${label}: ${reason}`))),
    ]),
  );
}

function costSection(cost: CostReply): string {
  return section(
    "Cost",
    verdict(cost.headline.sentence, cost.headline.verdict === "unknown" ? cost.headline.advice : ""),
    drawn(costLineTable(cost)),
    drawn(stateCostTable(cost)),
    ...pricedChoices(cost).flatMap((choice) => [
      drawn(pricedOptionTable(choice.of, choice)),
      escaped(choice.sentence ?? ""),
    ]),
    list(costCaveats(cost)),
  );
}

function assumptionsOf(
  scenario: Scenario,
  { machines, footprint, simulation, capacity, needs }: AnswerReply,
): string[] {
  const { machineLabel, otherMachines, underLoad, traffic, ignored, transitionSeconds } = scenario;
  const perTransition = !transitionSeconds && !capacity && footprint?.transitionSeconds;
  const missing = needs.filter(({ source }) => source === "missing").map(({ label }) => `Unknown: ${label}`);
  const lines = [
    machines.length > 1 && `State machine: ${machineLabel}`,
    footprint?.kind && `Type: ${footprint.kind}`,
    perTransition && `Assumed: ${executionBoxes.transitionSeconds.label}: ${formatDuration(perTransition)}`,
    ...describeBoxes(pick(executionBoxes, ["transitionSeconds"]), { transitionSeconds }),
    ...describeInputs(scenario),
    ...machines.flatMap(({ label = "" }) => {
      const other = ownValue(otherMachines, label);
      return other ? describeInputs(other).map((line) => `${label}: ${line}`) : [];
    }),
    ...(underLoad ? describeLoad("Load", traffic.workflow) : []),
    ...loadsAlongside(scenario).flatMap(([label, load]) => describeLoad(label, load)),
    ...describeSurroundings(scenario, ["targetPerSecond", "seed"]),
    ...missing,
    ...describeAssumed(scenario, "workflow", [...(simulation?.assumed ?? []), ...(capacity?.assumed ?? [])]),
    ...ignored.map(describeIgnored),
  ];
  return lines.filter((line): line is string => Boolean(line));
}

export const workflowPart: Writer = async ({ engine, scenario, startTime, evidence }) => {
  const { value: request, obstacle } = readAnswerRequest(scenario, { startTime, compare: true, ...evidence });
  if (obstacle) throw new Error(obstacle.message);
  const reply = await engine.answer(request);
  const { headline, machines, breaks, fixes, findings, footprint, dryRun, simulation, capacity } = reply;
  return {
    body: joined(
      headlineBlock(headline),
      machines.length > 1 && drawn(tables.machineTable(machines)),
      section("What breaks first", drawn(tables.breakTable(breaks))),
      section("What to change", list(fixes.map((fix) => [fix.sentence, ...describeFix(fix)].join(" ")))),
      section("Findings", findingList(findings, placerOf(scenario))),
      footprint && executionSection(footprint),
      dryRun && dryRunSection(dryRun),
      footprint?.comparison && comparisonSection(footprint.comparison),
      simulation && simulationSection(simulation, scenario.traffic.workflow),
      capacity && capacitySection(capacity),
      reply.cost && costSection(reply.cost),
    ),
    assumptions: [...assumptionsOf(scenario, reply), ...(evidence?.replay ? ["The dry run replays a history."] : [])],
    caveat: (simulation ?? capacity)?.caveat,
  };
};
