// Groups messages into chains, and places each one's wait and processing on its chain's time line.
//
// The headers give the sums of a chain so far, and name neither the chain nor a message's parent.
// A stage's own wait is its sum less its parent's, so it is known only where the parent is.

import type { Figures } from "flakeline";

export interface Message {
  readonly line: number;
  /** Such as `orders[2]@41`. */
  readonly place: string;
  readonly key: string | null;
  readonly figures: Omit<Figures, "toJSON" | "createdAt">;
  readonly anomalies: readonly { code: string; message: string; raw: string | null }[];
}

/** From one time to another, in ms since the chain's origin. */
export type Span = [start: number, end: number];

export interface Step extends Message {
  /** Its chain's place in the input, from 1. */
  readonly chain: number;
  /** How long this stage waited after its parent, or why that is unknown. */
  readonly ownWait: number | "a header is unusable" | "no parent" | "several possible parents";
  readonly bars: {
    /** The whole chain so far, where the stage's own share is unknown. */
    readonly whole?: Span;
    /** The two sums that stand in for `wait`, where that is unknown. */
    readonly earlierProcessing?: Span;
    readonly allWaits?: Span;
    readonly wait?: Span;
    readonly processing?: Span;
  };
}

/** Uses the durations and not `created-at`, so that the hosts' clocks cannot reorder the stages. */
function elapsed({ figures: { processingMs, waitMs, totalMs } }: Message): number {
  return processingMs === null || waitMs === null
    ? (totalMs ?? Number.MAX_VALUE)
    : processingMs + waitMs;
}

function toSteps(messages: Message[], chain: number): Step[] {
  const sorted = messages.toSorted((a, b) => elapsed(a) - elapsed(b));
  const byProcessing = Map.groupBy(sorted, ({ figures }) => figures.processingMs);
  // Two different sums of waits already make a parent unknown, so each group keeps its least few.
  // Two of each are kept, since after a stage of 0 ms one of them is the message itself.
  const possibleParents = new Map(
    [...byProcessing].map(([processingMs, group]) => {
      const byWait = [...Map.groupBy(group, ({ figures }) => figures.waitMs ?? -1)];
      const least = byWait.sort(([a], [b]) => a - b).slice(0, 3);
      return [processingMs, least.flatMap(([, same]) => same.slice(0, 2))];
    }),
  );

  function ownWaitOf(message: Message, before: number, waitMs: number): Step["ownWait"] {
    if (waitMs === 0) return 0;
    const waits = (possibleParents.get(before) ?? [])
      .filter((other) => other !== message && (other.figures.waitMs ?? 0) <= waitMs)
      .map(({ figures }) => figures.waitMs);
    if (new Set(waits).size > 1) return "several possible parents";
    if (waits.length === 0) return "no parent";
    return waits[0] === null ? "a header is unusable" : waitMs - waits[0];
  }

  return sorted.map((message): Step => {
    const { processingMs, waitMs, stageDurationMs } = message.figures;
    const unknown = { ...message, chain, ownWait: "a header is unusable" } as const;
    if (processingMs === null || waitMs === null) return { ...unknown, bars: {} };
    const end = processingMs + waitMs;
    if (stageDurationMs === null || stageDurationMs > processingMs) {
      return { ...unknown, bars: { whole: [0, end] } };
    }
    const [before, start] = [processingMs - stageDurationMs, end - stageDurationMs];
    const ownWait = ownWaitOf(message, before, waitMs);
    const lead: Step["bars"] =
      typeof ownWait === "number"
        ? { wait: [start - ownWait, start] }
        : { earlierProcessing: [0, before], allWaits: [before, start] };
    return { ...message, chain, ownWait, bars: { ...lead, processing: [start, end] } };
  });
}

function isFirstStage({ figures: { waitMs, processingMs, stageDurationMs } }: Message): boolean {
  return waitMs === 0 && processingMs !== null && processingMs === stageDurationMs;
}

/**
 * A chain is the messages that share an origin time and, unless `anyKey`, a key. Those with no key
 * are one chain only if exactly one of them is a first stage.
 */
export function toChains(messages: readonly Message[], anyKey: boolean): Step[][] {
  const groups = Map.groupBy(messages, ({ figures: { originCreatedAt }, key }, index) =>
    originCreatedAt === null ? index : JSON.stringify([originCreatedAt, anyKey || key || null]),
  );
  return [...groups.values()]
    .flatMap((group) =>
      anyKey || group[0].key || group.filter(isFirstStage).length === 1
        ? [group]
        : group.map((message) => [message]),
    )
    .map((group, index) => toSteps(group, index + 1));
}
