// RFC 3339 timestamps at millisecond precision.

import { Column, type ColumnLike, type ColumnOptions } from "./column.js";
import {
  encoder,
  type Instant,
  tagOf,
  toFlag,
  toOptions,
  toText,
  toUnixMs,
  wrongType,
} from "./convert.js";
import { core, nearDesk, newBuffer } from "./core.js";
import { Rows } from "./rows.js";
import { TextRows } from "./text-rows.js";

/** Options of the timestamp parsers. */
export interface ParseOptions {
  /** Accept only what `formatTimestamp` writes. */
  readonly strict?: boolean | undefined;
}

const CANONICAL_BYTES = 24;

/** One call makes one flat string. */
function readCanonical(b: Uint8Array, at: number): string {
  // biome-ignore format: a table
  return String.fromCharCode(
    b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5],
    b[at + 6], b[at + 7], b[at + 8], b[at + 9], b[at + 10], b[at + 11],
    b[at + 12], b[at + 13], b[at + 14], b[at + 15], b[at + 16], b[at + 17],
    b[at + 18], b[at + 19], b[at + 20], b[at + 21], b[at + 22], b[at + 23],
  );
}

function toBytes(value: unknown): Uint8Array {
  if (tagOf(value) === "Uint8Array") return value as Uint8Array;
  throw wrongType("a timestamp", "a string or a Uint8Array", value);
}

/** Writes the canonical 24 characters, such as `2025-03-04T05:06:07.120Z`. */
export function formatTimestamp(time: Instant): string {
  const unixMs = toUnixMs(time, "the time");
  const desk = nearDesk();
  desk.check(desk.direct.formatOne(desk.argument, unixMs));
  return readCanonical(desk.views.text, 0);
}

/** Reads RFC 3339 text as Unix milliseconds. A finer time is floored. */
export function parseTimestamp(text: string | Uint8Array, options?: ParseOptions): number {
  const strict = options !== undefined && toFlag(toOptions(options, ["strict"]).strict, "strict");
  const desk = nearDesk();
  const length = typeof text === "string" ? desk.writeAscii(text) : desk.writeBytes(toBytes(text));
  if (length >= 0) return desk.check(desk.direct.parseOne(desk.argument, length, strict ? 1 : 0));
  const bytes = typeof text === "string" ? encoder.encode(toText(text, "a timestamp")) : text;
  return core.parseTimestamp(bytes, strict);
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
  const rows = new Rows(times, toOptions(options, ["errors"]).errors);
  const data = times instanceof Column ? times.data : times;
  const floats = tagOf(data) === "Float64Array" ? (data as Float64Array) : undefined;
  const converted = new Float64Array(rows.room);
  const out = new Uint8Array(newBuffer(rows.length * CANONICAL_BYTES));
  while (rows.next()) {
    const piece = floats?.subarray(rows.first, rows.end);
    if (piece && areWhole(piece)) {
      rows.write(piece);
    } else {
      rows.convert((time, index) => {
        converted[index] = toUnixMs(time, "the time");
      });
      rows.write(converted);
    }
    const { buffer, byteOffset } = rows.cross(core.formatPiece).output;
    const texts = new Uint8Array(buffer, byteOffset, rows.count * CANONICAL_BYTES);
    out.set(texts, rows.first * CANONICAL_BYTES);
  }
  return new Column(out, rows, (row) => readCanonical(out, row * CANONICAL_BYTES));
}

/** Parses a column, to Unix milliseconds. */
export function parseTimestamps(
  texts: ColumnLike<string | Uint8Array>,
  options?: ParseOptions & ColumnOptions,
): Column<number, Float64Array> {
  const { strict, errors } = toOptions(options, ["strict", "errors"]);
  const isStrict = toFlag(strict, "strict");
  const rows = new TextRows(texts, errors);
  const out = new Float64Array(newBuffer(rows.length * 8));
  while (rows.next()) {
    rows.collect(out, rows.cross(core.parsePiece, ...rows.pack(), isStrict).times);
  }
  return rows.numbers(out);
}
