// The table of cases that the command is also held to, through the page's jobs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dump, list } from "./inputs.mjs";

const read = (name) => readFileSync(new URL(`../../../tests/files/${name}`, import.meta.url));
const IDS = { A: "1050118621198921728", B: "1896789227446759429", C: "1233904783976566784" };
const cases = JSON.parse(String(read("cases.json")).replace(/\$([ABC])/g, (_, name) => IDS[name]));

/** The table has part of `code: message`, and the page writes `Message (code).` */
function assertSays(sentence, part) {
  const [, message, code] = /^(.*?)(?: \((\w+)\))?\.(?: See the .* menu\.)?$/s.exec(sentence);
  assert.ok(
    `${code}: ${message}`.toLowerCase().includes(part.toLowerCase()),
    `${sentence} lacks ${part}`,
  );
}

function assertReading({ bad, stops, nulls }, expected) {
  const rows = expected.bad ?? [];
  assert.deepEqual(
    bad.listed.map(({ line }) => line),
    rows.map(([line]) => line),
  );
  for (const [n, [, part, text = ""]] of rows.entries()) {
    assertSays(bad.listed[n].cause, part);
    assert.ok(bad.listed[n].text.includes(text), bad.listed[n].text);
  }
  assert.equal(nulls, expected.nulls ?? 0);
  assert.equal(stops.length, expected.refused ? 1 : 0, stops[0]);
  if (expected.refused) assertSays(stops[0], expected.refused);
}

async function checkIds(content, expected) {
  const { layout = "twitter", encoding = "decimal", column, header, quotes } = expected;
  const found = await list(content, { layout, encoding, column, header, quotes });
  assertReading(found, expected);
  assert.equal(found.forms[0]?.question && "column", expected.asks);
  assert.deepEqual(
    Array.from(found.ids, (id, row) => [found.lines[row], String(id)]),
    expected.rows ?? [],
  );
  const { counts, listed = [] } = found.summary?.findings ?? {};
  const faults = listed.filter(({ isFault }) => isFault).map(({ kind }) => [kind, counts[kind]]);
  assert.deepEqual(Object.fromEntries(faults), expected.findings ?? {});
}

async function checkMessages(content, expected) {
  const found = await dump(content);
  assertReading(found, expected);
  assert.equal(found.chains.flat().length, expected.messages ?? 0);
  assert.deepEqual(found.anomalies, expected.findings ?? {});
  for (const figure of ["wait", "processing", "total"]) {
    const percentiles = expected[`${figure}_ms`];
    if (percentiles) assert.deepEqual(found.percentiles[`${figure}Ms`], percentiles);
  }
}

for (const expected of cases) {
  const check = expected.kind === "messages" ? checkMessages : checkIds;
  test(expected.name, () => check(expected.text ?? read(expected.file), expected));
}
