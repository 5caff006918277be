"""The `minolab` command."""

import signal
import sys

from minolab import _native


def main() -> int:
    # The command handles Ctrl-C itself, where Python's handler would only note it for later.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.main(["minolab", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
