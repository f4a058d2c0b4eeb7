import dataclasses
import doctest
import gzip
import json
import pickle
from xml.etree import ElementTree

import pytest

import tenfold
from tenfold import InputError, Puzzle, PuzzleWarning, Stopped

STRIP = 'box = [20, 3]\npieces = "pentominoes"'


def test_the_example_of_the_package_holds():
    results = doctest.testmod(tenfold)
    assert results.attempted
    assert not results.failed


def test_a_count_is_an_integer_that_knows_the_others():
    counted = pickle.loads(pickle.dumps(tenfold.count("soma")))
    assert (counted, counted.raw, counted.up_to_symmetry, counted.checked) == (480, 11520, 240, ())
    for up_to, expected in [("none", 8), ("rotation", 4), ("symmetry", 2)]:
        assert tenfold.count(STRIP, up_to=up_to) == len(list(tenfold.solutions(STRIP, up_to=up_to))) == expected


def test_a_puzzle_pickles_without_its_file(tmp_path):
    path = tmp_path / "strip.toml.gz"
    path.write_bytes(gzip.compress(STRIP.encode()))
    pickled = pickle.dumps(tenfold.solve(path))
    with pytest.raises(InputError, match="own file"):
        tenfold.count(str(path), prove=path)
    path.unlink()
    solution = pickle.loads(pickled)
    assert tenfold.count(solution.puzzle) == 4
    assert tenfold.check(solution.puzzle, solution)


def test_errors_have_a_place_and_survive_pickling():
    with pytest.raises(InputError) as raised:
        Puzzle("a b\na\nb c")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.line, error.column, str(error), error.remedy) == (3, 3, str(raised.value), raised.value.remedy)
    with pytest.raises(InputError, match=r"(?s)no file or built-in model.*soma"):
        Puzzle("somma")
    with pytest.warns(PuzzleWarning, match="repeats"):
        Puzzle("a\na\na")


def test_one_of_several_puzzles_is_chosen():
    regions = "0:\n##\n\n2x2: 2\n3x1: 2\n"
    with pytest.raises(InputError, match="problem=N"):
        Puzzle(regions)
    assert tenfold.solve(regions, problem=1)
    assert tenfold.solve(regions, problem=2) is None


@pytest.mark.parametrize("name", ["soma", "queens-8", "instant-insanity", "snake-pocket", "hexiamonds"])
def test_every_kind_of_solution_is_checked_and_drawn(name):
    solution = tenfold.solve(name)
    assert tenfold.check(name, solution).checked == ("solution",)
    assert tenfold.check(name, json.loads(solution.to_json()))
    assert tenfold.check(name, solution[1:]).flaw
    assert ElementTree.fromstring(solution._repr_svg_()).tag.endswith("svg")
    assert solution.draw().count("\n") > 1


def test_names_stay_text_in_drawings():
    name = "<script>&"
    drawing = tenfold.solve([[name]])._repr_html_()
    assert "<script>" not in drawing
    assert name in "".join(ElementTree.fromstring(drawing).itertext())
    with pytest.warns(PuzzleWarning):
        renumbered = tenfold.solve([[], [name]])
    assert renumbered._repr_html_() == "<pre>1: &lt;script&gt;&amp;\n</pre>"


def test_proofs_are_replayed_and_false_ones_refused(tmp_path):
    proof = tmp_path / "proof"
    tenfold.count(STRIP, prove=proof)
    verdict = tenfold.check(STRIP, proof)
    assert (verdict.count, verdict.count.raw, verdict.not_checked) == (4, 8, ())
    assert not tenfold.check("soma", proof)
    proof.write_bytes(proof.read_bytes()[:-1])
    assert not tenfold.check(STRIP, proof)

    puzzle = Puzzle([["a"], ["b"], ["a", "b"]], costs=[0, 0, 3])
    best = tenfold.optimize(puzzle, prove=proof)
    assert (best.value, best.solution, tenfold.check(puzzle, str(proof)).value) == (0, [0, 1], 0)
    assert not tenfold.check(puzzle, json.loads(best.to_json()) | {"options": [2], "value": 3, "bound": 3})


def test_a_file_of_answers_is_checked_to_its_first_flaw(tmp_path):
    lines = [solution.to_json() for solution in tenfold.solutions("queens-8")]
    path = tmp_path / "answers"
    path.write_text("\n".join(lines))
    assert tenfold.check("queens-8", path).not_checked == ("count",)
    path.write_text("\n".join([*lines, '{"options": [0]}']))
    assert tenfold.check("queens-8", path).flaw.startswith("line 93")


def test_a_moved_piece_is_refused():
    first, *rest = tenfold.solve("soma")
    assert not tenfold.check("soma", [dataclasses.replace(first, cells=rest[0].cells), *rest])


def test_soma_has_ten_faces(tmp_path):
    found = tenfold.faces("soma", prove=tmp_path / "proof")
    assert (found.maximum, found.bound, len(found.faces), found.stats["assemblies"]) == (10, 10, 10, 480)
    assert "assemblies" in found.not_checked
    assert tenfold.check("soma", found).value == 10
    verdict = tenfold.check("soma", tmp_path / "proof")
    assert (verdict.value, verdict.not_checked) == (10, ())


def test_a_limit_raises(endless):
    for search in tenfold.count, tenfold.optimize, lambda *given, **limit: list(tenfold.solutions(*given, **limit)):
        with pytest.raises(Stopped) as raised:
            search(endless, time_limit=0)
        assert raised.value.limit == "time"
    with pytest.raises(Stopped) as raised:
        tenfold.faces("bedlam", time_limit=0.05)
    assert raised.value.best.maximum < raised.value.best.bound


def test_a_checkpoint_resumes(tmp_path):
    path = tmp_path / "checkpoint"
    with pytest.raises(Stopped):
        tenfold.count("pentominoes-6x10", checkpoint=path, time_limit=0)
    with pytest.raises(InputError):
        tenfold.count("soma", checkpoint=path)
    assert tenfold.count("pentominoes-6x10", checkpoint=path).raw == 9356
