"""The `tenfold` command."""

import os
import signal
import sys

from . import _native


def main() -> None:
    """Leaves the process as a Rust program would find it, and runs the command, which ends it."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    # Otherwise a file would take the number of a closed stream, and be printed into.
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    _native.run_command(sys.argv)


if __name__ == "__main__":
    main()
