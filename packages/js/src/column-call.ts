// One column call. It crosses in chunks, so the memory that it needs does not grow with the column.

import { type BadRow, Column, type ColumnLike } from "./column.js";
import { tagOf, wrongType } from "./convert.js";
import { FlakelineError, readFailure, refusal } from "./error.js";
import { newBuffer } from "./platform.js";

/** A function of the glue that takes a chunk. See bindings/js/columns. */
type ChunkCall<Rest extends unknown[]> = (
  first: number,
  present: Uint8Array,
  nullBad: boolean,
  ...rest: Rest
) => string;

/** The rows that cross at once. They stay in the processor's second cache. */
const CHUNK_ROWS = 4096;

/** @internal */
export function isColumn(value: unknown): value is ColumnLike<unknown> {
  if (Array.isArray(value) || value instanceof Column) return true;
  return ArrayBuffer.isView(value) && tagOf(value) !== "DataView";
}

function toBadRow(failure: string): BadRow {
  const { row, code, position, message } = readFailure(failure);
  return { row: row as number, code, position, message };
}

/** @internal Which rows are null, which were refused here or in the core, and which cross next. */
export class ColumnCall {
  readonly length: number;
  readonly present: Uint8Array;
  readonly errors: BadRow[] = [];
  /** The chunk's first row. */
  first = -1;
  /** The row after its last. Converting may lower this. */
  end = 0;
  readonly #input: ColumnLike<unknown>;
  readonly #nullBad: boolean;
  /** Thrown after the crossing, because the core may refuse an earlier row. */
  #stopped: Error | undefined;

  constructor(input: ColumnLike<unknown>, errors: unknown = "raise") {
    if (!isColumn(input)) throw wrongType("a column", "an array, a typed array or a Column", input);
    if (errors !== "raise" && errors !== "null") throw refusal("argument_invalid");
    this.#input = input;
    this.#nullBad = errors === "null";
    this.length = input.length;
    this.present =
      input instanceof Column
        ? input.present.slice()
        : new Uint8Array(newBuffer(this.length)).fill(1);
  }

  /** The most rows in a chunk. */
  get maxCount(): number {
    return Math.min(this.length, CHUNK_ROWS);
  }

  /** The rows in this chunk. */
  get count(): number {
    return this.end - this.first;
  }

  /** Moves to the next chunk. An empty column has one, so that the core checks the other arguments. */
  next(): boolean {
    if (this.first >= 0 && this.end === this.length) {
      this.errors.sort((a, b) => a.row - b.row);
      return false;
    }
    this.first = this.end;
    this.end = Math.min(this.first + CHUNK_ROWS, this.length);
    return true;
  }

  /** Calls `convert` on each row of the chunk that is not null, with its index in the chunk. */
  convert(convert: (value: unknown, index: number) => void): void {
    const { first, present } = this;
    const input = this.#input;
    const column = input instanceof Column ? input : undefined;
    for (let row = first; row < this.end; row++) {
      const value = column ? column.at(row) : (input as unknown as ArrayLike<unknown>)[row];
      try {
        if (value === null || value === undefined) present[row] = 0;
        else convert(value, row - first);
      } catch (error) {
        this.#refuse(error, row);
        if (this.#stopped) this.end = row;
      }
    }
  }

  #refuse(error: unknown, row: number): void {
    this.present[row] = 0;
    if (error instanceof FlakelineError) {
      const { code, position } = error;
      const message = `row ${row}: ${error.message}`;
      if (this.#nullBad) this.errors.push({ row, code, position, message });
      else this.#stopped = new FlakelineError(code, message, { position, row });
    } else if (error instanceof TypeError) {
      this.#stopped = new TypeError(`row ${row}: ${error.message}`);
    } else {
      throw error;
    }
  }

  /** The chunk's rows of an input. They are copied if another thread could write to them. */
  chunkOf<Data extends BigUint64Array | Float64Array>(input: Data): Data {
    const isShared = tagOf(input.buffer) === "SharedArrayBuffer";
    return input[isShared ? "slice" : "subarray"](this.first, this.end) as Data;
  }

  /** The bytes of a result that the chunk fills. */
  output(
    data: Float64Array | Uint32Array | Uint8Array,
    rowBytes = data.BYTES_PER_ELEMENT,
  ): Uint8Array {
    return new Uint8Array(
      data.buffer,
      data.byteOffset + this.first * rowBytes,
      this.count * rowBytes,
    );
  }

  /** Makes the chunk's call into the core, and notes its bad rows. */
  cross<Rest extends unknown[]>(call: ChunkCall<Rest>, ...rest: Rest): void {
    const { first, end } = this;
    const failures = call(first, this.present.subarray(first, end), this.#nullBad, ...rest);
    if (this.#stopped) throw this.#stopped;
    for (const bad of failures.split("\n").slice(0, -1).map(toBadRow)) {
      this.present[bad.row] = 0;
      this.errors.push(bad);
    }
  }

  /** A column of the numbers in `data`. */
  numbers<Data extends ArrayLike<number>>(data: Data): Column<number, Data> {
    return new Column(data, this, (row) => data[row]);
  }
}
