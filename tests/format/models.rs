//! The files in `models/`, and what model files mean.

use crate::support::packings::{packing, raw};
use std::path::Path;
use tenfold::{Answer, Cell, Grid, Ink, Model, Puzzle, Saved, SavedAnswers, Solver, UpTo};

const SLOW: [&str; 5] = ["bedlam", "macmahon", "one-sided-pentominoes", "pentominoes-3x4x5", "tetris-cube"];

fn assert_as_expected(name: &str) {
    let model = Model::builtin(name).unwrap();
    assert_eq!((model.warnings, model.puzzle.warnings()), (vec![], vec![]), "{name}");
    let counts = Solver::new().count(&model.puzzle).unwrap().complete().unwrap();
    let found = [Some(counts.raw), counts.up_to_rotation, counts.up_to_symmetry];
    let expected = [UpTo::None, UpTo::Rotation, UpTo::Symmetry].map(|up_to| model.expect.count(up_to));
    assert!(expected.iter().any(Option::is_some), "{name} expects nothing");
    for (found, expected) in found.iter().zip(expected).filter(|(_, expected)| expected.is_some()) {
        assert_eq!(found.as_ref(), expected, "{name}");
    }
}

fn first_solution(puzzle: &Puzzle) -> Answer {
    Solver::new().solutions(puzzle, UpTo::None).unwrap().next().unwrap().unwrap()
}

fn drawing(text: &str, ink: Ink) -> String {
    let puzzle = text.parse().unwrap();
    Puzzle::draw(&puzzle, &first_solution(&puzzle), ink)
}

#[test]
fn quick_models_give_what_they_expect() {
    Model::builtin_names().filter(|name| !SLOW.contains(name)).for_each(assert_as_expected);
}

#[test]
#[ignore = "slow without --release"]
fn slow_models_give_what_they_expect() {
    SLOW.into_iter().for_each(assert_as_expected);
}

#[test]
fn every_file_in_models_is_built_in() {
    let files = Path::new(env!("CARGO_MANIFEST_DIR")).join("models").read_dir().unwrap();
    let files: Vec<_> = files.map(|file| file.unwrap().path()).filter(|path| path.is_file()).collect();
    assert_eq!(files.len(), Model::builtin_names().count());
    for path in files {
        let builtin = Model::builtin(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        assert_eq!(Model::read(&path).unwrap().puzzle, builtin.puzzle);
    }
}

#[test]
fn named_sets_have_their_pieces() {
    let sets = [
        ("soma", 7, 27),
        ("pentominoes", 12, 60),
        ("tetrominoes", 5, 20),
        ("bedlam", 13, 64),
        ("tetris-cube", 12, 64),
        ("Diabolical Cube", 6, 27),
        ("conway", 4, 23),
        ("slothouber-graatsma", 2, 5),
    ];
    for (name, pieces, volume) in sets {
        let set = packing(&format!("box = [5, 5, 5]\npieces = '{name}'"));
        assert_eq!((set.pieces().len(), set.pieces().map(|(_, cells)| cells.len()).sum()), (pieces, volume));
        assert_eq!(Puzzle::from(set).warnings(), [], "{name} has congruent pieces");
    }
}

#[test]
fn one_shape_can_be_drawn_in_many_ways() {
    let screw: &[Cell] = &[[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 0, 1]];
    let ways = [
        "[[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 0, 1]]",
        "'''\n## | .#\n#. | ..'''",
        "\"\"\"\n    ## | .#  \n    #. | ..\n    \"\"\"",
        "'''\n\t##|.#\n\t#.|..\n'''",
        "'''\n##|.#\n#|'''",
        "'''\n## |  #\n#  |'''",
        "'''\n##   |   .#\n#.   |   ..'''",
        "'''\n## | .#\n   #. | ..'''",
        "'''## | .#\n   #. | ..'''",
        "'''\n\n  ##\n  #\n \n\n   #\n'''",
        "\"##\\n#.\\n\\n.#\"",
    ];
    for way in ways {
        let packing = packing(&format!("pieces = 'A'\ntarget = {way}"));
        assert_eq!(packing.target().collect::<Vec<_>>(), screw, "{way}");
    }
    let leading_space = packing("pieces = 'A'\ntarget = ' # | ##'");
    assert_eq!(leading_space.target().collect::<Vec<_>>(), [[1, 0, 0], [0, 0, 1], [1, 0, 1]]);
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let clean =
        "kind = 'pack'\ntarget = '''\n##\n#?'''\n[[piece]]\nname = 'é'\ncopies = 'any'\nshape = '#'\n";
    let marked = format!("\u{feff}{}", clean.replace('\n', " \r\n"));
    let ways: [Vec<u8>; 6] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.chars().map(|letter| letter as u8).collect(),
        clean.replace('\n', "\r").into(),
        format!("# A comment\n\n{}", clean.to_ascii_uppercase()).into(),
        marked.into(),
    ];
    for bytes in ways {
        assert_eq!(Model::from_bytes(&bytes).unwrap().puzzle, clean.parse().unwrap(), "{bytes:?}");
    }
}

#[test]
fn the_grid_follows_the_target() {
    for (settings, grid) in [
        ("box = [2, 1]", Grid::Square),
        ("box = [2, 1, 1]", Grid::Square),
        ("box = [1, 1, 2]", Grid::Cube),
        ("box = [2, 1]\ngrid = 'cube'", Grid::Cube),
    ] {
        assert_eq!(packing(&format!("pieces = 'AA'\n{settings}")).grid(), grid, "{settings}");
    }
}

#[test]
fn copies_holes_flips_and_placed_pieces_change_the_count() {
    let dominoes = |settings: &str, copies: &str| {
        raw(&format!("{settings}\n[[piece]]\nname = 'D'\nshape = '##'\ncopies = {copies}"))
    };
    assert_eq!(dominoes("box = [3, 2]", "3"), 3);
    assert_eq!(dominoes("box = [3, 2]", "0"), 0);
    assert_eq!(dominoes("box = [3, 2]", "'0..2'"), 0);
    assert_eq!(dominoes("box = [3, 2]", "'0..3'"), 3);
    assert_eq!(dominoes("box = [3, 2]", "'2..'"), 3);
    assert_eq!(dominoes("box = [4, 1]\nholes = 2", "'any'"), 4);
    assert_eq!(dominoes("target = '?##?'", "'any'"), 2);
    assert_eq!(dominoes("target = '?##?'\nholes = 1", "'any'"), 1);
    assert_eq!(raw("target = 'AA###'\npieces = 'AA.BBB'"), 1);
    assert_eq!(raw("target = '#AA##'\npieces = 'AA.BBB'"), 0);
    assert_eq!(raw("box = [4, 2]\npieces = '''\nLLL.JJJ\nL.....J'''\nflip = false"), 0);
    assert_eq!(raw("box = [4, 2]\n[[piece]]\ncopies = 2\nshape = '''\n###\n#'''"), 2);
    assert_eq!(raw("box = [5, 1]\npieces = '''\nAA\n\nBBB'''"), 2);
}

#[test]
fn an_expected_count_may_be_of_any_size() {
    let big = "112202208776036178000000";
    for value in [big.to_owned(), format!("'{big}'")] {
        let model = Model::parse(&format!("box = [1, 1]\npieces = 'A'\nexpect.raw = {value}")).unwrap();
        assert_eq!(model.expect.count(UpTo::None).unwrap().to_string(), big);
    }
}

#[test]
fn an_answer_survives_json_whatever_its_pieces_are_called() {
    let answer =
        first_solution(&"box = [1, 2]\n[[piece]]\nname = \"}\\\"\\\\\\né\"\nshape = '##'".parse().unwrap());
    let utf16: Vec<u8> =
        format!("\u{feff}{}", answer.to_json()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [answer.to_json().into_bytes(), utf16] {
        let saved: Vec<_> = SavedAnswers::new(bytes.as_slice()).unwrap().collect();
        assert_eq!(saved, [Ok((1, Saved::Solution(answer.clone())))]);
    }
}

#[test]
fn drawings_suit_their_targets() {
    let hostile = "box = [1, 1]\n[[piece]]\nname = \"\\u001b[2J\"\nshape = '#'";
    assert_eq!(drawing(hostile, Ink::Plain), "A\n\u{fffd}[2J: A\n");
    assert_eq!(drawing("box = [1, 1]\npieces = 'A'", Ink::Colour), "\x1b[30;48;5;210mA \x1b[0m\n");
    let sparse = "target = [[0, 0], [0, 9000000]]\n[[piece]]\nname = 'dot'\ncopies = 2\nshape = '#'";
    assert_eq!(drawing(sparse, Ink::Plain), "dot: (0,0,0)\ndot: (0,9000000,0)\n");
    for copies in [62, 63] {
        let row =
            drawing(&format!("box = [{copies}, 1]\n[[piece]]\ncopies = 'any'\nshape = '#'"), Ink::Plain);
        let labels: std::collections::BTreeSet<_> = row.lines().next().unwrap().split(' ').collect();
        assert_eq!(labels.len(), copies);
    }
}
