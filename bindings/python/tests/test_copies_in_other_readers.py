"""Copies in fastparquet, in old readers, and in the loaders of HRM and `datasets`."""

import json
import os
import subprocess
import sys
import zipfile

import datasets
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import CLASH, PUZZLE, SOLUTION, numbers
from copying import PASSES, PUZZLES, ROWS, keep, refuses

import sudoku_check as sc

IN_OLD_READERS = """
import datetime as dt, subprocess, sys
import polars as pl, pyarrow as pa, pyarrow.parquet as pq

command, good, bad = sys.argv[1:]
frame = pl.DataFrame({
    "puzzle": [good, bad, good], "rating": [0.5, 1.0, None], "when": [dt.datetime(2020, 1, 2)] * 3,
}).with_columns(small=pl.col("rating").cast(pl.Float32))
frame.write_parquet("polars")
pq.write_table(frame.to_arrow(), "int96", use_deprecated_int96_timestamps=True, version="1.0")
frame.write_ipc("arrow", compat_level=pl.CompatLevel.oldest())
for name in "polars", "int96", "arrow":
    subprocess.run([command, "-q", name, "--keep", "valid", "-o", "copy"])
    read = pl.read_ipc if name == "arrow" else pl.read_parquet
    assert read("copy").equals(read(name)[[0, 2]]), name
    read = (lambda own: pa.ipc.open_file(own).read_all()) if name == "arrow" else pq.read_table
    assert read("copy").equals(read(name).take([0, 2])), name
"""


@pytest.mark.skipif("OLD_READERS" not in os.environ, reason="it names a Python that has them")
def test_old_polars_and_pyarrow(tmp_path):
    command = os.path.join(os.path.dirname(sys.executable), "sudoku-check")
    script = [os.environ["OLD_READERS"], "-c", IN_OLD_READERS, command, PUZZLE, CLASH]
    subprocess.run(script, cwd=tmp_path, check=True)


@pytest.mark.parametrize("ordered", [False, True])
@pytest.mark.parametrize("writer", ["fastparquet", "pyarrow"])
def test_fastparquet(writer, ordered, tmp_path):
    levels = pd.Categorical(["hard", "easy", "easy", "easy", "hard", "hard"] * 2, ordered=ordered)
    frame = pd.DataFrame({"puzzle": PUZZLES, "level": levels, "rating": np.array(ROWS) / 2})
    if writer == "fastparquet":
        frame["stars"] = levels.rename_categories([5, 1])
    size = {"row_group_offsets" if writer == "fastparquet" else "row_group_size": 3}
    frame.to_parquet(tmp_path / "in", engine=writer, **size)
    copy = keep(tmp_path / "in", tmp_path / "out")
    for reader in "fastparquet", "pyarrow":
        kept = pd.read_parquet(copy, engine=reader)
        assert kept.to_dict("list") == frame[PASSES].to_dict("list")
        assert kept.dtypes.equals(pd.read_parquet(tmp_path / "in", engine=reader).dtypes)


def test_shards_with_other_categories_are_merged(tmp_path):
    (tmp_path / "in").mkdir()
    for name, levels in enumerate([["hard", "hard"], ["easy", "hard"]]):
        frame = pd.DataFrame({"puzzle": PUZZLE, "level": pd.Categorical(levels)})
        frame.to_parquet(tmp_path / f"in/{name}.parquet", engine="fastparquet")
    merged = pd.read_parquet(keep(tmp_path / "in", tmp_path / "out"), engine="fastparquet")
    assert merged["level"].tolist() == ["hard", "hard", "easy", "hard"]


@pytest.mark.parametrize("has_index", [False, True])
def test_a_copy_has_the_features_of_its_input(has_index, tmp_path):
    table, order = pa.table({"id": ROWS, "puzzle": PUZZLES}), [pq.SortingColumn(0)]
    settings = {"write_statistics": has_index, "write_page_index": has_index}
    pq.write_table(table, tmp_path / "in", sorting_columns=order, **settings)
    group = pq.read_metadata(keep(tmp_path / "in", tmp_path / "out")).row_group(0)
    column = group.column(0)
    assert list(group.sorting_columns) == order
    assert {column.is_stats_set, column.has_column_index, column.has_offset_index} == {has_index}


def test_pages_with_no_value(tmp_path):
    """PyArrow starts a page of its own for each piece of a column that it has as a dictionary."""
    parts = [ROWS[:5], [], [], ROWS[5:], []]
    columns = {
        "puzzle": PUZZLES,
        "id": pa.chunked_array(parts, pa.int64()),
        "tags": pa.chunked_array([[[row] for row in part] for part in parts], pa.list_(pa.int8())),
    }
    pq.write_table(pa.table(columns), tmp_path / "in", data_page_size=1, write_batch_size=1)
    copy = pq.read_table(keep(tmp_path / "in", tmp_path / "out"))
    assert copy.equals(pq.read_table(tmp_path / "in").filter(PASSES))


def save_as_hrm(folder, puzzle_indices, group_indices):
    folder.mkdir(parents=True)
    arrays = {
        "inputs": np.array([numbers(board) for board in PUZZLES]) + 1,
        "labels": np.array([numbers(SOLUTION)] * len(ROWS)) + 1,
        "puzzle_indices": np.array(puzzle_indices, "i4"),
        "group_indices": np.array(group_indices, "i4"),
        "puzzle_identifiers": np.arange(len(puzzle_indices) - 1, dtype="i4"),
    }
    for name, array in arrays.items():
        np.save(folder / f"all__{name}", array)
    puzzles, groups = len(puzzle_indices) - 1, len(group_indices) - 1
    about = {"total_groups": groups, "total_puzzles": puzzles, "mean_puzzle_examples": 12 / puzzles}
    (folder / "dataset.json").write_text(json.dumps(about | {"seq_len": 81, "sets": ["all"]}))


@pytest.mark.parametrize(
    ("offsets", "expected", "identifiers"),
    [
        ([range(13), [0, 1, 2, 6, 12]], [range(9), [0, 1, 4, 8]], np.flatnonzero(PASSES)),
        ([[0, 1, 2, 6, 12], [0, 2, 4]], [[0, 1, 4, 8], [0, 1, 3]], [0, 2, 3]),
    ],
)
def test_hrm(offsets, expected, identifiers, tmp_path):
    save_as_hrm(tmp_path / "in/train", *offsets)
    sc.check_file(tmp_path / "in", offset=1, keep="valid", output=f"{tmp_path}/out/")
    copy = {path.stem[5:]: np.load(path) for path in (tmp_path / "out/train").glob("*.npy")}
    for name, own in zip(["puzzle_indices", "group_indices"], expected, strict=True):
        np.testing.assert_array_equal(copy[name], np.array(own, "i4"), strict=True)
    assert (len(copy["inputs"]), list(copy["puzzle_identifiers"])) == (8, list(identifiers))
    puzzles, groups = len(expected[0]) - 1, len(expected[1]) - 1
    about = json.loads((tmp_path / "out/train/dataset.json").read_text())
    counts = {"total_groups": groups, "total_puzzles": puzzles, "mean_puzzle_examples": 8 / puzzles}
    assert about == counts | {"seq_len": 81, "sets": ["all"]}


@pytest.mark.parametrize(
    "rows", [[0, 7, 9], [[2, -1], [3, 4]], [0, 6, 12], ROWS[::-1]], ids=range(4)
)
def test_other_arrays_that_may_point_at_rows_are_refused(rows, tmp_path):
    np.savez(tmp_path / "in", puzzles=[numbers(board) for board in PUZZLES], test=rows)
    refuses(tmp_path / "in.npz", tmp_path / "out.npz", "--exclude test.npy")
    sc.check_file(tmp_path / "in.npz", exclude="test.npy", keep="valid", output=tmp_path / "o.npz")
    assert list(np.load(tmp_path / "o.npz")) == ["puzzles"]


def test_a_card_that_names_an_archive_and_a_shard_that_is_emptied(tmp_path):
    (tmp_path / "in/data").mkdir(parents=True)
    with zipfile.ZipFile(tmp_path / "in/train.zip", "w") as archive:
        archive.writestr("rows.csv", f"puzzle\n{PUZZLE}\n{CLASH}\n")
    for name, board in enumerate([CLASH, PUZZLE]):
        (tmp_path / f"in/data/test-{name}.csv").write_text(f"puzzle\n{board}\n")
    splits = "  - split: train\n    path: train.zip\n  - split: test\n    path: data/test-*\n"
    card = f"---\nconfigs:\n- config_name: default\n  data_files:\n{splits}---\n"
    (tmp_path / "in/README.md").write_text(card)
    with pytest.warns(UserWarning, match="test-0.csv.*keeps no record"):
        keep(tmp_path / "in", f"{tmp_path}/out/")
    copy = datasets.load_dataset(str(tmp_path / "out"), cache_dir=str(tmp_path / "cache"))
    assert {name: part["puzzle"][:] for name, part in copy.items()} == {
        "train": [PUZZLE],
        "test": [PUZZLE],
    }
