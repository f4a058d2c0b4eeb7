import pytest

import tenfold
from tenfold import InputError, PuzzleWarning

PAIR = [["a", "b"], ["a"], ["b"]]


@pytest.mark.parametrize("engine", [None, "auto", "bits", "sparse", "memo", "dancing-links", "learn"])
def test_every_engine_agrees(engine):
    assert tenfold.count(PAIR, engine=engine) == 2
    assert sorted(map(sorted, tenfold.solutions(PAIR, engine=engine))) == [[0], [1, 2]]


def test_the_engine_is_the_one_that_was_chosen():
    assert tenfold.count(PAIR, primary={"a": 2, "b": 1}) == 1
    with pytest.raises(InputError, match="dancing-links"):
        tenfold.count(PAIR, primary={"a": 2, "b": 1}, engine="dancing-links")


@pytest.mark.parametrize("backend", ["search", "microlp"])
def test_the_back_end_is_the_one_that_was_chosen(backend):
    best = tenfold.optimize(PAIR, costs=[5, 1, 2], backend=backend)
    assert (best.value, best.method) == (3, backend)


def test_a_back_end_must_be_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="cbc"):
        tenfold.optimize(PAIR, backend="cbc")


def test_a_back_end_that_gives_nothing_is_reported(monkeypatch, tmp_path):
    (tmp_path / "cbc").write_text("#!/bin/sh\n")
    (tmp_path / "cbc").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.warns(PuzzleWarning, match="cbc gave no result"):
        best = tenfold.optimize(PAIR, costs=[5, 1, 2], backend="cbc")
    assert (best.value, best.method) == (3, "search")


@pytest.mark.parametrize("setting", ["engine", "backend"])
@pytest.mark.parametrize("name", ["fast", "", 3])
def test_an_unknown_name_lists_the_choices(setting, name):
    with pytest.raises(InputError, match=f'(?s)`{setting}` cannot be.*"auto"'):
        tenfold.count(PAIR, **{setting: name})
