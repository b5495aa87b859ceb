"""Copies of datasets in several files, and what must not be left in any copy."""

import json
import re

import datasets
import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import CLASH, PUZZLE, numbers
from copying import MASKS, PASSES, PUZZLES, ROWS, cycled, keep, refuses

IDS = np.flatnonzero(PASSES).tolist()
NOTES = [
    f"{'a kept row' if passes else 'THE SECRET'} of {row}"
    for row, passes in zip(ROWS, PASSES, strict=True)
]


def write(table, path, kind):
    """Nothing is compressed, so that the bytes of a value can be sought."""
    if kind == "parquet":
        pq.write_table(table, path, compression="none")
    else:
        with getattr(pa.ipc, f"new_{kind}")(path, table.schema) as writer:
            writer.write_table(table, max_chunksize=5)


def read(path, kind):
    if kind == "parquet":
        return pq.read_table(path)
    return getattr(pa.ipc, f"open_{kind}")(path).read_all()


each_kind = pytest.mark.parametrize("kind", ["parquet", "file", "stream"])


@each_kind
@pytest.mark.parametrize(
    "leaf", [pa.string(), pa.string_view(), pa.binary_view(), pa.dictionary(pa.int8(), pa.string())]
)
def test_nothing_of_a_dropped_row_remains(leaf, kind, tmp_path):
    notes = pa.array(NOTES, leaf)
    offsets = pa.array(range(len(ROWS) + 1), pa.int32())
    columns = {
        "puzzle": PUZZLES,
        "plain": notes,
        "list": pa.ListArray.from_arrays(offsets, notes),
        "fixed": pa.FixedSizeListArray.from_arrays(notes, 1),
        "struct": pa.StructArray.from_arrays([notes], ["note"]),
        "map": pa.MapArray.from_arrays(offsets, pa.array(NOTES), notes),
    }
    write(pa.table(columns), tmp_path / "in", kind)
    copy = keep(tmp_path / "in", tmp_path / "out")
    assert b"SECRET" in (tmp_path / "in").read_bytes()
    assert b"SECRET" not in copy.read_bytes() and CLASH.encode() not in copy.read_bytes()
    rows = read(tmp_path / "in", kind).to_pylist()
    assert read(copy, kind).to_pylist() == [rows[row] for row in IDS]


@each_kind
def test_nor_in_the_dictionary_of_another_shard(kind, tmp_path):
    table = pa.table({"puzzle": PUZZLES, "note": pa.array(NOTES).dictionary_encode()})
    (tmp_path / "in").mkdir()
    write(table[:1], tmp_path / "in/0", kind)
    write(table[1:], tmp_path / "in/1", kind)
    keep(tmp_path / "in", f"{tmp_path}/out/")
    merged = keep(tmp_path / "in", tmp_path / "one")
    for path in [tmp_path / "out/0", tmp_path / "out/1", merged]:
        assert b"SECRET" not in path.read_bytes()
    assert read(merged, kind).to_pylist() == table.filter(PASSES).to_pylist()


def test_many_categories_keep_their_order(tmp_path):
    scale = [f"level {number}" for number in range(5000, 0, -1)]
    levels = pd.Categorical(sorted(scale) * 3, scale, ordered=True)
    frame = pd.DataFrame({"puzzle": PUZZLES * 1250, "level": levels})
    frame.to_parquet(tmp_path / "in", row_group_size=9000, index=True)
    copy = keep(tmp_path / "in", tmp_path / "out.parquet")
    expected = frame[np.tile(PASSES, 1250)]
    pd.testing.assert_frame_equal(pd.read_parquet(copy), expected)
    assert pl.read_parquet(copy)["level"].to_list() == list(expected["level"])
    assert duckdb.read_parquet(str(copy))["level"].fetchall() == [(v,) for v in expected["level"]]


@pytest.mark.parametrize("writer", ["pandas", "polars", "duckdb"])
def test_partitions_that_are_merged_keep_their_columns(writer, tmp_path):
    keys = {"split": cycled("train", "a/b c"), "fold": [row % 2 for row in ROWS]}
    table = pa.table({"id": ROWS, "puzzle": PUZZLES} | keys)
    if writer == "pandas":
        table.to_pandas().to_parquet(tmp_path / "in", partition_cols=list(keys))
    elif writer == "polars":
        pl.from_arrow(table).write_parquet(tmp_path / "in", partition_by=list(keys))
    else:
        duckdb.from_arrow(table).write_parquet(str(tmp_path / "in"), partition_by=list(keys))
    merged = pq.read_table(keep(tmp_path / "in", tmp_path / "one"))
    assert merged.sort_by("id").to_pylist() == table.filter(PASSES).to_pylist()
    keep(tmp_path / "in", f"{tmp_path}/out/")
    apart = pl.read_parquet(tmp_path / "out", hive_partitioning=True)
    assert apart.sort("id").to_dicts() == table.filter(PASSES).to_pylist()


def test_a_partition_of_a_doubtful_type_is_not_merged(tmp_path):
    pq.write_to_dataset(
        pa.table({"puzzle": [PUZZLE], "day": ["2020-02-29"]}), tmp_path / "in", ["day"]
    )
    refuses(tmp_path / "in", tmp_path / "one", "day=2020-02-29")


def test_the_ids_of_shards_are_merged(tmp_path):
    frame = pd.DataFrame({"puzzle": PUZZLES})
    (tmp_path / "in").mkdir()
    frame[:5].to_parquet(tmp_path / "in/0.parquet")
    frame[5:].to_parquet(tmp_path / "in/1.parquet")
    for output in [tmp_path / "one", f"{tmp_path}/out/"]:
        pd.testing.assert_frame_equal(pd.read_parquet(keep(tmp_path / "in", output)), frame[PASSES])


@each_kind
@pytest.mark.parametrize(
    "types",
    [
        (pa.timestamp("us", "Asia/Tokyo"), pa.timestamp("us", "UTC")),
        (pa.duration("ms"), pa.duration("s")),
        (pa.int32(), pa.int64()),
    ],
)
def test_columns_that_mean_different_things_are_not_merged(types, kind, tmp_path):
    (tmp_path / "in").mkdir()
    for name, own in zip("ab", types, strict=True):
        write(
            pa.table({"puzzle": [PUZZLE], "when": pa.array([1], own)}), tmp_path / "in" / name, kind
        )
    refuses(tmp_path / "in", tmp_path / "one", "differ at when")


@pytest.fixture
def dataset():
    value = datasets.Value
    columns = {
        "id": (value("int32"), list(ROWS)),
        "puzzle": (value("string"), PUZZLES),
        "level": (datasets.ClassLabel(names=["hard", "easy"]), cycled(0, 1)),
        "text": (value("large_string"), cycled("é", "")),
        "bytes": (value("binary"), cycled(b"\xff")),
        "when": (value("timestamp[ms, tz=UTC]"), cycled(1)),
        "half": (value("float16"), cycled(1.5)),
        "null": (value("null"), cycled()),
        "list": (datasets.List(value("string")), cycled(["a", None], [])),
        "large": (datasets.LargeList(value("int8")), cycled([1])),
        "pair": (datasets.List(value("int8"), length=2), [[row, 0] for row in ROWS]),
        "struct": ({"n": value("int8"), "tags": [value("bool")]}, cycled({"n": 1, "tags": [True]})),
        "array": (datasets.Array2D((1, 2), "float32"), [[[row, 0.5]] for row in ROWS]),
        "json": (datasets.Json(), cycled({"a": [1]}, {"b": "c"})),
    }
    features = datasets.Features({name: feature for name, (feature, _) in columns.items()})
    return datasets.Dataset.from_dict({name: own[1] for name, own in columns.items()}, features)


def assert_filtered(copy, whole, mask=PASSES):
    assert copy.features == whole.features
    assert list(copy) == list(whole.select(np.flatnonzero(mask)))


@pytest.mark.parametrize("which", MASKS)
@pytest.mark.parametrize("shards", [1, 2, 12])
def test_save_to_disk(dataset, shards, which, tmp_path):
    dataset.save_to_disk(tmp_path / "in", num_shards=shards)
    whole = datasets.load_from_disk(tmp_path / "in")
    whole.map(lambda row: {"puzzle": CLASH}).filter(lambda row: row["id"] < 3)
    assert list((tmp_path / "in").glob("cache-*.arrow"))
    with pytest.warns(UserWarning, match="is not in the copy"):
        copy = datasets.load_from_disk(keep(tmp_path / "in", f"{tmp_path}/out/", which))
    assert_filtered(copy, whole, MASKS[which])
    assert not list((tmp_path / "out").glob("cache-*"))
    assert copy._fingerprint != whole._fingerprint
    merged = keep(tmp_path / "in", tmp_path / "one.arrow", which)
    assert_filtered(datasets.Dataset.from_file(str(merged)), whole, MASKS[which])


def load(folder):
    return datasets.load_dataset(str(folder), cache_dir=str(folder.parent / "cache"))


@pytest.fixture
def repository(dataset, tmp_path):
    """As `push_to_hub` lays it out."""
    (tmp_path / "in/data").mkdir(parents=True)
    splits = datasets.SplitDict()
    for name, part in [("train", dataset), ("test", dataset.select(range(3)))]:
        size = part.to_parquet(tmp_path / f"in/data/{name}-00000-of-00001.parquet")
        splits.add(datasets.SplitInfo(name, num_bytes=size, num_examples=len(part)))
    info = datasets.DatasetInfo(features=dataset.features, splits=splits, dataset_size=1)
    card = datasets.info.DatasetCardData(license="cc0-1.0")
    datasets.info.DatasetInfosDict({"default": info}).to_dataset_card_data(card)
    (tmp_path / "in/README.md").write_text(f"---\n{card.to_yaml()}\n---\n# Puzzles\n")
    return tmp_path / "in"


def test_a_repository(repository, tmp_path):
    keep(repository, f"{tmp_path}/out/")
    copy, whole = load(tmp_path / "out"), load(repository)
    assert_filtered(copy["train"], whole["train"])
    assert_filtered(copy["test"], whole["test"], PASSES[:3])
    assert "num_examples: 12" in (repository / "README.md").read_text()
    assert re.search("cc0-1.0.*# Puzzles", (tmp_path / "out/README.md").read_text(), re.DOTALL)


def test_saved_splits_keep_no_stale_count(repository, tmp_path):
    load(repository).save_to_disk(tmp_path / "saved")
    copy = datasets.load_from_disk(keep(tmp_path / "saved", f"{tmp_path}/out/"))
    assert {name: part["id"][:] for name, part in copy.items()} == {"train": IDS, "test": [0, 2]}
    for folder, has_counts in [("saved", True), ("out", False)]:
        info = json.loads((tmp_path / folder / "train/dataset_info.json").read_text())
        assert ("splits" in info, "features" in info) == (has_counts, True)


@pytest.mark.parametrize("count", [9, 81, 82])
def test_ids_stay_aligned_though_they_have_the_length_of_a_board(count, tmp_path):
    puzzles = np.array([numbers(PUZZLES[row % 3]) for row in range(count)])
    np.savez(tmp_path / "in.npz", puzzles=puzzles, id=np.arange(count), fold=np.arange(count) % 5)
    copy = np.load(keep(tmp_path / "in.npz", tmp_path / "out.npz"))
    ids = [row for row in range(count) if row % 3 != 1]
    assert (copy["id"].tolist(), copy["fold"].tolist()) == (ids, [row % 5 for row in ids])
    np.testing.assert_array_equal(copy["puzzles"], puzzles[ids])
