// Four calls on one value, made straight into WebAssembly with their text in a shared buffer. Node
// starts the WebAssembly beside its addon for these alone.
//
// How many times as long the stock bindings take, on Node 22:
//
//                     napi   wasm-bindgen
//   formatTimestamp    3.1    3.7
//   parseTimestamp    10      9.2
//   parseId            4.6    3.3
//   shard              9.4    2.3
//
// The fast path handles short ASCII that is valid. Other input goes to the stock binding, which also
// reports errors. The Rust side is bindings/wasm/src/fast_path.rs.

import type { InitOutput } from "#generated";
import { ASCII_SLACK, readTimestamp, writeAscii } from "./ascii.js";
import { encoder, toText } from "./convert.js";
import type { Glue } from "./core.js";

const BUFFER_BYTES = 64;

/** The WebAssembly's exports, and views of its shared buffer. */
interface Attached {
  readonly wasm: InitOutput;
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly id: BigUint64Array;
}

function write({ bytes, view }: Attached, text: string | Uint8Array): boolean {
  if (text.length + ASCII_SLACK > BUFFER_BYTES) return false;
  if (typeof text === "string") return writeAscii(text, view, 0);
  bytes.set(text);
  return true;
}

/** @internal */
export class FastPath {
  readonly #core: Glue;
  #start: (() => InitOutput) | undefined;
  #attached: Attached | undefined;

  constructor(core: Glue, start: () => InitOutput) {
    this.#core = core;
    this.#start = start;
  }

  /** The views become empty when WebAssembly's memory grows. */
  #get(): Attached | undefined {
    const attached = this.#attached;
    return attached !== undefined && attached.bytes.length !== 0 ? attached : this.#attach();
  }

  #attach(): Attached | undefined {
    let wasm: InitOutput | undefined;
    try {
      wasm = this.#start?.();
    } catch {
      // `node --jitless` has no WebAssembly, and a limit on address space leaves it no room.
      this.#start = undefined;
    }
    if (!wasm) return undefined;
    const [{ buffer }, at] = [wasm.memory, wasm.sharedBuffer()];
    this.#attached = {
      wasm,
      bytes: new Uint8Array(buffer, at, BUFFER_BYTES),
      view: new DataView(buffer, at, BUFFER_BYTES),
      id: new BigUint64Array(buffer, at, 1),
    };
    return this.#attached;
  }

  parseId(text: string): bigint {
    const fast = this.#get();
    if (fast && write(fast, text) && fast.wasm.fastParseId(text.length)) return fast.id[0];
    return this.#core.parseId(toText(text, "an ID"), "decimal");
  }

  shard(id: bigint, count: number): number {
    const shard = this.#get()?.wasm.fastShard(id, count) ?? -1;
    return shard >= 0 ? shard : this.#core.shard(id, count);
  }

  formatTimestamp(unixMs: number): string {
    const fast = this.#get();
    if (fast?.wasm.fastFormatTimestamp(unixMs)) return readTimestamp(fast.bytes, 0);
    return this.#core.formatTimestamp(unixMs);
  }

  parseTimestamp(text: string | Uint8Array, strict: boolean): number {
    const fast = this.#get();
    if (fast && write(fast, text)) {
      const unixMs = fast.wasm.fastParseTimestamp(text.length, strict ? 1 : 0);
      if (!Number.isNaN(unixMs)) return unixMs;
    }
    const bytes = typeof text === "string" ? encoder.encode(toText(text, "a timestamp")) : text;
    return this.#core.parseTimestamp(bytes, strict);
  }
}
