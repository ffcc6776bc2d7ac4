// scripts/build.mjs resolves these.

declare module "#wasm-hex" {
  const hex: string;
  export default hex;
}

declare module "#wasm-module" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
