//! Stored results of puzzles that share a matrix but not their symmetries, or that a mirror keeps only in part.

use super::sample;
use crate::support::shell::Shell;

/// No piece has a colour, so all three have the matrix of plain dominoes. Only their reflections differ.
const BOARDS: [(&str, [&str; 2], u32); 3] = [
    ("top", ["r----r", "------"], 159),
    ("left", ["r-----", "r-----"], 166),
    ("corner", ["r-----", "------"], 281),
];

/// The S has no twin, so only the tilings without it have mirror images among the tilings.
const SKEW: &str = "box = [4, 3]\nflip = false\npieces = 'trominoes'\ncopies = 'any'
[[piece]]\nshape = '''\n.##\n##.'''\ncopies = '0..3'\n[[piece]]\nname = 'unit'\nshape = '#'\ncopies = '0..2'";

fn shell() -> Shell {
    let shell = Shell::new();
    for (name, [first, last], _) in BOARDS {
        let colours = format!("{first}\n------\n------\n{last}");
        shell.write(
            name,
            format!("box = [6, 4]\npieces = 'dominoes'\ncopies = 'any'\ncolours = '''\n{colours}'''"),
        );
    }
    shell.write("skew", SKEW);
    shell
}

fn restore(shell: &Shell, stored: &str, name: &str) {
    shell.write(name, std::fs::read(sample(stored)).unwrap());
}

fn counted(shell: &Shell, arguments: &str) -> u32 {
    shell.expect(0, &format!("tenfold {arguments} --up-to symmetry")).stdout.trim().parse().unwrap()
}

#[test]
fn a_checkpoint_is_refused_for_a_puzzle_with_other_symmetries() {
    for command in
        ["count", "solve --all --json --up-to symmetry", "solve --all --json --up-to symmetry --time-limit 0"]
    {
        let shell = shell();
        shell.run(&format!("tenfold {command} top --checkpoint saved"));
        let before = shell.read("saved");
        for other in ["left", "corner"] {
            let run = shell.expect(2, &format!("tenfold {command} {other} --checkpoint saved"));
            assert!(run.stderr.contains("the checkpoint is of another puzzle"), "{command}: {}", run.stderr);
        }
        assert_eq!(shell.read("saved"), before);
    }
}

#[test]
fn so_are_its_shards_and_its_proof() {
    let shell = shell();
    shell.expect(0, "tenfold count top --shard 1/2 > 1 && tenfold count left --shard 2/2 > 2");
    assert!(shell.expect(2, "tenfold merge 1 2").stderr.contains("the puzzle's symmetries differ"));
    shell.expect(0, "tenfold count top --prove proof");
    assert!(shell.expect(1, "tenfold check left proof").stdout.contains("the proof is of another puzzle"));
}

#[test]
fn a_count_of_version_1_gives_the_counts_of_the_puzzle_that_resumes_it() {
    let shell = shell();
    for (name, _, classes) in BOARDS {
        restore(&shell, "version-1/top-count.checkpoint", "saved");
        assert_eq!(counted(&shell, &format!("count {name} --checkpoint saved")), classes, "{name}");
    }
}

#[test]
fn a_listing_of_version_1_resumes_only_under_its_own_symmetries() {
    let shell = shell();
    let resume = |name| format!("tenfold solve {name} --all --json --up-to symmetry --checkpoint saved");
    restore(&shell, "version-1/top-listing.checkpoint", "saved");
    for other in ["left", "corner"] {
        assert!(shell.expect(2, &resume(other)).stderr.contains("the checkpoint is of another puzzle"));
    }
    assert_eq!(shell.expect(0, &resume("top")).stdout.lines().count(), 159);
}

#[test]
fn a_finished_listing_of_version_1_must_have_the_puzzles_number_of_classes() {
    let shell = shell();
    restore(&shell, "version-1/top-listed.checkpoint", "saved");
    let resume = |name| format!("tenfold solve {name} --all --json --up-to symmetry --checkpoint saved");
    assert!(shell.expect(2, &resume("left")).stderr.contains("the checkpoint is of another puzzle"));
    assert!(shell.expect(0, &resume("top")).stderr.contains("complete already, with 159 written"));
}

#[test]
fn shards_of_both_versions_merge() {
    let shell = shell();
    restore(&shell, "version-1/top-1-of-2.checkpoint", "saved");
    restore(&shell, "version-1/top-2-of-2.json", "2");
    shell.expect(0, "tenfold count top --shard 1/2 --checkpoint saved > 1");
    assert_eq!(counted(&shell, "merge 1 2"), 159);
}

#[test]
fn mirror_images_are_one_class_although_an_unused_piece_has_no_twin() {
    let shell = shell();
    assert_eq!(counted(&shell, "count skew"), 32);
    let listing = "tenfold solve skew --all --json --up-to symmetry";
    assert_eq!(shell.expect(0, listing).stdout.lines().count(), 32);
    shell.expect(3, &format!("{listing} --checkpoint listing --time-limit 0 --output out"));
    shell.expect(0, &format!("{listing} --checkpoint listing --output out"));
    assert_eq!(shell.read("out"), shell.expect(0, listing).stdout.as_bytes());

    // Version 1 counted 38, as up to rotation.
    restore(&shell, "version-1/skew.checkpoint", "saved");
    assert_eq!(counted(&shell, "count skew --checkpoint saved"), 32);
    restore(&shell, "version-1/skew-shard.json", "shard");
    assert!(shell.expect(0, "tenfold merge shard").stderr.contains("run them again"));
    restore(&shell, "version-1/skew.proof", "proof");
    let proved = shell.expect(0, "tenfold check skew proof --json").stdout;
    assert!(proved.contains(r#""up_to_rotation":"38""#) && !proved.contains("up_to_symmetry"), "{proved}");
}

#[test]
fn stored_results_of_version_2_still_open() {
    let shell = shell();
    for name in ["skew.checkpoint", "skew.proof", "skew-shards.json", "top-listing.checkpoint"] {
        restore(&shell, &format!("version-2/{name}"), name);
    }
    assert_eq!(counted(&shell, "count skew --checkpoint skew.checkpoint"), 32);
    assert_eq!(counted(&shell, "merge skew-shards.json"), 32);
    assert!(
        shell.expect(0, "tenfold check skew skew.proof --json").stdout.contains(r#""up_to_symmetry":"32""#)
    );
    let listing = "tenfold solve top --all --json --up-to symmetry --checkpoint top-listing.checkpoint";
    assert_eq!(shell.expect(0, listing).stdout.lines().count(), 159);
}
