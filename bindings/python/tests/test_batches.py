import multiprocessing
import signal
import subprocess
import sys
import threading

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import CLASH, PUZZLE, SOLUTION, numbers

from sudoku_check import Verdict, check_batch, is_valid_batch, solves_batch


@pytest.fixture(scope="module")
def array(texts):
    return np.array([numbers(text) for text in texts], dtype=np.uint8)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(
    "dtype", ["u1", "u2", "u4", "u8", "i1", "i2", "i4", "i8", "f2", "f4", "f8", "g"]
)
def test_every_type_order_and_stride(array, expected, dtype, order):
    boards = array.astype(order + dtype)
    unaligned = np.frombuffer(b"\0" + boards.tobytes(), boards.dtype, offset=1).reshape(-1, 81)
    for view in (
        boards,
        unaligned,
        boards.reshape(-1, 9, 9),
        boards.reshape(-1, 9, 9).transpose(0, 2, 1),
        np.asfortranarray(boards),
        boards[:, ::-1],
        np.hstack([boards, boards])[:, 81:],
    ):
        assert check_batch(view).tolist() == expected
    assert check_batch(boards[::-3]).tolist() == expected[::-3]
    assert check_batch(np.broadcast_to(boards[0], (40, 81))).tolist() == [expected[0]] * 40
    assert check_batch((array + 1).astype(boards.dtype), offset=1).tolist() == expected


@pytest.mark.parametrize("value", [257, -1, -255, 2**32 + 1, 2.5, np.nan, np.inf])
def test_values_never_wrap(value):
    assert check_batch(np.array([[0] * 80 + [value]]))[0] == Verdict.MALFORMED
    assert check_batch(np.zeros((1, 81), np.uint8), offset=1)[0] == Verdict.MALFORMED


def in_chunks(items, kind):
    return pa.chunked_array([items[:7], [], items[7:1500], items[1500:]], kind)


COLUMNS = [
    list,
    tuple,
    lambda items: np.array(items, dtype=object),
    pd.Series,
    lambda items: pd.Series(items, dtype=object, index=range(len(items), 0, -1)),
    lambda items: pd.Series(items, dtype="string[python]"),
    lambda items: pd.Series(items, dtype="string[pyarrow]"),
    lambda items: pd.Series(items, dtype="category"),
    pl.Series,
    lambda items: pl.concat([pl.Series(items[:9]), pl.Series(items[9:])], rechunk=False),
    pa.array,
    lambda items: pa.array(items).dictionary_encode(),
    lambda items: in_chunks(items, pa.string()).dictionary_encode(),
    lambda items: pl.Series(items, dtype=pl.Categorical),
    lambda items: pa.array([CLASH, None, "", *items, CLASH])[3:-1],
    lambda items: pa.array([None, *items], pa.string_view())[1:],
    lambda items: in_chunks(items, pa.large_string()),
    lambda items: in_chunks(items, pa.string_view()),
    lambda items: in_chunks(items, pa.binary()),
]


@pytest.mark.parametrize("column", COLUMNS)
def test_string_columns(column, texts, expected, array):
    assert check_batch(column(texts)).tolist() == expected
    damaged = [*texts, None, "", "123", PUZZLE + "1", "é" * 40 + "1", PUZZLE]
    assert check_batch(column(damaged)).tolist() == [*expected, 3, 3, 3, 3, 3, 0]
    assert solves_batch(array, column(texts)).tolist() == [verdict == 1 for verdict in expected]


def test_a_null_in_a_categorical_from_parquet(tmp_path):
    pd.DataFrame({"answer": pd.Categorical([SOLUTION, None])}).to_parquet(tmp_path / "a")
    column = pq.read_table(tmp_path / "a")["answer"]
    assert solves_batch([PUZZLE] * 2, column).tolist() == [True, False]


@pytest.mark.parametrize("column", [list, pa.array])
def test_strings_are_read_as_the_command_reads_them(column):
    nine_rows = "\n".join(" ".join(CLASH[start : start + 9]) for start in range(0, 81, 9))
    boards = [
        PUZZLE + "\n",
        nine_rows,
        str(numbers(SOLUTION)),
        f"{PUZZLE} {PUZZLE}",
        f"It is {PUZZLE}",
    ]
    with pytest.warns(UserWarning, match="find_board"):
        assert check_batch(column(boards)).tolist() == [0, 2, 1, 3, 3]
    marked = PUZZLE.replace(".", "x")
    assert check_batch(column([marked, marked, PUZZLE])).tolist() == [0, 0, 0]
    assert check_batch(column([marked, PUZZLE, PUZZLE])).tolist() == [3, 0, 0]


def test_a_huge_broadcast_array_is_a_memory_error():
    with pytest.raises(MemoryError):
        check_batch(np.broadcast_to(np.uint8(0), (2**56, 81)))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a timer signal")
def test_a_signal_is_answered_in_the_middle_of_a_batch():
    """Its handler runs again and again, where it would run once if it waited for the end."""
    calls = []

    def interrupt(*_):
        calls.append(1)
        if len(calls) == 3:
            raise KeyboardInterrupt

    usual = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
    try:
        with pytest.raises(KeyboardInterrupt):
            check_batch(np.broadcast_to(np.float16(0), (100_000_000, 81)))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)


def test_what_numpy_can_view(array, texts, expected):
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            return array

    for boards in (
        Tensor(),
        memoryview(array),
        pd.DataFrame(array),
        array.tolist(),
        list(array.reshape(-1, 9, 9)),
        pa.array(array.tolist()),
        np.array(texts),
        np.array(texts, dtype="S"),
        np.array([list(text) for text in texts]),
    ):
        assert is_valid_batch(boards).tolist() == [verdict < 2 for verdict in expected]


def test_nothing_and_only_nulls():
    for boards in ([], np.zeros((0, 81)), pa.array([], pa.string()), pl.Series([], dtype=str)):
        assert is_valid_batch(boards).dtype == bool
        assert len(check_batch(boards)) == 0
    for boards in ([None], pa.nulls(1), pa.array([None], pa.string()), pd.Series([pd.NA])):
        assert check_batch(boards).tolist() == [3]


@pytest.mark.parametrize(
    "boards",
    [
        np.zeros((9, 9)),
        np.zeros(81),
        np.zeros((3, 80)),
        np.zeros((3, 2, 9, 8)),
        [["."] * 9] * 9,
        ["." * 9] * 9,
        list(PUZZLE),
        numbers(PUZZLE),
        [[1, 2], [3, 4]],
        pa.array([1, 2]),
    ],
)
def test_a_wrong_shape(boards):
    with pytest.raises(ValueError, match=r"expected \(N, 81\)"):
        is_valid_batch(boards)


@pytest.mark.parametrize(
    "boards",
    [PUZZLE, None, {}, np.zeros((1, 81), bool), np.ma.masked_equal(np.zeros((1, 81)), 0)],
)
def test_a_wrong_type(boards):
    with pytest.raises(TypeError):
        is_valid_batch(boards)


def test_scoring():
    answers = [SOLUTION, SOLUTION[::-1], PUZZLE, SOLUTION[:-1] + "1", None, SOLUTION]
    puzzles = [PUZZLE] * 5 + [None]
    assert solves_batch(puzzles, answers).tolist() == [True] + [False] * 5
    with pytest.raises(ValueError, match="6 puzzles, but 5 solutions"):
        solves_batch(puzzles, answers[1:])


def test_threads(array, expected):
    many = np.tile(array, (60, 1))
    for threads in (None, 1, 3):
        assert check_batch(many, threads=threads).tolist() == expected * 60
    with pytest.raises(ValueError, match="threads"):
        check_batch(many, threads=0)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_worker(array, expected):
    many = np.tile(array, (60, 1))
    check_batch(many)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(check_batch, (many,)).get(60).tolist() == expected * 60


def test_the_gil_is_released(array):
    """With no switch between threads forced, only a release lets this one run meanwhile."""
    many, events = np.broadcast_to(array[0], (20_000_000, 81)), []
    worker = threading.Thread(target=lambda: events.append(len(check_batch(many, threads=1))))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        events.append("meanwhile")
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["meanwhile", len(many)]


def test_only_numpy_is_imported():
    script = "import sys, sudoku_check; print({'pandas', 'polars', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
