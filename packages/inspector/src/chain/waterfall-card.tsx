// A page of the waterfall, as a chart and as a table, in the order that the user chose.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { number, shortName } from "../format.ts";
import type { Dump } from "../jobs/messages.ts";
import type { Step } from "../jobs/waterfall.ts";
import { lineName } from "../lines.ts";
import type { Route } from "../route.ts";
import { Card, Select } from "../ui/blocks.tsx";
import { Pager, Table, usePaging } from "../ui/table.tsx";
import { codesOf, endOf, WaterfallChart } from "./chart.tsx";

const figure = (ms: number | null): string => (ms === null ? "unknown" : number(ms));

function arrange(chains: Step[][], show: string, code: string): Step[] {
  const isWanted = (step: Step): boolean =>
    code ? codesOf(step).includes(code) : show !== "anomalies" || step.anomalies.length > 0;
  const length = (chain: Step[]): number =>
    chain.reduce((most, step) => Math.max(most, endOf(step) ?? step.figures.totalMs ?? 0), 0);
  const wanted = chains.filter((chain) => chain.some(isWanted));
  if (show === "input") return wanted.flat();
  return wanted
    .map((chain) => ({ chain, length: length(chain) }))
    .sort((a, b) => b.length - a.length)
    .flatMap(({ chain }) => chain);
}

/** With a `code`, only the chains that have that anomaly are shown. */
export function WaterfallCard(props: { dump: Dump; code: string; route: Route }): VNode {
  const { dump, code, route } = props;
  const { show = "" } = route.params;
  const all = useMemo(() => arrange(dump.chains, show, code), [dump, show, code]);
  const paging = usePaging(all, all.length, 20);
  const steps = useMemo(() => paging.rows.map((row) => all[row]), [all, paging.page]);
  const order = (
    <Select
      label="Chains"
      value={show}
      options={[
        ["", "Slowest first"],
        ["input", "In the input’s order"],
        ["anomalies", "Only with anomalies"],
      ]}
      onChange={(show) => route.set({ show })}
    />
  );
  return (
    <Card title={code ? `Waterfall of the chains with ${code}` : "Waterfall"} actions={order}>
      {steps.length === 0 && <p>No chain has an anomaly.</p>}
      {steps.length > 0 && <WaterfallChart steps={steps} files={dump.files} />}
      {steps.some(({ ownWait }) => typeof ownWait !== "number") && (
        <p class="hint">
          A stage’s own wait is known only where its duration is, and one message of its chain in
          the input can be its parent. The other rows show the sums so far.
        </p>
      )}
      <Pager label="the waterfall" paging={paging} />
      <details>
        <summary>As a table</summary>
        <Table
          label="Messages"
          headings={[
            ["Line", "number"],
            ["Chain", "number"],
            ["Key", "code"],
            ["Message", "code"],
            ["Own wait ms", "number"],
            ["Stage ms", "number"],
            ["All wait ms", "number"],
            ["All processing ms", "number"],
            ["Total ms", "number"],
            ["Anomalies", "code"],
          ]}
          rows={steps.map((step) => {
            const { stageDurationMs, waitMs, processingMs, totalMs } = step.figures;
            return [
              lineName(dump.files, step.line),
              step.chain,
              shortName(step.key ?? "", 40),
              shortName(step.place, 48),
              typeof step.ownWait === "number" ? number(step.ownWait) : `unknown (${step.ownWait})`,
              ...[stageDurationMs, waitMs, processingMs, totalMs].map(figure),
              codesOf(step).join(", "),
            ];
          })}
        />
      </details>
    </Card>
  );
}
