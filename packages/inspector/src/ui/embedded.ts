// Unpacks the worker's script and the WebAssembly, which is compiled once for the page and every worker.

import { initSync } from "../jobs/wasm.ts";

/** The build puts jobs/worker.ts and generated/glue_bg.wasm here, as gzip in base64. */
declare const WORKER_SOURCE: string;
declare const WASM: string;

function unpack(base64: string, type: string): Response {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": type } });
}

export const [workerScript, wasmModule] = await Promise.all([
  unpack(WORKER_SOURCE, "text/javascript").blob(),
  WebAssembly.compileStreaming(unpack(WASM, "application/wasm")),
]);
initSync({ module: wasmModule });
