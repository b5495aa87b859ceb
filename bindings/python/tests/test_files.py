import json
import os
import pickle
import pty
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import CLASH, PUZZLE, SOLUTION

import sudoku_check as sc

COMMAND = Path(sys.executable).with_name("sudoku-check")


@pytest.fixture
def pairs(tmp_path):
    path = tmp_path / "pairs.csv"
    path.write_text(f"a,b\n{PUZZLE},{SOLUTION}\n{CLASH},{SOLUTION}\n{PUZZLE},{SOLUTION}\n")
    return path


def test_the_report_is_that_of_the_command(pairs):
    run = subprocess.run([COMMAND, "--json", "--duplicates", pairs], capture_output=True)
    *problems, summary = map(json.loads, run.stdout.splitlines())
    report = sc.check_file(pairs, duplicates=True)
    assert (report.problems, report.summary, run.returncode) == (problems, summary, 1)
    assert report.passed.tolist() == [True, False, False]


def test_options_are_the_flags(pairs):
    assert sc.check_file(pairs, column="b").passed.all()
    assert sc.check_file(pairs, puzzle="a", answer=["b"]).summary["answers"][0]["right"] == 2
    assert not sc.check_file(pairs, against=pairs, symmetric=True).passed.any()
    with pytest.raises(TypeError, match="no option"):
        sc.check_file(pairs, colum="b")
    with pytest.raises(ValueError, match="--threads"):
        sc.check_file(pairs, threads=0)


def test_what_was_not_read_is_an_exception(pairs, tmp_path):
    with pytest.raises(FileNotFoundError):
        sc.check_file(pairs, tmp_path / "absent")
    (tmp_path / "words").write_text("Nothing.")
    with pytest.raises(ValueError, match="words: no 9x9 board"):
        sc.check_file(pairs, tmp_path / "words")


def test_functions_and_results_can_be_pickled(pairs):
    for name in sc.__all__:
        assert pickle.loads(pickle.dumps(getattr(sc, name))) is getattr(sc, name)
    for result in (sc.check_file(pairs), sc.score_batch([PUZZLE], [CLASH]), sc.conflicts(CLASH)):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_the_version():
    printed = subprocess.check_output([COMMAND, "--version"], text=True)
    assert printed.split()[1] == sc.__version__ == version("sudoku-check")


def test_on_a_terminal_the_command_says_that_it_waits():
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{SOLUTION}\n\x04".encode())
    run = subprocess.run([COMMAND], stdin=terminal, capture_output=True, text=True, timeout=60)
    assert ("waiting for boards" in run.stderr, "solved" in run.stdout) == (True, True)


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("kind", [pa.uint8(), pa.int64()])
@pytest.mark.parametrize("has_dictionary", [True, False])
def test_lists_that_are_even_only_on_average(tmp_path, version, kind, has_dictionary):
    board = [int(cell) for cell in SOLUTION]
    boards = [board] * 9000
    boards[10] = [1] * 81
    # Each later row group has as many values as if all its lists were boards.
    boards[4500], boards[4600], boards[8000] = [*board, 0], board[:-1], [10, None, *board[2:]]
    table = pa.table({"note": ["a"] * 9000, "puzzle": pa.array(boards, pa.list_(kind))})
    pq.write_table(
        table.append_column("more", table["note"]),
        path := tmp_path / "lists.parquet",
        row_group_size=3000,
        data_page_size=2000,
        data_page_version=version,
        use_dictionary=has_dictionary,
    )
    assert np.flatnonzero(~sc.check_file(path).passed).tolist() == [10, 4500, 4600, 8000]
