"""The `outflank` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python has its own ways with these two signals, and the command expects the usual ones.
    for name in ["SIGINT", "SIGXFSZ"]:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    return _native.main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
