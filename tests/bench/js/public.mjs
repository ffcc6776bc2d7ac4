// Public IDs against sqids, with its default alphabet and blocklist.

import { Layout, PublicIds } from "flakeline";
import Sqids from "sqids";
import { measure, print } from "./race.mjs";

// sqids takes no ID above 2^53, so both get those of a layout that fits a number.
const layout = new Layout("js-safe");
const ids = Array.from({ length: 500 }, (_, row) =>
  Number(
    layout.compose(1.75e12 + row * 987_654, { sequence: row % 256, fields: { worker: row % 16 } }),
  ),
);
const ours = new PublicIds("ord", { keys: ["a benchmark's key, of 32 bytes or more"] });
const sqids = new Sqids();

// As they arrive from a request: flat strings.
const received = (texts) => JSON.parse(JSON.stringify(texts));
const encode = {
  flakeline: () => ids.map((id) => ours.encode(id)),
  sqids: () => ids.map((id) => sqids.encode([id])),
};
const [ourTexts, theirTexts] = Object.values(encode).map((work) => received(work()));
const decode = {
  flakeline: () => ourTexts.map((text) => ours.decode(text)),
  sqids: () => theirTexts.map((text) => sqids.decode(text)[0]),
};
for (const [name, work] of Object.entries(decode)) {
  if (String(work()) !== String(ids)) throw new Error(`${name} does not give the IDs back`);
}

const options = { items: ids.length, sampleMs: 10, rounds: 31 };
print("Node: encode a public ID", await measure(encode, options));
print("Node: decode a public ID", await measure(decode, options));
