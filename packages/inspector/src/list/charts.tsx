// IDs over time and by slot.

import type { VNode } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { DAY, duration, MINUTE, number, SECOND, utc } from "../format.ts";
import type { Histogram } from "../jobs/histogram.ts";
import type { Summary } from "../jobs/summary.ts";
import { Card } from "../ui/blocks.tsx";
import { BarChart, type BarConfiguration, type Palette } from "../ui/chart.tsx";
import { PagedTable } from "../ui/table.tsx";

interface Bar {
  /** Under the bar, where there is little room. */
  readonly tick: string;
  readonly label: string;
  readonly count: number;
}

/** The same figures are given as a table, for the keyboard and for screen readers. */
function Counts(props: { title: string; axis: string; colour: string; bars: Bar[] }): VNode {
  const { title, axis, colour, bars } = props;
  const configure = useCallback(
    (palette: Palette): BarConfiguration => ({
      type: "bar",
      data: {
        labels: bars.map(({ tick }) => tick),
        datasets: [
          {
            label: "IDs",
            // A null has no bar, so the least length shows a lone ID without inventing one.
            data: bars.map(({ count }) => count || null),
            minBarLength: 2,
            maxBarThickness: 48,
            categoryPercentage: 0.95,
            borderRadius: 2,
            backgroundColor: palette(colour),
          },
        ],
      },
      options: {
        interaction: { mode: "index", intersect: false },
        scales: {
          x: {
            title: { display: true, text: axis },
            grid: { display: false },
            ticks: { maxRotation: 0, autoSkipPadding: 16 },
          },
          y: { ticks: { precision: 0, maxTicksLimit: 6 } },
        },
        plugins: {
          legend: { display: false },
          tooltip: { callbacks: { title: ([item]) => bars[item?.dataIndex]?.label } },
        },
      },
    }),
    [bars],
  );
  return (
    <Card title={title}>
      <BarChart label={`Bar chart: ${title}`} height={230} configure={configure} />
      <details>
        <summary>As a table</summary>
        <PagedTable
          label={title}
          headings={[
            [axis, "code"],
            ["IDs", "number"],
          ]}
          items={bars}
          cells={({ label, count }) => [label, number(count)]}
        />
      </details>
    </Card>
  );
}

/** The part of a timestamp in which neighbouring bins differ. */
function tickOf(timestamp: string, widthMs: number): string {
  if (widthMs >= DAY) return timestamp.slice(0, 10);
  if (widthMs > 15 * MINUTE) return timestamp.slice(5, 16).replace("T", " ");
  return timestamp.slice(11, widthMs >= MINUTE ? 16 : widthMs >= SECOND ? 19 : 23);
}

export function TimeChart({ times }: { times: Histogram }): VNode {
  const { startMs, widthMs, counts } = times;
  const bars = useMemo(
    () =>
      counts.map((count, bin) => {
        const label = utc(startMs + bin * widthMs);
        return { tick: tickOf(label, widthMs), label, count };
      }),
    [times],
  );
  const axis = `UTC, in steps of ${duration(widthMs)}`;
  return <Counts title="IDs over time" axis={axis} colour="blue" bars={bars} />;
}

export function SlotChart({
  summary: { slots, slotCount, slotFields },
}: {
  summary: Summary;
}): VNode {
  const bars = useMemo(
    () => slots.map(([label, count]) => ({ tick: label, label, count })),
    [slots],
  );
  const some =
    slotCount > slots.length ? `: the busiest ${slots.length} of ${number(slotCount)}` : "";
  return (
    <Counts title="IDs by slot" axis={slotFields.join("·") + some} colour="green" bars={bars} />
  );
}
