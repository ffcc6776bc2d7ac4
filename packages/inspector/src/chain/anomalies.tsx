// The anomalies in the messages' headers: how many of each code, and each one.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { excerpt, number, shortName } from "../format.ts";
import type { Dump } from "../jobs/messages.ts";
import { lineName } from "../lines.ts";
import type { Route } from "../route.ts";
import { Card } from "../ui/blocks.tsx";
import { CodeFilter } from "../ui/filter.tsx";
import { PagedTable } from "../ui/table.tsx";

/** `code` is the one to list, or empty for all. */
export function AnomaliesCard(props: { dump: Dump; code: string; route: Route }): VNode | null {
  const { dump, code, route } = props;
  const all = useMemo(
    () =>
      dump.chains
        .flat()
        .sort((a, b) => a.line - b.line)
        .flatMap((step) => step.anomalies.map((anomaly) => ({ step, anomaly }))),
    [dump],
  );
  const listed = useMemo(
    () => all.filter(({ anomaly }) => !code || anomaly.code === code),
    [all, code],
  );
  if (all.length === 0) return null;
  return (
    <Card title={`Anomalies (${number(all.length)})`}>
      <CodeFilter
        legend="Choose a code to see only it, here and in the waterfall"
        counts={dump.anomalies}
        route={route}
      />
      <PagedTable
        label="Anomalies"
        headings={[
          ["Line", "number"],
          ["Message", "code"],
          ["Code", "code"],
          ["Header’s value", "prose"],
          ["Cause", "prose"],
        ]}
        items={listed}
        cells={({ step, anomaly: { code, message, raw } }) => [
          lineName(dump.files, step.line),
          shortName(step.place, 48),
          code,
          raw && <code>{excerpt(raw)}</code>,
          message,
        ]}
      />
    </Card>
  );
}
