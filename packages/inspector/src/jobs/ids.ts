// Files of IDs, read as the command reads them.

import { type Encoding, guessLayouts } from "flakeline";
import { number } from "../format.ts";
import { readLayout } from "../layouts.ts";
import { InputError } from "../problem.ts";
import { type Progress, type Reading, readFiles, type TableForm } from "./open-file.ts";
import { type Ids, type Summary, summarise } from "./summary.ts";
import { readIds } from "./wasm.ts";

export const MAX_IDS = 5_000_000;
/** Candidates are judged on this many IDs, spread over the input. */
const SAMPLED_IDS = 200;

/** An option that is absent is decided from the file. */
export interface ListInput extends TableForm {
  readonly files: readonly File[];
  readonly encoding: Encoding;
  readonly layout?: string;
  readonly column?: string;
}

export interface Candidate {
  readonly preset: string;
  /** The share of the sampled IDs that it dates between its launch and now. */
  readonly share: number;
  readonly firstMs: number;
  readonly lastMs: number;
}

export interface FileForm {
  readonly format: string;
  readonly columns: readonly { readonly name: string; readonly example: string }[];
  readonly column?: string;
  /** Why the user has to choose the column, in place of `column`. */
  readonly question?: string;
  /** Those of its links, and null if it has plain IDs. */
  readonly presets: readonly (string | null)[];
}

export interface IdList extends Reading, Ids {
  /** One for each file that could be opened. */
  readonly forms: readonly FileForm[];
  /** The preset, if none was chosen and all the IDs came from links to one service. */
  readonly implied?: string;
  /** A list has a summary once its layout is known, and candidates until then. */
  readonly summary?: Summary;
  readonly candidates?: readonly Candidate[];
}

function candidatesOf(ids: BigUint64Array): Candidate[] {
  const count = Math.min(ids.length, SAMPLED_IDS);
  const sample = Array.from({ length: count }, (_, n) => ids[Math.floor((n * ids.length) / count)]);
  const guesses = sample.flatMap((id) => guessLayouts(id));
  return [...Map.groupBy(guesses, ({ preset }) => preset)]
    .map(([preset, fits]) => {
      const times = fits.map(({ parts }) => parts.unixMs);
      const [firstMs, lastMs] = [Math.min(...times), Math.max(...times)];
      return { preset, share: fits.length / count, firstMs, lastMs };
    })
    .sort((a, b) => b.share - a.share);
}

function join(parts: readonly Ids[], count: number): Ids {
  const all = { ids: new BigUint64Array(count), lines: new Uint32Array(count) };
  let start = 0;
  for (const { ids, lines } of parts) {
    all.ids.set(ids, start);
    all.lines.set(lines, start);
    start += ids.length;
  }
  return all;
}

export async function readList(input: ListInput, tell: Progress): Promise<IdList> {
  const { files, encoding, layout, column, header, quotes } = input;
  if (layout) readLayout(layout);
  const [forms, parts]: [FileForm[], Ids[]] = [[], []];
  let count = 0;
  const reading = await readFiles(
    files,
    (fraction) => tell(0.6 * fraction),
    (file) => {
      const found = readIds(file, layout, encoding, column, header, quotes, MAX_IDS - count);
      if (!found) return;
      const { ids, lines, about } = found;
      found.free();
      count += ids.length;
      if (count > MAX_IDS) {
        throw new InputError(
          `There are more than ${number(MAX_IDS)} IDs. Split them, or use the flakeline command.`,
        );
      }
      forms.push(JSON.parse(about));
      parts.push({ ids, lines: lines.map((line) => file.inputLine(line)) });
    },
  );
  // Figures that leave out a whole file would mislead, so its question comes first.
  const isAsking = forms.some(({ question }) => question);
  const list = { ...reading, ...(isAsking ? join([], 0) : join(parts, count)), forms };
  if (list.ids.length === 0) return list;
  if (layout) return { ...list, summary: summarise(list, layout) };

  const presets = new Set(forms.flatMap(({ presets }) => presets));
  const services = [...presets].filter((preset) => preset !== null);
  const [implied] = services;
  if (implied && presets.size === 1) {
    return { ...(await readList({ ...input, layout: implied }, tell)), implied };
  }
  if (services.length > 1) {
    list.notes.push(
      `The links need different layouts (${services.join(", ")}), and a list has one.`,
    );
  }
  return { ...list, candidates: candidatesOf(list.ids) };
}
