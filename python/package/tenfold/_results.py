"""Results. Each names the claims that the independent checker has verified, and those that it has not."""

import json
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from ._errors import Stopped, warn
from ._puzzle import Puzzle
from ._solution import Solution, parts, preformatted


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
        status: "optimal" or "infeasible"; in `Stopped.best`, "stopped".
        value: That of `solution` under the `objective`.
        bound: No solution is better than this.
        reason: Why there is no solution, if there is a simple reason.
    """

    status: str
    objective: str
    value: int | None
    bound: int | None
    solution: Solution | None
    reason: str | None
    _json: str = field(repr=False)

    def to_json(self) -> str:
        """One line, which `tenfold check` reads."""
        return self._json

    def _repr_html_(self) -> str:
        if self.solution is None:
            return preformatted(f"{self.status}\n{self.reason or ''}")
        return preformatted(f"{self.status}: {self.objective} {self.value}") + self.solution._repr_html_()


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
        stats: What the assemblies show, with the keys of `tenfold faces --json`.
    """

    maximum: int
    bound: int
    unique: str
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
        value: The value of an optimum, or the number of faces.
        shard: What a proof of a shard proves, as the line that `tenfold merge` reads.
    """

    flaw: str | None
    count: Count | None
    value: int | None
    shard: str | None = field(repr=False)

    def __bool__(self) -> bool:
        return self.flaw is None


def _claims(report: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(report[key]) for key in ("checked", "not_checked")}


def read_count(report: dict[str, Any], up_to: str) -> Count:
    counts = {key: int(digits, 16) for key, digits in report["counts"].items()}
    count = Count(counts.get(f"up_to_{up_to}", counts["raw"]))
    vars(count).update({"up_to_rotation": None, "up_to_symmetry": None} | counts | _claims(report))
    count.reason, count.mismatches = report.get("reason"), tuple(report["mismatches"])
    for mismatch in count.mismatches:
        warn(mismatch, "correct the model or its `expect`")
    return count


def read_optimum(report: dict[str, Any], puzzle: Puzzle) -> Optimum:
    if report["is_free"]:
        warn("nothing has a cost, so every solution costs 0", "give costs, or choose another objective")
    found = json.loads(report["json"])
    solution = None if found["value"] is None else Solution(puzzle, parts(found))
    same = {key: found[key] for key in ("status", "objective", "value", "bound")} | _claims(report)
    return _complete(Optimum(solution=solution, reason=report["reason"], _json=report["json"], **same), report)


def read_faces(report: dict[str, Any], puzzle: Puzzle) -> Faces:
    found = json.loads(report["json"])
    faces = tuple(Face(face["side"], Solution(puzzle, parts(face))) for face in found["faces"])
    same = {key: found[key] for key in ("maximum", "bound", "unique", "stats")} | _claims(report)
    return _complete(Faces(faces=faces, _json=report["json"], _drawing=report["drawing"], **same), report)


def read_verdict(report: dict[str, Any]) -> Verdict:
    count = read_count(report, "rotation") if "counts" in report else None
    value = int(report["value"]) if report.get("value") else None
    flaw = report.get("flaw") or "; ".join(report.get("mismatches", ())) or None
    return Verdict(flaw=flaw, count=count, value=value, shard=report.get("shard"), **_claims(report))


Best = TypeVar("Best", Optimum, Faces)


def _complete(result: Best, report: dict[str, Any]) -> Best:
    if limit := report["limit"]:
        unsettled = " and the ".join(json.loads(report["json"])["open"])
        message = f"stopped by the {limit} limit, with the {unsettled} still open"
        stop = Stopped(message, "raise the limit, or take the exception's `best`")
        stop.limit, stop.best = limit, result
        raise stop
    return result
