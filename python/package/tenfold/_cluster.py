"""A count spread over a Dask cluster. Dask schedules the shards, and reruns those of a worker that dies."""

import json
import pickle
import sys
import time
import uuid
from concurrent.futures import CancelledError
from pathlib import Path
from typing import TypeAlias

from distributed import Client, as_completed, get_worker
from tqdm import tqdm

from . import _folder, _native
from ._errors import Error, Stopped, whole
from ._puzzle import Puzzle, StrPath
from ._results import ShardCost
from ._settings import Settings

# With many shards to a thread, the last ones leave little of the cluster idle.
SHARDS_PER_THREAD = 16
FEWEST_SHARDS = 64
MOST_SHARDS = 100_000

# The classes to count, and whether by level.
Question: TypeAlias = tuple[str, bool]


def count_on(
    client: Client,
    puzzle: Puzzle,
    question: Question,
    folder: StrPath | None,
    shards: int | None,
    progress: bool,
    settings: Settings,
) -> _folder.Shards:
    run = _identity(puzzle, question)
    if shards is not None:
        run["shards"] = whole("`shards`", shards, 1, MOST_SHARDS)
    with _folder.opened(None if folder is None else Path(folder), run) as done:
        threads = sum(client.nthreads().values())
        run.setdefault("shards", min(max(SHARDS_PER_THREAD * threads, FEWEST_SHARDS), MOST_SHARDS))
        if done.missing():
            _gather(client, puzzle, question, done, progress, settings)
    return done


def _identity(puzzle: Puzzle, question: Question) -> dict[str, object]:
    """What every shard of this count says about it. One that is given no time says that too."""
    line, _ = _native.Solver(1, 0, None).count_shard(puzzle._native, (1, 1), *question, lambda: None)
    return {key: json.loads(line)[key] for key in ("puzzle", "orders")}


def _gather(
    client: Client, puzzle: Puzzle, question: Question, done: _folder.Shards, progress: bool, settings: Settings
) -> None:
    """Counts the missing shards. One that fails does not hold up the others."""
    missing, shards, name = done.missing(), done.run["shards"], uuid.uuid4().hex
    # A task, unlike scattered data, is made again when the workers that hold it have died.
    shared = client.submit(pickle.loads, puzzle._pickled_for_counting(), key=f"puzzle-{name}")
    arguments = {"puzzle": shared, "shards": shards, "question": question, "memory": settings.get("memory")}
    arguments["engine"] = settings.get("engine") or "auto"
    futures = client.map(_count_shard, missing, key=f"shard-{name}", retries=1, **arguments)
    indices = {future.key: index for future, index in zip(futures, missing, strict=True)}
    failures: dict[int, Exception] = {}
    bar = tqdm(total=shards, initial=len(done.costs), unit="shard", smoothing=0, disable=not progress)
    bar.mininterval = 0.1 if sys.stderr.isatty() else 10
    try:
        for future in as_completed(futures, loop=client.loop, timeout=settings.get("time_limit")):
            try:
                line, cost = future.result()
            except Exception as failure:
                failures[indices[future.key]] = failure
            else:
                done.add(indices[future.key], line, cost)
                bar.update()
            # Otherwise Dask would count it again if the worker that holds its result died.
            future.release()
    except TimeoutError:
        raise Stopped("stopped by the time limit", "with a folder, the same call resumes") from None
    finally:
        bar.close()
        for future in [*futures, shared]:
            future.release()
    if failures:
        index, cause = min(failures.items())
        if isinstance(cause, Stopped):
            raise cause
        message = f"{len(failures)} of {shards} shards failed; shard {index} with {type(cause).__name__}: {cause}"
        raise Error(message, "see that the cluster runs, with this Tenfold on every worker, then resume") from cause


def _count_shard(
    index: int, puzzle: Puzzle, shards: int, question: Question, memory: int | None, engine: str
) -> tuple[str, ShardCost]:
    """The task of a worker."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())

    def watch() -> None:
        # Dask cannot end a running task. It only marks those that no driver wants any more.
        if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise CancelledError

    began = time.perf_counter()
    solver = _native.Solver(1, None, memory, engine)
    line, nodes = solver.count_shard(puzzle._native, (index, shards), *question, watch)
    if limit := json.loads(line).get("limit"):
        stop = Stopped(f"shard {index}/{shards} was stopped by the {limit} limit", "raise the limit")
        stop.limit = limit
        raise stop
    return line, ShardCost(round(time.perf_counter() - began, 6), nodes)
