// What a reader has to say beside its rows: its notes, and the rows that could not be used.

import type { VNode } from "preact";
import { number } from "../format.ts";
import type { BadRows } from "../jobs/bad-rows.ts";
import type { Reading } from "../jobs/open-file.ts";
import { type FileStart, lineName } from "../lines.ts";
import { Card, Note, Problem } from "./blocks.tsx";
import { Download } from "./download.tsx";
import { PagedTable } from "./table.tsx";

const SHOWN_NOTES = 4;

export function Remarks({ reading: { stops, notes } }: { reading: Reading }): VNode {
  return (
    <>
      {stops.map((stop) => (
        <Problem text={stop} />
      ))}
      {notes.slice(0, SHOWN_NOTES).map((note) => (
        <Note>{note}</Note>
      ))}
      {notes.length > SHOWN_NOTES && (
        <details>
          <summary>All {number(notes.length)} notes</summary>
          <PagedTable
            label="Notes"
            headings={[["Note", "prose"]]}
            items={notes}
            cells={(note) => [note]}
          />
        </details>
      )}
    </>
  );
}

export function BadRowsCard(props: { bad: BadRows; files: readonly FileStart[] }): VNode | null {
  const {
    bad: { count, listed },
    files,
  } = props;
  if (count === 0) return null;
  const download = (
    <Download
      label="Export bad rows"
      fileName="bad-rows.csv"
      job="badRowsCsv"
      input={{ rows: listed, files }}
    />
  );
  return (
    <Card title={`Bad rows (${number(count)})`} actions={download}>
      {count > listed.length && <p class="hint">The first {number(listed.length)} are listed.</p>}
      <PagedTable
        label="Bad rows"
        headings={[
          ["Line", "number"],
          ["Text", "prose"],
          ["Cause", "prose"],
        ]}
        items={listed}
        cells={({ line, text, cause }) => [lineName(files, line), <code>{text}</code>, cause]}
      />
    </Card>
  );
}
