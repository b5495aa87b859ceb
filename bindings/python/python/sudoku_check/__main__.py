"""The `sudoku-check` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would not run until the command was done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["sudoku-check", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
