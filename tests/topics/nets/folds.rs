//! Which shapes fold, and how.

use super::*;
use itertools::{Itertools, iproduct};
use tenfold::nets::Misfold;
use tenfold::{Cover, Entry};

#[test]
fn all_64_layouts_fold_alike_at_any_size_and_indent() {
    let layouts = layouts();
    assert_eq!(layouts.len(), 64);
    for (shape, side, indent) in iproduct!(&layouts, [1, 2, 3, 7, 50], [0, 5]) {
        let folded = map(&drawn(shape, side, indent)).fold(None).unwrap().unwrap();
        assert_eq!((folded.face_size, folded.seams().count(), folded.transitions.len()), (side, 7, 14));
        assert_eq!(folded.faces.iter().map(|face| face.normal).unique().count(), 6);
        assert_eq!(folded.transitions, folding(shape, None).unwrap().transitions);
    }
}

/// An option puts a square on a side of the cube, and colours its corners on the page with the cube's vertices.
/// Squares that touch only at a corner need not agree, so each crease has its own two items.
fn ways_to_fold(shape: &Shape) -> usize {
    const SIDES: [[usize; 4]; 6] =
        [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let mut cover = Cover::builder();
    let sides = (0..6).map(|side| cover.primary(format!("side {side}")).unwrap()).collect_vec();
    for &cell in shape {
        let square = cover.primary(format!("square {cell:?}")).unwrap();
        let (row, column) = cell;
        let corners = [(row, column + 1), (row + 1, column + 1), (row + 1, column), cell];
        for (side, turn) in iproduct!(0..6, 0..4) {
            let mut entries: Vec<Entry> = vec![square.into(), sides[side].into()];
            for (edge, end) in iproduct!(0..4, 0..2) {
                let (next, corner) = (around(cell)[edge], (edge + end) % 4);
                let name = format!("{:?}", (cell.min(next), cell.max(next), corners[corner]));
                let item = cover.find(&name).unwrap_or_else(|| cover.secondary(name).unwrap());
                entries.push(item.coloured(cover.colour(&SIDES[side][(corner + turn) % 4].to_string())));
            }
            cover.option(entries).unwrap();
        }
    }
    cover.build().solutions().count()
}

#[test]
fn an_exact_cover_with_colours_gives_the_same_verdicts() {
    let hexominoes = fixed_polyominoes(6);
    assert_eq!((hexominoes.len(), hexominoes.iter().map(free).unique().count()), (216, 35));
    for shape in hexominoes {
        assert_eq!(ways_to_fold(&shape), folding(&shape, None).map_or(0, |_| 24), "{shape:?}");
    }
}

#[test]
fn a_misfold_names_its_squares() {
    let fault = |text: &str| map(text).fold(None).unwrap().unwrap_err();
    assert_eq!(fault(".....\n."), Misfold::Collision([(1, 1), (1, 5)]));
    assert_eq!(
        fault(&drawn(&(0..6).map(|row| (row, 0)).collect(), 3, 1)),
        Misfold::Collision([(1, 2), (13, 2)])
    );
    assert_eq!(fault("... ..."), Misfold::Apart([(1, 1), (1, 5)]));
}

#[test]
fn a_box_folds_in_any_order_of_its_sides() {
    let cross = map("  ...\n..........\n  ...\n  ...\n  ...");
    assert!(cross.fold(Some(size("1x2x3"))).unwrap().is_err());
    let cross = map(" ...\n ...\n ...\n.....\n.....\n ...");
    for sides in [1, 2, 3].into_iter().permutations(3) {
        let size = BoxSize::new(sides.try_into().unwrap()).unwrap();
        assert_eq!(cross.fold(Some(size)).unwrap().unwrap().size, size);
    }
    for name in ["1x1x5", "3x2x1", "2x4x6"] {
        assert!(NetMap::builtin("two-boxes").unwrap().fold(Some(size(name))).unwrap().is_ok(), "{name}");
    }
}
