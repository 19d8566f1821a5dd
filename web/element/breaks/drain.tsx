import type { VNode } from "preact";
import type { SimulateReply } from "../../engine/types/simulate.ts";
import { formatDuration } from "../../report/format.ts";
import { ownValue } from "../../scenario/records.ts";

/** The level of a bucket that the load empties, in small. The row's detail has the chart and its table. */
export function Drain({ simulation, quota }: { simulation: SimulateReply; quota: string }): VNode | null {
  const { times, periodSeconds, buckets } = simulation.series;
  const [bucket, levels] = [ownValue(simulation.buckets, quota), ownValue(buckets, quota)?.TokensLeft];
  if (!bucket || !levels || bucket.firstThrottledAt === null) return null;
  const end = Math.min(times.at(-1) ?? 0, 1.2 * bucket.fullAgainAt) || periodSeconds;
  const start = -end / 20; // Shows the bucket full, before the load.
  const drained = levels.flatMap((level, period) => {
    const time = times[period] ?? 0;
    return time > end ? [] : `${time},${1 - level / (bucket.size || 1)}`;
  });
  const outline = `${start},0 0,0 ${drained.join(" ")}`;
  const [emptyFrom, emptyTo] = [bucket.firstThrottledAt, Math.min(end, bucket.recoveredAt ?? end)];
  return (
    <figure class="drain">
      <svg viewBox={`${start} 0 ${end - start} 1`} preserveAspectRatio="none" aria-hidden="true">
        <rect x={emptyFrom} y="0" width={Math.max(end / 200, emptyTo - emptyFrom)} height="1" />
        <polygon points={`${start},1 ${outline} ${end},1`} />
        <polyline points={outline} />
      </svg>
      <figcaption>Tokens left in the bucket over {formatDuration(end)}. Red: requests are throttled.</figcaption>
    </figure>
  );
}
