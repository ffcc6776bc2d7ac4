// Telling repeated and reordered events from new ones, and where Kafka puts a key.

import { core } from "#core/order";
import {
  type Integer,
  tagOf,
  toEntries,
  toInteger,
  toOptions,
  toText,
  toTextOrBytes,
  wrongType,
} from "./convert.js";
import { refusal } from "./error.js";
import { pack } from "./pack.js";
import type { Partitioner, Verdict } from "./tables.js";

/** Each state's direct successors. A final state needs no entry. */
export type Edges =
  Readonly<Record<string, readonly string[]>> | ReadonlyMap<string, readonly string[]>;

/** Text, bytes, or a `bigint` or safe integer from 0 up, which counts as its decimal text. */
export type KeyPart = string | Uint8Array | Integer;

/** Options of `checkVersion`. */
export interface VersionOptions {
  /** The version of a key's first event. 1 by default. */
  readonly first?: Integer | undefined;
}

/** States, and which may directly follow which. It has at most 256 states, and no cycles. */
export class Lifecycle {
  /** The core's table. An own property, so that lifecycles compare by it. */
  private readonly table: Uint8Array;

  /** A lifecycle from each state's direct successors. */
  constructor(edges: Edges) {
    const successors: string[] = [];
    const [states, counts] = toEntries(edges, "the edges", (next) => {
      if (!Array.isArray(next)) throw wrongType("a state's successors", "an array", next);
      for (const state of next) successors.push(toText(state, "a state"));
      return next.length;
    });
    this.table = Uint8Array.from(core.lifecycleTable(states, counts, successors));
    Object.freeze(this);
  }

  /** Judges an event. `current` is absent before any has been applied, which precedes the roots. */
  check(current: string | null | undefined, incoming: string): Verdict {
    const last = current === undefined || current === null ? undefined : toText(current, "a state");
    return core.lifecycleCheck(this.table, last, toText(incoming, "a state")) as Verdict;
  }
}

/** A number above 2^53−1 may not be the one that was meant. */
function isExact(value: unknown): value is Integer {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

function toVersion(value: unknown): bigint {
  if (!isExact(value)) throw wrongType("a version", "a bigint or a safe integer", value);
  const version = BigInt(value);
  if (BigInt.asUintN(64, version) !== version) throw refusal("version_invalid");
  return version;
}

/** Judges an event by a counter that each key raises by one. `current` is absent before any. */
export function checkVersion(
  current: Integer | null | undefined,
  incoming: Integer,
  options?: VersionOptions,
): Verdict {
  const { first = 1 } = toOptions(options, ["first"]);
  const last = current === undefined || current === null ? undefined : toVersion(current);
  return core.checkVersion(last, toVersion(incoming), toVersion(first)) as Verdict;
}

function toKeyPart(part: unknown): string | Uint8Array {
  if (typeof part === "string") return toText(part, "a key's part");
  if (tagOf(part) === "Uint8Array") return part as Uint8Array;
  if (!isExact(part)) {
    throw wrongType("a key's part", "a string, a Uint8Array, a bigint or a safe integer", part);
  }
  if (part < 0) throw refusal("key_part_negative");
  return String(part);
}

/** The UUID that these parts always give, in every language. */
export function idempotencyKey(...parts: readonly KeyPart[]): string {
  return core.idempotencyKey(...pack(parts.map(toKeyPart)));
}

/** The partition that a producer puts `key` in, among `count`, for 1 ≤ `count` < 2^31. */
export function partition(
  key: string | Uint8Array,
  count: Integer,
  partitioner: Partitioner,
): number {
  const [bytes] = pack([toTextOrBytes(key, "the key")]);
  const among = toInteger(count, "the partition count");
  return core.partition(bytes, among, toText(partitioner, "the partitioner"));
}
