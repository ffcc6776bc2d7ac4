// Generators' statistics for prom-client, which is passed in and so is no dependency.

import type { Stats } from "./tables.js";

interface Metric {
  reset(): void;
  inc(labels: Record<string, string>, value: number): void;
}

type MetricClass = new (options: {
  name: string;
  help: string;
  labelNames: string[];
  collect(): void;
}) => Metric;

interface Client {
  Counter: MetricClass;
  Gauge: MetricClass;
}

type Generators = Readonly<Record<string, { stats(): Stats }>>;

// generated: metrics
const GAUGES = ["max_rollback_ms", "sequence_peak", "slot", "headroom_ms"];
// end of generated

/**
 * Adds a metric for each statistic to prom-client's default registry, and returns them. Each key of
 * `generators` is its generator's `generator` label. Call it once, with all of them.
 */
export function registerMetrics<C extends Client>(
  client: C,
  generators: Generators,
): InstanceType<C["Counter" | "Gauge"]>[] {
  const keys = Object.keys(Object.values(generators)[0]?.stats() ?? {}) as (keyof Stats)[];
  return keys
    .filter((key) => key !== "lastError")
    .map((key) => {
      const stat = key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
      const gauge = GAUGES.includes(stat);
      const metric = new (gauge ? client.Gauge : client.Counter)({
        name: `flakeline_${stat}${gauge ? "" : "_total"}`,
        help: `The generator's ${stat} statistic.`,
        labelNames: key === "failures" ? ["generator", "code"] : ["generator"],
        collect() {
          metric.reset();
          for (const [generator, source] of Object.entries(generators)) {
            const stats = source.stats();
            if (key === "failures") {
              for (const [code, count] of Object.entries(stats.failures)) {
                metric.inc({ generator, code }, count);
              }
            } else if (stats[key] !== null) {
              metric.inc({ generator }, Number(stats[key]));
            }
          }
        },
      });
      return metric as InstanceType<C["Counter" | "Gauge"]>;
    });
}
