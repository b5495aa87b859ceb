import json
import os
import pickle
import pty
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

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
