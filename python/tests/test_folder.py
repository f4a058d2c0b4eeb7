import json
import shutil
from pathlib import Path

import pytest

from tenfold import InputError, Puzzle, PuzzleWarning, ShardCost, _native
from tenfold._cluster import _identity
from tenfold._folder import opened
from tenfold._results import read_count

SOMA = Puzzle("soma")


def add(done, index):
    line, nodes = _native.Solver(1, None, None).count_shard(SOMA._native, (index, 3), "symmetry", False, lambda: None)
    done.add(index, line, ShardCost(0.5, nodes))


@pytest.fixture
def folder(tmp_path):
    with opened(tmp_path, _identity(SOMA, "symmetry") | {"shards": 3}) as done:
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
    assert read_count(json.loads(_native.merge(SOMA._native, done.results)), "none") == 11520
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


def test_a_folder_has_one_driver_at_a_time(folder):
    with opened(folder, {}), pytest.raises(InputError, match="in use"):
        reopen(folder)
