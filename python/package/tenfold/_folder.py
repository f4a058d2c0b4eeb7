"""The plan and the finished shards of one count, kept as files that `tenfold count` and `tenfold merge` read."""

import contextlib
import json
import math
import os
import re
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from . import _native
from ._errors import InputError, warn
from ._results import ShardCost

OUR_NAME = re.compile(r"shard-\d+-of-(\d+)\.json")
PLAN_NAME = "shards.plan"
DIFFERENCES = {
    "puzzle": "the puzzle differs",
    "orders": "it has other counts",
    "shards": "the number of shards differs",
    "split": "the search was split in another way, as by another plan or version of Tenfold",
}


class Shards:
    """The results of a run so far. With a folder, it starts from what is there and adds to it.

    `run` holds what is known of the keys of `DIFFERENCES`. The first result settles the rest. A run that `is_proved`
    passes over the results that have not been checked.
    """

    def __init__(self, folder: Path | None, run: dict[str, Any], is_proved: bool) -> None:
        self.folder, self.run, self.is_proved = folder, run, is_proved
        self.results: list[tuple[str, str]] = []
        self.costs: dict[int, ShardCost | None] = {}
        self.plan: _native.ShardPlan | None = None
        paths = sorted(folder.glob("*.json")) if folder else []
        faults = [self._read(path) for path in paths]
        has_plan = folder is not None and (folder / PLAN_NAME).exists()
        # Shards that planned for themselves merge only with others that do.
        self.takes_plan = has_plan or "split" not in run
        if folder and has_plan:
            faults.append(self._read_plan(folder / PLAN_NAME))
        # Nothing is said to be redone until the whole folder is known to be this run's.
        for fault in filter(None, faults):
            warn(fault)

    def _read_plan(self, path: Path) -> str | None:
        """Takes in the plan, or says that it is damaged."""
        try:
            self.plan = _native.ShardPlan(path.read_bytes())
        except InputError as error:
            if "later Tenfold" in error.remedy:
                raise InputError(f"{path}: {error.message}", error.remedy) from None
            return f"{path} is damaged, and the plan is made again"
        self._require_same_run(str(path), {"shards": self.plan.shards})
        return None

    def _read(self, path: Path) -> str | None:
        """Takes in a file, or says how it is damaged."""
        data, ours = path.read_bytes(), OUR_NAME.fullmatch(path.name)
        if ours:
            self._require_same_run(str(path), {"shards": int(ours[1])})
        try:
            lines = _native.read_shards(data)
        except InputError as error:
            if not ours or "later Tenfold" in error.remedy:
                raise InputError(f"{path}: {error.message}", "give this count a folder of its own") from None
            return f"{path} is damaged, and its shard is counted again"
        for line in lines:
            self._take(str(path), line, _cost(data))
        return f"{path} is empty, and its shard is counted again" if ours and not lines else None

    def _take(self, name: str, line: str, cost: ShardCost | None) -> None:
        result = json.loads(line)
        index, shards = map(int, result["shard"].split("/"))
        self._require_same_run(name, result | {"shards": shards})
        if result["status"] == "complete" and (result["checked"] or not self.is_proved):
            self.results.append((name, line))
            self.costs[index] = cost

    def _require_same_run(self, name: str, result: dict[str, Any]) -> None:
        for key, difference in DIFFERENCES.items():
            if key in result and self.run.setdefault(key, result[key]) != result[key]:
                remedy = "give the same puzzle and options, with one version of Tenfold throughout, or another folder"
                raise InputError(f"{name} is from another run: {difference}", remedy)

    def missing(self) -> list[int]:
        return [index for index in range(1, self.run["shards"] + 1) if index not in self.costs]

    def add_plan(self, plan: _native.ShardPlan) -> None:
        self.plan = plan
        if self.folder:
            _write_atomically(self.folder / PLAN_NAME, plan.to_bytes())

    def add(self, index: int, line: str, cost: ShardCost) -> None:
        shards = self.run["shards"]
        self._take(f"the new result of shard {index}/{shards}", line, cost)
        if self.folder:
            text = json.dumps(json.loads(line) | cost._asdict()) + "\n"
            _write_atomically(self.folder / file_name(index, shards, "json"), text.encode())


def file_name(index: int, shards: int, extension: str) -> str:
    return f"shard-{index:0{len(str(shards))}}-of-{shards}.{extension}"


@contextlib.contextmanager
def opened(folder: Path | None, run: dict[str, Any], is_proved: bool = False) -> Iterator[Shards]:
    """The shards in a folder, which no other driver can open meanwhile."""
    with contextlib.ExitStack() as stack:
        with _reporting(folder):
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
                _lock(folder, stack)
            shards = Shards(folder, run, is_proved)
        yield shards


def _lock(folder: Path, stack: contextlib.ExitStack) -> None:
    if sys.platform != "win32":
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"{folder} is in use by a running count", "wait for it, or stop it") from None
        except OSError:
            pass  # Some shared file systems have no locks. Merging still refuses shards that do not belong together.


@contextlib.contextmanager
def _reporting(path: Path | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = "check the path, its permissions and the free space; the same call then resumes"
        raise InputError(f"cannot use {error.filename or path}: {error.strerror}", remedy) from error


def _cost(data: bytes) -> ShardCost | None:
    """The checksum does not cover the cost, and shards from the command line have none."""
    try:
        result = json.loads(data)
        cost = ShardCost(float(result["seconds"]), int(result["nodes"]))
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return None
    return cost if 0 <= cost.seconds < math.inf and 0 <= cost.nodes < 2**64 else None


def _write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    with _reporting(path):
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
