//! Streams the solutions of a cover, one from each class under a group.

mod classes;
mod unlisted;

pub use unlisted::Unlisted;

use super::dancing_links::DancingLinks;
use super::problem::Problem;
use super::search::agenda::{Batch, Leftover};
use super::search::shared::Goal;
use super::search::team::Team;
use super::symmetry::group::Group;
use super::symmetry::orbits::{self, Start};
use crate::model::{Cover, Error, Limit};
use crate::solve::engine::Enumeration;
use crate::solve::settings::Settings;
use classes::Classes;
use std::sync::Arc;

enum Source {
    Team(Box<Team>),
    DancingLinks(DancingLinks),
    Spent,
}

/// Yields sorted sets of options. If a limit ends the search, the last item says so.
pub struct Listing {
    source: Source,
    problem: Arc<Problem>,
    starts: Arc<Vec<Start>>,
    settings: Settings,
    batch: Batch,
    next: usize,
    classes: Classes,
    /// One that will be resumed reads a batch whatever the time, so that the shortest runs get on.
    owes_a_batch: bool,
}

impl Listing {
    pub fn new(cover: &Cover, group: &Group, settings: &Settings) -> Result<Self, Error> {
        let problem = Arc::new(Problem::new(cover));
        let starts = Arc::new(orbits::starts(&problem, group, settings));
        let (searched, from) = (Arc::clone(&problem), Arc::clone(&starts));
        let source = match settings.engine.enumeration() {
            Enumeration::Search => Source::Team(Box::new(Team::new(searched, from, settings, Goal::List))),
            Enumeration::DancingLinks => Source::DancingLinks(DancingLinks::new(searched, from, settings)?),
        };
        Ok(Self::of(source, problem, starts, Classes::new(Classes::USUAL_ROOM, Vec::new()), settings))
    }

    fn of(
        source: Source,
        problem: Arc<Problem>,
        starts: Arc<Vec<Start>>,
        classes: Classes,
        settings: &Settings,
    ) -> Self {
        let (batch, owes_a_batch) = (Batch::default(), settings.pause.is_some());
        Self { source, problem, starts, settings: settings.clone(), batch, next: 0, classes, owes_a_batch }
    }

    /// The next solution, if it takes no search.
    pub fn next_at_hand(&mut self) -> Option<Vec<u32>> {
        while self.next < self.batch.solutions.len() {
            let mut solution = self.batch.solutions[self.next].to_vec();
            self.next += 1;
            solution.sort_unstable();
            if self.classes.picks(&solution, &self.starts[self.batch.start].stabiliser) {
                return Some(solution);
            }
        }
        None
    }

    /// Searches on, when no solution is at hand. Says whether there may be more.
    pub fn refill(&mut self) -> Result<bool, Limit> {
        let batch = match &mut self.source {
            Source::Team(team) => team.next_batch()?,
            Source::DancingLinks(links) => links.next_batch()?,
            Source::Spent => None,
        };
        let Some(batch) = batch else { return Ok(false) };
        (self.batch, self.next) = (batch, 0);
        // Threads may be far ahead of a slow reader, which must not outlast the limit.
        let may_stop = !std::mem::take(&mut self.owes_a_batch);
        self.settings.limit_or_pause().filter(|_| may_stop).map_or(Ok(true), Err)
    }

    /// All that is still to come of a listing that [`Unlisted::resume`] made, if [`Self::refill`] has stopped it.
    pub fn suspend(mut self) -> Unlisted {
        let Source::Team(team) = &mut self.source else { unreachable!("only a team is suspended") };
        let solutions = self.batch.solutions.iter().skip(self.next).map(|row| row.iter().copied()).collect();
        let unread = Some(Batch { solutions, ..self.batch }).filter(|batch| batch.size() > 0);
        let mut parts = team.leftovers();
        parts.splice(..0, unread.map(|batch| Leftover { found: [batch].into(), work: None }));
        Unlisted { problem: self.problem, starts: self.starts, parts, classes: self.classes }
    }
}

impl Unlisted {
    pub fn resume(self, settings: &Settings) -> Listing {
        let Self { problem, starts, parts, classes } = self;
        let team = Team::resume(Arc::clone(&problem), Arc::clone(&starts), parts, settings, Goal::List);
        Listing::of(Source::Team(Box::new(team)), problem, starts, classes, settings)
    }
}

impl Iterator for Listing {
    type Item = Result<Vec<u32>, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(solution) = self.next_at_hand() {
                return Some(Ok(solution));
            }
            let more = self.refill();
            if more != Ok(true) {
                (self.source, self.batch) = (Source::Spent, Batch::default());
                return more.err().map(Err);
            }
        }
    }
}
