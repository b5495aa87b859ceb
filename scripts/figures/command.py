"""Times the command beside `wc -l`, and measures its memory."""

import random
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

BINARY = "target/release/sudoku-check"
DISTINCT = 50_000
TURNS = 15

Record = Callable[[str, str], str]
RNG = random.Random(81)


def pair() -> tuple[str, str]:
    """A puzzle of 30 clues, and its solution."""
    digits, clues = RNG.sample("123456789", 9), set(RNG.sample(range(81), 30))
    solution = [digits[(cell // 9 * 3 + cell // 27 + cell) % 9] for cell in range(81)]
    puzzle = [digit if cell in clues else "0" for cell, digit in enumerate(solution)]
    return "".join(puzzle), "".join(solution)


PAIRS = [pair() for _ in range(DISTINCT)]


def block(record: Record) -> bytes:
    return "".join(record(*boards) for boards in PAIRS).encode()


def line(puzzle: str, _: str) -> str:
    return puzzle + "\n"


def ragged(puzzle: str, solution: str) -> str:
    number, rating = RNG.randrange(10 ** RNG.randint(3, 7)), RNG.randrange(1200) / 100
    return f"{number},{puzzle},{solution},{rating}\n"


# A label, the header, a record, how many blocks of them, and a shell command around `{}`.
CASES: list[tuple[str, str, Record, int, str]] = [
    ("Ten million boards, one a line", "", line, 200, "{} FILE"),
    ("The same with CRLF", "", lambda puzzle, _: puzzle + "\r\n", 200, "{} FILE"),
    ("The same, all invalid", "", lambda puzzle, _: f"11{puzzle[2:]}\n", 200, "{} FILE"),
    ("The same, all malformed", "", lambda puzzle, _: f"a{puzzle[1:]}\n", 200, "{} FILE"),
    ("The same through a pipe", "", line, 200, "cat FILE | {}"),
    ("`puzzle,solution`", "puzzle,solution\n", "{},{}\n".format, 100, "{} FILE"),
    ("`id,puzzle,solution,rating`", "id,puzzle,solution,rating\n", ragged, 100, "{} FILE"),
    ("One board", PAIRS[0][0] + "\n", line, 0, "{} FILE"),
]


def seconds(command: str) -> float:
    start = time.perf_counter()
    code = subprocess.run(command, shell=True, stdout=subprocess.DEVNULL).returncode
    assert code in (0, 1), command
    return time.perf_counter() - start


def speeds() -> Iterator[tuple[str, float, float]]:
    """Each case, with the best milliseconds of the command and of `wc -l`."""
    for label, header, record, blocks, shell in CASES:
        with tempfile.NamedTemporaryFile() as file:
            file.writelines([header.encode(), *[block(record)] * blocks])
            file.flush()
            subprocess.run("sync", check=True)
            commands = [
                shell.format(tool).replace("FILE", file.name)
                for tool in (f"{BINARY} --quiet", "wc -l")
            ]
            turns = [[seconds(command) for command in commands] for _ in range(TURNS)]
        ours, theirs = (min(times) * 1000 for times in zip(*turns, strict=True))
        yield label, ours, theirs


def piped(millions: int) -> tuple[float, float]:
    """Seconds, and peak resident MiB, for that many boards through a pipe."""
    lines, start = block(line), time.perf_counter()
    with subprocess.Popen(BINARY, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.writelines([lines] * (millions * 1_000_000 // DISTINCT))
        status = Path(f"/proc/{process.pid}/status").read_text()
        process.stdin.close()
        assert f": {millions},000,000 valid".encode() in process.stdout.read()
    return time.perf_counter() - start, int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
