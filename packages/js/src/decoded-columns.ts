// The arrays that a column of IDs is decoded into.

import { type BadRow, Column } from "./column.js";
import { tagOf, wrongType } from "./convert.js";
import { refusal } from "./error.js";
import { newBuffer } from "./platform.js";

/** A column of IDs, decoded. */
export interface DecodedColumns {
  readonly unixMs: Column<number, Float64Array>;
  readonly sequence: Column<number, Uint32Array>;
  readonly fields: Readonly<Record<string, Column<number, Uint32Array>>>;
  /** The rows that `{ errors: "null" }` nulled, in order. */
  readonly errors: readonly BadRow[];
}

type Arrays = [unixMs: Float64Array, values: Uint32Array[]];

/** @internal For the times, and for the sequences and each named field. */
export function newArrays(names: readonly string[], length: number): Arrays {
  const values = ["sequence", ...names].map(() => new Uint32Array(newBuffer(length * 4)));
  return [new Float64Array(newBuffer(length * 8)), values];
}

/** @internal The same, from the start of an earlier result's. */
export function reusedArrays(
  into: DecodedColumns,
  names: readonly string[],
  length: number,
): Arrays {
  const reuse = <Data extends Float64Array | Uint32Array>(
    column: Column<number, Data>,
    tag: string,
  ) => {
    if (!(column instanceof Column) || tagOf(column.data) !== tag) {
      throw wrongType("into", "a result of this layout's decodeMany", into);
    }
    if (column.data.length < length) throw refusal("buffer_too_small");
    return column.data.subarray(0, length) as Data;
  };
  const values = [into?.sequence, ...names.map((name) => into?.fields?.[name])];
  return [
    reuse(into?.unixMs, "Float64Array"),
    values.map((column) => reuse(column, "Uint32Array")),
  ];
}
