"""Results. Each names the claims that the independent checker has verified, and those that it has not."""

import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from ._errors import Stopped, warn
from ._puzzle import Puzzle
from ._solution import Solution, preformatted


class ShardCost(NamedTuple):
    """What one shard of a count took, on one thread."""

    seconds: float
    nodes: int


class Count(int):
    """The count that was asked for, as an integer, with the others beside it.

    Attributes:
        raw: The solutions with the target held still.
        up_to_rotation: Their classes under its rotations. None for a matrix, or with `up_to="none"`.
        up_to_symmetry: Their classes under reflections too, or None likewise.
        checked: The counts that the checker has verified, from a proof or from a reason why they are 0.
        not_checked: Those that rest on the search.
        reason: Why the count is 0, if there is a simple reason.
        mismatches: How the counts differ from the model's `expect`. Each is also a warning.
        shards: On a cluster, the cost of each shard that has a record of it.
    """

    raw: int
    up_to_rotation: int | None
    up_to_symmetry: int | None
    checked: tuple[str, ...]
    not_checked: tuple[str, ...]
    reason: str | None
    mismatches: tuple[str, ...]
    shards: tuple[ShardCost, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Claims:
    checked: tuple[str, ...]
    not_checked: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Optimum(Claims):
    """The result of `optimize`.

    Attributes:
        status: "optimal", "infeasible" or "unbounded"; in `Stopped.best`, "stopped".
        value: That of `solution` under the `objective`. It is a float if it has a fraction; `to_json` has it exactly.
        bound: No solution is better than this.
        method: The back end that gave the result.
        reason: Why there is no solution, if there is a simple reason.
        ray: For an unbounded program, a step for each variable that makes any solution better.
    """

    status: str
    objective: str
    value: float | None
    bound: float | None
    method: str
    solution: Solution | None
    reason: str | None
    ray: dict[str, int] | None = field(repr=False)
    _json: str = field(repr=False)

    @property
    def variables(self) -> dict[str, int]:
        """For a program with a solution, the value of each variable by its name."""
        return {} if self.solution is None else self.solution.variables

    def to_json(self) -> str:
        """One line, which `tenfold check` reads."""
        return self._json

    def _repr_html_(self) -> str:
        if self.solution is None:
            return preformatted(f"{self.status}\n{self.reason or ''}")
        return preformatted(f"{self.status}: {self.objective} {self.value}") + self.solution._repr_html_()


@dataclass(frozen=True, kw_only=True)
class Levels(Claims):
    """The result of `apart`. Only straight slides were tried.

    Attributes:
        assemblies: All the ways to place the pieces.
        solutions: Those that come apart.
        levels: How many of those there are at each level, from the highest.
        hardest: One of the highest level, with its moves.
        mismatches: How the assemblies differ from the model's `expect`. Each is also a warning.
    """

    assemblies: int
    solutions: int
    levels: dict[int, int]
    hardest: Solution | None = field(repr=False)
    mismatches: tuple[str, ...] = field(repr=False)


class Face(NamedTuple):
    """One side, such as "+x", of one assembly: the place for one picture."""

    side: str
    assembly: Solution


@dataclass(frozen=True, kw_only=True)
class Faces(Claims):
    """The result of `faces`: `maximum` faces of different assemblies that share no facelet.

    Attributes:
        bound: No set is larger. It equals `maximum`, except perhaps in `Stopped.best`.
        unique: The reading under which each face belongs to one assembly alone.
        method: The back end that found the set.
        stats: What the assemblies show, with the keys of `tenfold faces --json`.
    """

    maximum: int
    bound: int
    unique: str
    method: str
    faces: tuple[Face, ...] = field(repr=False)
    stats: dict[str, Any] | None = field(repr=False)
    _json: str = field(repr=False)
    _drawing: str = field(repr=False)

    def to_json(self) -> str:
        """One line, which `tenfold check` and `tenfold paint` read."""
        return self._json

    def draw(self) -> str:
        """The faces as text."""
        return self._drawing

    def _repr_html_(self) -> str:
        return preformatted(self._drawing)


@dataclass(frozen=True, kw_only=True)
class Verdict(Claims):
    """The result of `check`. It is true if the checker found no flaw.

    Attributes:
        flaw: The first flaw. A sound proof that refutes the model's `expect` has that as its flaw.
        count: What a proof of a count proves, up to rotation if it goes that far.
        levels: What a proof from `apart` proves, up to symmetry.
        value: The value of an optimum, or the number of faces.
        shard: What a proof of a shard proves, as the line that `tenfold merge` reads.
    """

    flaw: str | None
    count: Count | None = None
    value: float | None = None
    shard: str | None = field(default=None, repr=False)
    levels: Levels | None = field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.flaw is None


def read_claims(report: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(report[key]) for key in ("checked", "not_checked")}


def _number(value: float | str | None) -> float | None:
    """A number that floats would round comes as a string."""
    return (float(value) if "." in value else int(value)) if isinstance(value, str) else value


def _line(report: dict[str, Any]) -> str:
    return json.dumps(report, ensure_ascii=False, separators=(",", ":"))


def read_count(result: list[Any], up_to: str) -> Count:
    report, mismatches, reason = result
    # `int` alone refuses a string of more than 4,300 digits.
    counts = {key: int(Decimal(report[key])) for key in ("raw", "up_to_rotation", "up_to_symmetry") if key in report}
    count = Count(counts.get(f"up_to_{up_to}", counts["raw"]))
    vars(count).update({"up_to_rotation": None, "up_to_symmetry": None} | counts | read_claims(report))
    count.reason, count.mismatches = reason, _warned(mismatches)
    return count


def read_levels(result: list[Any], puzzle: Puzzle) -> Levels:
    report, mismatches = result
    return Levels(
        assemblies=int(report["assemblies"]),
        solutions=int(report["solutions"]),
        levels={int(level): int(count) for level, count in report["levels"].items()},
        hardest=Solution(puzzle, report) if "placements" in report else None,
        mismatches=_warned(mismatches),
        **read_claims(report),
    )


def _warned(mismatches: list[str]) -> tuple[str, ...]:
    for mismatch in mismatches:
        warn(mismatch, "correct the model or its `expect`")
    return tuple(mismatches)


def read_optimum(result: list[Any], puzzle: Puzzle) -> Optimum:
    report, reason, is_free, limit = result
    if is_free:
        warn("nothing has a cost, so every solution costs 0", "give costs, or choose another objective")
    solution = None if report["value"] is None else Solution(puzzle, report)
    same = {key: report[key] for key in ("status", "objective", "method")} | read_claims(report)
    same |= {"value": _number(report["value"]), "bound": _number(report["bound"]), "ray": report.get("ray")}
    return _complete(Optimum(solution=solution, reason=reason, _json=_line(report), **same), limit, report)


def read_faces(result: list[Any], puzzle: Puzzle) -> Faces:
    report, drawing = result
    faces = tuple(Face(face["side"], Solution(puzzle, face)) for face in report["faces"])
    same = {key: report[key] for key in ("maximum", "bound", "unique", "method", "stats")} | read_claims(report)
    return _complete(Faces(faces=faces, _json=_line(report), _drawing=drawing, **same), report.get("limit"), report)


def read_verdict(result: list[Any], puzzle: Puzzle) -> Verdict:
    report, mismatches = result
    if not report.pop("valid"):
        place = f"line {report['line']}: " if report.get("line", 1) > 1 else ""
        return Verdict(flaw=place + report["flaw"], checked=(), not_checked=())
    proof, value = report.pop("proof", None), report.get("value", report.get("maximum"))
    return Verdict(
        flaw="; ".join(mismatches) or None,
        count=read_count([report, mismatches, None], "rotation") if proof == "count" else None,
        levels=read_levels([report, mismatches], puzzle) if proof == "apart" else None,
        value=_number(value),
        shard=_line(report) if proof == "shard" else None,
        **{key: names if proof else tuple(sorted(names)) for key, names in read_claims(report).items()},
    )


Best = TypeVar("Best", Optimum, Faces)


def _complete(result: Best, limit: str | None, report: dict[str, Any]) -> Best:
    if limit:
        message = f"stopped by the {limit} limit, with the {' and the '.join(report['open'])} still open"
        stop = Stopped(message, "raise the limit, or take the exception's `best`")
        stop.limit, stop.best = limit, result
        raise stop
    return result
