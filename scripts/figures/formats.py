"""Writes puzzles with their solutions in every format, a block of distinct ones over and over."""

import gzip
import json
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

DISTINCT = 50_000
RNG = random.Random(81)

Record = Callable[[str, str], str]
# It is given the number of blocks.
Writer = Callable[[Path, int], object]


def pair() -> tuple[str, str]:
    """A puzzle of 30 clues, and its solution."""
    digits, clues = RNG.sample("123456789", 9), set(RNG.sample(range(81), 30))
    solution = [digits[(cell // 9 * 3 + cell // 27 + cell) % 9] for cell in range(81)]
    puzzle = [digit if cell in clues else "0" for cell, digit in enumerate(solution)]
    return "".join(puzzle), "".join(solution)


PAIRS = [pair() for _ in range(DISTINCT)]


def block(record: Record) -> bytes:
    return "".join(record(*boards) for boards in PAIRS).encode()


def text(record: Record, head: str = "") -> Writer:
    def write(path: Path, blocks: int) -> None:
        with path.open("wb") as file:
            file.writelines([head.encode(), *[block(record)] * blocks])

    return write


def rows(board: str) -> list[str]:
    return [board[start : start + 9] for start in range(0, 81, 9)]


def lines(puzzle: str, solution: str) -> str:
    return f"{puzzle}\n{solution}\n"


def ragged(puzzle: str, solution: str) -> str:
    number, rating = RNG.randrange(10 ** RNG.randint(3, 7)), RNG.randrange(1200) / 100
    return f"{number},{puzzle},{solution},{rating}\n"


def strings(puzzle: str, solution: str) -> str:
    return json.dumps({"puzzle": puzzle, "solution": solution})


def lists(puzzle: str, solution: str) -> str:
    nested = [[list(map(int, row)) for row in rows(board)] for board in (puzzle, solution)]
    return json.dumps({"puzzle": nested[0], "solution": nested[1]}) + "\n"


def prose(puzzle: str, solution: str) -> str:
    """A prompt, and a reply that thinks for a while before it answers."""
    clues, cells = ("\n".join(map(" ".join, rows(board))) for board in (puzzle, solution))
    thinking = f"Row {RNG.randint(1, 9)} lacks a {RNG.randint(1, 9)}. " * RNG.randint(1, 6)
    prompt, reply = f"Solve this:\n{clues}", f"<think>{thinking}</think>The grid is:\n{cells}"
    return json.dumps({"prompt": prompt, "response": reply}) + "\n"


def yaml(puzzle: str, solution: str) -> str:
    clues, cells = (
        "".join(f"    - [{', '.join(row)}]\n" for row in rows(board))
        for board in (puzzle, solution)
    )
    return f"- puzzle:\n{clues}  solution:\n{cells}"


def one_text(puzzle: str, solution: str) -> str:
    """A chat as its template renders it, which must be cut into turns."""
    clues, cells = ("\n".join(map(" ".join, rows(board))) for board in (puzzle, solution))
    turns = [("user", f"Solve this:\n{clues}"), ("assistant", cells)]
    chat = "".join(f"<|im_start|>{role}\n{said}<|im_end|>\n" for role, said in turns)
    return json.dumps({"text": chat}) + "\n"


def document(path: Path, blocks: int) -> None:
    text(lambda *boards: strings(*boards) + ",", "[")(path, blocks)
    with path.open("r+b") as file:
        file.seek(-1, 2)
        file.write(b"]")


def digits(blocks: int) -> NDArray[np.uint8]:
    """The puzzles, and then the solutions."""
    cells = np.frombuffer(block("{}{}".format), np.uint8).reshape(-1, 2, 81) - np.uint8(ord("0"))
    return np.tile(cells.swapaxes(0, 1), (1, blocks, 1))


def million_pairs(distinct: int) -> bytes:
    """CSV, in which that many puzzles come over and over, with their digits named anew."""
    solutions = digits(1_000_000 // DISTINCT)[1]
    clues = np.random.default_rng(81).random((distinct, 81), np.float32) < 30 / 81
    puzzles = solutions * np.tile(clues, (len(solutions) // distinct, 1))
    comma, end = (np.full((len(puzzles), 1), ord(mark), np.uint8) for mark in ",\n")
    return np.hstack([puzzles + ord("0"), comma, solutions + ord("0"), end]).tobytes()


def npy(path: Path, blocks: int) -> None:
    with path.open("wb") as file:
        np.save(file, digits(blocks).reshape(-1, 81))


def npz(path: Path, blocks: int) -> None:
    puzzles, solutions = digits(blocks)
    with path.open("wb") as file:
        np.savez(file, puzzles=puzzles, solutions=solutions)


def parquet(as_lists: bool) -> Writer:
    def write(path: Path, blocks: int) -> None:
        columns = [pa.array(boards) for boards in zip(*PAIRS, strict=True)]
        if as_lists:
            columns = [pa.FixedSizeListArray.from_arrays(cells.ravel(), 81) for cells in digits(1)]
        table = pa.table(columns, names=["puzzle", "solution"])
        with pq.ParquetWriter(path, table.schema) as writer:
            for _ in range(blocks):
                writer.write_table(table)

    return write


CSV = text("{},{}\n".format, "puzzle,solution\n")


def gzipped(path: Path, blocks: int) -> None:
    path.write_bytes(gzip.compress(block("{},{}\n".format), 6) * blocks)


def zstd(path: Path, blocks: int) -> None:
    frame = subprocess.check_output(["zstd", "-c"], input=block("{},{}\n".format))
    path.write_bytes(frame * blocks)


def read_csv(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, has_header=False, infer_schema=False)


class Format(NamedTuple):
    label: str
    write: Writer
    polars: Callable[[Path], object] | None = None
    # Bytes of memory that Polars needs for a record.
    appetite: int = 500
    baseline: str = "wc -l"
    # Ten million of the longest records would not stay in the page cache.
    counts: tuple[int, ...] = (10**6, 10**7)


FORMATS = [
    Format("One board a line", text(lines), read_csv),
    Format("The same, all malformed", text(lambda *pair: lines(*(b[1:] for b in pair))), read_csv),
    Format("`puzzle,solution`", CSV, read_csv),
    Format("`id,puzzle,solution,rating`", text(ragged, "id,puzzle,solution,rating\n"), read_csv),
    Format("One cell a column", text(lambda *pair: lines(*map(",".join, pair))), read_csv, 4000),
    Format("Grids", text(lambda *pair: lines(*("\n".join(rows(b)) + "\n" for b in pair)))),
    Format("JSON Lines of strings", text(lambda *pair: strings(*pair) + "\n"), pl.read_ndjson),
    Format("JSON Lines of 9x9 lists", text(lists), pl.read_ndjson, 4000),
    Format("One JSON document", document, pl.read_json, 2000),
    Format("JSON Lines of prompts and replies", text(prose), counts=(10**6,)),
    Format("YAML, with a list for each row", text(yaml), counts=(10**6,)),
    Format("JSON Lines, with a whole chat in one text", text(one_text), counts=(10**6,)),
    Format("npy of bytes", npy),
    Format("npz", npz),
    Format("Parquet strings", parquet(as_lists=False), pl.read_parquet),
    Format("Parquet lists", parquet(as_lists=True), pl.read_parquet),
    Format("CSV in gzip, beside `gzip -t`", gzipped, read_csv, baseline="gzip -t"),
    Format("CSV in zstd, beside `zstd -t`", zstd, read_csv, baseline="zstd -t"),
]
