import type { AnswerRequest } from "../../engine/types/answer.ts";
import { ask } from "../boxes/read-boxes.ts";
import { blankInputs, type Scenario } from "../scenario.ts";
import { readCostRequest } from "./cost.ts";
import { hasSamples, readSamples } from "./dry-run.ts";
import { readArrivals, readBackground, readOffer, readQuestion } from "./load.ts";
import type { Read } from "./workflow.ts";

/** Real executions. They hold customers' data, and so are no part of a scenario. */
export interface Evidence extends Pick<AnswerRequest, "histories"> {
  /** The history that supplies the dry run. */
  replay?: string;
}

export interface AnswerOptions extends Evidence, Pick<AnswerRequest, "compare" | "scope" | "fixes"> {
  /** The dry run's clock. */
  startTime: string;
  /** Run it even without samples. */
  dryRun?: boolean;
}

function readLoads(scenario: Scenario): Read<Partial<AnswerRequest>> {
  const { workflow } = scenario.traffic;
  const { request, blocked } = ask(() => ({
    load: { ...readOffer(workflow), ...(scenario.underLoad && { arrivals: readArrivals(workflow) }) },
    background: readBackground(scenario),
    targetPerSecond: readQuestion(scenario, "targetPerSecond"),
    seed: readQuestion(scenario, "seed"),
  }));
  return { value: { ...request }, obstacle: blocked ? { message: blocked } : undefined };
}

/** All that the user gave, as the one request behind the page, the report and the command line. */
export function readAnswerRequest(
  scenario: Scenario,
  { startTime, dryRun, replay, ...options }: AnswerOptions,
): Read<AnswerRequest> {
  // From the histories themselves, the engine learns afresh for each fix that it tries.
  const workflow = readCostRequest(
    options.histories?.length ? { ...scenario, learned: blankInputs.learned } : scenario,
  );
  const samples = dryRun || hasSamples(scenario) ? readSamples(scenario, startTime) : undefined;
  const ignore = scenario.ignored.map(({ rule, machine, state }) => ({
    rule,
    machine: machine || undefined,
    state: state || undefined,
  }));
  const loads = options.scope === "execution" ? undefined : readLoads(scenario);
  return {
    value: {
      ...workflow.value,
      action: scenario.action || undefined,
      ignore: scenario.ignored.length > 0 ? ignore : undefined,
      samples: replay === undefined ? samples?.value : { ...samples?.value, startTime: undefined, replay },
      ...loads?.value,
      ...options,
    },
    obstacle: workflow.obstacle ?? samples?.obstacle ?? loads?.obstacle,
  };
}
