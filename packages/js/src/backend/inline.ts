// WebAssembly from bytes inside the bundle, so that no bundler plugin or fetch is needed.
// They are in hex, which gzips a sixth smaller than base64.

import hex from "#wasm-hex";

function digit(at: number): number {
  const unit = hex.charCodeAt(at);
  return unit < 97 ? unit - 48 : unit - 87;
}

export function compile(): WebAssembly.Module {
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < bytes.length; at++) bytes[at] = 16 * digit(2 * at) + digit(2 * at + 1);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new Error(
      "Flakeline could not compile its WebAssembly; under a Content-Security-Policy, " +
        "add 'wasm-unsafe-eval' to script-src",
      { cause },
    );
  }
}
