//! The memo's bins and threads, forced on tiny problems, against brute force.

use super::samples::{Recipe, solutions_by_backtracking};
use super::speedups::bars;
use crate::model::{Cover, Entry, Limit};
use crate::solve::cover::memo::{Halt, Memo, Position};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::state::State;
use crate::solve::{Random, Settings};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The same solutions, with states of more words.
fn with_copied_items(original: &Cover, copies: usize) -> Cover {
    let mut cover = Cover::builder();
    let items = iproduct!(original.items(), 0..copies)
        .map(|(item, copy)| cover.item(format!("{}.{copy}", item.name), item.rule).unwrap())
        .collect_vec();
    original.colours.iter().for_each(|name| _ = cover.colour(name));
    for option in original.options() {
        let copied = |(entry, copy): (&Entry, usize)| Entry {
            item: items[entry.item.index() * copies + copy],
            ..*entry
        };
        cover.option(iproduct!(option, 0..copies).map(copied)).unwrap();
    }
    cover.build()
}

/// Problems that the memo can take, each with its seed and its count.
fn samples() -> impl Iterator<Item = (u64, Arc<Problem>, BigUint)> {
    (0..160).filter_map(|seed| {
        let recipe =
            Recipe { items: 6 + seed as usize % 7, options: 12 + seed as usize % 17, ..Recipe::tiny(seed) };
        let cover = recipe.cover(seed);
        let problem = Arc::new(Problem::new(&with_copied_items(&cover, [1, 1, 1, 9, 24][seed as usize % 5])));
        let is_alive = State::new(Arc::clone(&problem)).first_lacking().is_none();
        is_alive.then(|| (seed, problem, solutions_by_backtracking(&cover).len().into()))
    })
}

fn in_bins(threads: usize) -> Settings {
    Settings { threads, eager: true, work_between_polls: 1, least_sweep_memory: 0, ..Settings::default() }
}

/// The count, and every pace that the caller is told of.
fn swept(problem: &Problem, settings: &Settings) -> (BigUint, Vec<[u64; 4]>) {
    let mut paces = Vec::new();
    let count = Memo::new(problem, settings).unwrap().count(&mut |pace| {
        paces.push([pace.work, pace.work_ahead, pace.added, pace.merged]);
        true
    });
    (count.unwrap(), paces)
}

#[test]
fn bins_count_what_brute_force_counts_at_one_pace_on_any_threads() {
    let mut binned = 0;
    for (seed, problem, expected) in samples() {
        for memory in [1 << 30, 20_000, 5_000] {
            let with = |threads| Settings { memory, spill: seed % 3 > 0, ..in_bins(threads) };
            let alone = swept(&problem, &with(1));
            assert_eq!(alone.0, expected, "seed {seed}, memory {memory}");
            assert!(alone == swept(&problem, &with(3)), "seed {seed}, memory {memory}");
            binned += usize::from(alone != swept(&problem, &Settings { eager: false, ..with(1) }));
        }
    }
    assert!(binned > 200, "only {binned} sweeps had bins");
}

#[test]
fn bins_merge_as_many_states_as_one_table() {
    for (seed, problem, _) in samples() {
        let [binned, plain] = [true, false].map(|eager| {
            let settings = Settings { eager, ..in_bins(1) };
            let mut memo = Memo::new(&problem, &settings).unwrap();
            memo.count(&mut |_| true).unwrap();
            let pace = memo.into_position().pace;
            (pace.work, pace.added, pace.merged, settings.monitor.nodes())
        });
        assert_eq!(binned, plain, "seed {seed}");
    }
}

#[test]
fn counts_in_bins_keep_every_digit_whether_they_fit_or_not() {
    let problem = Problem::new(&bars(2, 14, 14, 0));
    // With less memory, the widest layers are too much for the bins.
    for memory in if cfg!(feature = "files") { &[1 << 30, 200_000][..] } else { &[1 << 30] } {
        let [alone, together] = [1, 2].map(|threads| {
            swept(&problem, &Settings { memory: *memory, work_between_polls: 1 << 16, ..in_bins(threads) })
        });
        assert_eq!(alone.0.to_string(), "112202208776036178000000", "memory {memory}");
        assert!(alone == together, "memory {memory}");
    }
}

#[test]
fn a_sweep_that_is_halted_among_its_bins_can_go_on() {
    let pause = Some(Instant::now() + Duration::from_secs(1 << 20));
    for (seed, problem, expected) in samples() {
        let (mut random, settings) = (Random::new(seed), Settings { pause, ..in_bins(2) });
        let (mut position, mut patience) = (Position::first(&problem, &settings).unwrap(), 0);
        let count = loop {
            patience += 1 + random.below(8);
            let (mut memo, mut polls) = (Memo::resume(&problem, position, &settings), 0..patience);
            match memo.count(&mut |_| polls.next().is_some()) {
                Ok(count) => break count,
                Err(_) => position = memo.into_position(),
            }
        };
        assert_eq!(count, expected, "seed {seed}");
    }
}

#[test]
fn an_interrupt_stops_a_step_in_bins_at_the_next_bin() {
    let problem = Problem::new(&bars(2, 8, 8, 0));
    for (threads, last) in iproduct!([1, 3], [50, 100, 200]) {
        let (settings, mut polls) = (in_bins(threads), 0);
        let ended = Memo::new(&problem, &settings).unwrap().count(&mut |_| {
            polls += 1;
            if polls == last {
                settings.monitor.interrupt();
            }
            true
        });
        assert_eq!((ended, polls), (Err(Halt::Limit(Limit::Interrupt)), last));
    }
}
