// Orders a log's events so that causes come first, and finds the messages between hosts.

import { shortName } from "../format.ts";
import { type FileStart, lineName } from "../lines.ts";
import { InputError } from "../problem.ts";
import { addBadRow, type BadRows } from "./bad-rows.ts";
import { checkSize, unreadable } from "./open-file.ts";
import { type Log, type LogEvent, type LogOptions, type Readings, readShiviz } from "./shiviz.ts";

export const MAX_HOSTS = 64;

export interface DiagramEvent {
  readonly line: number;
  /** An index into `hosts`. */
  readonly lane: number;
  /** As canonical text, which is how a clock leaves a worker. */
  readonly clock: string;
  readonly text: string;
  /** The events on other hosts that this one heard from directly, as indexes into `events`. */
  readonly senders: readonly number[];
}

export interface Diagram {
  readonly hosts: readonly string[];
  /** No event comes before one of its causes. */
  readonly events: readonly DiagramEvent[];
  readonly files: readonly FileStart[];
  readonly bad: BadRows;
}

const countOf = ({ host, clock }: LogEvent): number => clock.get(host);

/** One host's events by their own count, without those that contradict the one before. */
function timeline(events: LogEvent[], { bad, files }: Log): LogEvent[] {
  const kept: LogEvent[] = [];
  for (const event of events.toSorted((a, b) => countOf(a) - countOf(b))) {
    const last = kept.at(-1);
    const refuse = (cause: string): void =>
      addBadRow(bad, event.line, `${event.host} ${event.clock}`, cause);
    if (last && countOf(last) === countOf(event)) {
      refuse(
        `The host had this count on line ${lineName(files, last.line)}. Give one execution at a time.`,
      );
    } else if (last && last.clock.compare(event.clock) !== "before") {
      refuse(`The clock has lost counts that its host had on line ${lineName(files, last.line)}.`);
    } else {
      kept.push(event);
    }
  }
  return kept;
}

/** The last event of a timeline whose own count is at most `count`. */
function latest(events: LogEvent[], count: number): LogEvent | undefined {
  let [low, high] = [0, events.length];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (countOf(events[middle]) <= count) low = middle + 1;
    else high = middle;
  }
  return events[low - 1];
}

/** The events that are news to this one, less those that it only heard of through another. */
function sendersOf(
  event: LogEvent,
  previous: LogEvent | undefined,
  timelines: LogEvent[][],
): LogEvent[] {
  const knows = (knower: LogEvent | undefined, known: LogEvent): boolean =>
    knower !== undefined && knower.clock.get(known.host) >= countOf(known);
  const news = timelines
    .filter(([{ host }]) => host !== event.host)
    .flatMap((events) => latest(events, event.clock.get(events[0].host)) ?? [])
    .filter((other) => !knows(previous, other) && other.clock.compare(event.clock) === "before");
  return news.filter((one) => !news.some((other) => other !== one && knows(other, one)));
}

export function toDiagram(log: Log): Diagram {
  const { events, bad, files } = log;
  const byHost = Map.groupBy(events, ({ host }) => host);
  if (byHost.size > MAX_HOSTS) {
    throw new InputError(`The log has ${byHost.size} hosts, and the limit is ${MAX_HOSTS}.`);
  }
  const hosts = [...byHost.keys()];
  const timelines = [...byHost.values()].map((own) => timeline(own, log));
  bad.listed.sort((a, b) => a.line - b.line);

  // An event has seen more than any of its causes, so the sum of its counts puts it after them.
  const nodes = timelines
    .flatMap((own, lane) =>
      own.map((event, index) => ({
        event,
        lane,
        senders: sendersOf(event, own[index - 1], timelines),
        seen: Object.values(event.clock.toJSON()).reduce((sum, n) => sum + BigInt(n), 0n),
      })),
    )
    .sort((a, b) => Number(a.seen - b.seen) || a.event.line - b.event.line);
  const indexes = new Map(nodes.map(({ event }, index) => [event, index]));
  return {
    hosts,
    events: nodes.map(({ event: { line, clock, text }, lane, senders }) => ({
      line,
      lane,
      clock: String(clock),
      text,
      senders: senders.map((sender) => indexes.get(sender) as number),
    })),
    files,
    bad,
  };
}

/** The file's text, with LF for every kind of line end. */
async function readText(file: File): Promise<string> {
  // Unlike Blob.text(), FileReader follows a UTF-16 byte-order mark.
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  if (typeof reader.result !== "string") throw unreadable(file);
  if (reader.result.slice(0, 1024).split("\0").length > 3) {
    throw new InputError(
      `“${shortName(file.name, 48)}” is not text. Unpack it, or save it as UTF-8.`,
    );
  }
  // Text that was copied from a chat comes in a code fence.
  return reader.result.replace(/\r\n?/g, "\n").replace(/^```\w*(\n.*\n)```\s*$/s, "$1");
}

/** The logs' diagram or, where their text may be above or below its clock, both readings. */
export async function readDiagram(
  input: LogOptions & { files: readonly File[] },
): Promise<Diagram | Readings> {
  checkSize(input.files);
  const texts = await Promise.all(input.files.map(readText));
  const log = readShiviz(
    input.files.map(({ name }, n) => ({ name, text: texts[n] })),
    input,
  );
  return "events" in log ? toDiagram(log) : log;
}
