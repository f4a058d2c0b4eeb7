//! Streams the solutions of a cover, one from each class under a group.

use super::agenda::Batch;
use super::dancing_links::DancingLinks;
use super::group::Group;
use super::orbits::{self, Start};
use super::problem::Problem;
use super::settings::{Engine, Settings};
use super::shared::Goal;
use super::team::Team;
use crate::model::{Cover, Error, Limit, Rows};
use std::sync::Arc;

enum Source {
    Team(Box<Team>),
    DancingLinks(DancingLinks),
    Spent,
}

/// Yields sorted sets of options. If a limit ends the search, the last item says so.
pub struct Listing {
    source: Source,
    starts: Arc<Vec<Start>>,
    settings: Settings,
    batch: Batch,
    next: usize,
}

impl Listing {
    pub fn new(cover: &Cover, group: &Group, settings: &Settings) -> Result<Self, Error> {
        let problem = Arc::new(Problem::new(cover));
        let starts = Arc::new(orbits::starts(&problem, group, settings));
        let source = if settings.engine == Engine::DancingLinks {
            Source::DancingLinks(DancingLinks::new(problem, Arc::clone(&starts), settings)?)
        } else {
            Source::Team(Box::new(Team::new(problem, Arc::clone(&starts), settings, Goal::List)))
        };
        let batch = Batch { start: 0, solutions: Rows::default() };
        Ok(Self { source, starts, settings: settings.clone(), batch, next: 0 })
    }

    fn next_batch(&mut self) -> Result<Option<Batch>, Limit> {
        match &mut self.source {
            Source::Team(team) => team.next_batch(),
            Source::DancingLinks(links) => links.next_batch(),
            Source::Spent => Ok(None),
        }
    }
}

impl Iterator for Listing {
    type Item = Result<Vec<u32>, Limit>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            while self.next < self.batch.solutions.len() {
                let mut solution = self.batch.solutions[self.next].to_vec();
                self.next += 1;
                solution.sort_unstable();
                if self.starts[self.batch.start].stabiliser.is_least(&solution) {
                    return Some(Ok(solution));
                }
            }
            // Threads may be far ahead of a slow reader, which must not outlast the limit.
            let next = self.next_batch().and_then(|batch| match (batch, self.settings.limit()) {
                (Some(_), Some(limit)) => Err(limit),
                (batch, _) => Ok(batch),
            });
            match next {
                Ok(Some(batch)) => (self.batch, self.next) = (batch, 0),
                end => {
                    self.source = Source::Spent;
                    return end.err().map(Err);
                }
            }
        }
    }
}
