//! Lets the portfolio run beside a search of the whole tree, which it overtakes if there are few solutions or none.

use super::method::{Method, Question};
use super::shares::Shares;
use super::{Finder, Finding};
use crate::solve::cover::plan::Competitor;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::group::Group;
use crate::solve::engine::Engine;
use crate::solve::monitor::Monitor;
use crate::solve::settings::Settings;
use std::sync::Arc;

/// The methods that are of use there.
const METHODS: [Method; 3] = [Method::Relaxation, Method::Congruences, Method::Learning];
/// It gets one part in this many of the work that the search is expected to take, but never more than that has done.
const SHARE: u64 = 48;
/// Before a plan it does no more than this.
const MOST_AHEAD: u64 = 1 << 27;

pub struct Rival {
    /// None once it has given up.
    finder: Option<Finder>,
    /// The most solutions that it goes on after, and those that it has found.
    most: u64,
    found: u64,
    /// The work of the search, and that before which the rival does nothing.
    followed: u64,
    first_turn: u64,
    /// Its share is one part in this many, and smaller by the threads of the search, which wait meanwhile.
    share: u64,
    threads: u64,
    monitor: Monitor,
}

impl Rival {
    /// The solutions that count as few.
    pub const FEW: u64 = 1 << 10;

    pub fn new(problem: &Arc<Problem>, most: u64, settings: &Settings) -> Self {
        let has_use = settings.engine.is_automatic() && !problem.has_repeats && settings.node_limit.is_none();
        let finder = has_use.then(|| {
            // The monitor counts the nodes of the search alone, so that those are the same with any threads.
            let own = Settings { threads: 1, monitor: settings.monitor.for_trial(), ..settings.clone() };
            let question = Question {
                problem: Arc::clone(problem),
                group: Group::default(),
                wants_more: true,
                settings: own,
            };
            Finder::of(question, METHODS.into_iter().filter(|method| method.is_allowed(settings)))
        });
        let shares = Shares::of(problem);
        let (first_turn, share) = match settings.eager {
            true => (0, 1),
            false => (4 * shares.head_start, if shares.is_tight() { SHARE } else { 4 * SHARE }),
        };
        let (threads, monitor) = (settings.threads as u64, settings.monitor.clone());
        Self { finder, most, found: 0, followed: 0, first_turn, share, threads, monitor }
    }

    /// The work that the search may do before the rival should have its next turn.
    pub fn patience(&self) -> u64 {
        self.finder.as_ref().map_or(u64::MAX, |_| self.followed.max(self.first_turn).max(1))
    }

    /// Tells it that there are at least so many solutions.
    pub fn concede(&mut self, solutions: u64) {
        self.finder.take_if(|finder| solutions > self.most || finder.schedule.is_empty());
    }
}

impl Competitor for Rival {
    fn go_ahead(&mut self, expected: u64) -> Option<u64> {
        self.follow((expected / self.share).min(MOST_AHEAD).saturating_sub(self.followed), expected)
    }

    fn follow(&mut self, work: u64, expected: u64) -> Option<u64> {
        self.followed = self.followed.saturating_add(work);
        let until = self.followed.min(expected.max(self.followed) / self.share) / self.threads;
        while self.followed >= self.first_turn {
            match self.finder.as_mut()?.next_within(until).ok().flatten() {
                Some(Finding::Solution(_)) => self.found += 1,
                Some(Finding::Exhausted(refutation)) => {
                    if refutation.method == Method::Learning {
                        self.monitor.note_engine(Engine::Learn);
                    }
                    return Some(self.found);
                }
                None => break,
            }
            self.concede(self.found);
        }
        self.concede(self.found);
        None
    }
}
