import itertools
import random

import pytest

import tenfold
from tenfold import InputError


def dominoes(side):
    cells = list(itertools.product(range(side), repeat=2))
    return [[(x, y), other] for x, y in cells for other in [(x + 1, y), (x, y + 1)] if max(other) < side]


@pytest.mark.parametrize("engine", ["auto", "sparse"])
def test_questions_keep_the_solutions_that_a_filter_keeps(engine):
    options, rng = dominoes(4), random.Random(1)
    every = [set(solution) for solution in tenfold.solutions(options, engine="bits")]
    compiled = tenfold.Compiled(options, engine=engine)
    for _ in range(200):
        assume, ban = (rng.choices(range(len(options)), k=rng.randrange(4)) for _ in range(2))
        kept = [solution for solution in every if solution.issuperset(assume) and solution.isdisjoint(ban)]
        assert compiled.count(assume, ban) == len(kept)
        assert compiled.count(assume, ban, stop_at=2) == min(len(kept), 2)
        found = compiled.solve(assume, ban)
        assert set(found) in kept if kept else found is None


def test_a_long_question_is_answered_too():
    assert tenfold.Compiled(dominoes(12)).count(assume=[0]) == 53060477521960000 // 2


def test_options_have_the_names_of_a_dict():
    compiled = tenfold.Compiled({"left": [1], "right": [2], "both": [1, 2]})
    assert compiled.solve(ban=["both"]) == ["left", "right"]
    with pytest.raises(InputError, match="no option is named 'top'"):
        compiled.count(assume=["top"])


@pytest.mark.parametrize("assume", [[24], [-1], [True], [1.5], "0", 0])
def test_what_is_no_option_is_refused(assume):
    with pytest.raises(InputError):
        tenfold.Compiled(dominoes(4)).count(assume)


def test_a_packing_is_refused():
    with pytest.raises(InputError, match="only a matrix"):
        tenfold.Compiled("soma")
