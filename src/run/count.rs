//! The three counts.

use super::Solver;
use super::snake::count_by_loops;
use super::symmetries::Symmetries;
use crate::compile::compile;
use crate::model::{Counts, Cover, Error, Meter, Outcome, Puzzle, Shard, ShardResult, UpTo};
use crate::solve::cover::{Group, Tally, fold};
use crate::solve::{self, Settings};
use num_bigint::BigUint;

impl Solver {
    /// Counts the solutions: raw, up to rotation and up to symmetry. A matrix has only the first.
    ///
    /// ```
    /// use tenfold::{Model, Solver};
    ///
    /// let counts = Solver::new().count(&Model::builtin("soma")?.puzzle)?.complete()?;
    /// assert_eq!(counts.raw, 11520u32.into());
    /// assert_eq!(counts.up_to_rotation, Some(480u32.into()));
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is beyond the limits on size, or beyond the chosen engine.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Outcome<Counts>, Error> {
        self.count_as_far_as(puzzle, UpTo::Symmetry)
    }

    /// Computes one of the three counts. For a matrix they are all the raw one.
    ///
    /// # Errors
    /// As [`Self::count`].
    pub fn count_up_to(&self, puzzle: &Puzzle, up_to: UpTo) -> Result<Outcome<BigUint>, Error> {
        Ok(match self.count_as_far_as(puzzle, up_to)? {
            Outcome::Complete(counts) => {
                Outcome::Complete(counts.up_to_symmetry.or(counts.up_to_rotation).unwrap_or(counts.raw))
            }
            // Part of the raw count is no lower bound on a number of classes.
            stopped => stopped.map(|counts| if up_to == UpTo::None { counts.raw } else { BigUint::ZERO }),
        })
    }

    /// As [`Self::count`], but without the counts that come after `up_to`.
    ///
    /// # Errors
    /// As [`Self::count`].
    pub fn count_as_far_as(&self, puzzle: &Puzzle, up_to: UpTo) -> Result<Outcome<Counts>, Error> {
        // A count with a checkpoint is the only shard of one.
        if self.saving.path.is_none() {
            return count(puzzle, up_to, &self.start());
        }
        if let Puzzle::Snake(snake) = puzzle
            && !snake.loops
        {
            return Ok(self.count_by_loops(snake)?.map(|counts| as_far_as(counts.solutions, up_to)));
        }
        let counts = self.count_shard(puzzle, Shard::new(1, 1)?, up_to).and_then(
            |ShardResult { found, orders, .. }| classes(&found.map_err(Error::stopped)?.sums, &orders),
        );
        Outcome::of(counts, Counts::default)
    }
}

impl Cover {
    /// The number of solutions, found with the default [`Solver`].
    pub fn count(&self) -> BigUint {
        let count = Solver::new().count_up_to(&self.clone().into(), UpTo::None).and_then(Outcome::complete);
        count.expect("the default solver takes any cover, and has no limit")
    }
}

/// The raw count, and the reduced ones as far as `up_to`.
pub(crate) fn count(puzzle: &Puzzle, up_to: UpTo, settings: &Settings) -> Result<Outcome<Counts>, Error> {
    if let Puzzle::Snake(snake) = puzzle
        && !snake.loops
    {
        return Ok(count_by_loops(snake, settings)?.map(|counts| as_far_as(counts.solutions, up_to)));
    }
    let mut raw_so_far = BigUint::ZERO;
    let counts = count_classes(puzzle, up_to, settings, &mut raw_so_far);
    Outcome::of(counts, || Counts { raw: raw_so_far, ..Counts::default() })
}

fn count_classes(
    puzzle: &Puzzle,
    up_to: UpTo,
    settings: &Settings,
    raw_so_far: &mut BigUint,
) -> Result<Counts, Error> {
    let encoding = compile(puzzle, settings)?;
    if encoding.is_hopeless() {
        let orders = orders(puzzle, up_to, [0, 0]);
        return classes(&vec![BigUint::ZERO; orders.len()], &orders);
    }
    let symmetries =
        Symmetries::of(&*encoding, if settings.symmetry { UpTo::Symmetry } else { up_to }, settings)?;
    let counts = if symmetries.have_cheap_tables(settings) {
        let groups = symmetries.groups(settings)?;
        let orders = orders(puzzle, up_to, groups.each_ref().map(|group| group.elements().len()));
        let mut tally = Tally::whole(encoding.cover(), groups[1].elements(), orders, settings);
        let sums = tally.run(true, settings);
        *raw_so_far = tally.so_far();
        classes(&sums?, &tally.orders)?
    } else {
        let orders = orders(puzzle, up_to, [symmetries.rotations, symmetries.all.len()]);
        classes(&sums_one_by_one(encoding.cover(), &symmetries, &orders, settings, raw_so_far)?, &orders)?
    };
    match symmetries.partial_mirror {
        Some((_, part)) if up_to == UpTo::Symmetry && counts.raw != BigUint::ZERO => {
            drop(encoding);
            let part = count(&part, up_to, settings)?.complete()?;
            counts.with_mirrorable_part(&part).ok_or_else(disagreement)
        }
        _ => Ok(counts),
    }
}

/// Burnside's sums with no more than one table at a time, and none before the raw count is known.
pub(super) fn sums_one_by_one(
    cover: &Cover,
    symmetries: &Symmetries,
    orders: &[usize],
    settings: &Settings,
    raw_so_far: &mut BigUint,
) -> Result<Vec<BigUint>, Error> {
    let raw = solve::cover::count(cover, &Group::default(), settings)?;
    let (Outcome::Complete(so_far) | Outcome::Stopped { so_far, .. }) = &raw;
    raw_so_far.clone_from(so_far);
    let mut fixed = vec![raw.complete()?];
    let needed = if fixed[0] == BigUint::ZERO { 0 } else { orders[orders.len() - 1] - 1 };
    for symmetry in &symmetries.all[..needed] {
        let folded = fold(cover, &symmetry.table(&mut Meter::new(settings))?);
        fixed.push(solve::cover::count(&folded, &Group::default(), settings)?.complete()?);
    }
    Ok(orders.iter().map(|&order| fixed.iter().take(order).sum()).collect())
}

fn as_far_as(counts: Counts, up_to: UpTo) -> Counts {
    Counts {
        up_to_rotation: counts.up_to_rotation.filter(|_| up_to != UpTo::None),
        up_to_symmetry: counts.up_to_symmetry.filter(|_| up_to == UpTo::Symmetry),
        raw: counts.raw,
    }
}

/// The order of the group of each count as far as `up_to`, given the rotations and the symmetries beside the identity.
pub(super) fn orders(puzzle: &Puzzle, up_to: UpTo, [rotations, symmetries]: [usize; 2]) -> Vec<usize> {
    match (puzzle, up_to) {
        (Puzzle::Cover(_), _) | (_, UpTo::None) => vec![1],
        (_, UpTo::Rotation) => vec![1, rotations + 1],
        (_, UpTo::Symmetry) => vec![1, rotations + 1, symmetries + 1],
    }
}

pub(super) fn classes(sums: &[BigUint], orders: &[usize]) -> Result<Counts, Error> {
    Counts::from_sums(sums, orders).ok_or_else(disagreement)
}

pub(super) fn disagreement() -> Error {
    Error::internal("the counts of symmetric solutions do not agree with the raw count")
}
