// A decoded list: its figures, its charts and its rows.

import { Layout } from "flakeline";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { duration, number, utc } from "../format.ts";
import type { IdList } from "../jobs/ids.ts";
import type { Summary } from "../jobs/summary.ts";
import { fieldNames } from "../layouts.ts";
import { lineName } from "../lines.ts";
import { addressOf } from "../route.ts";
import { Card, Facts, Note } from "../ui/blocks.tsx";
import { Download } from "../ui/download.tsx";
import { type Heading, PagedTable } from "../ui/table.tsx";
import { SlotChart, TimeChart } from "./charts.tsx";

export function IdLink({ id, layout }: { id: bigint | string; layout: string }): VNode {
  return <a href={addressOf("id", { q: String(id), layout })}>{String(id)}</a>;
}

export function Report({ list, summary }: { list: IdList; summary: Summary }): VNode {
  const { times, slotCount, findings } = summary;
  const { duplicate = 0, future = 0, float_damage: rounded = 0 } = findings.counts;
  return (
    <>
      <Facts
        facts={[
          { name: "IDs", value: number(list.ids.length) },
          {
            name: "Span",
            value: duration(times.lastMs - times.firstMs),
            detail: `${utc(times.firstMs)} to\n${utc(times.lastMs)}`,
          },
          { name: "Slots", value: number(slotCount) },
          { name: "Duplicates", value: number(duplicate), isWarning: duplicate > 0 },
          { name: "Bad rows", value: number(list.bad.count), isWarning: list.bad.count > 0 },
        ]}
      />
      {future > 0 && (
        <Note>
          IDs dated in the future: {number(future)}. The layout, or a host’s clock, may be wrong.
        </Note>
      )}
      {rounded > 0 && (
        <Note>
          IDs that look rounded: {number(rounded)}. Their slots and sequences cannot be trusted.
        </Note>
      )}
      <div class="pair">
        <TimeChart times={times} />
        {summary.slotFields.length > 0 && <SlotChart summary={summary} />}
      </div>
    </>
  );
}

/** Only the page on show is decoded. */
export function Rows({ list, layout: text }: { list: IdList; layout: string }): VNode {
  const { ids, lines, files } = list;
  const layout = useMemo(() => new Layout(text), [text]);
  const input = { ids, lines, files, layout: text };
  const downloads = (
    <>
      <Download label="Export CSV" fileName="ids.csv" job="idsCsv" input={input} />
      <Download label="Export JSON Lines" fileName="ids.jsonl" job="idsJsonLines" input={input} />
    </>
  );
  const numbers = [...fieldNames(layout), "sequence"].map((name): Heading => [name, "number"]);
  return (
    <Card title="Decoded IDs" actions={downloads}>
      <PagedTable
        label="Decoded IDs"
        headings={[["Line", "number"], ["ID", "code"], ["UTC", "code"], ...numbers]}
        items={ids}
        size={25}
        cells={(id, row) => {
          const { timestamp, fields, sequence } = layout.decode(id);
          const link = <IdLink id={id} layout={text} />;
          return [lineName(files, lines[row]), link, timestamp, ...Object.values(fields), sequence];
        }}
      />
    </Card>
  );
}
