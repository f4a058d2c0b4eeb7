//! No command that learns a count ignores a wrong `expect`.

use crate::support::command::{Folder, Run};

/// It has 5 tilings, 4 up to rotation and 4 up to symmetry.
fn strip(expect: &str) -> Folder {
    let model = format!("box = [4, 2]\nexpect = {{ {expect} }}\n[[piece]]\ncopies = 4\nshape = '##'\n");
    Folder::with(&[("strip.toml", &model)])
}

fn runs(folder: &Folder) -> Vec<(&'static str, Run)> {
    let direct = [
        "count strip.toml",
        "count strip.toml --up-to rotation",
        "count strip.toml --prove whole.proof",
        "count strip.toml --up-to symmetry --prove other.proof",
        "count strip.toml --checkpoint saved",
        "check strip.toml whole.proof",
        "estimate strip.toml",
        "solve strip.toml --all --up-to none",
        "solve strip.toml --limit 9 --up-to none --checkpoint listing",
    ];
    let mut runs = Vec::from(direct.map(|line| (line, folder.run(line, ""))));
    let shards =
        |line: &dyn Fn(u8) -> String| [1, 2].map(|shard| folder.run(&line(shard), "").stdout).concat();
    let counted = shards(&|shard| format!("count strip.toml --shard {shard}/2 --prove {shard}.proof"));
    let checked = shards(&|shard| format!("check strip.toml {shard}.proof --json"));
    runs.push(("merge", folder.run("merge -", &counted)));
    runs.push(("merge of proofs", folder.run("merge - --up-to rotation", &checked)));
    runs
}

#[test]
fn a_right_expectation_passes() {
    for (line, run) in runs(&strip("raw = 5, up_to_rotation = 4, up_to_symmetry = 4")) {
        assert!(run.code == Some(0) && !run.stderr.contains("mismatch"), "{line}: {}", run.stderr);
    }
}

#[test]
fn a_wrong_expectation_fails_once_and_the_result_is_still_printed() {
    for (line, run) in runs(&strip("raw = 6")) {
        let told = run.stderr.matches("mismatch: `raw` is 5, but the model expects 6").count();
        assert_eq!((run.code, told, run.stdout.is_empty()), (Some(1), 1, false), "{line}: {}", run.stderr);
    }
}

#[test]
fn part_of_a_count_refutes_only_what_it_rules_out() {
    for (expect, line, mismatch) in [
        ("raw = 0", "solve strip.toml", Some("`raw` is at least 1")),
        ("raw = 0", "optimize strip.toml", Some("`raw` is at least 1")),
        ("raw = 3", "solve strip.toml --all", Some("`raw` is at least 4")),
        ("up_to_rotation = 2", "solve strip.toml --limit 3", Some("`up_to_rotation` is at least 3")),
        ("up_to_symmetry = 6", "count strip.toml --up-to none", Some("`up_to_symmetry` is at most 5")),
        ("up_to_rotation = 4", "solve strip.toml --limit 3", None),
        ("up_to_rotation = 4", "solve strip.toml --all --shard 1/2", None),
        ("up_to_rotation = 4", "count strip.toml --up-to none", None),
    ] {
        let run = strip(expect).run(line, "");
        assert_eq!(run.stderr.contains("mismatch"), mismatch.is_some(), "{line}: {}", run.stderr);
        assert!(
            mismatch.is_none_or(|words| run.code == Some(1) && run.stderr.contains(words)),
            "{}",
            run.stderr
        );
    }
    let matrix = Folder::with(&[("m.dlx", "| expect = { up_to_rotation = 1 }\na\na\na\n")]);
    for line in ["count m.dlx", "solve m.dlx --all"] {
        assert!(matrix.run(line, "").stderr.contains("`raw` is 2, but the model expects 1"), "{line}");
    }
}
