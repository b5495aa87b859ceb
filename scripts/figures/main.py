"""Runs the benchmarks, and puts each table between its markers in the docs."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import chart
import command
from formats import FORMATS, million_pairs

Times = dict[str, dict[str, float]]

PAGES = [Path("README.md"), Path("docs/performance.md"), Path("docs/firmware.md")]


def output(*words: str) -> str:
    return subprocess.check_output(words, text=True).strip()


def times(*words: str) -> Times:
    """By group and name, from a benchmark's lines."""
    groups: Times = {}
    for line in output(*words).splitlines():
        group, name, nanoseconds, *_ = line.split("\t")
        groups.setdefault(group, {})[name] = float(nanoseconds)
    return groups


def table(header: str, rows: Iterable[str]) -> str:
    words = ("What", "Against", "Input", "Contender", "Flags")
    rule = "".join("---|" if name in words else "--:|" for name in header.split(" | "))
    return "\n".join([f"| {header} |", f"|{rule}", *(f"| {row} |" for row in rows)])


def ratio(value: float) -> str:
    return f"{value:.{0 if value >= 10 else 1 if value >= 3 else 2}f}x"


def library_tables(library: Times) -> dict[str, str]:
    sparse, full = library["30 clues"], library["full"]
    in_cache = (
        f"{name} | {sparse[name]:,.1f} | {ratio(sparse['plain loop'] / sparse[name])}"
        f" | {full[name]:,.1f}"
        for name in sparse
    )
    by_size = (
        f"{int(group.split()[0]):,} | {found['read only']:.1f} | "
        + " | ".join(
            f"{time:.1f} ({ratio(time / found['read only'])})"
            for name, time in found.items()
            if name != "read only"
        )
        for group, found in library.items()
        if group.endswith("boards")
    )
    plain = library["pairs"]["plain loop"]
    pairs = (
        f"{name} | {time:,.1f} | {ratio(plain / time)}" for name, time in library["pairs"].items()
    )
    return {
        "pairs": table("Contender | ns a pair | Speed-up", pairs),
        "in cache": table("Contender | 30 clues, ns | Speed-up | Full, ns", in_cache),
        "by size": table("Boards | Only reading, ns | One thread, ns | rayon, ns", by_size),
    }


def search_times() -> Times:
    """Criterion gives the time of a whole set, and its folder has the size of that."""
    output("cargo", "bench", "--quiet", "--locked", "--bench", "solutions")
    found: Times = {}
    for path in sorted(Path("target/criterion").glob("solutions*/*/new/benchmark.json")):
        about = json.loads(path.read_text())
        median = json.loads(path.with_name("estimates.json").read_text())["median"]
        each = median["point_estimate"] / about["throughput"]["Elements"] / 1000
        found.setdefault(about["function_id"], {})[about["group_id"].split(", ")[1]] = each
    return found


def search_table(found: Times) -> str:
    sets = ["easy", "17 clues", "hardest", "several", "none"]
    slowest_first = sorted(found.items(), key=lambda item: -item[1]["hardest"])
    rows = (
        " | ".join([name, *(f"{own[kind]:,.2f}" for kind in sets)]) for name, own in slowest_first
    )
    return table(" | ".join(["Contender", *map(str.capitalize, sets)]), rows)


def python_table(python: Times) -> str:
    rows = (
        f"{group} | {name} | {time:,.1f} | {ratio(next(iter(found.values())) / time)}"
        for group, found in python.items()
        for name, time in found.items()
    )
    return table("Input | Contender | ns a board | Speed-up", rows)


def command_table(speeds: dict[str, list[command.Times]]) -> str:
    def cells(times: command.Times) -> str:
        polars = ratio(times.command / times.polars) if times.polars else ""
        return f"{times.command:,.0f} | {ratio(times.command / times.baseline)} | {polars}"

    header = "Input | 1M, ms | Of `wc -l` | Of Polars | 10M, ms | Of `wc -l` | Of Polars"
    rows = (
        " | ".join([label, *map(cells, row), *[" |  | "] * (2 - len(row))])
        for label, row in speeds.items()
    )
    return table(header, rows)


def jobs_table() -> str:
    def row(flags: str, label: str, text: bytes) -> str:
        (ours, baseline, _), peak = command.job(flags, text)
        return f"`{flags}` | {label} | {ours:,.0f} | {ratio(ours / baseline)} | {peak:.0f}"

    distinct, symmetric = million_pairs(1_000_000), "--duplicates --symmetric"
    flags = ["--keep valid", "--each", "--stats", "--duplicates", symmetric]
    rows = [row(flag, "distinct puzzles", distinct) for flag in flags]
    rows.append(row(symmetric, "copies of 1,000", million_pairs(1000)))
    return table("Flags | Input | ms | Of `wc -l` | Peak memory, MiB", rows)


def solutions_table() -> str:
    one, two = command.one_file_and_two(million_pairs(1_000_000))
    row = f"A million pairs | {one:,.0f} | {two:,.0f} | {ratio(two / one)}"
    header = "Input | In one file, ms of CPU | In two, ms of CPU | Ratio"
    return table(header, [row])


def machine() -> str:
    about = dict(re.findall(r"^(.+?)\t*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    cpu = "{model name} (family {cpu family}, model {model})".format_map(about)
    rust, python = output("rustc", "-V").split()[1], sys.version.split()[0]
    return f"Measured on {os.cpu_count()} cores of {cpu}, with Rust {rust} and Python {python}."


def publish(sections: dict[str, str]) -> None:
    """Rewrites these tables at once, so that a long run that is stopped keeps what it has."""
    marked = re.compile(r"(<!-- figures: ([\w ]+) -->\n)(.*?)\n?(<!-- end -->)", re.DOTALL)
    for page in PAGES:
        old = page.read_text()
        page.write_text(marked.sub(lambda at: f"{at[1]}{sections.get(at[2], at[3])}\n{at[4]}", old))
    print("Wrote", ", ".join(sections), file=sys.stderr)


def draw(library: Times) -> None:
    bars = [
        (name, time, bool(re.match("batch|check|Masks", name)))
        for name, time in library["30 clues"].items()
    ]
    bars.append(("rayon, 1M boards", library["1000000 boards"]["batch rayon"], True))
    title = "Nanoseconds a board of 30 clues (log scale: shorter is faster)"
    Path("docs/speed.svg").write_text(chart.draw(title, sorted(bars, key=lambda bar: -bar[1])))


def headline(
    library: Times, search: Times, python: Times, speeds: dict[str, list[command.Times]]
) -> str:
    sparse, arrays = library["30 clues"], next(iter(python.values()))
    fastest = min(time for name, time in sparse.items() if name.startswith("batch"))
    full = library["full"]
    on_full = full["plain loop"] / min(
        time for name, time in full.items() if name.startswith("batch")
    )
    counting = search["Batch, avx2"]["17 clues"]
    rows = [
        f"Checking boards of 30 clues, on one core | {fastest:.1f} ns a board"
        f" | {ratio(sparse['plain loop'] / fastest)} the speed of a plain bit-mask loop"
        f" ({on_full:.1f}x on full boards)",
        f"Counting the solutions of 17 clues, on one core | {counting:.2f} µs a puzzle"
        f" | {ratio(search['rustoku-lib']['17 clues'] / counting)} the speed of `rustoku-lib`",
        *(
            f"The command on {os.cpu_count()} cores, ten million pairs in {what}"
            f" | {speeds[label][1].command:.0f} ms"
            f" | {ratio(speeds[label][1].command / speeds[label][1].baseline)}"
            " the time of `wc -l`, which uses one"
            for what, label in (
                ("CSV", "`puzzle,solution`"),
                ("JSON Lines", "JSON Lines of strings"),
            )
        ),
        f"Python on {os.cpu_count()} cores, a million boards | {arrays['is_valid_batch']:.1f} ms"
        f" | {ratio(arrays['tuned NumPy'] / arrays['is_valid_batch'])} the speed of tuned NumPy"
        " on one",
    ]
    return table("What | Time | Against", rows)


def main() -> None:
    counted = {name: Path(f"target/figures/{name}.md") for name in ("firmware", "neon")}
    publish({name: path.read_text().strip() for name, path in counted.items()})

    library = times("cargo", "bench", "--quiet", "--locked", "--bench", "ratios")
    publish(library_tables(library) | {"machine": machine()})
    draw(library)
    search = search_times()
    publish({"search": search_table(search)})
    publish({"javascript": output("node", "--expose-gc", "bindings/js/benchmark.js")})

    python = times(sys.executable, "bindings/python/benchmark.py")
    publish({"python": python_table(python)})

    piped = ("{} million | {:.2f} | {:.1f}".format(n, *command.piped(n)) for n in (1, 10, 100))
    publish({"jobs": jobs_table(), "piped": table("Boards | Seconds | Peak memory, MiB", piped)})
    publish({"solutions": solutions_table()})

    speeds = {form.label: [command.race(form, n) for n in form.counts] for form in FORMATS}
    publish(
        {"command": command_table(speeds), "headline": headline(library, search, python, speeds)}
    )


if __name__ == "__main__":
    main()
