// Compiles the page's WebAssembly once, for the page itself and for every worker.

import { initSync } from "../jobs/wasm.ts";

/** generated/glue_bg.wasm in base64, put here by the build. */
declare const WASM_BASE64: string;

const text = atob(WASM_BASE64);
const bytes = new Uint8Array(text.length);
for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);

export const wasmModule = new WebAssembly.Module(bytes);
initSync({ module: wasmModule });
