//! What a saved listing does with each kind of output, and listings in shards.

use super::builtin;
use crate::support::shell::Shell;
use itertools::Itertools;
use tenfold::{Shard, Solver, UpTo};

const LINE: &str = "tenfold solve soma --all --checkpoint saved";

/// A listing that has stopped after a few solutions in `out`, and the whole of it.
fn begun() -> (Shell, Vec<u8>) {
    let shell = Shell::new();
    (0..3).for_each(|_| drop(shell.expect(3, &format!("{LINE} --time-limit 0 >> out"))));
    assert!(!shell.read("out").is_empty());
    let whole = shell.expect(0, "tenfold solve soma --all").stdout.into_bytes();
    (shell, whole)
}

#[test]
fn one_run_writes_the_same_with_a_checkpoint() {
    let shell = Shell::new();
    shell.write(
        "sudoku",
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8....\n",
    );
    shell.write("none", "box = [3, 1]\npieces = 'aa'");
    let commands = [
        "soma",
        "soma --up-to none",
        "soma --limit 2",
        "soma --limit 999",
        "sudoku",
        "sudoku --all --json",
        "none --all",
        "stack-30 --all",
        "soma --all --shard 1/1",
    ];
    for command in commands {
        let plain = shell.run(&format!("tenfold solve {command}"));
        let saved = shell.run(&format!("rm -f saved; tenfold solve {command} --checkpoint saved"));
        assert!(plain.code < Some(2), "{}", plain.stderr);
        assert_eq!((plain.code, plain.stdout, plain.stderr), (saved.code, saved.stdout, saved.stderr));
    }
}

#[test]
fn an_emptied_or_removed_file_starts_afresh() {
    for again in [format!("{LINE} > out"), format!("rm out; {LINE} --output out")] {
        let (shell, whole) = begun();
        for _ in ["stopped", "complete"] {
            assert!(shell.expect(0, &again).stderr.contains("starts afresh"));
            assert_eq!(shell.read("out"), whole);
        }
    }
}

#[test]
fn a_new_file_or_a_pipe_gets_exactly_the_rest() {
    let (shell, whole) = begun();
    shell.expect(3, &format!("{LINE} --time-limit 0 > second"));
    let piped = shell.expect(3, &format!("{LINE} --time-limit 0"));
    assert!(piped.stderr.contains("goes on after") && !piped.stdout.is_empty());
    shell.expect(0, &format!("{LINE} --output last"));
    assert_eq!(
        [shell.read("out"), shell.read("second"), piped.stdout.into(), shell.read("last")].concat(),
        whole
    );
}

#[test]
fn after_a_failure_they_are_warned_of_repeats() {
    let (shell, whole) = begun();
    let kept = shell.read("out");
    shell.expect(2, &format!("trap '' XFSZ; ulimit -f 20; {LINE} --checkpoint-every 1e6 >> out"));
    let piped = shell.expect(0, LINE);
    assert!(piped.stderr.contains("may repeat"));
    assert_eq!([kept, piped.stdout.into()].concat(), whole);
}

#[test]
fn a_file_may_be_renamed_be_ahead_of_its_checkpoint_or_end_in_zeros() {
    for (ahead, zeros) in [(0, 0), (1, 0), (1000, 0), (usize::MAX / 2, 0), (0, 1), (1000, 1 << 17)] {
        let (shell, whole) = begun();
        let length = (shell.read("out").len() + ahead).min(whole.len());
        shell.write("moved", [&whole[..length], &vec![0; zeros]].concat());
        assert_eq!(shell.expect(0, &format!("{LINE} >> moved")).stderr, "");
        assert!(shell.read("moved") == whole, "{ahead}, {zeros}");
    }
}

#[test]
fn a_changed_file_is_refused_and_nothing_is_cut() {
    let (shell, whole) = begun();
    let good = shell.read("out");
    let changed = [
        good[..good.len() - 1].to_vec(),
        good.to_ascii_uppercase(),
        b"my notes\n".repeat(1000),
        [&good[..], b"my notes\n"].concat(),
        [&good[..], b"\0\0my notes\n"].concat(),
        [&whole[..2000], b"my notes\n"].concat(),
    ];
    for (bytes, output) in changed.iter().cartesian_product([">> out", "--output out"]) {
        shell.write("out", bytes);
        shell.expect(2, &format!("{LINE} --checkpoint-every 1e6 {output}"));
        assert_eq!(&shell.read("out"), bytes);
    }
    shell.write("out", good);
    shell.expect(0, &format!("{LINE} >> out"));
    assert_eq!(shell.read("out"), whole);
}

#[test]
fn what_a_file_held_before_stays() {
    let (shell, whole) = begun();
    shell.expect(2, &format!("rm saved; echo title > out; {LINE} --output out"));
    shell.expect(3, &format!("{LINE} --time-limit 0 >> out"));
    shell.expect(0, &format!("{LINE} >> out"));
    assert_eq!(shell.read("out"), [b"title\n", &whole[..]].concat());
}

#[test]
fn a_complete_listing_is_not_written_again() {
    let (shell, whole) = begun();
    shell.expect(0, &format!("{LINE} >> out"));
    for output in [">> out", "--output out", ""] {
        let again = shell.expect(0, &format!("{LINE} {output}"));
        assert!(again.stdout.is_empty() && again.stderr.contains("complete already, with 480"));
        assert_eq!(shell.read("out"), whole);
    }
}

#[test]
fn shards_together_list_as_many_different_solutions_as_there_are_classes() {
    let names = ["soma", "dominoes-4x4", "islands", "instant-insanity", "snake-crossing", "queens-8"];
    let classes = [UpTo::None, UpTo::Rotation, UpTo::Symmetry];
    for (name, up_to, symmetry) in itertools::iproduct!(names, classes, [true, false]) {
        let (puzzle, solver) = (builtin(name), Solver::new().symmetry(symmetry));
        let list = |index| {
            solver.clone().threads(index).solutions_of_shard(&puzzle, Shard::new(index, 3).unwrap(), up_to)
        };
        let listed = (1..=3)
            .flat_map(|index| list(index).unwrap())
            .map(|answer| answer.unwrap().to_json())
            .collect_vec();
        assert!(listed.iter().all_unique(), "{name}, {up_to:?}");
        assert_eq!(
            solver.count_up_to(&puzzle, up_to).unwrap().complete(),
            Ok(listed.len().into()),
            "{name}, {up_to:?}"
        );
    }
}

#[test]
fn an_empty_shard_does_not_speak_for_the_puzzle() {
    let run = Shell::new().expect(1, "tenfold solve dominoes-4x4 --all --shard 99/99");
    assert_eq!((&*run.stdout, &*run.stderr), ("", "this shard has no solution\n"));
}
