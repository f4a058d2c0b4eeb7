import signal

import pytest

import tenfold

# A shell's background job ignores Ctrl-C, and so would every process that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def endless():
    """One-sided pentominoes in 9x10: far more than a test can count."""
    return tenfold.Puzzle('box = [10, 9]\npieces = "one-sided pentominoes"')
