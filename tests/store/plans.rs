//! A plan is made once, and is refused by every run but its own. `shards.rs` has planned shards add up.

use super::shards::{check, merge, prove, shards};
use super::{builtin, sample};
use crate::support::command::Folder;
use crate::support::random::Random;
use itertools::Itertools;
use sha2::{Digest, Sha256};
use tenfold::{Engine, Monitor, Puzzle, Shard, ShardPlan, Solver, UpTo};

fn soma_plan() -> Vec<u8> {
    Solver::new().plan_shards(&builtin("soma"), 3, UpTo::Symmetry).unwrap().to_bytes()
}

fn with_new_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 32);
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

/// Alone, so many shards could afford neither a reduction nor a choice of how to break the symmetry.
#[test]
fn planned_shards_search_little_more_than_one_run() {
    let (puzzle, count) = (builtin("pentominoes-3x4x5"), 32);
    let (whole, parts) = (Monitor::default(), Monitor::default());
    let solver = Solver::new().threads(1);
    let expected = solver.clone().monitor(&whole).count_as_far_as(&puzzle, UpTo::None).unwrap().complete();
    let plan = solver.plan_shards(&puzzle, count, UpTo::None).unwrap();
    assert_eq!(plan.busy_shards(), count);
    let solver = solver.plan(plan).monitor(&parts);
    let results = shards(count).map(|shard| solver.count_shard(&puzzle, shard, UpTo::None).unwrap());
    assert_eq!(merge(&results.collect_vec()), expected);
    assert!(parts.nodes() * 100 < whole.nodes() * 115, "{} for {}", parts.nodes(), whole.nodes());
}

#[test]
fn a_plan_does_not_depend_on_threads_or_memory() {
    let other = Solver::new().threads(3).memory(1 << 26).simd(tenfold::Simd::Scalar);
    assert_eq!(other.plan_shards(&builtin("soma"), 3, UpTo::Symmetry).unwrap().to_bytes(), soma_plan());
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let (mut random, plan) = (Random(5), soma_plan());
    for place in 0..plan.len() {
        let mut changed = plan.clone();
        changed[place] ^= 1 << random.below(8);
        assert!(
            ShardPlan::read(&changed[..]).is_err() && ShardPlan::read(&plan[..place]).is_err(),
            "{place}"
        );
    }
    let later = with_new_checksum([b"tenfold plan 2", &plan[14..]].concat());
    assert!(ShardPlan::read(&later[..]).unwrap_err().remedy().contains("later Tenfold"));
}

/// Only a change with a new checksum gets this far.
#[test]
fn no_changed_plan_gives_a_wrong_checked_count() {
    let (mut random, plan, soma) = (Random(6), soma_plan(), builtin("soma"));
    let (solver, mut refused) = (Solver::new().threads(1), 0);
    let expected = solver.count(&soma).unwrap().complete();
    for _ in 0..60 {
        let mut changed = plan.clone();
        changed[random.below(plan.len())] = random.below(128) as u8;
        let counts = ShardPlan::read(&with_new_checksum(changed)[..]).ok().and_then(|plan| {
            let (solver, mut proof) = (solver.clone().plan(plan), Vec::new());
            let checked = shards(3).map(|shard| {
                solver
                    .prove_shard(&soma, shard, UpTo::Symmetry, tenfold::ProofTarget::Memory(&mut proof))
                    .ok()?;
                check(&soma, &proof)
            });
            merge(&checked.collect::<Option<Vec<_>>>()?).ok()
        });
        refused += usize::from(counts.is_none());
        assert!(counts.is_none_or(|counts| Ok(counts) == expected));
    }
    assert!(refused > 30, "only {refused} were refused");
}

/// Between them they have every kind of division.
#[test]
fn stored_plans_of_version_1_still_count_and_prove() {
    let names = |items: Vec<usize>| items.iter().map(|item| format!("a{item}")).join(" ");
    let triples = (0..15).combinations(3).map(names).join("\n");
    let triples: Puzzle = format!("{} b\n{triples}\nb\nb\n", names((0..15).collect())).parse().unwrap();
    for (name, puzzle, raw) in [("soma", builtin("soma"), 11_520u32), ("triples", triples, 2_802_800)] {
        let file = std::fs::File::open(sample(&format!("version-1/{name}.plan"))).unwrap();
        let solver = Solver::new().memo(false).plan(ShardPlan::read(file).unwrap());
        let results = shards(3).flat_map(|shard| {
            let checked = check(&puzzle, &prove(&solver, &puzzle, shard).1).unwrap();
            [checked, solver.count_shard(&puzzle, shard, UpTo::Symmetry).unwrap()]
        });
        assert_eq!(merge(&results.collect_vec()).unwrap().raw, raw.into(), "{name}");
    }
}

#[test]
fn a_checkpoint_stays_with_the_plan_that_it_began_with() {
    let (folder, puzzle) = (tempfile::tempdir().unwrap(), builtin("pentominoes-6x10"));
    let (alone, shard) = (Solver::new().threads(1), Shard::new(1, 16).unwrap());
    let planned = alone.clone().plan(alone.plan_shards(&puzzle, 16, UpTo::None).unwrap());
    let run = |solver: &Solver, file: &str| {
        solver.clone().checkpoint(folder.path().join(file)).count_shard(&puzzle, shard, UpTo::None)
    };
    let expected = planned.count_shard(&puzzle, shard, UpTo::None);
    let interrupted = planned.clone().time_limit(std::time::Duration::ZERO);
    assert!(run(&interrupted, "planned").unwrap().stopped().is_some());
    assert_eq!([run(&planned, "planned"), run(&alone, "planned")], [expected.clone(), expected]);

    assert!(run(&alone.engine(Engine::Bits), "alone").is_ok());
    assert!(run(&planned, "alone").unwrap_err().message().contains("not begun with this plan"));
}

#[test]
fn the_commands_say_what_is_wrong_with_a_plan() {
    let board = "box = [12, 12]\n[[piece]]\nshape = '##'\ncopies = 'any'";
    let folder = Folder::with(&[("board.toml", board), ("cut", "tenfold plan 1\n--up-to")]);
    insta::assert_snapshot!(folder.transcript(&[
        "plan soma plan --shards 3",
        "plan soma plan --shards 3 --json",
        "plan board.toml whole --shards 3",
        "plan soma board.toml --shards 3",
        "plan board.toml board.toml --shards 3",
        "plan soma plan --shards 0",
        "plan soma plan --shards 4 --engine dancing-links",
        "plan soma plan --shards 4 --time-limit 0 --json",
        "count scott --shard 1/3 --plan plan",
        "count soma --shard 1/4 --plan plan",
        "count soma --shard 1/3 --plan plan --up-to none",
        "count soma --shard 1/3 --plan plan --engine bits --no-symmetry",
        "count soma --shard 1/3 --plan plan --apart",
        "count soma --shard 1/3 --plan cut",
        "count soma --shard 1/3 --plan board.toml",
        "count soma --shard 1/3 --plan nowhere",
        "count soma --plan plan",
    ]));
}

#[test]
fn shards_of_different_plans_do_not_merge() {
    let folder = Folder::with(&[]);
    let shard = |index: usize, options: &str| {
        assert_eq!(folder.run(&format!("plan soma plan --shards 2 {options}"), "").code, Some(0));
        folder.run(&format!("count soma --shard {index}/2 --plan plan {options}"), "").stdout
    };
    let merged = |other: &str| folder.run("merge - --up-to rotation", &(shard(1, "") + &shard(2, other)));
    assert_eq!(merged("").stdout, "480\n");
    assert!(merged("--no-symmetry").stderr.contains("split in another way"));
}
