"""Whether puzzles have exactly one solution."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from conftest import CLASH, PUZZLE, SOLUTION, numbers

import sudoku_check as sc

SEVERAL = SOLUTION.replace("1", ".").replace("2", ".")
BOARDS = [PUZZLE, SEVERAL, "531" + PUZZLE[3:], CLASH, ":" + PUZZLE[1:], SOLUTION, "." * 81]
COUNTS = [1, 2, 0, 0, -1, 1, 2]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    "form", [list, pl.Series, pd.Series, lambda boards: np.array(list(map(numbers, boards)))]
)
def test_counts(form, threads):
    counts = sc.solutions_batch(form(BOARDS * 500), threads=threads)
    assert (counts.tolist(), counts.dtype) == (COUNTS * 500, np.int8)


def test_tokens_and_nothing():
    tokens = np.array(list(map(numbers, BOARDS)), "u1") + 1
    assert sc.solutions_batch(tokens, offset=1).tolist() == COUNTS
    assert sc.solutions_batch([]).tolist() == []


@pytest.mark.parametrize("name", ["in.npy", "in.parquet", "in.arrow"])
def test_files(name, tmp_path):
    boards = np.array([numbers(board) for board in BOARDS[:4]], "u1")
    frame = pl.DataFrame({"puzzle": boards})
    np.save(tmp_path / "in.npy", boards)
    frame.write_parquet(tmp_path / "in.parquet")
    frame.write_ipc(tmp_path / "in.arrow")
    report = sc.check_file(tmp_path / name, unique=True)
    assert report.passed.tolist() == [True, False, False, False]
    kinds = [problem["type"] for problem in report.problems]
    assert kinds == ["several_solutions", "no_solution", "invalid"]
    assert [sc.Reason[kind.upper()] for kind in kinds[:2]] == [8, 7]
