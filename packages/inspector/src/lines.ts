// Several files are read as one input, whose line numbers run on from each file to the next.

import { shortName } from "./format.ts";

export interface FileStart {
  readonly name: string;
  /** How many line numbers the files before this one took. */
  readonly offset: number;
}

/** The file of one of the input's lines, and the line's number in that file. */
export function locate(files: readonly FileStart[], line: number): [file: string, line: number] {
  const { name, offset } = files.findLast(({ offset }) => offset < line) ?? files[0];
  return [name, line - offset];
}

/** Such as `12`, or `orders.csv:12` where there are several files. */
export function lineName(files: readonly FileStart[], line: number): string {
  const [name, own] = locate(files, line);
  return files.length > 1 ? `${shortName(name, 28)}:${own}` : String(own);
}
