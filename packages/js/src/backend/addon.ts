// Loads the native addon on Node.

import type { Loaded, NativeGlue } from "./native.js";

function load(): Loaded {
  try {
    // Bundlers leave `dlopen` alone, where they would fail on a `require` of the addon.
    const module = { exports: {} as NativeGlue };
    process.dlopen(module, `${__dirname}/flakeline.${process.platform}-${process.arch}.node`);
    return { addon: module.exports };
  } catch (failure) {
    return { failure: failure as Error };
  }
}

export const { addon, failure } = load();
