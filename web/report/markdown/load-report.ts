import type { CapacityReply } from "../../engine/types/capacity.ts";
import type { SimulateReply } from "../../engine/types/simulate.ts";
import { describeArrivals, questionBoxes } from "../../scenario/boxes/load-boxes.ts";
import { needed } from "../../scenario/boxes/read-boxes.ts";
import { pick } from "../../scenario/records.ts";
import { askBackwards, askCapacity, askSimulate, otherLoadName } from "../../scenario/requests/load.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { TypedLoad } from "../../scenario/traffic.ts";
import * as columns from "../columns.ts";
import { describeAssumed, describeCalls, describeRate } from "../loads.ts";
import { describeBoxes, describeLoad } from "../typed-assumptions.ts";
import { escaped, fenced, joined, list, section, table } from "./blocks.ts";
import { findingList, headlineBlock, type Writer } from "./report-part.ts";

/** A finding that holds with no load at all may lead, and is then said further up. */
function summaryOf({ headline, summary, findings }: SimulateReply | CapacityReply): string {
  return findings.some(({ inHeadline, inherited }) => inHeadline && inherited)
    ? escaped(summary)
    : headlineBlock(headline);
}

export function simulationSection(run: SimulateReply, load: TypedLoad): string {
  const buckets = run.ranking.flatMap((id) => run.buckets[id] ?? []);
  return section(
    escaped(`Under load: ${describeArrivals(load)}`),
    summaryOf(run),
    list(buckets.map((result) => `${columns.titleOf(result)} (${describeRate(result)}): ${result.summary}`)),
    table(columns.loadColumns, run.loads),
    load.bucket === "" && table(columns.latencyColumns, run.loads),
    table(columns.limitColumns, Object.values(run.limits)),
    list(run.loads.flatMap(describeCalls)),
  );
}

export function capacitySection(capacity: CapacityReply): string {
  return section(
    "Capacity",
    summaryOf(capacity),
    escaped(capacity.burstSummary),
    table(columns.headroomColumns, capacity.headroom),
    ...capacity.increases.flatMap((increase) => [
      escaped(`${increase.sentence} ${increase.justification}`),
      ...increase.requests.map(({ command }) => fenced(command, "sh")),
    ]),
    list(describeCalls(capacity)),
    list(capacity.redesigns.map(({ title, advice }) => `${title}: ${advice}`)),
  );
}

/** The account's other loads, and the questions that were asked. */
export function describeSurroundings({ traffic }: Scenario, questions: Array<keyof typeof questionBoxes>): string[] {
  return [
    ...traffic.others.flatMap((other, index) => describeLoad(otherLoadName(other, index), other)),
    ...describeBoxes(pick(questionBoxes, questions), traffic.questions),
  ];
}

export const callsPart: Writer = async ({ engine, scenario }) => {
  const run = await engine.simulate(needed(askSimulate(scenario, "calls")));
  const capacity = await engine.capacity(needed(askCapacity(scenario, "calls")));
  const { request, blocked } = askBackwards(scenario);
  if (blocked) throw new Error(blocked);
  const shared = capacity.headroom.find(({ quota }) => quota === request?.bucket)?.background;
  const backwards = request && (await engine.pace({ ...request, backgroundPerSecond: shared }));
  const { calls } = scenario.traffic;
  return {
    body: joined(
      simulationSection(run, calls),
      findingList(run.findings.filter(({ inHeadline }) => !inHeadline)),
      capacitySection(capacity),
      section("Work backwards", list([backwards?.implied, backwards?.backlog].flatMap((said) => said?.sentence ?? []))),
    ),
    assumptions: [
      ...describeLoad("Load", calls),
      ...describeSurroundings(scenario, ["seed", "backlog", "failedAfterSeconds"]),
      ...describeAssumed(scenario, "calls", [...run.assumed, ...capacity.assumed]),
    ],
    caveat: run.caveat,
  };
};
