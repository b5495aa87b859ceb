"""Seeded boards, and what a check by hash sets says of them."""

import os
import random

import pytest

# `datasets` reads these when it is imported. No test may need a network.
os.environ |= {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1"}

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
CLASH = "8" + PUZZLE[1:]


def verdict(text):
    if len(text) != 81 or set(text) - set(".0123456789"):
        return 3
    seen = [
        mark
        for cell, digit in enumerate(text)
        if digit not in ".0"
        for mark in (
            ("row", cell // 9, digit),
            ("column", cell % 9, digit),
            ("box", cell // 27, cell % 9 // 3, digit),
        )
    ]
    return 2 if len(set(seen)) < len(seen) else int(len(seen) == 3 * 81)


def numbers(text):
    """A stray `:` becomes 10."""
    return [ord(cell) - ord("0") for cell in text.replace(".", "0")]


@pytest.fixture(scope="session")
def texts():
    rng = random.Random(81)
    boards = []
    for _ in range(2500):
        digits = "".join(rng.sample("123456789", 9))
        cells = list(SOLUTION.translate(str.maketrans("123456789", digits)))
        for cell in rng.sample(range(81), rng.choice([0, 0, 1, 50])):
            cells[cell] = rng.choice(".0")
        for cell in rng.sample(range(81), rng.choice([0, 1])):
            cells[cell] = rng.choice("123456789:::")
        boards.append("".join(cells))
    return boards


@pytest.fixture(scope="session")
def expected(texts):
    verdicts = [verdict(text) for text in texts]
    assert all(verdicts.count(kind) > 100 for kind in range(4))
    return verdicts
