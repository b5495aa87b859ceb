"""What the tests of copies share: twelve records, of which a third fail."""

import numpy as np
import pytest
from conftest import CLASH, PUZZLE

import sudoku_check as sc

PUZZLES = [PUZZLE, CLASH, PUZZLE] * 4
PASSES = np.array([puzzle == PUZZLE for puzzle in PUZZLES])
ROWS = range(len(PUZZLES))
MASKS = {"valid": PASSES, "invalid": ~PASSES}


def keep(path, output, which="valid"):
    sc.check_file(path, keep=which, output=output)
    return output


def refuses(path, output, words):
    """The copy is refused with these words, and leaves no file behind."""
    before = sorted(output.parent.rglob("*"))
    with pytest.raises(ValueError, match=words):
        keep(path, output)
    assert sorted(output.parent.rglob("*")) == before


def cycled(*values):
    """A value for each row. Kept and dropped rows both get a null, and up to three values."""
    values = [*values, None]
    return [values[(row // 3 + row % 3 // 2) % len(values)] for row in ROWS]
