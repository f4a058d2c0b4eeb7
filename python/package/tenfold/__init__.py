"""Fast exact cover for puzzles, with every answer checked.

>>> import tenfold
>>> list(tenfold.solutions([["a", "b"], ["c"], ["a"], ["b", "c"]]))
[[0, 1], [2, 3]]
>>> tenfold.count("soma")
480

Every function takes a `Puzzle` or anything that makes one, and the keywords of `Settings`.
"""

from ._api import check, count, covers, faces, optimize, solutions, solve
from ._cells import Piece
from ._errors import Error, InputError, PuzzleWarning, Stopped
from ._items import Colored
from ._native import VERSION, builtin_names
from ._puzzle import Packing, Puzzle
from ._results import Count, Face, Faces, Optimum, ShardCost, Verdict
from ._settings import Settings
from ._solution import Placement, Solution, Solutions

__version__ = VERSION
__all__ = [
    "Colored",
    "Count",
    "Error",
    "Face",
    "Faces",
    "InputError",
    "Optimum",
    "Packing",
    "Piece",
    "Placement",
    "Puzzle",
    "PuzzleWarning",
    "Settings",
    "ShardCost",
    "Solution",
    "Solutions",
    "Stopped",
    "Verdict",
    "builtin_names",
    "check",
    "count",
    "covers",
    "faces",
    "optimize",
    "solutions",
    "solve",
]
