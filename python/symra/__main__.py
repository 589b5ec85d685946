"""The commands `symra`, `oshcc`, `oshc++` and `oshrun`, which are one program under several names."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    # Python ignores these, which the PEs would inherit.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    name = "symra" if __name__ == "__main__" else sys.argv[0]
    os.execv(Path(__file__).with_name("bin") / "symra", [name, *sys.argv[1:]])


if __name__ == "__main__":
    main()
