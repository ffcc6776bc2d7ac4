"""What is particular to MySQL and MariaDB: their settings, sessions and URLs."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime

import pytest
from flakeline import Claims, FlakelineError, IdGenerator, SegmentGenerator
from runtimes import ROOT
from servers import PASSWORD, Mariadb, wait_until

pytestmark = pytest.mark.parametrize("server", ["mysql", "mariadb"], indirect=True)


@contextmanager
def setting(server, name, value):
    server.sql(f"SET GLOBAL {name} = {value}")
    try:
        yield
    finally:
        server.sql(f"SET GLOBAL {name} = DEFAULT")


@pytest.mark.parametrize(
    ("isolation", "affected_rows"),
    [("READ-UNCOMMITTED", "true"), ("READ-COMMITTED", "false"),
     ("REPEATABLE-READ", "true"), ("SERIALIZABLE", "false")],
)  # fmt: skip
def test_a_crowd_on_empty_tables_at_each_isolation_level(
    flakeline, server, isolation, affected_rows
):
    """Inserts into one gap are what deadlocks, and a stale read would repeat a value."""
    url = f"{server.url}?useAffectedRows={affected_rows}"
    name = "tx_isolation" if isinstance(server, Mariadb) else "transaction_isolation"
    with setting(server, name, f"'{isolation}'"), ThreadPoolExecutor(12) as pool:
        for words in ("new -n 5000", "new -n 5000 --counter c"):
            runs = pool.map(flakeline.output, [f"{words} --timeout-ms 20000"] * 12, [url] * 12)
            values = "".join(runs).split()
            assert len(set(values)) == len(values) == 12 * 5000
        with Claims.open("c", store=url, timeout_ms=20_000) as claims:
            begun = list(pool.map(claims.begin, [f"key-{n // 4}" for n in range(120)]))
            first = [claim for claim in begun if claim.verdict == "first"]
            assert len(first) == len({claim.fence for claim in first}) == 30
            # Twice within a millisecond, an extension writes the same times again.
            list(pool.map(lambda claim: [claim.extend(), claim.extend(), claim.finish(b"")], first))


def test_deadlocks_between_claims_and_purges_fail_no_call(server):
    with (
        Claims.open("c", store=server.url, timeout_ms=20_000) as claims,
        ThreadPoolExecutor(16) as pool,
    ):
        keys = [f"key-{n // 8 % 50}" for n in range(2000)]
        begun = pool.map(lambda key: claims.begin(key, lease_ms=1, keep_ms=1), keys)
        fences = [claim.fence for claim in begun if claim.verdict in ("first", "takeover")]
    assert len(set(fences)) == len(fences) >= 50


def test_names_that_differ_in_case_or_spaces_stay_apart(flakeline, server):
    server.sql("ALTER DATABASE shop COLLATE utf8mb4_general_ci")
    for name in ("Seats", "seats"):
        assert flakeline.output(f"new --counter {name}", server.url) == "1\n"
        with Claims.open(name, store=server.url) as claims:
            assert {claims.begin(key).verdict for key in ("e", "E", "é", "e ", "e\0")} == {"first"}


def test_a_servers_session_defaults_change_nothing(flakeline, server):
    with (
        setting(server, "time_zone", "'+13:00'"),
        setting(server, "autocommit", "0"),
        setting(server, "sql_mode", "'ANSI'"),
        IdGenerator.open("twitter", store=f"{server.url}?serverTimezone=Asia/Tokyo"),
    ):
        slot = json.loads(flakeline.output("slots --format json", server.url))
    assert 10 < datetime.fromisoformat(slot["expires_at"]).timestamp() - time.time() <= 20


def test_a_connection_closed_by_wait_timeout_fails_no_call(server):
    connections = "SELECT count(*) FROM information_schema.processlist WHERE user = 'app'"
    with (
        setting(server, "wait_timeout", 1),
        SegmentGenerator.open("c", store=server.url, step=1, max_step=1) as numbers,
    ):
        wait_until(lambda: server.sql(connections) == "0", "the server to hang up")
        assert list(numbers.take(5)) == [1, 2, 3, 4, 5] and numbers.stats().renewal_failures == 0


def test_a_replica_is_refused_even_for_a_user_who_may_write_to_it(flakeline, server):
    admin = server.add_user("admin", "ALL ON *.*")
    with IdGenerator.open("twitter", store=admin, window_ms=300) as ids:
        with setting(server, "read_only", "ON"):
            for url in (server.url, admin):
                assert flakeline.failure("new", url)[0] == "store_read_only"
            wait_until(lambda: ids.stats().last_error == "store_read_only", "a refused renewal")
        wait_until(lambda: ids.stats().last_error is None, "recovery")


def test_a_server_that_may_forget_is_refused_unless_the_user_opts_out(flakeline, server):
    def refused(cause):
        code, message = flakeline.failure("new", server.url)
        assert code == "store_not_durable" and cause in message
        assert flakeline.output("new", server.url + "?durability=unchecked")

    with setting(server, "innodb_flush_log_at_trx_commit", 2):
        refused("innodb_flush_log_at_trx_commit 2")
    # MariaDB keeps no binary log unless it is told to.
    if not isinstance(server, Mariadb):
        with setting(server, "sync_binlog", 0):
            refused("sync_binlog 0")
        server.sql("ALTER INSTANCE DISABLE INNODB REDO_LOG")
        try:
            refused("redo_log_enabled OFF")
        finally:
            server.sql("ALTER INSTANCE ENABLE INNODB REDO_LOG")
    server.sql("ALTER TABLE flakeline_records ENGINE = MyISAM")
    refused("MyISAM")


def test_the_documented_tables_and_grants_suffice(flakeline, server):
    url = server.add_user("service", "SELECT, INSERT, UPDATE, DELETE ON shop.*")
    assert flakeline.failure("new", url)[0] == "store_denied"
    with pytest.raises(FlakelineError, match="CREATE command denied"):
        Claims.open("c", store=url)
    (ddl,) = re.findall(r"```mysql\n(.*?)```", (ROOT / "docs/stores.md").read_text(), re.DOTALL)
    source = ROOT / "bindings/host/src/store/mysql"
    assert ddl == (source / "records.sql").read_text() + (source / "claims.sql").read_text()
    server.sql(ddl)
    assert flakeline.output("new", url) and flakeline.output("new --counter c", url) == "1\n"
    with Claims.open("c" * 64, store=url) as claims:
        claims.begin("k" * 255).finish(b"paid")
        assert claims.begin("k" * 255).result == b"paid"


def test_each_spelling_reaches_the_same_counter(flakeline, server):
    login, place = f"app:{PASSWORD}", f"127.0.0.1:{server.port}/shop"
    urls = [
        f"MariaDB://{login}@{place}",
        f"mysql+pymysql://{login}@{place}?charset=utf8mb4",
        f"jdbc:mysql://{place}?user=app&password={PASSWORD}&useSSL=false&allowPublicKeyRetrieval=true",
        f"jdbc:mariadb://{place}?user=app&password={PASSWORD}",
        f"mysql://{login}@localhost/shop?unix_socket={server.folder}/socket",
    ]
    numbers = [int(flakeline.output("new --counter c", url)) for url in urls]
    assert numbers == sorted(set(numbers))


def test_a_message_quotes_no_part_of_the_url(flakeline, server):
    for url in (server.url + "ping", server.url.replace("//app", "//shopper")):
        code, message = flakeline.failure("new", url)
        assert code == "store_denied" and "shop" not in message
