"""Every language gives Prometheus the same metrics.

Each program registers `orders`, which has slot 7, and `invoices`, a counter. It takes 3 IDs, scrapes,
takes 2 numbers, closes the counter, fails to take another, and prints a second scrape.
"""

import math
import tomllib

import pytest
from flakeline import GenerationError, IdGenerator, SegmentGenerator
from flakeline.prometheus import Collector
from programs import ROOT, go, java, node, run
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.parser import text_string_to_metric_families

STATS = tomllib.loads((ROOT / "bindings/bridge/tables.toml").read_text())["stats"]["generator"]
GAUGES = {"headroom_ms", "max_rollback_ms", "sequence_peak", "slot"}
NUMBERS = {stat["name"] for stat in STATS if stat.get("type") != "code"} | {"failures"}


def python(store):
    numbers = SegmentGenerator.open("invoices", store=store)
    with IdGenerator.open("twitter", slot=7, store=store) as ids:
        registry = CollectorRegistry(auto_describe=True)
        registry.register(Collector(orders=ids, invoices=numbers))
        ids.take(3)
        generate_latest(registry)
        numbers.take(2)
        numbers.close()
        with pytest.raises(GenerationError):
            numbers.next()
        return generate_latest(registry).decode()


SCRAPES = {
    "python": python,
    "node": lambda store: run(node("metrics"), FLAKELINE_STORE=store),
    "go": lambda store: run(go("metrics"), FLAKELINE_STORE=store),
    "jvm": lambda store: run(java("Metrics"), FLAKELINE_STORE=store),
}


@pytest.mark.parametrize("language", SCRAPES)
def test_each_statistic_has_one_name_type_and_value(language, tmp_path):
    families = text_string_to_metric_families(SCRAPES[language](tmp_path.as_uri()))
    ours = [family for family in families if family.name.startswith("flakeline_")]
    samples = [(family.type, sample) for family in ours for sample in family.samples]
    assert {(sample.name, kind) for kind, sample in samples} == {
        (f"flakeline_{name}", "gauge") if name in GAUGES else (f"flakeline_{name}_total", "counter")
        for name in NUMBERS
    }

    def values(name):
        # Micrometer cannot leave a series out, so there one is 0 or NaN.
        return {
            (sample.labels["generator"], sample.labels.get("code")): sample.value
            for _, sample in samples
            if sample.name == name and sample.value and not math.isnan(sample.value)
        }

    assert values("flakeline_issued_total") == {("orders", None): 3, ("invoices", None): 2}
    assert values("flakeline_slot") == {("orders", None): 7}
    assert values("flakeline_failures_total") == {("invoices", "generator_closed"): 1}
