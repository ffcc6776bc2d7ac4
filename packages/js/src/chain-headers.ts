// Headers in the forms that Kafka's clients use, and in the one that crosses.

import { type Bytes, tagOf, toText, toTextOrBytes, wrongType } from "./convert.js";
import { pack } from "./pack.js";

/** A header's name and bytes. */
export type Header = [name: string, value: Uint8Array | null];

/** A string counts as its UTF-8, and `undefined` as null. */
type Value = Uint8Array | string | null | undefined;

/** A list of `[name, value]` or of librdkafka's `{ [name]: value }`, or KafkaJS's object. */
export type HeadersLike =
  | readonly (readonly [name: string, value: Value])[]
  | readonly Readonly<Record<string, Value>>[]
  | Readonly<Record<string, Value | readonly Value[]>>
  | null
  | undefined;

/** Headers as KafkaJS's producer takes them. A repeated name has an array. */
export type KafkaJSHeaders = Record<string, Bytes | Bytes[]>;

/** Headers as node-rdkafka's and Confluent's librdkafka producers take them: an object for each. */
export type RdKafkaHeaders = Record<string, Bytes>[];

/** @internal A header whose types have been checked. */
export type Checked = readonly [name: string, value: Uint8Array | string | null];

/** @internal A copy of some headers, as bindings/js/src/chain.rs reads it. */
export type Packed = readonly [bytes: Uint8Array, offsets: Uint32Array, present: Uint8Array];

function toHeader(name: unknown, value: unknown = null): Checked {
  const text = toText(name, "a header's name");
  return [text, value === null ? null : toTextOrBytes(value, "a header's value")];
}

function fromItem(item: unknown): Checked {
  // An object with more members, such as `{ key, value }`, is not librdkafka's.
  const entries = tagOf(item) === "Object" ? Object.entries(item as object) : [];
  const pair = entries.length === 1 ? entries[0] : item;
  if (Array.isArray(pair) && pair.length === 2) return toHeader(pair[0], pair[1]);
  throw wrongType("a header", "[name, value] or { [name]: value }", item);
}

function fromObject(headers: object): Checked[] {
  const prototype = Object.getPrototypeOf(headers) ?? Object.prototype;
  const list: Checked[] = [];
  for (const [name, entry] of Object.entries(headers)) {
    const values = Array.isArray(entry) ? entry : [entry];
    // KafkaJS's consumer takes a name such as `constructor` or `__proto__` for a repeat, and puts
    // the member that objects inherit before the real value.
    const isInherited = name in prototype && values[0] === Reflect.get(prototype, name, headers);
    for (const value of isInherited ? values.slice(1) : values) list.push(toHeader(name, value));
  }
  return list;
}

/** @internal */
export function toHeaders(headers: unknown): Checked[] {
  if (headers === undefined || headers === null) return [];
  if (Array.isArray(headers)) return Array.from(headers, fromItem);
  if (tagOf(headers) === "Object") return fromObject(headers);
  throw wrongType("the headers", "an array or an object", headers);
}

/** @internal */
export function packHeaders(headers: readonly Checked[]): Packed {
  const items: (string | Uint8Array)[] = [];
  const present = new Uint8Array(headers.length);
  headers.forEach(([name, value], index) => {
    items.push(name, value ?? "");
    present[index] = Number(value !== null);
  });
  return [...pack(items), present];
}

/** @internal A new copy of one header's value. */
export function valueAt([bytes, offsets, present]: Packed, index: number): Uint8Array | null {
  return present[index] ? bytes.slice(offsets[2 * index + 1], offsets[2 * index + 2]) : null;
}

/** The clients' producers throw on null, and garble or refuse a Uint8Array that is not a Buffer. */
function toProducerValue(value: Uint8Array | null): Bytes {
  const bytes = value ?? new Uint8Array();
  return globalThis.Buffer?.from(bytes) ?? bytes.slice();
}

/** @internal */
export function toRdKafka(headers: readonly Header[]): RdKafkaHeaders {
  return headers.map(([name, value]) => ({ [name]: toProducerValue(value) }));
}

/** @internal */
export function toKafkaJS(headers: readonly Header[]): KafkaJSHeaders {
  const byName = new Map<string, Bytes[]>();
  for (const [name, value] of headers) {
    const values = byName.get(name) ?? [];
    values.push(toProducerValue(value));
    byName.set(name, values);
  }
  // Unlike assignment, this makes `__proto__` a property like any other.
  return Object.fromEntries(
    Array.from(byName, ([name, values]) => [name, values.length > 1 ? values : values[0]]),
  );
}
