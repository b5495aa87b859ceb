"""Does this 9x9 Sudoku board repeat a digit in a row, a column or a box?

That is the only question asked: a valid board need not be solvable.
"""

from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import is_valid_sudoku
from ._sources import source as _source

__all__ = [
    "Conflict",
    "Verdict",
    "check_batch",
    "conflicts",
    "is_valid_batch",
    "is_valid_sudoku",
    "solves_batch",
]


class Verdict(IntEnum):
    """What a board is. The first two are valid, and MALFORMED outranks CONFLICT."""

    PARTIAL = 0
    SOLVED = 1
    CONFLICT = 2
    MALFORMED = 3


class Conflict(NamedTuple):
    """A digit that is twice in one unit. Numbers count from 0, and each cell is (row, column)."""

    digit: int
    unit: Literal["row", "column", "box"]
    unit_index: int
    cells: tuple[tuple[int, int], tuple[int, int]]


def conflicts(board: object) -> list[Conflict]:
    """What clashes where: in rows first, then columns, then boxes.

    It takes what `is_valid_sudoku` does, and raises the same errors.
    """
    return [Conflict(*found) for found in _native.conflicts(board)]


def check_batch(
    boards: object, *, offset: int = 0, threads: int | None = None
) -> NDArray[np.uint8]:
    """The `Verdict` on each board. A malformed or null board is a verdict, not an exception.

    Args:
        boards: An array shaped (N, 81) or (N, 9, 9), or anything that NumPy can view as one; a
            list of boards; or a string column of pandas, Polars or PyArrow.
        offset: Subtracted from numbers, as for tokens in which 1 is a blank and 2-10 the digits.
        threads: The most threads to use. By default, one for each core.

    Raises:
        ValueError: If the shape is wrong, as it is for a single board.
        TypeError: If it is no collection of numbers or strings.
    """
    return _native.check(_source(boards, offset), _checked(threads))


def is_valid_batch(
    boards: object, *, offset: int = 0, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each board is well formed and repeats no digit. Arguments are as in `check_batch`."""
    return check_batch(boards, offset=offset, threads=threads) <= Verdict.SOLVED.value


def solves_batch(
    puzzles: object, solutions: object, *, offset: int = 0, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each solution is complete, is valid and keeps the clues of its puzzle.

    Arguments are as in `check_batch`. The two may be of different kinds, but must be equally long.
    """
    return _native.solves(_source(puzzles, offset), _source(solutions, offset), _checked(threads))


def _checked(threads: int | None) -> int | None:
    if threads is not None and threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads
