//! False proofs of counts, written byte by byte, and the words with which each is refused.

use std::time::Duration;
use tenfold::{Model, Proved, Puzzle, Solver, UpTo};

const SEARCH: u8 = 0;
const CASES: u8 = 1;
const ORBITS: u8 = 2;
const PARTS: u8 = 3;
const SWEEP: u8 = 4;
const REMAINDER: u8 = 5;

/// A body begins with this if it has the raw count alone.
const RAW: &[u8] = &[0];
/// The search of a node that is a solution and has no live option.
const SOLVED: &[u8] = &[SEARCH, 0];

/// Its solutions are options 0 and 1, and options 2 and 3.
const SQUARE: &str = "a b c d\na b\nc d\na c\nb d\n";
/// Each of its three options is a solution.
const TRIPLE: &str = "a\na\na\na\n";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// A body behind the header, kind and fingerprint of a true proof.
fn forged(puzzle: &Puzzle, body: &[&[u8]]) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    Solver::new().prove_count(puzzle, UpTo::None, file.path()).unwrap().complete().unwrap();
    [&std::fs::read(file.path()).unwrap()[.."tenfold proof 1\n".len() + 1 + 32], &body.concat()].concat()
}

#[track_caller]
fn assert_counts(puzzle: &Puzzle, body: &[&[u8]], raw: u32) {
    let verdict = Solver::new().check_proof(puzzle, &forged(puzzle, body)[..]).unwrap();
    assert!(matches!(&verdict, Ok(Proved::Counts(counts)) if counts.raw == raw.into()), "{verdict:?}");
}

#[track_caller]
fn assert_refused(puzzle: &Puzzle, body: &[&[u8]], words: &str) {
    let flaw = Solver::new().check_proof(puzzle, &forged(puzzle, body)[..]).unwrap().unwrap_err();
    assert!(flaw.to_string().contains(words), "{flaw}");
}

#[track_caller]
fn assert_stopped(solver: Solver, puzzle: &Puzzle, body: &[&[u8]], words: &str) {
    let error = solver.check_proof(puzzle, &forged(puzzle, body)[..]).unwrap_err();
    assert!(error.to_string().contains(words), "{error}");
}

/// A symmetry that is not the puzzle's own: a 0, and then each image as its distance from the last.
fn images(options: impl IntoIterator<Item = i8>) -> Vec<u8> {
    let distances =
        options.into_iter().scan(0, |last, option| Some(option - std::mem::replace(last, option)));
    [0].into_iter().chain(distances.map(|distance| ((distance << 1) ^ (distance >> 7)) as u8)).collect()
}

fn sweep(order: impl IntoIterator<Item = i8>) -> Vec<u8> {
    [&[SWEEP], &images(order)[1..]].concat()
}

#[test]
fn a_false_automorphism() {
    let (square, rest) = (puzzle(SQUARE), &[1, 0, 0, 1, 0, SEARCH, 3, 0, 1, 2]);
    assert_counts(&square, &[RAW, &[ORBITS, 1], &images([2, 3, 0, 1]), rest], 2);
    for false_images in [[2, 1, 0, 3], [2, 3, 2, 3]] {
        assert_refused(&square, &[RAW, &[ORBITS, 1], &images(false_images), rest], "changes the problem");
    }
    assert_refused(&square, &[RAW, &[ORBITS, 1], &images([2, 3, 0, 4]), rest], "there is no option 4");
}

#[test]
fn an_automorphism_that_ignores_colours_or_bounds() {
    let colours = puzzle("a b | s\na s:x\na s:y\nb s:x\n");
    assert_refused(&colours, &[RAW, &[ORBITS, 1], &images([1, 0, 2])], "changes the problem");
    let bounds = puzzle("a 0:1|b\na\nb\n");
    assert_refused(&bounds, &[RAW, &[ORBITS, 1], &images([1, 0])], "changes the problem");
}

#[test]
fn a_symmetry_that_moves_a_taken_option() {
    // With both pieces placed, no live option and no constraint is left to tell.
    let pair = puzzle("box = [2, 1]\n[[piece]]\nname = 'A'\nshape = '#'\n[[piece]]\nname = 'B'\nshape = '#'");
    let both_placed = &[CASES, 1, 0, CASES, 1, 3];
    assert_refused(&pair, &[RAW, both_placed, &[ORBITS, 1, 1]], "changes the problem");
}

#[test]
fn a_class_that_is_counted_twice_or_is_missing() {
    let (triple, start) = (puzzle(TRIPLE), &[ORBITS, 0, 1, 0]);
    let [first, second, third] = [0, 1, 2].map(|option| [&[0, 1, option], SOLVED].concat());
    assert_counts(&triple, &[RAW, start, &first, &second, &third, &[1, 3]], 3);
    assert_refused(&triple, &[RAW, start, &first, &second, &first, &third, &[1, 4]], "counted already");
    // The checker reads on for the third class.
    assert_refused(&triple, &[RAW, start, &first, &second, &[1, 2]], "the proof breaks off");
}

#[test]
fn a_pool_of_unequal_classes() {
    let pool = &[1, 0, 1, 2, 0, 2, SEARCH, 1, 0, 0, 1, 4];
    assert_refused(&puzzle(TRIPLE), &[RAW, &[ORBITS, 1], &images([1, 0, 2]), pool], "differ in size");
}

#[test]
fn a_false_seen() {
    let board = puzzle("box = [2, 2]\n[[piece]]\nshape = '##'\ncopies = 'any'");
    // The half turn fixes both solutions. The two quarter turns, which come next, fix neither.
    let start = [&[1], &sweep(0..4)[..], &[0], &sweep(0..2)].concat();
    assert_counts(&board, &[&start, &[0, SWEEP], &[2], &[1, 2, 1, 1]], 2);
    assert_refused(&board, &[&start, &[1], &[1], &[1, 2, 1, 2]], "is called seen, but is unlike that one");
    assert_refused(&board, &[&start, &[2]], "the number of a symmetry is 2, but must be below 2");
}

#[test]
fn a_false_solution_dead_end_or_total() {
    let (square, search) = (puzzle(SQUARE), &[SEARCH, 1, 3, 0, 2, 0]);
    assert_counts(&square, &[RAW, search, &[1, 2]], 2);
    assert_refused(&square, &[RAW, search, &[1, 3]], "the steps give the count raw as 2");
    assert_refused(&square, &[RAW, search, &[1, 2], &[0]], "more follows the end");
    assert_refused(&square, &[RAW, &[SEARCH, 1, 0, 0], &[1, 2]], "leaves an item short");
    // A covered item has no live option, but is no dead end.
    assert_refused(&square, &[RAW, &[SEARCH, 1, 1, 1], &[1, 0]], "item 0, which needs no option");
    // Nor is one whose children are left out: the count is read as the first of them.
    assert_refused(&square, &[RAW, &[SEARCH, 1], &[1, 0]], "item 0, which needs no option");
}

#[test]
fn a_false_remainder() {
    assert_counts(&puzzle("a b c\na b\nb c\na c\n"), &[RAW, &[REMAINDER, 2, 3, 0, 1, 2], &[1, 0]], 0);
    for modulus in 0..4 {
        let step = &[REMAINDER, modulus, 4, 0, 1, 2, 3];
        assert_refused(&puzzle(SQUARE), &[RAW, step, &[1, 0]], "do not rule out a solution");
    }
    let slack = puzzle("a 1:2|b c\na b\nb c\n");
    assert_refused(&slack, &[RAW, &[REMAINDER, 2, 3, 0, 1, 2], &[1, 0]], "need an exact number");
}

#[test]
fn a_sweep_that_omits_an_option() {
    assert_counts(&puzzle(SQUARE), &[RAW, &sweep([3, 0, 2, 1]), &[1, 2]], 2);
    assert_refused(&puzzle(SQUARE), &[RAW, &sweep([3, 0, 2, 2]), &[1, 1]], "each live option once");
}

#[test]
fn a_part_that_is_named_twice() {
    let (apart, first) = (puzzle("a b\na\na\nb\n"), &[0, SEARCH, 1, 0, 0]);
    assert_counts(&apart, &[RAW, &[PARTS], first, &[1, SEARCH, 1, 0], &[1, 2]], 2);
    assert_refused(&apart, &[RAW, &[PARTS], first, first, &[1, 4]], "item 0 begins no new part");
    let linked = puzzle("a b | s\na s\nb s\n");
    assert_refused(&linked, &[RAW, &[PARTS, 0, SWEEP, 0, 2], &[1, 1]], "the count raw as 0");
}

#[test]
fn a_step_that_hides_solutions_which_must_be_listed() {
    let snake = Model::builtin("snake-pocket").unwrap().puzzle;
    let steps: [(&[u8], _); 3] = [
        (&[SWEEP], "a sweep"),
        (&[PARTS], "a product"),
        (&[ORBITS, 1, 0], "a symmetry that is not the puzzle's"),
    ];
    for (step, name) in steps {
        assert_refused(&snake, &[RAW, step], &format!("{name} is used where the solutions must be listed"));
    }
}

#[test]
fn steps_that_lie_too_deep() {
    let single = puzzle("a\na\n");
    for wrapper in [&[CASES, 0][..], &[ORBITS, 0, 0, 0, 0], &[PARTS, 0]] {
        assert_counts(&single, &[RAW, &wrapper.repeat(255), &[SEARCH, 1, 0], &[1, 1]], 1);
        assert_refused(&single, &[RAW, &wrapper.repeat(256), &[SEARCH, 1, 0], &[1, 1]], "more than 256 deep");
    }
}

/// So many items, and for each an option in the first half of the matrix and one in the second.
fn coins(count: u8) -> Puzzle {
    let names: Vec<_> = (0..count).map(|coin| format!("coin{coin}")).collect();
    puzzle(&format!("{}\n{1}\n{1}\n", names.join(" "), names.join("\n")))
}

#[test]
fn states_ways_or_symmetries_that_outgrow_the_memory() {
    let (coins, items) = (coins(40), Vec::from_iter(0..40));
    let ways = [&[ORBITS, 0, 40], &items[..]].concat();
    let symmetries = [&[ORBITS, 0xff, 0x7f], &images(0..80).repeat(0x3fff)[..]].concat();
    for step in [sweep(0..80), ways, symmetries] {
        assert_stopped(Solver::new().memory(1 << 20), &coins, &[RAW, &step], "memory");
    }
}

#[test]
fn a_few_nodes_of_a_large_matrix_heed_the_time_limit() {
    let tall = puzzle(&"a\n".repeat(5001));
    let search = [&[SEARCH, 1][..], &[0; 5000]].concat();
    assert_stopped(Solver::new().time_limit(Duration::ZERO), &tall, &[RAW, &search], "time");
}
