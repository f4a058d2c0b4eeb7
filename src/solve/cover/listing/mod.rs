//! Streams the solutions of a cover, one from each class under a group.

mod classes;
mod unlisted;

pub use unlisted::Unlisted;

use super::bits::{Thin, Wanted};
use super::dancing_links::DancingLinks;
use super::find::{Finder, Rival};
use super::plan::Competitor;
use super::problem::Problem;
use super::search::agenda::{Batch, Leftover};
use super::search::shared::Goal;
use super::search::team::Team;
use super::symmetry::group::Group;
use super::symmetry::orbits::{self, Start};
use crate::model::{Cover, Error, Limit, Rows};
use crate::solve::engine::Enumeration;
use crate::solve::settings::Settings;
use classes::Classes;
use std::sync::Arc;

/// The portfolio lists no more than this. Beyond that, all threads on one tree are faster as a rule.
const MOST_FOUND: u64 = 16;
/// Its rival is told that a listing without a solution so far will take so many times as long.
const LIKELY_LENGTH: u64 = 8;

enum Source {
    Team(Box<Team>),
    DancingLinks(DancingLinks),
    Finder(Box<Finder>),
    Spent,
}

/// Yields sorted sets of options. If a limit ends the search, the last item says so.
pub struct Listing {
    source: Source,
    starts: Arc<Vec<Start>>,
    settings: Settings,
    batch: Batch,
    next: usize,
    classes: Classes,
    /// One that will be resumed reads a batch whatever the time, so that the shortest runs get on.
    owes_a_batch: bool,
    /// Until the first solution: it may show sooner that there is none.
    rival: Option<Rival>,
}

impl Listing {
    pub fn new(cover: &Cover, group: &Group, settings: &Settings) -> Result<Self, Error> {
        Self::of_at_most(u64::MAX, cover, group, settings)
    }

    /// For a caller who reads no more than `most`. A few come from the portfolio, and so in an order of their own.
    pub fn of_at_most(most: u64, cover: &Cover, group: &Group, settings: &Settings) -> Result<Self, Error> {
        let thin = (group.order() == 1).then(|| Thin::new(cover, settings)).flatten();
        if let Some(found) = thin.and_then(|thin| thin.solutions(Wanted::at_most(most), settings)) {
            return Ok(Self::of_found(found, settings));
        }
        let (problem, classes) =
            (Arc::new(Problem::new(cover)), Classes::new(Classes::USUAL_ROOM, Vec::new()));
        let is_few = most <= MOST_FOUND && settings.engine.has_portfolio() && settings.node_limit.is_none();
        let enumeration = if is_few { Enumeration::Portfolio } else { settings.engine.enumeration() };
        // The portfolio gives one of each class by itself.
        let is_portfolio = matches!(enumeration, Enumeration::Portfolio);
        let starts = Arc::new(if is_portfolio {
            vec![Start::default()]
        } else {
            orbits::starts(&problem, group, settings)
        });
        let (searched, from) = (Arc::clone(&problem), Arc::clone(&starts));
        let source = match enumeration {
            Enumeration::Search => Source::Team(Box::new(Team::new(searched, from, settings, Goal::List))),
            Enumeration::DancingLinks => Source::DancingLinks(DancingLinks::new(searched, from, settings)?),
            Enumeration::Portfolio => {
                Source::Finder(Box::new(Finder::new(searched, group, most > 1, settings)))
            }
        };
        let rival = matches!(source, Source::Team(_)).then(|| Rival::new(&problem, 0, settings));
        Ok(Self { rival, ..Self::of(source, starts, classes, settings) })
    }

    /// One whose search is over.
    pub fn of_found(solutions: Rows<u32>, settings: &Settings) -> Self {
        let listing = Self::of(Source::Spent, Arc::default(), Classes::new(0, Vec::new()), settings);
        Self { batch: Batch { solutions, ..Batch::default() }, ..listing }
    }

    fn of(source: Source, starts: Arc<Vec<Start>>, classes: Classes, settings: &Settings) -> Self {
        let (batch, owes_a_batch) = (Batch::default(), settings.pause.is_some());
        Self {
            source,
            starts,
            settings: settings.clone(),
            batch,
            next: 0,
            classes,
            owes_a_batch,
            rival: None,
        }
    }

    /// The next solution, if it takes no search.
    pub fn next_at_hand(&mut self) -> Option<Vec<u32>> {
        while self.next < self.batch.solutions.len() {
            let solution = sorted(&self.batch.solutions[self.next]);
            self.next += 1;
            let start = self.starts.get(self.batch.start);
            if start.is_none_or(|start| self.classes.picks(&solution, &start.stabiliser)) {
                return Some(solution);
            }
        }
        None
    }

    /// Searches on, when no solution is at hand. Says whether there may be more.
    pub fn refill(&mut self) -> Result<bool, Limit> {
        let batch = match &mut self.source {
            Source::Team(team) => first_batch(team, self.rival.take())?,
            Source::DancingLinks(links) => links.next_batch()?,
            Source::Finder(finder) => finder
                .next()?
                .solution()
                .map(|options| Batch { solutions: [options].into_iter().collect(), ..Batch::default() }),
            Source::Spent => None,
        };
        let Some(batch) = batch else { return Ok(false) };
        (self.batch, self.next) = (batch, 0);
        // Threads may be far ahead of a slow reader, which must not outlast the limit.
        let may_stop = !std::mem::take(&mut self.owes_a_batch);
        self.settings.limit_or_pause().filter(|_| may_stop).map_or(Ok(true), Err)
    }

    /// All that is still to come of a listing that [`Unlisted::resume`] made.
    pub fn suspend(mut self) -> Unlisted {
        let Source::Team(team) = &mut self.source else { unreachable!("only a team is suspended") };
        let solutions = self.batch.solutions.iter().skip(self.next).map(|row| row.iter().copied()).collect();
        let unread = Some(Batch { solutions, ..self.batch }).filter(|batch| batch.size() > 0);
        let mut parts = team.leftovers();
        parts.splice(..0, unread.map(|batch| Leftover { found: [batch].into(), work: None }));
        Unlisted { problem: Arc::clone(team.problem()), starts: self.starts, parts, classes: self.classes }
    }
}

/// Different options, in order. Where they are few, a set of bits sorts them without a comparison.
fn sorted(options: &[u32]) -> Vec<u32> {
    let (mut set, mut sorted) = ([0u64; 8], options.to_vec());
    if options.iter().fold(0, |all, option| all | option) >= 512 {
        sorted.sort_unstable();
        return sorted;
    }
    options.iter().for_each(|&option| set[option as usize / 64 % 8] |= 1 << (option % 64));
    let mut places = sorted.iter_mut();
    for (mut word, base) in set.into_iter().zip((0..).step_by(64)) {
        for place in places.by_ref().take(word.count_ones() as usize) {
            (*place, word) = (base + word.trailing_zeros(), word & (word - 1));
        }
    }
    sorted
}

/// The next batch, unless the rival shows first that there is no solution.
fn first_batch(team: &mut Team, rival: Option<Rival>) -> Result<Option<Batch>, Limit> {
    let Some(mut rival) = rival else { return team.next_batch() };
    loop {
        let before = team.work();
        team.pause_at_work(before.saturating_add(rival.patience()));
        let batch = team.next_batch()?;
        if batch.is_some() || team.is_finished() {
            team.pause_at_work(u64::MAX);
            return Ok(batch);
        }
        if rival.follow(team.work() - before, team.work().saturating_mul(LIKELY_LENGTH)).is_some() {
            return Ok(None);
        }
    }
}

impl Unlisted {
    pub fn resume(self, settings: &Settings) -> Listing {
        let Self { problem, starts, parts, classes } = self;
        let team = Team::resume(problem, Arc::clone(&starts), parts, settings, Goal::List);
        Listing::of(Source::Team(Box::new(team)), starts, classes, settings)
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
