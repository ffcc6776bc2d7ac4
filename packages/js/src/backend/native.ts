// The functions of bindings/node, which only the addon has.

import type { Bytes } from "../convert.js";
import type { ClaimVerdict } from "../tables.js";

/** The addon, or why it did not load. */
export type Loaded = { readonly addon?: NativeGlue; readonly failure?: Error };

/** A generator inside the addon. */
export type Handle = { readonly external: "generator" };

/** A manual clock inside the addon. */
export type NativeClock = { readonly external: "clock" };

/** Options by their names in bindings/bridge/tables.toml. */
export type Pairs = [name: string, value: bigint | string][];

/** Options, and the value of `FLAKELINE_STORE`. */
export type StoreSettings = [options: Pairs, storeVariable: string | undefined];

/** Those, and the options that have shapes of their own. */
export type IdSettings = [
  ...StoreSettings,
  slots: bigint[] | undefined,
  fields: [string, number][],
  clock: NativeClock | undefined,
];

/** Numbers, or an error's code, by name. */
export type Named = [name: string, value: bigint | string | null][];

/** Open claims inside the addon. */
export type ClaimsHandle = { readonly external: "claims" };

/** A lock inside the addon. */
export type LockHandle = { readonly external: "lock" };

/** The number of a call under way, whose result is a `T`. */
export type Job<T> = number & { readonly result?: T };

type Ticket = [fence: bigint, leaseMs: bigint, keepMs: bigint, takenOver: boolean];

/** What the holder of a claim needs in order to change it. */
export type Held = [claims: ClaimsHandle, key: Uint8Array, ticket: Ticket];

export type Begun = [
  ClaimVerdict,
  Ticket | null,
  result: Bytes | null,
  retryAfterMs: number | null,
];

export interface NativeSlot {
  slot: bigint;
  clockSequence: number;
  holder: string | null;
  expiresAt: number | null;
  ceiling: number | null;
  damage: string | null;
}

export interface NativeGlue {
  mapPages(array: Uint8Array): void;

  generatorIds(layout: string, ...settings: IdSettings): Handle;
  generatorSegments(name: string, ...settings: StoreSettings): Handle;
  generatorFastPath(handle: Handle, cell: BigUint64Array): () => true | undefined;
  generatorPoll(handle: Handle, call: number, out: BigUint64Array): number | null;
  generatorWait(handle: Handle, call: number): void;
  generatorAbandon(handle: Handle, call: number): void;
  generatorClose(handle: Handle, block: boolean): boolean;
  generatorStats(handle: Handle): [stats: Named, failures: Named];
  checkTake(count: bigint): number;
  listSlots(layout: string, ...settings: StoreSettings): NativeSlot[];

  jobPoll<T>(job: Job<T>, block: boolean): [T] | [];
  jobWhenDone(job: Job<unknown>, callback: () => void): void;
  jobCancel(job: Job<unknown>): void;

  claimsOpen(name: string, ...settings: StoreSettings): Job<ClaimsHandle>;
  claimsClose(claims: ClaimsHandle): Job<void>;
  claimBegin(
    claims: ClaimsHandle,
    key: Uint8Array,
    fingerprint: Uint8Array,
    options: Pairs,
  ): Job<Begun>;
  claimFinish(...args: [...Held, result: Uint8Array]): Job<void>;
  claimExtend(...held: Held): Job<void>;
  claimAbandon(...held: Held): Job<void>;
  tokenIssue(claims: ClaimsHandle, ttlMs: bigint | undefined): Job<string>;
  tokenSpend(claims: ClaimsHandle, token: Uint8Array): Job<boolean>;
  lockTake(
    claims: ClaimsHandle,
    name: Uint8Array,
    options: Pairs,
  ): Job<[fence: number, LockHandle]>;
  lockHeld(lock: LockHandle): boolean;
  lockRelease(lock: LockHandle): Job<void> | null;

  clockNew(): NativeClock;
  clockSet(clock: NativeClock, unixMs: number): void;
  clockAdvance(clock: NativeClock, byNs: bigint, unixMs: number): void;
}
