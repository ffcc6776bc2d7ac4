// What a list of IDs says under its layout: the figures to chart, and the findings of its audit.

import { Layout } from "flakeline";
import { fieldNames } from "../layouts.ts";
import { MAX_LISTED } from "./bad-rows.ts";
import { type Histogram, histogram } from "./histogram.ts";
import { auditIds, call } from "./wasm.ts";

const CHARTED_SLOTS = 32;

/** IDs in the input's order, each with its line. */
export interface Ids {
  readonly ids: BigUint64Array;
  readonly lines: Uint32Array;
}

export interface Finding {
  readonly kind: string;
  /** Sound IDs have the other kinds too. */
  readonly isFault: boolean;
  readonly line: number;
  readonly id: string;
  readonly otherLine: number | null;
  readonly detail: string;
}

export interface Summary {
  readonly layout: string;
  readonly times: Histogram;
  readonly slotFields: readonly string[];
  readonly slotCount: number;
  /** The busiest slots, in the order of their fields. A label is their values, such as `1·7`. */
  readonly slots: readonly (readonly [label: string, count: number])[];
  /** Each kind's count, and its first `MAX_LISTED`. Faults come first. */
  readonly findings: { counts: Readonly<Record<string, number>>; listed: readonly Finding[] };
}

/** There is at least one ID, and all fit the layout. */
export function summarise({ ids, lines }: Ids, text: string): Summary {
  const layout = new Layout(text);
  const slotFields = fieldNames(layout).filter((name) => name !== "clock_sequence");
  const { unixMs, fields } = layout.decodeMany(ids);
  const slotColumns = slotFields.map((name) => fields[name].data);
  const slots = new Map<string, number>();
  for (let row = 0; row < ids.length; row++) {
    let slot = "";
    for (const values of slotColumns) slot += slot ? `·${values[row]}` : values[row];
    slots.set(slot, (slots.get(slot) ?? 0) + 1);
  }
  return {
    layout: text,
    times: histogram(unixMs.data, layout.tickMs),
    slotFields,
    slotCount: slots.size,
    slots: [...slots]
      .sort((a, b) => b[1] - a[1])
      .slice(0, CHARTED_SLOTS)
      .sort((a, b) => a[0].localeCompare(b[0], "en", { numeric: true })),
    findings: JSON.parse(call(() => auditIds(ids, lines, text, Date.now(), MAX_LISTED))),
  };
}
