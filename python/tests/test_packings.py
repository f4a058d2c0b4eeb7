import pickle

import numpy as np
import pandas as pd
import pytest

import tenfold
from tenfold import InputError, Packing, Piece, PuzzleWarning

BOARD = [(x, y) for y in range(2) for x in range(4)]
L = [(0, 0), (1, 0), (2, 0), (0, 1)]
DOMINO = [(0, 0), (1, 0)]


def toml(cells):
    return str([list(cell) for cell in cells])


def everything(puzzle):
    counted = tenfold.count(puzzle)
    return counted.raw, counted.up_to_rotation, counted.up_to_symmetry, list(tenfold.solutions(puzzle, up_to="none"))


@pytest.mark.parametrize(
    ("settings", "keys", "of_piece", "piece_keys"),
    [
        ({}, "", {"copies": 2}, "copies = 2"),
        ({"flip": False}, "flip = false", {"copies": (1, 2)}, "copies = '1..2'"),
        ({"grid": "cube"}, "grid = 'cube'", {"copies": (2, None), "cost": 3}, "copies = '2..'\ncost = 3"),
        ({"grid": "hex"}, "grid = 'hex'", {"copies": "any"}, "copies = 'any'"),
        ({"holes": 2}, "holes = 2", {"placed": DOMINO}, f"placed = {toml(DOMINO)}"),
        ({"holes": "any"}, "holes = 'any'", {"copies": (0, 1)}, "copies = '0..1'"),
        ({"optional": DOMINO}, f"optional = {toml(DOMINO)}", {}, ""),
    ],
)
def test_a_packing_is_its_model(settings, keys, of_piece, piece_keys, tmp_path):
    packing = Packing(BOARD, {"L": L, "I": Piece(DOMINO, **of_piece)}, **settings)
    model = (
        f"target = {toml(BOARD)}\n{keys}\n[[piece]]\nname = 'L'\nshape = {toml(L)}\n"
        f"[[piece]]\nname = 'I'\nshape = {toml(DOMINO)}\n{piece_keys}"
    )
    assert everything(pickle.loads(pickle.dumps(packing))) == everything(model)
    assert tenfold.optimize(packing).value == tenfold.optimize(model).value
    assert tenfold.count(packing, prove=tmp_path / "proof") > 0
    assert tenfold.check(model, tmp_path / "proof")


@pytest.mark.parametrize(
    "kind",
    [set, iter, np.array, pd.DataFrame, lambda cells: np.array(cells, float), lambda cells: list(np.array(cells))],
)
def test_cells_come_in_any_collection(kind):
    packing = Packing(kind(BOARD), [Piece(kind(L), copies=2)])
    assert tenfold.count(packing).raw == 2
    solution = tenfold.solve(packing)
    assert [placement.piece for placement in solution] == ["piece1", "piece1"]
    assert {cell[:2] for placement in solution for cell in placement.cells} == set(BOARD)
    assert tenfold.check(packing, solution)
    assert not tenfold.check(packing, solution[:1])
    assert solution._repr_svg_().startswith("<svg")


def test_the_grid_has_layers_if_the_cells_need_them():
    screw = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 0, 1)]
    packing = Packing(np.argwhere(np.ones((2, 2, 2))), [Piece(screw, name="screw", copies=2)])
    model = f"box = [2, 2, 2]\n[[piece]]\ncopies = 2\nshape = {toml(screw)}"
    assert everything(packing)[:3] == everything(model)[:3]
    assert tenfold.solve(packing)[0].piece == "screw"
    assert repr(packing) == "<Packing of 8 cells and 1 pieces>"
    with pytest.warns(PuzzleWarning, match="target is flat but piece `piece1` is not"):
        Packing(BOARD, [screw])
    with pytest.warns(PuzzleWarning, match="`flip` has no effect"):
        Packing(screw, [screw], flip=False)


def test_congruent_pieces_are_a_warning():
    with pytest.warns(PuzzleWarning, match="`A`.*`B`"):
        Packing(BOARD, {"A": L, "B": L})


@pytest.mark.parametrize(
    ("target", "pieces", "settings", "message"),
    [
        ([], [L], {}, "target has no cells"),
        ([*BOARD, (0, 0)], [L], {}, "twice"),
        ((4, 2), [L], {}, "holds 4, which is not a cell"),
        (np.ones((2, 4)), [L], {}, "argwhere"),
        (np.ones((4, 2), bool), [L], {}, "argwhere"),
        ([(0, 0), (0, 1, 0)], [L], {}, "number of coordinates"),
        ([(0, 0.5)], [L], {}, "cannot be 0.5"),
        ([(0, 2**40)], [L], {}, "coordinate of the target"),
        (BOARD, "pentominoes", {}, "named sets need a model"),
        (BOARD, [], {}, "no pieces"),
        (BOARD, L, {}, "piece `piece1` holds 0"),
        (BOARD, {"L": "##"}, {}, "piece `L` is '##'"),
        (BOARD, {1: L}, {}, "cannot be named 1"),
        (BOARD, {"L": Piece(L, name="J")}, {}, "under the key"),
        (BOARD, [Piece(L, name="piece2"), DOMINO], {}, "two pieces are named"),
        (BOARD, [Piece(L, copies=(2, 1))], {}, "range of copies"),
        (BOARD, [Piece(L, copies=range(3))], {}, "a number or a pair"),
        (BOARD, [Piece(L, cost=-1)], {}, "cost of piece"),
        (BOARD, [Piece(L, placed=DOMINO)], {}, "has 4 cells"),
        (BOARD, [L], {"optional": [(9, 9)]}, "has no cell"),
        (BOARD, [L], {"holes": [(0, 0)]}, "`holes`"),
        (BOARD, [L], {"flip": "no"}, "`flip`"),
        (BOARD, [L], {"grid": "cubic"}, "choose from"),
        (BOARD, [L], {"grid": "triangle"}, "three times its centre"),
        ([(0, 0, 1)], [L], {"grid": "square"}, "leaves the plane"),
    ],
)
def test_what_is_wrong_is_named(target, pieces, settings, message):
    with pytest.raises(InputError, match=message):
        Packing(target, pieces, **settings)
