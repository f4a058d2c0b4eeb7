"""A count spread over a Dask cluster. Dask schedules the shards, and reruns those of a worker that dies."""

import json
import os
import pickle
import sys
import time
import uuid
from concurrent.futures import CancelledError
from pathlib import Path
from typing import NamedTuple

from distributed import Client, as_completed, get_worker
from tqdm import tqdm

from . import _folder, _native
from ._errors import Error, InputError, Stopped, whole
from ._puzzle import Puzzle, StrPath
from ._results import ShardCost
from ._settings import Settings
from ._shards import MOST_SHARDS, finished

# With many shards to a thread, the last ones leave little of the cluster idle.
SHARDS_PER_THREAD = 16
FEWEST_SHARDS = 64


class Job(NamedTuple):
    """What a worker is told of every shard.

    Attributes:
        question: The classes to count, and whether by level.
        folders: Those of the workers, for proofs and for checkpoints.
    """

    shards: int
    question: tuple[str, bool]
    folders: tuple[str | None, str | None]
    memory: int | None
    engine: str

    def solver(self, time_limit: float | None = None) -> _native.Solver:
        return _native.Solver(1, time_limit, self.memory, self.engine)


def count_on(
    client: Client,
    puzzle: Puzzle,
    question: tuple[str, bool],
    folders: tuple[StrPath | None, StrPath | None],
    folder: StrPath | None,
    shards: int | None,
    progress: bool,
    settings: Settings,
) -> _folder.Shards:
    began, limit = time.monotonic(), settings.get("time_limit")
    # The workers may have started in other folders than the driver.
    proofs, checkpoints = (None if path is None else os.path.abspath(path) for path in folders)
    if proofs and checkpoints:
        raise InputError("a proof cannot be resumed from a checkpoint", "leave that out, and use enough shards")
    if proofs and puzzle._must_come_apart:
        raise InputError("a proof of what comes apart cannot be split into shards", "prove it in one run")
    run = _identity(puzzle, question)
    if shards is not None:
        run["shards"] = whole("`shards`", shards, 1, MOST_SHARDS)
    with _folder.opened(None if folder is None else Path(folder), run, is_proved=bool(proofs)) as done:
        threads = sum(client.nthreads().values())
        run.setdefault("shards", min(max(SHARDS_PER_THREAD * threads, FEWEST_SHARDS), MOST_SHARDS))
        engine = settings.get("engine") or "auto"
        job = Job(done.run["shards"], question, (proofs, checkpoints), settings.get("memory"), engine)
        if done.missing():
            _settle_plan(puzzle, job, done, limit)
            time_left = None if limit is None else max(limit - (time.monotonic() - began), 0)
            _gather(client, puzzle, job, done, progress, time_left)
    return done


def _identity(puzzle: Puzzle, question: tuple[str, bool]) -> dict[str, object]:
    """What every shard of this count says about it. One that is given no time says that too."""
    line, _ = _native.Solver(1, 0, None).count_shard(puzzle._native, (1, 1), question, None, (None, None), lambda: None)
    return {key: json.loads(line)[key] for key in ("puzzle", "orders")}


def _settle_plan(puzzle: Puzzle, job: Job, done: _folder.Shards, time_limit: float | None) -> None:
    """Makes the plan, or sees that the folder's is this run's. A shard that is given no time tells that."""
    if done.plan:
        try:
            job.solver(0).count_shard(
                puzzle._native, (1, job.shards), job.question, done.plan, (None, None), lambda: None
            )
        except InputError as error:
            remedy = "give the same puzzle and options, with one version of Tenfold throughout, or another folder"
            raise InputError(f"{done.folder} holds another run: {error.message}", remedy) from None
    elif done.takes_plan and not puzzle._must_come_apart:
        done.add_plan(job.solver(time_limit).plan_shards(puzzle._native, job.shards, job.question[0]))


def _gather(
    client: Client, puzzle: Puzzle, job: Job, done: _folder.Shards, progress: bool, time_limit: float | None
) -> None:
    """Counts the missing shards. One that fails does not hold up the others."""
    missing, shards, name = done.missing(), job.shards, uuid.uuid4().hex
    # A task, unlike scattered data, is made again when the workers that hold it have died.
    pickled = pickle.dumps((puzzle._bare(), done.plan and done.plan.to_bytes(), job))
    shared = client.submit(pickle.loads, pickled, key=f"puzzle-{name}")
    futures = client.map(_count_shard, missing, key=f"shard-{name}", retries=1, shared=shared)
    indices = {future.key: index for future, index in zip(futures, missing, strict=True)}
    failures: dict[int, Exception] = {}
    bar = tqdm(total=shards, initial=len(done.costs), unit="shard", smoothing=0, disable=not progress)
    bar.mininterval = 0.1 if sys.stderr.isatty() else 10
    try:
        for future in as_completed(futures, loop=client.loop, timeout=time_limit):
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


def _count_shard(index: int, shared: tuple[Puzzle, bytes | None, Job]) -> tuple[str, ShardCost]:
    """The task of a worker."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())

    def watch() -> None:
        # Dask cannot end a running task. It only marks those that no driver wants any more.
        if task is None or task.state == "cancelled" or worker.status.name in ("closing", "closed"):
            raise CancelledError

    def file(folder: str | None, extension: str) -> str | None:
        if folder is None:
            return None
        os.makedirs(folder, exist_ok=True)
        return os.path.join(folder, _folder.file_name(index, job.shards, extension))

    began, (puzzle, data, job) = time.perf_counter(), shared
    solver, plan = job.solver(), None if data is None else _native.ShardPlan(data)
    proof, checkpoint = map(file, job.folders, ("proof", "checkpoint"))
    line, nodes = solver.count_shard(
        puzzle._native, (index, job.shards), job.question, plan, (proof, checkpoint), watch
    )
    line = finished(line)
    if proof:
        line = solver.check_shard(puzzle._native, proof, watch)
    return line, ShardCost(round(time.perf_counter() - began, 6), nodes)
