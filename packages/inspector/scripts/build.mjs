// Builds the page as one file, so that it runs from any host or from disk and fetches nothing.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const path = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(entry, define = {}) {
  // The page uses most topics, so the package's single file is smaller than a module for each.
  const alias = { flakeline: path("../js/dist/browser.mjs") };
  const options = { bundle: true, minify: true, write: false, define, alias };
  return buildSync({ entryPoints: [path(entry)], ...options }).outputFiles[0].text;
}

const style = bundle("src/style/index.css");
const script = bundle("src/main.tsx", {
  WORKER_SOURCE: JSON.stringify(bundle("src/jobs/worker.ts")),
  WASM_BASE64: JSON.stringify(readFileSync(path("generated/glue_bg.wasm"), "base64")),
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

const parts = { policy, style: `<style>${style}</style>`, script: `<script>${script}</script>` };
const template = readFileSync(path("src/index.html"), "utf8");
mkdirSync(path("dist"), { recursive: true });
writeFileSync(
  path("dist/index.html"),
  template.replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
);
