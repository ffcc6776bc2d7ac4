"""The Arrow UDF example on a local Spark, against the golden IDs."""

import json
import runpy

import pytest
from runtimes import ROOT
from test_sql import DECODED, X, row

EXAMPLE = runpy.run_path(str(ROOT / "examples/spark/decode_udf.py"))
pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support pandas")


def table(session, kind, texts):
    cells = session.createDataFrame(list(enumerate(texts)), "n INT, cell STRING")
    return cells.selectExpr("n", f"CAST(cell AS {kind}) AS id")


@pytest.mark.parametrize("kind", ["STRING", "BIGINT", "DECIMAL(20)"])
@pytest.mark.parametrize("layout", DECODED)
def test_golden_ids_decode_and_nulls_stay(session, layout, kind):
    cases = DECODED[layout]
    texts = [text for text in cases if kind != "BIGINT" or int(text) < 2**63]
    ids = table(session, kind, [*texts, None])
    found = ids.select("n", EXAMPLE["decoded"]("id", layout).alias("parts")).select("n", "parts.*")
    found = found.withColumn("timestamp", found["timestamp"].cast("decimal(20, 6)") * 1_000_000)
    nulls = dict.fromkeys(row(next(iter(cases.values()))))
    expected = [*(row(cases[text]) for text in texts), nulls]
    assert [parts.asDict() for parts in found.orderBy("n").drop("n").collect()] == expected


def test_shards_are_the_golden_ones(session):
    lines = (ROOT / "tests/golden/id.jsonl").read_text().split("\n")[:-1]
    cases = [case for case in map(json.loads, lines) if case["op"] == "shard" and "result" in case]
    assert cases
    for case in cases:
        given, count = case["args"]["id"], case["args"]["count"]
        ids = table(session, "STRING", [given if isinstance(given, str) else given["int"], None])
        found = ids.orderBy("n").select(EXAMPLE["sharded"]("id", count)).collect()
        assert [shard for (shard,) in found] == [case["result"], None]


def test_a_float_column_fails_the_job(session):
    with pytest.raises(Exception, match="InputError: the ID went through a float"):
        table(session, "DOUBLE", [X]).select(EXAMPLE["decoded"]("id", "twitter")).collect()
