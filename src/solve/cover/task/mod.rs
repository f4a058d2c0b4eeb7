//! A count as plain data: it can stop at any moment, be stored, and go on from there with other threads.

mod load;
mod store;

pub use load::{Damaged, Reader};
pub use store::Writer;

use super::bits::{Thin, Wanted};
use super::dancing_links::DancingLinks;
use super::find::{Finder, Rival};
use super::memo::{Halt, Memo, Position};
use super::plan::{self, Competitor, Notes, Plan, Speedups, Sweep};
use super::problem::Problem;
use super::residue::{Part, independent_parts, residue_after};
use super::search::agenda::Work;
use super::search::shared::Goal;
use super::search::team::{Team, Yield};
use super::state::State;
use super::symmetry::group::{Group, Permutation, fold};
use super::symmetry::orbits::{self, Start};
use crate::model::{Budget, Cover, Error};
use crate::solve::engine::Counting;
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::Arc;

pub enum Task {
    Done(BigUint),
    /// Nothing has been done.
    Fresh(Subject),
    Search(Search, Option<Retry>),
    Sweep(Sweep, Option<Retry>),
    /// What is known, and the weighted terms still to add, the next one last.
    Sum(BigUint, Vec<(BigUint, Task)>),
    /// Likewise for factors.
    Product(BigUint, Vec<Task>),
}

/// What a task counts the solutions of.
pub enum Subject {
    Whole(Cover, Group),
    /// What an option leaves.
    Taken(Arc<Problem>, u32),
    /// What a symmetry fixes.
    Folded(Cover, Permutation),
}

pub struct Search {
    pub problem: Arc<Problem>,
    pub starts: Arc<Vec<Start>>,
    pub left: Vec<Work>,
    pub so_far: BigUint,
}

/// What the automatic engine needs to plan a count afresh, when its method does not live up to the hopes.
pub struct Retry {
    problem: Arc<Problem>,
    group: Group,
    /// The work at which that is done, and the work so far.
    due: u64,
    spent: u64,
}

impl Subject {
    pub fn whole(cover: &Cover, group: &Group) -> Self {
        Self::Whole(cover.clone(), group.clone())
    }

    pub fn folded(cover: &Cover, symmetry: &Permutation) -> Self {
        Self::Folded(cover.clone(), Arc::clone(symmetry))
    }

    /// The first step of its count, by the engine that is chosen.
    fn begin(&self, settings: &Settings) -> Result<Task, Error> {
        let planning = settings.for_planning();
        planning.poll()?;
        let (cover, group) = match self {
            Self::Whole(cover, group) => (cover.clone(), group.clone()),
            Self::Folded(cover, symmetry) => (fold(cover, symmetry), Group::default()),
            Self::Taken(problem, option) => {
                match residue_after(&mut State::new(Arc::clone(problem)), *option) {
                    Ok(rest) => (rest, Group::default()),
                    Err(_) => return Ok(Task::Done(BigUint::ZERO)),
                }
            }
        };
        let thin = Thin::new(&cover, settings);
        if let Some(count) = thin.and_then(|thin| thin.count(Wanted::at_most(u64::MAX), settings)) {
            return Ok(Task::Done(count.into()));
        }
        let problem = Arc::new(Problem::new(&cover));
        Ok(match settings.engine.counting() {
            Counting::Planned => {
                let due = if settings.eager { 0 } else { plan::first_run(&problem) };
                let search = Search::new(Arc::clone(&problem), vec![Start::default()]);
                Task::Search(search, Some(Retry { problem, group, due, spent: 0 }))
            }
            Counting::Sweep => match independent_parts(&problem) {
                Some(parts) => Task::product(parts),
                None if State::new(Arc::clone(&problem)).first_lacking().is_some() => {
                    Task::Done(BigUint::ZERO)
                }
                None => {
                    let position = Position::first(&problem, settings).map_err(Error::stopped)?;
                    Task::Sweep(Sweep { problem, position, rival: u64::MAX }, None)
                }
            },
            Counting::DancingLinks => {
                let starts = Arc::new(orbits::starts(&problem, &group, settings));
                Task::Done(DancingLinks::count(problem, starts, settings)?)
            }
            Counting::Learning if !problem.has_repeats => {
                let mut finder = Finder::new(problem, &Group::default(), true, settings);
                let mut count = 0u64;
                while finder.next().map_err(Error::stopped)?.solution().is_some() {
                    count += 1;
                }
                Task::Done(count.into())
            }
            Counting::Search | Counting::Learning => {
                let starts = orbits::starts(&problem, &group, &planning);
                planning.poll()?;
                Task::Search(Search::new(problem, starts), None)
            }
        })
    }
}

impl Task {
    /// The count. After a stop, another call goes on from there. `depth` is the number of tasks around this one.
    pub fn run(&mut self, settings: &Settings, depth: usize) -> Result<BigUint, Error> {
        // It is not stored, so a count that is resumed begins it afresh.
        let mut rival = None;
        loop {
            if let Self::Search(_, Some(retry)) | Self::Sweep(_, Some(retry)) = self {
                rival.get_or_insert_with(|| Rival::new(&retry.problem, Rival::FEW, settings));
            }
            let next = match self {
                Self::Done(count) => return Ok(count.clone()),
                Self::Fresh(subject) => Some(subject.begin(settings)?),
                Self::Search(search, retry) => {
                    search.run(retry.as_mut().zip(rival.as_mut()), Speedups::at(depth, settings), settings)?
                }
                Self::Sweep(sweep, retry) => match (run_sweep(sweep, rival.as_mut(), settings), retry) {
                    (Ok(count), _) => Some(Self::Done(count)),
                    (Err(Halt::Limit(limit)), _) => return Err(Error::stopped(limit)),
                    (Err(Halt::Abandoned), retry) => {
                        let (retry, rival) =
                            retry.as_mut().zip(rival.as_mut()).expect("only then is it given up");
                        // There is no search to go on with, so none has come too far to be replaced.
                        retry.due = 0;
                        retry.plan(
                            Speedups { memo: false, ..Speedups::at(depth, settings) },
                            rival,
                            settings,
                        )?
                    }
                },
                Self::Sum(sum, terms) => {
                    let all = terms.len() as f64;
                    while let Some(((weight, task), ahead)) = terms.split_last_mut() {
                        let parts_ahead = ahead.len() as f64 + settings.parts_ahead * all;
                        *sum +=
                            task.run(&Settings { parts_ahead, ..settings.clone() }, depth + 1)? * &*weight;
                        terms.pop();
                        pause_if_due(settings)?;
                    }
                    Some(Self::Done(std::mem::take(sum)))
                }
                Self::Product(product, factors) => {
                    while let Some(factor) = factors.last_mut().filter(|_| *product != BigUint::ZERO) {
                        *product *= factor.run(settings, depth + 1)?;
                        factors.pop();
                        pause_if_due(settings)?;
                    }
                    Some(Self::Done(std::mem::take(product)))
                }
            };
            if let Some(next) = next {
                *self = next;
            }
        }
    }

    /// A lower bound on the count.
    pub fn so_far(&self) -> BigUint {
        match self {
            Self::Done(count) => count.clone(),
            Self::Search(search, _) => search.so_far.clone(),
            Self::Sum(sum, terms) => {
                terms.last().map(|(weight, task)| weight * task.so_far()).unwrap_or_default() + sum
            }
            Self::Fresh(_) | Self::Sweep(..) | Self::Product(..) => BigUint::ZERO,
        }
    }

    fn product(parts: Vec<Part>) -> Self {
        let factors =
            parts.into_iter().rev().map(|part| Self::Fresh(Subject::Whole(part.cover, Group::default())));
        Self::Product(1u8.into(), factors.collect())
    }
}

impl Search {
    pub fn new(problem: Arc<Problem>, starts: Vec<Start>) -> Self {
        Self { problem, left: Work::whole(starts.len()), starts: Arc::new(starts), so_far: BigUint::ZERO }
    }

    /// Searches until nothing is left, or a better plan is found. Returns the task that follows.
    fn run(
        &mut self,
        mut automatic: Option<(&mut Retry, &mut Rival)>,
        allowed: Speedups,
        settings: &Settings,
    ) -> Result<Option<Task>, Error> {
        let (problem, starts, left) =
            (Arc::clone(&self.problem), Arc::clone(&self.starts), std::mem::take(&mut self.left));
        let is_weighted = problem.is_weighted();
        let mut team = Team::resume(problem, starts, left, settings, Goal::Count);
        // The team waits for each plan where it is, since finding its place again can cost as much as it has done.
        let better = loop {
            let before = team.work();
            let pause = automatic.as_ref().map_or(u64::MAX, |(retry, rival)| {
                retry.due.saturating_sub(retry.spent).min(before.saturating_add(rival.patience()))
            });
            team.pause_at_work(pause);
            let plan = match (team.next_batch(), &mut automatic) {
                (Err(limit), _) => Err(Error::stopped(limit)),
                (Ok(_), Some((retry, rival))) if !team.is_finished() => {
                    rival.concede(team.count());
                    match rival.follow(team.work() - before, retry.due / plan::OVERRUN) {
                        Some(count) => Ok(Some(Task::Done(count.into()))),
                        None if pause < retry.due.saturating_sub(retry.spent) => Ok(None),
                        None => retry.plan(Speedups { is_weighted, ..allowed }, rival, settings),
                    }
                }
                (Ok(_), _) => break Ok(None),
            };
            if !matches!(plan, Ok(None)) {
                break plan;
            }
        };
        let Yield { count, left, work } = team.disband();
        self.so_far += count;
        self.left = left;
        automatic.iter_mut().for_each(|(retry, _)| retry.spent = retry.spent.saturating_add(work));
        if self.left.is_empty() { Ok(Some(Task::Done(std::mem::take(&mut self.so_far)))) } else { better }
    }
}

/// Tasks too short to look at the clock may still be many.
fn pause_if_due(settings: &Settings) -> Result<(), Error> {
    settings.limit_or_pause().map_or(Ok(()), |limit| Err(Error::stopped(limit)))
}

fn run_sweep(
    Sweep { problem, position, rival }: &mut Sweep,
    other: Option<&mut Rival>,
    settings: &Settings,
) -> Result<BigUint, Halt> {
    let mut memo = Memo::resume(problem, std::mem::take(position), settings);
    let (may_lose, other) = (other.is_some(), other.map(|other| other as &mut dyn Competitor));
    let ended =
        plan::count_beside(&mut memo, other, &mut |pace| !may_lose || plan::is_promising(pace, *rival));
    *position = memo.into_position();
    ended
}

impl Retry {
    /// A better task, or none if the present search is to go on.
    fn plan(
        &mut self,
        allowed: Speedups,
        rival: &mut Rival,
        settings: &Settings,
    ) -> Result<Option<Task>, Error> {
        let mut notes = Notes { competitor: Some(rival), ..Notes::default() };
        let plan = plan::plan(&self.problem, &self.group, settings, allowed, self.due, &mut notes);
        let again =
            |due| Some(Self { problem: Arc::clone(&self.problem), group: self.group.clone(), due, spent: 0 });
        Ok(Some(match plan.map_err(Error::stopped)? {
            Plan::GoOn => {
                self.due = plan::after_overrun(self.due);
                return Ok(None);
            }
            Plan::Known(count) => Task::Done(count),
            Plan::Sweep(sweep) => Task::Sweep(sweep, again(0)),
            Plan::Search(plan::Search { problem, starts, work }) => {
                Task::Search(Search::new(problem, starts), again(plan::after_overrun(work)))
            }
            Plan::Product(parts) => Task::product(parts),
            Plan::Sum(problem, classes) => {
                let term = |&(option, weight): &(u32, u64)| {
                    (weight.into(), Task::Fresh(Subject::Taken(Arc::clone(&problem), option)))
                };
                Task::Sum(BigUint::ZERO, classes.terms.iter().rev().map(term).collect())
            }
        }))
    }
}
