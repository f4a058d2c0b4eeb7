"""Solutions, one by one."""

import html
import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeAlias

from . import _native
from ._errors import InputError
from ._expressions import Variable
from ._puzzle import Puzzle

Vector: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Placement:
    """One piece, where it lies in the target.

    Attributes:
        piece: Its name.
        cells: The cells `(x, y, z)` that it covers.
        rotation: With `shift`, the motion `(rotation @ cell + shift) / divisor` that takes the piece's own cells there.
        divisor: It is 3 for some turns of a flat piece of spheres, and else 1.
        copy: Which copy of the piece it is, where painted faces tell copies apart.
        shows: What each side of a stack's cube or a snake's cubie shows.
    """

    piece: str
    cells: tuple[Vector, ...]
    rotation: tuple[Vector, ...] | None = field(default=None, repr=False)
    shift: Vector | None = field(default=None, repr=False)
    copy: int | None = field(default=None, repr=False)
    shows: Mapping[str, str] = field(default_factory=dict, repr=False, hash=False)
    divisor: int = field(default=1, repr=False)


class Move(NamedTuple):
    """Some pieces slide together in a straight line.

    Attributes:
        pieces: Their positions in the solution.
        direction: One step of the slide.
        distance: The number of steps, or None if the pieces leave for good.
    """

    pieces: tuple[int, ...]
    direction: Vector
    distance: int | None


class Solution(list[Any]):
    """A solution that the checker has accepted: the chosen options, by number or name, a `Placement` per piece, or
    the value of each variable of a program.

    It is a list, and draws itself in a notebook. That of a program can also be indexed by a variable, or by its name.

    Attributes:
        variables: For a program, the value of each variable by its name. Otherwise it is empty.
        comes_apart: Whether straight slides take it apart. None if that was not asked, or not settled.
        moves: Those slides, which the checker has replayed.
        level: The fewest moves that part it in two.
        level_string: The levels of all its separations, as BurrTools writes them.
    """

    __slots__ = ("comes_apart", "level", "level_string", "moves", "puzzle", "variables")

    def __init__(self, puzzle: Puzzle, answer: dict[str, Any] | list[int]) -> None:
        keys: dict[str, Any] = answer if isinstance(answer, dict) else {"options": answer}
        self.puzzle = puzzle
        self.variables: dict[str, int] = keys.get("variables", {})
        self.comes_apart: bool | None = keys.get("comes_apart", "moves" in keys or None)
        self.moves = tuple(map(_move, keys.get("moves", ())))
        self.level: int | None = keys.get("level")
        self.level_string: str | None = keys.get("level_string")
        if "options" not in keys:
            super().__init__(self.variables.values() or map(read_placement, keys.get("placements", ())))
        elif (names := puzzle._names) is None:
            super().__init__(keys["options"])
        else:
            super().__init__(names[number] for number in keys["options"])

    @property
    def checked(self) -> tuple[str, ...]:
        """What the checker has verified."""
        return ("solution", "moves") if self.moves else ("solution",)

    def __getitem__(self, key: Any) -> Any:
        name = key.name if isinstance(key, Variable) else key
        return self.variables[name] if self.variables and isinstance(name, str) else super().__getitem__(key)

    def to_json(self) -> str:
        """One line, as `tenfold solve --json` prints it. Options are given by position, even if they have names."""
        return answer_json(self.puzzle, self, self.moves)

    def draw(self) -> str:
        """The solution as text: a packing layer by layer, or the items of each option."""
        return self.puzzle._native.draw(answer_json(self.puzzle, self, asked_moves(self)))

    def _repr_svg_(self) -> str | None:
        svg = self.puzzle._native.svg(answer_json(self.puzzle, self, asked_moves(self)))
        return svg and svg[svg.index("<svg") :]

    def _repr_html_(self) -> str:
        return self._repr_svg_() or preformatted(self.draw())


class Solutions:
    """An iterator that searches as it is read. Closing or dropping it ends the search.

    After an exception it raises again, so that a listing that was cut short cannot pass for a whole one.
    """

    def __init__(self, puzzle: Puzzle, listing: _native.Listing) -> None:
        self._puzzle, self._listing, self._is_over = puzzle, listing, False

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Solution:
        try:
            found = None if self._is_over else self._listing.take()
            if found is not None:
                return Solution(self._puzzle, found if isinstance(found, list) else json.loads(found))
        except KeyboardInterrupt:
            # It may have come between the search and the caller, and taken a solution with it.
            self._listing.close()
            raise
        self._is_over = True
        raise StopIteration

    def close(self) -> None:
        """Ends the search, and waits for its threads."""
        self._listing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def preformatted(text: str) -> str:
    return f"<pre>{html.escape(text)}</pre>"


def _move(fields: dict[str, Any]) -> Move:
    return Move(tuple(fields["pieces"]), tuple(fields["direction"]), fields["distance"])


def read_placement(fields: dict[str, Any]) -> Placement:
    cells, rotation = (tuple(map(tuple, fields.get(key, ()))) for key in ("cells", "rotation"))
    shift = tuple(fields.get("shift", ()))
    rest = fields.get("copy"), fields.get("shows", {}), fields.get("divisor", 1)
    return Placement(fields["piece"], cells, rotation or None, shift or None, *rest)


def asked_moves(answer: object) -> tuple[Move, ...]:
    """Moves are drawn and checked again only where they were asked for."""
    return answer.moves if isinstance(answer, Solution) and answer.puzzle._must_come_apart else ()


def answer_json(puzzle: Puzzle, answer: Iterable[Any], moves: tuple[Move, ...]) -> str:
    chosen = list(answer)
    if chosen and all(isinstance(part, Mapping) and "piece" not in part for part in chosen):
        return json.dumps([dict(whole_answer) for whole_answer in chosen], default=_plain)
    if (variables := puzzle._native.variables) is not None:
        if len(chosen) != len(variables):
            raise InputError(f"there are {len(chosen)} values for {len(variables)} variables", "give one for each")
        return json.dumps({"variables": dict(zip(variables, chosen, strict=True))}, default=_plain)
    if puzzle._names is not None:
        chosen = [option_number(puzzle, name) for name in chosen]
    if any(isinstance(part, bool) for part in chosen):
        raise InputError("the answer holds True or False", "give the numbers of the chosen options")
    key = "options" if puzzle._native.is_matrix else "placements"
    return json.dumps({key: chosen} | ({"moves": [move._asdict() for move in moves]} if moves else {}), default=_plain)


def option_number(puzzle: Puzzle, name: Hashable) -> int:
    try:
        return puzzle._numbers[name]
    except (KeyError, TypeError):
        raise InputError(f"no option is named {name!r:.60}", "give the keys of the chosen options") from None


def _plain(value: Any) -> object:
    if isinstance(value, Placement):
        names = (name for name in Placement.__slots__ if name != "divisor" or value.divisor != 1)
        return {name: getattr(value, name) for name in names}
    if hasattr(value, "tolist"):
        return value.tolist()
    raise InputError(f"the answer holds {value!r:.60}", "give the numbers of options, or Placements")
