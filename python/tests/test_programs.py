"""Integer programs: `Program`, program files, and `milp` beside SciPy's."""

import itertools
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy
import pytest
import scipy.optimize
import scipy.sparse

import tenfold


def workshop():
    program = tenfold.Program()
    chairs, tables = program.variable("chairs", upper=10), program.variable("tables[oak]")
    program.add(2 * chairs + tables <= 7, name="wood")
    program.add(9 >= chairs + tables * 3)  # noqa: SIM300
    program.maximize(3.1 * chairs + 2 * tables - 0.5)
    return program, chairs, tables


def test_a_program_is_optimised_proved_counted_and_checked(tmp_path):
    program, chairs, tables = workshop()
    best = tenfold.optimize(program, prove=tmp_path / "best.proof")
    assert (best.status, best.value, best.bound) == ("optimal", 10.8, 10.8)
    assert best.variables == {"chairs": 3, "tables[oak]": 1}
    assert (best.solution, best.solution[chairs], best.solution["tables[oak]"]) == ([3, 1], 3, 1)
    assert best.solution.draw() == "chairs = 3\ntables[oak] = 1\n"
    assert tenfold.check(program, tmp_path / "best.proof").value == 10.8
    assert tenfold.check(program, best)
    assert tenfold.check(program, best.solution)
    assert "row `wood` adds up to 8" in tenfold.check(program, {"variables": {"chairs": 4, "tables[oak]": 0}}).flaw
    assert tenfold.count(program) == len(list(tenfold.solutions(program))) == 12
    assert tenfold.optimize(pickle.loads(pickle.dumps(tenfold.Puzzle(program)))).value == 10.8
    program.add(chairs - tables == 5)
    assert (tenfold.optimize(program).status, tenfold.solve(program)) == ("infeasible", None)


def test_an_unbounded_program_has_a_ray():
    program = tenfold.Program()
    x, y = program.variable("x", lower=None), program.variable("y")
    program.add(x + 2 * y == 1)
    program.minimize(x)
    best = tenfold.optimize(program)
    assert (best.status, best.bound) == ("unbounded", None)
    assert best.ray["x"] == -2 * best.ray["y"] < 0


def test_all_optimal_solutions_are_listed():
    program = tenfold.Program()
    picks = [program.binary(f"p{index}") for index in range(5)]
    program.add(sum(picks) <= 2)
    program.maximize(sum(picks))
    pairs = [list(values) for values in itertools.product((0, 1), repeat=5) if sum(values) == 2]
    assert sorted(tenfold.optimal_solutions(program)) == pairs
    assert sorted(tenfold.optimal_solutions([["a"], ["b"], ["a", "b"]], costs=[-1.5, 2, 0.5])) == [[0, 1], [2]]
    assert list(tenfold.optimal_solutions([["a"]], primary=["a", "b"])) == []


@pytest.mark.parametrize(
    ("coefficient", "side", "least"),
    [
        (1 / 3, 1, 3),
        (Fraction(1, 7), Fraction(2, 7), 2),
        (0.1, 0.1 + 0.2, 3),
        (numpy.float32(0.1), 0.3, 3),
        (Decimal("0.1"), Decimal("0.3000000000000000001"), 4),
    ],
)
def test_numbers_mean_what_was_written(coefficient, side, least):
    program = tenfold.Program()
    x = program.variable("x")
    program.add(coefficient * x >= side)
    program.minimize(x)
    assert tenfold.optimize(program).value == least


def test_long_sums_and_shared_parts_take_little_time():
    program = tenfold.Program()
    total = sum(program.binary(f"b{index}") for index in range(20_000))
    doubled = program.binary("d")
    for _ in range(40):
        doubled = doubled + doubled
    program.add(total <= 3)
    program.maximize(total + doubled)
    assert tenfold.optimize(program).value == 2**40 + 3


def test_mistakes_are_named():
    (program, x, y), (_, stranger, _) = workshop(), workshop()
    for mistake, words in [
        (lambda: x * y, "quadratic"),
        (lambda: program.add(0 <= x <= 3), "neither true nor false"),
        (lambda: x < 3, "cannot have `<`"),
        (lambda: program.add(x + y), "no constraint"),
        (lambda: program.add(stranger <= 1), "another program"),
        (lambda: program.variable("chairs"), "already"),
        (lambda: program.variable("two words"), "no spaces"),
        (lambda: x * float("nan"), "finite"),
        (lambda: tenfold.optimize(program, "most-cells"), "states its own objective"),
        (lambda: tenfold.milp([1, 2], integrality=[1, 0]), r"x\[1\] is continuous"),
        (lambda: tenfold.milp([1, 2], integrality=1, constraints=([[1, 2, 3]], 0, 1)), "2 columns"),
    ]:
        with pytest.raises(tenfold.InputError, match=words):
            mistake()


@pytest.mark.parametrize("seed", range(60))
def test_milp_agrees_with_scipy(seed):
    rng = numpy.random.default_rng(seed)
    costs = rng.normal(size=6) if seed % 2 else rng.integers(-9, 9, 6)
    matrix, upper = rng.integers(-30, 60, (4, 6)) / 10, rng.integers(-5, 40, 4)
    constraints = [
        scipy.optimize.LinearConstraint(matrix, upper - 12, upper),
        (scipy.sparse.csr_array(matrix), -numpy.inf, upper),
        [scipy.optimize.LinearConstraint(matrix[0], ub=upper[0]), (matrix[1:], upper[1:] - 9, upper[1:])],
    ][seed % 3]
    bounds = [scipy.optimize.Bounds(-2, rng.integers(0, 9, 6)), (0, 5)][seed // 3 % 2]
    arguments = {"integrality": numpy.ones(6), "bounds": bounds, "constraints": constraints}
    theirs, ours = (
        milp(costs, **arguments, options={"mip_rel_gap": 0}) for milp in (scipy.optimize.milp, tenfold.milp)
    )
    assert (ours.status, ours.success, ours.fun) == (theirs.status, theirs.success, pytest.approx(theirs.fun, abs=1e-6))
    assert ours.x is None if theirs.x is None else ours.x @ costs == pytest.approx(ours["fun"])


def test_milp_reports_unbounded_and_stopped_searches():
    assert tenfold.milp([-1], integrality=1).status == 3
    weights = numpy.random.default_rng(0).integers(0, 99, (8, 70))
    sides = weights[:, ::2].sum(axis=1)
    hard = {"integrality": 1, "bounds": (0, 1), "constraints": (weights, sides, sides)}
    result = tenfold.milp(-numpy.ones(70), **hard, options={"time_limit": 0.1})
    assert (result.status, result.success) == (1, False)
    assert result.mip_dual_bound <= -35
