// The rows that could not be used, each with its line and cause.

import { excerpt } from "../format.ts";

export const MAX_LISTED = 10_000;

export interface BadRow {
  readonly line: number;
  readonly text: string;
  readonly cause: string;
}

/** All are counted, and the first `MAX_LISTED` are kept. */
export interface BadRows {
  count: number;
  readonly listed: BadRow[];
}

export function noBadRows(): BadRows {
  return { count: 0, listed: [] };
}

export function addBadRow(bad: BadRows, line: number, text: string, cause: string): void {
  if (bad.count++ < MAX_LISTED) bad.listed.push({ line, text: excerpt(text), cause });
}
