"""`layout.sql` on a BIGINT column, against shifts written by hand that check nothing.

Each engine has one thread, and is timed by the processor time that it uses.
"""

import sys
import time
from pathlib import Path

import duckdb
import psycopg
from flakeline import Layout
from race import race

sys.path.append(str(Path(__file__).parents[2] / "harness"))

from servers import Postgres

ROWS = 1_000_000
FILL = f"""CREATE TABLE ids AS SELECT 1050118621198921728 + CAST(n AS BIGINT) * 1234567 AS id
    FROM generate_series(1, {ROWS}) AS numbers(n)"""
UNIX_MS = "(id >> 22) + 1288834974657"
TIMESTAMP = {
    "postgres": f"TIMESTAMPTZ 'epoch' + ({UNIX_MS}) * INTERVAL '1 millisecond'",
    "duckdb": f"make_timestamptz(({UNIX_MS}) * 1000)",
}
# Reads every result, and sends only one row to Python.
TOTALS = """max(unix_ms), CAST(max("timestamp") AS TEXT), max(sequence), max(datacenter),
    max(worker)"""


def decodes(dialect, database, clock):
    by_hand = f"""{UNIX_MS} AS unix_ms, {TIMESTAMP[dialect]} AS "timestamp", id & 4095 AS sequence,
        (id >> 17) & 31 AS datacenter, (id >> 12) & 31 AS worker"""
    lists = {"flakeline": Layout("twitter").sql("id", dialect), "shifts by hand": by_hand}

    def run(label):
        query = f"SELECT {TOTALS} FROM (SELECT {lists[label]} FROM ids) decoded"
        return database.execute(query).fetchall()

    database.execute(FILL)
    assert run("flakeline") == run("shifts by hand")
    statements = {label: f"run({label!r})" for label in lists}
    title = f"decode 1M rows in {dialect}"
    race(title, statements, {"run": run}, calls=1, items=ROWS, rounds=15, clock=clock)


def main():
    decodes("duckdb", duckdb.connect(config={"threads": 1}), time.process_time)
    with (
        Postgres("max_parallel_workers_per_gather=0") as server,
        psycopg.connect(server.url, autocommit=True) as database,
    ):
        used_ns = Path(f"/proc/{database.info.backend_pid}/schedstat")
        decodes("postgres", database, lambda: int(used_ns.read_text().split()[0]) / 1e9)


if __name__ == "__main__":
    main()
