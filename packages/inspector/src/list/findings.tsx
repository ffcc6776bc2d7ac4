// What the audit found in a list.

import { Layout } from "flakeline";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { number } from "../format.ts";
import { MAX_LISTED } from "../jobs/bad-rows.ts";
import type { Summary } from "../jobs/summary.ts";
import { type FileStart, lineName } from "../lines.ts";
import type { Route } from "../route.ts";
import { Card } from "../ui/blocks.tsx";
import { CodeFilter, chosenCode } from "../ui/filter.tsx";
import { PagedTable } from "../ui/table.tsx";
import { IdLink } from "./report.tsx";

export function FindingsCard(props: {
  summary: Summary;
  files: readonly FileStart[];
  route: Route;
}): VNode | null {
  const { summary, files, route } = props;
  const { counts, listed } = summary.findings;
  const code = chosenCode(counts, route);
  const items = useMemo(() => listed.filter(({ kind }) => !code || kind === code), [listed, code]);
  if (listed.length === 0) return null;
  const total = Object.values(counts).reduce((sum, count) => sum + count);
  return (
    <Card title={`Findings (${number(total)})`}>
      <CodeFilter legend="Choose a kind to see only it" counts={counts} route={route} />
      {total > listed.length && (
        <p class="hint">The first {number(MAX_LISTED)} of each kind are listed.</p>
      )}
      <PagedTable
        label="Findings"
        headings={[
          ["Line", "number"],
          ["Kind", "code"],
          ["ID", "code"],
          ["Slot"],
          ["Detail", "prose"],
        ]}
        items={items}
        cells={({ line, kind, isFault, id, otherLine, detail }) => {
          const { fields } = new Layout(summary.layout).decode(id);
          return [
            lineName(files, line),
            <span class={isFault ? "fault" : undefined}>{isFault ? kind : `${kind} (info)`}</span>,
            <IdLink id={id} layout={summary.layout} />,
            summary.slotFields.map((name) => `${name} ${fields[name]}`).join(", "),
            otherLine === null ? detail : `${detail} (see line ${lineName(files, otherLine)})`,
          ];
        }}
      />
    </Card>
  );
}
