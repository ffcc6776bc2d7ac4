// Hands files to the WebAssembly's readers one after another, and gathers all that is not a row.

import { shortName } from "../format.ts";
import type { FileStart } from "../lines.ts";
import { InputError } from "../problem.ts";
import { addBadRow, type BadRows, noBadRows } from "./bad-rows.ts";
import { explain } from "./wasm.ts";

export const MAX_MB = 256;

/** Told how much of a job is done, from 0 to 1. */
export type Progress = (fraction: number) => void;

/** What the user has said about a table. What is absent is decided from the file. */
export interface TableForm {
  readonly header?: boolean;
  readonly quotes?: boolean;
}

/** What some files held beside their rows. */
export interface Reading {
  readonly files: FileStart[];
  readonly bad: BadRows;
  /** What was assumed about a file. */
  readonly notes: string[];
  /** Why a file was not read to its end. */
  readonly stops: string[];
  nulls: number;
}

export function checkSize(files: readonly Blob[]): number {
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (size <= MAX_MB * 1e6) return size;
  throw new InputError(
    `The input is over the limit of ${MAX_MB} MB. Split it, or use the flakeline command.`,
  );
}

export function unreadable(file: File): InputError {
  return new InputError(
    `“${shortName(file.name, 48)}” could not be read. It may be a folder, or have changed.`,
  );
}

/** bindings/inspector/src/file.rs calls `fill` and the methods named `add…`. */
export class OpenFile {
  /** The last line of the whole input that has been named. */
  lastLine: number;
  #rest: Uint8Array;
  readonly #offset: number;
  readonly #reading: Reading;
  readonly #prefix: string;
  readonly #onFill: (bytes: number) => void;

  constructor(
    bytes: Uint8Array,
    reading: Reading,
    prefix: string,
    onFill: (bytes: number) => void,
  ) {
    this.#rest = bytes;
    this.#reading = reading;
    this.#prefix = prefix;
    this.#onFill = onFill;
    this.#offset = this.lastLine = reading.files[reading.files.length - 1].offset;
  }

  /** The number of one of this file's lines in the whole input. */
  inputLine(line: number): number {
    this.lastLine = Math.max(this.lastLine, this.#offset + line);
    return this.#offset + line;
  }

  fill(buffer: Uint8Array): number {
    const chunk = this.#rest.subarray(0, buffer.length);
    buffer.set(chunk);
    this.#rest = this.#rest.subarray(chunk.length);
    this.#onFill(chunk.length);
    return chunk.length;
  }

  addNull(): void {
    this.#reading.nulls++;
  }

  addBadRow(line: number, text: string, problem: string): void {
    addBadRow(this.#reading.bad, this.inputLine(line), text, explain(problem));
  }

  addNote(problem: string): void {
    this.#reading.notes.push(this.#prefix + explain(problem));
  }

  addStop(problem: string): void {
    this.#reading.stops.push(this.#prefix + explain(problem));
  }
}

/** Calls `read` with each file in turn. */
export async function readFiles(
  files: readonly File[],
  tell: Progress,
  read: (file: OpenFile) => void,
): Promise<Reading> {
  const size = checkSize(files);
  const reading: Reading = { files: [], bad: noBadRows(), notes: [], stops: [], nulls: 0 };
  let [offset, done] = [0, 0];
  for (const file of files) {
    reading.files.push({ name: file.name, offset });
    const prefix = files.length > 1 ? `${shortName(file.name, 48)}: ` : "";
    const buffer = await file.arrayBuffer().catch(() => Promise.reject(unreadable(file)));
    const open = new OpenFile(new Uint8Array(buffer), reading, prefix, (bytes) => {
      done += bytes;
      tell(done / size);
    });
    read(open);
    offset = open.lastLine;
  }
  return reading;
}
