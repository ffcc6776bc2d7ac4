import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { FlakelineError, IdGenerator, Layout, ManualClock, SegmentGenerator } from "flakeline";
import * as wasm from "flakeline/wasm";
import { T, X } from "./backends.mjs";
import { newStore, open, twitter } from "./generators.mjs";

const FIRST = X - 5n;
const ONE_MS = 1n << 22n;

test("each call and its async twin give the same types, from one sequence", async () => {
  const options = { store: newStore(), slot: 7, clock: new ManualClock(T) };
  const ids = await IdGenerator.openAsync(twitter, options);
  assert.deepEqual(ids.take(2), BigUint64Array.of(FIRST, FIRST + 1n));
  assert.deepEqual(await ids.takeAsync(3n), BigUint64Array.of(X - 3n, X - 2n, X - 1n));
  assert.deepEqual([ids.next(), await ids.nextAsync()], [X, X + 1n]);
  assert.deepEqual([ids.nextText(), await ids.nextTextAsync()], [`${X + 2n}`, `${X + 3n}`]);
  assert.deepEqual(await ids.takeAsync(0), new BigUint64Array(0));
  assert.partialDeepStrictEqual(JSON.parse(JSON.stringify(ids.stats())), { issued: 9, slot: 7 });
  await ids.closeAsync();
  assert.throws(() => ids.next(), FlakelineError);
  await assert.rejects(ids.nextAsync(), { name: "FlakelineError", code: "generator_closed" });
  await assert.rejects(ids.takeAsync(0), { code: "generator_closed" });
});

test("segments stay exact above 2^53, and concurrent calls get distinct numbers", async () => {
  const start = 2n ** 53n + 1n;
  const numbers = await SegmentGenerator.openAsync("n", { store: newStore(), start, step: 10 });
  assert.deepEqual([numbers.next(), ...numbers.take(1)], [start, start + 1n]);
  const values = await Promise.all(Array.from({ length: 200 }, () => numbers.nextAsync()));
  assert.equal(new Set(values).size, 200);
  await numbers.closeAsync();
});

test("a slot above 2^53 is reported exactly", (t) => {
  const layout = new Layout(`epoch=${T},tick=1s,time:6,a:28,b:28,sequence:1`);
  assert.equal(open(t, { slot: 2n ** 53n + 1n }, layout).stats().slot, 2n ** 53n + 1n);
});

test("concurrent async calls past a tick's limit all succeed with distinct IDs", async (t) => {
  const layout = new Layout("epoch=2025-01-01T00:00:00Z,tick=1ms,time:41,worker:4,sequence:3");
  const ids = open(t, { clock: undefined }, layout);
  const calls = Array.from({ length: 400 }, (_, i) => (i % 4 ? ids.nextAsync() : ids.takeAsync(5)));
  const values = (await Promise.all(calls)).flatMap((got) => (got.length ? [...got] : got));
  assert.equal(new Set(values).size, 300 + 100 * 5);
});

test("timers run while an async call waits for the clock", async (t) => {
  const clock = new ManualClock(T);
  const ids = open(t, { clock });
  ids.take(4096);
  setTimeout(() => clock.advance(1), 5);
  assert.equal(await ids.nextAsync(), FIRST + ONE_MS);
});

test("timers run during a large takeAsync that has nothing to wait for", async (t) => {
  const ids = open(t, {}, new Layout("epoch=0,tick=1s,time:32,worker:4,sequence:22"));
  let ran = false;
  setTimeout(() => {
    ran = true;
  });
  const values = await ids.takeAsync(1_000_000);
  assert.ok(ran);
  assert.ok(values.every((id, index) => id === values[0] + BigInt(index)));
});

test("timers run while openAsync waits to pass the last holder's ceiling", async (t) => {
  const options = { store: newStore(), slot: 7, clock: new ManualClock(T) };
  const holder = open(t, options);
  holder.next();
  await assert.rejects(IdGenerator.openAsync(twitter, options), { code: "slot_busy" });
  await holder.closeAsync();
  const opening = IdGenerator.openAsync(twitter, options);
  assert.equal(await Promise.race([opening, sleep(50, "waiting")]), "waiting");
  options.clock.advance(1);
  const successor = await opening;
  assert.equal(successor.next(), FIRST + ONE_MS);
  successor.close();
});

test("a signal ends a wait with its reason, and the generator carries on", async (t) => {
  const clock = new ManualClock(T);
  const ids = open(t, { clock });
  const reason = new Error("enough");
  await assert.rejects(ids.nextAsync({ signal: AbortSignal.abort(reason) }), reason);
  assert.equal(ids.take(4096)[0], FIRST);
  const controller = new AbortController();
  const { signal } = controller;
  const calls = [ids.nextTextAsync({ signal }), ids.takeAsync(2, { signal })];
  controller.abort(reason);
  await Promise.all(calls.map((call) => assert.rejects(call, reason)));
  clock.advance(1);
  assert.equal(ids.next(), FIRST + ONE_MS);
  await assert.rejects(ids.nextAsync(signal), TypeError);
  await assert.rejects(ids.nextAsync({ signal: controller }), TypeError);
});

test("a failed openAsync has freed its slot by the time it rejects", async (t) => {
  const options = { store: newStore(), slot: 7, clock: new ManualClock(T) };
  const holder = open(t, options);
  holder.next();
  holder.close();
  options.clock.set(T - 3_600_000);
  for (let attempt = 0; attempt < 5; attempt++) {
    await assert.rejects(IdGenerator.openAsync(twitter, options), { code: "ceiling_ahead" });
  }
});

test("an aborted openAsync gives its slot back", { timeout: 30_000 }, async (t) => {
  const options = { store: newStore(), slot: 7 };
  const controller = new AbortController();
  const opening = IdGenerator.openAsync(twitter, { ...options, signal: controller.signal });
  controller.abort();
  await assert.rejects(opening, { name: "AbortError" });
  let ids;
  while (!ids && !t.signal.aborted) {
    ids = await IdGenerator.openAsync(twitter, options).catch((error) => {
      assert.equal(error.code, "slot_busy");
    });
  }
  assert.equal(ids.stats().slot, 7);
  ids.close();
});

test("a silent server blocks no timer, and its error has no password", async (t) => {
  let accepted = false;
  const server = createServer((socket) => {
    accepted = true;
    socket.unref();
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => server.close());
  const store = `redis://user:hunter2@127.0.0.1:${server.address().port}`;
  const opening = IdGenerator.openAsync(twitter, { store, timeoutMs: 100, openTimeoutMs: 200 });
  const error = await opening.catch((error) => error);
  assert.ok(accepted);
  assert.equal(error.code, "store_unreachable");
  assert.doesNotMatch(inspect(error), /hunter2/);
});

test("the dispose symbols close", async (t) => {
  const [first, second] = [open(t), open(t)];
  first[Symbol.dispose]();
  await second[Symbol.asyncDispose]();
  for (const ids of [first, second]) assert.throws(() => ids.next(), { code: "generator_closed" });
});

test("a generator reads its ManualClock exactly, with fractions from before it opened", (t) => {
  const clock = new ManualClock(0);
  clock.advance(0.75);
  clock.set(T);
  const ids = open(t, { clock });
  const times = [0, 0.125, 0.125, 0.5, 1.5].map((ms) => {
    clock.advance(ms);
    return twitter.decode(ids.next()).unixMs - T;
  });
  assert.deepEqual(times, [0, 0, 1, 1, 3]);
  clock.set(T - 6);
  assert.throws(() => ids.next(), { code: "clock_rollback", distanceMs: 9 });
});

test("options and counts are never wrapped, rounded or ignored", async (t) => {
  const refused = [
    [{ slot: -1 }, { code: "argument_invalid" }],
    [{ slot: 2n ** 64n + 7n }, { code: "slot_invalid" }],
    [{ slot: 7.5 }, TypeError],
    [{ slot: undefined, slots: [1, 2, 3] }, TypeError],
    [{ slot: undefined, fields: new Map([["worker", -1]]) }, { code: "field_out_of_range" }],
    [{ leaseMs: 1e30 }, { code: "argument_invalid" }],
    [{ pool: "a\ud800" }, { code: "text_not_unicode", position: 1 }],
    [{ store: null }, TypeError],
    [{ clock: Date }, TypeError],
    [{ max_wait_ms: 9 }, /^TypeError: max_wait_ms is not an option.*maxWaitMs/],
    [{ signal: AbortSignal.abort() }, /^TypeError: signal is not an option/],
  ];
  for (const [options, error] of refused) assert.throws(() => open(t, options), error);
  assert.throws(() => open(t, {}, "twitter"), TypeError);
  assert.throws(() => new IdGenerator(twitter), /open/);
  await assert.rejects(SegmentGenerator.openAsync("n", { store: newStore(), start: 2 ** 60 }), {
    code: "id_lost_precision",
  });
  const ids = open(t);
  for (const count of [-1, 10_000_001, 2 ** 32 + 1, 2n ** 64n + 1n]) {
    assert.throws(() => ids.take(count), { code: "argument_invalid" });
  }
  await assert.rejects(ids.takeAsync("1"), TypeError);
  assert.equal(ids.next(), FIRST);
});

test("WebAssembly refuses every open", async () => {
  const error = { name: "FlakelineError", code: "unsupported_platform" };
  const kinds = [
    [wasm.IdGenerator, new wasm.Layout("twitter")],
    [wasm.SegmentGenerator, "invoices"],
  ];
  for (const [kind, first] of kinds) {
    assert.throws(() => kind.open(first, { store: "memory:" }), error);
    await assert.rejects(kind.openAsync(first, { store: "memory:" }), error);
  }
});

test("a generator's methods work without their object", async (t) => {
  const { next, nextText, nextAsync, take, stats, close } = open(t);
  const values = [next(), BigInt(nextText()), await nextAsync(), ...take(1)];
  assert.deepEqual(values, [FIRST, FIRST + 1n, FIRST + 2n, FIRST + 3n]);
  assert.equal(stats().issued, 4);
  await assert.rejects(nextAsync({ singal: AbortSignal.abort() }), TypeError);
  close();
  assert.throws(next, { code: "generator_closed" });
});
