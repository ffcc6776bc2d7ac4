import { core } from "#core/id";
import type { ColumnLike, ColumnOptions } from "./column.js";
import { IdColumnCall } from "./column-ids.js";
import {
  type IdLike,
  type Instant,
  type Integer,
  type Integers,
  toEntries,
  toFlag,
  toInteger,
  toOptions,
  toText,
  toUnixMs,
  wrongType,
} from "./convert.js";
import { type DecodedColumns, newArrays, reusedArrays } from "./decoded-columns.js";
import { refusal } from "./error.js";
import { toId } from "./id-convert.js";
import { Decoder, type Field } from "./layout-decoder.js";
import { Parts } from "./parts.js";
import type { Dialect } from "./tables.js";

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

type Parsed = [
  text: string,
  epochMs: number,
  tickMs: number,
  lastId: string,
  [string, number, number][],
];

/** The names of the well-known layouts. */
export function presets(): string[] {
  return core.presets();
}

/** How an ID's bits are divided. */
export class Layout {
  /** The canonical text. An own property, so that layouts print and compare by it. */
  private readonly text: string;
  readonly #decoder: Decoder;

  /**
   * Reads a preset's name, such as `discord`, or text such as
   * `epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:10,sequence:12`.
   */
  constructor(text: string) {
    const json = core.layoutParse(toText(text, "a layout"));
    const [canonical, epochMs, tickMs, lastId, rows]: Parsed = JSON.parse(json);
    const fields = rows.map(([name, bits, shift]) => Object.freeze({ name, bits, shift }));
    this.text = canonical;
    this.#decoder = new Decoder(epochMs, tickMs, BigInt(lastId), Object.freeze(fields));
    Object.freeze(this);
  }

  /** The time of tick 0, in Unix milliseconds. */
  get epochMs(): number {
    return this.#decoder.epochMs;
  }

  /** The length of one tick. */
  get tickMs(): number {
    return this.#decoder.tickMs;
  }

  /** Every field, from the most significant. The first is `time`. */
  get fields(): readonly Field[] {
    return this.#decoder.fields;
  }

  /** How many slots and IDs the layout has, and how long it lasts. */
  get capacity(): Capacity {
    const [slots, idsPerTick, expiresAtMs, jsSafeUntilMs] = core.layoutCapacity(this.text);
    return { slots: BigInt(slots), idsPerTick, expiresAtMs, jsSafeUntilMs };
  }

  /** Splits an ID into its parts. Bits above the layout's width are refused. */
  decode(id: IdLike): Parts {
    const value = toId(id);
    return this.#decoder.decode(value) ?? this.#refuse(value);
  }

  /** Throws the core's error for an ID past the layout's last. */
  #refuse(id: bigint): never {
    core.layoutCheck(this.text, id);
    throw refusal("internal");
  }

  /** Decodes a column. A `BigUint64Array` or `BigInt64Array` needs no conversion. */
  decodeMany(ids: ColumnLike<IdLike>, options?: DecodeOptions): DecodedColumns {
    const { errors, into } = toOptions(options, ["errors", "into"]);
    const call = new IdColumnCall(ids, errors);
    const names = this.#decoder.named.map(({ name }) => name);
    const [unixMs, columns] =
      into !== undefined ? reusedArrays(into, names, call.length) : newArrays(names, call.length);
    while (call.next()) {
      const chunk = call.ids();
      const outputs = [unixMs, ...columns].map((column) => call.output(column));
      call.cross(core.decodeChunk, chunk, call.signed, this.text, outputs);
    }
    const [sequence, ...fields] = columns.map((column) => call.numbers(column));
    return {
      unixMs: call.numbers(unixMs),
      sequence,
      fields: Object.fromEntries(names.map((name, index) => [name, fields[index]])),
      errors: call.errors,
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

/** @internal */
export function toLayoutText(layout: unknown): string {
  if (layout instanceof Layout) return String(layout);
  throw wrongType("the layout", "a Layout", layout);
}
