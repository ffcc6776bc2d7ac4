import type { ColumnLike, ColumnOptions } from "./column.js";
import {
  type IdLike,
  type Instant,
  type Integer,
  type Integers,
  placeId,
  toEntries,
  toFlag,
  toInteger,
  toOptions,
  toText,
  toUnixMs,
} from "./convert.js";
import { core, coreDesk, nearDesk } from "./core.js";
import { type DecodedColumns, newArrays, reusedArrays } from "./decoded-columns.js";
import { IdRows } from "./id-rows.js";
import { Parts } from "./parts.js";

/** What a layout can hold. */
export interface Capacity {
  /** How many values the fields but `time`, `sequence` and `clock_sequence` have together. */
  readonly slots: bigint;
  /** How many IDs one slot has in one tick. */
  readonly idsPerTick: number;
  /** The first Unix millisecond after the layout's life. */
  readonly expiresAtMs: number;
  /** The first Unix millisecond whose IDs may not fit a `number`. */
  readonly jsSafeUntilMs: number;
}

/** The parts of an ID other than its time. */
export interface ComposeOptions {
  /** 0 by default. */
  readonly sequence?: Integer | undefined;
  /** Every field but `time` and `sequence`. */
  readonly fields?: Integers | undefined;
}

/** Options of `Layout.bounds`. */
export interface BoundsOptions {
  /** Go up to 2^64−1, instead of the 2^63−1 that fits a BIGINT. */
  readonly unsigned?: boolean | undefined;
}

/** Options of `Layout.decodeMany`. */
export interface DecodeOptions extends ColumnOptions {
  /** An earlier result, at least as long, whose arrays are overwritten in place of making new ones. */
  readonly into?: DecodedColumns | undefined;
}

/** A database or engine that `Layout.sql` writes for. */
export type Dialect = "postgres" | "duckdb" | "spark";

/** How an ID's bits are divided. */
export class Layout {
  /** The canonical text. An own property, so that layouts print and compare by it. */
  private readonly text: string;
  readonly #fieldNames: readonly string[];

  /**
   * Reads a preset's name, such as `discord`, or text such as
   * `epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12`.
   */
  constructor(text: string) {
    this.text = core.layoutText(toText(text, "a layout"));
    this.#fieldNames = core.layoutFields(this.text);
    Object.freeze(this);
  }

  /** How many slots and IDs the layout has, and how long it lasts. */
  get capacity(): Capacity {
    const [idsPerTick, expiresAtMs, jsSafeUntilMs] = core.layoutLimits(this.text);
    return { slots: core.layoutSlots(this.text), idsPerTick, expiresAtMs, jsSafeUntilMs };
  }

  /** Splits an ID into its parts. Bits above the layout's width are refused. */
  decode(id: IdLike): Parts {
    const desk = nearDesk();
    desk.use(this, this.text);
    const unixMs = desk.check(desk.direct.decodeOne(desk.argument, placeId(desk, id)));
    const { id: cell, values } = desk.views;
    const value = typeof id === "bigint" ? id : cell[0];
    return new Parts(value, unixMs, values[0], toFields(this.#fieldNames, values));
  }

  /** Decodes a column. A `BigUint64Array` or `BigInt64Array` needs no conversion. */
  decodeMany(ids: ColumnLike<IdLike>, options?: DecodeOptions): DecodedColumns {
    const { errors, into } = toOptions(options, ["errors", "into"]);
    const rows = new IdRows(ids, errors);
    const names = this.#fieldNames;
    const [unixMs, columns] =
      into !== undefined ? reusedArrays(into, names, rows.length) : newArrays(names, rows.length);
    while (rows.next()) {
      rows.place();
      coreDesk.use(this, this.text);
      const { times, output } = rows.cross(core.decodePiece, rows.signed);
      rows.collect(unixMs, times);
      for (const [index, column] of columns.entries()) rows.collect(column, output, index);
    }
    const [sequence, ...fields] = columns.map((column) => rows.numbers(column));
    return {
      unixMs: rows.numbers(unixMs),
      sequence,
      fields: Object.fromEntries(names.map((name, index) => [name, fields[index]])),
      errors: rows.errors,
    };
  }

  /**
   * A select list that decodes `column` into `unix_ms`, `timestamp`, `sequence` and each field.
   * The column's name is quoted.
   */
  sql(column: string, dialect: Dialect): string {
    return core.layoutSql(this.text, toText(column, "the column"), toText(dialect, "the dialect"));
  }

  /** Builds the ID of a time, floored to the tick. */
  compose(time: Instant, options?: ComposeOptions): bigint {
    const { sequence = 0, fields = {} } =
      options instanceof Parts ? options : toOptions(options, ["sequence", "fields"]);
    return core.compose(
      this.text,
      toUnixMs(time, "the time"),
      toInteger(sequence, "the sequence"),
      ...toEntries(fields, "the fields", (value) => toInteger(value, "a field's value")),
    );
  }

  /** The first and last ID whose time is in `[start, end)`, or `null` if there is none. */
  bounds(
    start: Instant,
    end: Instant,
    options?: BoundsOptions,
  ): [first: bigint, last: bigint] | null {
    const unsigned = toFlag(toOptions(options, ["unsigned"]).unsigned, "unsigned");
    const ids = core.bounds(
      this.text,
      toUnixMs(start, "the start"),
      toUnixMs(end, "the end"),
      unsigned,
    );
    return ids.length ? [ids[0], ids[1]] : null;
  }

  /** Whether both have the same canonical text. */
  equals(other: Layout): boolean {
    return other instanceof Layout && this.text === other.text;
  }

  /** The canonical text: always expanded, with the tick in milliseconds. */
  toString(): string {
    return this.text;
  }

  /** The canonical text. */
  toJSON(): string {
    return this.text;
  }
}

/** Names the values after the sequence. */
function toFields(names: readonly string[], values: Uint32Array): Record<string, number> {
  const fields: Record<string, number> = {};
  // A statement that always stores the same name is several times as fast as one in a loop.
  if (names.length > 0) fields[names[0]] = values[1];
  if (names.length > 1) fields[names[1]] = values[2];
  for (let index = 2; index < names.length; index++) fields[names[index]] = values[index + 1];
  return fields;
}
