// The generators' options, and the checks that they pass before crossing.

import type { IdSettings, StoreSettings } from "./backend/native.js";
import { type Integer, type Integers, toEntries, toInteger, wrongType } from "./convert.js";
import { type ManualClock, NATIVE_COPY, toManualClock } from "./manual-clock.js";
import { toExact, toPairs, withStoreVariable } from "./options.js";
import { ID_OPTIONS, type IdOptions, SEGMENT_OPTIONS, type SegmentOptions } from "./tables.js";

/** Options of an `IdGenerator`. Give at most one of `slot`, `slots` and `fields`; files need one. */
export interface IdGeneratorOptions extends IdOptions {
  /** Leases only a slot in this inclusive range. */
  readonly slots?: readonly [first: Integer, last: Integer] | undefined;
  /** Leases only a slot whose fields have these values. */
  readonly fields?: Integers | undefined;
  /** Reads this instead of the system's clock. */
  readonly clock?: ManualClock | undefined;
}

/** Options of a `SegmentGenerator`. */
export interface SegmentGeneratorOptions extends SegmentOptions {}

function toRange(value: unknown): bigint[] {
  if (!Array.isArray(value) || value.length !== 2) throw wrongType("slots", "[first, last]", value);
  return Array.from(value, (slot) => toExact(slot, "a slot"));
}

function toFields(value: unknown): [string, number][] {
  const [names, values] = toEntries(value, "fields", (item) => toInteger(item, "a field's value"));
  return names.map((field, index) => [field, values[index]]);
}

/** @internal `others` names the options that the caller reads itself. */
export function toIdSettings(
  options: IdGeneratorOptions | undefined,
  others: string[],
): IdSettings {
  const pairs = toPairs(options, ID_OPTIONS, ["slots", "fields", "clock", ...others]);
  const { slots, fields = {}, clock } = options ?? {};
  const range = slots === undefined ? undefined : toRange(slots);
  return [
    ...withStoreVariable(pairs),
    range,
    toFields(fields),
    toManualClock(clock)?.[NATIVE_COPY](),
  ];
}

/** @internal */
export function toSegmentSettings(options: object | undefined, others: string[]): StoreSettings {
  return withStoreVariable(toPairs(options, SEGMENT_OPTIONS, others));
}
