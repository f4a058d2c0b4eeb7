import pickle

import pytest

import tenfold
from tenfold import InputError, Puzzle, PuzzleWarning, Stopped


def test_the_calendar_is_tallied_and_blocked():
    rows = {row.names: row.raw for row in tenfold.tally("calendar", "holes")}
    assert (len(rows), sum(rows.values()), rows["Oct", "6"]) == (366, 24405, 7)
    assert tenfold.count("calendar", block="Jan 25") == 216
    assert tenfold.count(pickle.loads(pickle.dumps(Puzzle("calendar", block=[(3, 1), 6])))) == 7
    with pytest.raises(InputError, match="no cell is named `Jna`"):
        Puzzle("calendar", block="Jna 1")


def test_pieces_are_tallied():
    rows = tenfold.tally("box = [5, 3]\npieces = 'pentominoes'\ncopies = '0..1'", "pieces")
    assert [row.up_to_symmetry for row in rows] == [1] * 7
    assert {"L": 1, "N": 1, "V": 1} in [row.pieces for row in rows]


def test_a_hint_places_a_piece_or_takes_one_back():
    placed = tenfold.hint("soma")
    assert (placed.status, placed.checked, placed.take_back) == ("place", ("solution",), ())
    assert len(placed.placement.cells) in (3, 4)
    stuck = tenfold.hint("pieces = 'AAA.BB.C'\ntarget = '''\n#C#\n###'''")
    assert (stuck.status, stuck.placement, [one.piece for one in stuck.take_back]) == ("take-back", None, ["C"])


def test_challenges_have_one_solution_and_a_booklet(tmp_path):
    found = tenfold.challenges("soma", 3, seed=1, out=tmp_path, paper="letter")
    assert [tenfold.count(one.text, up_to="none") for one in found] == [1, 1, 1]
    assert (tmp_path / "challenge-02.toml").read_text() == found[1].text
    assert (tmp_path / "booklet.pdf").read_bytes().startswith(b"%PDF")
    with pytest.warns(PuzzleWarning, match="no solution"):
        assert tenfold.challenges("box = [3, 3]\npieces = 'dominoes'\ncopies = 'any'") == []


def test_a_dissection_has_its_level():
    found = tenfold.dissect((4, 4, 4), 3, level=4, seed=2)
    assert found.level >= 4
    assert tenfold.apart(found.text).levels == {found.level: 1}
    with pytest.raises(Stopped) as stop:
        tenfold.dissect((3, 3, 3), 2, level=99, time_limit=1)
    assert stop.value.limit == "time"
    assert stop.value.best is None or stop.value.best.level < 99
