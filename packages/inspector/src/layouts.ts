// A layout's text taken apart and put together.

import { Layout } from "flakeline";
import { SECOND, utc } from "./format.ts";
import { InputError } from "./problem.ts";

/** A layout's parts as typed. Only `new Layout` judges them. */
export interface Draft {
  readonly epoch: string;
  readonly tick: string;
  readonly fields: readonly { readonly name: string; readonly bits: string }[];
}

/** The RFC 3339 text of an epoch that is typed as a year, a date or Unix seconds. */
export function expandEpoch(typed: string): string | undefined {
  const text = typed.trim();
  if (/^\d{4}$/.test(text)) return `${text}-01-01T00:00:00.000Z`;
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return `${text}T00:00:00.000Z`;
  return /^\d{9,10}$/.test(text) ? utc(Number(text) * SECOND) : undefined;
}

/** Refuses a short number as the epoch, which the library would take for milliseconds in 1970. */
export function readLayout(text: string): Layout {
  const layout = new Layout(text);
  const { epoch } = toDraft(text);
  if (!/^[1-9]\d{0,9}$/.test(epoch)) return layout;
  throw new InputError(
    `The epoch ${epoch} counts milliseconds, so it is ${utc(Number(epoch))}. ` +
      `Write the time that you mean, such as ${expandEpoch(epoch) ?? "2025-01-01T00:00:00Z"}.`,
  );
}

/** Like the library, this ignores spaces around the parts. */
export function toDraft(text: string): Draft {
  const parts = text.split(",").map((part) => {
    const [, name, mark, value] = /^([^=:]*)([=:]?)(.*)$/s.exec(part) as string[];
    return { name: name.trim(), mark, value: value.trim() };
  });
  const setting = (key: string): string | undefined =>
    parts.find(({ name, mark }) => name === key && mark === "=")?.value;
  const fields = parts
    .filter(({ name, mark }) => mark === ":" || (name && !mark))
    .map(({ name, value }) => ({ name, bits: value }));
  return { epoch: setting("epoch") ?? "", tick: setting("tick") ?? "1ms", fields };
}

export function fromDraft({ epoch, tick, fields }: Draft): string {
  const parts = [`epoch=${epoch}`, `tick=${tick}`, ...fields.map((f) => `${f.name}:${f.bits}`)];
  return parts.join(",");
}

/** The names that `Parts.fields` has under this layout. */
export function fieldNames(layout: Layout): string[] {
  return layout.fields
    .map(({ name }) => name)
    .filter((name) => name !== "time" && name !== "sequence");
}
