// Bundles the one facade once for each way of loading a back end, and adds the binaries.
// Run by `just build`, in packages/js, with the folder of cargo's release build.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const WASM = "generated/flakeline.wasm";
const ADDONS = { darwin: "libflakeline_node.dylib", win32: "flakeline_node.dll" };

function bundle(file, backend, wasmImport) {
  const paths = {
    "#backend": { path: resolve(`src/backend/${backend}.ts`) },
    "#wasm-base64": { path: resolve(WASM) },
    "#wasm-module": { path: wasmImport, external: true },
  };
  const setup = (hooks) => hooks.onResolve({ filter: /^#/ }, ({ path }) => paths[path]);
  const isCommonJs = file.endsWith(".cjs");
  return build({
    entryPoints: ["src/index.ts"],
    outfile: `dist/${file}`,
    bundle: true,
    format: isCommonJs ? "cjs" : "esm",
    platform: isCommonJs ? "node" : "browser",
    target: "es2022",
    keepNames: true,
    loader: { ".wasm": "base64" },
    inject: backend === "edge" ? [] : ["src/backend/text-codec.ts"],
    plugins: [{ name: "backend", setup }],
  });
}

/** `import` gets the CommonJS bundle's own classes, so that a process has one copy of them. */
function wrap(name) {
  const names = Object.keys(createRequire(import.meta.url)(`../dist/${name}.cjs`)).join(", ");
  writeFileSync(`dist/${name}.mjs`, `export { ${names} } from "./${name}.cjs";\n`);
}

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/types", { recursive: true });
// Given CommonJS types, TypeScript would allow a default import, which no ES entry has.
writeFileSync("dist/types/index.d.mts", 'export * from "./index.js";\n');
copyFileSync(WASM, "dist/flakeline.wasm");
copyFileSync(
  resolve(process.argv[2], ADDONS[process.platform] ?? "libflakeline_node.so"),
  `dist/flakeline.${process.platform}-${process.arch}.node`,
);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../../${licence}`, `dist/${licence}`);
}
await Promise.all([
  bundle("node.cjs", "node"),
  bundle("wasm.cjs", "inline"),
  bundle("browser.mjs", "inline"),
  bundle("workerd.mjs", "edge", "./flakeline.wasm"),
  bundle("edge-light.mjs", "edge", "./flakeline.wasm?module"),
]);
wrap("node");
wrap("wasm");

for (const file of ["flakeline.wasm", "browser.mjs"]) {
  const bytes = readFileSync(`dist/${file}`);
  console.log(`${file}: ${bytes.length} bytes, ${gzipSync(bytes, { level: 9 }).length} gzipped`);
}
