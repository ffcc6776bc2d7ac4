import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { withPage } from "../../../tests/harness/chromium.mjs";
import { onBothBackends, T, T_TEXT } from "./backends.mjs";

const SOUND = {
  "origin-created-at": "2025-03-04T05:06:07.100Z",
  "created-at": T_TEXT,
  "stage-duration-ms": "20",
  "chain-processing-ms": "20",
  "chain-wait-ms": "0",
  "chain-total-ms": "20",
};

const utf8 = (text) => new TextEncoder().encode(text);

onBothBackends(({ ManualClock, readHeaders, Stage }) => {
  const at = (unixMs) => ({ clock: new ManualClock(unixMs) });
  const others = (headers) => Stage.begin(headers, at(T)).send().headers.slice(0, -6);

  test("headers are a list or an object, of strings, Buffers or views of any realm", () => {
    const forms = [
      (text) => text,
      (text) => Buffer.from(text),
      (text) => utf8(`[${text}]`).subarray(1, -1),
      (text) => runInNewContext(`new Uint8Array([${utf8(text)}])`),
    ];
    for (const form of forms) {
      const list = Object.entries(SOUND).map(([name, text]) => [name, form(text)]);
      const object = Object.fromEntries(list);
      for (const headers of [list, object, Object.assign(Object.create(null), object)]) {
        const { figures, anomalies } = readHeaders(headers);
        assert.deepEqual([figures.createdAt, figures.totalMs, anomalies], [T, 20, []]);
      }
    }
  });

  test("absent headers are empty", () => {
    for (const headers of [undefined, null, [], {}]) {
      assert.equal(Stage.begin(headers).anomalies[0].code, "chain_missing");
      assert.equal(Stage.join([headers, SOUND], at(T)).send().figures.totalMs, 20);
    }
  });

  test("an object's array repeats a name, and undefined is null", () => {
    assert.deepEqual(others({ tag: ["é", null, ""], none: [], unset: undefined }), [
      ["tag", utf8("é")],
      ["tag", null],
      ["tag", utf8("")],
      ["unset", null],
    ]);
  });

  test("KafkaJS gets Buffers, an array for a repeated name, and no null", () => {
    const binary = Uint8Array.of(0xff, 0, 0x80);
    const incoming = { ...SOUND, tag: ["a", binary], nothing: null };
    assert.deepEqual(
      Stage.begin(incoming, at(T + 7))
        .send()
        .toKafkaJS(),
      {
        tag: [Buffer.from("a"), Buffer.from(binary)],
        nothing: Buffer.alloc(0),
        "origin-created-at": Buffer.from("2025-03-04T05:06:07.100Z"),
        "created-at": Buffer.from("2025-03-04T05:06:07.127Z"),
        "stage-duration-ms": Buffer.from("0"),
        "chain-processing-ms": Buffer.from("20"),
        "chain-wait-ms": Buffer.from("7"),
        "chain-total-ms": Buffer.from("27"),
      },
    );
  });

  test("names that objects inherit are like any other, also as KafkaJS's consumer gives them", () => {
    for (const name of ["__proto__", "constructor", "toString"]) {
      const value = Buffer.from("x");
      for (const incoming of [[[name, value]], { [name]: value }, { [name]: [{}[name], value] }]) {
        const outgoing = Stage.begin(incoming).send().toKafkaJS();
        assert.deepEqual(Object.entries(outgoing)[0], [name, value]);
        assert.equal(Object.getPrototypeOf(outgoing), Object.prototype);
      }
    }
  });

  test("a stage keeps its own copy of what it is given and what it gives", () => {
    const incoming = { ...SOUND, tag: Buffer.from("a"), "chain-wait-ms": Buffer.from("x") };
    const options = at(T);
    const stage = Stage.begin(incoming, options);
    const before = JSON.stringify([stage.anomalies, stage.send()]);
    options.mark = true;
    incoming.tag.fill(0);
    incoming["chain-wait-ms"].fill(0x31);
    delete incoming["created-at"];
    stage.anomalies.pop().raw.fill(0);
    for (const [, value] of stage.send().headers) value.fill(0);
    assert.equal(JSON.stringify([stage.anomalies, stage.send()]), before);
  });

  test("figures and anomalies serialise as JSON, with every raw byte", () => {
    const timing = readHeaders({ ...SOUND, "chain-wait-ms": Uint8Array.of(0xff, 0, 0x22) });
    assert.deepEqual(JSON.parse(JSON.stringify(timing)), {
      figures: {
        origin_created_at: T - 20,
        created_at: T,
        stage_duration_ms: 20,
        processing_ms: 20,
        wait_ms: null,
        total_ms: 20,
      },
      anomalies: [
        {
          code: "header_invalid",
          header: "chain-wait-ms",
          raw: '\xff\0"',
          value_ms: null,
          message: String(timing.anomalies[0]),
        },
      ],
    });
  });

  test("a stage is timed by performance.now, and dated by Date.now", (t) => {
    let [wall, monotonic] = [T, 1000.25];
    t.mock.method(Date, "now", () => wall);
    t.mock.method(performance, "now", () => monotonic);
    const stage = Stage.origin();
    [wall, monotonic] = [T + 500, 1002.75];
    const { originCreatedAt, stageDurationMs, totalMs } = stage.send().figures;
    assert.deepEqual([originCreatedAt, stageDurationMs, totalMs], [T, 3, 500]);
    monotonic = 0;
    assert.equal(stage.send().figures.stageDurationMs, 0);
  });

  test("what is not headers or an option is refused, not read as empty", () => {
    const lists = [["ab"], [["a"]], [[1, "a"]], [["a", 1]], new Array(1)];
    for (const headers of ["text", new Map([["a", "b"]]), { a: 1 }, { a: [["b"]] }, ...lists]) {
      assert.throws(() => Stage.begin(headers), TypeError);
    }
    assert.throws(() => Stage.join(SOUND), TypeError);
    assert.throws(() => Stage.begin({ a: "\ud800" }), { code: "text_not_unicode" });
    for (const options of [true, { mark: 1 }, { clock: Date }, { toleranceMs: 0.5 }]) {
      assert.throws(() => Stage.origin(options), TypeError);
    }
    assert.throws(() => Stage.origin({ maxValueMs: -1 }), { code: "argument_invalid" });
  });

  test("librdkafka's list of one-member objects goes in and comes out", () => {
    const incoming = [{ tag: Buffer.from("a") }, { ["__proto__"]: "p" }, { tag: "b" }, { n: null }];
    const sent = Stage.begin([...incoming, { "created-at": T_TEXT }], at(T)).send([{ own: "é" }]);
    assert.equal(sent.anomalies.filter(({ header }) => header === "created-at").length, 0);
    const expected = [
      ["tag", "a"],
      ["__proto__", "p"],
      ["tag", "b"],
      ["n", ""],
      ["own", "é"],
    ];
    assert.deepEqual(
      sent.toRdKafka().slice(0, 5).flatMap(Object.entries),
      expected.map(([name, text]) => [name, Buffer.from(text)]),
    );
    assert.throws(() => Stage.begin([{ key: "tag", value: "a" }]), TypeError);
  });

  test("an anomaly keeps the start of a huge value, and an invalid origin passes whole", () => {
    const huge = new Uint8Array(2 ** 20).map((_, index) => index);
    const sent = Stage.begin({ ...SOUND, "origin-created-at": huge }, at(T)).send();
    assert.deepEqual(sent.anomalies[0].raw, huge.slice(0, 256));
    assert.deepEqual(sent.headers[0], ["origin-created-at", huge]);
  });
});

test("a chain runs on the real clocks of a browser, which has no Buffer", async () => {
  const inPage = async () => {
    const { Stage } = await import("/flakeline.mjs");
    const first = Stage.origin().send().toKafkaJS();
    const second = Stage.begin({ ...first, tag: "a" }).send();
    const origins = [first, second.toKafkaJS()].map((all) => String(all["origin-created-at"]));
    return [typeof Buffer, second.headers.length, origins[0] === origins[1]];
  };
  assert.deepEqual(await withPage({}, (page) => page.evaluate(inPage)), ["undefined", 7, true]);
});
