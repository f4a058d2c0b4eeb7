import itertools
import json
import pickle

import pytest

import tenfold
from tenfold import InputError, Packing, Piece

LEVELS = {4: 1, 3: 7, 2: 18, 1: 323}
CUBE = list(itertools.product(range(3), repeat=3))
BAR = [(0, 0, 3), (1, 0, 3)]


def sealed(group=()):
    shell = [cell for cell in CUBE if cell != (1, 1, 1)]
    return Packing(CUBE + BAR, {"S": Piece(shell, group=group), "C": Piece([(0, 0, 0)], group=group), "B": BAR})


def test_levels_are_counted_and_proved(tmp_path):
    found = tenfold.apart("open-box", prove=tmp_path / "proof")
    assert (found.assemblies, found.solutions, found.levels) == (944, 349, LEVELS)
    assert (found.hardest.level, found.hardest.level_string) == (4, "4.1.2")
    assert [move.distance is None for move in found.hardest.moves[:4]] == [False, False, False, True]
    assert "levels" in found.not_checked
    verdict = tenfold.check("open-box", tmp_path / "proof")
    assert (verdict.levels.levels, verdict.checked) == (LEVELS, ("assemblies", "solutions", "levels"))
    assert tenfold.apart("soma", up_to="none").levels == {1: 11520}


def test_a_stopped_analysis_resumes(tmp_path):
    with pytest.raises(tenfold.Stopped):
        tenfold.apart("open-box", checkpoint=tmp_path / "saved", time_limit=0)
    assert tenfold.apart("open-box", checkpoint=tmp_path / "saved").levels == LEVELS


def test_only_what_comes_apart_is_kept_when_that_is_asked():
    puzzle = tenfold.Puzzle("open-box")
    listed = list(tenfold.solutions(puzzle, apart=True))
    assert (tenfold.count(puzzle, apart=True), len(listed), tenfold.count(puzzle)) == (349, 349, 944)
    assert all(one.comes_apart and one.moves for one in listed)
    assert "take" in listed[0].draw()
    assert pickle.loads(pickle.dumps(listed[0])).draw() == listed[0].draw()


def test_moves_are_checked():
    solution = tenfold.apart("open-box").hardest
    assert tenfold.check("open-box", solution).checked == ("moves", "solution")
    forged = json.loads(solution.to_json())
    del forged["moves"][0]
    assert "runs into" in tenfold.check("open-box", forged).flaw


def test_a_plain_solve_says_whether_it_comes_apart():
    puzzles = ["open-box", sealed(), sealed("toy"), "pentominoes-6x10", "ball-pyramid"]
    assert [tenfold.solve(puzzle).comes_apart for puzzle in puzzles] == [True, False, True, None, None]
    assert tenfold.solve(sealed(), apart=True) is None
    assert "take" not in tenfold.solve("open-box").draw()


@pytest.mark.parametrize("group", ["toy", ["frame", "toy"], {"toy": 1}])
def test_groups_may_stay_together(group):
    assert tenfold.apart(sealed(group)).solutions == 1


@pytest.mark.parametrize("group", [1, [None], {"toy": 0}])
def test_a_bad_group_is_refused(group):
    with pytest.raises(InputError, match="group"):
        sealed(group)


@pytest.mark.parametrize("puzzle", ["queens-8", "ball-pyramid"])
def test_only_cubes_and_prisms_are_taken_apart(puzzle):
    with pytest.raises(InputError, match="taken apart"):
        tenfold.apart(puzzle)


def test_flat_pieces_of_balls_lie_in_hexagonal_layers_too():
    layer = [(0, 0, 0), (1, 1, 0), (2, 2, 0), (1, 0, 1), (2, 1, 1), (2, 0, 2)]
    puzzle = Packing(layer, [layer[:4], layer[4:]], grid="sphere")
    listed = list(tenfold.solutions(puzzle, up_to="none"))
    assert len(listed) == 6
    assert all(tenfold.check(puzzle, list(solution)) for solution in listed)
