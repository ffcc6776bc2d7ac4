"""Each metrics adapter's copy of which stats are gauges."""

from .go import exported
from .java import FOLDER
from .tables import STATS, Stat
from .text import with_regions


def go_call(stat: Stat) -> str:
    address = "&" * (stat.gauge and stat.type == "count")
    kind = "gauge" if stat.gauge else "counter"
    return f'\t{kind}("{stat.name}", {address}s.{exported(stat.name)})\n'


def outputs() -> dict[str, str]:
    names = ", ".join(f'"{stat.name}"' for stat in STATS if stat.gauge)
    regions = {
        "packages/python/flakeline/prometheus.py": f"_GAUGES = {{{names}}}\n",
        "packages/js/src/metrics.ts": f"const GAUGES = [{names}];\n",
        f"{FOLDER}/micrometer/GeneratorMetrics.java": (
            f"  private static final Set<String> GAUGES =\n      Set.of({names});\n\n"
        ),
        "packages/go/metrics.go": "".join(go_call(stat) for stat in STATS if stat.type != "code"),
    }
    return {path: with_regions(path, metrics=region) for path, region in regions.items()}
