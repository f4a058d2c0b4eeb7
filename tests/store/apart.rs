//! Shards, checkpoints and proofs of what comes apart.

use super::sample;
use crate::support::shell::Shell;
use itertools::Itertools;

const LEVELS: &str = r#""assemblies":"944","solutions":"349","levels":{"4":"1","3":"7","2":"18","1":"323"}"#;

fn with(samples: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    samples.iter().for_each(|(name, stored)| shell.write(name, std::fs::read(sample(stored)).unwrap()));
    shell
}

#[test]
fn shards_merge_to_the_levels_of_one_run() {
    for (model, shards) in [("open-box", 5), ("soma", 3), ("prisms", 7)] {
        let shell = Shell::new();
        let levels = |script: &str| {
            let found: serde_json::Value = serde_json::from_str(&shell.expect(0, script).stdout).unwrap();
            ["assemblies", "solutions", "levels", "level"].map(|key| found[key].to_string())
        };
        let each =
            format!("for i in $(seq {shards}); do tenfold apart {model} --shard $i/{shards} --json; done");
        let merged = levels(&format!("{each} | tenfold merge - --json | tee merged"));
        assert_eq!(merged, levels(&format!("tenfold apart {model} --json")));
        assert!(shell.expect(0, &format!("tenfold check {model} merged")).stdout.contains("the moves"));
    }
}

#[test]
fn shards_of_other_questions_do_not_mix() {
    let shell = Shell::new();
    shell.expect(0, "tenfold apart open-box --shard 1/2 --json > levels");
    for other in ["count open-box", "count open-box --apart"] {
        shell.expect(0, &format!("tenfold {other} --shard 2/2 --json > other"));
        shell.expect(2, "tenfold merge levels other");
    }
    let merged =
        shell.expect(0, "tenfold count open-box --apart --shard 1/2 --json | tenfold merge - other --json");
    assert!(merged.stdout.contains(r#""raw":"349""#), "{}", merged.stdout);
}

#[test]
fn a_run_that_is_stopped_again_and_again_ends_as_one_run_does() {
    for command in ["apart open-box --json", "count open-box --apart --json"] {
        let shell = Shell::new();
        let runs = (0..).map(|turn| {
            shell.run(&format!(
                "tenfold {command} --checkpoint saved --time-limit {}",
                f64::from(turn) / 200.0
            ))
        });
        let last = runs.into_iter().find(|run| run.code != Some(3)).unwrap();
        assert_eq!(last.stdout, shell.expect(0, &format!("tenfold {command}")).stdout);
        shell.expect(2, "tenfold count open-box --checkpoint saved");
    }
}

#[test]
fn stored_work_still_opens() {
    let shell = with(&[
        ("saved", "version-2/apart.checkpoint"),
        ("proof", "version-2/apart.proof"),
        ("shards", "version-3/apart-shards.json"),
    ]);
    for command in ["apart open-box --checkpoint saved", "check open-box proof", "merge shards"] {
        let printed = shell.expect(0, &format!("tenfold {command} --json")).stdout;
        assert!(printed.contains(LEVELS), "{command}: {printed}");
    }
    let shell =
        with(&[("saved", "version-2/apart-listing.checkpoint"), ("out", "version-2/apart-listing.jsonl")]);
    shell.expect(0, "tenfold solve open-box --apart --all --json --checkpoint saved --output out");
    assert!(String::from_utf8(shell.read("out")).unwrap().lines().all_unique());
    assert!(shell.expect(0, "tenfold check open-box out").stdout.starts_with("valid: 349 solutions"));
}
