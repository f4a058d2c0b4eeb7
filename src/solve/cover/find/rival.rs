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
/// On a tight problem it gets one part in this many of what the search has done, since estimates there run low.
const LEAST_TIGHT_SHARE: u64 = 8;
/// After a pause the kernel is loaded many times over. So a count does this much work for each entry between two.
const PATIENCE: u64 = 1 << 15;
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
    least_patience: u64,
    /// It gets one part in so many of the expected work, or of that done. Both are divided among the threads of the
    /// search, which wait meanwhile.
    share: u64,
    least_share: u64,
    threads: u64,
    monitor: Monitor,
}

impl Rival {
    /// The solutions that count as few.
    pub const FEW: u64 = 1 << 10;

    pub fn new(problem: &Arc<Problem>, most: u64, settings: &Settings) -> Self {
        let has_use = settings.engine.is_automatic() && !problem.has_repeats && settings.node_limit.is_none();
        // The monitor counts the nodes of the search alone, so that those are the same with any threads.
        let own = || Settings { threads: 1, monitor: settings.monitor.for_trial(), ..settings.clone() };
        let finder = has_use.then(|| finder(problem, false, own()));
        let shares = Shares::of(problem);
        let (first_turn, share, least_share) = match (settings.eager, shares.is_tight()) {
            (true, _) => (0, 1, 1),
            (false, true) => (4 * shares.head_start, SHARE, LEAST_TIGHT_SHARE),
            (false, false) => (shares.head_start, 4 * SHARE, 4 * SHARE),
        };
        // A count has plans, at which the rival has turns without a pause of its own. A listing has none.
        let is_patient = most > 0 && !settings.eager;
        let least_patience =
            first_turn.max(1 + u64::from(is_patient) * PATIENCE * problem.entry_count() as u64);
        let (threads, monitor) = (settings.threads as u64, settings.monitor.clone());
        Self {
            finder,
            most,
            found: 0,
            followed: 0,
            first_turn,
            least_patience,
            share,
            least_share,
            threads,
            monitor,
        }
    }

    /// The work that the search may do before the rival should have its next turn.
    pub fn patience(&self) -> u64 {
        self.finder.as_ref().map_or(u64::MAX, |_| self.followed.max(self.least_patience))
    }

    /// Tells it that there are at least so many solutions.
    pub fn concede(&mut self, solutions: u64) {
        self.finder.take_if(|finder| solutions > self.most || finder.schedule.is_empty());
    }
}

fn finder(problem: &Arc<Problem>, wants_more: bool, settings: Settings) -> Finder {
    let methods = METHODS.into_iter().filter(|method| method.is_allowed(&settings));
    let methods = methods.filter(|&method| !wants_more || method == Method::Learning).collect::<Vec<_>>();
    let question = Question { problem: Arc::clone(problem), group: Group::default(), wants_more, settings };
    Finder::of(question, methods.into_iter())
}

impl Competitor for Rival {
    fn go_ahead(&mut self, expected: u64) -> Option<u64> {
        self.follow((expected / self.share).min(MOST_AHEAD).saturating_sub(self.followed), expected)
    }

    fn follow(&mut self, work: u64, expected: u64) -> Option<u64> {
        self.followed = self.followed.saturating_add(work);
        let until =
            (expected / self.share).clamp(self.followed / self.least_share, self.followed) / self.threads;
        while self.followed >= self.first_turn {
            let current = self.finder.as_mut()?;
            match current.next_within(until).ok().flatten() {
                // To learn whether there is any it may break symmetry, but to count them it must not.
                Some(Finding::Solution(_)) if self.most > 0 && !current.question.wants_more => {
                    *current = finder(&current.question.problem, true, current.question.settings.clone());
                }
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
