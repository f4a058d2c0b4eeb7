//! Estimates the size of a count.

use super::Solver;
use super::burnside::count_compiled;
use super::compilation::Compilation;
use super::solver::with_grace;
use super::symmetries::group_for_speed;
use crate::model::{Error, Estimate, Limit, Outcome, Puzzle, UpTo};
use crate::solve::{self, Settings};
use std::time::{Duration, Instant};

const USUAL_TIME: Duration = Duration::from_millis(1500);

impl Solver {
    /// Estimates the raw count, and the nodes and the time that it would take, from random probes.
    ///
    /// It probes for a second and a half, or for the time limit if there is one. A count that takes less than a
    /// third of that is simply made.
    ///
    /// # Errors
    /// As [`Self::count`], or on an interrupt, or for a large snake cube that forbids loops.
    pub fn estimate(&self, puzzle: &Puzzle, seed: u64) -> Result<Estimate, Error> {
        let (settings, begun) = (self.start(), Instant::now());
        let time = settings.time_left().unwrap_or(USUAL_TIME);
        // The time is for probing, and so short a one must not stop a small puzzle from being compiled.
        let preparing = with_grace(&settings);
        let compilation = Compilation::new(puzzle, &preparing)?;
        let encoding = &*compilation.encoding;
        if encoding.is_hopeless() || puzzle.side_rule().is_some() {
            let before = settings.monitor.nodes();
            let timed = Settings { deadline: begun.checked_add(time), ..settings.clone() };
            return match (count_compiled(&compilation, UpTo::None, &timed)?, puzzle.side_rule()) {
                (Outcome::Stopped { limit: Limit::Time, .. }, Some(rule)) => Err(Error::input(
                    format!("probes cannot tell which solutions have {}", rule.forbids),
                    rule.remedy,
                )),
                (counts, _) => Ok(Estimate::exactly(
                    counts.complete()?.raw,
                    settings.monitor.nodes() - before,
                    begun.elapsed(),
                )),
            };
        }
        let group = group_for_speed(encoding, UpTo::Symmetry, &preparing)?;
        let time = time.saturating_sub(begun.elapsed());
        solve::cover::estimate(encoding.cover(), &group, time, seed, &Settings { deadline: None, ..settings })
    }
}
