import pickle

import numpy as np
import pandas as pd
import pytest

import tenfold
from tenfold import InputError, Puzzle, PuzzleWarning

KNUTH = {"A": [1, 4, 7], "B": [1, 4], "C": [4, 5, 7], "D": [3, 5, 6], "E": [2, 3, 6, 7], "F": [2, 7]}
PAIR = {"both": ["a", "b"], "left": ["a"], "right": ["b"]}


def test_solutions_come_back_as_names():
    assert list(tenfold.solutions(KNUTH)) == list(tenfold.covers(KNUTH)) == [["B", "D", "F"]]
    solution = pickle.loads(pickle.dumps(tenfold.solve(KNUTH)))
    assert solution == tenfold.solve(solution.puzzle) == ["B", "D", "F"]
    assert solution.to_json() == '{"options": [1, 3, 5]}'
    assert [line.split(":")[0] for line in solution.draw().splitlines()] == ["'B'", "'D'", "'F'"]
    assert "&#x27;D&#x27;" in solution._repr_html_()


def test_check_takes_names():
    for answer in ["B", "D", "F"], {"F", "D", "B"}, np.array(["B", "D", "F"]), tenfold.solve(KNUTH).to_json():
        assert tenfold.check(KNUTH, answer)
    assert not tenfold.check(KNUTH, ["A", "D"])
    assert tenfold.check(KNUTH, ["B", "D", "F", "D"]).flaw == "option 'D' is chosen twice"
    for answer in [1, 3, 5], ["B", "G"], [["B"]]:
        with pytest.raises(InputError, match="no option is named"):
            tenfold.check(KNUTH, answer)


def test_names_that_are_numbers_are_not_positions():
    options = {2: ["a"], 0: ["a", "b"], 1: ["c"], (3, 4): ["b"]}
    assert sorted(map(set, tenfold.solutions(options)), key=len) == [{0, 1}, {2, 1, (3, 4)}]
    assert tenfold.check(options, [0, 1])
    assert not tenfold.check(options, [1, 2])


@pytest.mark.parametrize("kind", [dict, pd.Series, lambda costs: [costs[name] for name in PAIR]])
def test_costs_go_with_their_names(kind):
    puzzle = Puzzle(PAIR, costs=kind({"right": 5, "left": 1, "both": 2}))
    best = tenfold.optimize(puzzle)
    assert (best.value, best.solution) == (2, ["both"])
    assert tenfold.check(puzzle, best).value == 2


def test_a_dropped_option_leaves_the_others_their_names():
    with pytest.warns(PuzzleWarning, match="option 'idle' has no primary item"):
        puzzle = Puzzle({"idle": ["x"], "busy": ["a"]}, secondary=["x"])
    assert tenfold.solve(puzzle) == ["busy"]
    assert "no option 'idle'" in tenfold.check(puzzle, ["idle", "busy"]).flaw
    with pytest.warns(PuzzleWarning, match="option 'B' repeats option 'A'"):
        Puzzle({"A": ["a"], "B": ["a"]})


def test_workers_need_no_names():
    puzzle = Puzzle({(lambda: None): ["a"]})
    assert tenfold.count(pickle.loads(pickle.dumps(puzzle._bare()))) == 1


@pytest.mark.parametrize(
    ("options", "settings", "message"),
    [
        ({"A": "ab"}, {}, "option 'A' is 'ab'"),
        ({"A": [["a"]]}, {}, "option 'A' holds"),
        ({"A": ["a", "a"]}, {}, "option 'A': .* twice"),
        ({"A": ["b"]}, {"primary": ["a"], "secondary": []}, "option 'A': item 'b'"),
        ({"A": ["a"]}, {"costs": {"A": "1"}}, "cost of option 'A'"),
        (PAIR, {"costs": {"both": 1, "left": 1}}, "'right' is in only one"),
        ({"A": ["a"]}, {"costs": {"A": 1, "B": 1}}, "'B' is in only one"),
    ],
)
def test_errors_name_the_option(options, settings, message):
    with pytest.raises(InputError, match=message):
        Puzzle(options, **settings)
