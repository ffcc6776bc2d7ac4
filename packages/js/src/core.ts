// The way to the shared glue, bindings/js: in the addon if it loaded, and otherwise in WebAssembly.
//
// Import it as `#core/TOPIC`. For bundlers, each topic gets its own copy of this module, with only
// that topic's WebAssembly. Every other build has one copy, with all of it.

import { addon, failure } from "#addon";
import { compile } from "#compile";
import * as generated from "#generated";
import { guarded } from "./error.js";

/** @internal */
export type Glue = typeof generated;

/** @internal Starts the WebAssembly, and gives its exports without wasm-bindgen's wrappers. */
export function start(): generated.InitOutput {
  instance ??= generated.initSync({ module: compile() });
  return instance;
}

let instance: generated.InitOutput | undefined;

function load(): Glue {
  if (addon) return addon as unknown as Glue;
  try {
    start();
    return generated;
  } catch (error) {
    if (!failure) throw error;
    throw new Error("Flakeline could load neither its addon nor its WebAssembly", {
      cause: failure,
    });
  }
}

/** @internal The glue's functions, which throw only `FlakelineError`. */
export const core: Glue = guarded(load());
