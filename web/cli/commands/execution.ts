// The commands about one execution.
import { counted, formatCount, formatDuration, formatRange } from "../../report/format.ts";
import { readDryRunRequest } from "../../scenario/requests/dry-run.ts";
import { readAccount } from "../../scenario/requests/load.ts";
import { readFootprintRequest } from "../../scenario/requests/workflow.ts";
import { type Command, now, unblocked } from "../job.ts";
import { aboutWorkflow } from "../options.ts";
import { reportOn } from "../output/report.ts";

export const footprint: Command = {
  takes: aboutWorkflow,
  async run(job) {
    const reply = await job.engine.footprint(unblocked(readFootprintRequest(job.scenario)));
    const { ceilings, fixes } = reply;
    const sentences = new Set([...ceilings.filter(({ binding }) => binding), ...fixes].map((said) => said.sentence));
    return reportOn(job, reply, [
      `Events: ${formatRange(reply.events)}`,
      `Transitions: ${formatRange(reply.transitions)}`,
      `Time: ${formatRange(reply.seconds, formatDuration)}`,
      `Child executions: ${formatRange(reply.childExecutions)}`,
      ...sentences,
    ]);
  },
};

export const dryRun: Command = {
  takes: ["strict", "type", "machine", "input", "results", "items", "replay"],
  // A run that was not followed to its end has not passed.
  strictFrom: "unknown",
  async run(job) {
    const { engine, scenario, input, results, items, replay } = job;
    const sampled = unblocked(readDryRunRequest(scenario, now()));
    const reply = await engine.dryRun({
      ...readAccount(scenario),
      ...sampled,
      input: input?.text ?? sampled.input,
      results: results?.text ?? sampled.results,
      replay: replay?.text,
      items: { ...sampled.items, ...Object.fromEntries(items.map(([state, { text }]) => [state, { text }])) },
    });
    // A sample that is passed over would let a run pass on a made-up result.
    const unused = reply.findings.find(({ rule }) => rule === "run-sample-unused");
    if (unused && (results || items.length > 0))
      throw new Error([unused.message, unused.advice].filter(Boolean).join(" "));
    const states = Object.entries(reply.states).map(
      ([name, { entered, maxInputBytes, maxOutputBytes }]) =>
        `${name}: entered ${counted(entered, "time")}, at most ${formatCount(maxInputBytes)} bytes in and ${formatCount(maxOutputBytes)} out`,
    );
    return reportOn(job, reply, states);
  },
};
