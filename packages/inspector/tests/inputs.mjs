// Inputs for the tests, and the page's jobs as Node calls them.

import { readFileSync } from "node:fs";
import { readList } from "../src/jobs/ids.ts";
import { readDump } from "../src/jobs/messages.ts";
import { initSync } from "../src/jobs/wasm.ts";

initSync({ module: readFileSync(new URL("../generated/glue_bg.wasm", import.meta.url)) });

// Neither survives a JavaScript number.
export const A = "1896789227446759429";
export const B = "1050118621198921729";

export const quiet = () => {};
const toFiles = (contents) => [contents].flat().map((one, n) => new File([one], `file${n + 1}`));

/** `contents` is that of one file, or an array for several. */
export const list = (contents, options) =>
  readList({ files: toFiles(contents), encoding: "decimal", layout: "twitter", ...options }, quiet);

export const dump = (contents, anyKey = false) =>
  readDump({ files: toFiles(contents), anyKey }, quiet);

/** A line as kcat prints it. A null `stage` leaves that header out. */
export function message(stage, processing, wait, key = "k", topic = "t") {
  const headers = Object.entries({
    "origin-created-at": "2025-03-04T05:06:07.120Z",
    "created-at": new Date(1741064767120 + processing + wait).toISOString(),
    ...(stage !== null && { "stage-duration-ms": `${stage}` }),
    "chain-processing-ms": `${processing}`,
    "chain-wait-ms": `${wait}`,
    "chain-total-ms": `${processing + wait}`,
  }).flat();
  const envelope = { topic, partition: 2, offset: 5, tstype: "create", ts: 1, broker: 1 };
  return JSON.stringify({ ...envelope, headers, key, payload: "x" });
}
