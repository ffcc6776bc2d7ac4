// The narrowest layout for a number of machines, a lifetime and a peak rate.

import { SECOND, today, YEAR } from "../format.ts";
import { type Draft, readLayout } from "../layouts.ts";
import { attempt, InputError } from "../problem.ts";

/** So that IDs fit a signed BIGINT. */
const MAX_BITS = 63;
/** A longer tick saves bits only where a machine makes fewer IDs than there are ticks. */
const TICKS_MS = [1, 10, 100, 1000];

export const NEEDS = [
  { name: "machines", label: "Machines", usual: "1,000" },
  { name: "years", label: "Years from now", usual: "50" },
  { name: "rate", label: "Peak IDs a second, each", usual: "1,000,000" },
] as const;

export type Needs = Readonly<Record<(typeof NEEDS)[number]["name"], string>>;

/** Keeps `epoch` if it is a time in the past, and otherwise starts today. */
export function draftFor(needs: Needs, epoch = ""): Draft {
  const [machines, years, rate] = NEEDS.map(({ name, label }) => {
    const text = needs[name].trim();
    const value = Number(text.replaceAll(",", ""));
    if (/^(\d+|\d{1,3}(,\d{3})+)(\.\d\d?)?$/.test(text) && value > 0) return value;
    throw new InputError(`“${label}” must be a number above 0, such as 1500 or 1,500.`);
  });
  const given = attempt(() => readLayout(`epoch=${epoch},time:1`).epochMs).value;
  const isKept = given !== undefined && given <= Date.now();
  const lifeMs = Date.now() - (isKept ? given : Date.parse(today())) + years * YEAR;

  const bitsFor = (count: number): number => Math.max(1, Math.ceil(Math.log2(count)));
  const plans = TICKS_MS.map((tickMs) => {
    const time = bitsFor(lifeMs / tickMs);
    const [worker, sequence] = [bitsFor(machines), bitsFor((rate * tickMs) / SECOND)];
    return { tickMs, widths: { time, worker, sequence }, bits: time + worker + sequence };
  });
  const plan = plans.find(({ bits }) => bits <= MAX_BITS);
  if (!plan) {
    throw new InputError(
      `That takes ${Math.min(...plans.map(({ bits }) => bits))} bits, and a signed BIGINT has ` +
        `${MAX_BITS}. Halving the machines, the years or the rate saves one.`,
    );
  }
  return {
    epoch: isKept ? epoch : today(),
    tick: `${plan.tickMs}ms`,
    fields: Object.entries(plan.widths).map(([name, bits]) => ({ name, bits: String(bits) })),
  };
}
