"""`layout.sql` on real engines, against the golden IDs."""

import json
import re
from collections import defaultdict

import pytest
from flakeline import Layout
from runtimes import ROOT

X = "1896789227446759429"


def can_be_stored(text):
    return not re.search("[\0\ud800-\udfff]", text)


def golden():
    """The decode cases whose ID is text or an integer, as (layout, ID text, case)."""
    for line in (ROOT / "tests/golden/id.jsonl").read_text().split("\n")[:-1]:
        case = json.loads(line)
        if case["op"] == "decode":
            given = case["args"]["id"]
            text = given if isinstance(given, str) else given.get("int")
            if text is not None and can_be_stored(text):
                yield case["args"]["layout"], text, case


DECODED = defaultdict(dict)
for layout, text, case in golden():
    if "result" in case:
        DECODED[layout][text] = case["result"]
REFUSED = [
    (layout, text)
    for layout, text, case in golden()
    if case.get("error", {}).get("code", "").startswith("id_")
]


def decode(engine, layout, kind, texts, name="id"):
    return engine.select(Layout(layout).sql(name, engine.dialect), name, kind, texts)


def row(parts):
    times = {"unix_ms": parts["unix_ms"], "timestamp": parts["unix_ms"] * 1000}
    return {**times, "sequence": parts["sequence"], **parts["fields"]}


@pytest.mark.parametrize("kind", ["text", "signed", "wide"])
@pytest.mark.parametrize("layout", DECODED)
def test_golden_ids_decode_and_nulls_stay(engine, layout, kind):
    cases = DECODED[layout]
    nulls = dict.fromkeys(row(next(iter(cases.values()))))
    texts = [text for text in cases if kind != "signed" or int(text) < 2**63]
    expected = [*(row(cases[text]) for text in texts), nulls]
    assert decode(engine, layout, kind, [*texts, None]) == expected


@pytest.mark.parametrize(("layout", "text"), REFUSED)
def test_what_decode_refuses_fails_the_query(engine, layout, text):
    with pytest.raises(Exception, match="not an exact ID"):
        decode(engine, layout, "text", [text])


@pytest.mark.parametrize(("kind", "text"), [("float", X), ("signed", "-1")])
def test_floats_and_negative_numbers_fail_the_query(engine, kind, text):
    with pytest.raises(Exception, match="not an exact ID"):
        decode(engine, "discord", kind, [text])


@pytest.mark.parametrize("kind", ["signed", "wide"])
def test_a_number_past_a_narrow_layout_fails_the_query(engine, kind):
    layout = "epoch=0,time:8,sequence:4"
    assert decode(engine, layout, kind, ["4095"])[0]["unix_ms"] == 255
    value = "" if engine.dialect == "mysql" else ": 4096"
    with pytest.raises(Exception, match=f"not an exact ID of this layout{value}"):
        decode(engine, layout, kind, ["4096"])


@pytest.mark.parametrize("layout", DECODED)
def test_the_text_holds_no_drivers_placeholder(engine, layout):
    assert not re.search(r"[%?@{}]|[:$]\w", Layout(layout).sql("id", engine.dialect))


@pytest.mark.parametrize("name", ["id", "100%", "%s", "%(n)s \\0025 ? :a $1 {b}"])
def test_a_psycopg_query_may_have_parameters(postgres, name):
    postgres.load(f'CAST(cell AS BIGINT) AS "{name}"', [(0, "0"), (1, X)])
    query = f"SELECT {Layout('twitter').sql(name, 'postgres')} FROM ids WHERE n = %s"
    (found,) = postgres.connection.execute(query, [1])
    assert found[2:] == (5, 0, 7)


@pytest.mark.parametrize("server", ["mysql", "mariadb"])
def test_a_mysql_float_that_prints_as_digits_fails_the_query(request, server):
    engine = request.getfixturevalue(server)
    engine.load("CAST(cell AS FLOAT) AS id", [(0, "123456789")])
    with pytest.raises(Exception, match="not an exact ID"):
        engine.rows(f"SELECT {Layout('twitter').sql('id', server)} FROM ids")


def test_postgres_plans_no_text_check_for_a_bigint(postgres):
    postgres.load("CAST(cell AS BIGINT) AS id", [(0, X)])
    query = f"EXPLAIN VERBOSE SELECT {Layout('twitter').sql('id', 'postgres')} FROM ids"
    assert not re.search("~|hash_array", str(postgres.connection.execute(query).fetchall()))


@pytest.mark.parametrize(
    "name", ["Tweet ID", "select", "sequence", "a.b", 'x" FROM t; --', "x`; --", "it's \\", "Номер"]
)
def test_a_column_name_stays_a_name(engine, name):
    (found,) = decode(engine, "twitter", "signed", [X], name)
    assert (found["unix_ms"], found["sequence"], found["worker"]) == (1741064767120, 5, 7)


@pytest.mark.parametrize("unix_ms", [-62135596800000, -250, 253402300799999])
def test_timestamps_are_exact_far_from_1970(engine, unix_ms):
    layout = "epoch=0001-01-01T00:00:00Z,time:49,timestamp:3"
    (found,) = decode(engine, layout, "signed", [str((unix_ms + 62135596800000) << 3 | 5)])
    times = {"unix_ms": unix_ms, "timestamp": unix_ms * 1000}
    assert found == {**times, "sequence": 0, "fields.timestamp": 5}


def test_timestamps_are_exact_at_the_end_of_a_46_bit_layout(engine):
    (found,) = decode(engine, "epoch=0,time:46", "signed", [str(2**46 - 1)])
    assert found["timestamp"] == (2**46 - 1) * 1000
