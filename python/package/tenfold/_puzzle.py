"""A puzzle, from whatever describes one."""

import math
import os
import re
import sys
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from . import _cells, _matrix, _native
from ._errors import InputError, warn, whole
from ._items import Items, Primary
from ._program import Program

StrPath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = StrPath | bytes | Program | Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]]
Block: TypeAlias = str | Iterable[str | int | Iterable[int]]

# One byte past what the reader takes, so that it refuses an endless file.
MOST_BYTES = (2 << 30) + 1
# A model's text has a second line, unless it is a Sudoku.
TEXT = re.compile(r"[\n\r]|^[0-9.]{81}$")
SUDOKU_CELLS = re.compile(r"[0-9A-Z._*?x-]{16,}")


def _is_text(source: str) -> bool:
    is_square = math.isqrt(len(source)) ** 2 == len(source)
    return bool(TEXT.search(source) or (is_square and SUDOKU_CELLS.fullmatch(source) and not os.path.exists(source)))


def _cell(cell: str | int | Iterable[int]) -> str:
    return str(cell) if isinstance(cell, str) or not isinstance(cell, Iterable) else f"[{','.join(map(str, cell))}]"


def _listed(block: Block) -> str:
    if isinstance(block, str):
        return block
    return " ".join(map(_cell, block))


class Text(NamedTuple):
    data: bytes
    name: str
    problem: int | None
    format: str | None = None
    block: str = ""


class Puzzle:
    """A puzzle, read and validated once. It cannot be changed, and pickles without its file.

    Args:
        source: A list of options, each a list of hashable items; a dict of them, whose keys then make up the solutions;
            a 0/1 matrix from NumPy, SciPy or pandas, whose rows are options and whose items are the numbers of its
            columns; the path of a file in any format that Tenfold reads; the text or the bytes of one; the name of a
            built-in model; or a `Program`, as it stands now.
        primary: The items to cover exactly once, or a dict that gives each its uses: a number or `(least, most)`,
            where `most` may be `None`.
        secondary: The items to cover at most once. If only one of the two is given, all other items are of the other
            kind; if both are, any other item is an error.
        colored: Read `"x:red"` as secondary item `"x"` with a colour. `Colored` needs no such switch.
        costs: A number for each option, for `optimize`. For a dict of options it may be a dict too.
        problem: Which puzzle of a file that holds several, from 1.
        format: The format of a file or a text, such as `"sudoku"` or `"matrix"`, where that is ambiguous.
        block: Cells to take out of a model's target: their names in a text, or a list of names and coordinates.

    Raises:
        InputError: With the place of the fault and its remedy.
    """

    _recipe: Text | _matrix.Matrix | _cells.PackingLists
    _path: str | None = None
    _names: list[Hashable] | None = None
    """The keys of a dict of options."""
    _must_come_apart = False

    def __init__(
        self,
        source: Source,
        primary: Primary | None = None,
        secondary: Iterable[Hashable] | None = None,
        colored: bool = False,
        *,
        costs: _matrix.Costs | None = None,
        problem: int | None = None,
        format: str | None = None,
        block: Block | None = None,
    ) -> None:
        if isinstance(source, Program):
            source, format = source.to_mps().encode(), "mps"
        if isinstance(source, str | bytes | os.PathLike):
            if colored or any(given is not None for given in (primary, secondary, costs)):
                raise InputError("a model states its own items, colours and costs", "leave those arguments out")
            problem = None if problem is None else whole("`problem`", problem, 1, sys.maxsize)
            self._recipe = Text(*self._load(source), problem, format, _listed(block or ""))
        elif problem is not None:
            raise InputError("only a file or a text holds several puzzles", "leave out `problem`")
        elif format is not None:
            raise InputError("only a file or a text has a format", "leave out `format`")
        elif block is not None:
            raise InputError("only a model has cells to block", "leave out `block`")
        else:
            self._recipe = _matrix.build(source, Items(primary, secondary, colored), costs)
            self._names = list(source) if isinstance(source, Mapping) and self._recipe.labels else None
        for warning in self._build():
            warn(warning)

    def _load(self, source: StrPath | bytes) -> tuple[bytes, str]:
        """The bytes and their name. A file hides a built-in model of the same name."""
        if isinstance(source, bytes):
            return source, "<bytes>"
        name = os.fspath(source).encode(errors="backslashreplace").decode()
        if isinstance(source, str) and _is_text(source):
            return name.encode(), "<text>"
        if isinstance(source, str) and (os.path.isdir(source) or not os.path.exists(source)):
            try:
                return _native.builtin_text(name).encode(), name
            except InputError as error:
                raise InputError(f"there is no file or built-in model {name!r}", error.remedy) from None
        try:
            with open(source, "rb") as file:
                self._path = os.path.abspath(source)
                return file.read(MOST_BYTES), name
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}", "check the path and its permissions") from error

    def _build(self) -> list[str]:
        if isinstance(self._recipe, Text):
            self._native, warnings = _native.Puzzle.parse(*self._recipe)
        elif isinstance(self._recipe, _cells.PackingLists):
            self._native, warnings = _native.Puzzle.from_packing(self._recipe)
        else:
            self._native, warnings = _native.Puzzle.from_matrix(self._recipe), []
        if self._must_come_apart:
            self._native = self._native.coming_apart()
        return warnings

    def _coming_apart(self) -> "Puzzle":
        ruled = Puzzle.__new__(Puzzle)
        vars(ruled).update(vars(self), _must_come_apart=True, _native=self._native.coming_apart())
        return ruled

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return {name: number for number, name in enumerate(self._names or ())}

    def _output(self, what: str, path: StrPath | None) -> str | None:
        """The path of a file to write, which must not be the puzzle's own."""
        if path is not None and self._path and os.path.realpath(path) == os.path.realpath(self._path):
            raise InputError(f"`{what}` names the puzzle's own file", "choose another name")
        return None if path is None else os.fspath(path)

    def _bare(self) -> "Puzzle":
        """For pickling. It lacks the names of options and the caller's subclass, which a worker may not know."""
        bare = Puzzle.__new__(Puzzle)
        bare._recipe, bare._must_come_apart = self._recipe, self._must_come_apart
        return bare

    def __getstate__(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("_recipe", "_path", "_names", "_must_come_apart")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._build()

    def __repr__(self) -> str:
        if isinstance(self._recipe, Text):
            return f"<Puzzle {self._recipe.name}>"
        if isinstance(self._recipe, _cells.PackingLists):
            return f"<Packing of {len(self._recipe.target)} cells and {len(self._recipe.pieces)} pieces>"
        return f"<Puzzle of {len(self._recipe.names)} items and {len(self._recipe.options)} options>"


class Packing(Puzzle):
    """Pieces to be placed in a target without overlapping. Its solutions are lists of `Placement`s.

    A cell is `(x, y)` or `(x, y, z)`, or such a row of an array. The arguments mean what the keys of a model file do.

    Args:
        target: Its cells.
        pieces: A dict by name, or a list. Each is a list of cells, or a `Piece`.
        grid: By default squares, or cubes if the cells need layers.
        optional: Cells of the target that may stay empty.
        holes: The most optional cells that may stay empty, or `"any"`. Without `optional`, any cell may.
        flip: Whether pieces on a flat grid may be turned over.

    Raises:
        InputError: With the piece or the cell that is wrong, and its remedy.
    """

    def __init__(
        self,
        target: _cells.Cells,
        pieces: _cells.Pieces,
        *,
        grid: _cells.Grid | None = None,
        optional: _cells.Cells = (),
        holes: int | Literal["any"] | None = None,
        flip: bool = True,
    ) -> None:
        self._recipe = _cells.read(target, pieces, grid, optional, holes, flip)
        for warning in self._build():
            warn(warning)
