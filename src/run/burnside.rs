//! The three counts of a compiled puzzle, by Burnside's lemma.

use super::census::Census;
use super::compilation::Compilation;
use super::judge::Judge;
use super::symmetries::Symmetries;
use crate::model::{Counts, Cover, Error, Meter, Outcome, Puzzle, UpTo};
use crate::solve::cover::{Group, Tally, fold};
use crate::solve::{self, Settings};
use num_bigint::BigUint;
use std::sync::Arc;

/// As [`count_compiled`], where a limit may also stop the compiling.
pub fn count(puzzle: &Puzzle, up_to: UpTo, settings: &Settings) -> Result<Outcome<Counts>, Error> {
    match Compilation::new(puzzle, settings) {
        Ok(compilation) => count_compiled(&compilation, up_to, settings),
        Err(error) => Outcome::of(Err(error), Counts::default),
    }
}

/// The raw count, and the reduced ones as far as `up_to`.
pub fn count_compiled(
    compilation: &Arc<Compilation>,
    up_to: UpTo,
    settings: &Settings,
) -> Result<Outcome<Counts>, Error> {
    if compilation.puzzle.side_rule().is_some() {
        let mut census = Census::new(Judge::new(compilation), settings)?;
        let ended = census.take(settings);
        return census.outcome(ended, |census| as_far_as(census.solutions(), up_to));
    }
    let mut raw_so_far = BigUint::ZERO;
    let counts = count_classes(compilation, up_to, settings, &mut raw_so_far);
    Outcome::of(counts, || Counts { raw: raw_so_far, ..Counts::default() })
}

fn count_classes(
    Compilation { puzzle, encoding, .. }: &Compilation,
    up_to: UpTo,
    settings: &Settings,
    raw_so_far: &mut BigUint,
) -> Result<Counts, Error> {
    if encoding.is_hopeless() {
        let orders = orders(puzzle, up_to, [0, 0]);
        return classes(&vec![BigUint::ZERO; orders.len()], &orders);
    }
    let symmetries =
        Symmetries::of(&**encoding, if settings.symmetry { UpTo::Symmetry } else { up_to }, settings)?;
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
            let part = count(&part, up_to, settings)?.complete()?;
            counts.with_mirrorable_part(&part).ok_or_else(disagreement)
        }
        _ => Ok(counts),
    }
}

/// Burnside's sums with no more than one table at a time, and none before the raw count is known.
pub fn sums_one_by_one(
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

pub fn as_far_as(counts: Counts, up_to: UpTo) -> Counts {
    Counts {
        up_to_rotation: counts.up_to_rotation.filter(|_| up_to != UpTo::None),
        up_to_symmetry: counts.up_to_symmetry.filter(|_| up_to == UpTo::Symmetry),
        raw: counts.raw,
    }
}

/// The order of the group of each count as far as `up_to`, given the rotations and the symmetries beside the identity.
pub fn orders(puzzle: &Puzzle, up_to: UpTo, [rotations, symmetries]: [usize; 2]) -> Vec<usize> {
    match (puzzle, up_to) {
        (Puzzle::Cover(_), _) | (_, UpTo::None) => vec![1],
        (_, UpTo::Rotation) => vec![1, rotations + 1],
        (_, UpTo::Symmetry) => vec![1, rotations + 1, symmetries + 1],
    }
}

pub fn classes(sums: &[BigUint], orders: &[usize]) -> Result<Counts, Error> {
    Counts::from_sums(sums, orders).ok_or_else(disagreement)
}

pub fn disagreement() -> Error {
    Error::internal("the counts of symmetric solutions do not agree with the raw count")
}
