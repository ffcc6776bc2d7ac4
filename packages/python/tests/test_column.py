import gc
import pickle
import weakref
from datetime import datetime

import numpy as np
import pytest
from flakeline import FlakelineError, Layout, format_timestamps, parse_timestamps, shard

T = 1741064767120
TEXT = "2025-03-04T05:06:07.120Z"
X = 1896789227446759429
TWITTER = Layout("twitter")


@pytest.mark.parametrize("make", [list, tuple, iter, np.array, lambda ids: map(str, ids)])
def test_any_iterable_is_a_column(make):
    columns = TWITTER.decode_many(make([X, X + 1]))
    assert (columns.unix_ms, columns.sequence, columns.errors) == ([T, T], [5, 6], [])
    assert columns.fields == {"datacenter": [0, 0], "worker": [7, 7]}


@pytest.mark.parametrize("call", [TWITTER.decode_many, format_timestamps, parse_timestamps])
@pytest.mark.parametrize("value", ["123", b"123", bytearray(b"123"), 123])
def test_one_value_is_not_a_column(call, value):
    with pytest.raises(TypeError):
        call(value)


def test_an_empty_column_keeps_its_fields():
    assert TWITTER.decode_many([]).fields == {"datacenter": [], "worker": []}


@pytest.mark.parametrize(
    ("ids", "code"),
    [
        ([None, 2**63, 1.5], "id_outside_layout"),
        ([None, 2**63, True], "id_outside_layout"),
        ([None, 1.5, 2**63], "id_lost_precision"),
    ],
)
def test_the_first_bad_row_wins_whoever_refuses_it(ids, code):
    with pytest.raises(FlakelineError, match=r"^row 1: ") as caught:
        TWITTER.decode_many(ids)
    assert (caught.value.code, caught.value.row) == (code, 1)


def test_nulled_rows_are_reported_in_order():
    columns = TWITTER.decode_many([2**63, 1.5, None, X, "1x", 2**63], errors="null")
    assert columns.fields["worker"] == [None, None, None, 7, None, None]
    assert [(error.row, error.code, error.position) for error in columns.errors] == [
        (0, "id_outside_layout", None),
        (1, "id_lost_precision", None),
        (4, "id_invalid_character", 1),
        (5, "id_outside_layout", None),
    ]


def test_timestamp_columns_null_what_cannot_be_converted():
    assert format_timestamps([T, datetime(2025, 1, 1)], errors="null") == [TEXT, None]
    assert parse_timestamps(["\ud800", TEXT.encode(), TEXT], errors="null") == [None, T, T]


@pytest.mark.parametrize("errors", ["raise", "null"])
def test_a_row_of_the_wrong_type_always_raises(errors):
    with pytest.raises(TypeError, match=r"^row 1: .* not bool"):
        TWITTER.decode_many([X, True], errors=errors)


def test_an_unknown_error_mode_is_refused():
    with pytest.raises(FlakelineError) as caught:
        format_timestamps([T], errors="ignore")
    assert caught.value.code == "argument_invalid"


def test_a_failing_iterator_is_not_a_bad_row():
    with pytest.raises(ZeroDivisionError):
        format_timestamps((T // n for n in (1, 0)), errors="null")


@pytest.mark.parametrize("rows", [0, 1023, 1024, 1025, 2048])
def test_an_iterator_of_unknown_length_is_read_to_its_end(rows):
    assert format_timestamps(T for _ in range(rows)) == [TEXT] * rows


def test_a_late_row_of_the_wrong_type_is_named():
    with pytest.raises(TypeError, match=r"^row 2500: "):
        TWITTER.decode_many([X] * 2500 + [True, -1])


def test_a_column_too_long_for_memory_is_refused():
    with pytest.raises(MemoryError):
        format_timestamps(np.broadcast_to(T, 2**59))


@pytest.mark.parametrize("id", [X, str(X), np.int64(X), np.array(X)])
def test_one_id_gives_one_shard(id):
    assert [shard(id, 16)] == shard([X], 16)
    with pytest.raises(TypeError, match="for a column"):
        shard(id, 16, errors="null")


@pytest.mark.parametrize("ids", [[], [X], np.array([X])])
def test_a_bad_shard_count_is_not_a_bad_row(ids):
    with pytest.raises(FlakelineError) as caught:
        shard(ids, 0, errors="null")
    assert (caught.value.code, caught.value.row) == ("shard_count_invalid", None)


def test_a_column_reads_like_its_list():
    rows = [5, None, 6, 5]
    column = TWITTER.decode_many([X, None, X + 1, X]).sequence
    assert column == rows and rows == column and column != rows[1:] and column != tuple(rows)
    assert list(column) == column.to_list() == rows
    assert [column[row] for row in range(-4, 4)] == rows * 2
    assert (column[1:3], column[::-2], column[9:]) == (rows[1:3], rows[::-2], [])
    assert list(reversed(column)) == rows[::-1]
    assert (None in column, 7 in column) == (True, False)
    for row in (4, -5):
        with pytest.raises(IndexError):
            column[row]
    with pytest.raises(TypeError):
        column[0] = 1


@pytest.mark.parametrize("value", [5, 5.0, np.int8(5), "5", b"5", datetime(2025, 1, 1)])
def test_comparing_a_column_with_one_value_says_how_to_convert(value):
    column = TWITTER.decode_many([X]).sequence
    for compare in (column.__eq__, column.__ne__):
        with pytest.raises(TypeError, match="to_pandas"):
            compare(value)


def test_errors_are_built_once():
    decoded = TWITTER.decode_many(["x"], errors="null")
    assert decoded.errors is decoded.errors
    assert decoded.sequence.errors[0] is decoded.sequence.errors[0]


def test_raising_a_reported_error_leaks_nothing():
    def fail():
        decoded = TWITTER.decode_many(["x"], errors="null")
        try:
            raise decoded.errors[0]
        except FlakelineError as error:
            return weakref.ref(error)

    error = fail()
    gc.collect()
    assert error() is None


def test_a_long_column_has_a_short_repr():
    column = TWITTER.decode_many(range(1000)).sequence
    assert repr(column) == "Column([0, 1, 2, 3, 4, 5] and 994 more)"


def test_pickling_keeps_the_reported_rows():
    column = pickle.loads(pickle.dumps(parse_timestamps([TEXT, "2x"], errors="null")))
    assert [(error.row, error.position) for error in column.errors] == [(1, 1)]
