"""For designers: tallies, hints, challenges and new interlocking pieces."""

import json
import os
import pathlib
import sys
from dataclasses import dataclass, field
from typing import Any, Literal, Unpack

from ._errors import Stopped, warn, whole
from ._puzzle import Puzzle, Source, StrPath, Text
from ._results import Claims, read_claims
from ._settings import Settings, prepare
from ._solution import Placement, Vector, read_placement


@dataclass(frozen=True, kw_only=True)
class TallyRow(Claims):
    """The solutions that have one set of `holes`, or one choice of `pieces`, with the counts that `Count` has.

    Attributes:
        names: The name of each hole, if the model names any cell.
        pieces: The copies of each piece that is used.
    """

    raw: int
    up_to_rotation: int
    up_to_symmetry: int
    holes: tuple[Vector, ...]
    names: tuple[str | None, ...]
    pieces: dict[str, int]


@dataclass(frozen=True, kw_only=True)
class Hint(Claims):
    """What to do in a position.

    Attributes:
        status: "place", "finished", "take-back", or "no-solution" if taking pieces back does not help.
        placement: One more piece, from which the puzzle can still be finished.
        take_back: Without these it can be finished. It is one piece, if one will do.
    """

    status: str
    placement: Placement | None
    take_back: tuple[Placement, ...]


@dataclass(frozen=True, kw_only=True)
class Challenge(Claims):
    """A position with exactly one solution, which has a second without any one of the pieces `given`.

    Attributes:
        text: Its model, which every function takes.
        guesses: The placements to try, if one always goes on where the fewest ways are left.
        grade: "starter", "easy", "medium", "hard" or "expert", by the digits of `guesses`.
    """

    text: str = field(repr=False)
    given: tuple[Placement, ...] = field(repr=False)
    guesses: int
    grade: str


@dataclass(frozen=True, kw_only=True)
class Dissection(Claims):
    """Pieces with one assembly that comes apart, after `level` moves. `text` is their model."""

    text: str = field(repr=False)
    level: int


def tally(
    puzzle: Puzzle | Source, by: Literal["holes", "pieces"], *, apart: bool = False, **settings: Unpack[Settings]
) -> list[TallyRow]:
    """Counts the solutions of a packing for each set of empty cells, or each choice of pieces, in one search.

    Raises:
        Stopped: At a limit. A partial tally is never returned.
    """
    puzzle, solver = prepare(puzzle, settings, apart)
    return [
        TallyRow(
            raw=int(row["raw"]),
            up_to_rotation=int(row["up_to_rotation"]),
            up_to_symmetry=int(row["up_to_symmetry"]),
            holes=tuple(map(tuple, row.get("holes", ()))),
            names=tuple(row.get("names", ())),
            pieces=row.get("pieces", {}),
            **read_claims(row),
        )
        for row in json.loads(solver.tally(puzzle._native, by))
    ]


def hint(puzzle: Puzzle | Source, *, apart: bool = False, **settings: Unpack[Settings]) -> Hint:
    """Places one more piece beside those that a model places in advance, or says which to take back."""
    puzzle, solver = prepare(puzzle, settings, apart)
    report = json.loads(solver.hint(puzzle._native))
    return Hint(
        status=report["status"],
        placement=read_placement(report["placement"]) if "placement" in report else None,
        take_back=tuple(map(read_placement, report.get("take_back", ()))),
        **read_claims(report),
    )


def challenges(
    puzzle: Puzzle | Source,
    count: int = 12,
    *,
    seed: int = 0,
    out: StrPath | None = None,
    paper: Literal["a4", "letter"] = "a4",
    **settings: Unpack[Settings],
) -> list[Challenge]:
    """Finds challenges for a packing, no two alike, from the easiest. If there are too few, it warns.

    Args:
        out: A folder for a model of each, and their booklet.

    Raises:
        Stopped: At a limit, with those found so far as its `best`.
    """
    puzzle, solver = prepare(puzzle, settings)
    name = puzzle._recipe.name if isinstance(puzzle._recipe, Text) else "<"
    title = "Challenges" if name.startswith("<") else pathlib.Path(name).stem
    folder = None if out is None else (os.fspath(out), title, puzzle._path)
    report = json.loads(
        solver.challenges(puzzle._native, whole("`count`", count, 1, 100_000), _seed(seed), folder, paper)
    )
    found = [
        Challenge(**one | {"given": tuple(map(read_placement, one["given"]))} | read_claims(report))
        for one in report["challenges"]
    ]
    _conclude(report, found, f"{len(found)} of {count} challenges")
    return found


def dissect(
    shape: Puzzle | Source | tuple[int, int, int],
    pieces: int,
    *,
    holes: int = 1,
    level: int | None = None,
    seed: int = 0,
    **settings: Unpack[Settings],
) -> Dissection | None:
    """Cuts a shape into connected pieces that go together in exactly one way that comes apart.

    Args:
        shape: The sides of a box, or a packing whose target is cut.
        holes: The cells that stay empty.
        level: The search ends at this level or above. If it gives up below, it warns and returns its best.

    Raises:
        Stopped: At a limit, with the best so far as its `best`.
    """
    box = (
        f"box = {[whole('a side', side, 1, 8000) for side in shape]}\npiece = []" if isinstance(shape, tuple) else shape
    )
    puzzle, solver = prepare(box, settings)
    numbers = whole("`pieces`", pieces, 0, sys.maxsize), whole("`holes`", holes, 0, sys.maxsize)
    wanted = None if level is None else whole("`level`", level, 1, sys.maxsize)
    report = json.loads(solver.dissect(puzzle._native, *numbers, wanted, _seed(seed)))
    best = Dissection(text=report["text"], level=report["level"], **read_claims(report)) if "text" in report else None
    _conclude(report, best, f"level {best.level}" if best else "no dissection")
    return best


def _seed(seed: int) -> int:
    return whole("`seed`", seed, 0, 2**64 - 1)


def _conclude(report: dict[str, Any], best: Dissection | list[Challenge] | None, words: str) -> None:
    if report["status"] == "stopped":
        error = Stopped(f"stopped by the {report['limit']} limit, with {words}", "use its `best`, or allow more")
        error.limit, error.best = report["limit"], best
        raise error
    if report["status"] == "no-solution":
        warn("the puzzle has no solution, so it has no challenge")
    elif report["status"] == "gave-up":
        warn(f"gave up with {words}: the search has long found nothing more", "ask for less")
