// What is typed or pasted into the ID view.

import type { Encoding, Layout, Parts } from "flakeline";
import { excerpt } from "../format.ts";
import { call, checkId, readValue } from "../jobs/wasm.ts";
import { readLayout } from "../layouts.ts";
import { attempt, InputError } from "../problem.ts";
import { ENCODINGS } from "../ui/pickers.tsx";

const MAX_CHARACTERS = 2000;

export interface Pasted {
  /** From the widest, such as a server, to the one that a link is about. */
  readonly ids: readonly { name: string; id: string; looksRounded: boolean }[];
  readonly service?: string;
  readonly preset?: string;
  /** Another kind of ID, such as a UUIDv7, in place of `ids`. */
  readonly foreign?: { kind: string; unixMs: number };
}

export function readPasted(text: string, encoding: Encoding): Pasted {
  if (text.length > MAX_CHARACTERS || /\d{14}["'\s,;]+\d{14}|[\s,;]https?:\/\//.test(text.trim())) {
    throw new InputError("This is more than one ID or link. The List view takes many.");
  }
  const { value, problem } = attempt(() => JSON.parse(call(() => readValue(text, encoding))));
  if (problem === undefined) return value;
  // A stray character may be invisible, or look like a digit.
  const stray = encoding === "decimal" && /^\s*\d+([^\d\s]|\s(?=\s*\S))/u.exec(text);
  if (!stray || !problem.includes("id_invalid_character")) throw new InputError(problem);
  const position = stray[0].length - stray[1].length + 1;
  throw new InputError(`${problem} See “${excerpt(stray[1])}”, at position ${position}.`);
}

/** One ID, or one link without its query, which may be signed. Other text gives nothing. */
export function shareable(text: string): string {
  const isOne = ENCODINGS.some((encoding) => attempt(() => readPasted(text, encoding)).value);
  return isOne ? text.trim().replace(/^[<"']?(.*?\/.*?)[?#].*/s, "$1") : "";
}

/** `preset` is that of the link that held the ID. */
export function decode(
  id: string,
  text: string,
  preset?: string,
): { layout: Layout; parts: Parts } {
  const layout = readLayout(text);
  call(() => checkId(BigInt(id), text, preset));
  return { layout, parts: layout.decode(id) };
}
