"""The functions of the package."""

from __future__ import annotations

import json
import os
import re
import sys
from collections.abc import Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack

from . import _native
from ._errors import InputError, warn, whole
from ._items import Primary
from ._puzzle import Puzzle, Source, StrPath
from ._results import (
    Count,
    Faces,
    Levels,
    Optimum,
    Verdict,
    read_count,
    read_faces,
    read_levels,
    read_optimum,
    read_verdict,
)
from ._settings import Settings, prepare
from ._solution import Solution, Solutions, answer_json, asked_moves

if TYPE_CHECKING:
    from distributed import Client

Json: TypeAlias = Mapping[str, Any] | Iterable[Mapping[str, Any]]
UpTo: TypeAlias = Literal["none", "rotation", "symmetry"]


def count(
    puzzle: Puzzle | Source,
    *,
    up_to: UpTo = "rotation",
    apart: bool = False,
    prove: StrPath | None = None,
    checkpoint: StrPath | None = None,
    client: Client | None = None,
    folder: StrPath | None = None,
    shards: int | None = None,
    progress: bool = True,
    **settings: Unpack[Settings],
) -> Count:
    """Counts the solutions, exactly.

    Args:
        up_to: Which solutions of a model count as the same. Those of a matrix all differ.
        apart: Count only the assemblies that come apart by straight slides.
        prove: Write a proof to this file, for `check`. On a cluster it is a folder of the workers, each of which
            writes the proofs of its shards there and checks them.
        checkpoint: Save the work in this file at intervals and when stopped. The same call then resumes. On a cluster
            it is a folder of the workers, with a file for each shard.
        client: Spread the count over this Dask cluster, in shards of one thread each.
        folder: On a cluster, keep each finished shard in this folder. The same call then resumes.
        shards: Their number. By default it is the folder's, or else 16 for each thread and at least 64.
        progress: On a cluster, show a bar on standard error.

    Raises:
        Stopped: At a limit. A partial count is never returned.
    """
    puzzle, solver = prepare(puzzle, settings, apart)
    _refuse_misplaced(client, folder, shards, settings)
    if client is None:
        files = puzzle._output("prove", prove), puzzle._output("checkpoint", checkpoint)
        return read_count(json.loads(solver.count(puzzle._native, up_to, *files)), up_to)
    from ._cluster import count_on

    done = count_on(client, puzzle, (up_to, False), (prove, checkpoint), folder, shards, progress, settings)
    total = read_count(json.loads(_native.merge(puzzle._native, done.results, None)), up_to)
    total.shards = tuple(cost for _, cost in sorted(done.costs.items()) if cost)
    return total


def apart(
    puzzle: Puzzle | Source,
    *,
    up_to: UpTo = "symmetry",
    prove: StrPath | None = None,
    checkpoint: StrPath | None = None,
    client: Client | None = None,
    folder: StrPath | None = None,
    shards: int | None = None,
    progress: bool = True,
    **settings: Unpack[Settings],
) -> Levels:
    """Takes every assembly of a packing apart by straight slides, and counts them by level.

    The arguments are those of `count`. A proof shows that each level is the least, and that the rest are stuck.
    There is none on a cluster.

    Raises:
        Stopped: At a limit, which is never taken for an assembly being stuck.
    """
    puzzle, solver = prepare(puzzle, settings, apart=True)
    _refuse_misplaced(client, folder, shards, settings)
    if client is None:
        files = puzzle._output("prove", prove), puzzle._output("checkpoint", checkpoint)
        return read_levels(json.loads(solver.apart(puzzle._native, up_to, *files)), puzzle)
    from ._cluster import count_on

    done = count_on(client, puzzle, (up_to, True), (prove, checkpoint), folder, shards, progress, settings)
    return read_levels(json.loads(_native.merge(puzzle._native, done.results, up_to)), puzzle)


def _refuse_misplaced(client: Client | None, folder: object, shards: object, settings: Settings) -> None:
    if client is None:
        _refuse("needs a cluster", "pass `client` too, or use `checkpoint`", folder=folder, shards=shards)
    else:
        remedy = "leave it out; each shard has one thread"
        _refuse("does not apply on a cluster", remedy, threads=settings.get("threads"))


def _refuse(fault: str, remedy: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if value is not None:
            raise InputError(f"`{name}` {fault}", remedy)


def solutions(
    puzzle: Puzzle | Source,
    *,
    up_to: UpTo = "rotation",
    limit: int | None = None,
    apart: bool = False,
    **settings: Unpack[Settings],
) -> Solutions:
    """Lists the solutions that `count` counts, lazily and always in the same order. Each has been checked.

    A time limit runs from the first `next()`, and includes the reader's own time.

    Args:
        limit: List no more than this. Up to 16 are found as `solve` finds one, so they need not be the first.
        apart: List only the assemblies that come apart by straight slides, each with its moves.
    """
    puzzle, solver = prepare(puzzle, settings, apart)
    return Solutions(
        puzzle,
        solver.solutions(puzzle._native, up_to, None if limit is None else whole("`limit`", limit, 0, sys.maxsize)),
    )


def covers(
    options: Source, primary: Primary | None = None, secondary: Iterable[Hashable] | None = None, colored: bool = False
) -> Solutions:
    """`solutions` with the signature of `xcover.covers`. Given an array, it stands for `covers_bool` too."""
    return solutions(Puzzle(options, primary, secondary, colored))


def solve(
    puzzle: Puzzle | Source,
    *,
    seed: int = 0,
    prove: StrPath | None = None,
    apart: bool = False,
    **settings: Unpack[Settings],
) -> Solution | None:
    """Finds one checked solution, or None if there is none.

    For a solid packing it prefers one that comes apart, while that is cheap. Its `comes_apart` says whether it does.

    Args:
        seed: Picks the solution. Other seeds mostly give others.
        prove: If there is none, write a proof of that to this file, for `check`.
        apart: Search on until one comes apart by straight slides.

    Raises:
        Stopped: At a limit, which is never taken for there being none.
    """
    puzzle, solver = prepare(puzzle, settings, apart)
    found = solver.solve(puzzle._native, whole("`seed`", seed, 0, 2**64 - 1), puzzle._output("prove", prove))
    return None if found is None else Solution(puzzle, found if isinstance(found, list) else json.loads(found))


def optimize(
    puzzle: Puzzle | Source,
    objective: Literal["least-cost", "fewest-pieces", "most-pieces", "most-cells"] | None = None,
    *,
    prove: StrPath | None = None,
    **settings: Unpack[Settings],
) -> Optimum:
    """Finds a best solution. In a matrix, each option is a piece and each of its primary items a cell.

    Args:
        objective: By default the least cost if anything has one, else the most cells if any may stay empty, else the
            fewest pieces. A program states its own.
        prove: Write a proof to this file, for `check`.

    Raises:
        Stopped: At a limit, with the best solution and bound so far as its `best`.
    """
    puzzle, solver = prepare(puzzle, settings)
    best = read_optimum(json.loads(solver.optimize(puzzle._native, objective, puzzle._output("prove", prove))), puzzle)
    if (asked := settings.get("backend")) not in (None, "auto", best.method) and best.solution is not None:
        warn(f"{asked} gave no result that held, so our own search took over")
    return best


def optimal_solutions(
    puzzle: Puzzle | Source,
    objective: Literal["least-cost", "fewest-pieces", "most-pieces", "most-cells"] | None = None,
    **settings: Unpack[Settings],
) -> Solutions:
    """Lists every best solution, lazily. The first `next()` optimises. There is none if the problem has no optimum."""
    puzzle, solver = prepare(puzzle, settings)
    return Solutions(puzzle, solver.optimal_solutions(puzzle._native, objective))


def faces(
    puzzle: Puzzle | Source,
    unique: Literal["fixed-pose", "facelets", "picture", "none"] = "fixed-pose",
    *,
    prove: StrPath | None = None,
    **settings: Unpack[Settings],
) -> Faces:
    """Finds the most pictures that the pieces of a cube can carry, each on one side of its own assembly.

    Args:
        unique: When a face belongs to one assembly alone.
        prove: Write a proof to this file, for `check`.

    Raises:
        Stopped: At a limit, with the best set so far as its `best`.
    """
    puzzle, solver = prepare(puzzle, settings)
    return read_faces(json.loads(solver.faces(puzzle._native, unique, puzzle._output("prove", prove))), puzzle)


def check(
    puzzle: Puzzle | Source,
    answer: Iterable[Hashable] | Optimum | Faces | Json | StrPath,
    **settings: Unpack[Settings],
) -> Verdict:
    """Has the checker, which shares no code with the search, judge an answer or replay a proof.

    Args:
        answer: Numbers or names of options, placements, a result of `optimize` or `faces`, what the command line prints
            with `--json` (as text, a dict or a list of dicts), or the path of a proof or of a file of answers.

    Returns:
        A verdict, which is false if the answer is wrong. What cannot be read raises `InputError`.
    """
    puzzle, solver = prepare(puzzle, settings)
    if isinstance(answer, os.PathLike) or (isinstance(answer, str) and not re.match(r"\s*(\[\s*)?\{", answer)):
        return read_verdict(json.loads(solver.check_file(puzzle._native, os.fspath(answer))), puzzle)
    if isinstance(answer, Optimum | Faces):
        text = answer.to_json()
    elif isinstance(answer, str):
        text = answer
    elif isinstance(answer, Mapping):
        text = json.dumps(dict(answer))
    elif isinstance(answer, Iterable) and not isinstance(answer, bytes):
        text = answer_json(puzzle, answer, asked_moves(answer))
    else:
        raise InputError(f"{answer!r:.60} is no answer", "give a solution; a count is checked from its proof")
    return read_verdict(json.loads(solver.check_text(puzzle._native, text)), puzzle)
