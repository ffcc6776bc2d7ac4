"""Runs public data through every runtime: real tweet IDs, JSON Schema's verdicts, a ShiViz log.

The data is not part of this repository. It is read from FLAKELINE_DATA, by default ../shared/data.
"""

import csv
import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

from runtimes import ROOT, select

DATA = Path(os.environ.get("FLAKELINE_DATA", ROOT.parent / "shared/data"))


def table(name):
    return list(csv.DictReader((DATA / name).read_text().splitlines()))


def decode_tweets(runtime, ids):
    cases = [{"op": "decode", "args": {"layout": "twitter", "id": id}} for id in ids]
    return [outcome["result"] for outcome in runtime.run(cases)]


def created_ms(row):
    text = row["created_at"]
    form = "%Y-%m-%dT%H:%M:%S.%f%z" if text[0].isdigit() else "%a %b %d %H:%M:%S %z %Y"
    return round(datetime.strptime(text, form).timestamp() * 1000)


def tweets(runtime):
    rows = table("tweets.csv")
    exact = 0
    for row, parts in zip(rows, decode_tweets(runtime, [row["id"] for row in rows]), strict=True):
        assert parts["id"] == row["id"]
        assert -11 <= parts["unix_ms"] - created_ms(row) <= 999, row
        exact += row["timestamp_ms"] == str(parts["unix_ms"])
    assert (len(rows), exact) == (3826, 72)


def damaged_tweets(runtime):
    ids = [row[column] for row in table("tweets_damaged.csv") for column in ("id", "damaged_id")]
    decoded = decode_tweets(runtime, ids)
    pairs = list(zip(decoded[::2], decoded[1::2], strict=True))
    assert sum(real["unix_ms"] == damaged["unix_ms"] for real, damaged in pairs) == 128
    assert sum(real["fields"] != damaged["fields"] for real, damaged in pairs) == 69


def json_schema(runtime):
    rows = json.loads((DATA / "jsonschema_datetime.json").read_text())
    cases = [
        {"op": "parse_timestamp", "args": {"text": row["input"], "strict": False}} for row in rows
    ]
    for row, outcome in zip(rows, runtime.run(cases), strict=True):
        expected = (
            row["preceding_second_epoch_ms"] + 999 if "leap_second" in row else row.get("epoch_ms")
        )
        assert ("result" in outcome, outcome.get("result")) == (row["valid"], expected), row
    dated = [row for row in rows if "canonical" in row]
    cases = [{"op": "format_timestamp", "args": {"unix_ms": row["epoch_ms"]}} for row in dated]
    assert runtime.run(cases) == [{"result": row["canonical"]} for row in dated]
    assert len(rows) == 27


def shiviz(runtime):
    lines = (DATA / "shiviz_chord.log").read_text().splitlines()
    clocks = [line.partition(" ")[2] for line in lines[::2]]
    [outcome] = runtime.run([{"op": "vector_pairs", "args": {"clocks": clocks}}])
    assert len(clocks) == 1235
    assert Counter(outcome["result"]) == Counter(before=527_291, after=218_808, concurrent=15_896)


def audit_ids(name, column):
    """The exit status of the command's audit, and how many findings it has of each kind."""
    command = [ROOT / "target/release/flakeline", "audit", "ids", "--layout", "twitter"]
    command += ["--file", DATA / name, "--column", column, "--format", "json", "--limit", "9999"]
    done = subprocess.run(command, capture_output=True, check=False)
    return done.returncode, Counter(json.loads(line)["kind"] for line in done.stdout.splitlines())


def check_command():
    assert audit_ids("tweets.csv", "id") == (0, Counter(skew=1))
    assert audit_ids("tweets_damaged.csv", "id") == (0, Counter(skew=1))
    changed = sum(row["id"] != row["damaged_id"] for row in table("tweets_damaged.csv"))
    # Five of the changed IDs are floats themselves, so nothing sets them apart from sound ones.
    found = Counter(float_damage=changed - 5, skew=1)
    assert audit_ids("tweets_damaged.csv", "damaged_id") == (1, found)
    command = [ROOT / "target/release/flakeline", "time", "--file", DATA / "tweets.csv"]
    lines = subprocess.check_output([*command, "--column", "created_at", "--format", "json"])
    times = [json.loads(line)["unix_ms"] for line in lines.splitlines()]
    assert times == [created_ms(row) for row in table("tweets.csv")]
    print(f"{'command':<12}audit_ids, time")


def check(runtime):
    for test in CHECKS:
        test(runtime)
    print(f"{runtime.name:<12}" + ", ".join(test.__name__ for test in CHECKS))


CHECKS = [tweets, damaged_tweets, json_schema, shiviz]

if __name__ == "__main__":
    runtimes = select(sys.argv[1:])
    with_command = not sys.argv[1:]
    count = len(runtimes) * len(CHECKS) + with_command
    if DATA.is_dir():
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(check, runtimes))
        if with_command:
            check_command()
        print(f"data: {count} passed, 0 failed")
    else:
        print(f"SKIPPED: no outside data at {DATA}\ndata: 0 passed, 0 failed, {count} skipped")
