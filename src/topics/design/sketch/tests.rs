use super::{Edit, Sketch};
use crate::format::Model;
use crate::geometry::Tile;
use crate::model::{Cell, Grid};
use crate::solve::Random;
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

fn after(text: &str, edits: &[Edit]) -> String {
    edits.iter().fold(Sketch::parse(text).unwrap(), |sketch, edit| sketch.edit(edit).unwrap()).text
}

#[test]
fn random_strokes_read_back_as_they_were_drawn() {
    let mut random = Random::new(1);
    for &grid in &Grid::ALL[..7] {
        let mut sketch = Sketch::parse(&format!("# Kept\ngrid = '{}'\n", grid.name())).unwrap();
        let (mut target, mut pieces) = (BTreeMap::new(), Vec::<BTreeSet<Cell>>::new());
        for _ in 0..150 {
            let sizes = [5, 4, if grid.is_flat() { 1 } else { 3 }];
            let cells = (0..3)
                .map(|_| Tile::of(grid).cell_at(sizes.map(|size| random.below(size) as i32)))
                .collect_vec();
            let (piece, index) = (random.below(2) == 0, random.below(pieces.len() + 1));
            let edit = match (piece, random.below(4)) {
                (false, 0) => {
                    target.extend(cells.iter().map(|&cell| (cell, true)));
                    Edit::Optional { cells }
                }
                (false, 1) => {
                    target.extend(cells.iter().map(|&cell| (cell, false)));
                    Edit::Fill { piece: None, cells }
                }
                (false, _) => {
                    target.retain(|cell, _| !cells.contains(cell));
                    Edit::Erase { piece: None, cells }
                }
                (true, 1..) if index < pieces.len() => {
                    let cells = pieces[index].iter().copied().take(2).collect_vec();
                    pieces[index].retain(|cell| !cells.contains(cell));
                    Edit::Erase { piece: Some(index), cells }
                }
                (true, _) => {
                    pieces.resize(pieces.len().max(index + 1), BTreeSet::new());
                    pieces[index].extend(&cells);
                    Edit::Fill { piece: Some(index), cells }
                }
            };
            pieces.retain(|cells| !cells.is_empty());
            sketch = Sketch::parse(sketch.edit(&edit).unwrap().text()).unwrap();
            let (Sketch { packing, text, .. }, cells) =
                (&sketch, |cells: &[Cell]| cells.iter().copied().collect());
            assert_eq!(
                target,
                packing.target.iter().map(|site| (site.cell, site.optional)).collect(),
                "{text}"
            );
            assert_eq!(
                pieces,
                packing.pieces.iter().map(|piece| cells(&piece.cells)).collect::<Vec<BTreeSet<_>>>(),
                "{text}"
            );
            assert!(packing.grid == grid && text.starts_with("# Kept"), "{text}");
            assert!(sketch.board().is_some() && sketch.solid_target(&[]).is_some());
        }
    }
}

#[test]
fn a_change_keeps_comments_and_sets_and_drops_what_was_expected() {
    let text = "# The tray\nbox = [3, 2]\npieces = 'trominoes' # both\nexpect = { raw = 0 }\n";
    let edits = [
        Edit::Erase { piece: None, cells: vec![[2, 1, 0]] },
        Edit::Fill { piece: Some(2), cells: vec![[0, 0, 0], [1, 0, 0]] },
        Edit::Copies { piece: 2, copies: "0..2".into() },
        Edit::Remove { piece: 0 },
    ];
    let added = [Edit::AddSet { set: "tetrominoes".into(), copies: "any".into() }];
    insta::assert_snapshot!(
        [after(text, &edits), after(text, &added), after(&after(text, &edits), &added)].join("---\n")
    );
}

#[test]
fn making_room_moves_the_names_the_rules_and_the_placed_pieces_too() {
    for name in
        ["calendar", "soma-head-start", "ball-pyramid", "hexiamonds", "polyhex-star", "jigsaw", "chequers"]
    {
        let (text, solver) = (Model::builtin_text(name).unwrap(), crate::Solver::new());
        let edits = [0, 1].map(|axis| [None, Some(0)].map(|piece| Edit::MakeRoom { piece, axis }));
        let [before, moved] =
            [text, &after(text, edits.as_flattened())].map(|text| Model::parse(text).unwrap().puzzle);
        assert_ne!(before, moved);
        assert_eq!(solver.count(&before).unwrap(), solver.count(&moved).unwrap(), "{name}");
    }
}

#[test]
fn changes_that_cannot_be_made_are_errors() {
    let sketch = Sketch::parse("grid = 'triangle'\npieces = 'diamonds'").unwrap();
    for (edit, words) in [
        (Edit::Fill { piece: None, cells: vec![[0, 0, 0]] }, "no cell of the triangle grid"),
        (Edit::Optional { cells: vec![[1, 1, 1]] }, "no cell of the triangle grid"),
        (Edit::Remove { piece: 1 }, "no such piece"),
        (Edit::Box { size: [i32::MAX; 3] }, "too large"),
        (Edit::Copies { piece: 0, copies: "3..1".into() }, "is empty"),
        (Edit::AddSet { set: "soma".into(), copies: String::new() }, "do not lie on the triangle grid"),
    ] {
        assert!(sketch.edit(&edit).unwrap_err().message().contains(words), "{edit:?}");
    }
    assert!(Sketch::parse("target = [[0, 0], [9000000, 9000000]]").unwrap().board().is_none());
}
