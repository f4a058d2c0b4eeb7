"""The signal comes from a Python thread, which can only run if the search has released the GIL.

The searches here would last for hours, so one that ignored it would end in `Stopped`.
"""

import os
import random
import signal
import threading
import time

import psutil
import pytest

import tenfold

SETTINGS = {"threads": 3, "time_limit": 60}


def barren():
    """Too few random options to cover the items, and too many for any method to show that."""
    rng = random.Random(1)
    return tenfold.Puzzle([rng.sample(range(300), 6) for _ in range(4000)])


def threads_fall_to(count):
    deadline = time.monotonic() + 20
    while psutil.Process().num_threads() > count and time.monotonic() < deadline:
        time.sleep(0.01)
    return psutil.Process().num_threads() <= count


def interrupt(search):
    before = psutil.Process().num_threads()
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    began = time.monotonic()
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    assert time.monotonic() - began < SETTINGS["time_limit"]
    assert threads_fall_to(before)


def test_ctrl_c_ends_a_count_and_frees_its_checkpoint(endless, tmp_path):
    interrupt(lambda: tenfold.count(endless, **SETTINGS))
    for _ in range(2):
        interrupt(lambda: tenfold.count(endless, checkpoint=tmp_path / "checkpoint", **SETTINGS))


def test_ctrl_c_leaves_no_proof(endless, tmp_path):
    interrupt(lambda: tenfold.count(endless, prove=tmp_path / "proof", **SETTINGS))
    assert not list(tmp_path.iterdir())


def test_ctrl_c_ends_the_other_searches():
    interrupt(lambda: tenfold.solve(barren(), **SETTINGS))
    interrupt(lambda: tenfold.optimize(barren(), **SETTINGS))
    interrupt(lambda: tenfold.faces("bedlam", **SETTINGS))


def test_ctrl_c_inside_next_does_not_pass_for_the_end():
    listings = []

    def search():
        listings.append(tenfold.solutions(barren(), **SETTINGS))
        next(listings[0])

    interrupt(search)
    with pytest.raises(tenfold.Error, match="stopped"):
        next(listings[0])


def test_closing_or_dropping_a_listing_ends_its_threads(endless):
    before = psutil.Process().num_threads()
    with tenfold.solutions(endless, **SETTINGS) as listing:
        assert len(next(listing)) == 18
    assert threads_fall_to(before)
    assert len(next(tenfold.solutions(endless, **SETTINGS))) == 18
    assert threads_fall_to(before)
