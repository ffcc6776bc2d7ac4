// Edge runtimes refuse to compile bytes, and import a compiled module instead.

import compiled from "#wasm-module";

// Next.js compiles it in another realm, where wasm-bindgen's `instanceof` would take it for bytes.
export const compile = (): WebAssembly.Module =>
  Object.setPrototypeOf(compiled, WebAssembly.Module.prototype);
