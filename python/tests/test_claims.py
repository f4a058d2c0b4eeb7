"""A result says no more than is true."""

import json

import pytest

import tenfold

FULL = "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
# The relaxation gives 3, so only a search shows that the optimum is 7.
TRIANGLE = "a b c\na b |2\nb c |2\na c |2\nc |5\na b c |9\n"
WRONG = "box = [4, 2]\nexpect = { raw = 6 }\n[[piece]]\ncopies = 4\nshape = '##'\n"


def test_every_key_is_checked_or_listed():
    sudoku = FULL.replace("1", ".")
    answer = {"options": list(tenfold.solve(sudoku)), "grid": FULL, "verdict": "unique", "seconds": 2}
    verdict = tenfold.check(sudoku, answer)
    assert (verdict.checked, verdict.not_checked) == (("grid", "solution"), ("seconds", "verdict"))
    assert "row 1, column 1" in tenfold.check(sudoku, answer | {"grid": FULL[::-1]}).flaw
    assert "but a solution is given" in tenfold.check(sudoku, answer | {"verdict": "none"}).flaw


def test_answers_may_stand_in_a_list():
    answers = [{"options": [0.0, 3.0]}, {"options": [4]}]
    for given in (answers, json.dumps(answers)):
        assert tenfold.check(TRIANGLE, given).not_checked == ("count",)
    assert not tenfold.check(TRIANGLE, [*answers, {"options": [0]}])


def test_a_bound_that_only_a_search_confirms_is_not_checked():
    assert "bound" in tenfold.check(TRIANGLE, tenfold.optimize(TRIANGLE)).checked
    tees = "box = [7, 7]\nholes = 'any'\n[[piece]]\ncopies = 'any'\nshape = \"###\\n.#.\""
    verdict = tenfold.check(tees, tenfold.optimize(tees))
    assert verdict.checked == ("solution", "value")
    assert "bound" in verdict.not_checked


def test_a_wrong_expectation_is_told(tmp_path):
    with pytest.warns(tenfold.PuzzleWarning, match="`raw` is 5, but the model expects 6"):
        counted = tenfold.count(WRONG, prove=tmp_path / "proof")
    assert (counted.raw, len(counted.mismatches)) == (5, 1)
    with pytest.warns(tenfold.PuzzleWarning):
        verdict = tenfold.check(WRONG, tmp_path / "proof")
    assert (verdict.flaw, verdict.count.raw) == (counted.mismatches[0], 5)
