import pickle

import numpy as np
import pandas as pd
import pytest
from conftest import PUZZLE, SOLUTION, numbers

import sudoku_check as sc

UNFINISHED = SOLUTION[:2] + "00" + SOLUTION[4:]
ANSWERS = [SOLUTION, UNFINISHED, SOLUTION, PUZZLE]
TAGS = {
    "strings": (["b", "a", "a", "b"], ["a", "b"]),
    "whole numbers": (np.array([10, -9, -9, 10], ">i2"), ["-9", "10"]),
    "fractions": (np.array([2.5, 0.1, 0.1, 2.5], "f4"), ["0.1", "2.5"]),
}


def write(path, tags):
    if path.suffix == ".npz":
        boards = {"puzzle": [PUZZLE] * 4, "solution": [SOLUTION] * 4, "prediction": ANSWERS}
        np.savez(path, tag=tags, **{name: [*map(numbers, own)] for name, own in boards.items()})
        return
    tags = np.asarray(tags)
    frame = pd.DataFrame({"puzzle": PUZZLE, "solution": SOLUTION, "prediction": ANSWERS})
    frame["tag"] = tags.astype(tags.dtype.newbyteorder("="))
    {".parquet": frame.to_parquet, ".arrow": frame.to_feather, ".csv": frame.to_csv}[path.suffix](
        path
    )


@pytest.mark.parametrize("suffix", [".parquet", ".arrow", ".npz", ".csv"])
@pytest.mark.parametrize("kind", TAGS)
@pytest.mark.parametrize("named", [{}, {"puzzle": "puzzle", "answer": "prediction"}])
def test_groups_and_cells_in_files(tmp_path, suffix, kind, named):
    tags, values = TAGS[kind]
    write(path := tmp_path / f"data{suffix}", tags)
    groups = sc.check_file(path, by="tag", key="solution", **named).summary["groups"]
    assert [(group["value"], group["passed"]) for group in groups] == [(v, 1) for v in values]
    scores = [own for group in groups for own in group["answers"] if own["field"] == "prediction"]
    assert [(own["cells"], own["cells_right"]) for own in scores] == [(102, 100), (102, 51)]


def test_cells_right():
    puzzles, keys = [PUZZLE] * 4 + [None], [SOLUTION] * 3 + [None, SOLUTION]
    scores = sc.score_batch(puzzles, [SOLUTION, UNFINISHED, "No.", SOLUTION, SOLUTION], keys=keys)
    assert len(scores) == 5
    assert pickle.loads(pickle.dumps(scores)).cells_right.tolist() == [51, 49, 0, -1, -1]
    assert sc.score_batch(puzzles, keys).cells_right is None
    with pytest.raises(ValueError, match="1 keys"):
        sc.score_batch(puzzles, keys, keys=[SOLUTION])
