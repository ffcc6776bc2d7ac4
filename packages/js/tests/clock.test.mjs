import assert from "node:assert/strict";
import { test } from "node:test";
import { onBothBackends, T, T_TEXT } from "./backends.mjs";

onBothBackends(({ HybridClock, LamportClock, LamportStamp, ManualClock, VectorClock }) => {
  test("a node name that means something to JavaScript is a name like any other", () => {
    const clock = new VectorClock(new Map(Object.entries({ 9: 1, 10: 2 }))).increment("__proto__");
    assert.equal(String(clock), '{"10":2,"9":1,"__proto__":1}');
    assert.deepEqual([...clock].flat(), ["10", 2, "9", 1, "__proto__", 1]);
    assert.deepEqual([clock.get("__proto__"), clock.get("constructor")], [1, 0]);
    assert.equal(new VectorClock().get("__proto__"), 0);
    assert.deepEqual(VectorClock.fromJSON(JSON.parse(JSON.stringify({ clock })).clock), clock);
  });

  test("a vector clock cannot be changed from outside", () => {
    const counters = { a: 1 };
    const clock = new VectorClock(counters);
    counters.a = 5;
    clock.toJSON().a = 5;
    assert.equal(clock.get("a"), 1);
    assert.ok(Object.isFrozen(clock) && Object.isFrozen(clock.increment("a")));
    assert.notDeepEqual(clock, clock.increment("a"));
    assert.deepEqual(new VectorClock(clock), clock);
  });

  test("a clock works however many were made after it", () => {
    const clocks = Array.from({ length: 3000 }, (_, index) => new VectorClock({ a: index + 1 }));
    assert.equal(clocks[0].compare(clocks[1]), "before");
    assert.equal(clocks[2].compare(clocks[2]), "equal");
    assert.equal(String(clocks[3].increment("b").merge(clocks[4])), '{"a":5,"b":1}');
  });

  test("clocks of many nodes merge and compare", () => {
    const [low, high] = [1, 2].map(
      (counter) =>
        new VectorClock(new Map(Array.from({ length: 20_000 }, (_, i) => [`n${i}`, counter]))),
    );
    assert.deepEqual(low.merge(high), high);
    assert.equal(high.compare(low), "after");
  });

  test("counters and clocks of the wrong type are a TypeError", () => {
    for (const a of [1.5, Number.NaN, "1", true, null]) {
      assert.throws(() => new VectorClock({ a }), TypeError);
    }
    for (const counters of [[1], "{}", null, new Map([[1, 1]])]) {
      assert.throws(() => new VectorClock(counters), TypeError);
    }
    assert.throws(() => new VectorClock().merge({ a: 1 }), TypeError);
    assert.throws(() => new LamportClock("a").observe(new HybridClock("b").tick()), TypeError);
    assert.throws(() => new HybridClock("a", { clock: Date }), TypeError);
  });

  test("stamps sort by UTF-8, where strings sort by UTF-16", () => {
    const [low, high] = ["\uffff", "😀"].map((node) => new LamportClock(node).tick());
    assert.ok(String(low) > String(high));
    assert.equal(low.compare(high), -1);
  });

  test("a stamp survives JSON and starts a clock", () => {
    const stamp = new LamportClock("a").tick();
    const copy = LamportStamp.parse(JSON.parse(JSON.stringify(stamp)));
    assert.ok(copy.equals(stamp));
    assert.equal(String(new LamportClock("b", { start: copy }).tick()), "0000000000000002-b");
  });

  test("a hybrid clock reads the system's clock by default", (t) => {
    t.mock.timers.enable({ apis: ["Date"], now: T });
    assert.equal(new HybridClock("a").tick().timestamp, T_TEXT);
  });

  test("fractions of a millisecond add up exactly, and time never runs back", () => {
    const clock = new ManualClock(new Date(T));
    for (let step = 0; step < 10; step++) clock.advance(0.1);
    assert.equal(clock.unixMs, T + 1);
    assert.throws(() => clock.advance(-1), { code: "argument_invalid" });
    assert.throws(() => clock.advance(Number.NaN), TypeError);
    assert.throws(() => new HybridClock("a", { maxOffsetMs: -1 }), { code: "argument_invalid" });
  });

  test("< refuses vector clocks, and orders stamps as compare does", () => {
    const [a, b] = [new VectorClock({ a: 1 }), new VectorClock({ b: 1 })];
    assert.throws(() => a < b, { name: "TypeError", message: /compare/ });
    assert.throws(() => a >= b, TypeError);
    assert.equal("".concat(a) + b, '{"a":1}{"b":1}');
    const [z, high, emoji] = ["z", "\uffff", "😀"].map((node) => new LamportClock(node).tick());
    assert.ok(z < high && high < emoji && !(emoji < high));
    assert.equal(`${emoji}`, "0000000000000001-😀");
  });

  test("a clock's methods work without their object", () => {
    const { tick, observe } = new LamportClock("a");
    assert.equal(observe(tick()).counter, 2);
    const hybrid = new HybridClock("a", { clock: new ManualClock(T) }).tick;
    assert.equal(hybrid().unixMs, T);
  });
});
