// An hour of made-up orders, with a burst, an outage, two repeats, a bad row and a null.

import { Layout, parseTimestamp } from "flakeline";
import { MINUTE } from "../format.ts";

export function sampleIds(): string {
  const layout = new Layout("twitter");
  const start = parseTimestamp("2025-03-04T05:00:00Z");
  const rows: string[] = [];
  for (let minute = 0; minute < 60; minute++) {
    const isOutage = minute >= 38 && minute < 42;
    const burst = minute >= 42 ? 40 / (minute - 41) : 0;
    const count = isOutage ? 0 : Math.round(12 + 4 * Math.sin(minute / 5) + (minute % 3) + burst);
    for (let n = 0; n < count; n++) {
      const time = start + minute * MINUTE + Math.floor((n * MINUTE) / count) + minute * 7;
      const fields = { datacenter: n % 3 === 0 ? 1 : 0, worker: ((n * n + minute) % 7) % 4 };
      rows.push(`${layout.compose(time, { fields })},${n % 9 === 0 ? "refunded" : "paid"}`);
    }
  }
  rows.splice(500, 0, rows[480], rows[481]);
  rows.splice(120, 0, "1.89679E+18,paid", ",cancelled");
  return `order_id,status\n${rows.join("\n")}\n`;
}
