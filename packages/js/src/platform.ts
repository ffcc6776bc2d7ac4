// What depends on whether the addon is loaded.

import { addon, failure } from "#addon";
import type { NativeGlue } from "./backend/native.js";
import { FlakelineError, guarded, refusal } from "./error.js";

/** `"napi"` if the native addon is loaded, `"wasm"` if WebAssembly does everything. */
export const backend: "napi" | "wasm" = addon ? "napi" : "wasm";

const glue = addon && guarded(addon);

/** A smaller result seldom gets new pages. */
const MAPPED_BYTES = 2 ** 16;

/** @internal Memory for a result. It may hold anything, so every byte of it must be written. */
export function newBuffer(size: number): ArrayBuffer {
  if (!addon) return new ArrayBuffer(size);
  const bytes = globalThis.Buffer.allocUnsafeSlow(size);
  if (size >= MAPPED_BYTES) addon.mapPages(bytes);
  return bytes.buffer;
}

/** @internal The functions that only the addon has. */
export function native(): NativeGlue {
  if (glue) return glue;
  const error = refusal("unsupported_platform");
  if (!failure) throw error;
  const message = `${error.message} (the addon did not load: ${failure.message})`;
  throw Object.assign(new FlakelineError(error.code, message), { cause: failure });
}
