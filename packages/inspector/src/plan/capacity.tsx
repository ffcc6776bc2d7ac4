// How long a layout lasts, and how many IDs it gives.

import type { Layout } from "flakeline";
import type { VNode } from "preact";
import { duration, fromNow, number, SECOND, utc } from "../format.ts";
import { attempt } from "../problem.ts";
import { type Fact, Facts, Note } from "../ui/blocks.tsx";

/** The time of the first ID that a signed 64-bit column cannot hold, if the layout has that ID. */
function signedUntil(layout: Layout): number {
  return attempt(() => layout.decode(2n ** 63n).unixMs).value ?? layout.capacity.expiresAtMs;
}

export function Capacity({ layout }: { layout: Layout }): VNode {
  const { slots, idsPerTick, expiresAtMs, jsSafeUntilMs } = layout.capacity;
  const { epochMs, tickMs, fields } = layout;
  const perSecond = (idsPerTick * SECOND) / tickMs;
  const rate = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
  const until = (name: string, unixMs: number, lifelong?: string): Fact => ({
    name,
    value: utc(unixMs),
    detail:
      lifelong && unixMs >= expiresAtMs
        ? lifelong
        : `${duration(unixMs - epochMs)} after the epoch; ${fromNow(unixMs)}`,
    isWarning: unixMs <= Date.now(),
  });

  return (
    <>
      <Facts
        facts={[
          until("Expires", expiresAtMs),
          until("Safe as a JavaScript number until", jsSafeUntilMs, "For its whole life"),
          until("Fits a signed BIGINT until", signedUntil(layout), "For its whole life"),
          { name: "Slots", value: number(slots), detail: "Generators at once" },
          {
            name: "IDs a second, each slot",
            value: perSecond < 100 ? rate.format(perSecond) : number(perSecond),
            detail: `${number(idsPerTick)} in each tick of ${duration(tickMs)}`,
          },
        ]}
      />
      {epochMs > Date.now() && <Note>The epoch is in the future, so no ID can be made yet.</Note>}
      {!fields.some(({ name }) => name === "sequence") && (
        <Note>Without a field named sequence, a layout can decode IDs but not generate them.</Note>
      )}
    </>
  );
}
