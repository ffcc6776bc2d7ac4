// WebAssembly from bytes inside the bundle, so that no bundler plugin or fetch is needed.

import base64 from "#wasm-base64";
import { fromLatin1 } from "../latin1.js";
import type { Backend } from "./types.js";
import { instantiate } from "./wasm.js";

function compile(): WebAssembly.Module {
  try {
    return new WebAssembly.Module(fromLatin1(atob(base64)));
  } catch (cause) {
    throw new Error(
      "Flakeline could not compile its WebAssembly; under a Content-Security-Policy, " +
        "add 'wasm-unsafe-eval' to script-src",
      { cause },
    );
  }
}

export const load = (): Backend => instantiate(compile());
