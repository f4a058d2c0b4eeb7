"""Runs `tenfold solve`, Kissat and CP-SAT on generated matrices, and prints a Markdown table of ratios.

Each has one thread. Tenfold's time is that of its whole process, and a peer's is that of its search alone. A run that
reaches the cap counts as the cap. The solvers must agree on whether there is a solution.
"""

import argparse
import multiprocessing
import random
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from find_problems import OTHERS, TIGHT, Matrix
from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

# Longer rows get a sequential counter.
LONGEST_PAIRWISE = 8
Search = Callable[[], bool]


class Run(NamedTuple):
    seconds: float
    is_solvable: bool | None


class Formula:
    """Variables from 1 for the options and the colours, implications between them, and rows with bounds."""

    def __init__(self, matrix: Matrix) -> None:
        self.variables = len(matrix.options)
        self.implications: list[tuple[int, int]] = []
        members: dict[str, list[int]] = defaultdict(list, {name: [] for name in matrix.primary})
        colours: dict[str, int] = {}
        for variable, option in enumerate(matrix.options, 1):
            for entry in option:
                name, _, colour = entry.partition(":")
                if not colour:
                    members[name].append(variable)
                    continue
                if entry not in colours:
                    self.variables += 1
                    colours[entry] = self.variables
                    members[name].append(self.variables)
                self.implications.append((variable, colours[entry]))
        self.rows = [(row, *matrix.primary.get(name, (0, 1))) for name, row in members.items()]

    def clauses(self) -> Iterator[list[int]]:
        yield from ([-option, colour] for option, colour in self.implications)
        top = self.variables
        for row, fewest, most in self.rows:
            if fewest == 1 or fewest > len(row):
                yield row if fewest == 1 else []
            limits = [(row, most), ([-variable for variable in row], len(row) - fewest)][: 1 + (fewest > 1)]
            for literals, bound in (limit for limit in limits if 0 <= limit[1] < len(row)):
                kind = EncType.pairwise if bound == 1 and len(row) <= LONGEST_PAIRWISE else EncType.seqcounter
                encoded = CardEnc.atmost(literals, bound, top, encoding=kind)
                top = max(top, encoded.nv)
                yield from encoded.clauses


def kissat(formula: Formula) -> Search:
    solver = Solver(name="kissat404", bootstrap_with=formula.clauses())
    return lambda: bool(solver.solve())


def cp_sat(formula: Formula) -> Search:
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    solver.parameters.num_workers = 1
    variables = {number: model.new_bool_var("") for number in range(1, formula.variables + 1)}
    for option, colour in formula.implications:
        model.add_implication(variables[option], variables[colour])
    for row, fewest, most in formula.rows:
        model.add_linear_constraint(cp_model.LinearExpr.sum([variables[number] for number in row]), fewest, most)
    return lambda: solver.solve(model) != cp_model.INFEASIBLE


def search(peer: Callable[[Formula], Search], matrix: Matrix, pipe: Connection) -> None:
    solve = peer(Formula(matrix))
    pipe.send(None)
    begun = time.perf_counter()
    is_solvable = solve()
    pipe.send(Run(time.perf_counter() - begun, is_solvable))


def run_peer(peer: Callable[[Formula], Search], matrix: Matrix, cap: float) -> Run:
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=search, args=(peer, matrix, sender))
    process.start()
    sender.close()
    receiver.recv()
    run: Run = receiver.recv() if receiver.poll(cap) else Run(cap, None)
    process.kill()
    process.join()
    return run


def run_tenfold(program: Path, matrix: Matrix, cap: float) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "matrix.dlx")
        path.write_text(matrix.text())
        command = [str(program), "solve", str(path), "--json", "--threads", "1", "--time-limit", str(cap)]
        begun = time.perf_counter()
        code = subprocess.run(command, capture_output=True, check=False).returncode
        return Run(min(time.perf_counter() - begun, cap), {0: True, 1: False, 3: None}[code])


def summary(name: str, rows: list[list[Run]]) -> str:
    columns = list(zip(*rows, strict=True))
    means = [statistics.geometric_mean(run.seconds for run in column) for column in columns]
    settled = [sum(run.is_solvable is not None for run in column) for column in columns]
    cells = [f"{mean:.3f} ({count})" for mean, count in zip(means, settled, strict=True)]
    ratios = [f"{mean / means[0]:.1f}" for mean in means[1:]]
    worst = min(max(row[1].seconds, 0.1) / row[0].seconds for row in rows)
    return "| " + " | ".join([name, str(len(rows)), *cells, *ratios, f"{worst:.1f}"]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenfold", type=Path)
    parser.add_argument("--cap", type=float, default=10, help="the seconds for one run")
    parser.add_argument("--seeds", type=int, default=3, help="the matrices of each kind")
    parser.add_argument("--only", default="", help="part of a kind's name")
    arguments = parser.parse_args()
    print("Seconds are geometric means, with the number settled. The worst ratio gives Kissat at least 0.1 s.\n")
    print("| Kind | Matrices | Tenfold | Kissat | CP-SAT | Times Kissat | Times CP-SAT | Worst, times Kissat |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    results: dict[str, list[list[Run]]] = {}
    for name, generate in (kind for kind in (TIGHT | OTHERS).items() if arguments.only in kind[0]):
        for seed in range(arguments.seeds):
            matrix = generate(random.Random(seed))
            runs = [run_tenfold(arguments.tenfold, matrix, arguments.cap)]
            runs += [run_peer(peer, matrix, arguments.cap) for peer in (kissat, cp_sat)]
            if {True, False} <= {run.is_solvable for run in runs}:
                raise SystemExit(f"the solvers disagree on {name} with seed {seed}: {runs}")
            results.setdefault(name, []).append(runs)
        print(summary(name, results[name]), flush=True)
    for title, names in [("The tight kinds", TIGHT), ("All", list(results))]:
        if rows := [row for name in names for row in results.get(name, [])]:
            print(summary(f"**{title}**", rows))


if __name__ == "__main__":
    main()
