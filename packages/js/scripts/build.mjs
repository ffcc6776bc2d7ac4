// Bundles the one facade once for each way of loading a back end, and adds the binaries.
// Run by `just build`, in packages/js, with the folder of cargo's release build and the topics.

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { build } from "esbuild";

const [RELEASE, ...TOPICS] = process.argv.slice(2);
const ADDONS = { darwin: "libflakeline_node.dylib", win32: "flakeline_node.dll" };

const inside = (path) => ({ path: resolve(path) });
const outside = (path) => ({ path, external: true });

/** Runs esbuild. `locate` may say where an import is. By default there is no addon, and WebAssembly is inlined. */
function esbuild(options, topic, locate) {
  const paths = {
    "#addon": inside("src/backend/no-addon.ts"),
    "#compile": inside("src/backend/inline.ts"),
    "#generated": inside(`generated/${topic}/glue.js`),
    "#wasm-hex": inside(`generated/${topic}/flakeline.wasm`),
  };
  const setup = (hooks) => {
    hooks.onResolve({ filter: /./ }, ({ path }) => locate(path) ?? paths[path]);
    hooks.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: readFileSync(path, "hex"),
      loader: "text",
    }));
  };
  const plugins = [{ name: "flakeline", setup }];
  return build({ bundle: true, format: "esm", target: "es2022", plugins, ...options });
}

/** One file with every topic. */
function whole(file, paths = {}) {
  const options = {
    entryPoints: ["src/index.ts"],
    outfile: `dist/${file}`,
    keepNames: true,
    ...(file.endsWith(".cjs") && { format: "cjs", platform: "node" }),
    inject: "#wasm-module" in paths ? [] : ["src/backend/text-codec.ts"],
  };
  return esbuild(options, "default", (path) =>
    path.startsWith("#core/") ? inside("src/core.ts") : paths[path],
  );
}

const edge = (file, module) =>
  whole(file, { "#compile": inside("src/backend/edge.ts"), "#wasm-module": outside(module) });

/** A file for each source file and each topic's WebAssembly, so that a bundler can drop those that are not used. */
function split() {
  const locate = (path) => {
    if (path.startsWith("#core/")) return outside(`./core-${path.slice("#core/".length)}.mjs`);
    return /^\.\/.*\.js$/.test(path) ? outside(path.replace(/js$/, "mjs")) : undefined;
  };
  const sources = readdirSync("src").filter((name) => name.endsWith(".ts") && name !== "core.ts");
  const facade = {
    entryPoints: sources.map((name) => `src/${name}`),
    outdir: "dist/split",
    outExtension: { ".js": ".mjs" },
  };
  const core = (topic) => ({
    entryPoints: ["src/core.ts"],
    outfile: `dist/split/core-${topic}.mjs`,
  });
  return [
    esbuild(facade, "default", locate),
    ...TOPICS.map((topic) => esbuild(core(topic), topic, locate)),
  ];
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
copyFileSync("generated/default/flakeline.wasm", "dist/flakeline.wasm");
copyFileSync(
  resolve(RELEASE, ADDONS[process.platform] ?? "libflakeline_node.so"),
  `dist/flakeline.${process.platform}-${process.arch}.node`,
);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) {
  copyFileSync(`../../${licence}`, `dist/${licence}`);
}
await Promise.all([
  whole("node.cjs", { "#addon": inside("src/backend/addon.ts") }),
  whole("wasm.cjs"),
  whole("browser.mjs"),
  edge("workerd.mjs", "./flakeline.wasm"),
  edge("edge-light.mjs", "./flakeline.wasm?module"),
  ...split(),
]);
wrap("node");
wrap("wasm");
