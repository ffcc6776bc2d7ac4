import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { answer } from "../../../tests/golden/runners/js/operations.mjs";
import { withPage } from "../../../tests/harness/chromium.mjs";
import * as split from "../dist/split/index.mjs";
import { T_TEXT, X } from "./backends.mjs";

const require = createRequire(import.meta.url);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const ADDON = `node_modules/flakeline/dist/flakeline.${process.platform}-${process.arch}.node`;
const APP = `import { backend, Layout } from "flakeline";
  export const answer = backend + " " + new Layout("twitter").decode("${X}").timestamp;
  console.log(answer);`;

/** A new folder that has the package installed, and an app.mjs that uses it. */
function project(t) {
  const folder = mkdtempSync(join(tmpdir(), "flakeline-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const path of ["package.json", "dist"]) {
    cpSync(here(`../${path}`), join(folder, "node_modules/flakeline", path), { recursive: true });
  }
  writeFileSync(join(folder, "app.mjs"), APP);
  return folder;
}

const node = (cwd, ...args) =>
  execFileSync(process.execPath, args, { cwd, encoding: "utf8" }).trim();

async function bundle(folder, options) {
  const outfile = join(folder, "bundle.mjs");
  await build({
    entryPoints: [join(folder, "app.mjs")],
    outfile,
    bundle: true,
    format: "esm",
    ...options,
  });
  return outfile;
}

test("import and require give the very same exports", async () => {
  for (const name of ["flakeline", "flakeline/wasm"]) {
    assert.deepEqual({ ...(await import(name)) }, { ...require(name) });
  }
});

test("one FlakelineError catches the errors of both back ends", () => {
  const { FlakelineError } = require("flakeline");
  assert.throws(() => require("flakeline/wasm").parseId(""), FlakelineError);
  assert.ok(![new Error(), null, "text"].some((value) => value instanceof FlakelineError));
});

test("Node falls back to WebAssembly when the addon is damaged or absent", (t) => {
  const folder = project(t);
  assert.equal(node(folder, "app.mjs"), `napi ${T_TEXT}`);
  writeFileSync(join(folder, ADDON), "not a library");
  assert.equal(node(folder, "app.mjs"), `wasm ${T_TEXT}`);
  rmSync(join(folder, ADDON));
  assert.equal(node(folder, "app.mjs"), `wasm ${T_TEXT}`);
});

test("a generator's error has the reason that the addon did not load", (t) => {
  const folder = project(t);
  writeFileSync(join(folder, ADDON), "not a library");
  const source = `try { require("flakeline").SegmentGenerator.open("n") } catch (error) {
    console.log(error.code, error.cause.code, error.message.includes(error.cause.message));
  }`;
  assert.equal(node(folder, "-e", source), "unsupported_platform ERR_DLOPEN_FAILED true");
});

test("without WebAssembly, the addon answers every golden case the same", () => {
  const files = ["id", "time"].map((topic) => here(`../../../tests/golden/${topic}.jsonl`));
  const input = files.map((file) => readFileSync(file, "utf8")).join("");
  const runner = here("../../../tests/golden/runners/js/main.mjs");
  const answers = (...flags) =>
    execFileSync(process.execPath, [...flags, runner, "napi"], { input, encoding: "utf8" });
  assert.equal(answers("--import=data:text/javascript,delete globalThis.WebAssembly"), answers());
});

test("the build for bundlers, with a module for each topic, answers every golden case the same", () => {
  const folder = here("../../../tests/golden");
  const lines = readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .flatMap((name) => readFileSync(join(folder, name), "utf8").split("\n"))
    .filter((line) => line && !["generate", "claims"].includes(JSON.parse(line).op));
  assert.equal(answer(split, "wasm", lines), answer(require("flakeline/wasm"), "wasm", lines));
});

test("a bundle has only the WebAssembly of the topics that it imports", async (t) => {
  const folder = project(t);
  const topics = {
    Layout: "id",
    parseTimestamp: "time",
    HybridClock: "clock",
    Stage: "chain",
    partition: "order",
    PublicIds: "id public",
  };
  for (const [name, topic] of Object.entries(topics)) {
    writeFileSync(join(folder, "app.mjs"), `export { ${name} } from "flakeline";`);
    const source = readFileSync(await bundle(folder, {}), "utf8");
    assert.equal([...new Set(source.match(/(?<=split\/core-)\w+/g))].sort().join(" "), topic);
  }
});

test("WebAssembly starts on first use, and grows for no column but one of huge rows", (t) => {
  const folder = project(t);
  const source = `import assert from "node:assert/strict";
    const started = [];
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct: (Instance, args) => started[started.push(new Instance(...args)) - 1],
    });
    const native = await import("flakeline");
    assert.equal(started.length, 0);
    native.formatTimestamp(0);
    assert.equal(started.length, 1);

    const f = await import("flakeline/wasm");
    const { memory } = started[1].exports;
    const { buffer } = memory;
    const twitter = new f.Layout("twitter");
    const { unixMs } = twitter.decodeMany(new BigUint64Array(300_000).fill(${X}n));
    f.parseTimestamps([...f.formatTimestamps(unixMs)]);
    f.parseTimestamps(Array(5000).fill("x".repeat(2000)), { errors: "null" });
    assert.equal(memory.buffer, buffer);

    const times = f.parseTimestamps(["${T_TEXT}".replace("Z", "0".repeat(2 ** 23) + "Z")]);
    assert.notEqual(memory.buffer, buffer);
    console.log(f.formatTimestamp(times.at(0)), twitter.decode("${X}").timestamp);`;
  writeFileSync(join(folder, "app.mjs"), source);
  assert.equal(node(folder, "app.mjs"), `${T_TEXT} ${T_TEXT}`);
});

test("the addon loads in a worker thread too", async () => {
  const source = `const f = require(${JSON.stringify(require.resolve("flakeline"))});
    require("node:worker_threads").parentPort.postMessage(f.backend + " " + f.parseId("7"));`;
  assert.deepEqual(await once(new Worker(source, { eval: true }), "message"), ["napi 7"]);
});

test("a bundle for Node needs no plugin", async (t) => {
  const folder = project(t);
  assert.equal(node(folder, await bundle(folder, { platform: "node" })), `wasm ${T_TEXT}`);
});

test("the edge entries start from a compiled module", async (t) => {
  const folder = project(t);
  // What those platforms do with an imported .wasm file.
  const setup = (hooks) =>
    hooks.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: `import { readFileSync } from "node:fs";
        export default new WebAssembly.Module(readFileSync(${JSON.stringify(path)}));`,
    }));
  for (const condition of ["workerd", "edge-light"]) {
    const plugins = [{ name: "wasm", setup }];
    const file = await bundle(folder, { platform: "node", conditions: [condition], plugins });
    assert.match(readFileSync(file, "utf8"), /new WebAssembly.Module\(readFileSync/);
    assert.equal(node(folder, file), `wasm ${T_TEXT}`);
  }
});

test("a bundle runs in Chromium under a CSP with wasm-unsafe-eval", async (t) => {
  const scripts = { "/app.mjs": await bundle(project(t), { minify: true }) };
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'" };
  const run = (page) => page.evaluate(async () => (await import("/app.mjs")).answer);
  assert.equal(await withPage({ scripts, headers }, run), `wasm ${T_TEXT}`);
});

test("under a stricter CSP, the error names wasm-unsafe-eval", async () => {
  const headers = { "content-security-policy": "script-src 'self'" };
  const run = (page) =>
    page.evaluate(() => import("/flakeline.mjs").catch((error) => error.message));
  assert.match(await withPage({ headers }, run), /^Flakeline .*'wasm-unsafe-eval'/);
});

test("the types serve ES modules and CommonJS, with no other typings", (t) => {
  const folder = project(t);
  const source = `import { IdGenerator, Layout, parseTimestamps, Stage, shard } from "flakeline";
    export const id: bigint = new Layout("twitter").decode("1").id;
    export const shards: [number, Uint32Array] = [shard("1", 4), shard([1n, null], 4).data];
    export const times: (number | null)[] = [...parseTimestamps([null])];
    export const headers: Record<string, Uint8Array | Uint8Array[]> = Stage.origin().send().toKafkaJS();
    export async function draw(): Promise<BigUint64Array> {
      await using ids = await IdGenerator.openAsync(new Layout("twitter"), { slots: [0, 3] });
      return await ids.takeAsync(2);
    }
    // @ts-expect-error
    new Layout("twitter").decode(true);`;
  for (const file of ["a.mts", "b.cts"]) writeFileSync(join(folder, file), source);
  const flags = ["--strict", "--noEmit", "--module", "node16", "--lib", "es2022"];
  assert.equal(
    node(folder, here("../../../node_modules/.bin/tsc"), ...flags, "a.mts", "b.cts"),
    "",
  );
});

test("with Node's typings, headers come from and go to KafkaJS's type without a cast", (t) => {
  const folder = project(t);
  const source = `import { Stage } from "flakeline";
    interface IHeaders { [key: string]: Buffer | string | (Buffer | string)[] | undefined }
    export const relay = (headers?: IHeaders): IHeaders => Stage.begin(headers).send().toKafkaJS();`;
  writeFileSync(join(folder, "a.mts"), source);
  const flags = ["--strict", "--noEmit", "--module", "node16", "--types", "node"];
  const typings = ["--typeRoots", here("../../../node_modules/@types")];
  const tsc = here("../../../node_modules/.bin/tsc");
  assert.equal(node(folder, tsc, ...flags, ...typings, "a.mts"), "");
});

test("the WebAssembly takes at most 85 KB gzipped", () => {
  assert.ok(gzipSync(readFileSync(here("../dist/flakeline.wasm"))).length <= 85_000);
});

test("the package has the version of the Rust workspace", () => {
  const [, version] = readFileSync(here("../../../Cargo.toml"), "utf8").match(/^version = "(.+)"/m);
  assert.equal(require("flakeline/package.json").version, version);
});
