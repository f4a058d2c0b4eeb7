import itertools
import math
import pickle
import random

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import tenfold
from tenfold import Colored, InputError, Puzzle, PuzzleWarning

KNUTH = [[1, 4, 7], [1, 4], [4, 5, 7], [3, 5, 6], [2, 3, 6, 7], [2, 7]]
ROWS = np.array([[item in option for item in range(1, 8)] for option in KNUTH])


def is_solution(chosen, options, uses):
    entries = [entry for number in chosen for entry in options[number]]
    for item in "xy":
        plain, colours = entries.count(item), {e.color for e in entries if isinstance(e, Colored) and e.item == item}
        if plain + len(colours) > 1:
            return False
    selectable = all(any(entry in uses for entry in options[number]) for number in chosen)
    return selectable and all(least <= entries.count(item) <= most for item, (least, most) in uses.items())


@pytest.mark.filterwarnings("ignore::tenfold.PuzzleWarning")
@pytest.mark.parametrize("seed", range(60))
def test_everything_agrees_with_brute_force(seed):
    roll = random.Random(seed)
    uses = {item: roll.choice([(1, 1), (1, 1), (0, 1), (1, 2), (2, 2)]) for item in [1, "1", (0, "a:b")]}
    options = [
        roll.sample(list(uses), roll.randint(0, 2))
        + [roll.choice([item, Colored(item, 0), Colored(item, None)]) for item in "xy" if roll.random() < 0.4]
        for _ in range(9)
    ]
    costs = [roll.randrange(9) for _ in options]
    subsets = [list(chosen) for size in range(10) for chosen in itertools.combinations(range(9), size)]
    expected = [chosen for chosen in subsets if is_solution(chosen, options, uses)]
    puzzle = pickle.loads(pickle.dumps(Puzzle(options, uses, ["x", "y"], costs=costs)))

    assert sorted(tenfold.solutions(puzzle)) == sorted(expected)
    assert tenfold.count(puzzle) == len(expected)
    assert tenfold.solve(puzzle) in (expected or [None])
    best = tenfold.optimize(puzzle)
    assert best.value == min((sum(costs[number] for number in chosen) for chosen in expected), default=None)
    assert best.solution in (expected or [None])
    assert tenfold.check(puzzle, best)
    for chosen in roll.sample(subsets, 10) + expected[:5]:
        assert bool(tenfold.check(puzzle, chosen)) == (chosen in expected)


def test_colours_are_written_as_for_xcover():
    options = [["p", "q", "x", "y:A"], ["p", "r", "x:A", "y"], ["p", "x:B"], ["q", "x:A"], ["r", "y:B"]]
    for primary, secondary in itertools.product([None, ["p", "q", "r"]], [None, ["x", "y"]]):
        assert list(tenfold.covers(options, primary, secondary, colored=True)) == [[1, 3]]
    with pytest.raises(InputError, match="colored=True"):
        tenfold.count(options, secondary=["x", "y"])
    with pytest.warns(PuzzleWarning, match="`colored` is off"):
        tenfold.count(options, primary=["p", "q", "r"])


def test_declared_names_may_hold_colons():
    options = [["9:30", "room:1:red"], ["10:00", "room:1:red"], ["10:00", "room:1:blue"]]
    assert list(tenfold.covers(options, ["9:30", "10:00"], ["room:1"], colored=True)) == [[0, 1]]
    assert tenfold.count([["9:30"], ["9:45"]]) == 1


@pytest.mark.parametrize(
    ("options", "settings", "words"),
    [
        ([["apple"], ["aple"]], {"primary": ["apple"], "secondary": []}, "(?s)option 1: item 'aple'.*mean 'apple'"),
        ([[1], [True]], {}, "both True and 1"),
        ([[1], [np.True_]], {}, "both True and 1"),
        ([["a"]], {"costs": {1}}, "in the order"),
        ([["a", Colored("x", 0)], ["b", Colored("x", False)]], {}, "both False and 0"),
        ([["a"], ["a", "a"]], {}, "option 1: .* twice"),
        ([["a"], "ab"], {}, "option 1 is 'ab'"),
        ([["a"], [["b"]]], {}, "option 1 .* not hashable"),
        ({("a",)}, {}, "from this set"),
        ([[1, 0], [0, 1]], {}, "0/1 matrix"),
        ([["a"]], {"primary": ["a"], "secondary": ["a"]}, "declared twice"),
        ([["a"]], {"primary": {"a": (2, 1)}}, "lower bound"),
        ([["a"]], {"primary": {"a": 1.5}}, "whole number"),
        ([["a", Colored("b", 1)]], {"primary": ["a", "b"]}, "option 0: primary item `b` is given a colour"),
        ([["a", "x:y:z"]], {"secondary": ["x", "x:y"], "colored": True}, "not clear"),
        ([["a"]], {"costs": [1, 2]}, "2 costs for 1"),
        ([["a"]], {"costs": [math.inf]}, "cost of option 0"),
        ([["a"]], {"threads": -1}, "threads"),
        ([["a"]], {"time_limit": math.nan}, "time_limit"),
        ([["a"]], {"up_to": "mirror"}, "choose from"),
        ([["a"]], {"shards": 4}, "needs a cluster"),
        ("soma", {"secondary": ["a"]}, "states its own items"),
        (np.array([[1, 0], [0, 2]]), {}, "row 1, column 1"),
        (np.array([[1, math.nan]]), {}, "row 0, column 1"),
        (np.array([["1"]]), {}, "0s and 1s"),
        (np.ones(3), {}, "shape"),
        (np.ma.array([[1, 1]], mask=[[0, 1]]), {}, "masked"),
        (np.eye(2), {"secondary": [2]}, "a column cannot be 2"),
    ],
)
def test_bad_input_is_refused_with_a_remedy(options, settings, words):
    with pytest.raises(InputError, match=words) as raised:
        tenfold.count(options, **settings)
    assert raised.value.remedy


@pytest.mark.parametrize(
    ("options", "settings", "words", "expected"),
    [
        ([["x"], ["a"]], {"secondary": ["x"]}, "option 0 has no primary item", [[1]]),
        ([["a", "b"], ["b", "a"]], {}, "option 1 repeats option 0", [[0], [1]]),
        ([[1], ["1"]], {}, "1 and '1' are different items", [[0, 1]]),
        ([["a", "bb"], ["a", "b"]], {"primary": ["a", "b"]}, "'bb' is in one option only", [[1]]),
    ],
)
def test_likely_mistakes_warn_at_the_callers_line(options, settings, words, expected):
    with pytest.warns(PuzzleWarning, match=words) as warned:
        assert list(tenfold.solutions(options, **settings)) == expected
    assert [warning.filename for warning in warned] == [__file__]


def test_a_mistyped_keyword_is_refused():
    with pytest.raises(TypeError, match="secundary"):
        tenfold.count(KNUTH, secundary=[1])


@pytest.mark.parametrize("dtype", [bool, np.int8, ">u4", np.float16, complex, object])
def test_an_array_may_have_any_type_order_and_strides(dtype):
    rows = ROWS.astype(dtype)
    for array in (rows, np.asfortranarray(rows), rows[:, ::-1], np.repeat(rows, 2, axis=0)[::2]):
        assert list(tenfold.covers(array)) == [[1, 3, 5]]
    assert tenfold.check(rows, np.array([1, 3, 5]))


def test_an_empty_column_is_an_item_unless_it_is_secondary():
    array = np.array([[1, 0]])
    counted = tenfold.count(array)
    assert (counted, counted.checked) == (0, ("raw",))
    assert "no option" in counted.reason
    assert tenfold.count(array, secondary=[1]) == tenfold.count(array, primary=[0]) == 1


def test_the_empty_problem_has_one_solution():
    assert list(tenfold.solutions([])) == [[]]


def test_options_may_be_sets_or_generators():
    assert tenfold.solve(set(option) for option in KNUTH) == [1, 3, 5]


def test_counts_pass_the_limit_on_decimal_digits():
    parts = 15_000
    options = [[(part, side) for side in sides] for part in range(parts) for sides in ("a", "b", "ab")]
    assert tenfold.count(options) == 2**parts


@pytest.mark.parametrize(
    "labels",
    [list("abcdefg"), [(n, n + 1) for n in range(7)], pd.MultiIndex.from_product([["p"], range(7)]), range(7, 0, -1)],
)
@pytest.mark.parametrize("kind", [bool, float, "Int64"])
def test_a_data_frame_acts_as_its_array(labels, kind):
    frame = pd.DataFrame(ROWS, columns=labels, index=list("uvwxyz")).astype(kind)
    assert list(tenfold.solutions(frame)) == [[1, 3, 5]]
    assert list(tenfold.solutions(frame, secondary=[0])) == list(tenfold.solutions(ROWS, secondary=[0]))


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "dia", "bsr"])
@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csr_matrix])
def test_a_sparse_matrix_acts_as_its_array(form, kind):
    assert list(tenfold.solutions(kind(ROWS.astype(int)).asformat(form))) == [[1, 3, 5]]
    assert list(tenfold.solutions(kind(np.eye(2)).asformat(form), primary=[0, 1])) == [[0, 1]]


def test_stored_zeros_are_zeros_and_duplicates_add_up():
    places = ([0, 0, 1, 1], [0, 1, 1, 1])
    assert list(tenfold.solutions(sparse.coo_array(([1, 0, 0.5, 0.5], places)))) == [[0, 1]]
    with pytest.raises(InputError, match="row 1, column 1 of the array is 2"):
        Puzzle(sparse.coo_array(([1, 0, 1, 1], places)))


@pytest.mark.parametrize(
    ("source", "keywords", "words"),
    [
        (pd.DataFrame([[1, None], [0, 1]], dtype="Int64"), {}, "row 0, column 1"),
        ([[2, 3], [4, math.nan]], {}, "option 1 holds a missing value"),
        ({"one": ("a", "b")}.items(), {}, "cannot be made"),
        ([["a"], ["b"]], {"costs": pd.DataFrame([[5, 6]])}, "`costs` is"),
        ([["a"], ["a"]], {"primary": pd.Series({"a": 2})}, "labels and values"),
        ([["a"]], {"costs": [math.nan]}, "cannot be nan"),
    ],
)
def test_what_would_be_misread_is_refused(source, keywords, words):
    with pytest.raises(InputError, match=words):
        Puzzle(source, **keywords)


def test_whole_floats_and_open_bounds_are_accepted():
    options = [["a"], ["a", "b"], ["a", "c"]]
    for uses in [(1, None), (1.0, math.inf), (1, 10**15)]:
        assert tenfold.count(options, primary={"a": uses}, secondary=["b", "c"]) == 7
    assert tenfold.optimize(options, secondary=["b", "c"], costs=[3.0, np.float32(2), 4]).value == 2


def test_format_settles_an_ambiguous_text():
    text = "1,0,0,0\n0,1,0,0\n0,0,1,0\n0,0,0,1\n"
    with pytest.raises(InputError, match="format='matrix'"):
        Puzzle(text)
    assert tenfold.count(pickle.loads(pickle.dumps(Puzzle(text, format="matrix")))) == 1
    assert tenfold.count("xxxxxxxxxxxxxxx1") == 72
