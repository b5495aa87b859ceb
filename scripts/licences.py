"""Prints the licences of the crates that the command is built from."""

import json
import subprocess
from pathlib import Path


def cargo(*words: str) -> str:
    return subprocess.check_output(["cargo", *words, "--quiet", "--locked"], text=True)


def main() -> None:
    tree = cargo("tree", "-p", "sudoku-check-cli", "--edges", "normal", "--prefix", "none")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    crates_by_text: dict[str, list[str]] = {}
    for crate in json.loads(cargo("metadata", "--format-version", "1"))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if name not in used or crate["source"] is None:
            continue
        files = Path(crate["manifest_path"]).parent.rglob("*")
        notices = (own for own in files if own.name.upper().startswith(("LICEN", "NOTICE")))
        texts = [own.read_text(errors="replace") for own in sorted(notices) if own.is_file()]
        for text in texts or [f"Licensed under {crate['license']}.\n"]:
            crates_by_text.setdefault(text, []).append(name)
    for text, names in crates_by_text.items():
        print(f"=== {', '.join(names)}\n\n{text}")


if __name__ == "__main__":
    main()
