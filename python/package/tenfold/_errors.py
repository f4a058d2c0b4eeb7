"""Exceptions and warnings."""

from __future__ import annotations

import inspect
import operator
import warnings
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._design import Challenge, Dissection
    from ._results import Faces, Optimum


class Error(Exception):
    """What went wrong (`message`), what to do (`remedy`) and, in a text, where (`line` and `column`, from 1)."""

    line: int | None = None
    column: int | None = None

    def __init__(self, message: str, remedy: str = "") -> None:
        super().__init__(f"{message}\n  help: {remedy}" if remedy else message)
        self.message = message
        self.remedy = remedy


class InputError(Error, ValueError):
    """The puzzle, a file or an argument is wrong, or too large."""


class Stopped(Error):
    """A `limit`, such as "time" or "memory", ended the search. `best` is the result that it had by then, if any."""

    limit: str = "time"
    best: Optimum | Faces | Dissection | list[Challenge] | None = None


class PuzzleWarning(UserWarning):
    """Something is legal but probably a mistake."""


def warn(message: str, remedy: str = "") -> None:
    """Warns at the nearest line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(str(Error(message, remedy)), PuzzleWarning, stacklevel=level)


def and_others(count: int) -> str:
    return f" (and {count - 1} more)" if count > 1 else ""


def whole(what: str, value: Any, least: int, most: int) -> int:
    """The value, if it is a whole number in this range."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= operator.index(value) <= most:
        raise InputError(f"{what} cannot be {value!r}", f"give a whole number from {least} to {most}")
    return operator.index(value)
