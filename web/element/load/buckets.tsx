import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BucketResult, SimulateReply } from "../../engine/types/simulate.ts";
import { describeRate } from "../../report/loads.ts";
import { ownValue } from "../../scenario/records.ts";
import { useUniqueId } from "../controls/fields.tsx";
import { Meter } from "../controls/meter.tsx";
import { Badge, type Tone } from "../controls/tone.tsx";
import { usePaged } from "../controls/use-paged.tsx";
import { Chart } from "./chart.tsx";
import type { Line } from "./plot.ts";

const effects: Record<BucketResult["effect"], [tone: Tone, label: string]> = {
  refused: ["refused", "Rejects"],
  delayed: ["risk", "Slows down"],
  "history event": ["fails", "Adds failure events"],
};

/** One bucket or one count over the simulated time. Nothing, for a quota that the loads do not draw on. */
export function QuotaChart({ reply, id }: { reply: SimulateReply; id: string }): VNode | null {
  const [bucket, levels] = [ownValue(reply.buckets, id), ownValue(reply.series.buckets, id)];
  const [limit, counts] = [ownValue(reply.limits, id), ownValue(reply.series.limits, id)];
  if (limit && counts) {
    const inUse: Line = { label: "In use", metric: counts.metric, values: counts.values, look: "level" };
    const moment = { at: limit.firstReachedAt, label: "Limit reached" };
    return <Chart title={limit.title} series={reply.series} panels={[[inUse]]} moment={moment} />;
  }
  if (!bucket || !levels) return null;
  return (
    <Chart
      title={bucket.title}
      series={reply.series}
      quietAfter={bucket.fullAgainAt}
      moment={{ at: bucket.firstThrottledAt, label: "Throttling starts" }}
      panels={[
        [{ label: "Tokens left", column: "TokensLeft", values: levels.TokensLeft, look: "level", before: bucket.size }],
        [
          { label: "Accepted", metric: "ConsumedCapacity", values: levels.ConsumedCapacity, look: "flow" },
          { label: "Throttled", metric: "ThrottledEvents", values: levels.ThrottledEvents, look: "fault" },
        ],
      ]}
    />
  );
}

function BucketSummary({ reply, id }: { reply: SimulateReply; id: string }): VNode | null {
  const bucket = reply.buckets[id];
  if (!bucket) return null;
  const [tone, label] = bucket.throttled > 0 ? effects[bucket.effect] : (["fits", "Holds"] as const);
  return (
    <span class="bucket">
      <span class="row">
        <strong>{bucket.title}</strong>
        <Badge tone={tone}>{label}</Badge>
        <span class="hint">{describeRate(bucket)}</span>
      </span>
      <Meter value={bucket.size - bucket.lowest} full={bucket.size} tone={tone} />
      <span class="hint">{bucket.summary}</span>
    </span>
  );
}

/** The buckets in the order in which they empty, and the chart of the chosen one. */
export function RankedBuckets({ reply }: { reply: SimulateReply }): VNode | null {
  const name = useUniqueId();
  const [picked, pick] = useState("");
  const [shown, more] = usePaged(reply.ranking, 4);
  const chosen = reply.ranking.includes(picked) ? picked : reply.ranking[0];
  if (chosen === undefined) return null;
  return (
    <>
      {shown.length === 1 ? (
        <BucketSummary reply={reply} id={chosen} />
      ) : (
        <fieldset class="buckets">
          <legend class="hint">Buckets, in the order in which they empty. Choose one for its chart.</legend>
          {shown.map((id) => (
            <label key={id}>
              <input type="radio" name={name} checked={id === chosen} onChange={() => pick(id)} />
              <BucketSummary reply={reply} id={id} />
            </label>
          ))}
          {more}
        </fieldset>
      )}
      <QuotaChart reply={reply} id={chosen} />
    </>
  );
}
