import itertools
import random

import pytest

import tenfold
from tenfold import InputError

TRIANGLE = [["a", "b"], ["b", "c"], ["a", "c"]]


def latin_square_with_holes(size):
    rng = random.Random(1)
    cells = rng.sample(list(itertools.product(range(size), repeat=2)), size * size * 42 // 100)
    wanted = {item for y, x in cells for item in [("row", y, (x + y) % size), ("column", x, (x + y) % size)]}
    options = [[(y, x), ("row", y, digit), ("column", x, digit)] for y, x in cells for digit in range(size)]
    return [option for option in options if wanted.issuperset(option[1:])]


def test_a_tight_problem_gives_a_few_solutions():
    options = latin_square_with_holes(30)
    found = list(tenfold.solutions(options, limit=3))
    assert len({tuple(solution) for solution in found}) == 3
    assert all(tenfold.check(options, solution) for solution in [*found, tenfold.solve(options)])


def test_a_limit_may_be_beyond_the_solutions():
    assert [len(list(tenfold.solutions("queens-8", limit=limit))) for limit in [0, 1, 50, 1000]] == [0, 1, 50, 92]


def test_a_seed_picks_the_solution():
    found = [tuple(tenfold.solve("queens-8", seed=seed)) for seed in [0, 1, 2, 3, 3]]
    assert len(set(found)) > 2
    assert found[3] == found[4]


@pytest.mark.parametrize("engine", ["auto", "learn"])
def test_none_is_proved(tmp_path, engine):
    proof = tmp_path / "none.proof"
    assert tenfold.solve([*TRIANGLE, ["c"]], prove=proof, engine=engine) is not None
    assert not proof.exists()
    assert tenfold.solve(TRIANGLE, prove=proof, engine=engine) is None
    assert tenfold.check(TRIANGLE, proof)
    assert not tenfold.check([*TRIANGLE, ["c"]], proof)


def test_bad_numbers_are_named():
    with pytest.raises(InputError, match="seed"):
        tenfold.solve(TRIANGLE, seed=-1)
    with pytest.raises(InputError, match="limit"):
        tenfold.solutions(TRIANGLE, limit=1.5)
