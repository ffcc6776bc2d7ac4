// Kafka dumps, read and audited as `flakeline audit headers` does, and grouped into chains.

import { number } from "../format.ts";
import { InputError } from "../problem.ts";
import { type Progress, type Reading, readFiles, type TableForm } from "./open-file.ts";
import { HeaderAudit } from "./wasm.ts";
import { type Message, type Step, toChains } from "./waterfall.ts";

export const MAX_MESSAGES = 100_000;

/** The median, the 95th and 99th percentiles, and the maximum. All are null if none is known. */
export type Percentiles = readonly (number | null)[];

export interface Dump extends Reading {
  readonly chains: Step[][];
  /** How many there are of each code. */
  readonly anomalies: Readonly<Record<string, number>>;
  readonly percentiles: Readonly<Record<"waitMs" | "processingMs" | "totalMs", Percentiles>>;
}

export async function readDump(
  { files, anyKey, header, quotes }: TableForm & { files: readonly File[]; anyKey: boolean },
  tell: Progress,
): Promise<Dump> {
  const audit = new HeaderAudit();
  const messages: Message[] = [];
  const reading = await readFiles(files, tell, (file) => {
    const found = JSON.parse(audit.read(file, header, quotes, MAX_MESSAGES - messages.length));
    for (const { line, topic, partition, offset, ...rest } of found) {
      const place = `${topic ?? ""}[${partition ?? "?"}]@${offset ?? "?"}`;
      messages.push({ ...rest, line: file.inputLine(line), place });
    }
    if (messages.length <= MAX_MESSAGES) return;
    throw new InputError(
      `There are more than ${number(MAX_MESSAGES)} messages. ` +
        "Dump fewer, or use flakeline audit headers.",
    );
  });
  return { ...reading, ...JSON.parse(audit.summary()), chains: toChains(messages, anyKey) };
}
