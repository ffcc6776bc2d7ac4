import assert from "node:assert/strict";
import { test } from "node:test";
import { toDiagram } from "../src/jobs/graph.ts";
import { readShiviz } from "../src/jobs/shiviz.ts";

const read = (text, options = {}) => readShiviz([{ name: "log", text }], options);
const readDiagram = (text, options) => toDiagram(read(text, options));

// c hears of a only through b. The log has the effects first.
const EVENTS = [
  ["c", '{"a":1, "b":2, "c":1}', "got it"],
  ["b", '{"a":1,"b":2}', 'forward {"n":1}'],
  ["b", '{"a":1,"b":1}', "receive"],
  ["a", '{"a":1}', "send"],
];
const log = (write) => EVENTS.map(([host, clock, text]) => write(host, clock, text)).join("\n");
const below = log((host, clock, text) => `${host} ${clock}\n${text}`);
const above = log((host, clock, text) => `${text}\n${host} ${clock}`);
const escaped = (clock) => JSON.stringify(clock).slice(1, -1);
const OWN = String.raw`\[(?<host>\w+)\] (?<event>.*) @(?<clock>.*)`;
const own = log((host, clock, text) => `[${host}] ${text} @${clock}`);

for (const [name, text, pattern] of [
  ["text below its clock", below],
  ["text above its clock", `${above}\n`],
  ["text beside its clock", log((host, clock, text) => `${host} ${clock} ${text}`)],
  [
    "times and blank lines",
    log((host, clock, text) => `1741064767 ${host} ${clock} \n\n${text}\n`),
  ],
  ["GoVector's first line", `${String.raw`(?<host>\S*) (?<clock>{.*})\n(?<event>.*)`}\n\n${below}`],
  ["a pattern on the first line", `${OWN}\n\n${own}`],
  ["a pattern that is given", own, OWN],
  ["escaped quotes", log((host, clock, text) => `${host} ${escaped(clock)}\n${text}`)],
  ["quoted clocks", log((host, clock, text) => `${host} "${escaped(clock)}" ${text}`)],
  [
    "escaped quotes and a pattern",
    log((host, clock, text) => `[${host}] ${text} @${escaped(clock)}`),
    OWN,
  ],
]) {
  test(`puts causes first and draws only direct messages, with ${name}`, () => {
    const { hosts, events, bad } = readDiagram(text, { pattern });
    assert.deepEqual(bad.listed, []);
    assert.deepEqual(
      events.map(({ lane, text, senders }) => [hosts[lane], text, senders]),
      [
        ["a", "send", []],
        ["b", "receive", [0]],
        ["b", 'forward {"n":1}', []],
        ["c", "got it", [2]],
      ],
    );
  });
}

const textsOf = ({ events }) => events.map(({ text }) => text);

test("a log that fits two forms gives both, until one is chosen", () => {
  const text = `${above}\ndone`;
  assert.deepEqual(read(text), {
    event: 'c {"a":1, "b":2, "c":1}',
    above: "got it",
    below: 'forward {"n":1}',
  });
  const chosen = read(text, { side: "above" });
  assert.deepEqual(
    textsOf(chosen),
    EVENTS.map(([, , text]) => text),
  );
  assert.deepEqual(
    chosen.bad.listed.map(({ line }) => line),
    [9],
  );
});

test("a blank text is only its own event's", () => {
  for (const blank of EVENTS.map(([, , text]) => text)) {
    for (const text of [below, above]) {
      const found = read(`${text.replace(blank, "")}\n`);
      assert.deepEqual(
        textsOf(found),
        EVENTS.map(([, , text]) => (text === blank ? "" : text)),
      );
      assert.deepEqual(found.bad.listed, []);
    }
  }
});

test("a log of clocks alone loses none", () => {
  assert.equal(
    readDiagram(
      log((host, clock) => `${host} ${clock}`),
      {},
    ).events.length,
    4,
  );
});

for (const [extra, cause] of [
  ['a {"a":1}\nagain', /count on line 7/],
  ['b {"b":3}\nforgot', /lost counts.*line 3/],
  ['d {"a":1}\nnot its own', /no count for its own host/],
  ['a {"a":2,"a":3}\ntwice', /node_repeated/],
  ["stray", /not part of an event/],
]) {
  test(`names the line of ${JSON.stringify(extra)}`, () => {
    const { events, bad } = readDiagram(`${below}\n${extra}`, {});
    assert.deepEqual([events.length, bad.listed.map(({ line }) => line)], [4, [9]]);
    assert.match(bad.listed[0].cause, cause);
  });
}

test("a bad pattern and too many hosts are refused", () => {
  assert.throws(() => readDiagram(below, { pattern: "(?<host>.)" }), /needs the groups/);
  assert.throws(() => readDiagram(below, { pattern: "(?<host>.) (?<clock>.*)" }), /no \(\?<event>/);
  assert.throws(
    () => readDiagram(below, { pattern: "(?<host>(?<clock>(?<event>" }),
    /cannot be read/,
  );
  const crowd = Array.from({ length: 65 }, (_, n) => `h${n} {"h${n}":1}`).join("\n");
  assert.throws(() => readDiagram(crowd, {}), /65 hosts, and the limit is 64/);
});
