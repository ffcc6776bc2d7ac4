"""Claims on real servers that fail, lose replies and fill up. The fleet test has the crowds."""

import re
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from flakeline import Claims, FlakelineError, IdGenerator
from pgbouncer import PgBouncer
from proxy import Proxy
from runtimes import ROOT
from servers import Mysql, Postgres, Redis, wait_until

with_claims = pytest.mark.parametrize("server", ["postgres", "redis", "mysql"], indirect=True)


def failure(call):
    with pytest.raises(FlakelineError) as caught:
        call()
    return caught.value.code


def count_records(server):
    if not isinstance(server, Redis):
        return int(server.sql("SELECT count(*) FROM flakeline_claims"))
    return int(server.call("HLEN", "flakeline:claims:c")) - 2


@with_claims
def test_a_lost_reply_gets_the_same_answer_once(server):
    writes = {
        # PostgreSQL's statements differ in the state that they write, which follows the format.
        Postgres: (b"'), 1, 1,", b"'), 1, 2,", b"'), 1, 2,"),
        Redis: (b"absent", b"holder", b"unchanged"),
        # MySQL's one prepared statement is known by the types of its first four values.
        Mysql: [b"\x08\x00\x08\x00\x08\x80\x08\x80"] * 3,
    }[type(server)]
    url = server.url + ("?ssl-mode=DISABLED" if isinstance(server, Mysql) else "")
    with (
        Proxy(server.port) as proxy,
        Claims.open("c", store=url.replace(str(server.port), str(proxy.port))) as claims,
    ):
        token = claims.issue_token(ttl_ms=60_000)
        proxy.lose_reply_to = writes[0]
        claim = claims.begin("k")
        proxy.lose_reply_to = writes[1]
        claim.finish(b"paid")
        proxy.lose_reply_to = writes[2]
        assert [claims.spend_token(token), claims.spend_token(token)] == [True, False]
        assert (proxy.resets, claim.verdict, claims.begin("k").result) == (3, "first", b"paid")


@with_claims
def test_a_store_that_is_down_gives_an_error_and_a_lock_runs_out(server):
    with Claims.open("c", store=server.url, timeout_ms=300) as claims:
        lock = claims.lock("job", lease_ms=600)
        with server.frozen():
            assert failure(lambda: claims.begin("k")) == "store_unreachable"
            assert failure(lambda: claims.spend_token("t")) == "store_unreachable"
            wait_until(lambda: not lock.held, "the local deadline")
        wait_until(lambda: lock.held, "a renewal")


def test_busy_claims_leave_generators_their_connections(postgres):
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    with (
        Claims.open("c", store=postgres.url, timeout_ms=60_000) as claims,
        ThreadPoolExecutor(16) as pool,
    ):
        with psycopg.connect(postgres.url) as blocker:
            blocker.execute("LOCK flakeline_claims")
            begun = pool.map(claims.begin, map(str, range(16)))
            wait_until(lambda: postgres.sql(waiting) == "16", "every claim to wait")
            with IdGenerator.open("twitter", store=postgres.url) as ids:
                assert ids.next()
        assert {claim.verdict for claim in begun} == {"first"}


@with_claims
def test_expired_records_go_away_under_ordinary_traffic(server):
    with Claims.open("c", store=server.url) as claims:
        for key in range(300):
            claims.begin(f"old-{key}", lease_ms=1, keep_ms=1)
        for key in range(50):
            claims.begin(f"live-{key}")
    assert count_records(server) == 50


def test_redis_evicts_no_claim_and_the_documented_acl_suffices(redis):
    rules = re.search(r"`(\+hdel.*?)` for claims", (ROOT / "docs/stores.md").read_text())[1]
    redis.call("ACL", "SETUSER", "service", *rules.split())
    redis.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru")
    with Claims.open("c", store=redis.acl_url) as claims:
        claims.begin("k").finish(b"paid")
        redis.call("CONFIG", "SET", "maxmemory", "1")
        assert failure(lambda: claims.begin("new")) == "store_full"
        assert claims.begin("k").result == b"paid"


def test_only_claims_need_their_table_and_the_documented_grants_suffice(flakeline, postgres):
    flakeline.output("new", postgres.url)
    assert postgres.sql("SELECT to_regclass('flakeline_claims')") == ""
    url = postgres.add_role("service")
    postgres.sql("GRANT USAGE ON SCHEMA public TO service")
    assert failure(lambda: Claims.open("c", store=url)) == "store_denied"
    _, ddl = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/stores.md").read_text(), re.DOTALL)
    assert ddl.startswith((ROOT / "bindings/host/src/store/postgres/claims.sql").read_text())
    postgres.sql(ddl)
    with (
        PgBouncer(postgres, "service") as pooler,
        Claims.open("c", store=pooler.before(url)) as claims,
    ):
        claims.begin("k").abandon()
        assert claims.begin("k").verdict == "first"
        # The pooler's connections take turns, and each knows only what was prepared on it.
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda key: claims.begin(str(key)).finish(b"paid"), range(200)))
    assert postgres.sql("SELECT count(*) FROM flakeline_claims WHERE result = 'paid'") == "200"
