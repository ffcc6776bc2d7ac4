// Columns of several chunks, which take the vector kernels, against the calls for one value.

import assert from "node:assert/strict";
import { test } from "node:test";
import { onBothBackends } from "./backends.mjs";

const LENGTH = 9001;
const FIRST_MS = Date.parse("0000-01-01T00:00:00Z");
const LAST_MS = Date.parse("9999-12-31T23:59:59.999Z");

let state = 1;
function below(limit) {
  state = (state * 48271) % 2147483647;
  return Math.floor((state / 2147483647) * limit);
}

const many = (make) => Array.from({ length: LENGTH }, make);
const anyTime = () => FIRST_MS + below((LAST_MS - FIRST_MS) / 1000) * 1000 + below(1000);
const anyId = () => (BigInt(below(2 ** 31)) << 32n) | BigInt(below(2 ** 32));

/** The values, with one of `odd` in about every fiftieth row after the first chunk. */
const damaged = (values, odd) =>
  values.map((value, row) => (row > 4100 && below(50) === 0 ? odd[below(odd.length)] : value));

/** `call` gives a Column. Its values, its bad rows and its first error must be those of `one`. */
function assertAgrees(input, call, one) {
  const errors = [];
  const values = Array.from(input, (value, row) => {
    try {
      return value === null ? null : one(value);
    } catch ({ code, position, message }) {
      errors.push({ row, code, position, message: `row ${row}: ${message}` });
      return null;
    }
  });
  const column = call(input, { errors: "null" });
  assert.deepEqual(column.toJSON(), values);
  assert.deepEqual(column.errors, errors);
  if (errors.length) assert.throws(() => call(input), errors[0]);
  else assert.deepEqual([...call(input)], values);
}

onBothBackends((f) => {
  const ids = many(anyId);
  const idColumns = {
    "an array": damaged(ids, [null, 7, "7", "x", "é", -1n, 2n ** 63n, 2n ** 64n, 0.5]),
    "a view of unsigned IDs": BigUint64Array.from(damaged(ids, [2n ** 63n])).subarray(3),
    "a view of signed IDs": BigInt64Array.from(damaged(ids, [-1n])).subarray(5, 8197),
  };
  for (const [name, input] of Object.entries(idColumns)) {
    test(`${name} decodes and shards as each ID does`, () => {
      const widest = "epoch=-1000,tick=10ms,time:19,a:1,b:2,c:32,d:3,e:1,f:2,g:4";
      for (const layout of ["twitter", widest].map((text) => new f.Layout(text))) {
        const fields = Object.keys(layout.decode(0).fields);
        const picks = [
          (x) => x.unixMs,
          (x) => x.sequence,
          (x) => x.fields[fields[0]],
          (x) => x.fields[fields.at(-1)],
        ];
        for (const pick of picks) {
          const call = (ids, options) => pick(layout.decodeMany(ids, options));
          assertAgrees(input, call, (id) => pick(layout.decode(id)));
        }
      }
      assertAgrees(
        input,
        (ids, options) => f.shard(ids, 1000, options),
        (id) => f.shard(id, 1000),
      );
    });
  }

  test("times format as each one does", () => {
    const times = [FIRST_MS, LAST_MS, -0, ...many(anyTime)];
    const outside = [FIRST_MS - 1, LAST_MS + 1, 1e300];
    const inputs = [
      times,
      damaged(times, [null, new Date(0), 5n, ...outside]),
      Float64Array.from(damaged(times, outside)).subarray(1),
      f.parseTimestamps(damaged([...f.formatTimestamps(times)], [null])),
    ];
    for (const input of inputs) assertAgrees(input, f.formatTimestamps, f.formatTimestamp);
  });

  test("a fraction late in a typed array of times is refused with its row", () => {
    const times = Float64Array.from(many(anyTime)).fill(0.5, 8200);
    assert.throws(() => f.formatTimestamps(times), { name: "TypeError", message: /^row 8200/ });
  });

  test("texts parse as each one does", () => {
    const texts = many(() => new Date(anyTime()).toISOString());
    const ascii = [null, "", "2025-02-29T00:00:00.000Z", "2025-03-04 08:06:07.1209+03:00"];
    const long = `2025-03-04T05:06:07.${"1".repeat(9000)}Z`;
    const inputs = [
      texts,
      damaged(texts, ascii),
      damaged(texts, ["2025-03-04T05:06:07.12\u0131Z", "\ud83d", "\ude00"]),
      damaged(texts, [...ascii, Buffer.from(texts[0]), long]),
      f.formatTimestamps(damaged(many(anyTime), [null])),
    ];
    for (const input of inputs) {
      for (const strict of [false, true]) {
        const call = (texts, options) => f.parseTimestamps(texts, { ...options, strict });
        assertAgrees(input, call, (text) => f.parseTimestamp(text, { strict }));
      }
    }
  });
});
