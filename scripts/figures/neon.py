"""Prints the instructions a board of each back end on 64-bit Arm, counted under emulation."""

import json
import os
import subprocess
import tempfile

BUILD = "cargo bench --quiet --locked -p sudoku-check --bench once --no-run --message-format json"
TARGET = "--target aarch64-unknown-linux-gnu --target-dir target/oldest"
BOARDS = 2048


def instructions(program: str, work: str, boards: int) -> int:
    emulator = os.environ["CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER"].split()
    with tempfile.NamedTemporaryFile() as log:
        settings = {"QEMU_SINGLESTEP": "1", "QEMU_ONE_INSN_PER_TB": "1"}
        command = [*emulator, "-d", "exec,nochain", "-D", log.name, program, work, str(boards)]
        subprocess.run(command, check=True, env=os.environ | settings)
        return sum(line.startswith(b"Trace") for line in log)


def main() -> None:
    messages = subprocess.check_output(f"{BUILD} {TARGET}".split(), text=True).splitlines()
    program = next(path for line in messages if (path := json.loads(line).get("executable")))
    print("| On 64-bit Arm | Instructions a board |\n|---|--:|")
    for label, work in (
        ("Batch, scalar", "scalar"),
        ("`check_text`, NEON", "check_text"),
        ("Batch, NEON", "neon"),
    ):
        # The difference leaves out start-up.
        more = instructions(program, work, 2 * BOARDS) - instructions(program, work, BOARDS)
        print(f"| {label} | {more / BOARDS:.0f} |")


if __name__ == "__main__":
    main()
