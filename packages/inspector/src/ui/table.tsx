// A table that shows one page at a time, so that its cost does not grow with its rows.

import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { number } from "../format.ts";

export interface Paging {
  readonly page: number;
  readonly pages: number;
  readonly count: number;
  /** The indexes of this page's rows. */
  readonly rows: number[];
  turnTo(page: number): void;
}

/** Goes back to the first page when `subject`, the thing that is paged, changes. */
export function usePaging(subject: unknown, count: number, size: number): Paging {
  const [turned, setTurned] = useState({ subject, page: 1 });
  const pages = Math.max(1, Math.ceil(count / size));
  const page = turned.subject === subject ? Math.min(turned.page, pages) : 1;
  const start = (page - 1) * size;
  return {
    page,
    pages,
    count,
    rows: Array.from({ length: Math.min(size, count - start) }, (_, row) => start + row),
    turnTo: (to) => setTurned({ subject, page: Math.max(1, Math.min(Math.trunc(to) || 1, pages)) }),
  };
}

export function Pager({ label, paging }: { label: string; paging: Paging }): VNode | null {
  const { page, pages, count, rows, turnTo } = paging;
  if (pages === 1) return null;
  // A disabled button would drop the keyboard's focus on the last page.
  return (
    <nav class="row pager" aria-label={`Pages of ${label}`}>
      <span class="hint" role="status">
        {number(rows[0] + 1)} to {number(rows[0] + rows.length)} of {number(count)}
      </span>
      <button type="button" aria-disabled={page === 1} onClick={() => turnTo(page - 1)}>
        Previous
      </button>
      <input
        type="number"
        aria-label={`Page, of ${pages}`}
        min={1}
        max={pages}
        value={page}
        onChange={(event) => turnTo(event.currentTarget.valueAsNumber)}
      />
      <button type="button" aria-disabled={page === pages} onClick={() => turnTo(page + 1)}>
        Next
      </button>
    </nav>
  );
}

/** A `number` is set to the right, `code` in a fixed width, and only `prose` wraps. */
export type Heading = readonly [name: string, kind?: "number" | "code" | "prose"];

export function Table(props: {
  label: string;
  headings: readonly Heading[];
  rows: ComponentChildren[][];
}): VNode {
  const { label, headings, rows } = props;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section class="scroll" aria-label={label} tabIndex={0}>
      <table class={headings.length > 2 ? "wide" : undefined}>
        <thead>
          <tr>
            {headings.map(([name, kind]) => (
              <th scope="col" class={kind}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell, column) => (
                <td class={headings[column][1]} data-heading={headings[column][0]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function PagedTable<Item>(props: {
  label: string;
  headings: readonly Heading[];
  items: ArrayLike<Item>;
  size?: number;
  cells(item: Item, index: number): ComponentChildren[];
}): VNode {
  const { label, headings, items, size = 10, cells } = props;
  const paging = usePaging(items, items.length, size);
  return (
    <>
      <Table
        label={label}
        headings={headings}
        rows={paging.rows.map((row) => cells(items[row], row))}
      />
      <Pager label={label} paging={paging} />
    </>
  );
}
