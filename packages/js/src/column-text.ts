import { ASCII_SLACK, writeAscii } from "./ascii.js";
import type { ColumnLike } from "./column.js";
import { ColumnCall } from "./column-call.js";
import { encoder, toTextOrBytes } from "./convert.js";
import { pack } from "./pack.js";
import { backend } from "./platform.js";

type Packed = [bytes: Uint8Array, offsets: Uint32Array];

/** Enough for nanoseconds and an offset in every row. */
const USUAL_ROW_BYTES = 36;

/** A chunk ends once its text is this long, so that long rows cannot make it large. */
const CHUNK_UNITS = 2 ** 18;

/** Node encodes one long string in a third of the time that `writeAscii` takes. Chromium does not. */
const JOINS = backend === "napi";

/** @internal One call on a column of timestamps' text. */
export class TextColumnCall extends ColumnCall {
  readonly #array: readonly unknown[] | undefined;
  readonly #bytes = new Uint8Array(this.maxCount * USUAL_ROW_BYTES + ASCII_SLACK);
  readonly #offsets = new Uint32Array(this.maxCount + 1);

  constructor(texts: ColumnLike<unknown>, errors: unknown) {
    super(texts, errors);
    if (Array.isArray(texts)) this.#array = texts;
  }

  /** The chunk's rows, end to end. A null or refused row is empty. */
  pack(): Packed {
    return (this.#array && this.#packAscii(this.#array)) ?? this.#packAny();
  }

  /** The usual chunk, of short ASCII strings and nulls, needs no other check and no new memory. */
  #packAscii(texts: readonly unknown[]): Packed | undefined {
    const { first, count, present } = this;
    const [bytes, offsets] = [this.#bytes, this.#offsets];
    const out = new DataView(bytes.buffer);
    const limit = bytes.length - ASCII_SLACK;
    let joined = "";
    let end = 0;
    for (let index = 0; index < count; index++) {
      const text = texts[first + index];
      if (typeof text === "string") {
        if (end + text.length > limit) return undefined;
        if (JOINS) joined += text;
        else if (!writeAscii(text, out, end)) return undefined;
        end += text.length;
      } else if (text === null || text === undefined) {
        present[first + index] = 0;
      } else {
        return undefined;
      }
      offsets[index + 1] = end;
    }
    const used = bytes.subarray(0, end);
    // Any other text needs more bytes than it has units.
    if (JOINS && encoder.encodeInto(joined, used).read < end) return undefined;
    return [used, offsets];
  }

  #packAny(): Packed {
    const chunk = new Array<string | Uint8Array>(this.count).fill("");
    let units = 0;
    this.convert((text, index) => {
      chunk[index] = toTextOrBytes(text, "a timestamp");
      units += chunk[index].length;
      if (units >= CHUNK_UNITS) this.end = this.first + index + 1;
    });
    chunk.length = this.count;
    return pack(chunk);
  }
}
