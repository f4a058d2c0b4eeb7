"""A count in shards, for a scheduler of your own: the twins of `plan`, `count --shard` and `merge`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from . import _native
from ._api import UpTo
from ._errors import InputError, Stopped, whole
from ._puzzle import Puzzle, Source, StrPath
from ._results import Count, read_count
from ._settings import Settings, prepare

MOST_SHARDS = 100_000


def plan(
    puzzle: Puzzle | Source, path: StrPath, *, shards: int, up_to: UpTo = "rotation", **settings: Unpack[Settings]
) -> int:
    """Plans a count once for all its shards, and writes the plan to a file for `count_shard`.

    Returns:
        How many of the shards have a part of the raw count. It is 1 for a count by the memo, which is not split.
    """
    puzzle, solver = prepare(puzzle, settings)
    puzzle._output("path", path)
    made = solver.plan_shards(puzzle._native, whole("`shards`", shards, 1, MOST_SHARDS), up_to)
    made.save(path)
    return made.busy_shards


def count_shard(
    puzzle: Puzzle | Source,
    index: int,
    shards: int,
    *,
    up_to: UpTo = "rotation",
    plan: StrPath | None = None,
    prove: StrPath | None = None,
    checkpoint: StrPath | None = None,
    **settings: Unpack[Settings],
) -> str:
    """Counts part `index` of so many `shards`, from 1, and gives the line that `merge` and `tenfold merge` read.

    Args:
        plan: Follow the plan in this file. It must be for the same puzzle, `shards`, `up_to` and `engine`.
        prove: Write a proof to this file. The `shard` of the verdict of `check` is then a checked line.
        checkpoint: Save the work in this file at intervals and when stopped. The same call then resumes.

    Raises:
        Stopped: At a limit.
    """
    puzzle, solver = prepare(puzzle, settings)
    shard = whole("`index`", index, 0, sys.maxsize), whole("`shards`", shards, 1, MOST_SHARDS)
    line, _ = solver.count_shard(
        puzzle._native,
        shard,
        (up_to, False),
        None if plan is None else _read_plan(Path(plan)),
        (puzzle._output("prove", prove), puzzle._output("checkpoint", checkpoint)),
        lambda: None,
    )
    return finished(line)


def merge(lines: Iterable[str]) -> Count:
    """Adds up the lines of all the shards of a count. It is the count up to rotation, if they go that far.

    Raises:
        InputError: It names each shard that is missing, in conflict, or from another run or plan.
    """
    named = [(f"result {number}", line) for number, line in enumerate(lines, 1)]
    return read_count(json.loads(_native.merge(None, named, None)), "rotation")


def finished(line: str) -> str:
    """The line of a shard, unless a limit has stopped it."""
    result = json.loads(line)
    if limit := result.get("limit"):
        stop = Stopped(f"shard {result['shard']} was stopped by the {limit} limit", "raise the limit")
        stop.limit = limit
        raise stop
    return line


def _read_plan(path: Path) -> _native.ShardPlan:
    try:
        return _native.ShardPlan(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}", "check the path and its permissions") from None
    except InputError as error:
        raise InputError(f"{path}: {error.message}", error.remedy) from None
