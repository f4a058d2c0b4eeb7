"""Python's numbers as exact ones."""

import math
import numbers
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from ._errors import InputError

Number: TypeAlias = int | float | Decimal | Fraction
Exact: TypeAlias = int | Fraction

# The digits that a float holds, and those that a coefficient may have once its row is whole.
FLOAT_DIGITS = 15
MOST_COEFFICIENT = 4 * 10**18


def exact(number: Any, what: str = "a coefficient") -> Exact:
    """A float stands for what was most likely meant: 0.1 + 0.2 for 0.3, and 1 / 3 for a third."""
    if isinstance(number, numbers.Integral):
        return int(number)
    if not isinstance(number, numbers.Real | Decimal) or not math.isfinite(number):
        raise InputError(f"{what} cannot be {number!r:.60}", "give a finite number")
    if isinstance(number, Fraction | Decimal):
        return Fraction(number)
    # NumPy's shorter floats print the digits that they hold.
    value = float(str(number))
    if value.is_integer():
        return int(value)
    rounded = Fraction(f"{value:.{FLOAT_DIGITS}g}")
    simple = rounded.limit_denominator(10_000)
    return simple if math.isclose(simple, value, rel_tol=1e-15) else rounded


def _largest(values: Sequence[Exact]) -> Exact:
    return max((value if value > 0 else -value for value in values), default=0)


def decimals(values: Sequence[Exact], others: Sequence[Exact] = ()) -> list[str]:
    """The values and then the others as decimals. If the values need more than 18 digits, all are rounded to 15."""
    common, largest = math.lcm(*(value.denominator for value in values)), _largest(values)
    places = next((places for places in range(31) if 10**places % common == 0), None)
    if places is None or largest * 10**places > MOST_COEFFICIENT:
        places = min(max(FLOAT_DIGITS - 1 - math.floor(math.log10(largest)), 0), 30)
    scaled = (round(value * 10**places) for value in (*values, *others))
    return [f"{digits}e-{places}" if places else str(digits) for digits in scaled]


def whole_row(coefficients: Sequence[Exact], sides: Sequence[Exact]) -> tuple[list[str], list[Exact]]:
    """A row with the same solutions whose coefficients are decimals, unless that takes too many digits."""
    common = math.lcm(*(value.denominator for value in coefficients))
    factor = common // math.gcd(common, 10**30)
    if _largest(coefficients) * common > MOST_COEFFICIENT:
        factor = 1
    return decimals([value * factor for value in coefficients]), [side * factor for side in sides]


def side(value: Exact, is_upper: bool) -> str:
    """A side as a decimal that allows the same sums, however many places the coefficients have."""
    places = max(0, 34 - len(str(abs(math.trunc(value)))))
    return str(Decimal(f"{(math.floor if is_upper else math.ceil)(value * 10**places)}e-{places}"))
