from typing import Literal, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Source", "check", "conflicts", "is_valid_sudoku", "solves"]

@final
class Source:
    def __new__(cls, items: object, offset: int) -> Source: ...
    @staticmethod
    def from_arrow(column: object, offset: int) -> Source | None: ...

def is_valid_sudoku(board: object) -> bool: ...
def conflicts(
    board: object,
) -> list[
    tuple[int, Literal["row", "column", "box"], int, tuple[tuple[int, int], tuple[int, int]]]
]: ...
def check(boards: Source, threads: int | None) -> NDArray[np.uint8]: ...
def solves(puzzles: Source, solutions: Source, threads: int | None) -> NDArray[np.bool_]: ...
