import { type Integer, toSafeNumber } from "./convert.js";
import { type FlakelineError, fromFailure } from "./error.js";
import { type Layout, toLayoutText } from "./layout.js";
import { toPairs, withStoreVariable } from "./options.js";
import { native } from "./platform.js";
import { ID_OPTIONS, type IdOptions } from "./tables.js";

/** Options of `listSlots`. */
export type SlotOptions = Pick<IdOptions, "store" | "pool" | "timeoutMs">;

/** One record of a pool. */
export interface SlotStatus {
  /** It is a `bigint` only above 2^53−1. */
  readonly slot: Integer;
  /** The `clock_sequence` value, or 0 if the layout has no such field. Each has its own record. */
  readonly clockSequence: number;
  /** The host and process that hold it, if any do. */
  readonly holder: string | null;
  /** When the lease runs out, in Unix milliseconds. A file's lock lasts as long as its process. */
  readonly expiresAt: number | null;
  /** No ID of this slot has a later time, in Unix milliseconds. */
  readonly ceiling: number | null;
  /** Why the record cannot be read, if it cannot. Generators leave such a slot alone. */
  readonly damage: FlakelineError | null;
}

/** Every slot that has been used in a pool. It blocks its thread until the store answers. */
export function listSlots(layout: Layout, options?: SlotOptions): SlotStatus[] {
  const glue = native();
  const { store, pool, timeoutMs } = ID_OPTIONS;
  const text = toLayoutText(layout);
  const settings = withStoreVariable(toPairs(options, { store, pool, timeoutMs }, []));
  return glue.listSlots(text, ...settings).map((status) => ({
    ...status,
    slot: toSafeNumber(status.slot),
    damage: status.damage === null ? null : fromFailure(status.damage),
  }));
}
