"""Writes a program as free MPS, which is how it reaches the library."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ._numbers import Exact, decimals, side, whole_row


class Column(NamedTuple):
    name: str
    lower: Exact | None
    upper: Exact | None


class Row(NamedTuple):
    name: str
    terms: Sequence[tuple[int, Exact]]
    lower: Exact | None
    upper: Exact | None


def write(columns: Sequence[Column], rows: Sequence[Row], costs: Sequence[Exact], constant: Exact, sense: str) -> bytes:
    *stated, offset = decimals(costs, [-constant]) if costs else decimals([-constant])
    entries = [[f"$objective {cost}"] for cost in stated]
    kinds, sides = [" N $objective"], [f" side $objective {offset}"]
    for name, terms, lower, upper in rows:
        ends = [(kind, end) for kind, end in (("G", lower), ("L", upper)) if end is not None]
        coefficients, scaled = whole_row([value for _, value in terms], [end for _, end in ends])
        halves = [(kind, side(end, kind == "L")) for (kind, _), end in zip(ends, scaled, strict=True)]
        if len(halves) == 2 and halves[0][1] == halves[1][1]:
            halves = [("E", halves[0][1])]
        for kind, end in halves:
            half = f"{name}.{kind}" if len(halves) == 2 else name
            kinds.append(f" {kind} {half}")
            sides.append(f" side {half} {end}")
            for (column, _), coefficient in zip(terms, coefficients, strict=True):
                entries[column].append(f"{half} {coefficient}")
    lines = ["NAME", "OBJSENSE", f" {sense}", "ROWS", *kinds, "COLUMNS", " first 'MARKER' 'INTORG'"]
    lines += (f" {column.name} {entry}" for column, own in zip(columns, entries, strict=True) for entry in own)
    lines += ["RHS", *sides, "BOUNDS"]
    for name, lower, upper in columns:
        lines.append(f" MI bound {name}" if lower is None else f" LO bound {name} {math.ceil(lower)}")
        lines.append(f" PL bound {name}" if upper is None else f" UP bound {name} {math.floor(upper)}")
    return "\n".join([*lines, "ENDATA", ""]).encode()
