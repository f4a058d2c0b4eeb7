//! Searches whose items have weights.

use super::proofs::{replay, written};
use super::samples::{Recipe, solutions_by_backtracking};
use crate::model::{Cover, ErrorKind, Limit, ProofWriter, Rule};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::prove::{self, Names, Tracer};
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::cover::task::{Search, Task};
use crate::solve::{Engine, Random, Settings};
use itertools::{Itertools, iproduct};
use std::io::Cursor;
use std::sync::Arc;

#[test]
fn any_factors_give_the_count_of_brute_force_and_one_tree_in_every_engine() {
    let (mut random, mut changed) = (Random::new(11), 0);
    let tiny = (0..200).map(|seed| Recipe::tiny(seed).cover(seed));
    for cover in tiny.chain((0..8).map(|seed| Recipe::wide(seed).cover(seed))) {
        let plain = Arc::new(Problem::new(&cover));
        let factors = cover.items().iter().map(|_| [1, 2, 3, 16, u16::MAX][random.below(5)]).collect();
        let weighted = plain.with_factors(factors).unwrap();
        let trace = |problem: &Arc<Problem>, settings: &Settings| {
            let tracer =
                Tracer::new(Arc::clone(problem), vec![Start::default()], Names::of(&cover, &[]), settings);
            written(|out| tracer.finish(out).unwrap())
        };
        let sparse = Settings { engine: Engine::Sparse, ..Settings::default() };
        let first = trace(&weighted, &sparse);
        assert_eq!(first.0, solutions_by_backtracking(&cover).len().into(), "{cover:?}");
        assert_eq!(replay(&cover, &first.1).as_ref(), Ok(&first.0), "{cover:?}");
        changed += usize::from(first != trace(&plain, &sparse));
        for settings in super::every_setting() {
            assert!(trace(&weighted, &settings) == first, "{cover:?}, {settings:?}");
            let mut task = Task::Search(Search::new(Arc::clone(&weighted), vec![Start::default()]), None);
            assert_eq!(task.run(&settings, 0).unwrap(), first.0, "{cover:?}, {settings:?}");
        }
    }
    assert!(changed > 20, "the factors changed only {changed} trees");
}

/// Forty free choices of two, which hide that six pigeons do not fit five holes.
fn hidden_pigeons() -> Cover {
    let mut cover = Cover::builder();
    let free = (0..40).map(|item| cover.primary(format!("f{item}")).unwrap()).collect_vec();
    let pigeons = (0..6).map(|item| cover.primary(format!("p{item}")).unwrap()).collect_vec();
    let holes = (0..5).map(|item| cover.item(format!("h{item}"), Rule::Primary { min: 0, max: 1 }).unwrap());
    let holes = holes.collect_vec();
    iproduct!(free, 0..2).for_each(|(item, _)| _ = cover.option([item]).unwrap());
    iproduct!(pigeons, holes).for_each(|(pigeon, hole)| _ = cover.option([pigeon, hole]).unwrap());
    cover.build()
}

#[test]
fn dead_ends_draw_the_search_to_their_cause() {
    let cover = hidden_pigeons();
    let settings = |learning| Settings {
        learning,
        reduce: false,
        memo: false,
        symmetry: false,
        node_limit: Some(1 << 20),
        ..Settings::default()
    };
    let (count, proof) = written(|out| prove::count(&cover, &[], &settings(true), out).unwrap());
    assert_eq!((count, replay(&cover, &proof)), (0u8.into(), Ok(0u8.into())));
    let plain =
        prove::count(&cover, &[], &settings(false), &mut ProofWriter::new(&mut Cursor::new(Vec::new())));
    assert_eq!(plain.unwrap_err().kind(), ErrorKind::Stopped(Limit::Nodes));
}
