//! Draws solutions exactly uniformly: counts them, draws ranks, and finds the solutions that have those ranks.

use super::counting::count;
use super::listing::Listing;
use super::memo::{self, Halt, Memo};
use super::plan::{BREADTH, is_promising, likely_work};
use super::problem::Problem;
use super::residue::residue;
use super::search::probe::Prober;
use super::state::{Choice, State};
use super::symmetry::group::Group;
use crate::model::{Budget, Cover, Error};
use crate::solve::engine::Engine;
use crate::solve::random::Random;
use crate::solve::settings::Settings;
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::Arc;

/// A problem of no more work than this is listed. A larger one is split, so that most of it is only counted.
const LISTING_WORK: u64 = 1 << 28;

/// Some draws, each with its rank among the solutions of what the options `chosen` leave.
struct Task {
    cover: Cover,
    /// For each of its options, the number in the whole cover.
    numbers: Vec<u32>,
    chosen: Vec<u32>,
    /// Sorted.
    ranks: Vec<(BigUint, usize)>,
}

/// The solutions of a cover, numbered.
pub struct Urn {
    cover: Cover,
    total: BigUint,
    settings: Settings,
}

impl Urn {
    pub fn new(cover: &Cover, group: &Group, settings: &Settings) -> Result<Self, Error> {
        let total = count(cover, group, settings)?.complete()?;
        Ok(Self { cover: cover.clone(), total, settings: settings.clone() })
    }

    /// Independent draws, each a sorted set of options, or none if there is no solution.
    pub fn draw(&self, draws: usize, random: &mut Random) -> Result<Vec<Vec<u32>>, Error> {
        if self.total == BigUint::ZERO {
            return Ok(Vec::new());
        }
        self.with_ranks((0..draws).map(|_| random.big_below(&self.total)).collect())
    }

    pub fn with_ranks(&self, ranks: Vec<BigUint>) -> Result<Vec<Vec<u32>>, Error> {
        let mut solutions = vec![Vec::new(); ranks.len()];
        let (numbers, ranks) =
            ((0..self.cover.options.len() as u32).collect(), ranks.into_iter().zip(0..).sorted().collect());
        let mut tasks = vec![Task { cover: self.cover.clone(), numbers, chosen: Vec::new(), ranks }];
        while let Some(task) = tasks.pop().filter(|task| !task.ranks.is_empty()) {
            let problem = Arc::new(Problem::new(&task.cover));
            let Some(found) = self.look_up(&problem, &task)? else {
                self.split(problem, task, &mut tasks)?;
                continue;
            };
            for (options, &(_, draw)) in found.into_iter().zip(&task.ranks) {
                let options = options.into_iter().map(|option| task.numbers[option as usize]);
                solutions[draw] = options.chain(task.chosen.iter().copied()).sorted_unstable().collect();
            }
        }
        Ok(solutions)
    }

    /// The solutions with the task's ranks, if a memo or a listing can find them.
    fn look_up(&self, problem: &Arc<Problem>, task: &Task) -> Result<Option<Vec<Vec<u32>>>, Error> {
        // The method decides which solution has which rank, so it must not depend on the engine or the threads.
        let settings = Settings { engine: Engine::Auto, ..self.settings.clone() };
        let work = likely_work(
            &mut Prober::new(problem, &settings, BREADTH, 0).stoppable(&settings),
            0,
            1,
            &settings,
        );
        // A limit spoils that figure, and with it the choice of method.
        settings.poll()?;
        if settings.memo
            && (settings.eager || memo::set_up_cost(problem) <= work / 16)
            && let Some(mut memo) = Memo::if_narrow(problem, &settings).map_err(Error::stopped)?
        {
            let ranks = task.ranks.iter().map(|(rank, _)| rank.clone()).collect();
            match memo
                .layers(&mut |pace| is_promising(pace, work))
                .and_then(|layers| memo.solutions(&layers, ranks))
            {
                Ok(found) => return Ok(Some(found)),
                Err(Halt::Limit(limit)) => return Err(Error::stopped(limit)),
                Err(Halt::Abandoned) => {}
            }
        }
        let is_short = task.ranks.last().is_none_or(|(rank, _)| rank.bits() < 28);
        let is_large =
            if settings.eager { problem.option_count() > 2 } else { work > LISTING_WORK || !is_short };
        if is_large && State::new(Arc::clone(problem)).choose() != Choice::Solved {
            return Ok(None);
        }
        let (mut listing, mut next, mut found) =
            (Listing::new(&task.cover, &Group::default(), &settings)?, BigUint::ZERO, Vec::new());
        let mut current = Vec::new();
        for (rank, _) in &task.ranks {
            while next <= *rank {
                current = listing.next().ok_or_else(miscounted)?.map_err(Error::stopped)?;
                next += 1u8;
            }
            found.push(current.clone());
        }
        Ok(Some(found))
    }

    /// Counts the children of the task's root in turn, and hands each rank to the child that holds it.
    fn split(&self, problem: Arc<Problem>, task: Task, tasks: &mut Vec<Task>) -> Result<(), Error> {
        let mut state = State::new(problem);
        let Choice::Item { item, .. } = state.choose() else { return Err(miscounted()) };
        let (mut ranks, mut passed) = (task.ranks.into_iter().peekable(), BigUint::ZERO);
        for option in state.live_options_of(item).collect_vec() {
            let mark = state.mark();
            state.take(option);
            if ranks.peek().is_some() && state.choose() != Choice::Dead {
                let cover = residue(&state);
                let end = &passed + count(&cover, &Group::default(), &self.settings)?.complete()?;
                let here = ranks
                    .peeking_take_while(|(rank, _)| *rank < end)
                    .map(|(rank, draw)| (rank - &passed, draw));
                let numbers = state.live_options().map(|option| task.numbers[option as usize]).collect();
                let chosen = [&task.chosen[..], &[task.numbers[option as usize]]].concat();
                tasks.extend(
                    Some(Task { cover, numbers, chosen, ranks: here.collect() })
                        .filter(|task| !task.ranks.is_empty()),
                );
                passed = end;
            }
            state.undo(mark);
            state.ban(option);
        }
        ranks.next().map_or(Ok(()), |_| Err(miscounted()))
    }
}

fn miscounted() -> Error {
    Error::internal("there are fewer solutions than were counted")
}
