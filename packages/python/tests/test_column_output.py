"""Results in numpy, pandas, polars, pyarrow and DuckDB."""

import gc
import pickle
import weakref
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from flakeline import Layout, format_timestamps, parse_timestamps, shard
from gil_only import duckdb, pl

T = 1741064767120
TEXT = "2025-03-04T05:06:07.120Z"
WHEN = datetime(2025, 3, 4, 5, 6, 7, 120000, UTC)
X = 1896789227446759429
TWITTER = Layout("twitter")
ROW = {"unix_ms": T, "timestamp": WHEN, "sequence": 5, "datacenter": 0, "worker": 7}
UTC_MS = pa.timestamp("ms", "UTC")


@pytest.mark.parametrize("take", [pa.table, pa.record_batch])
def test_decoded_columns_are_an_arrow_table(take):
    table = take(TWITTER.decode_many([X, None, -1], errors="null"))
    table.validate(full=True)
    assert table.to_pylist() == [ROW, dict.fromkeys(ROW), dict.fromkeys(ROW)]
    assert table.schema.types == [pa.int64(), UTC_MS, pa.int32(), pa.int32(), pa.int32()]
    assert take(TWITTER.decode_many([])).schema == table.schema


def test_decoded_columns_are_a_polars_frame_or_a_struct_column():
    decoded = TWITTER.decode_many([X, None])
    frame = pl.DataFrame(decoded)
    assert frame.to_dicts() == pl.Series(decoded).to_list() == [ROW, dict.fromkeys(ROW)]
    assert pa.array(decoded).to_pylist() == frame.to_dicts()
    assert frame.schema["timestamp"] == pl.Datetime("ms", "UTC")


def test_duckdb_reads_decoded_columns_more_than_once():
    database = duckdb.connect()
    database.register("decoded", TWITTER.decode_many([X, None]))
    for _ in range(2):
        rows = database.sql("SELECT epoch_ms(timestamp), worker FROM decoded").fetchall()
        assert rows == [(T, 7), (None, None)]


@pytest.mark.parametrize(
    ("column", "value", "arrow", "polars", "pandas"),
    [
        (format_timestamps([T, None]), TEXT, pa.string(), pl.String, "string"),
        (
            parse_timestamps([TEXT, None]),
            WHEN,
            UTC_MS,
            pl.Datetime("ms", "UTC"),
            "datetime64[ms, UTC]",
        ),
        (TWITTER.decode_many([X, None]).unix_ms, T, pa.int64(), pl.Int64, "Int64"),
        (shard([X, None], 2**31 - 1), shard(X, 2**31 - 1), pa.int32(), pl.Int32, "Int32"),
    ],
)
def test_a_column_keeps_its_type_and_nulls(column, value, arrow, polars, pandas):
    for each in (column, pickle.loads(pickle.dumps(column))):
        pa.array(each).validate(full=True)
        assert pa.array(each).equals(pa.array([value, None], arrow))
        assert (pl.Series(each).dtype, pl.Series(each).to_list()) == (polars, [value, None])
        pd.testing.assert_series_equal(each.to_pandas(), pd.Series([value, None], dtype=pandas))


def test_a_field_of_32_bits_is_not_negative():
    for name in ("opaque", "sequence"):
        table = pa.table(Layout(f"epoch=0,tick=1s,time:32,{name}:32").decode_many([2**32 - 1]))
        assert (table[name].type, table[name].to_pylist()) == (pa.int64(), [2**32 - 1])


def test_a_field_named_like_a_time_column_has_a_prefix():
    decoded = Layout("epoch=0,tick=1ms,time:41,timestamp:4,unix_ms:4").decode_many([0x321])
    names = ["unix_ms", "timestamp", "sequence", "fields.timestamp", "fields.unix_ms"]
    assert pl.DataFrame(decoded).columns == list(decoded.to_pandas()) == names
    assert pl.DataFrame(decoded).drop("timestamp").row(0) == (3, 0, 2, 1)


def test_results_line_up_with_a_filtered_and_repeated_pandas_index():
    frame = pd.DataFrame({"id": pd.array([X + 1, None, X])}, index=[9, 0, 9])
    decoded = pickle.loads(pickle.dumps(TWITTER.decode_many(frame["id"])))
    frame = frame.assign(**decoded.to_pandas(), text=format_timestamps(decoded.unix_ms).to_pandas())
    assert frame["sequence"].tolist() == [6, pd.NA, 5]
    assert frame["timestamp"].tolist() == [WHEN, pd.NaT, WHEN]
    assert frame["text"].tolist() == [TEXT, pd.NA, TEXT]


def test_pandas_may_write_to_its_copy():
    decoded = TWITTER.decode_many([X, None])
    frame = decoded.to_pandas()
    frame.iloc[1] = frame.iloc[0]
    frame.loc[0, "unix_ms"] = 0
    frame.loc[0, "worker"] = pd.NA
    assert frame["sequence"].tolist() == [5, 5]
    assert decoded == TWITTER.decode_many([X, None])


def test_a_column_assigned_as_it_is_keeps_its_nulls():
    frame = pd.DataFrame(index=[5, 3])
    frame["ms"], frame["text"] = parse_timestamps([TEXT, None]), format_timestamps([T, T])
    assert frame.to_dict("list") == {"ms": [T, None], "text": [TEXT, TEXT]}


def test_pandas_needs_no_pyarrow(run):
    program = f"""
        sys.modules["pyarrow"] = None
        import pandas as pd

        for dtype in ("Int64", "UInt64", "str", "string", object):
            ids = pd.Series([{X}, None], [4, 2], object).astype(dtype)
            for column in (ids, ids.astype("category")):
                frame = Layout("twitter").decode_many(column).to_pandas()
                texts = format_timestamps(frame["timestamp"]).to_pandas()
                assert parse_timestamps(texts).to_pandas().equals(frame["timestamp"])
                print(texts[4], texts[2])
    """
    assert run(program) == [TEXT, "<NA>"] * 10


def test_numpy_and_arrow_share_a_column_s_memory():
    decoded = TWITTER.decode_many([X, X + 1])
    for name, column in (("unix_ms", decoded.unix_ms), ("sequence", decoded.sequence)):
        array = np.asarray(column, copy=False)
        assert array.tolist() == memoryview(column).tolist() == column
        assert array.ctypes.data == pa.record_batch(decoded)[name].buffers()[1].address
        assert not array.flags.writeable and np.array(column).flags.writeable
    assert np.asarray(decoded.unix_ms).dtype.type is np.int64


def test_numpy_never_gets_a_number_for_a_null():
    column = parse_timestamps([TEXT, "bad"], errors="null")
    assert np.asarray(column).tolist() == [T, None]
    with pytest.raises(BufferError, match="nulls"):
        memoryview(column)
    with pytest.raises(ValueError, match="needs a copy"):
        np.asarray(column, copy=False)
    with pytest.raises(TypeError):
        np.asarray(column, np.int64)


def test_results_are_inputs_even_when_they_fill_huge_pages():
    times = np.ma.masked_equal(np.arange(T, T + 300_000), T + 1)
    again = pa.array(
        parse_timestamps(format_timestamps(parse_timestamps(format_timestamps(times))))
    )
    assert again.equals(pa.array(times).cast(UTC_MS))


def test_a_result_lets_go_of_its_input():
    times, before = np.array([T]), pa.total_allocated_bytes()
    results = [format_timestamps(times), format_timestamps(pa.chunked_array([[T]]))]
    times = weakref.ref(times)
    assert (times(), pa.total_allocated_bytes()) == (None, before)
    assert results == [[TEXT], [TEXT]]


def test_what_a_library_took_outlives_the_result():
    takers = (np.asarray, memoryview, pa.array, pl.Series)
    taken = [take(TWITTER.decode_many([X] * 5000).unix_ms) for take in takers]
    gc.collect()
    TWITTER.decode_many([0] * 5000)
    assert [set(np.asarray(each).tolist()) for each in taken] == [{T}] * 4
