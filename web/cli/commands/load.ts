// The commands about many executions or calls.
import type { CapacityReply, Finding, SimulateReply } from "../../engine/index.ts";
import { titleOf } from "../../report/columns.ts";
import { formatPercent } from "../../report/format.ts";
import { describeAssumed, describeCalls } from "../../report/loads.ts";
import { needed } from "../../scenario/boxes/read-boxes.ts";
import { askCapacity, askSimulate, otherLoadName, type Subject } from "../../scenario/requests/load.ts";
import { partOf } from "../input.ts";
import type { Command, Job, Report } from "../job.ts";
import { aboutWorkflow, type OptionName } from "../options.ts";
import { reportOn } from "../output/report.ts";
import { details, progress } from "../output/terminal.ts";
import { numberOf, overrideArrivals, overrideLoad, subjectOf } from "../overrides.ts";

const takes: OptionName[] = [...aboutWorkflow, "bucket", "retry", "per-second"];

/** Its advice is the list of increases and redesigns in short. */
const isAboutTarget = ({ rule }: Finding): boolean =>
  rule === "load-over-capacity" || rule === "load-may-be-over-capacity";

function withoutShortAdvice(reply: CapacityReply): CapacityReply {
  if (reply.increases.length + reply.redesigns.length === 0) return reply;
  const isInHeadline = reply.findings.some((finding) => finding.inHeadline && isAboutTarget(finding));
  return {
    ...reply,
    headline: isInHeadline ? { ...reply.headline, advice: undefined } : reply.headline,
    findings: reply.findings.map((finding) => (isAboutTarget(finding) ? { ...finding, advice: undefined } : finding)),
  };
}

/** The headline and the figures, what they rest on, and the findings, each placed in the text of its own load. */
function reportOnLoad(job: Job, subject: Subject, reply: SimulateReply | CapacityReply, figures: string[]): Report {
  const { scenario, name, sourceOf } = job;
  const others = scenario.traffic.others.map((load, index) => partOf(name, otherLoadName(load, index), load.text));
  // `simulate` counts the subject among its loads, and `capacity` does not.
  const texts = "loads" in reply ? [undefined, ...others] : others;
  const findings = reply.findings.map((finding) => ({
    finding,
    source: texts[finding.load ?? -1] ?? (finding.from === undefined ? { name, text: "" } : sourceOf(finding.file)),
  }));
  const said = [reply.headline.sentence, ...reply.findings.map(({ message }) => message)];
  const isSummedUp = said.some((text) => text.includes(reply.summary));
  const grounds = [...describeAssumed(scenario, subject, reply.assumed), reply.caveat];
  return reportOn(job, reply, [!isSummedUp && reply.summary, ...figures, ...grounds], findings);
}

/** A saved scenario has a load of its own, and so may a machine in flowquota.json. */
const hasOwnLoad = ({ form, scenario }: Job, subject: Subject): boolean =>
  form === "scenario" || (subject === "workflow" && scenario.underLoad);

export const simulate: Command = {
  takes: [...takes, "burst", "seconds"],
  strictFrom: "unknown",
  async run(job) {
    const { engine, options } = job;
    const subject = subjectOf(job.scenario, options);
    const scenario = overrideArrivals(
      overrideLoad(job.scenario, subject, options),
      subject,
      options,
      hasOwnLoad(job, subject),
    );
    const onProgress = (share: number): void => progress(`Simulated ${formatPercent(share)}`);
    const reply = await engine.simulate(needed(askSimulate(scenario, subject)), { onProgress });
    const buckets = reply.ranking.flatMap((id) => reply.buckets[id] ?? []);
    return reportOnLoad({ ...job, scenario }, subject, reply, [
      ...reply.loads.map(({ name, summary }) => `${name}: ${summary}`),
      ...buckets.map((bucket) => `${titleOf(bucket)}: ${bucket.summary}`),
      ...reply.loads.flatMap(describeCalls),
    ]);
  },
};

export const capacity: Command = {
  takes,
  strictFrom: "unknown",
  async run(job) {
    const { engine, options } = job;
    const subject = subjectOf(job.scenario, options);
    const scenario = overrideLoad(job.scenario, subject, options);
    const own = needed(askCapacity(scenario, subject));
    const targetPerSecond = numberOf(options, "per-second", "rate") ?? own.targetPerSecond;
    const targetArrivals = targetPerSecond === undefined && hasOwnLoad(job, subject) ? own.targetArrivals : undefined;
    const reply = await engine.capacity({ ...own, targetPerSecond, targetArrivals });
    const figures = [
      reply.burstSummary,
      ...describeCalls(reply),
      ...reply.increases.flatMap((increase) => [
        `${increase.sentence} ${increase.justification}`,
        ...details(...increase.requests.map(({ command }) => command)),
      ]),
      ...reply.redesigns.map(({ title, advice }) => `${title}: ${advice}`),
    ];
    const reportOf = (shown: CapacityReply): Report => reportOnLoad({ ...job, scenario }, subject, shown, figures);
    return { ...reportOf(reply), lines: reportOf(withoutShortAdvice(reply)).lines };
  },
};
