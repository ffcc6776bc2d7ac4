// ShiViz logs: events with a host, a vector clock and a text, in a usual form or by a pattern.

import { VectorClock } from "flakeline";
import { excerpt, number } from "../format.ts";
import type { FileStart } from "../lines.ts";
import { InputError, problemOf } from "../problem.ts";
import { addBadRow, type BadRows, noBadRows } from "./bad-rows.ts";

export const MAX_EVENTS = 20_000;
/** Where an event's text is, from its clock. */
export const SIDES = ["below", "above", "beside"] as const;
type Side = (typeof SIDES)[number];

/** GoVector may write a time before the host, and TLA+ writes the clock as a quoted string. */
const CLOCK_LINE = /^\s*(?:\d+ )?(?<host>\S+) "?(?<clock>\{.*?\})"?(?<event>.*)/;

export interface LogOptions {
  readonly pattern?: string;
  readonly side?: Side;
}

export interface LogEvent {
  readonly line: number;
  readonly host: string;
  readonly clock: VectorClock;
  readonly text: string;
}

export interface Log {
  readonly events: LogEvent[];
  readonly files: FileStart[];
  readonly bad: BadRows;
}

/** An event of a log that fits two forms, and its text in each. */
export type Readings = Readonly<Record<"event" | "above" | "below", string>>;

/** A log cut into events. Lines are counted from 0. */
interface Split {
  readonly events: { index: number; host: string; clock: string; text: string }[];
  /** The lines that are neither blank nor part of an event. */
  readonly unused: number[];
}

function splitByPattern(lines: string[], pattern: string): Split {
  const missing = ["host", "clock", "event"].find((name) => !pattern.includes(`(?<${name}>`));
  if (missing) {
    throw new InputError(
      `The pattern needs the groups host, clock and event, and has no (?<${missing}>…).`,
    );
  }
  let expression: RegExp;
  try {
    expression = new RegExp(pattern, "dgm");
  } catch (error) {
    throw new InputError(`The pattern cannot be read. ${(error as Error).message}`);
  }

  let [line, end] = [0, lines[0].length];
  /** The offsets must not go back. */
  function lineAt(offset: number): number {
    while (end < offset) end += lines[++line].length + 1;
    return line;
  }
  const events: Split["events"] = [];
  const isUsed = lines.map((text) => !text.trim());
  for (const match of lines.join("\n").matchAll(expression)) {
    const { host = "", clock = "", event: text = "" } = match.groups ?? {};
    const first = lineAt(match.index);
    const index = lineAt(match.indices?.groups?.clock?.[0] ?? match.index);
    isUsed.fill(true, first, lineAt(match.index + match[0].length - 1) + 1);
    checkCount(events.push({ index, host, clock, text }));
  }
  return { events, unused: [...lines.keys()].filter((index) => !isUsed[index]) };
}

/** `misfit` counts what a clean log of this form would not have. */
function splitBySide(lines: string[], side: Side): Split & { misfit: number } {
  const split = { events: [] as Split["events"], unused: [] as number[], misfit: 0 };
  const step = side === "above" ? -1 : 1;
  for (let index = step > 0 ? 0 : lines.length - 1; index in lines; index += step) {
    const { host, clock, event } = CLOCK_LINE.exec(lines[index])?.groups ?? {};
    if (!host) {
      if (lines[index].trim()) split.unused.push(index);
      continue;
    }
    const found = { index, host, clock, text: event.trim() };
    checkCount(split.events.push(found));
    if (found.text || side === "beside") continue;
    let next = index + step;
    while (lines[next]?.trim() === "") next += step;
    const isAdjacent = next === index + step;
    if (next in lines && !ownClock(lines[next])) {
      found.text = lines[next];
      index = next;
      if (!isAdjacent) split.misfit += 0.5;
    } else if (isAdjacent) {
      // A blank line would have been the event's text.
      split.misfit++;
    }
  }
  split.misfit += split.unused.length;
  if (step < 0) split.events.reverse();
  return split;
}

/** An event's text may hold JSON too, but only a clock names the word before it. */
function ownClock(line: string): Record<string, string> | undefined {
  const groups = CLOCK_LINE.exec(line)?.groups;
  return groups && unescaped(groups.clock).includes(`"${groups.host}"`) ? groups : undefined;
}

function unescaped(clock: string): string {
  return /^\s*\{\s*\\"/.test(clock) ? clock.replace(/\\(["\\])/g, "$1") : clock;
}

function checkCount(events: number): void {
  if (events <= MAX_EVENTS) return;
  throw new InputError(`There are more than ${number(MAX_EVENTS)} events. Give part of the log.`);
}

function splitByBestSide(lines: string[]): Split | Readings {
  const clocks = lines.map(ownClock).filter((groups) => groups !== undefined);
  if (2 * clocks.filter(({ event }) => event.trim()).length > clocks.length) {
    return splitBySide(lines, "beside");
  }
  const [above, below] = [splitBySide(lines, "above"), splitBySide(lines, "below")];
  if (above.misfit !== below.misfit) return above.misfit < below.misfit ? above : below;
  const textsAbove = new Map(above.events.map(({ index, text }) => [index, text]));
  const event = below.events.find(({ index, text }) => textsAbove.get(index) !== text);
  if (!event) return below;
  const { index, host, clock, text } = event;
  return { event: `${host} ${clock}`, above: textsAbove.get(index) ?? "", below: text };
}

/** Reads by the pattern given, else the one on a log's first line, else the form that fits best. */
export function readShiviz(
  logs: readonly { name: string; text: string }[],
  options: LogOptions,
): Log | Readings {
  const log: Log = { events: [], files: [], bad: noBadRows() };
  let offset = 0;
  for (const { name, text } of logs) {
    const lines = text.replace(/\n$/, "").split("\n");
    const first = lines.findIndex((line) => line.trim());
    const own = lines[first]?.includes("(?<clock>") ? lines[first].trim() : undefined;
    if (own) lines[first] = "";
    const pattern = options.pattern || own;
    let split: Split | Readings;
    // A pattern may ask for the last line's end.
    if (pattern) split = splitByPattern([...lines, ""], pattern);
    else split = options.side ? splitBySide(lines, options.side) : splitByBestSide(lines);
    if (!("events" in split)) return split;

    for (const index of split.unused) {
      addBadRow(log.bad, offset + index + 1, lines[index], "The line is not part of an event.");
    }
    for (const { index, host, clock: json, text } of split.events) {
      const line = offset + index + 1;
      try {
        const clock = VectorClock.fromJSON(unescaped(json));
        if (clock.get(host) === 0) throw new InputError("The clock has no count for its own host.");
        log.events.push({ line, host, clock, text: excerpt(text.trim(), 1000) });
      } catch (error) {
        addBadRow(log.bad, line, `${host} ${json}`, problemOf(error));
      }
    }
    checkCount(log.events.length);
    log.files.push({ name, offset });
    offset += lines.length;
  }
  return log;
}
