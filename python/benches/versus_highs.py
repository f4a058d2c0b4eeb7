"""Runs `tenfold optimize` and HiGHS on generated problems and on any files, and prints a Markdown table of ratios.

Each has one thread. Tenfold's time is that of its whole process, and HiGHS's is that of its search alone, with no gap
allowed. A run that reaches the cap counts as the cap. The two must agree on the optimum, and `check` must accept the
proof of each that Tenfold finds.
"""

import argparse
import json
import math
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import highspy
from optimize_problems import COVERS, PACKINGS, PROGRAMS


class Run(NamedTuple):
    seconds: float
    optimum: float | None


class Comparison(NamedTuple):
    own: Run
    peer: Run
    # The seconds of `optimize --prove` and of `check`, if there is an optimum to prove.
    proof: tuple[float, float] | None


def run_tenfold(command: list[str | Path], cap: float = math.inf) -> Run:
    begun = time.perf_counter()
    result = json.loads(subprocess.run([*command, "--json"], capture_output=True, check=False).stdout)
    return Run(min(time.perf_counter() - begun, cap), result["value"] if result.get("status") == "optimal" else None)


def run_highs(path: Path, cap: float) -> Run:
    highs = highspy.Highs()
    for option, value in {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0, "time_limit": cap}.items():
        highs.setOptionValue(option, value)
    highs.readModel(str(path))
    begun = time.perf_counter()
    highs.run()
    is_optimal = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return Run(min(time.perf_counter() - begun, cap), highs.getObjectiveValue() if is_optimal else None)


def compare(tenfold: Path, path: Path, folder: Path, cap: float) -> Comparison:
    program, proof = folder / "export.lp", folder / "best.proof"
    subprocess.run([tenfold, "export", path, program], capture_output=True, check=True)
    optimize: list[str | Path] = [tenfold, "optimize", path, "--threads", "1"]
    own, peer = run_tenfold([*optimize, "--time-limit", str(cap)], cap), run_highs(program, cap)
    if own.optimum is None:
        return Comparison(own, peer, None)
    proving, checking = run_tenfold([*optimize, "--prove", proof]), run_tenfold([tenfold, "check", path, proof])
    if checking.optimum != own.optimum or (peer.optimum is not None and abs(own.optimum - peer.optimum) > 1e-4):
        raise SystemExit(f"the optima of {path.name} differ: {own}, {peer}, and by the proof {checking}")
    return Comparison(own, peer, (proving.seconds, checking.seconds))


def summary(name: str, rows: list[Comparison]) -> str:
    columns = [[row.own for row in rows], [row.peer for row in rows]]
    means = [statistics.geometric_mean(run.seconds for run in column) for column in columns]
    proved = [sum(run.optimum is not None for run in column) for column in columns]
    cells = [f"{mean:.3f} ({count})" for mean, count in zip(means, proved, strict=True)]
    costs = [[seconds / row.own.seconds for seconds in row.proof] for row in rows if row.proof]
    worst = [f"{max(column):.2f}" for column in zip(*costs, strict=True)] or ["-", "-"]
    return "| " + " | ".join([name, str(len(rows)), *cells, f"{means[1] / means[0]:.1f}", *worst]) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tenfold", type=Path)
    parser.add_argument("files", type=Path, nargs="*", help="problems to use in place of the generated ones")
    parser.add_argument("--cap", type=float, default=10, help="the seconds for one run")
    parser.add_argument("--seeds", type=int, default=3, help="the problems of each kind")
    parser.add_argument("--only", default="", help="part of a kind's name")
    arguments = parser.parse_args()
    print("Seconds are geometric means, with the number proved. The last two columns are the worst of each row.\n")
    print("| Kind | Problems | Tenfold | HiGHS | Times HiGHS | `--prove`, times ours | `check`, times ours |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def generated(kind: str) -> Iterator[Path]:
            for seed in range(arguments.seeds):
                suffix, text = (COVERS | PROGRAMS | PACKINGS)[kind](random.Random(seed))
                (path := folder / f"{kind}-{seed}{suffix}").write_text(text)
                yield path

        titles = {"Costed covers": COVERS, "Programs": PROGRAMS, "Packings": PACKINGS}
        groups = {title: {kind: generated(kind) for kind in kinds} for title, kinds in titles.items()}
        files = {"Files": {path.name: iter([path]) for path in arguments.files}}
        for title, kinds in (files if arguments.files else groups).items():
            group: list[Comparison] = []
            for kind, paths in (entry for entry in kinds.items() if arguments.only in entry[0]):
                rows = [compare(arguments.tenfold, path, folder, arguments.cap) for path in paths]
                print(summary(kind, rows), flush=True)
                group += rows
            if group:
                print(summary(f"**{title}**", group))


if __name__ == "__main__":
    main()
