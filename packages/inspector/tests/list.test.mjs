import assert from "node:assert/strict";
import { test } from "node:test";
import { badRowsCsv, idsCsv, idsJsonLines } from "../src/jobs/export.ts";
import { A, B, list, quiet } from "./inputs.mjs";

const exported = async (to, contents, layout = "twitter") =>
  to({ ...(await list(contents, { layout })), layout }, quiet).text();

test("bad rows past those listed are still counted", async () => {
  const { bad } = await list(`id\n${A}\n${"oops\n".repeat(10_005)}`);
  assert.deepEqual([bad.count, bad.listed.length], [10_005, 10_000]);
});

test("a character that would reverse the text is spelled out", async () => {
  assert.equal((await list(`id\n${A}\n\u202e${B}`)).bad.listed[0].text, `\\u{202e}${B}`);
});

test("links to one service give their layout, and to several a note", async () => {
  const [x, discord] = [`https://x.com/a/status/${A}`, `https://discord.com/users/${B}`];
  const one = await list(`${x}\n${x}`, { layout: undefined });
  assert.deepEqual([one.implied, one.summary.times.firstMs], ["twitter", 1741064767120]);
  const two = await list(`${x}\n${discord}`, { layout: undefined });
  assert.deepEqual([two.implied, two.summary], [undefined, undefined]);
  assert.match(two.notes.join(), /different layouts \(discord, twitter\)/);
});

test("the summary counts times, slots and duplicates", async () => {
  const later = BigInt(A) + 3n * 2n ** 22n + 2n ** 12n;
  const { summary } = await list([A, later, 2n ** 63n, A, BigInt(A) + 1n, A].join("\n"));
  assert.deepEqual([summary.times.startMs, summary.times.counts], [1741064767120, [4, 0, 0, 1]]);
  assert.deepEqual(summary.slots, [
    ["0·7", 4],
    ["0·8", 1],
  ]);
  const repeats = summary.findings.listed.filter(({ kind }) => kind === "duplicate");
  assert.deepEqual(
    repeats.map(({ line, otherLine }) => [line, otherLine]),
    [
      [4, 1],
      [6, 1],
    ],
  );
});

test("a file that is refused is named, and the others are read", async () => {
  const { ids, stops } = await list([A, "PAR1\x15\x04\0\0\0\0", B]);
  assert.deepEqual([...ids].map(String), [A, B]);
  assert.match(stops.join(), /^file2: .*Parquet/);
});

test("exports hold IDs as text, and are read back whole", async () => {
  const [csv, json] = await Promise.all(
    [idsCsv, idsJsonLines].map((to) => exported(to, `${A}\n${B}`)),
  );
  assert.deepEqual(csv.split("\r\n").slice(0, 2), [
    "line,id,unix_ms,timestamp,sequence,datacenter,worker",
    `1,"'${A}",1741064767120,2025-03-04T05:06:07.120Z,5,0,7`,
  ]);
  assert.equal(JSON.parse(json.split("\n")[0]).id, A);
  for (const text of [csv, json]) assert.deepEqual([...(await list(text)).ids].map(String), [A, B]);
});

test("an export of several files gives each row's file and its line there", async () => {
  const csv = await exported(idsCsv, [`id\n${A}`, B]);
  assert.deepEqual(csv.match(/^\w+,\w+/gm), ["file,line", "file1,2", "file2,1"]);
});

test("a field named like another column gets a heading of its own", async () => {
  const csv = await exported(idsCsv, "500", "epoch=0,time:41,id:4");
  assert.match(csv, /^line,id,unix_ms,timestamp,sequence,fields\.id\r/);
});

test("no exported text can start a formula", async () => {
  const texts = ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", "=1\n+2", "a;=1"];
  const csv = await badRowsCsv({
    rows: texts.map((text) => ({ line: 1, text, cause: "c" })),
    files: [{ name: "one", offset: 0 }],
  }).text();
  assert.deepEqual(
    csv
      .split("\r\n")
      .slice(1, -1)
      .map((row) => row.slice(2, -2)),
    [`"'=1+1"`, `"'+1"`, `"'-1"`, `"'@SUM(1)"`, `"'\t'=1"`, `"'=1\n'+2"`, "a;'=1"],
  );
});
