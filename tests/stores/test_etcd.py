"""What is particular to etcd: lost leaders, no clock, no leases, and its quota."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy
import pytest
from flakeline import Claims, FlakelineError, IdGenerator, ManualClock, SegmentGenerator
from servers import Etcd, EtcdCluster, free_port, wait_until


def failure(call):
    with pytest.raises(FlakelineError) as caught:
        call()
    return caught.value.code


def test_losing_the_leader_under_load_fails_no_call_and_repeats_no_id():
    """With default settings. `./dev soak` loses it more often."""
    losses, stopping = int(os.environ.get("FLAKELINE_LEADER_LOSSES", "3")), threading.Event()

    def work(ids):
        runs = []
        while not stopping.wait(0.01):
            runs.append(numpy.array(ids.take(100), "u8"))
        return numpy.concatenate(runs)

    def all_renew():
        before = [ids.stats().lease_renewals for ids in generators]
        for ids, count in zip(generators, before, strict=True):
            wait_until(lambda g=ids, n=count: g.stats().lease_renewals > n, "a renewal")

    with EtcdCluster() as cluster, ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        generators = [
            stack.enter_context(IdGenerator.open("twitter", store=cluster.url)) for _ in range(6)
        ]
        working = pool.map(work, generators)
        try:
            for loss in range(losses):
                # A machine that is gone closes no connection, as a frozen process does not.
                if loss % 3 == 1:
                    with cluster.frozen():
                        all_renew()
                else:
                    cluster.kill()
                    all_renew()
                    cluster.start()
        finally:
            stopping.set()
        ids = numpy.concatenate(list(working))
        assert not any(each.stats().lease_losses for each in generators)
    print(f"{len(ids):,} IDs through {losses} lost leaders")
    assert len(numpy.unique(ids)) == len(ids) > 0


def test_any_endpoint_serves_and_no_key_has_a_lease(flakeline, etcd):
    url = etcd.url.replace("@", f"@127.0.0.1:{free_port()},")
    with IdGenerator.open("twitter", store=f"{url}/flakeline/eu"):
        assert "/flakeline/eu/pools/" in etcd.call("get", "--prefix", "/", "--keys-only")
        assert etcd.call("lease", "list") == "found 0 leases"
    assert flakeline.failure("new", f"{etcd.url}/other")[0] == "store_denied"
    etcd.call("auth", "disable")
    try:
        assert flakeline.output("new", etcd.url)
        assert flakeline.output("new", f"etcd://127.0.0.1:{etcd.port}")
    finally:
        etcd.call("auth", "enable")


def test_claims_are_refused_with_the_reason(etcd):
    with pytest.raises(FlakelineError, match="etcd has none to read"):
        Claims.open("c", store=etcd.url)


def test_a_clock_that_is_ahead_takes_a_slot_early_and_repeats_no_id(etcd):
    options = {"slot": 1, "store": etcd.url, "window_ms": 300}
    ahead = ManualClock(time.time_ns() // 1_000_000 + 30_000)
    with IdGenerator.open("twitter", **options) as holder:
        first = holder.next()
        with IdGenerator.open("twitter", clock=ahead, **options) as rival:
            wait_until(lambda: holder.stats().lease_losses, "the holder to notice")
            assert rival.next() >> 22 > (first >> 22) + 20_000
            ahead.set(time.time_ns() // 1_000_000 + 3_600_000)
            assert failure(rival.next) == "clock_skew"


def test_a_slot_held_from_the_far_future_can_be_repaired(flakeline, etcd):
    with IdGenerator.open("twitter", slot=1, store=etcd.url, clock=ManualClock(3 * 10**12)):
        assert flakeline.failure("new --slot 1", etcd.url)[0] == "slot_busy"
        flakeline.output("slots --repair 1", etcd.url)
        assert flakeline.output("new --slot 1", etcd.url)


def test_history_that_nothing_compacts_is_noticed_long_before_the_quota(flakeline):
    with Etcd() as etcd:
        url = f"{etcd.url}?max_history=200"
        with IdGenerator.open("twitter", store=url, window_ms=3000) as ids:
            with SegmentGenerator.open("c", store=etcd.url, step=1, max_step=1) as writer:
                for _ in range(200):
                    writer.next()
            wait_until(lambda: ids.stats().renewal_failures, "the stats to show it")
            assert ids.stats().last_error == "store_full" and ids.next()
            wait_until(lambda: ids.stats().last_error is None, "the renewal all the same")
            code, message = flakeline.failure("new", url)
            assert code == "store_full" and "--auto-compaction-retention" in message
            etcd.call("compact", "200")
            assert flakeline.output("new", url)


def test_a_full_etcd(flakeline):
    with Etcd("--quota-backend-bytes", "200000") as etcd:
        wait_until(lambda: etcd.call("put", "filler", "x" * 50_000) != "OK", "the quota")
        assert flakeline.failure("new", etcd.url)[0] == "store_full"
