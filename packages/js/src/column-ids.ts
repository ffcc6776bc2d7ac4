import type { ColumnLike } from "./column.js";
import { ColumnCall } from "./column-call.js";
import { tagOf } from "./convert.js";
import { refusal } from "./error.js";
import { toId } from "./id-convert.js";

/** @internal One call on a column of IDs. */
export class IdColumnCall extends ColumnCall {
  /** Whether the core must read the rows as signed, and refuse negative ones. */
  readonly signed: boolean;
  /** The input's bits, if they cross as they are. */
  readonly #whole: BigUint64Array | undefined;
  #converted: BigUint64Array | undefined;

  constructor(ids: ColumnLike<unknown>, errors: unknown) {
    super(ids, errors);
    const tag = tagOf(ids);
    // Even a small ID in a float array may be what is left of another.
    if (tag.startsWith("Float")) throw refusal("id_lost_precision");
    this.signed = tag === "BigInt64Array";
    if (this.signed || tag === "BigUint64Array") {
      const { buffer, byteOffset, length } = ids as BigUint64Array;
      this.#whole = new BigUint64Array(buffer, byteOffset, length);
    }
  }

  /** The chunk's IDs. */
  ids(): BigUint64Array {
    if (this.#whole) return this.chunkOf(this.#whole);
    this.#converted ??= new BigUint64Array(this.maxCount);
    const ids = this.#converted;
    this.convert((id, index) => {
      ids[index] = toId(id);
    });
    return ids.subarray(0, this.count);
  }
}
