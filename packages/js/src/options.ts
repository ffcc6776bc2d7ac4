// The checks that options of a store pass before crossing.

import type { Pairs, StoreSettings } from "./backend/native.js";
import { type Integer, toInteger, toOptions, toText, wrongType } from "./convert.js";
import { refusal } from "./error.js";
import { isSignal } from "./signal.js";

/** @internal Each option's name in Rust and its type, by its name here. */
export type OptionTable = Readonly<Record<string, readonly [string, "number" | "text"]>>;

/** These become part of an ID. */
const EXACT = ["slot", "start"];

/** @internal The addon turns a `bigint` that is too large into a value that the core refuses. */
export function toUnsigned(value: unknown, name: string): bigint {
  if (toInteger(value, name) < 0) throw refusal("argument_invalid");
  return BigInt(value as Integer);
}

/** @internal Refuses a number above 2^53, which may not be the one that was meant. */
export function toExact(value: unknown, name: string): bigint {
  const exact = toUnsigned(value, name);
  if (typeof value === "number" && !Number.isSafeInteger(value)) throw refusal("id_lost_precision");
  return exact;
}

/** @internal The options that are in `table`. `others` names those that the caller reads itself. */
export function toPairs(options: object | undefined, table: OptionTable, others: string[]): Pairs {
  if (isSignal(options)) throw wrongType("the options", "{ signal }", options);
  const given = toOptions(options as Record<string, unknown>, [...Object.keys(table), ...others]);
  const pairs: Pairs = [];
  for (const [name, [rustName, type]] of Object.entries(table)) {
    const convert = type === "text" ? toText : EXACT.includes(name) ? toExact : toUnsigned;
    if (given[name] !== undefined) pairs.push([rustName, convert(given[name], name)]);
  }
  return pairs;
}

/** @internal In a worker thread and under Jest, `process.env` is a copy that the addon cannot see. */
export function withStoreVariable(pairs: Pairs): StoreSettings {
  return [pairs, globalThis.process.env.FLAKELINE_STORE];
}
