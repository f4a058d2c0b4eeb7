import json
import shutil
from pathlib import Path

import pytest

from tenfold import InputError, Puzzle, PuzzleWarning, ShardCost, _native
from tenfold._cluster import Job, _identity, _settle_plan
from tenfold._folder import opened
from tenfold._results import read_count

SOMA = Puzzle("soma")


def add(done, index):
    question, solver = ("symmetry", False), _native.Solver(1, None, None)
    line, nodes = solver.count_shard(SOMA._native, (index, 3), question, done.plan, (None, None), lambda: None)
    done.add(index, line, ShardCost(0.5, nodes))


@pytest.fixture
def folder(tmp_path):
    with opened(tmp_path, _identity(SOMA, ("symmetry", False)) | {"shards": 3}) as done:
        add(done, 1)
        add(done, 3)
    return tmp_path


def reopen(folder, puzzle=SOMA, up_to="symmetry", **more):
    with opened(folder, _identity(puzzle, (up_to, False)) | more) as done:
        return done


def test_a_resumed_run_keeps_its_shards_and_their_cost(folder):
    done = reopen(folder)
    assert (done.missing(), done.costs[3].seconds) == ([2], 0.5)


def test_the_files_of_version_1_open_for_ever(tmp_path):
    shutil.copytree(Path(__file__).parent / "version-1", tmp_path, dirs_exist_ok=True)
    done = reopen(tmp_path)
    assert read_count(json.loads(_native.merge(SOMA._native, done.results, None)), "none") == 11520
    assert all(done.costs.values())


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ({"puzzle": Puzzle("scott")}, "puzzle differs"),
        ({"up_to": "none"}, "other counts"),
        ({"shards": 4}, "number of shards"),
        ({"split": "0"}, "split in another way"),
    ],
)
def test_the_folder_of_another_run_is_refused_and_untouched(folder, other, words):
    (folder / "shard-2-of-3.json").write_text("{")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(InputError, match=words):
        reopen(folder, **other)
    assert before == {path: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:99], lambda data: b"\0" * len(data)])
def test_a_damaged_file_is_named_and_redone(folder, damage):
    path = folder / "shard-3-of-3.json"
    path.write_bytes(damage(path.read_bytes()))
    with pytest.warns(PuzzleWarning, match=path.name):
        done = reopen(folder)
    assert done.missing() == [2, 3]
    add(done, 3)
    assert reopen(folder).missing() == [2]


@pytest.mark.parametrize(
    ("name", "text"), [("notes.json", "{}"), ("shard-2-of-3.json", '{"format": "tenfold shard", "version": 99}')]
)
def test_a_file_that_is_not_ours_to_replace_is_refused(folder, name, text):
    (folder / name).write_text(text)
    with pytest.raises(InputError, match=name):
        reopen(folder)


def settled(folder, puzzle=SOMA, engine="auto", **more):
    with opened(folder, _identity(puzzle, ("symmetry", False)) | more) as done:
        _settle_plan(puzzle, Job(done.run["shards"], ("symmetry", False), (None, None), None, engine), done, None)
        return done


def test_shards_that_had_no_plan_go_on_without_one(folder):
    assert settled(folder).plan is None
    assert not (folder / "shards.plan").exists()


def test_a_folder_keeps_its_plan_and_refuses_other_runs(tmp_path):
    data = settled(tmp_path, shards=3).plan.to_bytes()
    assert settled(tmp_path).missing() == [1, 2, 3]
    for other, words in [({"puzzle": Puzzle("scott")}, "another puzzle"), ({"engine": "bits"}, "--engine auto")]:
        with pytest.raises(InputError, match=words):
            settled(tmp_path, **other)
    with pytest.raises(InputError, match="number of shards"):
        settled(tmp_path, shards=4)
    assert (tmp_path / "shards.plan").read_bytes() == data


def test_a_damaged_plan_is_named_and_made_again(tmp_path):
    add(settled(tmp_path, shards=3), 1)
    path = tmp_path / "shards.plan"
    data = path.read_bytes()
    path.write_bytes(data[:-1])
    with pytest.warns(PuzzleWarning, match=path.name):
        add(settled(tmp_path), 2)
    assert path.read_bytes() == data


def test_a_proved_run_counts_unchecked_shards_again(folder):
    with opened(folder, {}, is_proved=True) as done:
        assert (done.missing(), done.results) == ([1, 2, 3], [])


def test_a_folder_has_one_driver_at_a_time(folder):
    with opened(folder, {}), pytest.raises(InputError, match="in use"):
        reopen(folder)
