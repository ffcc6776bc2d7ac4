"""Every kind of column gives what the one-value calls give for its rows."""

import array
import ctypes
import random
import sys
import threading
import tracemalloc
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from flakeline import (
    FlakelineError,
    Layout,
    format_timestamp,
    format_timestamps,
    parse_timestamp,
    parse_timestamps,
    shard,
)
from gil_only import pl

T = 1741064767120
TEXT = "2025-03-04T05:06:07.120Z"
X = 1896789227446759429
TWITTER = Layout("twitter")
# Narrower than a BIGINT, so that the core has rows of its own to refuse.
NARROW = Layout("epoch=0,tick=1ms,time:41,worker:8,sequence:12")
ROWS = 9000


def mixed(good, odd):
    """A clean start, then nulls and odd rows, some of them on the edges of the binding's chunks."""
    rng = random.Random(6)
    rows = [good(rng) for _ in range(ROWS)]
    for row in [8191, 8192, ROWS - 1, *rng.sample(range(4200, ROWS), 100)]:
        rows[row] = rng.choice(odd)
    for row in rng.sample(range(4200, ROWS - 1), 300):
        rows[row] = None
    return rows


IDS = mixed(lambda rng: rng.getrandbits(61), [-1, 2**62, 0, -(2**63)])
ID_TEXTS = mixed(lambda rng: str(rng.getrandbits(61)), ["", " 7 ", "1.8E+18", "12é", "9" * 20])
TIMES = mixed(lambda rng: rng.randrange(-(10**13), 10**14), [2**63 - 1, -(10**15), -1])
TEXTS = mixed(
    lambda rng: format_timestamp(rng.randrange(-(10**13), 10**14)),
    ["", "2025", "2025-03-04T08:06:07+03:00", "2023-02-29T00:00:00.000Z", TEXT[:-1], "2025-é"],
)


def filled(rows):
    """What is under a null must not be looked at, so it is bad."""
    bad = "x" if isinstance(rows[0], str) else -(2**62)
    return [bad if row is None else row for row in rows]


def masked(rows, dtype):
    return np.ma.array(np.array(filled(rows)).astype(dtype), mask=[row is None for row in rows])


def encoded(rows):
    return [row if row is None else row.encode() for row in rows]


def chunked(whole):
    return pa.chunked_array([whole[:3], whole[3:3], whole[3:1500], whole[1500:]])


def unaligned(rows):
    records = np.zeros(len(rows), [("pad", "u1"), ("value", "i8")])
    records["value"] = filled(rows)
    return np.ma.array(records["value"], mask=[row is None for row in rows])


def plain_categories(rows):
    codes, categories = pd.factorize(pd.array(rows))
    return pd.Categorical.from_codes(codes, categories.to_numpy("int64"))


def decimals(data_type):
    return lambda rows: pa.array([row if row is None else Decimal(row) for row in rows], data_type)


ANY = {
    "list": list,
    "iterator": iter,
    "numpy object": lambda rows: np.array(rows, object),
    "numpy masked object": lambda rows: masked(rows, object),
    "pandas object": lambda rows: pd.Series(rows, dtype=object).fillna(np.nan),
    "pandas list": lambda rows: pd.array(rows).tolist(),
    "pandas index": lambda rows: pd.Index(pd.array(rows)),
    "pandas categorical": lambda rows: pd.Series(pd.array(rows)).astype("category"),
    "pandas arrow": lambda rows: pd.Series(pd.arrays.ArrowExtensionArray(chunked(pa.array(rows)))),
    "polars": pl.Series,
    "polars chunked": lambda rows: pl.concat([pl.Series(rows[:9]), pl.Series(rows[9:])]),
    "polars sliced": lambda rows: pl.Series(rows[-3:] + rows)[3:],
    "pyarrow": pa.array,
    "pyarrow chunked": lambda rows: chunked(pa.array(rows)),
    "pyarrow sliced": lambda rows: pa.array(rows[-3:] + rows)[3:],
    "pyarrow dictionary": lambda rows: chunked(pa.array(rows).dictionary_encode()),
    "pyarrow null in dictionary": lambda rows: pa.array(rows).dictionary_encode("encode"),
}
INTEGERS = ANY | {
    "numpy masked": lambda rows: masked(rows, "i8"),
    "numpy strided": lambda rows: masked(rows, "i8").repeat(3)[::3],
    "numpy reversed": lambda rows: masked(rows[::-1], "i8")[::-1],
    "numpy swapped": lambda rows: masked(rows, np.dtype("i8").newbyteorder()),
    "numpy unaligned": unaligned,
    "pandas Int64": lambda rows: pd.Series(rows, dtype="Int64"),
    "pandas reversed": lambda rows: pd.Series(rows[::-1], dtype="Int64")[::-1],
    "pandas categorical of numpy": plain_categories,
    "polars Int128": lambda rows: pl.Series(rows, dtype=pl.Int128),
    "pyarrow decimal128": decimals(pa.decimal128(20, 0)),
    "pyarrow decimal256": lambda rows: chunked(decimals(pa.decimal256(50, 0))(rows)),
}
STRINGS = ANY | {
    "numpy U": lambda rows: masked(rows, "U30"),
    "numpy U swapped": lambda rows: masked(rows, np.dtype("U30").newbyteorder()),
    "numpy S": lambda rows: np.ma.array(encoded(filled(rows)), mask=masked(rows, "U30").mask),
    "numpy StringDType": lambda rows: np.array(rows, np.dtypes.StringDType(na_object=None)),
    "pandas str": lambda rows: pd.Series(rows, dtype="str"),
    "pandas python string": lambda rows: pd.Series(rows, dtype="string[python]"),
    "pandas to numpy": lambda rows: pd.Series(rows, dtype="str").to_numpy(),
    "polars categorical": lambda rows: pl.Series(rows, dtype=pl.Categorical),
    **{
        f"pyarrow {name}": lambda rows, name=name: chunked(pa.array(rows, getattr(pa, name)()))
        for name in ("large_string", "string_view", "binary", "large_binary", "binary_view")
    },
}


def kinds(makers):
    return pytest.mark.parametrize("make", makers.values(), ids=makers)


def agree(many, one, rows, make):
    values, errors = [], []
    for row, value in enumerate(rows):
        try:
            values.append(None if value is None else one(value))
        except FlakelineError as error:
            values.append(None)
            errors.append((row, error.code, error.position))
    column = many(make(rows), errors="null")
    assert column == values
    assert [(error.row, error.code, error.position) for error in column.errors] == errors
    with pytest.raises(FlakelineError) as caught:
        many(make(rows))
    assert (caught.value.row, caught.value.code, caught.value.position) == errors[0]


def ids_agree(rows, make):
    def part(read):
        return lambda ids, **how: read(NARROW.decode_many(ids, **how)), lambda id: read(
            NARROW.decode(id)
        )

    agree(*part(lambda parts: parts.unix_ms), rows, make)
    agree(*part(lambda parts: parts.sequence), rows, make)
    agree(*part(lambda parts: parts.fields["worker"]), rows, make)
    agree(lambda ids, **how: shard(ids, 1000, **how), lambda id: shard(id, 1000), rows, make)


@kinds(INTEGERS)
def test_integers_agree_with_the_one_value_calls(make):
    ids_agree(IDS, make)
    agree(format_timestamps, format_timestamp, TIMES, make)


@kinds(STRINGS)
def test_text_agrees_with_the_one_value_calls(make):
    ids_agree(ID_TEXTS, make)
    agree(parse_timestamps, parse_timestamp, TEXTS, make)


def test_rows_that_only_add_up_to_the_canonical_length_are_read_apart():
    assert parse_timestamps(pa.array([TEXT[:-2] + "Z", TEXT[:-1] + "9Z"])) == [T, T]


@pytest.mark.parametrize("wrap", [np.asarray, pd.Series, pd.array, pl.Series, pa.array])
@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"])
def test_every_width_of_integer_keeps_its_extremes(dtype, wrap):
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    column = wrap(np.array([high, low], dtype))
    assert shard(column, 999, errors="null") == [shard(high, 999), None if low else shard(0, 999)]
    times = [format_timestamp(ms) if abs(ms) < 2**40 else None for ms in (high, low)]
    assert format_timestamps(column, errors="null") == times


@pytest.mark.parametrize("data_type", [pa.decimal128(38, 0), pa.decimal256(70, 0)])
def test_a_wide_decimal_is_not_cut_to_64_bits(data_type):
    huge = 10 ** (data_type.precision - 1)
    column = shard(decimals(data_type)([2**64 - 1, 2**64 + 9, huge, -huge]), 9, errors="null")
    assert column[0] == shard(2**64 - 1, 9)
    assert [error.code for error in column.errors] == ["id_too_large"] * 2 + ["id_negative"]


@pytest.mark.parametrize(
    "column",
    [
        array.array("q", [T, T]),
        (ctypes.c_int64 * 2)(T, T),
        np.broadcast_to(T, 2),
        decimals(pa.decimal64(18, 0))([T, T]),
        pd.arrays.SparseArray([T, T]),
    ],
)
def test_less_common_columns_are_read(column):
    assert format_timestamps(column) == [TEXT, TEXT]


@pytest.mark.parametrize("call", [format_timestamps, parse_timestamps, lambda ids: shard(ids, 3)])
@pytest.mark.parametrize(
    "column",
    [
        pa.nulls(2),
        pa.nulls(0),
        pa.chunked_array([], pa.null()),
        pa.nulls(2).dictionary_encode(),
        pl.Series([None, None]),
        pd.Series([None, np.nan, pd.NA, pd.NaT], dtype=object),
        pd.Series([None, None], dtype="category"),
    ],
)
def test_a_column_of_nothing_but_nulls_needs_no_type(call, column):
    assert call(column) == [None] * len(column)


@pytest.mark.parametrize("column", [np.array([], "i8"), np.array([], "U1"), pa.array([], "string")])
def test_an_empty_column_gives_an_empty_one(column):
    assert pa.table(TWITTER.decode_many(column)).num_rows == 0


def test_a_lone_surrogate_in_numpy_text_is_located():
    (error,) = parse_timestamps(np.array([TEXT, "é\ud800"]), errors="null").errors
    assert (error.row, error.code, error.position) == (1, "text_not_unicode", 2)


def zoned(steps, unit):
    return pa.array(steps, pa.timestamp(unit, "Asia/Tokyo"))


@pytest.mark.parametrize(
    "make",
    [
        zoned,
        lambda steps, unit: pl.Series(zoned(steps, unit)),
        lambda steps, unit: zoned(steps, unit).to_pandas(),
        lambda steps, unit: zoned(steps, unit).to_pandas().astype("category"),
        lambda steps, unit: pd.DatetimeIndex(np.array(steps, f"datetime64[{unit}]"), tz="UTC"),
    ],
)
@pytest.mark.parametrize(("unit", "per_s"), [("s", 1), ("ms", 10**3), ("us", 10**6), ("ns", 10**9)])
def test_times_of_any_unit_are_floored(make, unit, per_s):
    steps = [-1, None, 1741064768 * per_s - 1]
    expected = [step and format_timestamp(step * 1000 // per_s) for step in steps]
    assert format_timestamps(make(steps, unit)) == expected


def test_seconds_that_overflow_as_milliseconds_are_out_of_range():
    (error,) = format_timestamps(zoned([2**61], "s"), errors="null").errors
    assert error.code == "timestamp_out_of_range"


@pytest.mark.parametrize("errors", ["raise", "null"])
@pytest.mark.parametrize("wrap", [np.array, pa.array, pl.Series, pd.Series, pd.Categorical])
def test_times_with_no_zone_are_refused_whole(wrap, errors):
    with pytest.raises(FlakelineError, match="tz_localize") as caught:
        format_timestamps(wrap(np.array([T], "datetime64[ms]")), errors=errors)
    assert (caught.value.code, caught.value.row) == ("timestamp_missing_zone", None)


@pytest.mark.parametrize("errors", ["raise", "null"])
@pytest.mark.parametrize(
    "column",
    [
        pd.Series([X, None]),
        pd.Series([X, None], dtype="Float64"),
        pd.Series([X, None]).astype("category"),
        np.array([X], "f4"),
        np.array([X], np.longdouble),
        pl.Series([1.0]),
        pa.array([1.0]).dictionary_encode(),
    ],
)
def test_a_float_column_is_refused_whole_with_the_remedy(column, errors):
    for call in (TWITTER.decode_many, lambda ids, errors: shard(ids, 3, errors=errors)):
        with pytest.raises(FlakelineError, match=r"Int64.*dtype=str") as caught:
            call(column, errors=errors)
        assert (caught.value.code, caught.value.row) == ("id_lost_precision", None)


@pytest.mark.parametrize(
    ("call", "column", "cause"),
    [
        (TWITTER.decode_many, np.array([True]), "booleans"),
        (TWITTER.decode_many, pd.array([True, None]), "bool"),
        (TWITTER.decode_many, pa.array([True]), "Boolean"),
        (TWITTER.decode_many, np.array([[X]]), "2 dimensions"),
        (TWITTER.decode_many, np.array([T], "M8[ms]"), "datetimes"),
        (TWITTER.decode_many, pa.array([Decimal("1E+3")], pa.decimal128(9, -3)), "Decimal"),
        (format_timestamps, pa.array([Decimal("1.0")]), "decimals"),
        (TWITTER.decode_many, pd.DataFrame({"7": [X]}), "one of its columns"),
        (TWITTER.decode_many, pl.DataFrame({"id": [X]}), "one of the table's columns"),
        (TWITTER.decode_many, pa.table({"id": [X]}), "one of the table's columns"),
        (format_timestamps, np.array([T], "m8[ms]"), "timedelta"),
        (format_timestamps, pd.Series([T, None]), "floats.*Int64"),
        (TWITTER.decode_many, pa.scalar("123"), "StringScalar"),
        (format_timestamps, pa.array(pd.period_range("2025", periods=1).array), "period"),
        (format_timestamps, pl.Series([TEXT]), "text"),
        (parse_timestamps, np.array([T]), "integers"),
    ],
)
def test_a_column_of_the_wrong_type_is_named(call, column, cause):
    with pytest.raises(TypeError, match=cause):
        call(column, errors="null")


@pytest.mark.parametrize(
    "make",
    [
        decimals(pa.decimal128(38, 9)),
        decimals(pa.decimal256(76, 38)),
        lambda rows: pl.Series(decimals(pa.decimal128(38, 10))(rows)),
        lambda rows: decimals(pa.decimal128(22, 2))(rows).dictionary_encode(),
        lambda rows: decimals(pa.decimal128(22, 2))(rows).to_pandas(),
        # As ADBC's driver gives PostgreSQL's NUMERIC.
        lambda rows: pa.opaque(pa.string(), "numeric", "PostgreSQL").wrap_array(pa.array(rows)),
    ],
)
def test_decimals_with_no_fraction_are_ids(make):
    column = shard(make([f"{X}.00", None, str(2**64 - 1), "0", f"{X}.50", "-1"]), 99, errors="null")
    assert column == shard([X, None, 2**64 - 1, 0, None, None], 99)
    found = [(error.row, error.code) for error in column.errors]
    assert found == [(4, "id_lost_precision"), (5, "id_negative")]


def test_each_row_is_an_old_or_a_new_value_while_another_thread_writes():
    ids, stop = np.full(100_000, X), threading.Event()

    def write():
        while not stop.is_set():
            ids.fill(-1)
            ids.fill(X)

    thread = threading.Thread(target=write)
    thread.start()
    try:
        for _ in range(20):
            assert set(TWITTER.decode_many(ids, errors="null").unix_ms) <= {T, None}
    finally:
        stop.set()
        thread.join()


class Exporter:
    def __init__(self, capsule):
        self.__arrow_c_stream__ = lambda: capsule


def test_a_capsule_is_read_once():
    column = Exporter(pa.chunked_array([[T]]).__arrow_c_stream__())
    assert format_timestamps(column) == [TEXT]
    with pytest.raises(ValueError, match="read already"):
        format_timestamps(column)


def test_a_key_outside_its_dictionary_is_refused():
    with pytest.raises(ValueError, match="malformed"):
        format_timestamps(pa.DictionaryArray.from_arrays([1], [T], safe=False))


@pytest.mark.parametrize("wrap", [lambda times: times[::-2], pd.Series, pd.array])
def test_numpy_and_pandas_do_not_copy_the_input(wrap):
    column = wrap(np.arange(200_000))
    format_timestamps(column[:1])
    tracemalloc.start()
    try:
        format_timestamps(column)
        assert tracemalloc.get_traced_memory()[1] < 50_000
    finally:
        tracemalloc.stop()


def test_another_thread_runs_during_a_call(request):
    # With so long an interval, the other thread gets its turn only if this one gives up the GIL.
    interval = sys.getswitchinterval()
    request.addfinalizer(lambda: sys.setswitchinterval(interval))
    times, go, ran = np.arange(500_000), threading.Event(), []
    format_timestamps(times[:1])
    sys.setswitchinterval(1000)
    thread = threading.Thread(target=lambda: ran.append(go.wait()))
    thread.start()
    go.set()
    during = any(format_timestamps(times) and ran for _ in range(1000))
    thread.join()
    assert during
