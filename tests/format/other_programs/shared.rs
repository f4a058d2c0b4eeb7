//! Other people's files, and the counts that their programs give.

use std::path::{Path, PathBuf};
use tenfold::{Model, Models, Solver, UpTo};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name)
}

/// Each line is a file and the counts of its puzzles, with `-` for one that is not known.
fn compare(folder: &str, extension: &str, table: &str) {
    for line in table.lines() {
        let mut words = line.split_whitespace();
        let name = words.next().unwrap();
        let models: Vec<_> = Models::read(path(&format!("{folder}/{name}.{extension}"))).unwrap().collect();
        assert_eq!(models.len(), words.clone().count(), "{name}");
        for (model, expected) in models.into_iter().zip(words) {
            let found = super::counts(&model.unwrap());
            let agree = found.split('/').zip(expected.split('/')).all(|(a, b)| b == "-" || a == b);
            assert!(agree, "{name}: {found}, not {expected}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn burrtools() {
    let table = "AlPackino -/1/1
        CubeInCage -/96/96
        DraculasDentalDesaster -/84/84
        PelikanBurr -/12/12
        SolidSixPieceBurrs -/1063/588
        DemoMirrorParadox -/2/1 -/2/1
        DemoPieceGenerator -/1760/928
        Prisgon -/-/1 -/-/1
        Bermuda -/-/1
        own-range-maxholes 3/2/2
        own-range-nomaxholes 8/5/5
        own-soma 11520/480/240
        own-diabolical 624/26/13
        own-pentominoes-10x6 9356/2339/2339
        own-pentominoes-2x3x10 96/24/12
        own-slothouber-holes 8/1/1
        own-dominoes-4x4-plain-xml 36/9/9
        own-dominoes-2x3-count3 3/2/2
        own-dominoes-2x3-three-entries 18/6/6
        own-fixed-maxholes-ignored 4/2/2";
    compare("xmpuzzle", "xmpuzzle", table);
}

#[test]
#[ignore = "needs ../shared"]
fn polycube() {
    let table = "own-soma 11520/480
        own-pentominoes-10x6 9356
        own-pentominoes-8x8-hole 520
        own-slothouber-graatsma 8/1
        own-layout-two-puzzles 11520 1";
    compare("polycube", "txt", table);
}

#[test]
#[ignore = "needs ../shared"]
fn polycube_at_length() {
    let table = "own-pentominoes-5x4x3 31520/7880
        own-onesided-30x3 -/-/46
        own-bedlam -/19186
        own-tetris-cube -/9839";
    compare("polycube", "txt", table);
}

#[test]
#[ignore = "needs ../shared"]
fn soma_figures() {
    let table = std::fs::read_to_string(path("soma-yass/EXPECTED.tsv")).unwrap();
    let table = table.split_once('\n').unwrap().1.replace(".soma\t", " ").replace('\t', "/");
    assert_eq!(table.lines().count(), 110);
    compare("soma-yass", "soma", &table);
    compare("soma-yass", "soma", "good_t_cube 480\nbad_t_face_cube 0");
}

#[test]
#[ignore = "needs ../shared"]
fn sudoku_and_regions() {
    let read = |name| -> Vec<Model> { Models::read(path(name)).unwrap().map(Result::unwrap).collect() };
    let lines = read("sudoku/tdoku-test_puzzles.txt");
    assert_eq!(lines.len(), 43);
    for model in lines {
        assert_eq!(super::counts(&model), model.expect.count(UpTo::None).unwrap().to_string());
    }
    compare("sudoku", "txt", &format!("sudoku-exchange-diabolical-first12{}", " 1".repeat(12)));
    let fits = |model: &Model| Solver::new().solve_one(&model.puzzle).unwrap().is_some();
    let verdicts: Vec<_> = read("aoc/own-2025-day12-format.txt").iter().map(fits).collect();
    assert_eq!(verdicts, [true, false, false, true]);
}
