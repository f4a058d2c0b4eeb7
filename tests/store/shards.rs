//! Shards add up to the counts, are proved one by one, and are refused unless they belong together.

use super::{builtin, sample};
use crate::support::command::Folder;
use crate::support::random::Random;
use itertools::Itertools;
use tenfold::{
    Counts, Engine, Error, Monitor, Proved, Puzzle, Shard, ShardPlan, ShardResult, Simd, Solver, UpTo,
};

pub fn shards(count: usize) -> impl Iterator<Item = Shard> {
    (1..=count).map(move |index| Shard::new(index, count).unwrap())
}

pub fn merge(results: &[ShardResult]) -> Result<Counts, Error> {
    ShardResult::merge(results.iter().map(|result| (result.shard().to_string(), result.clone())))
}

pub fn prove(solver: &Solver, puzzle: &Puzzle, shard: Shard) -> (ShardResult, Vec<u8>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    (
        solver.prove_shard(puzzle, shard, UpTo::Symmetry, file.path()).unwrap(),
        std::fs::read(file.path()).unwrap(),
    )
}

pub fn check(puzzle: &Puzzle, proof: &[u8]) -> Option<ShardResult> {
    match Solver::new().check_proof(puzzle, proof).unwrap() {
        Ok(Proved::Shard(result)) => Some(result),
        _ => None,
    }
}

/// A plain run, a proving one and the checker must agree on every shard, or merging them all finds a conflict.
/// That holds with a plan and without.
fn assert_divides(puzzle: &Puzzle, engine: Engine, count: usize, name: &str) {
    let solver = Solver::new().engine(engine);
    let plan = solver.plan_shards(puzzle, count, UpTo::Symmetry).unwrap().to_bytes();
    let (planned, whole) =
        (solver.clone().plan(ShardPlan::read(&plan[..]).unwrap()), Solver::new().count(puzzle));
    let expected = whole.unwrap().complete();
    for solver in [solver, planned] {
        assert_eq!(merge(&every_result(puzzle, &solver, count, name)), expected, "{name}, {solver:?}");
    }
}

fn every_result(puzzle: &Puzzle, solver: &Solver, count: usize, name: &str) -> Vec<ShardResult> {
    let mut results = Vec::new();
    for shard in shards(count) {
        let solver = solver.clone().threads(shard.index());
        let (proved, proof) = prove(&solver, puzzle, shard);
        let checked = check(puzzle, &proof).unwrap_or_else(|| panic!("{name}, {solver:?}, {shard}"));
        assert!(checked.is_checked() && !proved.is_checked());
        results.extend([
            proved,
            checked,
            solver.simd(Simd::Scalar).count_shard(puzzle, shard, UpTo::Symmetry).unwrap(),
        ]);
    }
    results
}

#[test]
fn shards_of_every_kind_of_puzzle_give_the_three_counts() {
    let names =
        ["soma", "scott", "dominoes-4x4", "tetrominoes-twice", "soma-head-start", "islands", "jigsaw"];
    for name in names.into_iter().chain(["instant-insanity", "snake-pocket", "snake-crossing", "queens-8"]) {
        assert_divides(&builtin(name), Engine::Auto, 3, name);
        assert_divides(&builtin(name), Engine::Bits, 2, name);
    }
    let board = "box = [12, 12]\n[[piece]]\nshape = '##'\ncopies = 'any'".parse().unwrap();
    assert_divides(&board, Engine::Auto, 3, "dominoes");
}

#[test]
fn so_do_those_of_random_puzzles() {
    let mut random = Random(21);
    for (round, engine) in
        (0..80).zip([Engine::Auto, Engine::Bits, Engine::Sparse, Engine::Memo].into_iter().cycle())
    {
        let text = random.packing();
        assert_divides(&text.parse().unwrap(), engine, 1 + round % 3, &text);
        assert_divides(&random.cover(), engine, 2, &format!("cover {round}"));
    }
}

/// The sets of six, a row with a forced beginning, and a part on its own call for orbits, forced options and a product.
#[test]
fn so_do_those_of_matrices_that_call_for_every_step() {
    let names = |prefix: char, items: &[usize]| items.iter().map(|item| format!("{prefix}{item}")).join(" ");
    let matrix =
        |items: String, options: Vec<String>| format!("{items}\n{}\n", options.join("\n")).parse().unwrap();
    let triples = (0..15).combinations(3).map(|triple| names('a', &triple));
    let apart = triples.chain(["b0".into(), "b0".into()]).collect();
    assert_divides(&matrix(names('a', &(0..15).collect_vec()) + " b0", apart), Engine::Auto, 4, "triples");
    let squares = (0..330).map(|cell| names('a', &[cell]));
    let row = squares.chain((300..329).map(|cell| names('a', &[cell, cell + 1]))).collect();
    assert_divides(&matrix(names('a', &(0..330).collect_vec()), row), Engine::Bits, 4, "row");
}

/// In 3x4x5 the ways to break the symmetry lie at many depths, which must not skew their sizes.
#[test]
fn shards_are_balanced_and_repeat_little_work() {
    for (name, count) in [("pentominoes-6x10", 8), ("pentominoes-3x4x5", 16)] {
        let puzzle = builtin(name);
        let nodes = |shard: Shard| {
            let monitor = Monitor::default();
            let solver = Solver::new().threads(1).engine(Engine::Bits).monitor(&monitor);
            assert!(solver.count_shard(&puzzle, shard, UpTo::None).unwrap().stopped().is_none());
            monitor.nodes()
        };
        let (whole, parts) = (nodes(Shard::new(1, 1).unwrap()), shards(count).map(nodes).collect_vec());
        let (sum, largest) = (parts.iter().sum::<u64>(), parts.iter().max().unwrap());
        assert!(*largest < 2 * sum / count as u64 && sum < whole * 11 / 10, "{name}: {parts:?} for {whole}");
    }
}

/// These shards are long enough to cut a second time.
#[test]
fn finely_cut_shards_are_proved_and_add_up() {
    assert_divides(&builtin("pentominoes-3x4x5"), Engine::Bits, 2, "3x4x5");
}

#[test]
fn no_damaged_proof_of_a_shard_changes_the_merged_counts() {
    let (mut random, puzzle) = (Random(8), builtin("soma"));
    let proved = shards(2).map(|shard| prove(&Solver::new(), &puzzle, shard)).collect_vec();
    let expected = merge(&[proved[0].0.clone(), proved[1].0.clone()]);
    assert!(expected.is_ok());
    for _ in 0..300 {
        let mut damaged = proved[0].1.clone();
        let reach = if random.below(2) == 0 { 100 } else { damaged.len() };
        damaged[random.below(reach)] = random.below(9) as u8;
        if let Some(result) = check(&puzzle, &damaged) {
            let merged = merge(&[result, proved[1].0.clone()]);
            assert!(merged.is_err() || merged == expected);
        }
    }
}

#[test]
fn snakes_with_one_matrix_are_told_apart() {
    let model = Folder::with(&[]).run("models snake-pocket", "").stdout;
    let rule = |line: &&str| !line.starts_with("loops") && !line.starts_with("expect");
    let shard = |index: usize, loops: bool| {
        let puzzle = format!("loops = {loops}\n{}", model.lines().filter(rule).join("\n")).parse().unwrap();
        Solver::new().count_shard(&puzzle, Shard::new(index, 2).unwrap(), UpTo::None).unwrap()
    };
    assert!(merge(&[shard(1, false), shard(2, false)]).is_ok());
    assert!(merge(&[shard(1, false), shard(2, true)]).unwrap_err().message().contains("the puzzle differs"));
}

#[test]
fn stored_shards_of_version_1_still_merge() {
    let mut results =
        ShardResult::read(std::fs::File::open(sample("version-1/soma-1-and-2-of-3.json")).unwrap()).unwrap();
    results.extend(check(&builtin("soma"), &std::fs::read(sample("version-1/soma-3-of-3.proof")).unwrap()));
    let counts = merge(&results).unwrap();
    assert_eq!((counts.raw, counts.up_to_symmetry), (11520u32.into(), Some(240u32.into())));
}

#[test]
fn merge_names_every_shard_that_is_amiss() {
    let printed = |line: &str| Folder::with(&[]).run(line, "").stdout;
    let [one, two, three] = [1, 2, 3].map(|index| printed(&format!("count soma --shard {index}/3")));
    let files = [
        ("changed", one.replacen("\"sums\":[\"", "\"sums\":[\"1", 1)),
        ("cut", one[..100].to_owned()),
        ("later", one.replace("\"version\":2", "\"version\":4")),
        ("both", format!("\u{feff}{one}\r\n{two}")),
        ("one", one),
        ("two", two),
        ("three", three),
        ("empty", String::new()),
        ("count", printed("count soma --json")),
        ("stopped", printed("count soma --shard 3/3 --time-limit 0")),
        ("scott", printed("count scott --shard 3/3")),
        ("quarter", printed("count soma --shard 3/4")),
        ("raw", printed("count soma --shard 3/3 --up-to none")),
        ("plain", printed("count soma --shard 3/3 --no-symmetry")),
        ("ninth", printed("count soma --shard 3/9")),
    ];
    let files = files.iter().map(|(name, text)| (*name, text.as_str())).collect_vec();
    insta::assert_snapshot!(Folder::with(&files).transcript(&[
        "merge one two three",
        "merge three both one stopped --json",
        "merge both three --up-to rotation",
        "merge one three",
        "merge ninth",
        "merge one two empty",
        "merge one two stopped",
        "merge one two scott quarter raw plain",
        "merge changed two three",
        "merge cut two three",
        "merge later two three",
        "merge count",
        "merge nowhere",
        "count soma --shard 0/3",
        "count soma --shard 3",
        "count soma scott --shard 1/2",
        "count soma --shard 1/2 --engine dancing-links",
    ]));
}

#[test]
fn what_check_prints_of_a_shard_merges_into_a_checked_count() {
    let folder = Folder::with(&[]);
    let checked = |index| {
        assert_eq!(folder.run(&format!("count soma --shard {index}/2 --prove p"), "").code, Some(0));
        folder.run("check soma p --json", "").stdout
    };
    let merged = folder.run("merge - --up-to rotation --json", &[1, 2].map(checked).concat()).stdout;
    let expected =
        r#"{"status":"complete","up_to_rotation":"480","checked":["up_to_rotation"],"not_checked":[]}"#;
    assert_eq!(merged.trim(), expected);
}
