"""Best times of contenders that take turns. Prints group, name and nanoseconds a board."""

import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sudoku import Sudoku

import sudoku_check

BOARDS = 1_000_000
BLOCK = 8192
GRID = re.compile(r"(?:(?:\d ){8}\d\s*){9}")
CELLS = np.arange(81).reshape(9, 9)
UNITS = [
    *CELLS.tolist(),
    *CELLS.T.tolist(),
    *CELLS.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9).tolist(),
]


def valid_boards(count: int) -> NDArray[np.uint8]:
    """Distinct boards of 30 clues."""
    rng, cell = np.random.default_rng(81), np.arange(81)
    digits = rng.permuted(np.tile(np.arange(1, 10, dtype=np.uint8), (count, 1)), axis=1)
    clues = rng.permuted(np.tile(cell < 30, (count, 1)), axis=1)
    return np.ascontiguousarray(digits[:, (cell // 9 * 3 + cell // 27 + cell) % 9] * clues)


def hash_sets(board: list[list[str]]) -> bool:
    rows: list[set[str]] = [set() for _ in range(9)]
    columns: list[set[str]] = [set() for _ in range(9)]
    boxes: list[set[str]] = [set() for _ in range(9)]
    for row, cells in enumerate(board):
        for column, digit in enumerate(cells):
            if digit == ".":
                continue
            box = boxes[row // 3 * 3 + column // 3]
            if digit in rows[row] or digit in columns[column] or digit in box:
                return False
            rows[row].add(digit)
            columns[column].add(digit)
            box.add(digit)
    return True


def tuned_numpy(boards: NDArray[Any]) -> NDArray[np.bool_]:
    """Transposed bit masks, in blocks that stay in cache. A union equals a sum if none repeats."""
    valid = np.empty(len(boards), bool)
    for start in range(0, len(boards), BLOCK):
        cells = boards[start : start + BLOCK].astype(np.uint8, copy=False).T.copy()
        bits = (np.left_shift(1, cells, dtype=np.uint16) >> 1).reshape(3, 3, 3, 3, -1)
        thirds = np.bitwise_or.reduce(bits, axis=3)
        units = [
            np.bitwise_or.reduce(thirds, axis=2),
            np.bitwise_or.reduce(thirds, axis=1),
            np.bitwise_or.reduce(bits, axis=(0, 1)),
        ]
        total = bits.reshape(81, -1).sum(axis=0, dtype=np.uint16)
        sums = [unit.reshape(9, -1).sum(axis=0, dtype=np.uint16) == total for unit in units]
        valid[start : start + BLOCK] = sums[0] & sums[1] & sums[2] & (cells.max(axis=0) <= 9)
    return valid


def race(group: str, count: int, contenders: dict[str, Callable[[], Any]]) -> None:
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(9):
        for name, run in contenders.items():
            start = time.perf_counter_ns()
            answers = run()
            best[name] = min(best[name], (time.perf_counter_ns() - start) / count)
            assert np.all(answers), name
    for name, nanoseconds in best.items():
        print(f"{group}\t{name}\t{nanoseconds:.2f}")


def race_arrays(group: str, boards: NDArray[Any], **more: Callable[[], Any]) -> None:
    contenders = {
        "tuned NumPy": lambda: tuned_numpy(boards),
        "is_valid_batch": lambda: sudoku_check.is_valid_batch(boards),
        "is_valid_batch, one thread": lambda: sudoku_check.is_valid_batch(boards, threads=1),
    }
    race(group, len(boards), contenders | more)


def sorting_numpy(boards: NDArray[np.uint8], width: int) -> NDArray[np.bool_]:
    """The usual check of any size: sort each row, column and box, and compare neighbours."""
    side = width * width
    boxes = boards.reshape(-1, width, width, width, width).swapaxes(2, 3).reshape(-1, side, side)
    valid = np.asarray((boards <= side).all(axis=(1, 2)))
    for units in (boards, boards.swapaxes(1, 2), boxes):
        ordered = np.sort(units, axis=2)
        repeats = (ordered[..., 1:] == ordered[..., :-1]) & (ordered[..., 1:] > 0)
        valid &= ~repeats.any(axis=(1, 2))
    return valid


def masking_numpy(boards: NDArray[np.uint8], width: int) -> NDArray[np.bool_]:
    """As `tuned_numpy`, for square boxes of any width."""
    side, valid = width * width, np.empty(len(boards), bool)
    for start in range(0, len(boards), BLOCK):
        cells = boards[start : start + BLOCK].reshape(-1, side * side).T.copy()
        bits = (np.left_shift(1, cells, dtype=np.uint32) >> 1).reshape(*[width] * 4, -1)
        total = bits.reshape(side * side, -1).sum(axis=0, dtype=np.uint32)
        are_valid = cells.max(axis=0) <= side
        for axes in ((2, 3), (0, 1), (1, 3)):
            unions = np.bitwise_or.reduce(bits, axis=axes).reshape(side, -1)
            are_valid &= unions.sum(axis=0, dtype=np.uint32) == total
        valid[start : start + BLOCK] = are_valid
    return valid


def race_size(width: int, count: int) -> None:
    side, rng = width * width, np.random.default_rng(81)
    row, column = np.indices((side, side))
    digits = rng.permuted(np.tile(np.arange(1, side + 1, dtype=np.uint8), (count, 1)), axis=1)
    full = digits[:, (row * width + row // width + column) % side]
    boards = np.ascontiguousarray(full * rng.integers(0, 2, full.shape, np.uint8))
    contenders = {
        "plain NumPy": lambda: sorting_numpy(boards, width),
        "tuned NumPy": lambda: masking_numpy(boards, width),
        "is_valid_batch": lambda: sudoku_check.is_valid_batch(boards, size=side),
    }
    race(f"{count:,} boards of {side}x{side}", count, contenders)


def regex_and_sets(prompt: str, reply: str) -> bool:
    """What a reward function does without this package."""
    tagged = re.findall(r"<answer>(.*?)(?:</answer>|$)", reply, re.DOTALL)
    puzzle, answer = (GRID.findall(text)[-1].split() for text in (prompt, (tagged or [reply])[-1]))
    units = [[answer[cell] for cell in unit if answer[cell] != "0"] for unit in UNITS]
    repeats = sum(len(set(unit)) < len(unit) for unit in units)
    changed = sum(clue not in ("0", digit) for clue, digit in zip(puzzle, answer, strict=True))
    return not (repeats or changed or "0" in answer)


def race_scores(puzzles: NDArray[np.uint8]) -> None:
    cells = np.arange(81)
    solutions = np.tile(
        ((cells // 9 * 3 + cells // 27 + cells) % 9 + 1).astype(np.uint8), (len(puzzles), 1)
    )
    puzzles, wrong = solutions * (puzzles > 0), solutions.copy()
    wrong[:, 40] = wrong[:, 41]
    contenders = {
        "solves_batch": lambda: sudoku_check.solves_batch(puzzles, solutions),
        "score_batch": lambda: sudoku_check.score_batch(puzzles, solutions).passed,
        "score_batch, all wrong": lambda: sudoku_check.score_batch(puzzles, wrong).conflicts,
    }
    race("a million `uint8` pairs", len(puzzles), contenders)

    def grid(board: NDArray[np.uint8]) -> str:
        return "\n".join(" ".join(map(str, row)) for row in board.reshape(9, 9))

    prompts = [f"Solve this:\n{grid(puzzle)}" for puzzle in puzzles[:2000]]
    thought = "Row 4 lacks 2, 5 and 9, but column 7 has a 5 already, so that cell must be 2.\n" * 22
    for label, ending in (("in tags", "<answer>\n{}\n</answer>"), ("bare", "So:\n{}")):
        replies = [f"{prompt}\n{thought}{ending.format(grid(solutions[0]))}" for prompt in prompts]
        readers: dict[str, Callable[[], Any]] = {
            "regular expressions and sets": partial(
                lambda *lists: [*map(regex_and_sets, *lists)], prompts, replies
            ),
            "score_batch": partial(
                lambda *lists: sudoku_check.score_batch(*lists).passed, prompts, replies
            ),
        }
        race(f"replies of 2 KB, {label}", len(prompts), readers)


def main() -> None:
    boards = valid_boards(BOARDS)
    spoilt = boards[:1000].copy()
    spoilt[:, 40] = 5
    assert (tuned_numpy(spoilt) == sudoku_check.is_valid_batch(spoilt)).all()

    strings = pa.array((boards + ord("0")).view("S81").ravel()).cast(pa.string())
    arrow = {"is_valid_batch, as Arrow strings": lambda: sudoku_check.is_valid_batch(strings)}
    race_arrays("a million `uint8` boards", boards, **arrow)
    race_arrays("a million `int64` boards", boards.astype(np.int64))

    race_size(2, BOARDS)
    race_size(4, BOARDS // 50)
    race_scores(boards)

    numbers = boards[:5000].reshape(-1, 9, 9).tolist()
    lists = [[[".123456789"[cell] for cell in row] for row in board] for board in numbers]
    contenders = {
        "hash sets": lambda: [hash_sets(board) for board in lists],
        "py-sudoku": lambda: [Sudoku(3, 3, board=board).validate() for board in numbers],
        "is_valid_sudoku": lambda: [sudoku_check.is_valid_sudoku(board) for board in lists],
    }
    race("one list of lists", len(lists), contenders)


if __name__ == "__main__":
    main()
