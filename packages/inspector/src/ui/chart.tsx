// Chart.js in the page's colours. It draws on a canvas, so no label or tooltip can become markup.

import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  Tooltip,
} from "chart.js";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

Chart.register(BarController, BarElement, CategoryScale, LinearScale, Legend, Tooltip);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.locale = "en";

const darkMode = matchMedia("(prefers-color-scheme: dark)");

/** Gives the value of one of the colours in style/base.css. */
export type Palette = (name: string) => string;
export type BarConfiguration = ChartConfiguration<"bar", (number | [number, number] | null)[]>;

/** `configure` must be memoised: the chart is drawn anew when it changes. */
export function BarChart(props: {
  label: string;
  height: number;
  configure(palette: Palette): BarConfiguration;
}): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    let chart: { destroy(): void } | undefined;
    function draw(): void {
      const style = getComputedStyle(document.body);
      const palette: Palette = (name) => style.getPropertyValue(`--${name}`).trim();
      Chart.defaults.color = palette("muted");
      Chart.defaults.borderColor = palette("line");
      Chart.defaults.font.family = style.fontFamily;
      chart?.destroy();
      chart = new Chart(canvas.current as HTMLCanvasElement, props.configure(palette));
    }
    // A task for each chart keeps the page's pauses short.
    const timer = setTimeout(draw);
    darkMode.addEventListener("change", draw);
    return () => {
      clearTimeout(timer);
      darkMode.removeEventListener("change", draw);
      chart?.destroy();
    };
  }, [props.configure]);

  return (
    <div class="chart" role="img" aria-label={props.label} style={{ height: `${props.height}px` }}>
      <canvas ref={canvas} />
    </div>
  );
}
