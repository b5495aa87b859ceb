"""Does this 9x9 Sudoku board repeat a digit in a row, a column or a box?

A valid board need not be solvable. `solutions_batch` says whether it has exactly one solution.
"""

from enum import IntEnum
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._files import Report, check_file
from ._native import find_board, is_valid_sudoku
from ._sources import Size as _Size
from ._sources import source as _source
from ._sources import warn_of_prose as _warn_of_prose
from ._sources import warn_of_size as _warn_of_size
from ._sources import warn_of_tokens as _warn_of_tokens
from ._sources import warn_of_unread as _warn_of_unread

__all__ = [
    "Conflict",
    "Reason",
    "Report",
    "Scores",
    "Verdict",
    "check_batch",
    "check_file",
    "conflicts",
    "duplicates_batch",
    "find_board",
    "is_valid_batch",
    "is_valid_sudoku",
    "score_batch",
    "solutions_batch",
    "solves_batch",
]

__version__ = _native.VERSION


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


class Reason(IntEnum):
    """Why a record fails: the first of these that holds, for its puzzle and then for its answer."""

    NONE = 0
    MISSING = 1
    MALFORMED = 2
    CONFLICT = 3
    INCOMPLETE = 4
    CLUE_CHANGED = 5
    DUPLICATE = 6
    NO_SOLUTION = 7
    SEVERAL_SOLUTIONS = 8


class _Counts(NamedTuple):
    passed: NDArray[np.bool_]
    reason: NDArray[np.uint8]
    """A `Reason`."""
    conflicts: NDArray[np.signedinteger[Any]]
    """How many of the rows, columns and boxes repeat a digit."""
    blanks: NDArray[np.signedinteger[Any]]
    clues_changed: NDArray[np.signedinteger[Any]]
    """Clues that the answer changes or leaves blank."""


class Scores(_Counts):
    """Five arrays, with one item for each answer.

    The counts are -1 where either board is missing or malformed. They are int8, or int16 if a size
    is over 9.
    """

    cells_right: NDArray[np.signedinteger[Any]] | None = None
    """With `keys`, how many of the puzzle's blanks the answer fills in as its key does.

    It is 0 for a reply with no board, and -1 if the puzzle or the key is missing or malformed.
    """


def conflicts(board: object, *, offset: int = 0) -> list[Conflict]:
    """What clashes where: in rows first, then columns, then boxes.

    It takes what `is_valid_sudoku` does, and raises the same errors. `offset` is as in
    `check_batch`.
    """
    _warn_of_tokens(board, offset, depth=3)
    return [Conflict(*found) for found in _native.conflicts(board, offset)]


def check_batch(
    boards: object, *, size: _Size = None, offset: int = 0, threads: int | None = None
) -> NDArray[np.uint8]:
    """The `Verdict` on each board. A malformed or null board is a verdict, not an exception.

    Args:
        boards: An array shaped (N, 81) or (N, 9, 9), or anything that NumPy can view as one; a
            list of boards; or a column of pandas, Polars, PyArrow or `datasets`.
        size: For boards that are not 9x9: a side such as 4, a box such as "3x2", or a list of
            those. An array is then shaped (N, side * side) or (N, side, side).
        offset: Subtracted from numbers, as for tokens in which 1 is a blank and 2-10 the digits.
        threads: The most threads to use. By default, one for each core.

    Raises:
        ValueError: If the shape is wrong, as it is for a single board.
        TypeError: If it is no collection of numbers or strings.
    """
    source = _source(boards, offset, size)
    check = _native.check if _is_classic(size) else _native.check_any_size
    verdicts = check(source, _checked(threads))
    _warn_of_prose(source)
    _warn_of_size(source)
    return verdicts


def is_valid_batch(
    boards: object, *, size: _Size = None, offset: int = 0, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each board is well formed and repeats no digit. Arguments are as in `check_batch`."""
    source = _source(boards, offset, size)
    check = _native.check if _is_classic(size) else _native.check_any_size
    verdicts = check(source, _checked(threads))
    _warn_of_prose(source)
    _warn_of_size(source)
    return verdicts <= Verdict.SOLVED.value


def solutions_batch(
    boards: object, *, offset: int = 0, threads: int | None = None
) -> NDArray[np.int8]:
    """How many solutions each puzzle has: 0, 1, or 2 for several. It is -1 for a malformed one.

    A puzzle that repeats a digit has none. Arguments are as in `check_batch`.
    """
    source = _source(boards, offset)
    counts = _native.count_solutions(source, _checked(threads))
    _warn_of_prose(source)
    return counts


def solves_batch(
    puzzles: object,
    solutions: object,
    *,
    size: _Size = None,
    offset: int = 0,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Whether each solution is complete, is valid and keeps the clues of its puzzle.

    Arguments are as in `check_batch`. The two may be of different kinds, but must be equally long.
    """
    sources = _source(puzzles, offset, size), _source(solutions, offset, size)
    if _is_classic(size):
        are_solved = _native.solves(*sources, _checked(threads))
    else:
        are_solved = _native.score_any_size(*sources, False, _checked(threads)) == 0
    _warn_of_prose(*sources)
    _warn_of_size(sources[0])
    return are_solved


def score_batch(
    puzzles: object,
    answers: object,
    *,
    keys: object = None,
    size: _Size = None,
    offset: int = 0,
    threads: int | None = None,
) -> Scores:
    """Judges each answer by the rules and the clues, and counts what is wrong with it.

    It takes all that `solves_batch` does, and prompts and replies too: see `find_board`. Either
    side may be conversations: lists of `{"role": ..., "content": ...}`, as TRL passes them. An
    answer may be the response of an API too. It warns if a puzzle cannot be read.

    With `keys`, which are the right answers, the result has `cells_right` too.

    Raises:
        TypeError: If an item has a structure that is not known. Text with no board is `MISSING`.
    """
    prompts = _source(puzzles, offset, size, takes_conversations=True)
    replies = _source(answers, offset, size, takes_conversations=True)
    numbers: NDArray[np.signedinteger[Any]]
    if _is_classic(size):
        numbers = (
            _native.score(prompts, replies, _checked(threads)).astype("<u4", copy=False).view("i1")
        )
    else:
        packed = _native.score_any_size(prompts, replies, True, _checked(threads))
        numbers = packed.astype("<u8", copy=False).view("<i2")
    _warn_of_size(prompts)
    _warn_of_unread(prompts)

    count_type: type[np.signedinteger[Any]] = np.int16 if max(_native.sides(size)) > 9 else np.int8
    reason = numbers[::4].astype(np.uint8)
    counts = (numbers[start::4].astype(count_type) for start in (1, 2, 3))
    scores = Scores(reason == Reason.NONE.value, reason, *counts)
    if keys is not None:
        known = _source(keys, offset, size, takes_conversations=True)
        right = _native.cells_right(prompts, replies, known, _checked(threads))
        scores.cells_right = right.astype(count_type)
    return scores


def duplicates_batch(
    boards: object, *, against: object = None, symmetric: bool = False
) -> NDArray[np.int64]:
    """For each board, the index of its first match, or -1. A malformed board matches none.

    Args:
        boards: As in `check_batch`.
        against: Where matches are sought. By default, among the earlier `boards`.
        symmetric: Whether a board also matches a copy that is relabelled or transposed, or has its
            bands, its stacks or the lines within them permuted.
    """
    source = _source(boards, 0)
    known = None if against is None else _source(against, 0)
    firsts = _native.duplicates(source, known, bool(symmetric))
    _warn_of_prose(source, known)
    return firsts


def _is_classic(size: _Size) -> bool:
    return _native.sides(size) == [9]


def _checked(threads: int | None) -> int | None:
    if threads is not None and threads < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    return threads
