// What the end of a process, a worker or a reference does to an open generator.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { ManualClock } from "flakeline";
import { T, X } from "./backends.mjs";
import { newStore, open, program } from "./generators.mjs";

const FIRST = X - 5n;
const NEXT_TICK = FIRST + (1n << 22n);
const HOLD = "globalThis.ids = await IdGenerator.openAsync(twitter, options); ids.next();";

function run(source, ...flags) {
  const options = { encoding: "utf8", timeout: 60_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...flags, "-e", source], options);
  return { status, stdout: stdout.trim(), stderr };
}

/** Only a slot that was given back can issue at T+1: otherwise its ceiling is seconds ahead. */
function assertFreed(t, store) {
  const ids = open(t, { store, clock: new ManualClock(T + 1), openTimeoutMs: 1000 });
  assert.equal(ids.next(), NEXT_TICK);
}

const endings = {
  "running out of work": ["", 0],
  "process.exit()": ["process.exit(3);", 3],
  "an uncaught error": ["throw new Error();", 1],
};

for (const [name, [ending, status]] of Object.entries(endings)) {
  test(`a process that ends by ${name} frees its slot`, (t) => {
    const store = newStore();
    assert.equal(run(program(store, HOLD + ending)).status, status);
    assertFreed(t, store);
  });

  test(`a worker that ends by ${name} frees its slot`, async (t) => {
    const store = newStore();
    const worker = new Worker(program(store, HOLD + ending), { eval: true }).on("error", () => {});
    assert.equal(await new Promise((resolve) => worker.on("exit", resolve)), status);
    assertFreed(t, store);
  });
}

test("a killed process leaves its ceiling, so nothing is issued again", (t) => {
  const store = newStore();
  run(program(store, `${HOLD} process.kill(process.pid, "SIGKILL");`));
  assert.throws(() => assertFreed(t, store), { code: "ceiling_ahead" });
});

test("process.exit() frees the slot of a worker that is still running", (t) => {
  const store = newStore();
  const inner = program(store, `${HOLD} parentPort.postMessage(0); setInterval(() => {}, 100);`);
  const outer = `new (require("node:worker_threads").Worker)(${JSON.stringify(inner)}, { eval: true })
    .on("message", () => process.exit(3));`;
  assert.deepEqual(run(outer), { status: 3, stdout: "", stderr: "" });
  assertFreed(t, store);
});

test("an awaited call keeps the process alive", () => {
  const body = `${HOLD} ids.take(4095);
    setTimeout(() => options.clock.advance(1), 10).unref();
    console.log(await ids.nextTextAsync());`;
  const expected = { status: 0, stdout: String(NEXT_TICK), stderr: "" };
  assert.deepEqual(run(program(newStore(), body)), expected);
});

test("a generator that is garbage collected frees its slot", () => {
  const body = `IdGenerator.open(twitter, options).next();
    options.clock.advance(1);
    setInterval(gc, 5).unref();
    let ids;
    while (!ids) ids = await IdGenerator.openAsync(twitter, options).catch(() => {});
    console.log(ids.nextText());`;
  const expected = { status: 0, stdout: String(NEXT_TICK), stderr: "" };
  assert.deepEqual(run(program(newStore(), body), "--expose-gc"), expected);
});

const activities = {
  "an idle": "setInterval(() => {}, 100);",
  "a blocked": "for (;;) try { ids.take(5000); } catch {}",
  "an awaiting": "for (;;) await ids.takeAsync(5000).catch(() => {});",
  "an opening": `const other = IdGenerator.open(twitter, { ...options, slot: 8 });
    other.next();
    other.close();
    IdGenerator.open(twitter, { ...options, slot: 8, openTimeoutMs: 3600000 });`,
  "a busy": "for (;;) try { ids.next(); ids.stats(); } catch {}",
};

for (const [name, activity] of Object.entries(activities)) {
  test(`terminating ${name} worker frees its slot and spares the process`, async (t) => {
    const store = newStore();
    const source = program(store, `${HOLD} parentPort.postMessage(0); ${activity}`);
    const worker = new Worker(source, { eval: true });
    await once(worker, "message");
    await sleep(100);
    assert.equal(await worker.terminate(), 1);
    assertFreed(t, store);
  });
}

test("workers that share a store get slots of their own", async () => {
  const body = `const ids = await IdGenerator.openAsync(twitter, {
      ...options, slot: undefined, slots: [0, 3] });
    parentPort.postMessage(await ids.takeAsync(1000));
    parentPort.on("message", () => {});`;
  const source = program(newStore(), body);
  const workers = Array.from({ length: 4 }, () => new Worker(source, { eval: true }));
  const batches = await Promise.all(workers.map((worker) => once(worker, "message")));
  await Promise.all(workers.map((worker) => worker.terminate()));
  assert.equal(new Set(batches.flatMap(([values]) => [...values])).size, 4000);
});

test("a worker reads FLAKELINE_STORE from its own process.env", async () => {
  const store = newStore();
  const body = `process.env.FLAKELINE_STORE = options.store;
    IdGenerator.open(twitter, { ...options, store: undefined }).next();`;
  assert.deepEqual(await once(new Worker(program(store, body), { eval: true }), "exit"), [0]);
  assert.notDeepEqual(readdirSync(new URL(store)), []);
});

test("a result that cannot fit is a RangeError", { skip: process.platform !== "linux" }, () => {
  const body = `const ids = IdGenerator.open(twitter, options);
    const column = new BigUint64Array(1e7);
    const pages = Number.parseInt(require("node:fs").readFileSync("/proc/self/statm", "utf8"));
    const limit = "--as=" + (pages * 4096 + 2 ** 26);
    require("node:child_process").execFileSync("prlimit", ["--pid=" + process.pid, limit]);
    for (const call of [() => ids.take(1e7), () => twitter.decodeMany(column)]) {
      try { call(); } catch (error) { console.log(error.name); }
    }
    console.log(String(ids.next()));`;
  const stdout = `RangeError\nRangeError\n${FIRST}`;
  assert.deepEqual(run(program(newStore(), body)), { status: 0, stdout, stderr: "" });
});
