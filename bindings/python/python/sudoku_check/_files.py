"""Checking files, by the command's own code."""

import json
import os
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _native

_SWITCHES = {"no_pairs", "duplicates", "symmetric", "stats", "unique"}
_VALUES = {
    *("puzzle", "answer", "column", "solutions", "against", "exclude", "keep", "output"),
    *("format", "offset", "blank", "threads", "backend", "size", "by", "key", "on"),
}


class Report(NamedTuple):
    """What `check_file` found."""

    summary: dict[str, Any]
    """As the last line of `--json`."""
    passed: NDArray[np.bool_]
    """For each record, in order."""
    problems: list[dict[str, Any]]
    """As the other lines of `--json`."""


def check_file(*paths: str | os.PathLike[str], **options: object) -> Report:
    """Checks files and directories, in any format that the command reads.

    Options are the command's flags, as in `answer=["a", "b"]`, `no_pairs=True` or
    `keep="valid", output="clean.parquet"`. Its warnings are Python's.

    Raises:
        OSError: If a path is not there, or the output cannot be written.
        ValueError: If an input could not be fully checked. A record that fails is no error.
    """
    if not paths:
        raise TypeError("check_file needs at least one path")
    if options.get("keep") and options.get("output") in (None, "-"):
        raise TypeError("keep= needs a path as output=")
    for path in paths:
        os.stat(path)
    flags = [flag for name, value in options.items() for flag in _flags(name, value)]
    text, passed = _native.check_files(["", "--json", *flags, "--", *map(os.fsdecode, paths)])
    *lines, summary = json.loads(b"[" + b",".join(text.splitlines()) + b"]")
    if errors := [_message(line) for line in lines if line["type"] == "error"]:
        raise ValueError("\n".join(errors))
    for line in lines:
        if line["type"] == "warning":
            warnings.warn(_message(line), stacklevel=2)
    problems = [line for line in lines if line["type"] not in ("warning", "passed_over")]
    return Report(summary, passed, problems)


def _flags(name: str, value: object) -> Iterator[str]:
    flag = "--" + name.replace("_", "-")
    if name in _SWITCHES:
        yield from [flag] if value else []
    elif name not in _VALUES:
        raise TypeError(f"check_file has no option {name!r}")
    elif name == "size" and isinstance(value, list | tuple):
        yield f"{flag}={','.join(map(str, value))}"
    elif value is not None:
        for item in value if isinstance(value, list | tuple) else [value]:
            yield f"{flag}={os.fsdecode(item) if isinstance(item, os.PathLike) else item}"


def _message(remark: dict[str, Any]) -> str:
    return f"{remark['file']}: {remark['message']}"
