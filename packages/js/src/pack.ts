// Many strings and byte arrays in one crossing.

import { encoder } from "./convert.js";
import { refusal } from "./error.js";

/** Offsets have 32 bits, and WebAssembly must hold a copy of the bytes. */
const MAX_BYTES = 2 ** 30;

/** @internal Joins items as UTF-8. Each runs from its offset to the next. */
export function pack(items: readonly (string | Uint8Array)[]): [Uint8Array, Uint32Array] {
  const units = items.reduce((sum, item) => sum + item.length, 0);
  if (units > MAX_BYTES) throw refusal("input_too_long");
  // A UTF-16 unit takes at most three bytes. Pages that are never written cost no memory.
  const bytes = new Uint8Array(Math.min(units * 3, MAX_BYTES));
  const offsets = new Uint32Array(items.length + 1);
  items.forEach((item, row) => {
    const rest = bytes.subarray(offsets[row]);
    const { read, written } =
      typeof item === "string" ? encoder.encodeInto(item, rest) : copyInto(item, rest);
    if (read < item.length) throw refusal("input_too_long");
    offsets[row + 1] = offsets[row] + written;
  });
  return [bytes.subarray(0, offsets[items.length]), offsets];
}

function copyInto(item: Uint8Array, rest: Uint8Array): TextEncoderEncodeIntoResult {
  const fitting = item.subarray(0, rest.length);
  rest.set(fitting);
  return { read: fitting.length, written: fitting.length };
}
