"""`tenfold-dask`: a count on a Dask cluster, from the shell."""

from __future__ import annotations

import argparse
import json
import signal
import sys
import time
import warnings
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from ._api import count
from ._errors import Error, InputError, PuzzleWarning, Stopped
from ._native import VERSION
from ._puzzle import Puzzle
from ._results import Count

if TYPE_CHECKING:
    from distributed import Client

FINISHED, MISMATCHED, FAILED, STOPPED = 0, 1, 2, 3


def main() -> int:
    arguments = _parser().parse_args()
    sys.set_int_max_str_digits(0)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.simplefilter("always", PuzzleWarning)
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    began = time.perf_counter()
    try:
        puzzle = Puzzle(arguments.puzzle, problem=arguments.problem)
        with _client(arguments) as client:
            keys = "up_to", "folder", "shards", "prove", "checkpoint", "progress", "time_limit"
            counted = count(puzzle, client=client, **{key: getattr(arguments, key) for key in keys})
    except (KeyboardInterrupt, Stopped) as stop:
        cause = stop.message if isinstance(stop, Stopped) else "stopped by an interrupt"
        print(f"{cause}; the same command resumes the count", file=sys.stderr)
        return STOPPED
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        return FAILED
    report = _report(counted, time.perf_counter() - began)
    print(json.dumps(report) if arguments.json else _text(report))
    return MISMATCHED if counted.mismatches else FINISHED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tenfold-dask", description="Counts a puzzle's solutions on a Dask cluster.")
    add = parser.add_argument
    add("puzzle", help="a puzzle file in any format that is read, or a built-in model such as `soma`")
    add("--folder", required=True, help="keep each finished shard here; the same command then resumes")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--scheduler", metavar="ADDRESS", help="use the cluster of this scheduler")
    where("--scheduler-file", metavar="FILE", help="use the cluster whose scheduler wrote this file")
    where("--workers", type=_positive, metavar="N", help="start N workers on 127.0.0.1 (default: one per core)")
    add("--shards", type=_positive, metavar="N", help="default: the folder's, or 16 per thread and at least 64")
    kept = parser.add_mutually_exclusive_group().add_argument
    kept("--checkpoint", metavar="DIR", help="have the workers save the shards under way in this folder of theirs")
    kept("--prove", metavar="DIR", help="have the workers write each shard's proof to this folder, and check it")
    add("--up-to", choices=["none", "rotation", "symmetry"], default="symmetry", help="`none` skips the reduced counts")
    add("--problem", type=_positive, metavar="N", help="take this puzzle of a file that holds several, from 1")
    add("--time-limit", type=float, metavar="SECONDS", help="stop after this long, with exit code 3")
    add("--no-progress", dest="progress", action="store_false", help="show no progress bar")
    add("--json", action="store_true", help="print JSON")
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is no whole number above 0")
    return int(text)


def _client(arguments: argparse.Namespace) -> AbstractContextManager[Client]:
    try:
        from distributed import Client

        from . import _cluster, _loopback  # noqa: F401
    except ModuleNotFoundError as error:
        raise InputError(f"{error.name} is not installed", "install this package with its extra `dask`") from None
    if arguments.scheduler is None and arguments.scheduler_file is None:
        return _loopback.local_client(arguments.workers)
    # Given no address at all, Dask would start a cluster of its own.
    if not (arguments.scheduler or arguments.scheduler_file):
        raise InputError("the scheduler's address or file is empty", "give one, or use `--workers N`")
    try:
        return Client(arguments.scheduler, scheduler_file=arguments.scheduler_file)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the scheduler: {error}", "check its address, and that it runs") from None


def _report(counted: Count, elapsed: float) -> dict[str, Any]:
    report: dict[str, Any] = {"status": "complete"}
    report |= {key: str(getattr(counted, key)) for key in (*counted.checked, *counted.not_checked)}
    report |= {"elapsed": round(elapsed, 3), "timed_shards": len(counted.shards)}
    for key in ("seconds", "nodes") if counted.shards else ():
        costs = [getattr(shard, key) for shard in counted.shards]
        balance = max(costs) * len(costs) / sum(costs) if sum(costs) else 1
        report[key] = {"total": round(sum(costs), 3), "largest": max(costs), "balance": round(balance, 3)}
    return report | {"checked": counted.checked, "not_checked": counted.not_checked}


def _text(report: dict[str, Any]) -> str:
    rows = {key.replace("_", " "): report[key] for key in (*report["checked"], *report["not_checked"], "timed_shards")}
    for key in ("seconds", "nodes"):
        if key in report:
            rows[key] = "{total} in all; the largest shard {largest}, {balance:.2f} times the mean".format(
                **report[key]
            )
    rows["elapsed"] = f"{report['elapsed']:.1f} s, in this run"
    claim = "not checked: the count" if report["not_checked"] else "checked: the count, from the proof of every shard"
    return "\n".join([*(f"{key:14}  {value}" for key, value in rows.items()), claim])
