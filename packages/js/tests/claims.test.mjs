import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { Claims } from "flakeline";
import * as wasm from "flakeline/wasm";
import { newStore } from "./generators.mjs";

function open(t, store = newStore()) {
  const claims = Claims.open("test", { store });
  t.after(() => claims.close());
  return claims;
}

/** CommonJS source for a process or a worker, with `claims` open on `store`. */
const program = (store, body) => `
  const { Claims } = require(${JSON.stringify(createRequire(import.meta.url).resolve("flakeline"))});
  (async () => {
    const claims = await Claims.openAsync("test", { store: ${JSON.stringify(store)} });
    ${body}
  })();`;

const run = (source, ...flags) =>
  execFileSync(process.execPath, [...flags, "-e", source], {
    encoding: "utf8",
    timeout: 60_000,
  }).trim();

test("of many identical requests at once one is first, and later ones get its bytes", async (t) => {
  const claims = open(t);
  const key = Buffer.from("key");
  const begun = Array.from({ length: 50 }, () => claims.beginAsync(key, { fingerprint: "f" }));
  key.fill(0);
  const [first, ...others] = (await Promise.all(begun)).sort((a, b) => b.fence - a.fence);
  assert.equal(first.verdict, "first");
  assert.ok(others.every((claim) => claim.verdict === "running" && claim.retryAfterMs > 0));
  await assert.rejects(others[0].finishAsync(""), { code: "claim_lost" });
  await first.extendAsync();
  await first.finishAsync(Uint8Array.of(0, 255));
  const again = claims.begin("key", { fingerprint: Buffer.from("f") });
  assert.deepEqual(
    { ...again },
    { verdict: "done", fence: null, result: Buffer.of(0, 255), retryAfterMs: null },
  );
});

test("the async calls abandon a claim and spend a token once", async (t) => {
  const claims = open(t);
  await (await claims.beginAsync("key")).abandonAsync();
  assert.equal(claims.begin("key").verdict, "first");
  const token = await claims.issueTokenAsync({ ttlMs: 60_000 });
  const spent = await Promise.all([claims.spendTokenAsync(token), claims.spendTokenAsync(token)]);
  assert.deepEqual(spent.sort(), [false, true]);
});

test("an aborted call starts nothing, and a wrong option is a TypeError", async (t) => {
  const claims = open(t);
  const signal = AbortSignal.abort("stop");
  await assert.rejects(claims.beginAsync("key", { signal }), (reason) => reason === "stop");
  assert.throws(() => claims.begin("key", { signal }), TypeError);
  await assert.rejects(claims.beginAsync("key", signal), TypeError);
  assert.throws(() => claims.begin(7), TypeError);
  assert.throws(() => new Claims("test", {}), TypeError);
  assert.equal(claims.begin("key").verdict, "first");
});

test("waiting for locks leaves the event loop and the thread pool free, and an abort ends it", async (t) => {
  const claims = open(t);
  const lock = claims.lock("job");
  const stop = new AbortController();
  const options = { waitMs: 600_000, signal: stop.signal };
  const waiting = Promise.allSettled(
    Array.from({ length: 20 }, () => claims.lockAsync("job", options)),
  );
  await stat(".");
  stop.abort("stop");
  assert.ok((await waiting).every(({ reason }) => reason === "stop"));
  await lock[Symbol.asyncDispose]();
  assert.equal(lock.held, false);
  assert.ok((await claims.lockAsync("job", { waitMs: 10_000 })).fence > lock.fence);
});

test("an abort ends the wait for a store that does not answer", async (t) => {
  const server = createServer((socket) => t.after(() => socket.destroy())).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  const stop = new AbortController();
  server.on("connection", () => stop.abort("stop"));
  const options = { store: `redis://127.0.0.1:${server.address().port}`, signal: stop.signal };
  await assert.rejects(Claims.openAsync("test", options), (reason) => reason === "stop");
});

test("disposing of a lock unlocks it, and of claims closes them with their locks", (t) => {
  const store = newStore();
  const claims = open(t, store);
  claims.lock("job")[Symbol.dispose]();
  const lock = claims.lock("job");
  claims[Symbol.dispose]();
  assert.equal(lock.held, false);
  assert.throws(() => claims.begin("key"), { code: "claims_closed" });
  assert.ok(open(t, store).lock("job").held);
});

test("the collector leaves a lock taken, and the end of the process gives it back", (t) => {
  const store = newStore();
  const body = `await claims.lockAsync("job");
    for (let round = 0; round < 5; round++) await new Promise((done) => setTimeout(done, 10, gc()));
    await claims.lockAsync("job").catch((error) => console.log(error.code));`;
  assert.equal(run(program(store, body), "--expose-gc"), "lock_busy");
  assert.ok(open(t, store).lock("job").held);
});

for (const call of ["lock", "lockAsync"]) {
  test(`a worker that is terminated inside ${call} gives its locks back`, async (t) => {
    const store = newStore();
    const body = `claims.lock("job");
      require("node:worker_threads").parentPort.postMessage(0);
      await claims.${call}("job", { waitMs: 600_000 });`;
    const worker = new Worker(program(store, body), { eval: true });
    await once(worker, "message");
    await worker.terminate();
    assert.ok(open(t, store).lock("job", { waitMs: 10_000 }).held);
  });
}

test("WebAssembly refuses claims", async () => {
  const refused = { code: "unsupported_platform" };
  await assert.rejects(wasm.Claims.openAsync("test", { store: "memory:" }), refused);
});
