use crate::check::Flaw;
use crate::model::{Answer, Cell, Grid, Mark, Motion, Packing, Piece, Placement, Puzzle, Site};
use crate::refusals;

type Matrix = [[i32; 3]; 3];

const STILL: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const HALF_TURN: Matrix = [[-1, 0, 0], [0, -1, 0], [0, 0, 1]];
const TURN_OVER: Matrix = [[-1, 0, 0], [0, 1, 0], [0, 0, -1]];
const MIRROR: Matrix = [[-1, 0, 0], [0, 1, 0], [0, 0, 1]];

fn packing(grid: Grid, target: &[Cell], pieces: Vec<Piece>) -> Packing {
    Packing::plain(grid, target.iter().copied().map(Site::plain).collect(), pieces)
}

fn row(columns: impl IntoIterator<Item = i32>) -> Vec<Cell> {
    columns.into_iter().map(|x| [x, 0, 0]).collect()
}

fn bare(cells: &[Cell]) -> Placement {
    Placement::new("P", cells.to_vec())
}

fn moved(cells: &[Cell], rotation: Matrix, shift: Cell) -> Placement {
    Placement { motion: Some(Motion { rotation, shift }), ..bare(cells) }
}

fn check(packing: &Packing, placements: &[Placement]) -> Result<(), Flaw> {
    Puzzle::from(packing.clone()).check(&Answer::Placements(placements.to_vec()))
}

/// Two dominoes for a row of cells.
fn dominoes(length: i32) -> Packing {
    packing(Grid::Square, &row(0..length), vec![Piece { min: 2, max: 2, ..Piece::plain("P", row(0..2)) }])
}

/// One piece, and a target that is just the cells of the placement.
fn alone(grid: Grid, flip: bool, piece: &[Cell], placement: Placement) -> Result<(), Flaw> {
    let pieces = vec![Piece { flip, ..Piece::plain("P", piece.to_vec()) }];
    check(&packing(grid, &placement.cells, pieces), &[placement])
}

#[test]
fn false_tilings() {
    let (puzzle, left, right) = (dominoes(4), bare(&row([1, 0])), moved(&row(2..4), HALF_TURN, [3, 0, 0]));
    assert_eq!(check(&puzzle, &[left.clone(), right.clone()]), Ok(()));
    let with = |other| check(&puzzle, &[left.clone(), other]);
    insta::assert_snapshot!(refusals([
        ("dropped piece", check(&puzzle, std::slice::from_ref(&left))),
        ("extra piece", check(&dominoes(6), &[left.clone(), right.clone(), bare(&row(4..6))])),
        ("uncovered cell", check(&dominoes(5), &[left.clone(), right])),
        ("overlap", with(bare(&row(1..3)))),
        ("outside", with(bare(&row(3..5)))),
        ("too small", with(bare(&row([2])))),
        ("repeated cell", with(bare(&row([2, 2])))),
        ("torn apart", check(&puzzle, &[bare(&row([0, 2])), bare(&row([1, 3]))])),
        ("unknown piece", with(Placement::new("Q\u{1b}[2J", row(2..4)))),
        ("motion onto another piece", with(moved(&row(2..4), STILL, [0, 0, 0]))),
        ("huge cell", with(bare(&[[i32::MAX; 3], [i32::MIN; 3]]))),
        ("huge shift", with(moved(&row(2..4), STILL, [i32::MAX, i32::MIN, 0]))),
        ("huge matrix", with(moved(&row(2..4), [[i32::MIN; 3]; 3], [2, 0, 0]))),
        ("wrong kind", Puzzle::from(puzzle.clone()).check(&Answer::Options(vec![]))),
    ]));
}

#[test]
fn false_motions() {
    let mirrored = |cells: &[Cell]| cells.iter().map(|&[x, y, z]| [-x, y, z]).collect::<Vec<_>>();
    let screw = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 0, 1]];
    let ell = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 2, 0]];
    let (jay, domino, origin) = (mirrored(&ell), row(0..2), [0; 3]);
    let shear = [[1, 1, 0], [0, 1, 0], [0, 0, 1]];
    let quarter_turn = [[0, -1, 0], [1, 0, 0], [0, 0, 1]];
    let sixth_turn = [[0, -1, 0], [1, 1, 0], [0, 0, 1]];
    let on_edge = [[1, 0, 0], [0, 0, -1], [0, 1, 0]];
    let (column, up, down) = ([[0, 0, 0], [0, 1, 0]], [[1, 1, 0]], [[2, 2, 0]]);

    assert_eq!(alone(Grid::Square, true, &ell, moved(&jay, TURN_OVER, origin)), Ok(()));
    assert_eq!(alone(Grid::Square, true, &ell, bare(&jay)), Ok(()));
    assert_eq!(alone(Grid::Cube, false, &ell, bare(&jay)), Ok(()));
    assert_eq!(alone(Grid::Hex, false, &domino, moved(&column, sixth_turn, origin)), Ok(()));
    assert_eq!(alone(Grid::Hex, false, &domino, bare(&[[5, 0, 0], [4, 1, 0]])), Ok(()));
    assert_eq!(alone(Grid::Triangle, false, &up, moved(&down, HALF_TURN, [3, 3, 0])), Ok(()));
    assert_eq!(alone(Grid::TriangleLayers, false, &up, bare(&[[-1, -4, 7]])), Ok(()));
    insta::assert_snapshot!(refusals([
        ("mirrored screw", alone(Grid::Cube, true, &screw, moved(&mirrored(&screw), MIRROR, origin))),
        ("mirrored screw, by cells", alone(Grid::Cube, true, &screw, bare(&mirrored(&screw)))),
        ("flipped one-sided piece", alone(Grid::Square, false, &ell, moved(&jay, TURN_OVER, origin))),
        ("flipped one-sided piece, by cells", alone(Grid::Square, false, &ell, bare(&jay))),
        ("shear", alone(Grid::Square, true, &domino, moved(&domino, shear, origin))),
        ("on edge", alone(Grid::Square, true, &domino, moved(&domino, on_edge, origin))),
        ("quarter turn of hexagons", alone(Grid::Hex, true, &domino, moved(&column, quarter_turn, origin))),
        ("sixth turn of squares", alone(Grid::Square, true, &domino, moved(&column, sixth_turn, origin))),
        ("hexagons apart", alone(Grid::Hex, true, &domino, bare(&[[0, 0, 0], [1, 1, 0]]))),
        ("prisms on end", alone(Grid::HexLayers, true, &domino, bare(&[[0, 0, 0], [0, 0, 1]]))),
        ("triangle slid", alone(Grid::Triangle, true, &up, moved(&down, STILL, [1, 1, 0]))),
    ]));
}

#[test]
fn holes_reservations_and_colours() {
    let answer = [bare(&row(0..2)), moved(&row(2..4), STILL, [2, 0, 0])];
    let changed = |length, change: &dyn Fn(&mut Packing)| {
        let mut puzzle = dominoes(length);
        puzzle.pieces.push(Piece { min: 0, ..Piece::plain("Q", row([0])) });
        change(&mut puzzle);
        check(&puzzle, &answer)
    };
    let holes = |most| {
        changed(6, &|puzzle| {
            puzzle.target.iter_mut().for_each(|site| site.optional = true);
            puzzle.holes = most;
        })
    };
    let reserved = |sites: &[usize], piece| {
        changed(4, &|puzzle| sites.iter().for_each(|&site| puzzle.target[site].reserved_for = Some(piece)))
    };
    let coloured = |piece: [u32; 2], target: [u32; 4]| {
        changed(4, &|puzzle| {
            puzzle.pieces[0].colours = piece.to_vec();
            puzzle.target.iter_mut().zip(target).for_each(|(site, colour)| site.colour = colour);
            puzzle.colour_fits.insert((1, 2));
        })
    };
    assert_eq!([holes(None), holes(Some(2)), reserved(&[2, 3], 0)], [Ok(()), Ok(()), Ok(())]);
    // The first domino has no motion, and fits only when turned round.
    assert_eq!(coloured([1, 0], [3, 2, 0, 3]), Ok(()));
    insta::assert_snapshot!(refusals([
        ("too many holes", holes(Some(1))),
        ("reserved for another", reserved(&[3], 1)),
        ("partly reserved", reserved(&[1, 2], 0)),
        ("wrong colour", coloured([1, 0], [0, 0, 3, 2])),
        ("same colour, not listed", coloured([1, 0], [0, 0, 1, 0])),
        ("pair reversed", coloured([2, 0], [0, 0, 1, 0])),
        ("wrong colour in every pose", coloured([1, 0], [3, 3, 0, 0])),
    ]));
}

const KNOB: usize = 0;
const SOCKET: usize = 1;
const FLAT: usize = 2;

/// Any number of one-sided squares, with these labels to the east and the west, for a row of optional cells.
fn jigsaw(length: i32, labels: &[usize], border: Option<usize>) -> Packing {
    let marks = labels.iter().zip(row([1, -1])).map(|(&label, toward)| Mark { cell: 0, toward, label });
    let piece = Piece { marks: marks.collect(), max: Piece::ANY, flip: false, ..Piece::plain("P", row([0])) };
    let mut puzzle = packing(Grid::Square, &row(0..length), vec![piece]);
    puzzle.target.iter_mut().for_each(|site| site.optional = true);
    let labels = ["knob", "socket", "flat"].map(String::from).to_vec();
    Packing { labels, partners: vec![SOCKET, KNOB, FLAT], border, ..puzzle }
}

#[test]
fn marks() {
    let at = |x, rotation| moved(&row([x]), rotation, [x, 0, 0]);
    let (chain, ends) = (jigsaw(3, &[KNOB, SOCKET], None), jigsaw(3, &[KNOB, FLAT], Some(FLAT)));
    let loose = |x| bare(&row([x]));
    assert_eq!(check(&chain, &[at(0, STILL), at(1, STILL), at(2, STILL)]), Ok(()));
    assert_eq!(check(&chain, &[at(0, STILL), loose(1), at(2, HALF_TURN)]), Ok(()));
    assert_eq!(check(&ends, &[at(0, STILL), loose(2)]), Ok(()));
    assert_eq!(check(&jigsaw(2, &[KNOB], None), &[at(0, STILL), at(1, STILL)]), Ok(()));
    insta::assert_snapshot!(refusals([
        ("knob to knob", check(&chain, &[at(0, STILL), at(1, HALF_TURN)])),
        ("knob on the border", check(&ends, &[at(2, STILL)])),
        ("no pose for the border", check(&jigsaw(1, &[KNOB], Some(FLAT)), &[loose(0)])),
        ("no poses that match", check(&ends, &[loose(0), loose(1), loose(2)])),
    ]));
}

#[test]
fn missing_motions_are_found_by_backtracking_along_a_long_row() {
    // Knobs and sockets must stay off the border, so all squares point one way, and the last decides which.
    let length = 20_000;
    let mut puzzle = jigsaw(length, &[KNOB, SOCKET], Some(FLAT));
    puzzle
        .target
        .extend(row([-1, length]).into_iter().map(|end| Site { optional: true, ..Site::plain(end) }));
    let last = row([length - 1]);
    for rotation in [STILL, HALF_TURN] {
        let mut answer: Vec<_> = (0..length - 1).map(|x| bare(&row([x]))).collect();
        answer.push(moved(&last, rotation, last[0]));
        assert_eq!(check(&puzzle, &answer), Ok(()));
    }
}

#[test]
fn a_hopeless_search_for_motions_is_refused_in_words() {
    let mut puzzle = jigsaw(200, &[KNOB, FLAT], Some(FLAT));
    // Sixty squares that touch nothing and have two poses each, then three that cannot match.
    let columns = (0..60).map(|square| 1 + 2 * square).chain(197..200);
    let answer: Vec<_> = columns.map(|x| bare(&row([x]))).collect();
    puzzle.target.retain(|site| site.cell[0] != 196);
    let flaw = check(&puzzle, &answer).unwrap_err();
    insta::assert_snapshot!(flaw);
}
