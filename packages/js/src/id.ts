// What can be done with an ID without knowing its layout.

import type { Column, ColumnLike, ColumnOptions } from "./column.js";
import {
  type IdLike,
  type Instant,
  type Integer,
  placeId,
  toId,
  toInteger,
  toOptions,
  toText,
  toUnixMs,
} from "./convert.js";
import { core, nearDesk, newBuffer } from "./core.js";
import { IdRows } from "./id-rows.js";
import { Layout } from "./layout.js";
import type { Parts } from "./parts.js";
import { isColumn } from "./rows.js";

/** How an ID is written. */
export type Encoding = "decimal" | "hex" | "crockford32" | "base62" | "shortcode";

/** A preset under which an ID has a plausible time. */
export interface Guess {
  /** The preset's name. */
  readonly preset: string;
  /** The ID as that preset decodes it. */
  readonly parts: Parts;
}

/** Options of `guessLayouts`. */
export interface GuessOptions {
  /** The latest plausible time. The system's clock by default. */
  readonly now?: Instant | undefined;
}

/** Each preset that dates an ID between its launch and now. This never picks one. */
export function guessLayouts(id: IdLike, options?: GuessOptions): Guess[] {
  const value = toId(id);
  const { now = Date.now() } = toOptions(options, ["now"]);
  return core
    .guessLayouts(value, toUnixMs(now, "now"))
    .map((preset) => ({ preset, parts: new Layout(preset).decode(value) }));
}

/** Writes an ID. */
export function formatId(id: IdLike, encoding: Encoding = "decimal"): string {
  return core.formatId(toId(id), toText(encoding, "the encoding"));
}

/** Reads an ID. Nothing is masked, wrapped or rounded. */
export function parseId(text: string, encoding: Encoding = "decimal"): bigint {
  if (encoding === "decimal" && typeof text === "string") return toId(text);
  return core.parseId(toText(text, "an ID's text"), toText(encoding, "the encoding"));
}

/** Places an ID evenly in one of `count` shards, for 1 ≤ `count` < 2^31. */
export function shard(id: IdLike, count: Integer): number;
/** Places each ID of a column in one of `count` shards. */
export function shard(
  ids: ColumnLike<IdLike>,
  count: Integer,
  options?: ColumnOptions,
): Column<number, Uint32Array>;
export function shard(
  id: IdLike | ColumnLike<IdLike>,
  count: Integer,
  options?: ColumnOptions,
): number | Column<number, Uint32Array> {
  const among = toInteger(count, "the shard count");
  if (typeof id === "object" && isColumn(id)) return shardMany(id, among, options);
  const desk = nearDesk();
  return desk.check(desk.direct.shardOne(desk.argument, placeId(desk, id), among));
}

function shardMany(
  ids: ColumnLike<unknown>,
  count: number,
  options: ColumnOptions | undefined,
): Column<number, Uint32Array> {
  const rows = new IdRows(ids, toOptions(options, ["errors"]).errors);
  const shards = new Uint32Array(newBuffer(rows.length * 4));
  while (rows.next()) {
    rows.place();
    rows.collect(shards, rows.cross(core.shardPiece, rows.signed, count).output);
  }
  return rows.numbers(shards);
}
