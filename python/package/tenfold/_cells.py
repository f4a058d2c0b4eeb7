"""The target and the pieces of a packing, as tuples or as the rows of arrays, turned into plain numbers."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from ._errors import InputError, warn, whole
from ._items import integral, is_boolean, is_table
from ._matrix import MOST_COST

Cell: TypeAlias = tuple[int, int, int]
Cells: TypeAlias = Iterable[Iterable[int]]
Grid: TypeAlias = Literal[
    "square", "cube", "hex", "triangle", "hex-layers", "triangle-layers", "sphere", "rhombic", "tetra-octa"
]

MOST_COORDINATE = 10**7
MOST_COPIES = 10**7
# As a number of copies or of holes, this is no bound.
ANY = 2**32 - 1
LAYERED = {None: "cube", "hex": "hex-layers", "triangle": "triangle-layers"}
FLAT = ("square", "hex", "triangle")


@dataclass(frozen=True)
class Piece:
    """A piece of a `Packing` that needs more than its cells.

    Attributes:
        name: In a list of pieces; by default `piece1`, `piece2` and so on. In a dict, the key is the name.
        copies: A number, `(least, most)` where `most` may be `None`, or `"any"`. Copies are never told apart.
        cost: That of each copy, for `optimize`.
        placed: Cells of the target on which it is placed in advance.
        group: A name or a list of names, or a dict of the most copies for each. The pieces of a group may stay together
            when an assembly is taken apart.
    """

    cells: Cells
    _: KW_ONLY
    name: str | None = None
    copies: int | tuple[int, int | None] | Literal["any"] = 1
    cost: int | None = None
    placed: Cells = ()
    group: str | Iterable[str] | Mapping[str, int] = ()


Pieces: TypeAlias = Mapping[str, Piece | Cells] | Iterable[Piece | Cells]


class PieceLists(NamedTuple):
    name: str
    cells: list[Cell]
    copies: tuple[int, int]
    cost: int | None
    placed: list[Cell]
    groups: list[tuple[str, int]]


class PackingLists(NamedTuple):
    """A packing with none of the caller's objects in it, so that it always pickles."""

    grid: str
    target: list[Cell]
    optional: list[Cell]
    holes: int | None
    flip: bool
    pieces: list[PieceLists]


def read(target: Cells, pieces: Pieces, grid: Grid | None, optional: Cells, holes: object, flip: bool) -> PackingLists:
    if not _is_collection(pieces):
        raise InputError(f"`pieces` is {pieces!r:.60}", "give a dict or a list of pieces; named sets need a model")
    if not is_boolean(type(flip)):
        raise InputError(f"`flip` cannot be {flip!r}", "give True or False")
    named = pieces.items() if isinstance(pieces, Mapping) else ((None, piece) for piece in pieces)
    listed = [_piece(number, key, piece) for number, (key, piece) in enumerate(named, 1)]
    cells = _cells("the target", target)
    cap = None if holes is None else ANY if holes == "any" else whole("`holes`", holes, 0, ANY)
    settled = _settle(grid, cells, listed)
    if not flip and settled not in FLAT:
        warn(f"`flip` has no effect on the {settled} grid", "leave it out; solid pieces are never mirrored")
    return PackingLists(settled, cells, _cells("`optional`", optional), cap, bool(flip), listed)


def _settle(grid: str | None, target: list[Cell], pieces: list[PieceLists]) -> str:
    """As in a model file, the grid has layers if the cells need them, unless it is stated as square."""
    if grid not in LAYERED:
        return str(grid)
    if any(z for _, _, z in target):
        return LAYERED[grid]
    for piece in pieces:
        if len({z for _, _, z in piece.cells}) > 1:
            message = f"the target is flat but piece `{piece.name}` is not, so the grid is {LAYERED[grid]}"
            warn(message, f"pass `grid={LAYERED[grid]!r}`, or keep to one layer")
            return LAYERED[grid]
    return grid or "square"


def _piece(number: int, key: object, given: Piece | Cells) -> PieceLists:
    piece = given if isinstance(given, Piece) else Piece(given)
    if key is not None and piece.name not in (None, key):
        raise InputError(f"piece {piece.name!r} stands under the key {key!r}", "give it one name")
    name = next(name for name in (key, piece.name, f"piece{number}") if name is not None)
    if not _is_text(name):
        raise InputError(f"a piece cannot be named {name!r:.60}", "name it with text, such as 'L' or '1'")
    what = f"piece `{name}`"
    cost = None if piece.cost is None else whole(f"the cost of {what}", integral(piece.cost), 0, MOST_COST)
    placed = _cells(f"`placed` of {what}", piece.placed)
    copies, groups = _copies(what, piece.copies), _groups(what, piece.group)
    return PieceLists(str(name), _cells(what, piece.cells), copies, cost, placed, groups)


def _is_text(name: object) -> bool:
    return isinstance(name, str) and name == name.encode(errors="replace").decode()


def _groups(what: str, given: Any) -> list[tuple[str, int]]:
    names = list(given) if _is_collection(given) else [given]
    if not all(map(_is_text, names)):
        raise InputError(f"the group of {what} cannot be {given!r:.60}", "name it with text, such as 'frame' or '1'")
    if not isinstance(given, Mapping):
        return [(str(name), ANY) for name in names]
    return [(str(name), whole(f"the copies of {what} in a group", integral(given[name]), 1, ANY)) for name in names]


def _copies(what: str, copies: object) -> tuple[int, int]:
    if isinstance(copies, str) and copies == "any":
        return 0, ANY
    least, most = copies if isinstance(copies, tuple | list) and len(copies) == 2 else (copies, copies)
    what = f"the copies of {what}, a number or a pair (least, most),"
    least = whole(what, integral(least), 0, MOST_COPIES)
    return least, ANY if most is None else whole(what, integral(most), 0, MOST_COPIES)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def _cells(what: str, given: Any) -> list[Cell]:
    """A set is sorted, so that no result depends on the order of hashes."""
    remedy = "give a list of cells (x, y) or (x, y, z); `numpy.argwhere` lists those of a mask"
    if not _is_collection(given) or isinstance(given, Mapping):
        raise InputError(f"{what} is {given!r:.60}, not a list of cells", remedy)
    if is_table(given):
        import numpy as np

        given = np.asarray(given).tolist()
    rows = []
    for cell in given:
        row = list(cell) if _is_collection(cell) and not isinstance(cell, Mapping | set | frozenset) else []
        if len(row) not in (2, 3) or any(is_boolean(type(number)) for number in row):
            raise InputError(f"{what} holds {cell!r:.60}, which is not a cell", remedy)
        rows.append([whole(f"a coordinate of {what}", integral(at), -MOST_COORDINATE, MOST_COORDINATE) for at in row])
    if len(set(map(len, rows))) > 1:
        raise InputError(f"the cells of {what} differ in their number of coordinates", "give all two, or all three")
    cells = [(x, y, z[0] if z else 0) for x, y, *z in rows]
    return sorted(cells) if isinstance(given, set | frozenset) else cells
