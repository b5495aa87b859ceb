import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import PUZZLE, SOLUTION

import sudoku_check as sc

FOUR, FOUR_SOLVED = "3.141.3243..214.", "3214143243212143"
BOXES = {4: (2, 2), 6: (2, 3), "3x2": (3, 2), 8: (2, 4), 12: (3, 4), 16: (4, 4), 25: (5, 5)}


def solved(rows, columns):
    side = rows * columns
    row, column = np.indices((side, side))
    return (row * columns + row // rows + column) % side + 1


@pytest.mark.parametrize("size", BOXES)
@pytest.mark.parametrize("kind", ["u1", "i1", ">i2", "i8", "f4"])
def test_arrays_of_every_size(size, kind):
    boards = np.stack([solved(*BOXES[size])] * 4).astype(kind)
    boards[1, -1, -1], boards[2, 0, 1], boards[3, 1, 0] = 0, 1, len(boards[0]) + 1
    for form in (boards, boards.reshape(4, -1), np.asfortranarray(boards), boards.tolist()):
        assert sc.check_batch(form, size=size).tolist() == [1, 0, 2, 3]
    assert sc.is_valid_batch(boards + 1, size=size, offset=1).tolist() == [True, True, False, False]
    assert [sc.is_valid_sudoku(board, size=size) for board in boards[:3]] == [True, True, False]
    puzzles = boards[[1, 1, 1, 1]]
    assert sc.solves_batch(puzzles, boards, size=size).tolist() == [True, False, False, False]


def test_counts_are_wider_above_nine():
    full = solved(5, 5)[None]
    scores = sc.score_batch(full, full * 0, size=25)
    assert (scores.blanks.dtype, scores.blanks[0], scores.clues_changed[0]) == ("i2", 625, 625)
    assert sc.score_batch([FOUR], ["no idea"], size=4).blanks.dtype == "i1"


def test_prompts_of_several_sizes():
    prompts = [f"Solve this 4x4 Sudoku: {FOUR}", f"Solve {PUZZLE}", f"Solve {FOUR}", FOUR]
    replies = [f"<answer>{FOUR_SOLVED}</answer>", f"It is {SOLUTION}", SOLUTION, "No."]
    for form in (list, pa.array):
        scores = sc.score_batch(form(prompts), form(replies), size=[4, 9])
        assert scores.reason.tolist() == [0, 0, sc.Reason.MALFORMED, sc.Reason.MISSING]
        assert scores.conflicts.tolist() == [0, 0, -1, -1]


def test_a_board_is_found_with_letters_for_large_digits():
    text = "\n".join(" ".join(map(str, row)) for row in solved(3, 4))
    assert sc.find_board(f"So:\n{text}", size=12)[:16] == "123456789ABC5678"


def test_without_a_size_it_is_named():
    with pytest.raises(ValueError, match="size=4"):
        sc.is_valid_batch(np.zeros((5, 4, 4)))
    with pytest.raises(ValueError, match="size=4"):
        sc.is_valid_sudoku(FOUR)
    with pytest.warns(UserWarning, match="size=4"):
        assert not sc.score_batch([f"Solve {FOUR}"], [FOUR_SOLVED]).passed[0]
    with pytest.raises(ValueError, match="size=4"):
        sc.check_batch([FOUR], size="4x4")


def test_files(tmp_path):
    path = tmp_path / "mixed.parquet"
    pq.write_table(pa.table({"puzzle": [FOUR, PUZZLE, "33" + FOUR[2:]]}), path)
    report = sc.check_file(path, size=[4, 9], keep="valid", output=tmp_path / "clean.parquet")
    assert report.summary["sizes"]["4"] == {"records": 2, "passed": 1}
    assert pq.read_table(tmp_path / "clean.parquet")["puzzle"].to_pylist() == [FOUR, PUZZLE]
