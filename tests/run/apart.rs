//! Taking apart, as the command line says it and as the checker judges it.

use crate::support::command::Folder;
use insta::assert_snapshot;
use itertools::Itertools;
use tenfold::{Answer, Disassembly, Limit, Model, Move, Outcome, ProofTarget, Proved, Puzzle, Solver};

const SHELL: &str = "### | ### | ###\n### | #.# | ###\n### | ### | ###";

/// A cube inside a shell, and a bar outside. The text is added to the shell's and the cube's tables.
fn sealed(group: &str) -> String {
    format!(
        "target = '''\n### | ### | ### | ##\n### | ### | ### |\n### | ### | ### |'''\n\
         [[piece]]\nname = 'S'\n{group}\nshape = '''\n{SHELL}'''\n\
         [[piece]]\nname = 'C'\n{group}\nshape = '#'\n[[piece]]\nname = 'B'\nshape = '##'"
    )
}

/// Squares that slide about in a closed tray, in very many positions. Each has a group, so no stuck pair settles it.
fn tray(side: i32, tiles: i32) -> String {
    let cells = itertools::iproduct!(0..side + 2, 0..side + 2, 0..3).map(|(x, y, z)| [x, y, z]);
    let (room, walls): (Vec<_>, Vec<_>) =
        cells.partition(|&[x, y, z]| z == 1 && (1..=side).contains(&x) && (1..=side).contains(&y));
    let bars = (1..=tiles).map(|y| room.iter().filter(|cell| cell[1] == y && cell[0] < 3).collect_vec());
    let (target, mut pieces) = (walls.iter().chain(bars.clone().flatten()).collect_vec(), String::new());
    for (group, cells) in bars.chain([walls.iter().collect()]).enumerate() {
        pieces += &format!("[[piece]]\ngroup = {group}\nshape = {cells:?}\nplaced = {cells:?}\n");
    }
    format!("target = {target:?}\n{pieces}")
}

fn open_box() -> Puzzle {
    Model::builtin("open-box").unwrap().puzzle
}

fn hardest() -> Disassembly {
    Solver::new().count_by_level(&open_box()).unwrap().complete().unwrap().hardest.unwrap()
}

#[test]
fn commands_say_what_comes_apart() {
    let (stuck, grouped, tray) = (sealed(""), sealed("group = 'toy'"), tray(12, 8));
    let folder = Folder::with(&[("sealed.toml", &stuck), ("grouped.toml", &grouped), ("tray.toml", &tray)]);
    assert_snapshot!(folder.transcript(&[
        "apart open-box",
        "apart sealed.toml",
        "apart sealed.toml --json",
        "apart grouped.toml --up-to none",
        "apart sealed.toml grouped.toml open-box",
        "solve sealed.toml",
        "solve sealed.toml --apart",
        "solve grouped.toml --apart --all",
        "solve tray.toml",
        "solve open-box",
        "count open-box --apart",
        "count sealed.toml --apart --prove none.proof --json",
        "check sealed.toml none.proof",
        "apart open-box --prove box.proof --json",
        "check open-box box.proof",
        "check soma box.proof",
        "apart prisms",
        "apart tray.toml --memory 8M --json",
        "solve tray.toml --apart --time-limit 0.2",
        "apart queens-8",
        "apart ball-pyramid",
        "export sealed.toml sealed.svg --apart",
        "export open-box box.stl --apart",
    ]));
}

#[test]
fn a_search_past_a_limit_is_stopped_and_never_stuck() {
    let puzzle: Puzzle = tray(12, 8).parse().unwrap();
    let found = Solver::new().memory(8 << 20).count_by_level(&puzzle).unwrap();
    assert!(matches!(found, Outcome::Stopped { limit: Limit::Memory, .. }), "{found:?}");
    let small = Solver::new().memory(8 << 20).count_by_level(&tray(3, 2).parse().unwrap());
    assert_eq!(small.unwrap().complete().unwrap().stuck.raw, 1u32.into());
}

#[test]
fn a_plain_solve_prefers_what_comes_apart_whatever_the_seed() {
    let puzzle = open_box();
    for solver in (0..20).map(|seed| Solver::new().seed(seed)) {
        let answer = solver.solve_one(&puzzle).unwrap().unwrap();
        assert!(solver.take_apart(&puzzle, &answer).unwrap().is_some());
    }
}

#[test]
fn groups_take_no_more_copies_than_they_state() {
    // Two cubes in a shell, and a bar outside.
    let comes_apart = |shell: &str, cubes: &str| {
        let text = format!(
            "target = '''\n#### | #### | #### | ###\n#### | #### | #### |\n#### | #### | #### |'''\n\
             [[piece]]\n{shell}\nshape = '''\n#### | #### | ####\n#### | #..# | ####\n#### | #### | ####'''\n\
             [[piece]]\ncopies = 2\n{cubes}\nshape = '#'\n[[piece]]\nshape = '###'"
        );
        let (puzzle, mut proof) = (text.parse().unwrap(), Vec::new());
        let found = Solver::new().prove_levels(&puzzle, ProofTarget::Memory(&mut proof));
        let found = found.unwrap().complete().unwrap();
        let Ok(Ok(Proved::Levels(proved))) = Solver::new().check_proof(&puzzle, &proof[..]) else { panic!() };
        assert_eq!(proved.solutions(), found.solutions(), "{text}");
        found.hardest.is_some()
    };
    assert!(comes_apart("group = 'a'", "group = 'a'"));
    assert!(comes_apart("group = ['a', 'b']", "group = { a = 1, b = 2 }"));
    // As in BurrTools, the numbers do not bind pieces that all name just the same group.
    assert!(comes_apart("group = 'a'", "group = { a = 1 }"));
    assert!(!comes_apart("group = ['a', 'b']", "group = { a = 1, b = 1 }"));
    assert!(!comes_apart("group = 'a'", "group = 'b'"));
    assert!(!comes_apart("", "group = 'a'"));
}

#[test]
fn forged_moves_are_refused() {
    let (puzzle, good) = (open_box(), hardest());
    assert_eq!(puzzle.check(&Answer::Disassembly(good.clone())), Ok(()));
    let refuses = |words: &str, spoil: fn(&mut Vec<Move>)| {
        let mut forged = good.clone();
        spoil(&mut forged.moves);
        let flaw = puzzle.check(&Answer::Disassembly(forged)).unwrap_err().to_string();
        assert!(flaw.contains(words), "{flaw}");
    };
    refuses("runs into", |moves| moves[0].distance = Some(9));
    refuses("runs into", |moves| moves[0].distance = None);
    refuses("runs into", |moves| drop(moves.remove(0)));
    refuses("distance of 0", |moves| moves[0].distance = Some(0));
    refuses("no step", |moves| moves[0].direction = [1, 1, 0]);
    refuses("no step", |moves| moves[0].direction = moves[0].direction.map(|part| 2 * part));
    refuses("must name", |moves| moves[0].pieces = vec![4]);
    refuses("must name", |moves| moves[0].pieces.clear());
    refuses("no piece behind", |moves| moves[0].pieces = vec![0, 1, 2, 3]);
    refuses("have parted", |moves| {
        let gone = moves[3].pieces[0];
        moves[4].pieces.push(gone);
    });
    refuses("no group allows", |moves| drop(moves.pop()));
    refuses("ever leaves", |moves| moves.truncate(3));
    let without_moves = Answer::Placements(good.placements);
    assert!(puzzle.coming_apart().unwrap().check(&without_moves).is_err());
}

#[test]
fn a_proof_with_any_changed_count_or_level_is_refused() {
    let (puzzle, mut proof) = (open_box(), Vec::new());
    Solver::new().prove_levels(&puzzle, ProofTarget::Memory(&mut proof)).unwrap().complete().unwrap();
    let is_accepted = |proof: &[u8]| matches!(Solver::new().check_proof(&puzzle, proof), Ok(Ok(_)));
    assert!(is_accepted(&proof));
    // The levels and their counts come last.
    for place in proof.len() - 40..proof.len() {
        let mut forged = proof.clone();
        forged[place] ^= 1;
        assert!(!is_accepted(&forged) && !is_accepted(&proof[..place]), "{place}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_row_holds() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases/apart");
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    assert!(table.lines().count() > 70);
    for line in table.lines().skip(1) {
        let [file, problem, _, expected @ ..] = line.split('\t').next_array::<8>().unwrap();
        let model =
            tenfold::Models::read(folder.join(file)).unwrap().problem(problem.parse().unwrap()).unwrap();
        let (mut solutions, mut levels) = ("-".to_owned(), String::new());
        let counts = if expected[1] == "-" {
            Solver::new().count(&model.puzzle).unwrap().complete().unwrap()
        } else {
            let found = Solver::new().count_by_level(&model.puzzle).unwrap().complete().unwrap();
            let classes = |counts: &tenfold::Counts| counts.up_to_symmetry.clone().unwrap();
            solutions = classes(&found.solutions()).to_string();
            levels =
                found.by_level.iter().rev().map(|(level, n)| format!("{level}:{}", classes(n))).join(" ");
            found.assemblies()
        };
        let [symmetry, rotation] =
            [counts.up_to_symmetry, counts.up_to_rotation].map(|n| n.unwrap().to_string());
        let found = [symmetry, solutions, levels, rotation, counts.raw.to_string()];
        assert!(
            found.iter().zip(expected).all(|(ours, theirs)| theirs == "-" || ours == theirs),
            "{line}: {found:?}"
        );
    }
}
