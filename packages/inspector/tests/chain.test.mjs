import assert from "node:assert/strict";
import { test } from "node:test";
import { dump, message } from "./inputs.mjs";

const chainsOf = async (lines, anyKey) => (await dump(lines.join("\n"), anyKey)).chains;

/** In the input's order. */
async function ownWaits(lines, anyKey) {
  const steps = (await chainsOf(lines, anyKey)).flat();
  return steps.sort((a, b) => a.line - b.line).map(({ ownWait }) => ownWait);
}

test("each stage waits from its parent's end, in any order and where a chain forks", async () => {
  const chains = await chainsOf([
    message(5, 35, 140),
    message(20, 20, 0),
    message(10, 30, 100),
    message(7, 27, 300),
  ]);
  assert.deepEqual(
    chains.map((chain) => chain.map(({ line, bars }) => [line, bars])),
    [
      [
        [2, { wait: [0, 0], processing: [0, 20] }],
        [3, { wait: [20, 120], processing: [120, 130] }],
        [1, { wait: [130, 170], processing: [170, 175] }],
        [4, { wait: [20, 320], processing: [320, 327] }],
      ],
    ],
  );
});

test("a message without its parents shows their sums, and no wait of its own", async () => {
  const [[{ ownWait, bars }]] = await chainsOf([message(5, 35, 140)]);
  assert.equal(ownWait, "no parent");
  assert.deepEqual(bars, {
    earlierProcessing: [0, 30],
    allWaits: [30, 170],
    processing: [170, 175],
  });
});

test("a stage whose duration is unknown has no wait, but can be a parent", async () => {
  const lines = [
    message(20, 20, 0),
    message(50, 70, 700),
    message(null, 100, 710),
    message(1, 101, 715),
  ];
  assert.deepEqual(await ownWaits(lines), [0, 700, "a header is unusable", 5]);
  assert.deepEqual((await chainsOf(lines))[0][2].bars, { whole: [0, 810] });
});

test("a stage of 0 ms is not taken for its sibling's parent, or for its own", async () => {
  assert.deepEqual(
    await ownWaits([
      message(20, 20, 0),
      message(0, 20, 100),
      message(10, 30, 300),
      message(9, 29, 40),
    ]),
    [0, 100, "several possible parents", 40],
  );
});

test("a message that was sent twice is still one parent", async () => {
  const lines = [message(20, 20, 0), message(20, 20, 0), message(10, 30, 100)];
  assert.deepEqual(await ownWaits(lines), [0, 0, 100]);
});

test("keyless messages are a chain only where one chain began in their millisecond", async () => {
  const one = [message(20, 20, 0, null), message(10, 30, 100, null)];
  assert.deepEqual(await ownWaits(one), [0, 100]);
  // The last one's parent, 5/30/400, is not in the input.
  const two = [...one, message(25, 25, 0, null), message(5, 35, 450, null)];
  assert.deepEqual(await ownWaits(two), [0, "no parent", 0, "no parent"]);
  assert.equal(
    (await ownWaits([...two, message(5, 30, 400, null)], true))[3],
    "several possible parents",
  );
});

test("keys part chains unless told not to", async () => {
  const lines = [message(20, 20, 0, "a"), message(10, 30, 100, "b")];
  assert.deepEqual([(await chainsOf(lines)).length, (await chainsOf(lines, true)).length], [2, 1]);
});

test("unknown sums get no bar, and an offset keeps its digits", async () => {
  const steps = await chainsOf([
    message(1, 3, 4).replace('"4"', "null"),
    '{"topic":"t","partition":0,"offset":9007199254740993,"key":null,"payload":null}',
  ]);
  assert.deepEqual(
    steps.flat().map(({ place, bars }) => [place, bars]),
    [
      ["t[2]@5", {}],
      ["t[0]@9007199254740993", {}],
    ],
  );
});

test("too many messages are refused", async () => {
  await assert.rejects(
    dump('{"topic":"t","partition":0,"offset":1}\n'.repeat(100_001)),
    /more than 100,000/,
  );
});
