"""The keywords that every function takes."""

import numbers
import sys
from collections.abc import Hashable, Iterable
from typing import Any, TypedDict

from . import _native
from ._errors import InputError, whole
from ._items import Primary
from ._matrix import Costs
from ._puzzle import Block, Puzzle, Source

OF_THE_SEARCH = ("threads", "time_limit", "memory", "engine", "backend")


class Settings(TypedDict, total=False):
    """The arguments of `Puzzle`, for a source that is not one yet, and those of the search.

    Attributes:
        threads: One per core by default. Results and their order never depend on it.
        time_limit: Seconds, after which `Stopped` is raised.
        memory: Bytes for the tables that grow with the work, 1 GiB by default.
        engine: The method of search, as `--engine` names it. All give the same counts.
        backend: Who optimises, as `--backend` names it. `"cbc"`, `"glpk"` and `"highs"` must be installed.
    """

    primary: Primary | None
    secondary: Iterable[Hashable] | None
    colored: bool
    costs: Costs | None
    problem: int | None
    format: str | None
    block: Block | None
    threads: int | None
    time_limit: float | None
    memory: int | None
    engine: str | None
    backend: str | None


def prepare(source: Puzzle | Source, settings: Settings, apart: bool = False) -> tuple[Puzzle, _native.Solver]:
    if unknown := sorted(settings.keys() - Settings.__optional_keys__):
        raise TypeError(f"unexpected keyword {unknown[0]!r}; the settings are {', '.join(Settings.__annotations__)}")
    threads, seconds, memory = settings.get("threads"), settings.get("time_limit"), settings.get("memory")
    if seconds is not None and not (isinstance(seconds, numbers.Real) and float(seconds) >= 0):
        raise InputError(f"`time_limit` cannot be {seconds!r}", "give a number of seconds")
    solver = _native.Solver(
        0 if threads is None else whole("`threads`", threads, 0, sys.maxsize),
        seconds,
        None if memory is None else whole("`memory`", memory, 1, sys.maxsize),
        _name(settings.get("engine")),
        _name(settings.get("backend")),
    )
    rest: dict[str, Any] = {key: value for key, value in settings.items() if key not in OF_THE_SEARCH}
    if not isinstance(source, Puzzle):
        source = Puzzle(source, **rest)
    elif given := [key for key, value in rest.items() if value is not None and value is not False]:
        raise InputError(f"`{given[0]}` cannot change a Puzzle", "pass it when the Puzzle is made")
    return source._coming_apart() if apart else source, solver


def _name(choice: object) -> str:
    return "auto" if choice is None else str(choice)
