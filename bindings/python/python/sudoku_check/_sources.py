"""Deciding how an object holds its boards. The native module reads them."""

import warnings
from collections.abc import Mapping, Sequence, Sized
from typing import Any, TypeAlias

import numpy as np

from ._native import Source, needs_objects, sides

Size: TypeAlias = int | str | Sequence[int | str] | None
"""A side such as 4, a box such as "3x2", or a list of those. `None` is 9."""

_Items: TypeAlias = "Sequence[Any] | np.ndarray[Any, Any]"

_USUAL_SIDES = (4, 6, 8, 9, 12, 16, 25)
# How many boards are looked at for a warning or a hint. Lists are slow to convert.
_SAMPLE_OF_ARRAY = 256
_SAMPLE_OF_LIST = 16
# A number over this is a board that was read as one number, even with 50 leading blanks lost.
_BOARD_AS_NUMBER = 1e30


def source(
    boards: object, offset: int, size: Size = None, *, takes_conversations: bool = False
) -> Source:
    """The boards as the native module takes them. It must be called by a public function."""
    if isinstance(boards, str | bytes):
        raise TypeError("expected many boards, not one string: see is_valid_sudoku")
    if type(boards).__module__.startswith("datasets."):
        boards = _under_dataset_column(boards)
    # Polars exports the addresses of its objects.
    if (
        type(boards).__module__.startswith("polars.")
        and str(getattr(boards, "dtype", "")) == "Object"
    ):
        boards = _as_objects(boards)
    if _is_arrow_column(boards):
        if column := Source.from_arrow(boards, offset, size):
            return column
        if needs_objects(boards):
            boards = _as_objects(boards)

    told = sides(size)
    items = boards if isinstance(boards, list | tuple) else _as_array(boards, told)
    _refuse_vectors(items, told)
    if not isinstance(items, np.ndarray) or (items.ndim == 1 and items.dtype.kind not in "iuf"):
        _check_items(items, told, takes_conversations)
    elif not any(items.shape[1:] in ((side * side,), (side, side)) for side in told):
        raise ValueError(f"the shape is {items.shape}, {_expected(told)}{_advice(items)}")
    sample = items[: _SAMPLE_OF_ARRAY if isinstance(items, np.ndarray) else _SAMPLE_OF_LIST]
    warn_of_tokens(sample, offset, depth=4, side=max(told))
    return Source(items, offset, size)


def warn_of_tokens(sample: object, offset: int, depth: int, side: int = 9) -> None:
    """`depth` is how far up the stack the caller of the package is."""
    has_text = isinstance(sample, list | tuple) and any(isinstance(item, str) for item in sample)
    if offset or has_text:
        return
    try:
        values = np.asarray(sample)
    except (ValueError, TypeError):
        return
    if values.dtype.kind not in "iuf" or values.size < side * side:
        return
    # One number that is too high is a fault, where tokens have several a board.
    top = side + 1
    if values.min() >= 1 and values.max() == top and (values == top).mean() > 1 / side**2:
        message = f"the values run from 1 to {top}, as tokens do: if 1 is a blank, pass offset=1"
        warnings.warn(message, stacklevel=depth)
    # A puzzle that has no 9 has far more zeros than two in a row.
    if values.min() == 0 and values.max() == side - 1 and (values == 0).mean() < 2 / side:
        message = (
            f"the values run from 0 to {side - 1}, as classes do, and 0 is read as a blank: "
            "if it is the digit 1, pass np.asarray(boards) + 1"
        )
        warnings.warn(message, stacklevel=depth)


def warn_of_prose(*sources: Source | None) -> None:
    """For a public function that has read these sources, and does not search prose."""
    if any(source is not None and source.has_prose for source in sources):
        message = (
            "a board among other text counts as malformed here: "
            "take it out with find_board first, or use score_batch"
        )
        warnings.warn(message, stacklevel=3)


def warn_of_size(puzzles: Source) -> None:
    """For a public function that has read these puzzles, and takes `size`."""
    if side := puzzles.untold_side:
        message = f"most boards are {side}x{side}, and count as malformed: pass size={side}"
        warnings.warn(message, stacklevel=3)


def warn_of_unread(puzzles: Source) -> None:
    """For a public function that has scored answers to these puzzles."""
    if puzzles.unread and not puzzles.untold_side:
        count, index, cause = puzzles.unread
        more = f", nor can {count - 1} more" if count > 1 else ""
        message = f"puzzle {index} cannot be read ({cause}){more}: no answer to it can pass"
        warnings.warn(message, stacklevel=3)


def _refuse_vectors(items: _Items, told: list[int]) -> None:
    """Refuses logits and one-hot boards, which have a number for each digit of each cell."""
    first = items[0] if getattr(items, "ndim", 1) and len(items) else None
    try:
        shape = () if isinstance(first, str | bytes) else np.shape(np.asarray(first))
    except (ValueError, TypeError):
        return
    for side in told:
        # There may be a class for a blank, and one for padding before that.
        for classes, shift in ((side, " + 1"), (side + 1, ""), (side + 2, " - 1")):
            conversions = {
                (side * side * classes,): f"reshape(-1, {side * side}, {classes}).argmax(-1)",
                (classes, side * side): "argmax(1)",
                (classes, side, side): "argmax(1)",
                (side * side, classes): "argmax(-1)",
                (side, side, classes): "argmax(-1)",
            }
            is_a_board = any(shape in ((other * other,), (other, other)) for other in told)
            if shape in conversions and not is_a_board:
                raise ValueError(
                    f"each board has the shape {shape}, as logits and one-hot boards do: "
                    f"pass np.asarray(boards).{conversions[shape]}{shift}"
                )


def _expected(told: list[int]) -> str:
    shapes = ", ".join(f"(N, {side * side}), (N, {side}, {side})" for side in told)
    return f"expected {shapes} or N strings"


def _as_array(boards: object, told: list[int]) -> "np.ndarray[Any, Any]":
    if isinstance(boards, np.ma.MaskedArray) and boards.mask.any():
        raise TypeError("cells are masked: say what they are, as with boards.filled(0)")
    array = np.asarray(boards)
    if array.dtype.kind not in "iufOSUT" or (array.ndim == 0 and array.dtype.kind == "O"):
        _refuse_vectors(array, told)
        kind = array.dtype if array.ndim else type(boards).__name__
        raise TypeError(f"expected boards of numbers or strings, not {kind}")
    return array


def _as_objects(column: Any) -> object:
    """The rows of an Arrow column as Python's own lists, by PyArrow's method or that of Polars."""
    for method in ("to_pylist", "to_list"):
        if hasattr(column, method):
            return getattr(column, method)()
    return column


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
    # `datasets` decodes its JSON, and PyArrow cannot take rows out of views.
    if any(word in str(data.type) for word in ("json", "_view")):
        return list(column)
    # What `select`, `shuffle` and `filter` leave has no public name.
    rows = dataset._indices
    return data if rows is None else data.take(rows.column(0))


def _advice(items: _Items) -> str:
    """The likely cause of a wrong shape, as the end of a message."""
    sample = items[:_SAMPLE_OF_ARRAY] if getattr(items, "ndim", 1) == 1 else []
    if any(isinstance(item, int | float) and item > _BOARD_AS_NUMBER for item in sample):
        return ": the boards were turned into numbers, so read them again with dtype=str"
    if any(map(_is_conversation, sample)):
        return ": only score_batch reads conversations"
    if any(isinstance(item, Mapping) for item in sample):
        return ": only score_batch reads messages"
    first: Any = items[0] if getattr(items, "ndim", 1) and len(items) else None
    for side in _USUAL_SIDES:
        if _shape_of(first) in ((side * side,), (side, side)):
            return f": for {side}x{side} boards, pass size={side}"
    return ""


def _is_arrow_column(boards: object) -> bool:
    """pandas offers Arrow for everything, but unless it holds Arrow data that is a whole copy."""
    dtype = getattr(boards, "dtype", None)
    is_numpy_backed = isinstance(dtype, np.dtype) or getattr(dtype, "storage", None) == "python"
    is_strings = getattr(boards, "ndim", 1) == 1 and not hasattr(dtype, "categories")
    exports = hasattr(boards, "__arrow_c_array__") or hasattr(boards, "__arrow_c_stream__")
    return exports and is_strings and not is_numpy_backed


def _check_items(items: _Items, told: list[int], takes_conversations: bool) -> None:
    """Refuses one board, and anything else in which no item has the shape of one."""
    for side in told:
        length = {side: side, side * side: 1}.get(len(items))
        # 16 strings of 16 characters may be as many 4x4 boards.
        is_in_doubt = length in [other * other for other in told]
        are_parts = (isinstance(item, str) and len(item) == length for item in items)
        if length and not is_in_doubt and all(are_parts):
            raise ValueError(f"this is one board, {_expected(told)}: see is_valid_sudoku")
    roles = [item.get("role") for item in items[:_SAMPLE_OF_LIST] if isinstance(item, Mapping)]
    if "user" in roles and len(set(map(str, roles))) > 1:
        raise ValueError("this is one conversation: a batch is a list of conversations")
    is_read = (
        _may_be_board(item, told) or (takes_conversations and _has_messages(item)) for item in items
    )
    if not any(is_read) and not all(map(_is_null, items)):
        raise ValueError(f"no item has the shape of a board, {_expected(told)}{_advice(items)}")


def _may_be_board(item: Any, told: list[int]) -> bool:
    if isinstance(item, str | bytes):
        return True
    return not _is_conversation(item) and any(_has_side(item, side) for side in told)


def _has_side(item: Any, side: int) -> bool:
    """Whether it has the cells of such a board, or its rows."""
    return _length(item) == side * side or (_length(item) == side and _length(next(iter(item))) > 1)


def _shape_of(item: Any) -> tuple[int, ...]:
    """Its length, and that of its first row if it has rows."""
    row = _length(next(iter(item))) if _length(item) else 0
    return (_length(item), row) if row > 2 else (_length(item),)


def _is_conversation(item: Any) -> bool:
    is_list = isinstance(item, list | tuple | np.ndarray) and _length(item) > 0
    return is_list and isinstance(item[0], Mapping)


def _has_messages(item: Any) -> bool:
    """A turn may be a string of JSON too."""
    is_of_strings = isinstance(item, list | tuple | np.ndarray) and _length(item) > 0
    is_json = is_of_strings and isinstance(item[0], str) and item[0].startswith("{")
    return is_json or isinstance(item, Mapping) or _is_conversation(item)


def _length(item: object) -> int:
    return len(item) if isinstance(item, Sized) and getattr(item, "ndim", None) != 0 else 0


def _is_null(item: object) -> bool:
    is_nan = isinstance(item, float) and np.isnan(item)
    return item is None or bool(is_nan) or type(item).__name__ == "NAType"
