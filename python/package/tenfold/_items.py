"""Items and colours, from any hashable values."""

import difflib
import math
import numbers
from collections.abc import Collection, Hashable, ItemsView, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ._errors import InputError, and_others, warn, whole

Primary: TypeAlias = Iterable[Hashable] | Mapping[Any, int | tuple[int, int | None]]
Bounds: TypeAlias = tuple[int, int] | None
"""The fewest and the most uses of a primary item. A secondary item has none."""

MOST_BOUND = 10**15
# There are fewer options than this, so any larger bound is as far out of reach.
MOST_USES = 2**32 - 1


@dataclass(frozen=True, slots=True)
class Colored:
    """A secondary item with a colour, in an option. Options that give it the same colour may share it."""

    item: Hashable
    color: Hashable


def is_table(value: object) -> bool:
    """Whether it has rows and columns, as an array, a sparse matrix or a data frame does."""
    shape = getattr(value, "shape", None)
    return isinstance(shape, tuple) and len(shape) == 2


def integral(value: object) -> object:
    """An `int` for a float that is whole, and any other value as it is."""
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral) and float(value).is_integer():
        return int(float(value))
    return value


def listed(what: str, values: Any) -> list[Any]:
    """The values of a collection. A set is sorted, so that no result depends on the order of hashes."""
    if type(values) is list:
        return values
    if isinstance(values, str | bytes | Mapping | ItemsView) or is_table(values) or not isinstance(values, Iterable):
        raise InputError(f"{what} is {values!r:.60}, not a list of items", "give a list, such as ['a', 'b']")
    return sorted(values, key=repr) if isinstance(values, set | frozenset) else list(values)


def require_hashable(what: str, value: object) -> None:
    try:
        hash(value)
    except TypeError:
        raise InputError(f"{what} holds {value!r:.60}, which is not hashable", "use a tuple or a string") from None


def is_boolean(kind: type) -> bool:
    """Whether it is Python's type of True, or NumPy's."""
    return kind.__name__ in ("bool", "bool_")


def refuse_mixed_truth(values: Iterable[object]) -> None:
    """Python takes True for 1, which would join two items or colours unseen."""
    is_truth: dict[object, bool] = {}
    for value in values:
        if is_truth.setdefault(value, is_boolean(type(value))) != is_boolean(type(value)):
            raise InputError(
                f"both {bool(value)} and {int(bool(value))} are used, and Python holds them equal", "rename one"
            )


def names(what: str, values: Collection[object]) -> list[str]:
    """A different name for each value, for drawings and messages."""
    named: dict[str, object] = {}
    alike = []
    for value in values:
        name = str(value).encode(errors="backslashreplace").decode()
        if name in named and type(named[name]) is not type(value):
            alike.append(f"{named[name]!r} and {value!r}")
        while name in named:
            name += f"#{len(named)}"
        named[name] = value
    if alike:
        warn(f"{alike[0]} are different {what}{and_others(len(alike))}", "write them alike if they are one")
    return list(named)


class Items:
    """The items of a matrix with their rules: those declared, then those that the options bring in."""

    def __init__(self, primary: Primary | None, secondary: Iterable[Hashable] | None, colored: bool) -> None:
        self.bounds: dict[Hashable, Bounds] = {}
        self.colored = colored
        self.has_primary, self.has_secondary = primary is not None, secondary is not None
        if isinstance(primary, Mapping):
            self.bounds = {item: _bounds(item, uses) for item, uses in primary.items()}
        elif hasattr(primary, "to_dict") and _has_labels(primary):
            remedy = "pass its `to_dict()` for items with their uses, or its `tolist()` for items alone"
            raise InputError("`primary` has both labels and values", remedy)
        elif primary is not None:
            self._declare("`primary`", primary, (1, 1))
        if secondary is not None:
            self._declare("`secondary`", secondary, None)
        self.declared = set(self.bounds)

    def _declare(self, what: str, items: Iterable[Hashable], bounds: Bounds) -> None:
        for item in listed(what, items):
            require_hashable(what, item)
            if item in self.bounds:
                raise InputError(f"item {item!r} is declared twice", "declare it once, as primary or as secondary")
            self.bounds[item] = bounds

    def read(self, entry: Hashable) -> Colored | tuple[Hashable]:
        """An option's entry, as an item with a colour or alone. An item that is new gets its rule."""
        read = self._split(entry) if isinstance(entry, str) else entry if isinstance(entry, Colored) else (entry,)
        item = read.item if isinstance(read, Colored) else read[0]
        if item in self.declared:
            return read
        if self.has_primary and self.has_secondary:
            near = difflib.get_close_matches(str(item), [str(known) for known in self.bounds], n=1)
            hint = (
                f"did you mean {next(known for known in self.bounds if str(known) == near[0])!r}? If not, "
                if near
                else ""
            )
            raise InputError(f"item {item!r} is neither primary nor secondary", f"{hint}declare it")
        if self.has_primary or (isinstance(read, Colored) and not self.has_secondary):
            self.bounds[item] = None
        else:
            self.bounds.setdefault(item, (1, 1))
        return read

    def _split(self, entry: str) -> Colored | tuple[Hashable]:
        """A declared name may hold colons itself, so the declarations decide where a colour begins."""
        if ":" not in entry:
            return (entry,)
        splits = [Colored(entry[:at], entry[at + 1 :]) for at, letter in enumerate(entry) if letter == ":"]
        known = [split for split in splits if self.bounds.get(split.item, ()) is None and split.item in self.declared]
        if not self.colored:
            if known and entry not in self.declared:
                remedy = "pass `colored=True`, or declare it as an item of its own"
                raise InputError(f"{entry!r} looks like secondary item {known[0].item!r} with a colour", remedy)
            return (entry,)
        readings: list[Colored | tuple[Hashable]] = [*known, *([(entry,)] if entry in self.declared else [])]
        readings = readings or [*splits]
        if len(readings) > 1 or (entry.endswith(":") and entry not in self.declared):
            remedy = "write `tenfold.Colored(item, color)`, and leave out `colored=True`"
            raise InputError(f"it is not clear which item and colour {entry!r} names", remedy)
        return readings[0]


def _has_labels(series: Any) -> bool:
    """Whether a pandas Series has an index that may name items."""
    return not all(isinstance(label, int) for label in getattr(series, "index", ()))


def _bounds(item: Hashable, uses: object) -> Bounds:
    least, most = uses if isinstance(uses, tuple | list) and len(uses) == 2 else (uses, uses)
    what = f"the uses of item {item!r}, a number or a pair (least, most),"
    is_open = most is None or (isinstance(most, float) and most == math.inf)
    least = whole(what, integral(least), 0, MOST_BOUND)
    most = MOST_BOUND if is_open else whole(what, integral(most), 0, MOST_BOUND)
    if least > most >= MOST_USES:
        raise InputError(f"the bounds of item {item!r} are reversed", "give the smaller bound first")
    return min(least, MOST_USES), min(most, MOST_USES)
