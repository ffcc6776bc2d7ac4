"""`begin` and `finish` from 16 threads, against the same job by hand on the same durable server.

By hand, each thread has a connection of its own, and each call is one prepared statement or script.
"""

import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from pathlib import Path

import psycopg
import redis
from flakeline import Claims
from race import race

sys.path.append(str(Path(__file__).parents[2] / "harness"))

from servers import Postgres, Redis

THREADS, EACH = 16, 50
REQUEST, RESULT = b"pay 5 EUR", b"receipt 42"
KEYS = map(str, count())

TABLE = """CREATE TABLE requests (
    key text PRIMARY KEY, fingerprint bytea NOT NULL, fence bigserial, result bytea,
    lease_until timestamptz NOT NULL, expires timestamptz NOT NULL);
    CREATE INDEX ON requests (expires)"""
BEGIN_SQL = """INSERT INTO requests AS r (key, fingerprint, lease_until, expires)
    VALUES (%s, %s, now() + '30 s', now() + '1 day')
    ON CONFLICT (key) DO UPDATE SET fence = excluded.fence, lease_until = excluded.lease_until
    WHERE r.result IS NULL AND r.lease_until < now() AND r.fingerprint = excluded.fingerprint
    RETURNING fence"""
FINISH_SQL = """UPDATE requests SET result = %s, expires = now() + '1 day'
    WHERE key = %s AND fence = %s AND result IS NULL"""
BEGIN_LUA = """if redis.call('EXISTS', KEYS[1]) == 1 then return redis.call('HGETALL', KEYS[1]) end
    local fence = redis.call('INCR', KEYS[2])
    redis.call('HSET', KEYS[1], 'fence', fence, 'fingerprint', ARGV[1])
    redis.call('PEXPIRE', KEYS[1], 30000)
    return fence"""
FINISH_LUA = """if redis.call('HGET', KEYS[1], 'fence') ~= ARGV[1] then return 0 end
    redis.call('HSET', KEYS[1], 'result', ARGV[2])
    return redis.call('PEXPIRE', KEYS[1], 86400000)"""


def with_psycopg(server, stack):
    db = stack.enter_context(psycopg.connect(server.url, autocommit=True, prepare_threshold=0))
    cursor = db.cursor()

    def request(key):
        (fence,) = cursor.execute(BEGIN_SQL, (key, hashlib.sha256(REQUEST).digest())).fetchone()
        assert cursor.execute(FINISH_SQL, (RESULT, key, fence)).rowcount == 1

    return request


def with_redis_py(server, stack):
    client = stack.enter_context(redis.Redis.from_url(server.url, single_connection_client=True))
    begin, finish = client.register_script(BEGIN_LUA), client.register_script(FINISH_LUA)

    def request(key):
        fence = begin([key, "fence"], [hashlib.sha256(REQUEST).digest()])
        assert finish([key], [fence, RESULT]) == 1

    return request


def compare(server, peer, by_hand):
    with ExitStack() as stack:
        claims = stack.enter_context(Claims.open("bench", store=server.url))
        pool = stack.enter_context(ThreadPoolExecutor(THREADS))

        def ours(key):
            claims.begin(key, REQUEST).finish(RESULT)

        def run(requests):
            list(pool.map(lambda request: [request(next(KEYS)) for _ in range(EACH)], requests))

        theirs = [by_hand(server, stack) for _ in range(THREADS)]
        race(
            f"begin and finish from {THREADS} threads, on {type(server).__name__}",
            {"flakeline": "run(ours)", peer: "run(theirs)"},
            {"run": run, "ours": [ours] * THREADS, "theirs": theirs},
            calls=1,
            items=THREADS * EACH,
            rounds=11,
        )


if __name__ == "__main__":
    with Postgres() as server:
        server.sql(TABLE)
        compare(server, "psycopg", with_psycopg)
    with Redis() as server:
        compare(server, "redis-py", with_redis_py)
