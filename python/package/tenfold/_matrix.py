"""Options, as lists or as the rows of an array, turned into plain numbers."""

import math
import sys
from collections import Counter
from collections.abc import Hashable, ItemsView, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, TypeAlias

from ._errors import InputError, and_others, warn, whole
from ._items import (
    Bounds,
    Colored,
    Items,
    is_boolean,
    is_table,
    listed,
    names,
    refuse_mixed_truth,
    require_hashable,
)
from ._numbers import Number, decimals, exact

Costs: TypeAlias = Iterable[Number] | Mapping[Any, Number]

MOST_COST = 10**15
UNNUMBERED = (Mapping, ItemsView, set, frozenset)


@dataclass
class Matrix:
    """A cover with none of the caller's objects in it, so that it always pickles."""

    names: list[str]
    bounds: list[Bounds]
    colours: list[str]
    entries: list[tuple[int, int | None]]
    """The item and the colour of each kind of entry. Options are lists of positions in this."""
    options: list[list[int]]
    costs: list[str] | None
    numbers: list[int] | None = None
    """The caller's number for each option, if any was dropped or they have names."""
    labels: list[str] = field(default_factory=list)
    """The name for each of those numbers, if they have names, as messages quote it."""

    def label(self, number: int) -> str:
        return self.labels[number] if self.labels else str(number)


def build(source: Any, items: Items, costs: Costs | None) -> Matrix:
    """Iterating over a table gives its labels, its columns or its values, so a table is never read as a list."""
    if hasattr(source, "tocoo"):
        return _from_rows(*_sparse_rows(source), items, costs)
    if is_table(source) or isinstance(source, getattr(sys.modules.get("numpy"), "ndarray", ())):
        return _from_rows(*_dense_rows(source), items, costs)
    if isinstance(source, Mapping):
        return from_options(source.values(), items, _costs_in_order(costs, source), list(map(repr, source)))
    return from_options(source, items, costs)


def _costs_in_order(costs: Any, options: Mapping[Any, Any]) -> Any:
    """Costs that have labels, as a dict or a pandas Series does, go with the options of those names."""
    if not hasattr(costs, "keys"):
        return costs
    by_name = dict(costs)
    for name in chain(options, by_name):
        if name not in options or name not in by_name:
            raise InputError(f"{name!r} is in only one of the options and `costs`", "give one cost for each option")
    return [by_name[name] for name in options]


def _require_table(array: Any, is_masked: bool = False) -> None:
    if array.ndim != 2 or array.dtype.kind not in "biufcO" or is_masked:
        message = f"the array has shape {array.shape} and type {array.dtype}, or masked values"
        raise InputError(message, "give a row of 0s and 1s for each option")


def _not_a_bit(row: int, column: int, value: object) -> InputError:
    message = f"row {row}, column {column} of the array is {value}"
    return InputError(message, "use only 0 and 1, or pass `array.tolist()` if the rows are lists of items")


def _dense_rows(table: Any) -> tuple[list[list[int]], int]:
    """The columns of each row's 1s, and the number of columns."""
    import numpy as np

    array = np.asarray(table)
    _require_table(array, isinstance(table, np.ma.MaskedArray) and np.ma.is_masked(table))
    if array.dtype.kind == "O":
        for (row, column), value in np.ndenumerate(array):
            if _is_missing(value):
                raise _not_a_bit(row, column, value)
    ones = array == 1
    if (others := np.argwhere(~ones & (array != 0))).size:
        row, column = others[0]
        raise _not_a_bit(row, column, array[row, column])
    return [np.flatnonzero(row).tolist() for row in ones], array.shape[1]


def _sparse_rows(table: Any) -> tuple[list[list[int]], int]:
    """As `_dense_rows`. Entries that are stored twice add up, as in `toarray`."""
    _require_table(table)
    entries = table.tocoo().copy()
    entries.sum_duplicates()
    rows: list[list[int]] = [[] for _ in range(table.shape[0])]
    for row, column, value in zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True):
        if value == 1:
            rows[row].append(column)
        elif value != 0:
            raise _not_a_bit(row, column, value)
    return [sorted(row) for row in rows], table.shape[1]


def _from_rows(rows: list[list[int]], columns: int, items: Items, costs: Costs | None) -> Matrix:
    """The items are the numbers of the columns."""
    for item in items.bounds:
        whole("a column", item, 0, columns - 1)
    for column in range(columns):
        items.read(column)
    items.declared.update(range(columns))
    return from_options(rows, items, costs)


def from_options(
    source: Iterable[Iterable[Hashable]], items: Items, costs: Costs | None, labels: Sequence[str] = ()
) -> Matrix:
    if isinstance(source, UNNUMBERED) or not isinstance(source, Iterable):
        remedy = "give a list or a dict of options, or an array, a path, a name or a text"
        raise InputError(f"a puzzle cannot be made from this {type(source).__name__}", remedy)
    given = list(source)
    known_as = labels or range(len(given))
    rows = [listed(f"option {label}", option) for label, option in zip(known_as, given, strict=True)]
    kinds: dict[Hashable, int] = {}
    options = []
    for number, row in enumerate(rows):
        try:
            options.append([kinds.setdefault(entry, len(kinds)) for entry in row])
        except TypeError:
            for entry in row:
                require_hashable(f"option {known_as[number]}", entry)
            raise
    _refuse_lookalikes(rows, items)

    if missing := [number for entry, number in kinds.items() if _is_missing(entry)]:
        row_number = next(number for number, option in enumerate(options) if missing[0] in option)
        raise InputError(f"option {known_as[row_number]} holds a missing value", "remove the padding from the rows")

    read = []
    for entry in kinds:
        try:
            read.append(items.read(entry))
        except InputError as error:
            number = next(number for number, row in enumerate(rows) if entry in row)
            raise InputError(f"option {known_as[number]}: {error.message}", error.remedy) from None
    positions = {item: position for position, item in enumerate(items.bounds)}
    colours: dict[Hashable, int] = {}
    entries: list[tuple[int, int | None]] = [
        (positions[entry.item], colours.setdefault(entry.color, len(colours)))
        if isinstance(entry, Colored)
        else (positions[entry[0]], None)
        for entry in read
    ]
    bounds = list(items.bounds.values())
    checked = _costs(costs, known_as)
    matrix = Matrix(names("items", positions), bounds, names("colours", colours), entries, options, checked)
    if labels:
        matrix.numbers, matrix.labels = list(range(len(labels))), list(labels)
    if items.has_primary and not items.has_secondary:
        _warn_of_strays(matrix, items)
    _drop_unselectable(matrix)
    _warn_of_repeats(matrix)
    return matrix


def _is_missing(entry: object) -> bool:
    """NaN equals nothing, so each would be an item of its own."""
    return (isinstance(entry, float) and math.isnan(entry)) or type(entry).__name__ == "NAType"


def _costs(costs: Costs | None, options: Sequence[object]) -> list[str] | None:
    if costs is None:
        return None
    if isinstance(costs, (*UNNUMBERED, bytes)) or is_table(costs) or not isinstance(costs, Iterable):
        raise InputError(f"`costs` is {costs!r:.60}", "give a list, in the order of the options")
    given = list(costs)
    if len(given) != len(options):
        raise InputError(f"there are {len(given)} costs for {len(options)} options", "give one for each")
    pairs = zip(options, given, strict=True)
    if truths := [option for option, cost in zip(options, given, strict=True) if is_boolean(type(cost))]:
        raise InputError(f"the cost of option {truths[0]} is True or False", "give a number")
    return decimals([exact(cost, f"the cost of option {option}") for option, cost in pairs])


def _refuse_lookalikes(rows: list[list[Hashable]], items: Items) -> None:
    """Refuses True beside 1, and the rows of a 0/1 matrix in place of lists of items."""
    types = set(map(type, chain(items.bounds, chain.from_iterable(rows))))
    if Colored in types or any(map(is_boolean, types)):
        entries = [*items.bounds, *chain.from_iterable(rows)]
        refuse_mixed_truth(entry.item if isinstance(entry, Colored) else entry for entry in entries)
        refuse_mixed_truth(entry.color for entry in entries if isinstance(entry, Colored))
    are_bits = len(rows) > 1 and all(len(row) == len(rows[0]) > 1 and set(row) <= {0, 1} for row in rows)
    if are_bits and not items.declared:
        remedy = "pass `numpy.array(rows)`, or `primary=[0, 1]` if those are the items"
        raise InputError("the options look like the rows of a 0/1 matrix", remedy)


def _warn_of_strays(matrix: Matrix, items: Items) -> None:
    """An item that is secondary only by omission, and constrains nothing, is probably mistyped."""
    uses = Counter(matrix.entries[entry][0] for entry in chain.from_iterable(matrix.options))
    implied = [(at, item) for at, item in enumerate(items.bounds) if item not in items.declared]
    remedy = "if that is meant, list the secondary items in `secondary`"
    if not items.colored and (colons := [item for _, item in implied if isinstance(item, str) and ":" in item]):
        warn(f"{colons[0]!r} is taken as an item, since `colored` is off{and_others(len(colons))}", remedy)
    elif strays := [item for at, item in implied if uses[at] == 1]:
        warn(f"item {strays[0]!r} is in one option only, and is taken as secondary{and_others(len(strays))}", remedy)


def _drop_unselectable(matrix: Matrix) -> None:
    primary = {entry for entry, (item, _) in enumerate(matrix.entries) if matrix.bounds[item]}
    dropped = [number for number, option in enumerate(matrix.options) if primary.isdisjoint(option)]
    if dropped:
        remedy = "to make it selectable, make one of its items primary with the uses (0, 1)"
        first = matrix.label(dropped[0])
        warn(f"option {first} has no primary item, and is never chosen{and_others(len(dropped))}", remedy)
        matrix.numbers = sorted(set(range(len(matrix.options))).difference(dropped))
        matrix.options = [matrix.options[number] for number in matrix.numbers]
        matrix.costs = matrix.costs and [matrix.costs[number] for number in matrix.numbers]


def _warn_of_repeats(matrix: Matrix) -> None:
    first: dict[tuple[int, ...], int] = {}
    numbered = zip(matrix.numbers or range(len(matrix.options)), matrix.options, strict=True)
    pairs = ((number, first.setdefault(tuple(sorted(option)), number)) for number, option in numbered)
    if repeats := [(number, earlier) for number, earlier in pairs if number != earlier]:
        message = "option {} repeats option {}, and both are counted".format(*map(matrix.label, repeats[0]))
        warn(message + and_others(len(repeats)), "remove it if that is not meant")
