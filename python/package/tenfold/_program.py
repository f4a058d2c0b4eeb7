"""An integer program, built in code."""

import math
import re

from . import _mps
from ._errors import InputError
from ._expressions import Constraint, Expression, Operand, Variable
from ._numbers import Exact, Number, exact


class Program:
    """Integer variables, linear constraints and a linear objective. Give it to `optimize`, or to any other function.

    >>> import tenfold
    >>> program = tenfold.Program()
    >>> x, y = program.variable("x", upper=10), program.variable("y")
    >>> program.add(2 * x + y <= 7)
    >>> program.add(x + 3 * y <= 9)
    >>> program.maximize(3 * x + 2 * y)
    >>> tenfold.optimize(program).variables
    {'x': 3, 'y': 1}
    """

    def __init__(self) -> None:
        self._variables: list[Variable] = []
        self._columns: dict[str, _mps.Column] = {}
        self._rows: dict[str, _mps.Row] = {}
        self._objective: tuple[list[tuple[int, Exact]], Exact] = ([], 0)
        self._sense = "MIN"

    def variable(self, name: str, lower: Number | None = 0, upper: Number | None = None) -> Variable:
        """Adds an integer variable. A bound that is None or infinite is missing."""
        _require_free(name, "a variable", self._columns)
        self._columns[name] = _mps.Column(name, bound(lower, -1, name), bound(upper, 1, name))
        self._variables.append(Variable(name, self._variables))
        return self._variables[-1]

    def binary(self, name: str) -> Variable:
        """Adds a variable that is 0 or 1."""
        return self.variable(name, 0, 1)

    def add(self, constraint: Constraint | bool, name: str | None = None) -> None:
        """Adds a constraint such as `x + 2 * y <= 7`. A comparison of an empty sum is a `bool`, and counts too."""
        if isinstance(constraint, bool):
            constraint = Constraint(Expression(), int(not constraint), None)
        if not isinstance(constraint, Constraint):
            raise InputError(f"{constraint!r:.60} is no constraint", "compare an expression by `<=`, `>=` or `==`")
        terms, constant = self._own(constraint.expression)
        if name is None:
            name = f"r{len(self._rows)}"
            while name in self._rows:
                name += "'"
        _require_free(name, "a constraint", self._rows)
        lower, upper = (None if end is None else end - constant for end in (constraint.lower, constraint.upper))
        self._rows[name] = _mps.Row(name, terms, lower, upper)

    def minimize(self, objective: Operand) -> None:
        """Sets the objective. Without one, every solution has the value 0."""
        self._objective, self._sense = self._own(Expression() + objective), "MIN"

    def maximize(self, objective: Operand) -> None:
        """Sets the objective."""
        self._objective, self._sense = self._own(Expression() + objective), "MAX"

    def to_mps(self) -> str:
        """The program in free MPS, which the command line reads."""
        (terms, constant), costs = self._objective, dict.fromkeys(range(len(self._variables)), 0)
        stated = list((costs | dict(terms)).values())
        return _mps.write(
            list(self._columns.values()), list(self._rows.values()), stated, constant, self._sense
        ).decode()

    def _own(self, expression: Expression) -> tuple[list[tuple[int, Exact]], Exact]:
        terms, constant = expression._terms()
        if strangers := [variable.name for variable, _ in terms if variable._owner is not self._variables]:
            raise InputError(
                f"{strangers[0]!r} is a variable of another program", "use only what this program returned"
            )
        return [(variable._index, factor) for variable, factor in terms], constant

    def __repr__(self) -> str:
        return f"<Program of {len(self._columns)} variables and {len(self._rows)} constraints>"


def bound(end: Number | None, sign: int, name: str) -> Exact | None:
    return None if end is None or end == sign * math.inf else exact(end, f"a bound of {name!r}")


def _require_free(name: str, what: str, taken: dict[str, _mps.Column] | dict[str, _mps.Row]) -> None:
    if (
        not isinstance(name, str)
        or not re.fullmatch(r"[^\s*$'][^\s]*", name)
        or not name.isprintable()
        or name == "MARKER"
    ):
        raise InputError(f"{what} cannot be named {name!r:.60}", "give a string with no spaces, as in 'x[1,2]'")
    if name in taken:
        raise InputError(f"there is already {what} named {name!r}", "give each its own name")
