//! Estimates the size of a count.

use super::Solver;
use super::count::count;
use super::symmetries::group_for_speed;
use crate::compile::compile;
use crate::model::{Error, Estimate, Outcome, Puzzle, UpTo};
use crate::solve::{self, Settings};
use crate::store::checkpoint::with_grace;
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
        let encoding = compile(puzzle, &preparing)?;
        if encoding.is_hopeless() || encoding.has_side_rule() {
            let before = settings.monitor.nodes();
            let Outcome::Complete(counts) = count(
                puzzle,
                UpTo::None,
                &Settings { deadline: begun.checked_add(time), ..settings.clone() },
            )?
            else {
                let remedy = "set `loops = true` to estimate all the drawings that match";
                return Err(Error::input("probes cannot tell one snake from several loops", remedy));
            };
            return Ok(Estimate::exactly(counts.raw, settings.monitor.nodes() - before, begun.elapsed()));
        }
        let group = group_for_speed(&*encoding, UpTo::Symmetry, &preparing)?;
        let time = time.saturating_sub(begun.elapsed());
        solve::cover::estimate(encoding.cover(), &group, time, seed, &Settings { deadline: None, ..settings })
    }
}
