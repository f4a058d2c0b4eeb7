//! Closes the gap between the largest set of faces found and the least bound proved.

use super::candidates::Candidates;
use super::local_search::LocalSearch;
use super::sifting::{Sifting, confirmed};
use crate::model::{Error, Evidence, Limit, Multipliers, Outcome, Program, Status};
use crate::run::program::optimize;
use crate::solve::cover::{Group, Listing};
use crate::solve::{self, Ability, Engine, Settings};
use itertools::Itertools;
use num_bigint::BigUint;

/// Budgets are in steps and nodes, never in seconds, so that the same faces come out on every machine.
const STEPS: u64 = 5_000;
const NODES: u64 = 500_000;
/// Past this many candidates the back end's branch and bound makes no headway, and our own searches go on instead.
const MOST_TO_BRANCH_ON: usize = 20_000;

/// When to stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// At the maximum.
    Maximum,
    /// When it is known whether this is a bound, or that finding out has no end in sight.
    Settle(usize),
}

pub struct Best {
    /// Candidates that do not conflict, in order.
    pub chosen: Vec<usize>,
    pub bound: usize,
    pub evidence: Evidence,
    /// Those that gave the least bound, which a search may since have lowered.
    pub multipliers: Multipliers,
    /// The limit that left the gap open.
    pub stopped: Option<Limit>,
}

pub fn maximise(candidates: &Candidates, goal: Goal, settings: &Settings) -> Result<Best, Error> {
    let program = candidates.program();
    let mut gap = Gap::new(candidates, &program, goal, settings)?;
    let mut walk = LocalSearch::new(candidates);
    gap.walk(&mut walk, STEPS);

    let mut sifting = Sifting::new(candidates, &program, &gap.best.chosen, gap.best.bound);
    while !sifting.finished {
        sifting.round(settings)?;
        if let Some(multipliers) = sifting.multipliers.take() {
            (gap.best.bound, gap.best.multipliers) = (sifting.bound, multipliers);
        }
        if !gap.is_open() {
            break;
        }
        gap.walk(&mut walk, STEPS);
    }
    let mut effort = 1;
    while gap.is_open() {
        while gap.is_open() && gap.search(NODES.saturating_mul(effort))? {}
        if gap.is_open() && candidates.len() <= MOST_TO_BRANCH_ON {
            gap.branch()?;
        } else if goal != Goal::Maximum {
            break;
        }
        effort = effort.saturating_mul(2);
        gap.walk(&mut walk, STEPS.saturating_mul(effort));
    }
    Ok(gap.finish())
}

/// The number of sets of `size` faces, where there is no larger set.
pub fn count(candidates: &Candidates, size: usize, settings: &Settings) -> Result<Outcome<BigUint>, Error> {
    match candidates.cover(size)? {
        Some(cover) => solve::cover::count(&cover, &Group::default(), &with_multiplicities(settings)),
        None => Ok(Outcome::Complete(BigUint::ZERO)),
    }
}

/// The second-opinion engine cannot share an allowance among blank facelets.
fn with_multiplicities(settings: &Settings) -> Settings {
    let engine = if settings.engine.has(Ability::Multiplicities) { settings.engine } else { Engine::Auto };
    Settings { engine, ..settings.clone() }
}

pub(super) struct Gap<'a> {
    candidates: &'a Candidates,
    program: &'a Program,
    goal: Goal,
    settings: &'a Settings,
    pub best: Best,
}

impl<'a> Gap<'a> {
    /// Starts with no faces, and the bound by counting.
    pub fn new(
        candidates: &'a Candidates,
        program: &'a Program,
        goal: Goal,
        settings: &'a Settings,
    ) -> Result<Self, Error> {
        let multipliers = candidates.counting_multipliers();
        let bound = confirmed(program, &multipliers)
            .ok_or_else(|| Error::internal("the checker refused the bound by counting"))?;
        let best =
            Best { chosen: Vec::new(), bound, evidence: Evidence::Checker, multipliers, stopped: None };
        Ok(Self { candidates, program, goal, settings, best })
    }

    /// The number of faces at which there is nothing more to look for.
    fn enough(&self) -> usize {
        match self.goal {
            Goal::Maximum => self.best.bound,
            Goal::Settle(claimed) if claimed < self.best.bound => claimed + 1,
            Goal::Settle(_) => 0,
        }
    }

    fn is_open(&self) -> bool {
        self.best.chosen.len() < self.enough() && self.limit().is_none()
    }

    fn limit(&self) -> Option<Limit> {
        self.best.stopped.or_else(|| self.settings.limit())
    }

    fn walk(&mut self, walk: &mut LocalSearch, steps: u64) {
        let enough = self.enough();
        walk.improve(&mut self.best.chosen, enough, steps, self.settings);
    }

    /// Looks for one more face by exact cover. Says whether it found one, or proved that there is none.
    pub fn search(&mut self, nodes: u64) -> Result<bool, Error> {
        let size = if self.goal == Goal::Maximum { self.best.chosen.len() + 1 } else { self.enough() };
        // One fixed way of searching, so that the budget runs out at the same node everywhere.
        let settings =
            Settings { threads: 1, engine: Engine::Auto, node_limit: Some(nodes), ..self.settings.clone() };
        let listing =
            self.candidates.cover(size)?.map(|cover| Listing::new(&cover, &Group::default(), &settings));
        match listing.transpose()?.and_then(|mut listing| listing.next()) {
            Some(Ok(options)) => {
                let options = options.into_iter().map(|option| option as usize);
                self.best.chosen = options.filter(|&option| option < self.candidates.len()).collect();
            }
            Some(Err(_)) => return Ok(false),
            None => (self.best.bound, self.best.evidence) = (size - 1, Evidence::Search),
        }
        Ok(true)
    }

    /// Hands the whole program to the back end's branch and bound.
    pub fn branch(&mut self) -> Result<(), Error> {
        let mut start = vec![0; self.candidates.len()];
        self.best.chosen.iter().for_each(|&face| start[face] = 1);
        let optimum = optimize(self.program, Some(&start), self.settings)?;
        self.best.chosen =
            optimum.solution.unwrap_or(start).into_iter().positions(|value| value == 1).collect();
        if let Some(bound) = optimum.bound.and_then(|bound| usize::try_from(bound).ok())
            && bound < self.best.bound
        {
            (self.best.bound, self.best.evidence) = (bound, optimum.evidence);
        }
        if let Status::Stopped(limit) = optimum.status {
            self.best.stopped = Some(limit);
        }
        Ok(())
    }

    fn finish(mut self) -> Best {
        self.best.stopped = self.limit().filter(|_| self.best.chosen.len() < self.best.bound);
        self.best.chosen.sort_unstable();
        self.best
    }
}
