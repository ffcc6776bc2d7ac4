// Numbers, times and pasted text as people read them.

import { formatTimestamp } from "flakeline";
import { attempt } from "./problem.ts";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const YEAR = 365.25 * DAY;

const UNITS = [
  [YEAR, "year"],
  [DAY, "day"],
  [HOUR, "hour"],
  [MINUTE, "minute"],
  [SECOND, "second"],
] as const;

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const localTimes = new Intl.DateTimeFormat(undefined, {
  weekday: "short",
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  second: "2-digit",
  fractionalSecondDigits: 3,
  timeZoneName: "short",
});

export function number(value: number | bigint): string {
  return numbers.format(value);
}

export function plural(count: number, noun: string): string {
  return `${number(count)} ${noun}${number(count) === "1" ? "" : "s"}`;
}

export function duration(ms: number): string {
  const unit = UNITS.find(([size]) => ms >= size);
  return unit ? plural(ms / unit[0], unit[1]) : `${number(ms)} ms`;
}

export function fromNow(unixMs: number): string {
  const ms = unixMs - Date.now();
  return ms > 0 ? `in ${duration(ms)}` : `${duration(-ms)} ago`;
}

/** A layout's limits may lie just past the last time that has canonical text. */
export function utc(unixMs: number): string {
  return attempt(() => formatTimestamp(unixMs)).value ?? "After the year 9999";
}

/** The start of this day in UTC. */
export function today(): string {
  return utc(Date.now() - (Date.now() % DAY));
}

export function localTime(unixMs: number): string {
  return localTimes.format(unixMs);
}

/** Spells out the characters that are invisible, or that would reverse the text after them. */
function visible(text: string): string {
  return text
    .replace(
      /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u200b\ufeff]/gu,
      (character) => `\\u{${character.charCodeAt(0).toString(16)}}`,
    )
    .toWellFormed();
}

export function excerpt(text: string, length = 120): string {
  return visible(text.length > length ? `${text.slice(0, length)}…` : text);
}

/** Shortens a name in the middle, since names that start alike differ at their ends. */
export function shortName(name: string, length: number): string {
  const end = Math.floor(length / 2);
  return visible(
    name.length > length ? `${name.slice(0, length - end - 1)}…${name.slice(-end)}` : name,
  );
}
