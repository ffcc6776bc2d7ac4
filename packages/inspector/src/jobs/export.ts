// The tables as files to download.

import { Layout, type Parts } from "flakeline";
import Papa from "papaparse";
import { fieldNames } from "../layouts.ts";
import { type FileStart, locate } from "../lines.ts";
import type { BadRow } from "./bad-rows.ts";
import type { Progress } from "./open-file.ts";
import type { Ids } from "./summary.ts";

const CHUNK = 10_000;
const OWN_COLUMNS = ["id", "unix_ms", "timestamp", "sequence"];
/** Text that a spreadsheet would run as a formula, or round as a number, gets an apostrophe. */
const NOT_KEPT_AS_TEXT = /^[\s=+\-@＝＋－＠]|^\d[\d.,eE+]*$/;

type Files = readonly FileStart[];
type Decoded = Ids & { layout: string; files: Files };

/** A row's line, after its file's name where there are several. */
function placeOf(files: Files, inputLine: number): { file?: string; line: number } {
  const [file, line] = locate(files, inputLine);
  return files.length > 1 ? { file, line } : { line };
}

function csv(rows: (string | number)[][]): string {
  // Where the list separator is a semicolon, a spreadsheet starts a new cell inside our quotes.
  const inert = (cell: string | number): string | number =>
    typeof cell === "string" ? cell.replace(/[;\t\n](?=[\s"]*[=+\-@])/g, "$&'") : cell;
  return `${Papa.unparse(
    rows.map((row) => row.map(inert)),
    { escapeFormulae: NOT_KEPT_AS_TEXT },
  )}\r\n`;
}

function* chunks(
  { ids, lines, layout: text }: Decoded,
  tell: Progress,
): Generator<[number, Parts][]> {
  const layout = new Layout(text);
  for (let start = 0; start < ids.length; start += CHUNK) {
    tell(start / ids.length);
    const chunk = ids.subarray(start, start + CHUNK);
    yield Array.from(chunk, (id, row) => [lines[start + row], layout.decode(id)]);
  }
}

export function idsCsv(input: Decoded, tell: Progress): Blob {
  const names = fieldNames(new Layout(input.layout));
  const own = [...Object.keys(placeOf(input.files, 1)), ...OWN_COLUMNS];
  const headings = names.map((name) => (own.includes(name) ? `fields.${name}` : name));
  const pieces = Array.from(chunks(input, tell), (chunk) =>
    csv(
      chunk.map(([line, { id, unixMs, timestamp, sequence, fields }]) => [
        ...Object.values(placeOf(input.files, line)),
        ...[String(id), unixMs, timestamp, sequence],
        ...Object.values(fields),
      ]),
    ),
  );
  return new Blob([csv([[...own, ...headings]]), ...pieces], { type: "text/csv" });
}

export function idsJsonLines(input: Decoded, tell: Progress): Blob {
  const pieces = Array.from(chunks(input, tell), (chunk) =>
    chunk
      .map(
        ([line, parts]) =>
          `${JSON.stringify({ ...placeOf(input.files, line), ...parts.toJSON() })}\n`,
      )
      .join(""),
  );
  return new Blob(pieces, { type: "application/jsonl" });
}

export function badRowsCsv({ rows, files }: { rows: readonly BadRow[]; files: Files }): Blob {
  const table = rows.map(({ line, text, cause }) => [
    ...Object.values(placeOf(files, line)),
    text,
    cause,
  ]);
  // Without the byte-order mark, Excel misreads text in other scripts.
  return new Blob(
    ["\ufeff", csv([[...Object.keys(placeOf(files, 1)), "text", "cause"], ...table])],
    { type: "text/csv" },
  );
}
