import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import { onBothBackends } from "./backends.mjs";

// The manual's example.
const KEY = "k".repeat(32);
const ID = 175928847299117063n;
const TEXT = "ord_70478m70cdw6qqr786hxc3kftw";

onBothBackends(({ PublicIds }) => {
  test("a key is text or bytes, which are copied, and an ID is given as to any call", () => {
    const bytes = Buffer.from(KEY);
    const orders = new PublicIds("ord", { keys: [bytes] });
    bytes.fill(0);
    // These push its ciphers out of those that the glue keeps.
    const crowd = () => Array.from({ length: 300 }, () => new PublicIds("ord", { keys: [bytes] }));
    crowd();
    assert.deepEqual([orders.encode(ID), orders.encode(String(ID))], [TEXT, TEXT]);
    crowd();
    assert.equal(orders.decode(TEXT), ID);
    assert.throws(() => orders.encode(Number(ID)), { code: "id_lost_precision" });
    assert.throws(() => orders.decode(TEXT + "0".repeat(1e6)), { code: "public_id_invalid" });
    assert.throws(() => orders.decode(undefined), TypeError);
  });

  test("no key is printed, serialised or put in an error", () => {
    const orders = new PublicIds("ord", { keys: [KEY] });
    assert.equal(inspect(orders, { showHidden: true }), "PublicIds { prefix: 'ord' }");
    assert.equal(JSON.stringify(orders), '{"prefix":"ord"}');
    assert.deepEqual(structuredClone(orders), { prefix: "ord" });
    const mistakes = [
      KEY,
      [KEY],
      { keys: KEY },
      { key: KEY },
      { keys: ["kkkkkkkk"] },
      { keys: [`${KEY}\ud800`] },
    ];
    for (const options of mistakes) {
      assert.throws(
        () => new PublicIds("ord", options),
        (error) => !inspect(error).includes("kkkk"),
      );
    }
  });
});
