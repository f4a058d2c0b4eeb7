//! Runs Life forward, with the checker alongside for as long as it can keep up.

use super::diagram::Diagram;
use super::generation::{Generation, watch};
use super::plane::{Arithmetic, Plane};
use crate::check::life::Points;
use crate::model::Error;
use crate::model::life::{LifePattern, LifeRule};
use crate::run::Solver;
use crate::solve::Settings;
use std::sync::Arc;

const MOST_DIMENSIONS: usize = 1_000_000;
/// The neighbours that the checker may visit in one run, which takes it a fraction of a second.
const CHECKER_VISITS: u64 = 6_000_000;
const BYTES_PER_VISIT: u64 = 128;
const FEWEST_NEIGHBOURS: u64 = 8;
/// So many cells cost the checker next to nothing.
const FEW_CELLS: u64 = 10_000;

/// A run of Life, which only goes forward.
#[must_use]
pub struct Evolution {
    now: Arc<Diagram>,
    cycle: u64,
    /// How far skipped periods have moved the pattern from where the diagram has it.
    shift: [i64; 3],
    dimensions: usize,
    is_layered: bool,
    arithmetic: Arithmetic,
    checker: Option<Points>,
    reserved: usize,
    settings: Settings,
}

impl Solver {
    /// Starts Life on an unbounded grid. The pattern lies at 0 on the axes that it does not use.
    ///
    /// The time limit covers the whole run. Without [`Solver::symmetry`], the extra axes are not folded and no
    /// period is skipped.
    ///
    /// ```
    /// use tenfold::{LifePattern, LifeRule, Solver};
    ///
    /// let glider: LifePattern = ".#.\n..#\n###".parse()?;
    /// let sixth = Solver::new().evolve(&glider, 4, &LifeRule::default())?.advance_to(6)?;
    /// assert_eq!(sixth.active, 848u32.into());
    /// assert!(sixth.is_checked);
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are too few dimensions for the pattern, or more than a million, or if a limit stops the setting up of
    /// a large pattern.
    pub fn evolve(
        &self,
        start: &LifePattern,
        dimensions: usize,
        rule: &LifeRule,
    ) -> Result<Evolution, Error> {
        if !(2..=MOST_DIMENSIONS).contains(&dimensions) {
            let message = format!("the number of dimensions cannot be {dimensions}");
            return Err(Error::input(message, format!("give a number from 2 to {MOST_DIMENSIONS}")));
        }
        let is_layered = start.is_layered();
        let Some(extra_axes) = dimensions.checked_sub(2 + usize::from(is_layered)) else {
            let remedy = "use 3 dimensions or more; if a blank line is meant as a dead row, fill it with `.`";
            return Err(Error::input("the start has layers, so it does not fit in 2 dimensions", remedy));
        };
        let settings = self.start();
        let plane = Plane::of(start.cells(), &|bytes| watch(&settings, bytes)).map_err(Error::stopped)?;
        let visits = CHECKER_VISITS.min(settings.memory / BYTES_PER_VISIT);
        // A start that the checker could not step once is not worth its time and memory.
        let is_checkable = start.cells().len() as u64 <= (visits / FEWEST_NEIGHBOURS).max(FEW_CELLS);
        Ok(Evolution {
            now: Arc::new(Diagram::new(plane, extra_axes, settings.symmetry)),
            cycle: 0,
            reserved: 0,
            shift: [0; 3],
            dimensions,
            is_layered,
            arithmetic: Arithmetic::new(rule, is_layered),
            checker: is_checkable.then(|| Points::new(start, dimensions, rule, visits)).flatten(),
            settings,
        })
    }
}

impl Evolution {
    /// Runs on to a cycle, where 0 is the start. Once the pattern repeats, moved or not, whole periods are skipped.
    ///
    /// # Errors
    /// If the cycle has passed, a limit stops the run, or the checker disagrees.
    pub fn advance_to(&mut self, cycle: u64) -> Result<Generation, Error> {
        if cycle < self.cycle {
            return Err(Error::input(format!("cycle {cycle} has passed"), "start another run"));
        }
        self.run_to(cycle)?;
        let active = self.now.total(Plane::population, &|bytes| watch(&self.settings, bytes));
        let mut generation = Generation {
            cycle,
            active: active.map_err(Error::stopped)?,
            is_checked: false,
            diagram: Arc::clone(&self.now),
            shift: self.shift,
            dimensions: self.dimensions,
            is_layered: self.is_layered,
            settings: self.settings.clone(),
        };
        self.checker.take_if(|points| {
            !(points.is_worth_trying(cycle, &generation.active) && points.advance_to(cycle))
        });
        if let Some(points) = &self.checker {
            let verdict = points.check(&generation.active, |point| generation.contains(point));
            verdict.map_err(|flaw| Error::internal(format!("the checker refused cycle {cycle}: {flaw}")))?;
            generation.is_checked = true;
        }
        Ok(generation)
    }

    /// Counts this many bytes, which the caller holds of earlier generations, against the memory allowed.
    pub fn reserve(&mut self, bytes: usize) {
        self.reserved = bytes;
    }

    /// Brent's method: each generation is compared with a landmark, which moves up at doubling intervals.
    fn run_to(&mut self, cycle: u64) -> Result<(), Error> {
        let (mut landmark, mut period, mut interval) = (Arc::clone(&self.now), 0, 1);
        while self.cycle < cycle {
            let held = landmark.bytes().saturating_add(self.reserved);
            let next =
                self.now.step(&self.arithmetic, &|bytes| watch(&self.settings, bytes.saturating_add(held)));
            self.now = Arc::new(next.map_err(Error::stopped)?);
            self.cycle += 1;
            period += 1;
            if self.settings.symmetry
                && let Some(shift) = self.now.shift_from(&landmark)
            {
                self.skip((cycle - self.cycle) / period, period, shift)?;
            }
            if period == interval {
                (landmark, period, interval) = (Arc::clone(&self.now), 0, interval * 2);
            }
        }
        Ok(())
    }

    fn skip(&mut self, laps: u64, period: u64, shift: [i64; 3]) -> Result<(), Error> {
        let moved =
            [0, 1, 2].map(|axis| i128::from(self.shift[axis]) + i128::from(laps) * i128::from(shift[axis]));
        if moved.iter().any(|distance| distance.abs() > 9 * 10i128.pow(18)) {
            return Err(Error::input(
                "the pattern would travel more than 9 * 10^18 cells",
                "use fewer cycles",
            ));
        }
        self.shift = moved.map(|distance| distance as i64);
        self.cycle += laps * period;
        Ok(())
    }
}

impl std::fmt::Debug for Evolution {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Evolution").field("cycle", &self.cycle).finish_non_exhaustive()
    }
}
