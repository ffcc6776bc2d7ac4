import type { ErrorCode } from "./codes.js";
import type { Integer } from "./convert.js";

/** What a generator has done since it was opened. */
export interface Stats {
  /** Values taken, the gaps of failed calls included. */
  readonly issued: number;
  /** Times that the wall clock fell behind its highest reading. */
  readonly rollbacks: number;
  /** The farthest that it fell behind. */
  readonly maxRollbackMs: number;
  /** Time that calls spent waiting for the clock or the store. */
  readonly waitedMs: number;
  /** The highest sequence issued. */
  readonly sequencePeak: number;
  /** Ticks whose sequence ran out while more was wanted. */
  readonly sequenceExhaustions: number;
  /** Renewals acknowledged; for segments, blocks reserved. */
  readonly leaseRenewals: number;
  /** Times that a wanted slot was another's. */
  readonly leaseConflicts: number;
  /** Times that the store had given this generator's slot to another. */
  readonly leaseLosses: number;
  /** Requests for a lease or a block that the store failed, in the background too. */
  readonly renewalFailures: number;
  /** Why the latest request to the store brought nothing. It is `null` again once one succeeds. */
  readonly lastError: ErrorCode | null;
  /** How long IDs can still be issued without the store: 0 with no slot, and `null` for segments. */
  readonly headroomMs: number | null;
  /** Failed calls, by code. */
  readonly failures: Readonly<Partial<Record<ErrorCode, number>>>;
  /** The slot held now. It is a `bigint` only above 2^53−1. */
  readonly slot: Integer | null;
}
