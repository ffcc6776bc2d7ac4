// The generators' options, and the checks that they pass before crossing.

import type { NativeClock, Settings } from "./backend/native.js";
import {
  type Integer,
  type Integers,
  toEntries,
  toInteger,
  toOptions,
  toText,
  wrongType,
} from "./convert.js";
import { refusal } from "./core.js";
import { ManualClock, TWIN } from "./manual-clock.js";

/** What to do when the clock steps back: fail, count on from the last tick, or take another slot. */
export type OnRollback = "refuse" | "hold" | "switch";

/** Options of an `IdGenerator`. Give at most one of `slot`, `slots` and `fields`; files need one. */
export interface IdGeneratorOptions {
  /** Lease only this slot. */
  readonly slot?: Integer | undefined;
  /** Lease only a slot in this inclusive range. */
  readonly slots?: readonly [first: Integer, last: Integer] | undefined;
  /** Lease only a slot whose fields have these values. */
  readonly fields?: Integers | undefined;
  /** The store's URL, or else `FLAKELINE_STORE`. With neither, only a `slot` opens, on local files. */
  readonly store?: string | undefined;
  /** The pool's name. By default all layouts that can make the same IDs share one pool. */
  readonly pool?: string | undefined;
  /** Read this instead of the system's clock. */
  readonly clock?: ManualClock | undefined;
  /** What to do when the clock steps back by more than `maxWaitMs`. `"refuse"` by default. */
  readonly onRollback?: OnRollback | undefined;
  /** The largest step back that is simply waited out. 5 by default. */
  readonly maxWaitMs?: Integer | undefined;
  /** How far ahead of the clock `"hold"` may count. 60,000 by default. */
  readonly maxLeadMs?: Integer | undefined;
  /** How far ahead of the store's clock the wall clock may be. 60,000 by default. */
  readonly maxSkewMs?: Integer | undefined;
  /** How far ahead each renewal reserves. 10,000 by default, or 2,000 for files. */
  readonly windowMs?: Integer | undefined;
  /** How long a server keeps the slot of a holder that has gone silent. 20,000 by default. */
  readonly leaseMs?: Integer | undefined;
  /** The limit on one connection attempt or request. 3,000 by default. */
  readonly timeoutMs?: Integer | undefined;
  /** How long to wait for a slot and its floor. The lease, the window and a tick by default. */
  readonly openTimeoutMs?: Integer | undefined;
}

/** Options of a `SegmentGenerator`. */
export interface SegmentGeneratorOptions {
  /** The store's URL, or else `FLAKELINE_STORE`. One of the two is needed. */
  readonly store?: string | undefined;
  /** No number is below this. It raises a counter and never lowers one. 1 by default. */
  readonly start?: Integer | undefined;
  /** The first and smallest size of a block. 1,000 by default. */
  readonly step?: Integer | undefined;
  /** The size up to which blocks grow with the rate. 1,000,000 by default. */
  readonly maxStep?: Integer | undefined;
  /** The limit on one connection attempt or request. 3,000 by default. */
  readonly timeoutMs?: Integer | undefined;
}

/** What is used of an `AbortSignal`, so that these types need neither Node's nor the DOM's. */
export interface Signal {
  throwIfAborted(): void;
}

/** Options of the asynchronous calls. */
export interface AsyncOptions {
  /** An `AbortSignal`. Aborting it ends the wait, and the call rejects with its reason. */
  readonly signal?: Signal | undefined;
}

/** Checks one option, and gives it the form in which it crosses. */
type Convert = (value: unknown, name: string) => unknown;

/** @internal The addon turns a `bigint` that is too large into a value that the core refuses. */
export function toUnsigned(value: unknown, name: string): bigint {
  if (toInteger(value, name) < 0) throw refusal("argument_invalid");
  return BigInt(value as Integer);
}

/** For what becomes part of an ID, where a number above 2^53 may not be the one that was meant. */
function toExact(value: unknown, name: string): bigint {
  const exact = toUnsigned(value, name);
  if (typeof value === "number" && !Number.isSafeInteger(value)) throw refusal("id_lost_precision");
  return exact;
}

function toRange(value: unknown, name: string): bigint[] {
  if (!Array.isArray(value) || value.length !== 2) throw wrongType(name, "[first, last]", value);
  return Array.from(value, (slot) => toExact(slot, "a slot"));
}

function toFields(value: unknown, name: string): [string, number][] {
  const [names, values] = toEntries(value, name, (item) => toInteger(item, "a field's value"));
  return names.map((field, index) => [field, values[index]]);
}

function toTwin(value: unknown): NativeClock {
  if (value instanceof ManualClock) return value[TWIN]();
  throw wrongType("the clock", "a ManualClock", value);
}

const ID_OPTIONS: Record<keyof IdGeneratorOptions, Convert> = {
  slot: toExact,
  slots: toRange,
  fields: toFields,
  store: toText,
  pool: toText,
  clock: toTwin,
  onRollback: toText,
  maxWaitMs: toUnsigned,
  maxLeadMs: toUnsigned,
  maxSkewMs: toUnsigned,
  windowMs: toUnsigned,
  leaseMs: toUnsigned,
  timeoutMs: toUnsigned,
  openTimeoutMs: toUnsigned,
};

const SEGMENT_OPTIONS: Record<keyof SegmentGeneratorOptions, Convert> = {
  store: toText,
  start: toExact,
  step: toUnsigned,
  maxStep: toUnsigned,
  timeoutMs: toUnsigned,
};

function toSettings(
  options: object | undefined,
  known: Record<string, Convert>,
  isAsync: boolean,
): Settings {
  const names = [...Object.keys(known), ...(isAsync ? ["signal"] : [])];
  if (isSignal(options)) throw wrongType("the options", "{ signal }", options);
  const given = toOptions(options, names) as Settings;
  const entries = Object.entries(known).map(([name, convert]) => {
    const value = given[name];
    return [name, value === undefined ? undefined : convert(value, name)];
  });
  // In a worker thread and under Jest, `process.env` is a copy that the addon cannot see.
  return { ...Object.fromEntries(entries), storeVariable: globalThis.process.env.FLAKELINE_STORE };
}

/** @internal */
export function toIdSettings(options: object | undefined, isAsync: boolean): Settings {
  return toSettings(options, ID_OPTIONS, isAsync);
}

/** @internal */
export function toSegmentSettings(options: object | undefined, isAsync: boolean): Settings {
  return toSettings(options, SEGMENT_OPTIONS, isAsync);
}

/** @internal */
export function toSignal(options: AsyncOptions | undefined): Signal | undefined {
  if (options === undefined) return undefined;
  if (isSignal(options)) throw wrongType("the options", "{ signal }", options);
  const { signal } = toOptions(options, ["signal"]);
  if (signal !== undefined && !isSignal(signal))
    throw wrongType("signal", "an AbortSignal", signal);
  return signal;
}

/** @internal Throws the signal's reason if it is already aborted. */
export function toLiveSignal(options: AsyncOptions | undefined): Signal | undefined {
  const signal = toSignal(options);
  signal?.throwIfAborted();
  return signal;
}

function isSignal(value: unknown): boolean {
  return typeof (value as Signal | null)?.throwIfAborted === "function";
}
