// The waterfall: a row for each message, and a band for each chain.

import type { Plugin } from "chart.js";
import type { VNode } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { number, shortName } from "../format.ts";
import type { Span, Step } from "../jobs/waterfall.ts";
import { type FileStart, lineName } from "../lines.ts";
import { BarChart, type BarConfiguration, type Palette } from "../ui/chart.tsx";

/** On a phone, each row's label goes above its bars, which then have the whole width. */
const phone = matchMedia("(max-width: 600px)");
const SERIES = [
  ["whole", "Chain so far", "violet"],
  ["earlierProcessing", "Earlier processing", "grey"],
  ["allWaits", "Sum of waits", "sand"],
  ["wait", "Own wait", "amber"],
  ["processing", "Processing", "blue"],
] as const;

export function codesOf({ anomalies }: Step): string[] {
  return [...new Set(anomalies.map(({ code }) => code))];
}

/** Where its bars end, if it has any. */
export function endOf({ bars }: Step): number | undefined {
  return (bars.processing ?? bars.whole)?.[1];
}

/** Shades every other chain, and writes a row's anomalies where its bars leave the most room. */
function marks(steps: readonly Step[], palette: Palette): Plugin<"bar"> {
  const chains = [...new Set(steps.map(({ chain }) => chain))];
  return {
    id: "marks",
    beforeDraw({ ctx, width, chartArea: { top, height } }) {
      const row = height / steps.length;
      ctx.fillStyle = palette("page");
      steps.forEach(({ chain }, index) => {
        const [from, to] = [index, index + 1].map((edge) => Math.round(top + edge * row));
        if (chains.indexOf(chain) % 2 === 0) ctx.fillRect(0, from, width, to - from);
      });
    },
    afterDatasetsDraw({ ctx, scales: { x, y } }) {
      ctx.save();
      ctx.fillStyle = palette("danger");
      ctx.font = `12px ${palette("mono")}`;
      ctx.textBaseline = "middle";
      steps.forEach((step, index) => {
        const text = codesOf(step).join(", ");
        const start = x.getPixelForValue(step.bars.wait?.[0] ?? 0) - 8;
        const end = x.getPixelForValue(endOf(step) ?? 0) + 8;
        const needed = ctx.measureText(text).width;
        if (end + needed <= x.right) ctx.fillText(text, end, y.getPixelForValue(index));
        else if (start - needed >= x.left)
          ctx.fillText(text, start - needed, y.getPixelForValue(index));
      });
      ctx.restore();
    },
  };
}

function configuration(
  steps: readonly Step[],
  files: readonly FileStart[],
  isPhone: boolean,
  palette: Palette,
): BarConfiguration {
  const drawn = (span: Span | undefined, key: string): Span | null =>
    span && (span[1] > span[0] || key === "processing") ? span : null;
  return {
    type: "bar",
    data: {
      labels: steps.map(({ place }) => place),
      datasets: SERIES.filter(([key]) => steps.some((step) => drawn(step.bars[key], key))).map(
        ([key, label, colour]) => ({
          label,
          data: steps.map((step) => drawn(step.bars[key], key)),
          backgroundColor: palette(colour),
          grouped: false,
          minBarLength: 2,
          borderRadius: 2,
          borderSkipped: false,
          barThickness: isPhone ? 10 : 15,
        }),
      ),
    },
    options: {
      indexAxis: "y",
      interaction: { mode: "index", axis: "y", intersect: false },
      scales: {
        x: {
          min: 0,
          title: { display: true, text: "ms since the chain’s origin" },
          ticks: { precision: 0, maxRotation: 0, autoSkipPadding: 16 },
        },
        y: {
          grid: { display: false },
          ticks: {
            autoSkip: false,
            mirror: isPhone,
            labelOffset: isPhone ? -13 : 0,
            color: ({ index }) => palette(steps[index]?.anomalies.length ? "danger" : "muted"),
            callback(_value, index) {
              const { key, place, anomalies, chain } = steps[index];
              const name =
                !isPhone && key && chain !== steps[index - 1]?.chain
                  ? `${shortName(key, 20)} · `
                  : "";
              return `${anomalies.length > 0 ? "⚠ " : ""}${name}${shortName(place, isPhone ? 36 : 30)}`;
            },
          },
        },
      },
      plugins: {
        legend: { align: "end", labels: { boxWidth: 12 } },
        tooltip: {
          filter: ({ raw }) => raw !== null,
          callbacks: {
            title: ([item]) =>
              item &&
              `${shortName(item.label, 60)}, line ${lineName(files, steps[item.dataIndex].line)}`,
            label: ({ dataset, raw }) =>
              `${dataset.label}: ${number((raw as Span)[1] - (raw as Span)[0])} ms`,
            footer: ([item]) => item && codesOf(steps[item.dataIndex]),
          },
        },
      },
    },
    plugins: [marks(steps, palette)],
  };
}

export function WaterfallChart(props: {
  steps: readonly Step[];
  files: readonly FileStart[];
}): VNode {
  const { steps, files } = props;
  const [isPhone, setPhone] = useState(phone.matches);
  useEffect(() => {
    const update = (): void => setPhone(phone.matches);
    phone.addEventListener("change", update);
    return () => phone.removeEventListener("change", update);
  }, []);
  const configure = useCallback(
    (palette: Palette) => configuration(steps, files, isPhone, palette),
    [steps, isPhone],
  );
  const label = "Waterfall of each message’s wait and processing. The table below has the figures.";
  return (
    <BarChart
      label={label}
      height={isPhone ? steps.length * 42 + 130 : steps.length * 24 + 90}
      configure={configure}
    />
  );
}
