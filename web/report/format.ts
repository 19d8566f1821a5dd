/** Made when first used: the first formatter loads its locale, which is a tenth of a short command's time. */
export function numberFormat(options: Intl.NumberFormatOptions): (number: number) => string {
  let formatter: Intl.NumberFormat | undefined;
  return (number) => {
    formatter ??= new Intl.NumberFormat("en-US", options);
    return formatter.format(number);
  };
}

const grouped = numberFormat({ maximumFractionDigits: 0 });
const threeDigits = numberFormat({ maximumSignificantDigits: 3 });

/** `25,000`; a small fraction keeps three digits: `7.86`. */
export function formatCount(count: number): string {
  if (Number.isInteger(count) && Math.abs(count) < 1000) return `${count}`;
  return (Math.abs(count) < 100 ? threeDigits : grouped)(count);
}

/** `1 state`, `2,777 passes`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

/** `86%`. Never rounds something to nothing, or nearly all to all. */
export function formatPercent(share: number): string {
  if (share > 0 && share < 0.01) return "under 1%";
  return share > 0.99 && share < 1 ? "over 99%" : `${grouped(share * 100)}%`;
}

const steps: Array<[from: number, unit: string, seconds: number, next: string, nextSeconds: number]> = [
  [2 * 86_400, "days", 86_400, "h", 3600],
  [3600, "h", 3600, "min", 60],
  [120, "min", 60, "s", 1],
];

/** `250 ms`, `90 s`, `11 h 34 min`: the two largest units, rounded down, exactly as the core's sentences have them. */
export function formatDuration(seconds: number): string {
  if (seconds > 0 && seconds < 1) return `${formatCount(seconds * 1000)} ms`;
  const step = steps.find(([from]) => seconds >= from);
  if (!step) return `${formatCount(Math.round(seconds * 10) / 10)} s`;
  const [, unit, size, next, nextSize] = step;
  const rest = Math.floor((seconds % size) / nextSize);
  return `${formatCount(Math.floor(seconds / size))} ${unit}${rest > 0 ? ` ${rest} ${next}` : ""}`;
}

/** `12`, `12 to 40`, or `12 or more` when unbounded. */
export function formatRange({ min, max }: { min: number; max: number | null }, format = formatCount): string {
  if (max === null) return `${format(min)} or more`;
  return format(min) === format(max) ? format(min) : `${format(min)} to ${format(max)}`;
}

/** An amount in a quota's unit: `25,000 events`, `5 min`, `40`. */
export function formatAmount(amount: number, unit: string): string {
  if (unit === "seconds") return formatDuration(amount);
  return unit === "count" ? formatCount(amount) : `${formatCount(amount)} ${unit}`;
}
