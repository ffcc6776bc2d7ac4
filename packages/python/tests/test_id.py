import json
from datetime import UTC, datetime
from decimal import Decimal
from enum import IntEnum
from types import MappingProxyType

import numpy as np
import pytest
from flakeline import ErrorCode, FlakelineError, Layout, format_id, guess_layouts, parse_id, shard

T = 1741064767120
X = 1896789227446759429
TWITTER = Layout("twitter")


class Known(IntEnum):
    ID = X


@pytest.mark.parametrize("id", [X, str(X), np.int64(X), np.uint64(X), np.str_(X), Known.ID])
def test_integers_and_text_are_ids(id):
    parts = TWITTER.decode(id)
    assert (parts.id, parts.unix_ms, parts.sequence) == (X, T, 5)
    assert type(parts.id) is int


def test_ids_use_all_64_bits():
    assert format_id(np.uint64(2**64 - 1), "hex") == "f" * 16
    assert parse_id(b"f" * 16, "hex") == 2**64 - 1


@pytest.mark.parametrize(
    ("id", "code"),
    [
        (float(X), ErrorCode.ID_LOST_PRECISION),
        (float("nan"), ErrorCode.ID_LOST_PRECISION),
        (np.float64(1), ErrorCode.ID_LOST_PRECISION),
        (np.float32(1), ErrorCode.ID_LOST_PRECISION),
        (np.float16(1), ErrorCode.ID_LOST_PRECISION),
        (np.int8(-1), ErrorCode.ID_NEGATIVE),
        (-(10**50), ErrorCode.ID_NEGATIVE),
        (2**64, ErrorCode.ID_TOO_LARGE),
        (10**50, ErrorCode.ID_TOO_LARGE),
    ],
)
def test_numbers_that_are_not_ids_are_refused(id, code):
    with pytest.raises(FlakelineError) as caught:
        TWITTER.decode(id)
    assert (caught.value.code, caught.value.position) == (code, None)


@pytest.mark.parametrize("id", [True, np.True_, None, b"1", [1]])
def test_other_types_are_not_ids(id):
    with pytest.raises(TypeError, match="expected an ID"):
        TWITTER.decode(id)


@pytest.mark.parametrize("number", [True, 1.0, "1"])
def test_counts_and_field_values_are_integers(number):
    with pytest.raises(TypeError):
        shard(X, number)
    with pytest.raises(TypeError):
        TWITTER.compose(T, number, {"datacenter": 0, "worker": 7})
    with pytest.raises(TypeError):
        TWITTER.compose(T, 0, {"datacenter": 0, "worker": number})


def test_a_lone_surrogate_in_an_encoding_name_is_refused():
    with pytest.raises(FlakelineError) as caught:
        format_id(X, "h\ud800")
    assert (caught.value.code, caught.value.position) == ("text_not_unicode", 1)


def test_compose_takes_a_datetime_and_any_mapping():
    time = datetime(2025, 3, 4, 5, 6, 7, 120_999, UTC)
    fields = MappingProxyType({"worker": np.int32(7), "datacenter": 0})
    assert TWITTER.compose(time, sequence=5, fields=fields) == X


def test_bounds_clip_integers_of_any_size():
    assert TWITTER.bounds(-(10**50), 10**50) == (0, 2**63 - 1)


def test_parts_give_an_aware_datetime():
    time = TWITTER.decode(X).datetime
    assert time == datetime(2025, 3, 4, 5, 6, 7, 120_000, UTC)
    assert time.tzinfo is UTC


def test_datetime_is_exact_where_a_float_is_not():
    parts = Layout("mastodon").decode(253402300799999 << 16)
    assert parts.datetime == datetime(9999, 12, 31, 23, 59, 59, 999_000, UTC)


def test_to_dict_is_the_json_shape():
    assert json.dumps(TWITTER.decode(X).to_dict()) == (
        '{"id": "1896789227446759429", "unix_ms": 1741064767120, '
        '"timestamp": "2025-03-04T05:06:07.120Z", "sequence": 5, '
        '"fields": {"datacenter": 0, "worker": 7}}'
    )


def test_changing_the_fields_dict_leaves_the_parts_alone():
    parts = TWITTER.decode(X)
    parts.fields["worker"] = 0
    assert parts.fields["worker"] == 7


def test_guessing_defaults_to_the_wall_clock():
    found = {guess.preset: guess for guess in guess_layouts(X)}
    assert found["twitter"].parts == TWITTER.decode(X)
    assert found["twitter"].to_dict() == {"layout": "twitter", **TWITTER.decode(X).to_dict()}
    assert "twitter" not in [guess.preset for guess in guess_layouts(2**63 - 1)]


@pytest.mark.parametrize("text", ["0", "0E-9", "1200", "1200.000", "18446744073709551615"])
def test_a_decimal_with_no_fraction_is_an_id(text):
    assert format_id(Decimal(text)) == str(int(Decimal(text)))


@pytest.mark.parametrize("text", ["1.5", "1.89679E+18", "1.20E+30", "1E-10", "-1.0", "NaN"])
def test_any_other_decimal_is_refused(text):
    with pytest.raises(FlakelineError):
        format_id(Decimal(text))
