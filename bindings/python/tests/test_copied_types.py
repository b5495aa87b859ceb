"""Every type of column that a program writes, as that program reads it from a copy."""

import datetime as dt
import uuid
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import polars.testing
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from copying import MASKS, PASSES, PUZZLES, ROWS, cycled, keep, refuses

NUMBERS = cycled(0, 100)
FRACTIONS = cycled(-0.0, 1.5, float("inf"))
TEXTS = cycled("", "é\n", "long enough to lie outside a view")
BYTES = cycled(b"", b"\xff\x00", b"long enough to lie outside a view")
DATES = cycled(dt.date(1, 1, 1), dt.date(2020, 2, 29))
TIMES = cycled(dt.time(0, 0), dt.time(23, 59, 59))
MOMENTS = cycled(dt.datetime(1700, 1, 1), dt.datetime(2020, 2, 29, 12, 30, 1))
SPANS = cycled(dt.timedelta(0), dt.timedelta(days=-3, seconds=1))
DECIMALS = cycled(Decimal("-1.25"), Decimal("99.00"))
LISTS = cycled([], ["a", None, "long enough to lie outside a view"])
STRUCTS = cycled({"n": 1, "tags": ["a"]}, {"n": None, "tags": None})
each_side = pytest.mark.parametrize("which", MASKS)


def arrow_columns():
    whole = [getattr(pa, f"{sign}int{bits}")() for sign in ("", "u") for bits in (8, 16, 32, 64)]
    units = ["s", "ms", "us", "ns"]
    decimals = [pa.decimal32(7, 2), pa.decimal64(15, 2), pa.decimal256(60, 2)]
    decimals += [pa.decimal128(precision, 2) for precision in (4, 18, 19, 35, 38)]
    struct = pa.struct({"n": pa.int32(), "tags": pa.list_(pa.string())})
    typed = [
        ([None] * len(ROWS), [pa.null()]),
        (cycled(True, False), [pa.bool_(), pa.bool8()]),
        (NUMBERS, whole),
        (FRACTIONS, [pa.float16(), pa.float32(), pa.float64()]),
        (TEXTS, [pa.string(), pa.large_string(), pa.string_view()]),
        (BYTES, [pa.binary(), pa.large_binary(), pa.binary_view()]),
        (cycled(bytes(16), bytes(range(16))), [pa.binary(16), pa.uuid()]),
        (cycled("[1]", "{}"), [pa.json_()]),
        (DATES, [pa.date32(), pa.date64()]),
        (TIMES, [pa.time32("s"), pa.time32("ms"), pa.time64("us"), pa.time64("ns")]),
        (MOMENTS, [pa.timestamp(unit, zone) for unit in units for zone in (None, "Asia/Tokyo")]),
        (SPANS, [pa.duration(unit) for unit in units]),
        (DECIMALS, decimals),
        (LISTS, [pa.list_(pa.string()), pa.large_list(pa.string_view())]),
        ([[row, None] for row in ROWS], [pa.list_(pa.int8(), 2)]),
        ([[row, 0] for row in ROWS], [pa.fixed_shape_tensor(pa.int8(), [2, 1])]),
        (cycled([[1], None, []], []), [pa.list_(pa.list_(pa.int64()))]),
        (STRUCTS, [struct]),
        (cycled([{"n": 1, "tags": []}, None]), [pa.list_(struct)]),
        (cycled([("a", 1), ("b", None)], []), [pa.map_(pa.string(), pa.int16())]),
        (TEXTS, [pa.dictionary(pa.int8(), pa.string(), ordered) for ordered in (False, True)]),
        (NUMBERS, [pa.dictionary(pa.int32(), pa.int64())]),
        (LISTS, [pa.list_(pa.dictionary(pa.int16(), pa.string()))]),
    ]
    return {str(kind): array(values, kind) for values, kinds in typed for kind in kinds}


def array(values, kind):
    if isinstance(kind, pa.BaseExtensionType):
        values = [int(value) if isinstance(value, bool) else value for value in values]
        return kind.wrap_array(pa.array(values, kind.storage_type))
    return pa.array(values, kind)


def columns_that_parquet_lacks():
    return {
        "interval": pa.array(cycled((1, 2, 3)), pa.month_day_nano_interval()),
        "runs": pa.RunEndEncodedArray.from_arrays([2, 7, 12], [1, None, 2]),
    }


def list_views():
    kinds = [pa.list_view(pa.string()), pa.large_list_view(pa.string())]
    return {str(kind): pa.array(LISTS, kind) for kind in kinds}


def assert_filtered(copy, whole, mask):
    assert copy.schema.equals(whole.schema, check_metadata=True)
    copy.validate(full=True)
    for name in whole.column_names:
        expected = [
            value for value, is_kept in zip(whole[name].to_pylist(), mask, strict=True) if is_kept
        ]
        assert copy[name].to_pylist() == expected, name


@each_side
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"row_group_size": 5, "data_page_version": "2.0", "write_page_index": True},
        {"use_dictionary": False, "store_schema": False, "store_decimal_as_integer": True},
        {"use_compliant_nested_type": False, "use_deprecated_int96_timestamps": True},
    ],
)
def test_pyarrow_in_parquet(settings, which, tmp_path):
    table = pa.table({"puzzle": PUZZLES} | arrow_columns() | list_views())
    pq.write_table(table, tmp_path / "in", **settings)
    copy = keep(tmp_path / "in", tmp_path / "out", which)
    assert_filtered(pq.read_table(copy), pq.read_table(tmp_path / "in"), MASKS[which])
    assert pq.read_metadata(copy).schema.equals(pq.read_metadata(tmp_path / "in").schema)


@each_side
@pytest.mark.parametrize("kind", ["file", "stream"])
def test_pyarrow_in_arrow(kind, which, tmp_path):
    table = pa.table({"puzzle": PUZZLES} | arrow_columns() | columns_that_parquet_lacks())
    with getattr(pa.ipc, f"new_{kind}")(tmp_path / "in", table.schema) as writer:
        writer.write_table(table, max_chunksize=5)
    copy = getattr(pa.ipc, f"open_{kind}")(keep(tmp_path / "in", tmp_path / "out", which))
    assert_filtered(copy.read_all(), table, MASKS[which])


def test_what_is_not_read_in_arrow_is_refused_by_name(tmp_path):
    tags = pa.array([row % 2 for row in ROWS], pa.int8())
    members = [pa.array(NUMBERS), pa.array(TEXTS)]
    for column in [
        *list_views().values(),
        pa.UnionArray.from_sparse(tags, members),
        pa.UnionArray.from_dense(tags, pa.array(ROWS, pa.int32()), members),
        pa.RunEndEncodedArray.from_arrays([2, 12], ["a", "b"]),
    ]:
        table = pa.table({"puzzle": PUZZLES, "rare": column})
        with pa.ipc.new_file(tmp_path / "in", table.schema) as writer:
            writer.write_table(table)
        refuses(tmp_path / "in", tmp_path / "out", "rare has the Arrow type")


def test_int96_beyond_nanoseconds(tmp_path):
    moments = pa.array(cycled(dt.datetime(1, 1, 1), dt.datetime(9999, 12, 31, 1, 2, 3, 4)))
    table = pa.table({"puzzle": PUZZLES, "when": moments})
    pq.write_table(table, tmp_path / "in", flavor="spark", store_schema=False)
    assert pq.read_metadata(tmp_path / "in").schema[1].physical_type == "INT96"
    copy = keep(tmp_path / "in", tmp_path / "out")
    assert pq.read_table(copy, coerce_int96_timestamp_unit="us").equals(table.filter(PASSES))


def pandas_frame():
    whole = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
    scale = ["low", "unused", "mid", "high"]
    columns = {name: np.array(ROWS, name) for name in [*whole, "float16", "float32", "bool"]}
    columns |= {name: pd.array(NUMBERS, name) for name in ["Int8", "UInt64", "Float32"]}
    columns |= {name: pd.array(TEXTS, name) for name in ["str", "string", "object"]}
    columns |= {
        "boolean": pd.array(cycled(True, False)),
        "arrow": pd.array(NUMBERS, "int16[pyarrow]"),
        "moment": pd.to_datetime(MOMENTS),
        "zoned": pd.to_datetime(MOMENTS).tz_localize("UTC").tz_convert("Asia/Tokyo"),
        "span": pd.to_timedelta(SPANS),
        "period": pd.period_range("2020-01", periods=len(ROWS), freq="M"),
        "interval": pd.interval_range(0, len(ROWS)),
        "category": pd.Categorical(cycled("mid", "low", "high"), scale),
        "ordered": pd.Categorical(["high", "mid", "low"] * 4, scale, ordered=True),
        "numbered": pd.Categorical(NUMBERS, [100, 0], ordered=True),
    }
    objects = {"bytes": BYTES, "date": DATES, "time": TIMES, "decimal": DECIMALS}
    frame = pd.DataFrame({"puzzle": PUZZLES} | columns | objects | {"list": LISTS, "dict": STRUCTS})
    frame.attrs["licence"] = "CC0"
    return frame


@each_side
@pytest.mark.parametrize(
    ("kind", "settings"), [("parquet", {}), ("parquet", {"row_group_size": 5}), ("feather", {})]
)
@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(12),
        pd.RangeIndex(100, 112),
        pd.RangeIndex(12, name="id"),
        pd.RangeIndex(30, -6, -3, name="puzzle"),
        pd.Index([f"row {row}" for row in ROWS]),
        pd.MultiIndex.from_product([["a", "b"], range(6)], names=["set", None]),
    ],
)
def test_pandas(index, kind, settings, which, tmp_path):
    read = getattr(pd, f"read_{kind}")
    getattr(pandas_frame().set_axis(index), f"to_{kind}")(tmp_path / "in", **settings)
    copy = read(keep(tmp_path / "in", tmp_path / "out", which))
    expected = read(tmp_path / "in")[MASKS[which]]
    # The default index only numbers the rows, and is no column to other programs.
    if index.identical(pd.RangeIndex(12)):
        expected = expected.reset_index(drop=True)
    pd.testing.assert_frame_equal(copy, expected, check_exact=True)
    assert copy.attrs == expected.attrs


def polars_frame():
    whole = [getattr(pl, f"{sign}Int{bits}") for sign in ("", "U") for bits in (8, 16, 32, 64)]
    units = ["ms", "us", "ns"]
    scale = pl.Enum(["long enough to lie outside a view", "unused", "é\n", "", "a"])
    typed = [
        ([None] * len(ROWS), [pl.Null]),
        (cycled(True, False), [pl.Boolean]),
        (NUMBERS, whole),
        (FRACTIONS, [pl.Float16, pl.Float32, pl.Float64]),
        (TEXTS, [pl.String, pl.Categorical, scale]),
        (BYTES, [pl.Binary]),
        (DATES, [pl.Date]),
        (TIMES, [pl.Time]),
        (MOMENTS, [pl.Datetime(unit, zone) for unit in units for zone in (None, "Asia/Tokyo")]),
        (SPANS, [pl.Duration(unit) for unit in units]),
        (DECIMALS, [pl.Decimal(precision, 2) for precision in (4, 18, 25, 38)]),
        (LISTS, [pl.List(pl.String), pl.List(pl.Categorical), pl.List(scale)]),
        (cycled([[1, 2], [3, None]]), [pl.Array(pl.Int8, (2, 2))]),
        (STRUCTS, [pl.Struct({"n": pl.Int32, "tags": pl.List(pl.String)})]),
    ]
    series = [pl.Series(str(kind), values, kind) for values, kinds in typed for kind in kinds]
    return pl.DataFrame([pl.Series("puzzle", PUZZLES), *series])


@each_side
@pytest.mark.parametrize("kind", ["parquet", "ipc", "ipc_stream"])
def test_polars(kind, which, tmp_path):
    read = getattr(pl, f"read_{kind}")
    getattr(polars_frame(), f"write_{kind}")(tmp_path / "in")
    copy = read(keep(tmp_path / "in", tmp_path / "out", which))
    expected = read(tmp_path / "in").filter(MASKS[which])
    polars.testing.assert_frame_equal(copy, expected, check_exact=True)


def test_a_type_that_only_polars_has(tmp_path):
    frame = pl.DataFrame({"puzzle": PUZZLES, "wide": pl.Series(cycled(-(2**100)), dtype=pl.Int128)})
    frame.write_parquet(tmp_path / "in")
    copy = pl.read_parquet(keep(tmp_path / "in", tmp_path / "out"))
    polars.testing.assert_frame_equal(copy, frame.filter(PASSES))
    frame.write_ipc(tmp_path / "in")
    refuses(tmp_path / "in", tmp_path / "refused", "wide")


@each_side
@pytest.mark.parametrize("version", ["V1", "V2"])
def test_duckdb(version, which, tmp_path):
    whole = ["TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT"]
    numbers = [*whole, *(f"U{kind}" for kind in whole), "FLOAT", "DOUBLE", "BOOLEAN", "VARCHAR"]
    numbers += [f"DECIMAL({precision}, 2)" for precision in range(4, 39)]
    moments = ["DATE", "TIME", "TIMETZ", *(f"TIMESTAMP{end}" for end in ("", "TZ", "_S", "_NS"))]
    values = [f"n::{kind}" for kind in numbers]
    values += [f"(TIMESTAMP '2020-02-29 01:02:03' + to_hours(n))::{kind}" for kind in moments]
    values += [
        "to_months(n) + to_days(n) + to_seconds(n)",
        f"if(n > 3, '{uuid.UUID(int=2**127 + 1)}', NULL)::UUID",
        "encode('é' || n)",
        "n::TINYINT::BIT",
        "('[' || n || ']')::JSON",
        "(['low', 'high'][n % 2 + 1])::ENUM('low', 'unused', 'high')",
        "[n, NULL]",
        "[[n], [], NULL]",
        "[n, n]::INTEGER[2]",
        "{'n': n, 'price': n::DECIMAL(20, 2), 'tags': [n::VARCHAR]}",
        "MAP {'a': n}",
        "union_value(number := n)::UNION(number INTEGER, word VARCHAR)",
        "n::VARIANT",
        "NULL",
    ]
    columns = ", ".join(f"{value} AS c{number}" for number, value in enumerate(values))
    database = duckdb.connect()
    database.register("rows", pa.table({"id": ROWS, "puzzle": PUZZLES, "n": cycled(0, 7, 9)}))
    table = f"SELECT id, puzzle, {columns} FROM rows"
    database.sql(f"COPY ({table}) TO '{tmp_path}/in.parquet' (PARQUET_VERSION {version})")
    copy = database.read_parquet(str(keep(tmp_path / "in.parquet", tmp_path / "out", which)))
    ids = np.flatnonzero(MASKS[which]).tolist()
    expected = database.read_parquet(f"{tmp_path}/in.parquet").filter(f"id IN {tuple(ids)}")
    assert (copy.columns, copy.types) == (expected.columns, expected.types)
    as_text = "COLUMNS(*)::VARCHAR"
    assert copy.select(as_text).fetchall() == expected.select(as_text).fetchall()
