// Prints the scrape that test_metrics.py describes.

import assert from "node:assert/strict";
import { IdGenerator, Layout, registerMetrics, SegmentGenerator } from "flakeline";
import client from "prom-client";

const ids = IdGenerator.open(new Layout("twitter"), { slot: 7 });
const numbers = SegmentGenerator.open("invoices");
registerMetrics(client, { orders: ids, invoices: numbers });

ids.take(3);
await client.register.metrics();
numbers.take(2);
numbers.close();
assert.throws(numbers.next, { code: "generator_closed" });
console.log(await client.register.metrics());
ids.close();
