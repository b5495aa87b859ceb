"""What `keep` writes, read back by the libraries that wrote the input."""

import datetime
import decimal
import json

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import CLASH, PUZZLE, SOLUTION, numbers

import sudoku_check as sc

PUZZLES = [PUZZLE, CLASH, PUZZLE, PUZZLE] * 700
SOLUTIONS = [SOLUTION, SOLUTION, SOLUTION[::-1], SOLUTION] * 700
PASSES = np.array([True, False, False, True] * 700)
ROWS = range(len(PASSES))


def keep(path, output, which="valid"):
    assert (sc.check_file(path, keep=which, output=output).passed == PASSES).all()
    return output


def grids(boards, dtype):
    return np.array([numbers(board) for board in boards], dtype).reshape(-1, 9, 9)


@pytest.fixture(scope="module")
def table():
    columns = {
        "id": pa.array(ROWS, pa.uint16()),
        "puzzle": pa.array(PUZZLES).dictionary_encode(),
        "solution": pa.array(map(numbers, SOLUTIONS), pa.list_(pa.int8(), 81)),
        "image": pa.array([bytes([row % 256]) * 99 if row % 3 else None for row in ROWS]),
        "when": pa.array(ROWS, pa.timestamp("us", "Europe/Paris")),
        "day": [datetime.date.fromordinal(700_000 + row) for row in ROWS],
        "price": [decimal.Decimal(row) / 4 for row in ROWS],
        "about": [{"tags": ["é"] * (row % 3), "rating": row / 2} for row in ROWS],
        "note": pa.array(map(str, ROWS), pa.large_string()),
    }
    table = pa.table(columns, metadata={"licence": "CC0"})
    return table.cast(table.schema.set(0, table.schema[0].with_metadata({"unit": "none"})))


@pytest.mark.parametrize("compression", ["snappy", "zstd", "gzip", "brotli", "lz4", "none"])
def test_parquet(table, compression, tmp_path):
    pq.write_table(table, tmp_path / "in", row_group_size=1000, compression=compression)
    whole = pq.read_table(tmp_path / "in")
    for which, mask in [("valid", PASSES), ("invalid", ~PASSES)]:
        path = keep(tmp_path / "in", tmp_path / "out.parquet", which)
        kept = pq.read_table(path)
        assert kept.schema.equals(whole.schema, check_metadata=True)
        assert kept.to_pylist() == whole.filter(mask).to_pylist()
        assert pl.read_parquet(path).equals(pl.read_parquet(tmp_path / "in").filter(mask))


@pytest.mark.parametrize("kind", ["file", "stream"])
def test_arrow(table, kind, tmp_path):
    with getattr(pa.ipc, f"new_{kind}")(tmp_path / "in", table.schema) as writer:
        writer.write_table(table, max_chunksize=999)
    path = keep(tmp_path / "in", tmp_path / "out.arrow")
    kept = getattr(pa.ipc, f"open_{kind}")(path).read_all()
    assert kept.schema.equals(table.schema, check_metadata=True)
    assert kept.to_pylist() == table.filter(PASSES).to_pylist()
    read = pl.read_ipc if kind == "file" else pl.read_ipc_stream
    assert read(path).equals(read(tmp_path / "in").filter(PASSES))


@pytest.mark.parametrize("dtype", ["u1", ">i4", "f2"])
@pytest.mark.parametrize("order", "CF")
def test_npy(dtype, order, tmp_path):
    stacked = np.stack([grids(PUZZLES, "u1"), grids(SOLUTIONS, "u1")], axis=1).astype(dtype, order)
    np.save(tmp_path / "in.npy", stacked)
    kept = np.load(keep(tmp_path / "in.npy", tmp_path / "out.npy"))
    np.testing.assert_array_equal(kept, stacked[PASSES], strict=True)


@pytest.mark.parametrize("form", ["savez", "savez_compressed", "folder"])
def test_arrays_stay_aligned(form, tmp_path):
    aligned = {
        "inputs": grids(PUZZLES, "i8"),
        "labels": np.array(SOLUTIONS),
        "rating": np.array(ROWS) / 2,
        "source": np.array([(row, "web") for row in ROWS], [("id", "i2"), ("site", "U3")]),
        "mask": grids(PUZZLES, "?"),
    }
    others = {"seed": np.array(7), "levels": np.arange(5) / 2}
    if form == "folder":
        (tmp_path / "in").mkdir()
        for name, array in (aligned | others).items():
            np.save(tmp_path / "in" / name, array)
        keep(tmp_path / "in", f"{tmp_path}/out/")
        kept = {path.stem: np.load(path) for path in (tmp_path / "out").iterdir()}
    else:
        getattr(np, form)(tmp_path / "in.npz", **aligned, **others)
        kept = dict(np.load(keep(tmp_path / "in.npz", tmp_path / "out.npz")))
    expected = {name: array[PASSES] for name, array in aligned.items()} | others
    assert kept.keys() == expected.keys()
    for name, array in expected.items():
        np.testing.assert_array_equal(kept[name], array, strict=True)


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array(indent, tmp_path):
    records = [{"puzzle": PUZZLES[row], "solution": SOLUTIONS[row], "id": row} for row in ROWS]
    (tmp_path / "in").write_text(json.dumps(records, indent=indent))
    path = keep(tmp_path / "in", tmp_path / "out.json")
    assert pl.read_json(path).to_dicts() == [records[row] for row in np.flatnonzero(PASSES)]


def test_shards_are_merged_or_laid_out_as_they_were(table, tmp_path):
    (tmp_path / "in/part=b").mkdir(parents=True)
    pq.write_table(table[:1001], tmp_path / "in/0.parquet")
    pq.write_table(table[1001:], tmp_path / "in/part=b/1.parquet")
    ids = np.flatnonzero(PASSES).tolist()
    assert pq.read_table(keep(tmp_path / "in", tmp_path / "one"))["id"].to_pylist() == ids
    keep(tmp_path / "in", f"{tmp_path}/out/")
    assert pl.read_parquet(tmp_path / "out/part=b/1.parquet")["id"].to_list() == ids[501:]
