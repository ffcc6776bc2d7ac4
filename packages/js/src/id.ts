// What can be done with an ID without knowing its layout.

import { core } from "#core/id";
import type { Column, ColumnLike, ColumnOptions } from "./column.js";
import { isColumn } from "./column-call.js";
import { IdColumnCall } from "./column-ids.js";
import {
  type IdLike,
  type Instant,
  type Integer,
  toInteger,
  toOptions,
  toText,
  toUnixMs,
} from "./convert.js";
import { fastPath, toId } from "./id-convert.js";
import { Layout } from "./layout.js";
import type { Parts } from "./parts.js";
import { newBuffer } from "./platform.js";
import type { Encoding } from "./tables.js";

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
  return fastPath.shard(toId(id), among);
}

function shardMany(
  ids: ColumnLike<unknown>,
  count: number,
  options: ColumnOptions | undefined,
): Column<number, Uint32Array> {
  const call = new IdColumnCall(ids, toOptions(options, ["errors"]).errors);
  const shards = new Uint32Array(newBuffer(call.length * 4));
  while (call.next()) {
    call.cross(core.shardChunk, call.ids(), call.signed, count, call.output(shards));
  }
  return call.numbers(shards);
}
