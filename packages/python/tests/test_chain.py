import json
import time
from enum import StrEnum
from types import MappingProxyType

import numpy as np
import pytest
from flakeline import FlakelineError, ManualClock, Stage, read_headers

T = 1741064767120
INCOMING = [
    ("tag", b"\xc3\xa9"),
    ("origin-created-at", b"2025-03-04T05:06:07.020Z"),
    ("created-at", b"2025-03-04T05:06:07.100Z"),
    ("stage-duration-ms", b"30"),
    ("chain-processing-ms", b"50"),
    ("chain-wait-ms", b"30"),
    ("chain-total-ms", b"80"),
]
OUTGOING = [
    ("tag", b"\xc3\xa9"),
    ("origin-created-at", b"2025-03-04T05:06:07.020Z"),
    ("created-at", b"2025-03-04T05:06:07.120Z"),
    ("stage-duration-ms", b"0"),
    ("chain-processing-ms", b"50"),
    ("chain-wait-ms", b"50"),
    ("chain-total-ms", b"100"),
]
SHAPES = {
    "list": list,
    "tuple": tuple,
    "iterator": iter,
    "dict": dict,
    "mapping": lambda pairs: MappingProxyType(dict(pairs)),
    "lists": lambda pairs: [list(pair) for pair in pairs],
    "str": lambda pairs: [(name, value.decode()) for name, value in pairs],
    "bytearray": lambda pairs: [(name, bytearray(value)) for name, value in pairs],
    "memoryview": lambda pairs: [(name, memoryview(value)) for name, value in pairs],
    "enum": lambda pairs: [(StrEnum("Name", {"A": name}).A, value) for name, value in pairs],
}


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_headers_of_any_shape_go_out_as_a_list_of_str_and_bytes(shape):
    clock = ManualClock(T)
    for stage in (
        Stage.begin(shape(INCOMING), clock=clock),
        Stage.join([None, shape(INCOMING)], clock=clock),
    ):
        headers = stage.send().headers
        assert headers == OUTGOING
        assert {(type(name), type(value)) for name, value in headers} == {(str, bytes)}
    assert read_headers(shape(INCOMING)).figures.total_ms == 80


@pytest.mark.parametrize("absent", [None, [], (), {}])
def test_absent_headers_start_a_chain(absent):
    stage = Stage.begin(absent, clock=ManualClock(T))
    assert [anomaly.code for anomaly in stage.anomalies] == ["chain_missing"]
    assert stage.send().figures.origin_created_at == T
    assert set(read_headers(absent).figures.to_dict().values()) == {None}


@pytest.mark.parametrize(
    "headers",
    [
        *["", b"", 5, ["ab"], ("a", b"1"), [("a",)], [("a", b"1", b"2")]],
        *[[(b"a", b"1")], [(None, b"1")], [("a", 1)], [("a", np.int64(1))], {"a": [b"1"]}],
    ],
)
def test_what_is_not_headers_is_a_type_error(headers):
    for call in (Stage.begin, read_headers, lambda headers: Stage.join([INCOMING, headers])):
        with pytest.raises(TypeError, match=r"expected .*header"):
            call(headers)


@pytest.mark.parametrize("parents", [INCOMING, dict(INCOMING), None])
def test_a_join_refuses_one_message_in_place_of_a_list(parents):
    with pytest.raises(TypeError):
        Stage.join(parents)


@pytest.mark.parametrize("header", [("é\ud800", b""), ("a", "é\ud800")])
def test_a_lone_surrogate_has_no_bytes_to_forward(header):
    with pytest.raises(FlakelineError) as caught:
        Stage.begin([header])
    assert (caught.value.code, caught.value.position) == ("text_not_unicode", 2)


@pytest.mark.parametrize("option", ["max_value_ms", "tolerance_ms"])
def test_a_threshold_is_a_non_negative_integer(option):
    with pytest.raises(FlakelineError) as caught:
        Stage.origin(**{option: -1})
    assert caught.value.code == "argument_invalid"
    with pytest.raises(TypeError):
        read_headers(INCOMING, **{option: 1.0})
    assert read_headers(INCOMING, **{option: 10**30}).anomalies == []


@pytest.mark.parametrize("kind", [bytes, bytearray])
def test_changing_headers_afterwards_changes_neither_stage_nor_result(kind):
    headers = [(name, kind(value)) for name, value in INCOMING]
    stage = Stage.begin(headers, clock=ManualClock(T))
    if kind is bytearray:
        headers[0][1].clear()
    headers.clear()
    sent = stage.send()
    sent.headers.clear()
    assert sent.headers == stage.send().headers == OUTGOING


def test_an_anomaly_keeps_its_bytes_and_its_dict_survives_json():
    (anomaly,) = read_headers({**dict(INCOMING), "chain-wait-ms": b"\xff\x00"}).anomalies
    assert anomaly.raw == b"\xff\x00"
    assert json.loads(json.dumps(anomaly.to_dict())) == {
        "code": "header_invalid",
        "header": "chain-wait-ms",
        "raw": "\xff\x00",
        "value_ms": None,
        "message": str(anomaly),
    }


def test_a_stage_reads_the_system_clock_by_default():
    before = time.time_ns() // 1_000_000
    figures = Stage.origin().send().figures
    assert before <= figures.origin_created_at <= figures.created_at <= time.time_ns() // 1_000_000


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_own_headers_of_any_shape_replace_forwarded_ones(shape):
    stage = Stage.begin([("kept", None), *INCOMING], clock=ManualClock(T))
    sent = stage.send(shape([("Tag", b"mine"), ("new", b"1")]))
    assert sent.headers == [("kept", None), ("Tag", b"mine"), ("new", b"1"), *OUTGOING[1:]]
    assert stage.send().headers == [("kept", None), *OUTGOING]


def test_kafka_python_gets_no_null_value():
    sent = Stage.begin([("coupon", None), *INCOMING], clock=ManualClock(T)).send()
    assert sent.to_kafka_python() == [("coupon", b""), *OUTGOING]
