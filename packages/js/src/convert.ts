// Checks on arguments. Both back ends would wrap, round or repair these values in silence.

import { refusal } from "./error.js";

/** An ID: a `bigint`, its decimal text, or a `number` that is a safe integer. */
export type IdLike = bigint | string | number;

/** A whole number. */
export type Integer = number | bigint;

/** Whole Unix milliseconds, or a `Date`. */
export type Instant = Integer | Date;

/** `Buffer` where Node's typings are loaded, without depending on them. */
export type Bytes = typeof globalThis extends {
  Buffer: { isBuffer(value: unknown): value is infer B };
}
  ? B
  : Uint8Array;

/** Whole numbers by name. */
export type Integers = Readonly<Record<string, Integer>> | ReadonlyMap<string, Integer>;

/** @internal */
export const encoder = new TextEncoder();

/** @internal The key of the method with which Node, Deno and Bun print an object. */
export const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");

/** @internal The third argument of that method. */
export type Inspect = (value: unknown, options: object) => string;

/** @internal The built-in type's name. Unlike `instanceof`, it works for another realm's objects. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** @internal */
export function wrongType(name: string, expected: string, value: unknown): TypeError {
  const given = typeof value === "number" ? value : tagOf(value).toLowerCase();
  return new TypeError(`${name} must be ${expected}, not ${given}`);
}

/** @internal */
export function toText(value: unknown, name: string): string {
  if (typeof value !== "string") throw wrongType(name, "a string", value);
  if (value.isWellFormed()) return value;
  const before = value.slice(0, value.search(/\p{Surrogate}/u));
  throw refusal("text_not_unicode", encoder.encode(before).length);
}

/** @internal */
export function toTextOrBytes(value: unknown, name: string): string | Uint8Array {
  if (typeof value === "string") return toText(value, name);
  if (tagOf(value) === "Uint8Array") return value as Uint8Array;
  throw wrongType(name, "a string or a Uint8Array", value);
}

/** @internal Bytes that the caller cannot change afterwards. Text counts as its UTF-8. */
export function toBytes(value: unknown, name: string): Uint8Array {
  const checked = toTextOrBytes(value, name);
  return typeof checked === "string" ? encoder.encode(checked) : new Uint8Array(checked);
}

/** @internal A result as a `number`, unless that would round it. */
export function toSafeNumber(value: bigint): Integer {
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

/** @internal A `bigint` is rounded only past 2^53, which is past every limit in the core. */
export function toInteger(value: unknown, name: string): number {
  if (Number.isInteger(value) || typeof value === "bigint") return Number(value);
  throw wrongType(name, "a whole number", value);
}

/** @internal A limit among the options. An absent one keeps the core's default. */
export function toLimit(value: unknown, name: string): number | undefined {
  if (value === undefined) return undefined;
  const limit = toInteger(value, name);
  if (limit < 0) throw refusal("argument_invalid");
  return limit;
}

/** @internal */
export function toUnixMs(value: unknown, name: string): number {
  const isDate = typeof value === "object" && tagOf(value) === "Date";
  const unixMs = isDate ? (value as Date).getTime() : value;
  if (Number.isInteger(unixMs) || typeof unixMs === "bigint") return Number(unixMs);
  throw wrongType(name, "whole Unix milliseconds or a valid Date", unixMs);
}

/** @internal An absent flag is false. */
export function toFlag(value: unknown, name: string): boolean {
  if (value === undefined || typeof value === "boolean") return value === true;
  throw wrongType(name, "a boolean", value);
}

/** @internal Refuses what would be ignored: a misspelt name, or `true` for `{ strict: true }`. */
export function toOptions<T extends object>(
  value: T | undefined,
  known: readonly string[],
): Partial<T> {
  if (value === undefined) return {};
  if (typeof value !== "object" || value === null)
    throw wrongType("the options", "an object", value);
  for (const name in value) {
    if (!known.includes(name) && value[name] !== undefined) {
      throw new TypeError(`${name} is not an option; use ${known.join(", ")}`);
    }
  }
  return value;
}

/** @internal Lets these methods be passed on without their object, as in `const f = ids.next`. */
export function bindMethods<T extends object>(object: T, names: readonly (keyof T)[]): void {
  for (const name of names) {
    const value = (object[name] as () => unknown).bind(object);
    Object.defineProperty(object, name, { value, writable: true, configurable: true });
  }
}

/** @internal Splits an object or a Map into names and values. */
export function toEntries(
  value: unknown,
  name: string,
  convert: (value: unknown) => number,
): [string[], Float64Array] {
  const tag = tagOf(value);
  if (tag !== "Object" && tag !== "Map") throw wrongType(name, "an object or a Map", value);
  const entries =
    tag === "Map" ? [...(value as Map<unknown, unknown>)] : Object.entries(value as object);
  const values = new Float64Array(entries.length);
  const names = entries.map(([key, item], index) => {
    const text = toText(key, `a name in ${name}`);
    values[index] = convert(item);
    return text;
  });
  return [names, values];
}
