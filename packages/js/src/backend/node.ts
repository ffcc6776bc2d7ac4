// The native addon, with WebAssembly for single values. Where one does not load, the other serves.

import type { Backend, Glue, Place } from "./types.js";

type Addon = Glue & { mapPages(array: Uint8Array): void };

/** A smaller result seldom gets new pages. */
const MAPPED_BYTES = 2 ** 16;

function loadWasm(): Backend {
  // `require` puts off unpacking the bytes until they are needed.
  return (require("./inline.js") as typeof import("./inline.js")).load();
}

function nearer(): Backend | undefined {
  try {
    return loadWasm();
  } catch {
    // `node --jitless` has no WebAssembly, and a limit on address space leaves it no room.
    return undefined;
  }
}

function allocate(size: number): Place {
  const array = new BigUint64Array(new ArrayBuffer(size));
  return { argument: array as unknown as number, memory: array, start: 0 };
}

function newBuffer(addon: Addon, size: number): ArrayBuffer {
  const bytes = Buffer.allocUnsafeSlow(size);
  if (size >= MAPPED_BYTES) addon.mapPages(bytes);
  return bytes.buffer;
}

export function load(): Backend {
  try {
    // Bundlers leave `dlopen` alone, where they would fail on a `require` of the addon.
    const addon = { exports: {} as Addon };
    process.dlopen(addon, `${__dirname}/flakeline.${process.platform}-${process.arch}.node`);
    const glue = addon.exports;
    return {
      name: "napi",
      glue,
      direct: glue,
      allocate,
      newBuffer: (size) => newBuffer(glue, size),
      nearer,
    };
  } catch (cause) {
    const wasm = nearer();
    if (wasm) return { ...wasm, addonFailure: cause };
    throw new Error("Flakeline could load neither its addon nor its WebAssembly", { cause });
  }
}
