import io

import datasets
import numpy as np
import pandas as pd
import pytest
from conftest import CLASH, PUZZLE, SOLUTION, numbers

import sudoku_check as sc

TURNED = PUZZLE[::-1].translate(str.maketrans("12", "21"))


def test_duplicates_are_what_a_dictionary_finds(texts):
    boards, firsts = texts * 30, {}
    keys = [text.replace(".", "0") for text in boards]
    found = [-1 if ":" in key else firsts.setdefault(key, at) for at, key in enumerate(keys)]
    expected = [-1 if first == at else first for at, first in enumerate(found)]
    assert sc.duplicates_batch(boards).tolist() == expected
    assert (
        sc.duplicates_batch(boards, against=np.array(list(map(numbers, texts)))).tolist() == found
    )


def test_symmetric_duplicates():
    boards = [None, PUZZLE, TURNED, None, TURNED, SOLUTION]
    assert sc.duplicates_batch(boards).tolist() == [-1, -1, -1, -1, 2, -1]
    assert sc.duplicates_batch(boards, symmetric=True).tolist() == [-1, -1, 1, -1, 1, -1]
    found = sc.duplicates_batch(boards, against=[CLASH, TURNED, PUZZLE], symmetric=True)
    assert (found.tolist(), found.dtype) == ([-1, 1, 1, -1, 1, -1], np.int64)
    assert sc.duplicates_batch(boards, against=[]).tolist() == [-1] * 6


def test_a_hugging_face_column_is_read_with_no_python_objects(texts, expected, monkeypatch):
    rows = [{"text": text, "nested": {"cells": numbers(text)}} for text in texts]
    whole = datasets.Dataset.from_list(rows)
    order = list(range(2499, 0, -3))
    parts = [(whole, expected), (whole.select(order), [expected[row] for row in order])]
    columns = [(part["text"], part["nested"]["cells"], verdicts) for part, verdicts in parts]
    monkeypatch.setattr(datasets.Dataset, "_getitem", None)
    monkeypatch.setattr(datasets.Dataset, "iter", None)
    for text, cells, verdicts in columns:
        assert sc.check_batch(text).tolist() == sc.check_batch(cells).tolist() == verdicts


def test_its_transform_is_honoured():
    dataset = datasets.Dataset.from_dict({"text": [PUZZLE] * 2})
    spoilt = dataset.with_transform(lambda rows: {"text": [CLASH] * len(rows["text"])})
    assert not sc.is_valid_batch(spoilt["text"]).any()


@pytest.mark.parametrize("options", [{"dtype": float}, {"converters": {"puzzle": int}}])
def test_boards_that_pandas_turned_into_numbers(options):
    frame = pd.read_csv(io.StringIO(f"puzzle\n{PUZZLE.replace('.', '0')}\n{SOLUTION}\n"), **options)
    with pytest.raises(ValueError, match="dtype=str"):
        sc.is_valid_batch(frame["puzzle"])
