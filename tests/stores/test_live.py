"""Generators that stay open while their store fails, loses state or is crowded."""

import re
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from flakeline import GenerationError, IdGenerator, SegmentGenerator
from servers import Postgres, Redis, wait_until


def failure(call):
    with pytest.raises(GenerationError) as caught:
        call()
    return caught.value.code


TABLES = "flakeline_pools, flakeline_slots, flakeline_counters"
LOSSES = [
    ("files", None),
    ("redis", "FLUSHALL"),
    ("etcd", "del --prefix /"),
    ("mysql", "TRUNCATE flakeline_records"),
    (
        "mysql",
        # A backup has its own version, so a renewal that is under way cannot write over it.
        "UPDATE flakeline_records SET version = 1, value = JSON_REPLACE(value, '$.ceiling_ms', 0, '$.last', 9)",
    ),
    ("postgres", f"TRUNCATE {TABLES}"),
    ("postgres", f"DROP TABLE {TABLES}"),
    (
        "postgres",
        "UPDATE flakeline_slots SET ceiling_ms = 0; UPDATE flakeline_counters SET last = 9",
    ),
]


@pytest.mark.parametrize(("kind", "loss"), LOSSES)
def test_lost_state_is_refused_until_reopening_and_nothing_is_written(
    request, tmp_path, kind, loss
):
    server = loss and request.getfixturevalue(kind)
    url = server.url if server else tmp_path.as_uri()
    ids = IdGenerator.open("twitter", slot=1, store=url, window_ms=300)
    numbers = SegmentGenerator.open("c", store=url, step=10, max_step=10)
    assert numbers.next() == 1

    contents = {
        "files": lambda: list(tmp_path.rglob("*.state")),
        "redis": lambda: server.call("KEYS", "*"),
        "etcd": lambda: server.call("get", "--prefix", "/"),
        "mysql": lambda: server.sql("TABLE flakeline_records"),
        "postgres": lambda: server.sql(
            "SELECT sum(hashtext(query_to_xml('TABLE ' || tablename, true, true, '')::text)) FROM pg_tables WHERE tablename LIKE 'flakeline%'"
        ),
    }[kind]
    if kind == "files":
        shutil.rmtree(tmp_path)
    elif kind in ("redis", "etcd"):
        server.call(*loss.split())
    else:
        server.sql(loss)
    before = contents()
    time.sleep(0.4)
    with ids, numbers:
        for _ in range(2):
            assert failure(ids.next) == failure(lambda: numbers.take(50)) == "store_state_lost"
        assert failure(numbers.next) == numbers.stats().last_error == "store_state_lost"
    assert contents() == before
    with SegmentGenerator.open("c", store=url, start=100) as reopened:
        assert reopened.next() == 100


def test_a_frozen_store_shows_in_stats_fails_calls_without_waiting_and_recovers(server):
    ids = IdGenerator.open("twitter", store=server.url, window_ms=3000, timeout_ms=500)
    numbers = SegmentGenerator.open("c", store=server.url, step=10, max_step=10, timeout_ms=500)
    with ids, numbers:
        with server.frozen():
            wait_until(lambda: ids.stats().last_error == "store_unreachable", "a failed renewal")
            assert ids.next() and ids.stats().headroom_ms > 0 and ids.stats().renewal_failures > 0
            wait_until(lambda: ids.stats().headroom_ms == 0, "the ceiling")
            assert failure(lambda: numbers.take(50)) == "store_unreachable"
            waited = [ids.stats().waited_ms, numbers.stats().waited_ms]
            for _ in range(20):
                assert failure(ids.next) == failure(numbers.next) == "store_unreachable"
            assert [ids.stats().waited_ms, numbers.stats().waited_ms] == waited
        for generator in (ids, numbers):
            wait_until(lambda g=generator: g.stats().last_error is None, "recovery with no call")
            assert generator.next()


def test_a_redis_that_became_a_replica_is_left_for_a_new_connection(redis):
    with Redis() as primary, SegmentGenerator.open("c", store=redis.url, step=1) as numbers:

        def connections():
            return int(re.search(r"total_connections_received:(\d+)", redis.call("INFO"))[1])

        redis.call("REPLICAOF", "127.0.0.1", str(primary.port))
        before = connections()
        assert failure(lambda: numbers.take(50)) == "store_read_only"
        assert connections() > before + 1


@pytest.mark.parametrize("server", ["mysql", "etcd"], indirect=True)
def test_a_crowd_opens_at_once_within_the_default_timeouts(server):
    with ThreadPoolExecutor(200) as pool:
        generators = list(
            pool.map(lambda _: IdGenerator.open("twitter", store=server.url), range(200))
        )
        slots = {ids.stats().slot for ids in generators}
        list(pool.map(IdGenerator.close, generators))
    assert len(slots) == 200


@pytest.mark.parametrize("kind", [Postgres, Redis])
def test_a_thousand_open_at_once_with_few_requests_and_connections(kind):
    count = 1000
    start = threading.Barrier(count)
    with kind(*(["log_statement=all"] if kind is Postgres else [])) as server:

        def open_one(_):
            start.wait()
            # Long leases keep renewals out of the count, and a long timeout suits a busy machine.
            options = {"lease_ms": 300_000, "window_ms": 300_000, "timeout_ms": 20_000}
            return IdGenerator.open("twitter", store=server.url, **options)

        with ThreadPoolExecutor(count) as pool:
            generators = list(pool.map(open_one, range(count)))
            if kind is Postgres:
                requests = len(
                    re.findall("LOG: +(execute|statement)", (server.folder / "log").read_text())
                )
                connections = server.sql(
                    "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'flakeline'"
                )
            else:
                requests = int(
                    re.search(r"evalsha:calls=(\d+)", server.call("INFO", "commandstats"))[1]
                )
                connections = len(server.call("CLIENT", "LIST").splitlines()) - 1
            slots = {ids.stats().slot for ids in generators}
            list(pool.map(IdGenerator.close, generators))
    print(f"{kind.__name__}: {requests / count} requests each, on {connections} connections")
    assert len(slots) == count and 2 * count <= requests < 10 * count and 1 <= int(connections) <= 4
