"""The examples' chain. Headers are read here with `datetime` and `int`, not with Flakeline."""

import json
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from broker import BUILT, PATIENCE_S, java, service
from runtimes import ROOT
from servers import tool

EXAMPLES = ROOT / "examples/kafka"
# The stages after Python's, in order. Each is run with BROKER FROM TO.
RELAYS = {
    "go": [BUILT / "chain-relay"],
    "java": java("ChainRelay"),
    "node": [tool("node"), EXAMPLES / "chain_relay.mjs"],
}
# KafkaJS cannot send a null value, so nothing null gets past it.
NULL_BECOMES_EMPTY = {"node"}
ORDERS = [
    {"id": f"order-{n}", "coupon": [None, "", "TEN"][n % 3], "tags": ["gift", "é", "gift"][: n % 4]}
    for n in range(60)
]
INSTANTS = ["origin-created-at", "created-at"]
DURATIONS = ["stage-duration-ms", "chain-processing-ms", "chain-wait-ms", "chain-total-ms"]
WORK_MS = 10


@dataclass
class Hop:
    name: str
    started_ms: int
    ended_ms: int
    headers: list  # One list for each order.

    @property
    def figures(self):
        return [
            {name: unix_ms(dict(headers)[name]) for name in INSTANTS}
            | {name: int(dict(headers)[name]) for name in DURATIONS}
            for headers in self.headers
        ]


def unix_ms(text):
    since = datetime.fromisoformat(text.decode()) - datetime.fromtimestamp(0, UTC)
    return since // timedelta(milliseconds=1)


def now_ms():
    return time.time_ns() // 10**6


@pytest.fixture(scope="module")
def hops(kafka):
    """A stage starts once the one before has finished, so that every message has a known wait."""

    def collect(name, started_ms):
        by_key = {m.key().decode(): m for m in kafka.read(f"chain-{name}", len(ORDERS))}
        messages = [by_key[order["id"]] for order in ORDERS]
        assert [json.loads(message.value()) for message in messages] == ORDERS
        return Hop(name, started_ms, now_ms(), [message.headers() for message in messages])

    for name in ["python", *RELAYS]:
        kafka.create(f"chain-{name}", 3)
    started_ms = now_ms()
    origin = [sys.executable, EXAMPLES / "chain_origin.py", kafka.address, "chain-python"]
    lines = "\n".join(map(json.dumps, ORDERS)).encode()
    subprocess.run(origin, input=lines, timeout=PATIENCE_S, check=True)
    hops = [collect("python", started_ms)]
    for name, command in RELAYS.items():
        started_ms = now_ms()
        with service(*command, kafka.address, f"chain-{hops[-1].name}", f"chain-{name}"):
            hops.append(collect(name, started_ms))
    return hops


def test_the_origin_arrives_unchanged(hops):
    origins = [[dict(headers)["origin-created-at"] for headers in hop.headers] for hop in hops]
    assert origins == [origins[0]] * len(hops)
    assert len(set(origins[0])) == len(ORDERS)


def test_other_headers_pass_in_order_then_the_senders_own_and_the_six(hops):
    for n, order in enumerate(ORDERS):
        trace = dict(hops[0].headers[n])["trace"]
        coupon = None if order["coupon"] is None else order["coupon"].encode()
        tags = [("tag", tag.encode()) for tag in order["tags"]]
        assert len(trace) == 16
        for hop in hops:
            if hop.name in NULL_BECOMES_EMPTY:
                coupon = coupon or b""
            own = [("sent-by", hop.name.encode())] if hop.name in RELAYS else []
            assert hop.headers[n][:-6] == [("trace", trace), ("coupon", coupon), *tags, *own]
            assert [name for name, _ in hop.headers[n][-6:]] == INSTANTS + DURATIONS


def test_the_figures_add_up(hops):
    for first in hops[0].figures:
        assert hops[0].started_ms <= first["origin-created-at"] <= first["created-at"]
        assert first["chain-wait-ms"] == 0
        assert first["chain-processing-ms"] == first["stage-duration-ms"]

    for before, hop in pairwise(hops):
        for old, new in zip(before.figures, hop.figures, strict=True):
            processed = new["chain-processing-ms"] - old["chain-processing-ms"]
            began_ms = old["created-at"] + new["chain-wait-ms"] - old["chain-wait-ms"]
            assert processed == new["stage-duration-ms"]
            assert hop.started_ms <= began_ms < new["created-at"]

    for stages, hop in enumerate(hops, 1):
        for f in hop.figures:
            assert hop.started_ms <= f["created-at"] <= hop.ended_ms
            assert f["chain-total-ms"] == f["created-at"] - f["origin-created-at"]
        assert statistics.median(f["stage-duration-ms"] for f in hop.figures) >= WORK_MS
        # Rounding costs up to 1 ms a stage. A process that is put aside between reading its two
        # clocks can be off by any amount, so a few messages are let off.
        errors = sorted(
            abs(f["chain-total-ms"] - f["chain-processing-ms"] - f["chain-wait-ms"])
            for f in hop.figures
        )
        assert errors[len(errors) * 9 // 10] <= stages, hop.name
