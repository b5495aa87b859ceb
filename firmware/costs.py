"""Prints what the library costs on each chip, and fails if that is over budget.

`firmware/run` builds the images first. Instructions and stack come from QEMU's trace of every
instruction; sizes are those of an image that holds one function, with its helpers and tables.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent


class Chip(NamedTuple):
    name: str
    target: str
    machine: str
    most_instructions: int
    most_play_instructions: int
    most_search_flash: int


class Call(NamedTuple):
    instructions: int
    stack: int


CHIPS = [
    Chip("Cortex-M0", "thumbv6m-none-eabi", "microbit", 850, 750, 3 * 1024),
    Chip("Cortex-M4", "thumbv7em-none-eabihf", "mps2-an386", 800, 600, 3 * 1024),
    Chip("RV32IMC", "riscv32imc-unknown-none-elf", "virt", 600, 650, 4 * 1024),
]
MOST_FLASH = 400
MOST_STACK = 96
MOST_MOVE_INSTRUCTIONS = 60
MOST_SEARCH_STACK = 2 * 1024


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def probe_sizes(chip: Chip, name: str) -> tuple[int, int]:
    """Bytes of flash, and of static RAM."""
    image = HERE / "target/probes-s" / chip.target / "release" / name
    sections = re.findall(r"^\.(\w+)\S* +(\d+)", output("size", "-A", image), re.MULTILINE)
    flash = sum(int(size) for name, size in sections if name in ("text", "rodata", "srodata"))
    ram = sum(int(size) for name, size in sections if name in ("data", "bss", "sdata", "sbss"))
    return flash, ram


def trace(chip: Chip, image: Path) -> list[tuple[int, int, int]]:
    """The program counter, stack pointer and return address before each instruction."""
    is_old = "-singlestep" in output("qemu-system-arm", "-help")
    stepping = ["-singlestep"] if is_old else ["-accel", "tcg,one-insn-per-tb=on"]
    with tempfile.NamedTemporaryFile("r") as log:
        logging = ["-d", "cpu,nochain", "-D", log.name]
        output(HERE / "emulate", chip.machine, image, *stepping, *logging)
        text = log.read()
    names = (" pc +", "x2/sp +", "x1/ra +") if chip.machine == "virt" else ("R15=", "R13=", "R14=")
    pc, sp, ra = ([int(value, 16) for value in re.findall(name + r"(\w+)", text)] for name in names)
    return list(zip(pc, sp, ra, strict=True))


def traced_calls(chip: Chip) -> dict[str, list[Call]]:
    """What each call of each traced function took, callees included."""
    image = HERE / "target" / chip.target / "release/traced"
    symbols = re.findall(r": (\w+) .* FUNC .* traced_(\w+)", output("readelf", "-sW", image))
    # On Arm the lowest bit of an address only marks Thumb code.
    names = {int(address, 16) & ~1: name for address, name in symbols}
    steps = trace(chip, image)
    calls: dict[str, list[Call]] = {name: [] for name in names.values()}
    for start, (pc, sp, ra) in enumerate(steps):
        if name := names.get(pc):
            end = next(step for step in range(start, len(steps)) if steps[step][0] == ra & ~1)
            stack = sp - min(step[1] for step in steps[start:end])
            calls[name].append(Call(end - start, stack))
    return calls


def worst(calls: list[Call]) -> Call:
    return Call(max(call.instructions for call in calls), max(call.stack for call in calls))


def main() -> int:
    print("| Chip | Function | Instructions | Flash | Stack | Static RAM |")
    print("|---|---|--:|--:|--:|--:|")
    figures: list[tuple[str, int, int]] = []
    for chip in CHIPS:
        calls = traced_calls(chip)
        for function, label in (("check_digits", "`check_digits`"), ("plain_loop", "plain loop")):
            flash, ram = probe_sizes(chip, function)
            count, stack = worst(calls[function])
            print(f"| {chip.name} | {label} | {count:,} | {flash} | {stack} | {ram} |")
            if function == "check_digits":
                figures += [
                    (f"{chip.name} instructions", count, chip.most_instructions),
                    (f"{chip.name} flash", flash, MOST_FLASH),
                    (f"{chip.name} stack", stack, MOST_STACK),
                ]
                if ram:
                    figures.append((f"{chip.name} static RAM", ram, 0))
        count, stack = worst(calls["place"] + calls["remove"])
        print(f"| {chip.name} | a move through `Masks` | {count} | | {stack} | |")
        figures.append((f"{chip.name} move", count, MOST_MOVE_INSTRUCTIONS))
        count, stack = worst(calls["enter"] + calls["undo"])
        flash, ram = probe_sizes(chip, "play")
        print(f"| {chip.name} | a move in `Play` | {count} | {flash:,} | {stack} | {ram} |")
        figures.append((f"{chip.name} move in play", count, chip.most_play_instructions))
        (count, stack), (flash, ram) = worst(calls["load"]), probe_sizes(chip, "save")
        print(f"| {chip.name} | loading a save | {count:,} | {flash:,} | {stack} | {ram} |")
        flash, ram = probe_sizes(chip, "solutions")
        for kind, (count, stack) in zip(("an easy", "a hard"), calls["solutions"], strict=True):
            label = f"`solutions` of {kind} puzzle"
            print(f"| {chip.name} | {label} | {count:,} | {flash:,} | {stack:,} | {ram} |")
            figures.append((f"{chip.name} search stack", stack, MOST_SEARCH_STACK))
        figures.append((f"{chip.name} search flash", flash, chip.most_search_flash))
    # A figure of 0 would mean that nothing was measured.
    over = [(name, figure, most) for name, figure, most in figures if not 0 < figure <= most]
    for name, figure, most in over:
        print(f"error: {name} is {figure}, and the budget {most}", file=sys.stderr)
    return 1 if over else 0


if __name__ == "__main__":
    sys.exit(main())
