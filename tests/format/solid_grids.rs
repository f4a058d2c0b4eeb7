//! Spheres, the rhombic grid, and tetrahedra with octahedra.

use crate::support::packings::{packing, raw};
use crate::support::random::Random;
use itertools::{Itertools, iproduct};
use std::collections::BTreeSet;
use tenfold::{Cell, Export, ExportFormat, Model, Models, ProofTarget, Proved, Puzzle, Solver};

fn target(text: &str) -> BTreeSet<Cell> {
    packing(&format!("grid = 'sphere'\npieces = 'A'\ncopies = 'any'\ntarget = '''\n{text}'''"))
        .target()
        .collect()
}

fn squared(a: Cell, b: Cell) -> i32 {
    (0..3).map(|k| (a[k] - b[k]).pow(2)).sum()
}

/// The distances between all cells. Two small sets with the same ones, cell for cell, are congruent.
fn is_congruent(a: &[Cell], b: &[Cell]) -> bool {
    let keeps = |image: Vec<&Cell>| {
        (0..a.len()).array_combinations().all(|[i, j]| squared(a[i], a[j]) == squared(*image[i], *image[j]))
    };
    b.iter().permutations(b.len()).any(keeps)
}

fn tilings(free: &[Cell], shapes: &[Vec<Cell>]) -> u64 {
    let Some((shape, rest)) = shapes.split_first() else { return 1 };
    let places = free.iter().copied().combinations(shape.len()).filter(|cells| is_congruent(shape, cells));
    places
        .map(|cells| tilings(&free.iter().copied().filter(|c| !cells.contains(c)).collect_vec(), rest))
        .sum()
}

#[test]
fn pictures_of_balls_give_pyramids_and_tetrahedra() {
    let contacts =
        |text| target(text).iter().array_combinations().filter(|&[&a, &b]| squared(a, b) == 2).count();
    assert_eq!(contacts("###\n###"), 7);
    assert_eq!(contacts("## | #\n## |"), 8);
    assert_eq!(contacts("# | ## | #\n  | ## |"), 12);
    assert_eq!(contacts(" #\n# #"), 3);
    assert_eq!(contacts(" #  | #\n# # |"), 6);
    assert_eq!(contacts("  #   |  #  | #\n # #  | # # |\n# # # |     |"), 24);
    assert_eq!(contacts("# # # | # # | #\n # #  |  #  |\n  #   |     |"), 24);
    assert_eq!(
        target("###\n###\n###\n\n##\n##\n\n#"),
        target("### | ... | ...\n### | .## | ...\n### | .## | ..#")
    );
}

#[test]
fn balls_can_be_placed_in_advance() {
    let pieces = "grid = 'sphere'\n[[piece]]\nname = 'A'\nshape = '##'\n[[piece]]\nshape = '''\n##\n#.'''";
    assert_eq!(raw(&format!("target = '''\n## | #\n## |'''\n{pieces}")), 4);
    assert_eq!(raw(&format!("target = '''\nA# | A\n## |'''\n{pieces}")), 1);
    assert_eq!(raw(&format!("target = '''\nAA | #\n## |'''\n{pieces}")), 0);
}

/// Three balls have no hand, so distances alone say where they may lie.
#[test]
fn small_pieces_of_balls_lie_wherever_their_distances_allow() {
    let block =
        iproduct!(0..3, 0..3, 0..3).map(|(x, y, z)| [x, y, z]).filter(|c| c.iter().sum::<i32>() % 2 == 0);
    let mut solved = 0;
    for seed in 0..150 {
        let (mut cells, mut random) = (block.clone().collect_vec(), Random(seed));
        let mut shapes = vec![Vec::<Cell>::new(); 3];
        for turn in 0..40 {
            let (at, shape) = (random.below(cells.len()), &mut shapes[turn % 3]);
            if shape.is_empty() || shape.len() < 3 && shape.iter().any(|&cell| squared(cell, cells[at]) == 2)
            {
                shape.push(cells.swap_remove(at));
            }
        }
        let pieces = shapes.iter().map(|shape| format!("[[piece]]\nshape = {shape:?}\n")).join("");
        let (text, expected) = (
            format!("grid = 'sphere'\ntarget = {:?}\n{pieces}", shapes.concat()),
            tilings(&shapes.concat(), &shapes),
        );
        assert_eq!(raw(&text), expected, "{text}");
        solved += u32::from(expected > 1);
    }
    assert!(solved > 75);
}

#[test]
fn cells_fill_their_blocks_with_the_symmetry_of_the_grid() {
    let counts = |grid: &str| {
        let cells = packing(&format!("grid = '{grid}'\nbox = [1, 1, 1]\npiece = []")).target().collect_vec();
        let pieces = format!("[[piece]]\nshape = {:?}\n[[piece]]\nshape = {:?}", &cells[..1], &cells[1..]);
        let puzzle = format!("grid = '{grid}'\ntarget = {cells:?}\n{pieces}").parse().unwrap();
        let counts = Solver::new().count(&puzzle).unwrap().complete().unwrap();
        (cells.len(), counts.raw.to_string(), counts.up_to_rotation.unwrap().to_string())
    };
    assert_eq!(counts("rhombic"), (24, "24".into(), "1".into()));
    assert_eq!(counts("tetra-octa"), (5, "4".into(), "1".into()));
}

#[test]
fn random_dissections_are_proved_and_survive_both_formats() {
    for (grid, size) in [("sphere", [3, 2, 2]), ("rhombic", [1, 1, 1]), ("tetra-octa", [2, 2, 1])] {
        let text = format!("grid = '{grid}'\nbox = {size:?}\n");
        let cells = packing(&format!("{text}piece = []")).target().collect_vec();
        for seed in 0..25 {
            let mut random = Random(seed);
            let parts = cells.iter().into_group_map_by(|_| random.below(4));
            let pieces =
                parts.iter().sorted().map(|(_, cells)| format!("[[piece]]\nshape = {cells:?}\n")).join("");
            let text = text.clone() + &pieces;
            let (puzzle, mut proof): (Puzzle, _) = (text.parse().unwrap(), Vec::new());
            let count = |puzzle: &Puzzle| Solver::new().count(puzzle).unwrap().complete().unwrap();
            let plain = Solver::new().symmetry(false).count(&puzzle).unwrap().complete().unwrap();
            assert!(plain.raw.bits() > 0 && plain == count(&puzzle), "{text}");
            Solver::new()
                .prove_count(&puzzle, tenfold::UpTo::Symmetry, ProofTarget::Memory(&mut proof))
                .unwrap()
                .complete()
                .unwrap();
            assert_eq!(
                Solver::new().check_proof(&puzzle, &proof[..]),
                Ok(Ok(Proved::Counts(plain.clone()))),
                "{text}"
            );
            for format in [ExportFormat::Toml, ExportFormat::Xmpuzzle] {
                let mut file = Vec::new();
                Export::new(&puzzle).write(format, &mut file).unwrap();
                let read = Models::from_reader(&file[..], "file").unwrap().problem(1).unwrap();
                assert_eq!(count(&read.puzzle), plain, "{format:?}: {text}");
            }
        }
    }
}

#[test]
fn odd_burrtools_files_are_read_or_say_what_to_change() {
    let read = |grid: u8, odd: &str, count: u8| {
        let voxel =
            |cells: &str| format!(r#"<voxel x="{}" y="1" z="1" type="0">{cells}</voxel>"#, cells.len());
        let (shapes, used) = (["#", odd].map(voxel).concat(), format!(r#"<shape id="1" count="{count}"/>"#));
        let problem =
            format!(r#"<problem><shapes><shape id="0" count="1"/>{used}</shapes><result id="0"/></problem>"#);
        let text = format!(
            r#"<puzzle version="2"><gridType type="{grid}"/><shapes>{shapes}</shapes><problems>{problem}</problems></puzzle>"#
        );
        Model::parse(&text).map_or_else(|error| error.to_string(), |_| "read".into())
    };
    insta::assert_snapshot!(
        [read(0, "_", 0), read(0, "_", 1), read(0, "#+", 1), read(2, "##", 1), read(5, "#", 1)].join("\n")
    );
}
