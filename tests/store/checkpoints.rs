//! Which checkpoints are refused, and which must open for ever.

use super::sample;
use crate::support::command::finish;
use crate::support::shell::Shell;
use itertools::Itertools;

const COMMANDS: [&str; 2] = ["count soma --engine sparse", "solve soma --all"];

#[track_caller]
fn assert_refused(shell: &Shell, command: &str, words: &str) {
    let before = (shell.read("saved"), shell.names());
    let run = shell.expect(2, &format!("tenfold {command} --checkpoint saved"));
    assert!(run.stdout.is_empty() && run.stderr.contains(words), "{command}: {}", run.stderr);
    assert!((shell.read("saved"), shell.names()) == before, "{command}");
}

fn stopped(command: &str) -> Shell {
    let shell = Shell::new();
    shell.expect(3, &format!("tenfold {command} --checkpoint saved --time-limit 0"));
    shell
}

#[test]
fn a_damaged_checkpoint_is_refused_and_left_untouched() {
    for command in COMMANDS {
        let shell = stopped(command);
        let good = shell.read("saved");
        let places = [0, 5, 19, 20, 30, 80, good.len() / 2, good.len() - 33, good.len() - 1];
        let flipped = places.map(|place| [&good[..place], &[good[place] ^ 1], &good[place + 1..]].concat());
        let cut = places.map(|place| good[..place].to_vec());
        for bytes in
            flipped.into_iter().chain(cut).chain([b"my notes\n".to_vec(), [&good[..], b"\n"].concat()])
        {
            shell.write("saved", bytes);
            assert_refused(&shell, command, "damaged");
        }
    }
}

#[test]
fn so_is_one_of_other_work() {
    let shell = stopped(COMMANDS[0]);
    assert_refused(&shell, "count scott", "another puzzle");
    assert_refused(&shell, "count soma --up-to none", "but this run is");
    assert_refused(&shell, "count soma --shard 1/2", "but this run is");
    assert_refused(&shell, "solve soma --all", "but this run is");

    let shell = stopped(COMMANDS[1]);
    assert_refused(&shell, "solve scott --all --output out", "another puzzle");
    for options in ["--all --json", "--limit 5", "--all --up-to none", "--all --shard 1/2"] {
        assert_refused(&shell, &format!("solve soma {options} --output out"), "but this run is");
    }
    assert_refused(&shell, "count soma", "but this run is");
    assert_refused(&shell, "solve soma --all --engine dancing-links", "cannot be resumed");
    assert_refused(&shell, "solve soma --all --output ./saved", "a file for each");
    assert_refused(&shell, "solve soma scott --all", "one puzzle");
}

#[test]
fn puzzles_that_share_a_matrix_do_not_share_a_checkpoint() {
    for command in ["count", "count --up-to none", "count --shard 1/2", "solve --all"] {
        let shell = Shell::new();
        shell.expect(0, "(echo 'loops = true'; tenfold models snake-crossing | grep -v ^expect) > loops");
        shell.expect(0, &format!("tenfold {command} loops --checkpoint saved"));
        assert_refused(&shell, &format!("{command} snake-crossing"), "the checkpoint is of");
    }
    let shell = Shell::new();
    ["a", "b"].iter().for_each(|name| shell.write(name, format!("box = [2, 1]\npieces = '{name}{name}'")));
    shell.expect(0, "tenfold solve a --all --checkpoint saved");
    assert_refused(&shell, "solve b --all", "another puzzle");
}

#[test]
fn one_in_use_is_refused_until_its_process_dies() {
    for command in ["count dominoes-14 --engine bits", "solve dominoes-14 --all"] {
        let shell = Shell::new();
        let mut child = shell
            .start_until_saved(&format!("exec tenfold {command} --checkpoint saved --checkpoint-every 1e6"));
        let refusal = std::panic::catch_unwind(|| assert_refused(&shell, command, "in use"));
        child.kill().unwrap();
        assert!(finish(child).code.is_none() && refusal.is_ok());
        shell.expect(3, &format!("tenfold {command} --checkpoint saved --time-limit 0"));
        assert!(shell.names().iter().all(|name| !name.starts_with('.')));
    }
}

#[test]
fn a_run_leaves_only_its_checkpoint_and_clears_away_an_old_draft() {
    for command in COMMANDS {
        let expected = Shell::new().names().into_iter().chain(["saved".into()]).sorted().collect_vec();
        let shell = stopped(command);
        assert_eq!(shell.names(), expected);
        shell.write(".saved.tenfold-draft", "tenfold check");
        shell.expect(0, &format!("tenfold {command} --checkpoint saved"));
        assert_eq!(shell.names(), expected);
    }
}

#[test]
fn stored_counts_still_resume() {
    let samples = [
        ("version-1/search", "triples-15", 1_401_400),
        ("version-1/sweep", "dominoes-8", 12_988_816),
        ("version-1/sum", "triples-15", 1_401_400),
        ("version-1/product", "pairs-twice", 10395 * 10395),
        ("version-2/search", "triples-15", 1_401_400),
        ("version-2/sweep", "dominoes-8", 12_988_816),
    ];
    for (kind, puzzle, raw) in samples {
        let shell = Shell::new();
        shell.write("saved", std::fs::read(sample(&format!("{kind}.checkpoint"))).unwrap());
        let printed = shell.expect(0, &format!("tenfold count {puzzle} --json --checkpoint saved")).stdout;
        assert!(printed.contains(&format!(r#""raw":"{raw}""#)), "{kind}: {printed}");
        assert_eq!(printed, shell.expect(0, &format!("tenfold count {puzzle} --json")).stdout);
    }
}

/// Without its factors the search would try the 2^40 free choices that come before the pigeons.
#[test]
fn so_does_a_weighted_search_from_its_checkpoint_or_its_plan() {
    let shell = Shell::new();
    for (name, stored) in [
        ("pigeons.dlx", "version-2/weighted.dlx"),
        ("saved", "version-2/weighted.checkpoint"),
        ("plan", "version-1/weighted.plan"),
    ] {
        shell.write(name, std::fs::read(sample(stored)).unwrap());
    }
    let count =
        "tenfold count pigeons.dlx --plan plan --no-memo --no-symmetry --no-reduction --time-limit 100";
    shell.expect(
        0,
        &format!("{count} --shard 1/2 --checkpoint saved > 1.json && {count} --shard 2/2 > 2.json"),
    );
    let merged = shell.expect(0, "tenfold merge 1.json 2.json --json").stdout;
    assert!(merged.contains(r#""raw":"1""#), "{merged}");
}

#[test]
fn so_does_a_stored_census_of_a_snake() {
    let shell = Shell::new();
    shell.write("saved", std::fs::read(sample("version-1/census.checkpoint")).unwrap());
    let printed = shell.expect(0, "tenfold count snake --checkpoint saved").stdout;
    assert_eq!(printed, shell.expect(0, "tenfold count snake").stdout);
}

#[test]
fn so_does_a_stored_listing() {
    for version in [1, 2] {
        let (shell, begun) =
            (Shell::new(), std::fs::read(sample(&format!("version-{version}/listing.jsonl"))).unwrap());
        shell
            .write("saved", std::fs::read(sample(&format!("version-{version}/listing.checkpoint"))).unwrap());
        shell.write("out", &begun);
        shell.expect(0, "tenfold solve scott --all --json --checkpoint saved --output out");
        let listed = String::from_utf8(shell.read("out")).unwrap();
        assert!(listed.as_bytes().starts_with(&begun) && listed.lines().all_unique());
        assert!(shell.expect(0, "tenfold check scott out").stdout.starts_with("valid: 130 solutions"));
    }
}
