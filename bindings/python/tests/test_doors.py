"""The command's table of prompts and replies gives the same by every way into Python."""

import json
from pathlib import Path

import datasets
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import PUZZLE, SOLUTION

from sudoku_check import Reason, check_batch, check_file, score_batch, solves_batch

OTHER = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"
TABLE = Path(__file__).parents[3] / "cli/tests/fixtures/conversations.jsonl"


def cases():
    table = TABLE.read_text()
    for letter, board in zip("PSO", (PUZZLE, SOLUTION, OTHER), strict=True):
        grid = " / ".join(board[start : start + 9] for start in range(0, 81, 9))
        table = table.replace(f"<{letter}>", board).replace(f"<{letter}G>", grid)
    return [json.loads(line) for line in table.splitlines()]


def of_datasets(items, feature=None):
    features = feature and datasets.Features({"own": feature})
    return datasets.Dataset.from_dict({"own": items}, features=features).select([1, 0])["own"]


def made_right(reply):
    if isinstance(reply, list):
        return [made_right(item) for item in reply]
    if isinstance(reply, dict):
        return {key: made_right(value) for key, value in reply.items()}
    is_said = isinstance(reply, str) and len(reply) > 16 and not reply.startswith("{")
    # Some prompts end by opening the thinking.
    return f"</think>It is {SOLUTION}" if is_said else reply


COLUMNS = {
    "list": list,
    "Arrow": pa.array,
    "Polars objects": lambda items: pl.Series(items, dtype=pl.Object),
    "datasets": of_datasets,
    "Json": lambda items: of_datasets(items, datasets.Json()),
}


@pytest.mark.parametrize("case", cases(), ids=lambda case: case["why"])
def test_every_door_gives_the_reason_of_the_table(case, tmp_path):
    prompts, replies = [case["prompt"]] * 2, [case["reply"]] * 2
    expected = Reason[(case["reason"] or "none").upper()]
    for name, column in COLUMNS.items():
        assert score_batch(column(prompts), column(replies)).reason.tolist() == [expected] * 2, name

    # A second record, with a right reply of the same shape, shows what the fields are for.
    table = pa.table({"prompt": prompts, "response": [case["reply"], made_right(case["reply"])]})
    pq.write_table(table, tmp_path / "in.parquet")
    report = check_file(tmp_path / "in.parquet", puzzle="prompt", answer="response")
    assert report.passed[0] == (case["reason"] is None)
    assert set(report.summary["reasons"]) == {case["reason"]} - {None}


def test_views_and_json_are_read_as_their_lists_are():
    boards = [PUZZLE, "5" * 81]
    for feature in datasets.Value("string_view"), datasets.Json():
        assert check_batch(of_datasets(boards, feature)).tolist() == [2, 0]
    assert check_batch(pl.Series(boards, dtype=pl.Object)).tolist() == [0, 2]


def test_a_puzzle_that_cannot_be_read_is_named():
    with pytest.warns(UserWarning, match=r"puzzle 1 cannot be read \(80 cells.*nor can 1 more"):
        scores = score_batch([PUZZLE, PUZZLE[1:], None], [SOLUTION] * 3)
    assert scores.passed.tolist() == [True, False, False]


DIGITS = np.array([[*map(int, SOLUTION)]] * 3)


@pytest.mark.parametrize(
    "boards",
    [
        np.eye(9)[DIGITS - 1],
        np.eye(9, dtype=bool)[DIGITS - 1].reshape(3, 9, 9, 9),
        np.eye(10)[DIGITS].reshape(3, 810),
        np.eye(10)[DIGITS].swapaxes(1, 2),
        [*np.eye(11)[DIGITS + 1]],
    ],
    ids=range(5),
)
def test_logits_get_the_line_that_converts_them(boards):
    with pytest.raises(ValueError, match="logits") as refusal:
        score_batch([PUZZLE] * 3, boards)
    converted = eval(str(refusal.value).split("pass ")[1])
    assert solves_batch([PUZZLE] * 3, converted).all()


def test_classes_get_it_too():
    boards = DIGITS - 1
    with pytest.warns(UserWarning, match="from 0 to 8") as caught:
        solves_batch([PUZZLE] * 3, boards)
    assert solves_batch([PUZZLE] * 3, eval(str(caught[0].message).split("pass ")[1])).all()
