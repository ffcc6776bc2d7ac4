// Counts times in bins of a round width.

import { DAY, HOUR, MINUTE, SECOND } from "../format.ts";

const MAX_BINS = 72;
const WIDTHS_MS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((n) => n * unit)),
  ...[1, 2, 3, 6, 12].map((n) => n * HOUR),
  ...[1, 2, 7, 14, 30, 90, 180, 365, 1826, 3652, 18_262, 73_048].map((n) => n * DAY),
];

export interface Histogram {
  readonly firstMs: number;
  readonly lastMs: number;
  /** Where the first bin begins. */
  readonly startMs: number;
  readonly widthMs: number;
  readonly counts: number[];
}

/** No bin is narrower than a tick, which would show gaps that are not there. */
export function histogram(times: Float64Array, tickMs: number): Histogram {
  let [firstMs, lastMs] = [times[0], times[0]];
  for (const time of times) {
    if (time < firstMs) firstMs = time;
    if (time > lastMs) lastMs = time;
  }
  const least = Math.max(tickMs, (lastMs - firstMs) / MAX_BINS);
  const widthMs = WIDTHS_MS.find((width) => width >= least) as number;
  const startMs = Math.floor(firstMs / widthMs) * widthMs;
  const binOf = (time: number): number => Math.floor((time - startMs) / widthMs);
  const counts = new Array<number>(binOf(lastMs) + 1).fill(0);
  for (const time of times) counts[binOf(time)]++;
  return { firstMs, lastMs, startMs, widthMs, counts };
}
