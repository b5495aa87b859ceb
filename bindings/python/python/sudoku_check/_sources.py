"""Deciding how an object holds its boards. The native module reads them."""

import warnings
from collections.abc import Sequence, Sized
from typing import Any

import numpy as np

from ._native import Source

_EXPECTED = "expected (N, 81), (N, 9, 9) or N strings"


def source(boards: object, offset: int) -> Source:
    if isinstance(boards, str | bytes):
        raise TypeError("expected many boards, not one string: see is_valid_sudoku")
    if isinstance(boards, list | tuple):
        _check_items(boards)
        warn_of_tokens(boards[:16], offset, depth=4)
        return Source(boards, offset)
    if type(boards).__module__.startswith("datasets."):
        boards = _under_dataset_column(boards)
    if _is_arrow_column(boards) and (column := Source.from_arrow(boards, offset)):
        return column
    if isinstance(boards, np.ma.MaskedArray) and boards.mask.any():
        raise TypeError("cells are masked: say what they are, as with boards.filled(0)")

    array = np.asarray(boards)
    if array.dtype.kind not in "iufOSUT" or (array.ndim == 0 and array.dtype.kind == "O"):
        kind = array.dtype if array.ndim else type(boards).__name__
        raise TypeError(f"expected boards of numbers or strings, not {kind}")
    if array.ndim == 1 and array.dtype.kind not in "iuf":
        _check_items(array)
    elif array.shape[1:] not in ((81,), (9, 9)):
        raise ValueError(f"the shape is {array.shape}, {_EXPECTED}{_advice(array)}")
    warn_of_tokens(array[:256], offset, depth=4)
    return Source(array, offset)


def warn_of_tokens(sample: object, offset: int, depth: int) -> None:
    """`depth` is how far up the stack the caller of the package is."""
    if offset or (
        isinstance(sample, list | tuple) and any(isinstance(item, str) for item in sample)
    ):
        return
    try:
        values = np.asarray(sample)
    except (ValueError, TypeError):
        return
    # A stray 10 among the digits is a fault, where tokens have several a board.
    is_numeric = values.dtype.kind in "iuf" and values.size >= 81
    if is_numeric and values.min() >= 1 and values.max() == 10 and (values == 10).mean() > 1 / 81:
        message = "the values run from 1 to 10, as tokens do: if 1 is a blank, pass offset=1"
        warnings.warn(message, stacklevel=depth)


def _under_dataset_column(column: Any) -> object:
    """The Arrow data of a Hugging Face column, which itself makes a Python object of each row."""
    names = []
    dataset = column
    while type(dataset).__name__ == "Column":
        names.append(dataset.column_name)
        dataset = dataset.source
    # A transform may change the values.
    if not names or dataset.format["type"] == "custom":
        return column
    data = dataset.data.column(names.pop())
    for name in reversed(names):
        data = data.flatten()[data.type.get_field_index(name)]
    # What `select`, `shuffle` and `filter` leave has no public name.
    rows = dataset._indices
    return data if rows is None else data.take(rows.column(0))


def _advice(items: "Sequence[Any] | np.ndarray[Any, Any]") -> str:
    sample = items[:1000] if getattr(items, "ndim", 1) == 1 else []
    if not any(isinstance(item, int | float) and item > 1e30 for item in sample):
        return ""
    return ": the boards were turned into numbers, so read them again with dtype=str"


def _is_arrow_column(boards: object) -> bool:
    """pandas offers Arrow for everything, but unless it holds Arrow data that is a whole copy."""
    dtype = getattr(boards, "dtype", None)
    is_numpy_backed = isinstance(dtype, np.dtype) or getattr(dtype, "storage", None) == "python"
    is_strings = getattr(boards, "ndim", 1) == 1 and not hasattr(dtype, "categories")
    exports = hasattr(boards, "__arrow_c_array__") or hasattr(boards, "__arrow_c_stream__")
    return exports and is_strings and not is_numpy_backed


def _check_items(items: "Sequence[Any] | np.ndarray[Any, Any]") -> None:
    """Refuses one board, and anything else in which no item has the shape of one."""
    length = {9: 9, 81: 1}.get(len(items))
    if length and all(isinstance(item, str) and len(item) == length for item in items):
        raise ValueError(f"this is one board, {_EXPECTED}: see is_valid_sudoku")
    if not any(map(_may_be_board, items)) and not all(map(_is_null, items)):
        raise ValueError(f"no item has the shape of a board, {_EXPECTED}{_advice(items)}")


def _may_be_board(item: Any) -> bool:
    if isinstance(item, str | bytes):
        return True
    return _length(item) == 81 or (_length(item) == 9 and _length(next(iter(item))) > 1)


def _length(item: object) -> int:
    return len(item) if isinstance(item, Sized) and getattr(item, "ndim", None) != 0 else 0


def _is_null(item: object) -> bool:
    is_nan = isinstance(item, float) and np.isnan(item)
    return item is None or bool(is_nan) or type(item).__name__ == "NAType"
