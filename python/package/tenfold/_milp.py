"""`scipy.optimize.milp`, for programs whose variables are all integers."""

from collections.abc import Mapping
from typing import Any

from . import _mps
from ._api import optimize
from ._errors import InputError, Stopped, warn
from ._numbers import Exact, exact
from ._program import bound
from ._puzzle import Puzzle
from ._results import Optimum

STATUSES = {
    "optimal": (0, "An optimal solution was found."),
    "stopped": (1, "The time limit was reached."),
    "infeasible": (2, "The problem is infeasible."),
    "unbounded": (3, "The problem is unbounded."),
}


class MilpResult(dict[str, Any]):
    """The keys of SciPy's result, which are attributes too, and the claims `checked` and `not_checked`."""

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(key)
        return self[key]


def milp(
    c: Any,
    *,
    integrality: Any = None,
    bounds: Any = None,
    constraints: Any = None,
    options: Mapping[str, Any] | None = None,
) -> MilpResult:
    """Minimises `c @ x`, with the arguments and the result of `scipy.optimize.milp`. It needs NumPy.

    Args:
        integrality: 1 for every variable. As in SciPy, None means that all are continuous, and so is refused.
        bounds: A `scipy.optimize.Bounds`, or `(lb, ub)`. By default every variable is at least 0.
        constraints: A `scipy.optimize.LinearConstraint`, `(A, lb, ub)`, or a list of those. `A` may be sparse.
        options: `time_limit` is used. The optimum is always exact, whatever `mip_rel_gap` allows.
    """
    import numpy

    costs = numpy.atleast_1d(c.toarray() if hasattr(c, "toarray") else c)
    if costs.ndim != 1 or not costs.size:
        raise InputError(f"`c` has the shape {costs.shape}", "give a list with a cost for each variable")
    count, given = len(costs), dict(options or {})
    names = [f"x[{index}]" for index in range(count)]
    ends = (bounds.lb, bounds.ub) if hasattr(bounds, "lb") else (0,) if bounds is None else tuple(bounds)
    lowers, uppers = _ends("bounds", ends, count)
    columns = [
        _mps.Column(name, bound(low, -1, name), bound(high, 1, name))
        for name, low, high in zip(names, lowers, uppers, strict=True)
    ]
    for name, kind in zip(names, _spread("integrality", 0 if integrality is None else integrality, count), strict=True):
        if kind != 1:
            what = "continuous" if kind == 0 else "semi-continuous or semi-integer"
            raise InputError(f"{name} is {what}, and only integer programs are solved", "pass `integrality=1`")
    if unused := sorted(given.keys() - {"time_limit", "disp", "presolve", "mip_rel_gap"}):
        warn(f"the option {unused[0]!r} is ignored", "use `time_limit` to end a search early")
    text = _mps.write(columns, _rows(constraints, count), [exact(cost, "a cost") for cost in costs], 0, "MIN")
    try:
        best = optimize(Puzzle(text, format="mps"), time_limit=given.get("time_limit"))
    except Stopped as stop:
        if not isinstance(stop.best, Optimum):
            raise
        best = stop.best
    status, message = STATUSES[best.status]
    value, limit = (None if number is None or status == 3 else float(number) for number in (best.value, best.bound))
    return MilpResult(
        status=status,
        success=status == 0,
        message=message,
        x=None if value is None else numpy.array(best.solution, dtype=float),
        fun=value,
        mip_dual_bound=limit,
        mip_gap=None if value is None or limit is None else abs(value - limit) / (abs(value) or 1),
        mip_node_count=None,
        checked=best.checked,
        not_checked=best.not_checked,
    )


def _spread(what: str, values: Any, count: int) -> list[Any]:
    import numpy

    try:
        return list(numpy.broadcast_to(values, count))
    except ValueError:
        raise InputError(f"`{what}` has the shape {numpy.shape(values)}", f"give one value, or {count}") from None


def _ends(what: str, ends: tuple[Any, ...], count: int) -> tuple[list[Any], list[Any]]:
    if len(ends) > 2:
        raise InputError(f"`{what}` has {len(ends)} parts for its ends", "give the lower ends, and the upper ends")
    lower, upper = (*ends, None, None)[:2]
    return _spread(what, lower, count), _spread(what, upper, count)


def _rows(constraints: Any, count: int) -> list[_mps.Row]:
    import numpy

    def is_end(part: Any) -> bool:
        return all(map(numpy.isscalar, part)) if isinstance(part, tuple | list) else not hasattr(part, "lb")

    listed = [] if constraints is None else [constraints] if hasattr(constraints, "lb") else list(constraints)
    rows: list[_mps.Row] = []
    # A matrix and its ends are one constraint, and not several.
    several: list[Any] = [listed] if len(listed) in (2, 3) and all(map(is_end, listed[1:])) else listed
    for constraint in several:
        matrix, *ends = (constraint.A, constraint.lb, constraint.ub) if hasattr(constraint, "lb") else constraint
        if hasattr(matrix, "tocoo"):
            sparse = matrix.reshape(1, -1).tocoo() if matrix.ndim == 1 else matrix.tocoo()
            shape, entries = sparse.shape, zip(sparse.row, sparse.col, sparse.data, strict=True)
        else:
            dense = numpy.atleast_2d(matrix)
            shape, entries = dense.shape, zip(*dense.nonzero()[:2], dense[dense.nonzero()], strict=True)
        if shape[1:] != (count,):
            raise InputError(f"a matrix of `constraints` has the shape {shape}", f"give it {count} columns, as `c` has")
        terms: list[list[tuple[int, Exact]]] = [[] for _ in range(shape[0])]
        for row, column, value in entries:
            terms[row].append((int(column), exact(value)))
        for own, lower, upper in zip(terms, *_ends("constraints", tuple(ends), shape[0]), strict=True):
            name = f"r{len(rows)}"
            rows.append(_mps.Row(name, own, bound(lower, -1, name), bound(upper, 1, name)))
    return rows
