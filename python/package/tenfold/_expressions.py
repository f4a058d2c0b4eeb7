"""Linear expressions and constraints, written with operators."""

from __future__ import annotations

import numbers
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NoReturn, TypeAlias

from ._errors import InputError
from ._numbers import Exact, Number, exact


class Expression:
    """A constant plus multiples of variables. It is made with `+`, `-`, `*`, `/` and `sum`.

    Comparing it by `<=`, `>=` or `==` gives a `Constraint`.
    """

    __slots__ = ("_constant", "_parts")
    # NumPy's numbers then leave the arithmetic to us.
    __array_priority__ = 100

    def __init__(self, parts: tuple[tuple[Exact, Expression], ...] = (), constant: Exact = 0) -> None:
        # A sum only points to its parts, so that `sum` takes time in proportion to its terms.
        self._parts, self._constant = parts, constant

    def _terms(self) -> tuple[list[tuple[Variable, Exact]], Exact]:
        """Each variable once, with its coefficient, and the constant."""
        order: list[Expression] = []
        seen: set[int] = set()
        stack: list[tuple[Expression, Iterator[tuple[Exact, Expression]]]] = [(self, iter(self._parts))]
        while stack:
            part = next((part for _, part in stack[-1][1] if id(part) not in seen), None)
            if part is None:
                order.append(stack.pop()[0])
            else:
                seen.add(id(part))
                stack.append((part, iter(part._parts)))
        factors: dict[int, Exact] = dict.fromkeys(seen, 0)
        factors[id(self)] = 1
        for expression in reversed(order):
            for factor, part in expression._parts:
                factors[id(part)] += factor * factors[id(expression)]
        terms = [(part, factors[id(part)]) for part in order if isinstance(part, Variable)]
        return terms, sum(factors[id(part)] * part._constant for part in order)

    def _plus(self, sign: int, other: Operand) -> Expression:
        if isinstance(other, Expression):
            return Expression(((1, self), (sign, other)))
        if not isinstance(other, numbers.Number | Decimal):
            return NotImplemented  # type: ignore[no-any-return]
        return Expression(((1, self),), sign * exact(other))

    def __add__(self, other: Operand) -> Expression:
        return self._plus(1, other)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Expression:
        return self._plus(-1, other)

    def __rsub__(self, other: Operand) -> Expression:
        return (-self)._plus(1, other)

    def __neg__(self) -> Expression:
        return Expression(((-1, self),))

    def __pos__(self) -> Expression:
        return self

    def __mul__(self, factor: Number) -> Expression:
        if isinstance(factor, Expression):
            raise InputError(
                f"({self!r:.60}) * ({factor!r:.60}) is a quadratic term", "only linear programs are solved"
            )
        if not isinstance(factor, numbers.Number | Decimal):
            return NotImplemented
        return Expression(((exact(factor), self),))

    __rmul__ = __mul__

    def __truediv__(self, divisor: Number) -> Expression:
        return self * (1 / Fraction(exact(divisor, "a divisor")))

    def _compared(self, other: Operand, lower: int | None, upper: int | None) -> Constraint:
        difference = self._plus(-1, other)
        return difference if difference is NotImplemented else Constraint(difference, lower, upper)

    def __le__(self, other: Operand) -> Constraint:
        return self._compared(other, None, 0)

    def __ge__(self, other: Operand) -> Constraint:
        return self._compared(other, 0, None)

    def __eq__(self, other: Operand) -> Constraint:  # type: ignore[override]
        return self._compared(other, 0, 0)

    def __ne__(self, other: object) -> NoReturn:
        raise InputError("a constraint cannot have `<`, `>` or `!=`", "use `<=`, `>=` or `==`, as in `x <= y - 1`")

    __lt__ = __gt__ = __ne__
    __hash__ = object.__hash__

    def __repr__(self) -> str:
        terms, constant = self._terms()
        words = [variable.name if factor == 1 else f"{factor}*{variable.name}" for variable, factor in terms]
        return " + ".join([*words, str(constant)] if constant or not words else words).replace("+ -", "- ")


Operand: TypeAlias = Expression | Number


class Variable(Expression):
    """An integer variable of one `Program`, which makes it."""

    __slots__ = ("_index", "_owner", "name")

    def __init__(self, name: str, owner: list[Variable]) -> None:
        super().__init__()
        self.name, self._owner, self._index = name, owner, len(owner)


@dataclass(frozen=True, eq=False)
class Constraint:
    """An expression with the least and the greatest value that it may have. Give it to `Program.add`."""

    expression: Expression
    lower: int | None
    upper: int | None

    def __bool__(self) -> NoReturn:
        raise InputError("a constraint is neither true nor false", "add `a <= x <= b` as two constraints")
