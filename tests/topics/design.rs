//! Tallies, hints, challenges, booklets and dissections, as a designer meets them.

use crate::support::command::Folder;
use crate::support::random::Random;
use crate::support::shell::Shell;
use itertools::Itertools;
use serde_json::Value;
use std::collections::BTreeSet;
use tenfold::design::{self, Ending, Hint};
use tenfold::{Cell, Model, Placement, Puzzle, Solver, UpTo};

const PIECES: &str =
    "pieces = { set = 'pentominoes', only = ['L', 'P', 'T', 'V', 'Y', 'N'], copies = '0..1' }\n";
const FIGURES: &str = "pieces = 'soma'\n[[target]]\nname = 'Cube (1) \\'\nbox = [3, 3, 3]\n\
    [[target]]\nname = '<Steps>'\nstacked = true\nshape = '''\n..#..|.###.|#####\n..#..|.###.|#####\n..#..|.###.|#####'''";

fn raw(text: &str) -> u64 {
    Solver::new().count(&text.parse().unwrap()).unwrap().complete().unwrap().raw.try_into().unwrap()
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A box with some pieces drawn in it.
fn position(size: [i32; 2], given: &[&Placement]) -> String {
    let letter = |x, y| given.iter().find(|one| one.cells.contains(&[x, y, 0])).map_or("#", |one| &one.piece);
    let rows = (0..size[1]).map(|y| (0..size[0]).map(|x| letter(x, y)).join("")).join("\n");
    format!("{PIECES}target = '''\n{rows}'''")
}

#[test]
fn the_calendar_has_its_known_counts() {
    let shell = Shell::new();
    let rows = lines(&shell.expect(0, "tenfold count calendar --by holes --json").stdout);
    let count = |row: &Value| row["raw"].as_str().unwrap().parse::<u32>().unwrap();
    let (fewest, most) = rows.iter().minmax_by_key(|row| count(row)).into_option().unwrap();
    assert_eq!((rows.len(), rows.iter().map(count).sum()), (366, 24405));
    assert_eq!((count(fewest), fewest["names"].to_string()), (7, r#"["Oct","6"]"#.into()));
    assert_eq!((count(most), most["holes"].to_string()), (216, "[[0,0,0],[3,5,0]]".into()));
    for block in ["Jan,25", "'jan 25'", "Jan --block '[3, 5]'"] {
        assert_eq!(
            shell.expect(0, &format!("tenfold count calendar --up-to none --block {block}")).stdout,
            "216\n"
        );
    }
    assert_eq!(
        lines(&shell.expect(0, "tenfold count calendar --block Feb --by holes --json").stdout).len(),
        29
    );
    shell.expect(
        0,
        "tenfold solve calendar --block Oct,6 --all --json > all; tenfold check calendar all --block Oct,6",
    );
    shell.expect(1, "tenfold check calendar all --block Oct,7");
}

#[test]
fn a_hint_can_be_followed_and_a_dead_end_left() {
    let (solver, mut random, mut dead_ends) = (Solver::new(), Random(1), 0);
    let all = solver.solutions(&position([5, 4], &[]).parse().unwrap(), UpTo::None).unwrap();
    let all = all.flat_map(|answer| answer.unwrap().placements().to_vec()).collect_vec();
    for _ in 0..150 {
        let given = (0..=random.below(3)).map(|_| &all[random.below(all.len())]).collect_vec();
        if !(given.iter().map(|one| &one.piece).all_unique()
            && given.iter().flat_map(|one| &one.cells).all_unique())
        {
            continue;
        }
        let text = position([5, 4], &given);
        match design::hint(&solver, &text.parse().unwrap()).unwrap().hint {
            Hint::Place { placement } => {
                assert!(given.iter().all(|one| one.piece != placement.piece), "{text}");
                assert!(raw(&position([5, 4], &[&given[..], &[&placement]].concat())) > 0, "{text}");
            }
            Hint::TakeBack { take_back } => {
                let without = |back: &[&str]| {
                    raw(&position(
                        [5, 4],
                        &given.iter().copied().filter(|one| !back.contains(&&*one.piece)).collect_vec(),
                    ))
                };
                let back = take_back.iter().map(|one| &*one.piece).collect_vec();
                assert!(without(&[]) == 0 && without(&back) > 0, "{text}");
                assert!(back.len() == 1 || given.iter().all(|one| without(&[&one.piece]) == 0), "{text}");
                dead_ends += 1;
            }
            other => panic!("{other:?} for {text}"),
        }
    }
    assert!(dead_ends >= 5, "{dead_ends}");
}

#[test]
fn challenges_are_unique_minimal_and_different() {
    let puzzle: Puzzle = position([5, 4], &[]).parse().unwrap();
    let [found, again] =
        [1, 3].map(|threads| design::challenges(&Solver::new().threads(threads), &puzzle, 9999, 3).unwrap());
    assert_eq!((&found, found.ending), (&again, Ending::GaveUp));
    assert!(found.challenges.len() > 10 && found.challenges.is_sorted_by_key(|one| one.guesses));
    let mut looks = BTreeSet::new();
    for challenge in &found.challenges {
        let given = challenge.given.iter().collect_vec();
        assert_eq!([raw(&challenge.text), raw(&position([5, 4], &given))], [1, 1]);
        assert!(
            given
                .iter()
                .copied()
                .combinations(given.len() - 1)
                .all(|fewer| raw(&position([5, 4], &fewer)) > 1)
        );
        let image = |[a, b]: [i32; 2]| {
            let moved = |one: &&Placement| {
                one.cells.iter().map(|&[x, y, z]| [(4 * a - x).abs(), (3 * b - y).abs(), z]).collect()
            };
            given.iter().map(moved).collect::<BTreeSet<BTreeSet<Cell>>>()
        };
        assert!(
            looks.insert([[0, 0], [0, 1], [1, 0], [1, 1]].map(image).into_iter().min()),
            "{}",
            challenge.text
        );
    }
}

#[test]
fn challenges_become_files_and_spare_those_of_others() {
    let (shell, command) = (Shell::new(), "tenfold generate challenge soma --count 3 --seed 1 --out cards");
    let report = lines(&shell.expect(0, &format!("{command} --json")).stdout).remove(0);
    assert_eq!(report["files"].as_array().unwrap().len(), 4);
    shell.expect(0, &format!("{command} --paper letter && tenfold count cards/*.toml"));
    let booklet = String::from_utf8_lossy(&shell.read("cards/booklet.pdf")).into_owned();
    assert!(
        booklet.starts_with("%PDF")
            && booklet.contains("/MediaBox [0 0 612 792]")
            && booklet.contains("/Count 2")
    );
    shell.write("cards/challenge-02.toml", "mine");
    assert!(shell.expect(2, command).stderr.contains("would replace"));
    assert_eq!(shell.read("cards/challenge-02.toml"), b"mine");
}

#[test]
fn saved_answers_and_unsolved_puzzles_are_drawn() {
    let shell = Shell::new();
    shell.write("figures.toml", FIGURES);
    let text = |name| String::from_utf8(shell.read(name)).unwrap();
    shell
        .expect(0, "tenfold solve soma --all --json | head -n 3 | tenfold export soma saved.svg --answers -");
    shell.expect(0, "tenfold export soma found.svg --limit 3 --engine bits");
    assert_eq!(text("saved.svg").matches(">Solution ").count(), 3);
    assert_eq!(text("saved.svg").matches("<path").count(), text("found.svg").matches("<path").count());
    shell.expect(0, "tenfold solve figures.toml --json > both; tenfold export figures.toml 2.html --problem 2 --answers both");
    assert!(
        shell.expect(2, "tenfold export bedlam no.svg --answers both").stderr.contains("solution 1 is wrong")
    );
    shell.expect(0, "tenfold export figures.toml posed.svg --problem 2 --unsolved; tenfold export calendar day.svg --unsolved");
    assert!(text("posed.svg").contains("&lt;Steps&gt;") && text("day.svg").contains(">Oct<"));
    for (option, pages) in [("", "/Count 2"), ("--unsolved", "/Count 1")] {
        shell.expect(0, &format!("tenfold export figures.toml book.pdf {option}"));
        assert!(String::from_utf8_lossy(&shell.read("book.pdf")).contains(pages));
    }
    assert!(!shell.names().contains(&"no.svg".into()));
}

#[test]
fn a_dissection_comes_apart_at_its_level_and_prints_on_small_beds() {
    let shell = Shell::new();
    shell.expect(
        0,
        "tenfold generate dissection --box 4x4x4 --pieces 4 --holes 1 --level 3 --seed 1 > cube.toml",
    );
    let report = lines(&shell.expect(0, "tenfold apart cube.toml --json").stdout).remove(0);
    assert!(report["solutions"] == "1" && report["level"].as_u64() >= Some(3), "{report}");
    let files = shell.expect(0, "tenfold export cube.toml part.stl --split").stdout;
    assert_eq!(files, "part-1-A.stl\npart-2-B.stl\npart-3-C.stl\npart-4-D.stl\n");
    let plates = shell.expect(0, "tenfold export cube.toml bed.stl --bed 9x17cm").stdout;
    let records = |names: &str| names.lines().flat_map(|name| shell.read(name).split_off(84)).collect_vec();
    assert!(plates.lines().count() > 1 && records(&plates).len() == records(&files).len());
    for corner in records(&plates).chunks(50).flat_map(|record| record[12..48].chunks(12)) {
        let [x, y] = [0, 4].map(|at| f32::from_le_bytes(corner[at..at + 4].try_into().unwrap()));
        assert!((0.0..=90.0).contains(&x) && (0.0..=170.0).contains(&y), "{x} {y}");
    }
    let stopped =
        shell.expect(3, "tenfold generate dissection --target soma --pieces 2 --level 99 --time-limit 2");
    assert!(stopped.stdout.is_empty() || Model::parse(&stopped.stdout).is_ok());
}

#[test]
fn words_for_designers() {
    let folder = Folder::with(&[
        ("odd.toml", "box = [3, 3]\npieces = 'dominoes'\ncopies = 'any'"),
        ("stuck.toml", "pieces = 'AAA.BB.C'\ntarget = '''\n#C#\n###'''"),
        ("done.toml", "pieces = 'AA'\ntarget = 'AA'"),
        ("three.toml", "box = [5, 3]\npieces = 'pentominoes'\ncopies = '0..1'"),
        ("parts.toml", "piece = []\ntarget = '''\n##.## | ##.##'''"),
        ("figures.toml", FIGURES),
    ]);
    insta::assert_snapshot!(folder.transcript(&[
        "count three.toml --by pieces",
        "count odd.toml --by holes",
        "count odd.toml --block [1,1]",
        "count calendar --block Jna,1",
        "count calendar --block 1,1",
        "count queens-8 --by holes",
        "count figures.toml",
        "hint soma-head-start",
        "hint stuck.toml",
        "hint stuck.toml --json",
        "hint done.toml",
        "hint odd.toml",
        "hint queens-8",
        "models --set hexiamonds",
        "models tetracubes --set tetracubes",
        "models --set pentominos",
        "generate challenge odd.toml",
        "generate challenge done.toml --count 2",
        "generate dissection --box 4x4x4 --pieces 1",
        "generate dissection --box 2x2x2 --pieces 8",
        "generate dissection --box 4x4x4 --pieces 4 --holes 0 --level 2",
        "generate dissection --box 6x6x1 --pieces 4 --level 2",
        "generate dissection --box 99x99x99 --pieces 4",
        "generate dissection --target parts.toml --pieces 2",
        "generate dissection --target ball-pyramid --pieces 4",
        "export odd.toml book.pdf",
        "export soma pieces.3mf --bed 30",
        "export soma soma.html --unsolved",
    ]));
}
