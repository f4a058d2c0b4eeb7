"""Fast exact cover and integer programming, with every answer checked.

>>> import tenfold
>>> list(tenfold.solutions([["a", "b"], ["c"], ["a"], ["b", "c"]]))
[[0, 1], [2, 3]]
>>> tenfold.count("soma")
480

Every function takes a `Puzzle` or anything that makes one, and the keywords of `Settings`.
"""

from ._api import apart, check, count, covers, faces, optimal_solutions, optimize, solutions, solve
from ._cells import Piece
from ._compiled import Compiled
from ._design import Challenge, Dissection, Hint, TallyRow, challenges, dissect, hint, tally
from ._errors import Error, InputError, PuzzleWarning, Stopped
from ._expressions import Constraint, Expression, Variable
from ._items import Colored
from ._milp import milp
from ._native import VERSION, builtin_names
from ._program import Program
from ._puzzle import Packing, Puzzle
from ._results import Count, Face, Faces, Levels, Optimum, ShardCost, Verdict
from ._settings import Settings
from ._shards import count_shard, merge, plan
from ._solution import Move, Placement, Solution, Solutions

__version__ = VERSION
__all__ = [
    "Challenge",
    "Colored",
    "Compiled",
    "Constraint",
    "Count",
    "Dissection",
    "Error",
    "Expression",
    "Face",
    "Faces",
    "Hint",
    "InputError",
    "Levels",
    "Move",
    "Optimum",
    "Packing",
    "Piece",
    "Placement",
    "Program",
    "Puzzle",
    "PuzzleWarning",
    "Settings",
    "ShardCost",
    "Solution",
    "Solutions",
    "Stopped",
    "TallyRow",
    "Variable",
    "Verdict",
    "apart",
    "builtin_names",
    "challenges",
    "check",
    "count",
    "count_shard",
    "covers",
    "dissect",
    "faces",
    "hint",
    "merge",
    "milp",
    "optimal_solutions",
    "optimize",
    "plan",
    "solutions",
    "solve",
    "tally",
]
