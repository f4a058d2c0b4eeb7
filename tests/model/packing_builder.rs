//! A packing that is built in code is the one that the same model file gives.

use itertools::{Itertools, iproduct};
use tenfold::{Answer, Grid, Packing, PackingBuilder, PieceBuilder, Puzzle, Solver, UpTo};

const BOARD: [[i32; 2]; 6] = [[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [2, 1]];
const L: [[i32; 2]; 3] = [[0, 0], [1, 0], [0, 1]];
const DOMINO: [[i32; 2]; 2] = [[0, 0], [1, 0]];

fn board() -> PackingBuilder {
    Packing::builder(Grid::Square).target(BOARD)
}

fn domino() -> PieceBuilder {
    PieceBuilder::new("I", DOMINO)
}

#[test]
fn every_mix_of_settings_equals_its_model() {
    type Setting<T> = (&'static str, fn(T) -> T);
    let optional: [Setting<PackingBuilder>; 3] = [
        ("", |packing| packing),
        ("optional = [[0, 0]]", |packing| packing.optional([[0, 0]])),
        ("optional = [[0, 0], [2, 1]]", |packing| packing.optional([[0, 0]]).optional([[2, 1, 0]])),
    ];
    let others: [Setting<PackingBuilder>; 5] = [
        ("", |packing| packing),
        ("holes = 0", |packing| packing.holes(0)),
        ("holes = 1", |packing| packing.holes(1)),
        ("holes = 'any'", |packing| packing.holes(u32::MAX)),
        ("flip = false", |packing| packing.flip(false)),
    ];
    let of_piece: [Setting<PieceBuilder>; 5] = [
        ("", |piece| piece),
        ("copies = 3\ncost = 7", |piece| piece.copies(3).cost(7)),
        ("copies = '1..2'", |piece| piece.copies_within(1..=2)),
        ("copies = 'any'", |piece| piece.copies_within(0..=u32::MAX)),
        ("placed = [[0, 0], [0, 1]]", |piece| piece.placed([[0, 0], [0, 1]])),
    ];
    let grids = [Grid::Square, Grid::Cube, Grid::Hex, Grid::HexLayers];
    for (grid, optional, other, piece) in iproduct!(grids, optional, others, of_piece) {
        let text = format!(
            "grid = '{}'\ntarget = {BOARD:?}\n{}\n{}\n\
             [[piece]]\nname = 'L'\nshape = {L:?}\n[[piece]]\nname = 'I'\nshape = {DOMINO:?}\n{}",
            grid.name(),
            optional.0,
            other.0,
            piece.0
        );
        let packing = other.1(optional.1(Packing::builder(grid).target(BOARD)));
        let packing = packing.piece(PieceBuilder::new("L", L)).piece(piece.1(domino())).build().unwrap();
        assert_eq!(Puzzle::from(packing), text.parse().unwrap(), "{text}");
    }
}

#[test]
fn triangles_and_a_flat_piece_in_a_later_layer_equal_their_model() {
    let packing = Packing::builder(Grid::Triangle)
        .target([[1, 1], [2, 2]])
        .piece(PieceBuilder::new("D", [[-1, -1, 4], [1, -2, 4]]));
    let text = "grid = 'triangle'\ntarget = [[1, 1], [2, 2]]\n\
                [[piece]]\nname = 'D'\nshape = [[-1, -1, 4], [1, -2, 4]]";
    assert_eq!(Puzzle::from(packing.build().unwrap()), text.parse().unwrap());
}

#[test]
fn the_placements_of_each_answer_fill_the_target() {
    let puzzle = Puzzle::from(board().piece(domino().copies(3)).build().unwrap());
    let answers: Vec<Answer> = Solver::new().solutions(&puzzle, UpTo::None).unwrap().try_collect().unwrap();
    assert_eq!(answers.len(), 3);
    for answer in answers {
        assert!(answer.placements().iter().all(|placement| placement.piece == "I"));
        let cells = answer.placements().iter().flat_map(|placement| &placement.cells);
        assert_eq!(cells.map(|&[x, y, _]| [x, y]).sorted_by_key(|&[x, y]| (y, x)).collect_vec(), BOARD);
    }
    assert_eq!(Answer::Options(vec![0]).placements(), []);
}

#[test]
fn what_is_wrong_is_named() {
    let with = |piece| board().piece(piece);
    let (fewest, most) = (2, 1);
    let cases = [
        ("no target", Packing::builder(Grid::Cube).piece(domino())),
        ("no piece", board()),
        ("repeated cell", with(domino()).target([[2, 1]])),
        ("far cell", with(domino()).target([[i32::MIN, 0]])),
        ("solid target", with(domino()).target([[0, 0, 1]])),
        ("no triangle", Packing::builder(Grid::TriangleLayers).target([[1, 1]]).piece(domino())),
        ("stray optional", with(domino()).optional([[3, 0]])),
        ("same name", with(domino()).piece(domino())),
        ("no name", with(PieceBuilder::new("", L))),
        ("empty piece", with(PieceBuilder::new("E", [[0, 0]; 0]))),
        ("repeat in piece", with(PieceBuilder::new("R", [[0, 0]; 2]))),
        ("solid piece", with(PieceBuilder::new("S", [[0, 0, 0], [0, 0, 1]]))),
        ("reversed copies", with(domino().copies_within(fewest..=most))),
        ("many copies", with(domino().copies(u32::MAX))),
        ("high bound", with(domino().copies_within(0..=10_000_001))),
        ("high cost", with(domino().cost(10u64.pow(15) + 1))),
        ("placed in part", with(domino().placed([[0, 0]]))),
        ("placed too often", with(domino().placed(DOMINO).placed([[0, 1], [1, 1]]))),
        ("placed outside", with(domino().placed([[2, 0], [3, 0]]))),
        ("placed on another", with(domino().placed(DOMINO)).piece(PieceBuilder::new("L", L).placed(L))),
    ];
    let errors = cases.map(|(case, packing)| format!("{case}: {}", packing.build().expect_err(case)));
    insta::assert_snapshot!(errors.join("\n"));
}
