"""A matrix that is asked many questions."""

import sys
from collections.abc import Hashable, Iterable
from typing import Unpack

from . import _native
from ._errors import InputError, whole
from ._puzzle import Puzzle, Source
from ._settings import Settings, prepare
from ._solution import Solution, option_number


class Compiled:
    """A matrix with its tables built, for many questions from any thread.

    A question keeps the solutions that have every option in `assume` and none in `ban`. Options are given as solutions
    give them: by number, or by the keys of a dict. Each question has the whole time limit.

    Raises:
        InputError: If the puzzle is no matrix.
    """

    def __init__(self, puzzle: Puzzle | Source, **settings: Unpack[Settings]) -> None:
        self._puzzle, solver = prepare(puzzle, settings)
        if not self._puzzle._native.is_matrix:
            raise InputError("only a matrix has options to assume or ban", "use `count` or `solve`")
        self._native = _native.Compiled(self._puzzle._native, solver)

    def count(self, assume: Iterable[Hashable] = (), ban: Iterable[Hashable] = (), stop_at: int | None = None) -> int:
        """The number of solutions, or `stop_at` if there are more. With 2 it tells whether a solution is unique."""
        most = None if stop_at is None else whole("`stop_at`", stop_at, 0, sys.maxsize)
        return int(self._native.count(self._numbers(assume), self._numbers(ban), most), 16)

    def solve(self, assume: Iterable[Hashable] = (), ban: Iterable[Hashable] = ()) -> Solution | None:
        """One checked solution, or None if there is none."""
        found = self._native.solve(self._numbers(assume), self._numbers(ban))
        return None if found is None else Solution(self._puzzle, found)

    def _numbers(self, options: Iterable[Hashable]) -> list[int]:
        if isinstance(options, str | bytes) or not isinstance(options, Iterable):
            raise InputError(f"{options!r:.60} is no list of options", "put it in a list")
        if self._puzzle._names is not None:
            return list({option_number(self._puzzle, name) for name in options})
        # Plain numbers, which nearly all are, are spared the call.
        return list(
            {
                option
                if type(option) is int and 0 <= option <= sys.maxsize
                else whole("an option", option, 0, sys.maxsize)
                for option in options
            }
        )
