//! Model files on every grid: pictures, named sets, colours and marks, and input that is meant to hurt.

use crate::support::packings::{packing, raw};
use insta::assert_snapshot;
use itertools::Itertools;
use tenfold::{Cell, Grid, Ink, Model, Puzzle, Solver, UpTo};

fn names(sets: &str) -> String {
    packing(&format!("box = [1, 1]\npieces = {sets}")).pieces().map(|(name, _)| name).join(" ")
}

#[test]
fn pictures_give_the_coordinates_of_their_grid() {
    let cases: [(&str, &str, Grid, &[Cell]); 7] = [
        ("dihexes", "# #\n #", Grid::Hex, &[[0, 0, 0], [1, 0, 0], [0, 1, 0]]),
        ("dihexes", " #\n# #", Grid::Hex, &[[0, 0, 0], [-1, 1, 0], [0, 1, 0]]),
        ("dihexes", "# .\n . #", Grid::Hex, &[[0, 0, 0], [1, 1, 0]]),
        ("dihexes", "# | #", Grid::HexLayers, &[[0, 0, 0], [0, 0, 1]]),
        ("diamonds", "^\nv", Grid::Triangle, &[[-1, 2, 0], [-2, 4, 0]]),
        ("diamonds", "v^?", Grid::Triangle, &[[1, 1, 0], [2, 2, 0], [4, 1, 0]]),
        ("diamonds", "v\n\nv", Grid::TriangleLayers, &[[1, 1, 0], [1, 1, 1]]),
    ];
    for (set, picture, grid, cells) in cases {
        let packing = packing(&format!("pieces = '{set}'\ntarget = '''\n{picture}'''"));
        assert_eq!((packing.grid(), &packing.target().collect_vec()[..]), (grid, cells), "{picture}");
    }
}

#[test]
fn triangles_touch_as_they_are_drawn() {
    assert_eq!(raw("target = '''\n^\nv'''\n[[piece]]\nshape = '^v'"), 1);
    assert_eq!(raw("target = '''\nv\n^'''\n[[piece]]\nshape = '^v'"), 0);
    let pieces = "[[piece]]\nname = 'A'\nshape = '^v'\n[[piece]]\nshape = '''\n^v^\nv..'''";
    assert_eq!(raw(&format!("target = '''\n^v^\nv^v'''\n{pieces}")), 6);
    assert_eq!(raw(&format!("target = '''\nAA^\nv^v'''\n{pieces}")), 1);
    assert_eq!(raw("target = '''\n^v^\nv^v'''\npieces = 'AA.BBBB'"), 0);
    assert_eq!(raw("target = '?v?'\npieces = 'diamonds'"), 2);
    assert_eq!(raw("box = [6, 6]\npieces = 'hexiamonds'"), 624);
}

#[test]
fn sets_answer_to_the_names_that_people_try() {
    let sizes = [
        ("hexominoes", 35),
        ("6-ominoes", 35),
        ("Pentominos", 12),
        ("domino", 1),
        ("triominoes", 2),
        ("free pentominoes", 12),
        ("one-sided pentominoes", 18),
        ("solid pentominoes", 12),
        ("tetracubes", 8),
        ("free tetracubes", 7),
        ("5-cubes", 29),
        ("pentahexes", 22),
        ("one_sided_tetrahexes", 10),
        ("hexiamonds", 12),
        ("one-sided-hexiamonds", 19),
        ("heptominoes", 108),
    ];
    for (name, size) in sizes {
        assert_eq!(names(&format!("'{name}'")).split(' ').count(), size, "{name}");
    }
    assert_eq!(names("'one-sided tetrominoes'"), "I L J O S Z T");
    assert_eq!(names("'one-sided pentominoes'"), "F f I L l N n P p T U V W X Y y Z z");
    assert_eq!(names("['trominoes', 'tetrominoes']"), "I3 L3 I4 L4 O S T");
    assert_eq!(raw("box = [3, 2]\npieces = [{ set = 'dominoes', copies = 3 }]"), 3);
    assert_eq!(raw("box = [4, 2]\npieces = 'one-sided tetrominoes'\ncopies = '0..1'"), 0);
}

#[test]
fn colours_restrict_where_a_piece_lies() {
    let count = |rules: &str| {
        raw(&format!("target = '????'\ncolors = 'rbb-'\n{rules}\n[[piece]]\nshape = '#'\ncolours = ['r']"))
    };
    assert_eq!(count(""), 2);
    assert_eq!(count("colour_fits = [['r', 'b']]"), 4);
    assert_eq!(count("colour_fits = [['b', 'r']]"), 2);
    assert_eq!(count("colour_fits = [['r', 'b']]\nequal_colours_fit = false"), 3);
    assert_eq!(raw("target = '??'\ncolours = '01'\n[[piece]]\nshape = '#'\ncolours = [0]"), 1);
}

#[test]
fn pitfalls_of_similar_programs_are_avoided() {
    let three = "box = [3, 2]\npieces = 'AA.BB.CC'";
    assert_eq!((raw(three), raw("box = [3, 2]\npieces = 'AA'\ncopies = 3")), (18, 3));
    let mistyped: Puzzle = "box = [4, 2]\npieces = '''\nLLL.JJJ\nL.....J'''".parse().unwrap();
    assert!(mistyped.warnings()[0].message().contains("`L` and `J` are congruent"));
    assert_eq!(raw("box = [3, 3, 3]\nholes = 3\npieces = '''\nAA\nAA'''\ncopies = 6"), 8);
    assert_eq!(raw("box = [3, 3, 3]\npieces = 'slothouber-graatsma'"), 8);
    assert_eq!(raw("box = [3, 1]\nholes = 'any'\npieces = 'A'\ncopies = 'any'"), 8);
}

#[test]
fn every_grid_is_drawn() {
    let models = [
        "pieces = 'A A . B'\ngrid = 'hex'\ntarget = '''\nA A\n B ?'''".to_owned(),
        "pieces = 'AA.BBB'\ntarget = '''\nAA?\nv^v'''".to_owned(),
        "box = [1, 1]\nholes = 1\ngrid = 'triangle'\n[[piece]]\nshape = '^'\nmarks = 'x x x'\nplaced = [[1, 1]]".into(),
        "box = [2, 1]\ngrid = 'hex'\n[[piece]]\ncopies = 2\nshape = '#'\nmarks = 'xxxxxx'".to_owned(),
        "box = [1, 1, 2]\nborder = 'o'\n[[piece]]\ncopies = 2\nshape = '#'\nmarks = 'o o o o o x'".to_owned(),
    ];
    let draw = |text: &String| {
        let puzzle: Puzzle = text.parse().unwrap();
        let answer = Solver::new().solutions(&puzzle, UpTo::None).unwrap().next().unwrap().unwrap();
        puzzle.draw(&answer, Ink::Plain)
    };
    assert_snapshot!(models.iter().map(draw).join("\n"));
}

#[test]
fn deep_nesting_and_huge_numbers_are_refused() {
    let values = [
        "[".repeat(200_000) + &"]".repeat(200_000),
        "{a=".repeat(200_000) + "1" + &"}".repeat(200_000),
        format!("{{ {}a = 1 }}", "a.".repeat(200_000)),
        format!("[{}, 1]", "9".repeat(200_000)),
        "[9223372036854775807, 9223372036854775807]".to_owned(),
    ];
    for value in values {
        assert!(Model::parse(&format!("pieces = 'soma'\nbox = {value}")).is_err());
    }
    assert!(Model::parse(&format!("pieces = 'soma'\n[{}a]", "a.".repeat(200_000))).is_err());
}

#[test]
fn mutated_models_are_read_or_refused() {
    let mut state = 1u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    let samples = Model::builtin_names().map(|name| Model::builtin_text(name).unwrap());
    let samples =
        samples.chain([include_str!("../../src/format/toml_model/tests/version-1.toml")]).collect_vec();
    let spare = "#.?^v|-\n\t 0123'\"[],éA\\".chars().collect_vec();
    let mut accepted = 0;
    for _ in 0..6000 {
        let mut text = samples[below(samples.len())].chars().collect_vec();
        for _ in 0..=below(2) {
            let at = below(text.len());
            match below(3) {
                0 => drop(text.remove(at)),
                1 => text.insert(at, spare[below(spare.len())]),
                _ => text[at] = spare[below(spare.len())],
            }
        }
        if let Ok(model) = Model::parse(&String::from_iter(text)) {
            accepted += 1;
            model.puzzle.warnings();
        }
    }
    assert!((500..5500).contains(&accepted), "{accepted}");
}

#[test]
fn a_placed_piece_stays_where_it_is_placed() {
    let bar = "[[piece]]\nshape = '##'\nplaced = [[1, 0], [2, 0]]";
    assert_eq!(raw(&format!("target = '?????'\n{bar}")), 1);
    assert_eq!(raw(&format!("target = '?????'\n{bar}\ncopies = 'any'")), 2);
    assert_eq!(raw(&format!("box = [3, 1]\noptional = [[0, 0], [1, 0], [2, 0]]\n{bar}\ncopies = '0..1'")), 1);
    // The one optional cell is taken, and no other becomes optional in its place.
    assert_eq!(raw(&format!("target = '#?#'\nholes = 1\n{bar}")), 0);
}

#[test]
fn marked_pieces_lie_face_up_unless_the_model_says_otherwise() {
    let tile = "[[piece]]\nshape = '#'\nmarks = 'a b c d'";
    assert_eq!(raw(&format!("box = [1, 1]\n{tile}")), 4);
    assert_eq!(raw(&format!("box = [1, 1]\nflip = true\n{tile}")), 8);
    // The plain S is still turned over, to fill the Z.
    let mixed = format!("target = '''\n##..#\n.##..'''\n{tile}\n[[piece]]\nshape = '''\n.##\n##.'''");
    assert_eq!(raw(&mixed), 4);
    assert_eq!(raw(&format!("flip = false\n{mixed}")), 0);

    let two_sided: Puzzle = format!("flip = true\n{mixed}").parse().unwrap();
    let face_up: Puzzle = mixed.parse().unwrap();
    let answers = Solver::new().solutions(&two_sided, UpTo::None).unwrap();
    assert_eq!(
        answers.map(|answer| face_up.check(&answer.unwrap()).is_ok()).counts(),
        [(true, 4), (false, 4)].into()
    );
}

#[test]
fn polyforms_of_other_grids_are_not_taken_for_typos() {
    for (set, cells) in
        [("tetraboloes", "half squares"), ("one-sided Tritans", "half squares"), ("4-sticks", "edges")]
    {
        let error = Model::parse(&format!("box = [2, 2]\npieces = '{set}'")).unwrap_err();
        assert!(error.message().contains(cells) && !error.remedy().contains("did you mean"), "{error}");
    }
}
