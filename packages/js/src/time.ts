// RFC 3339 timestamps at millisecond precision.

import { core, start } from "#core/time";
import { readTimestamp } from "./ascii.js";
import { Column, type ColumnLike, type ColumnOptions } from "./column.js";
import { ColumnCall } from "./column-call.js";
import { TextColumnCall } from "./column-text.js";
import { type Instant, tagOf, toFlag, toOptions, toUnixMs, wrongType } from "./convert.js";
import { FastPath } from "./fast-path.js";
import { newBuffer } from "./platform.js";

/** Options of the timestamp parsers. */
export interface ParseOptions {
  /** Accept only what `formatTimestamp` writes. */
  readonly strict?: boolean | undefined;
}

const CANONICAL_BYTES = 24;

const fastPath = new FastPath(core, start);

function checkBytes(value: unknown): Uint8Array {
  if (tagOf(value) === "Uint8Array") return value as Uint8Array;
  throw wrongType("a timestamp", "a string or a Uint8Array", value);
}

/** Writes the canonical 24 characters, such as `2025-03-04T05:06:07.120Z`. */
export function formatTimestamp(time: Instant): string {
  return fastPath.formatTimestamp(toUnixMs(time, "the time"));
}

/** Reads RFC 3339 text as Unix milliseconds. A finer time is floored. */
export function parseTimestamp(text: string | Uint8Array, options?: ParseOptions): number {
  const strict = options !== undefined && toFlag(toOptions(options, ["strict"]).strict, "strict");
  return fastPath.parseTimestamp(typeof text === "string" ? text : checkBytes(text), strict);
}

function areWhole(times: Float64Array): boolean {
  for (let row = 0; row < times.length; row++) if (!Number.isInteger(times[row])) return false;
  return true;
}

/** Formats a column. Its `data` has 24 ASCII bytes for each row. */
export function formatTimestamps(
  times: ColumnLike<Instant>,
  options?: ColumnOptions,
): Column<string, Uint8Array> {
  const call = new ColumnCall(times, toOptions(options, ["errors"]).errors);
  const data = times instanceof Column ? times.data : times;
  const floats = tagOf(data) === "Float64Array" ? (data as Float64Array) : undefined;
  const converted = new Float64Array(call.maxCount);
  const out = new Uint8Array(newBuffer(call.length * CANONICAL_BYTES));
  while (call.next()) {
    let chunk = floats && call.chunkOf(floats);
    if (!chunk || !areWhole(chunk)) {
      call.convert((time, index) => {
        converted[index] = toUnixMs(time, "the time");
      });
      chunk = converted.subarray(0, call.count);
    }
    call.cross(core.formatChunk, chunk, call.output(out, CANONICAL_BYTES));
  }
  return new Column(out, call, (row) => readTimestamp(out, row * CANONICAL_BYTES));
}

/** Parses a column, to Unix milliseconds. */
export function parseTimestamps(
  texts: ColumnLike<string | Uint8Array>,
  options?: ParseOptions & ColumnOptions,
): Column<number, Float64Array> {
  const { strict, errors } = toOptions(options, ["strict", "errors"]);
  const isStrict = toFlag(strict, "strict");
  const call = new TextColumnCall(texts, errors);
  const out = new Float64Array(newBuffer(call.length * 8));
  while (call.next()) {
    call.cross(core.parseChunk, ...call.pack(), isStrict, call.output(out));
  }
  return call.numbers(out);
}
