"""Generators' statistics for prometheus_client: `REGISTRY.register(Collector(orders=ids))`."""

from collections.abc import Iterator

from prometheus_client import registry
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from flakeline import IdGenerator, SegmentGenerator

__all__ = ["Collector"]

# generated: metrics
_GAUGES = {"max_rollback_ms", "sequence_peak", "slot", "headroom_ms"}
# end of generated


class Collector(registry.Collector):
    """Reads `stats()` at each scrape. Each keyword is its generator's `generator` label."""

    def __init__(self, **generators: IdGenerator | SegmentGenerator) -> None:
        self._generators = generators

    def collect(self) -> Iterator[Metric]:
        stats = {name: each.stats().to_dict() for name, each in self._generators.items()}
        for stat in next(iter(stats.values()), ()):
            kind = GaugeMetricFamily if stat in _GAUGES else CounterMetricFamily
            labels = ["generator", "code"] if stat == "failures" else ["generator"]
            family = kind(f"flakeline_{stat}", f"The generator's {stat} statistic.", labels=labels)
            for name, values in stats.items():
                if stat == "failures":
                    for code, count in values[stat].items():
                        family.add_metric([name, code], count)
                elif values[stat] is not None:
                    family.add_metric([name], values[stat])
            yield family
