// Builds the page as one file, so that it runs from any host or from disk and fetches nothing.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const packed = (content) => JSON.stringify(gzipSync(content, { level: 9 }).toString("base64"));

function bundle(entry, more = {}) {
  // The page uses most topics, so the package's single file is smaller than a module for each.
  const alias = { flakeline: path("../js/dist/browser.mjs") };
  const options = { bundle: true, minify: true, write: false, alias, ...more };
  return buildSync({ entryPoints: [path(entry)], ...options }).outputFiles[0].text;
}

const style = bundle("src/style/index.css");
const script = bundle("src/main.tsx", {
  format: "esm",
  define: {
    WORKER_SOURCE: packed(bundle("src/jobs/worker.ts")),
    WASM: packed(readFileSync(path("generated/glue_bg.wasm"))),
  },
});
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  // A worker made from a blob inherits this policy. One loaded from an address would not.
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types worker",
].join("; ");

const parts = {
  policy,
  style: `<style>${style}</style>`,
  script: `<script type="module">${script}</script>`,
};
const template = readFileSync(path("src/index.html"), "utf8");
mkdirSync(path("dist"), { recursive: true });
writeFileSync(
  path("dist/index.html"),
  template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
);
