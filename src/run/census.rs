//! Counts under a side rule. No engine knows that, so one solution of each class is listed, tested and weighted.

use super::compilation::Compilation;
use super::representatives::Representatives;
use super::symmetries::Symmetries;
use crate::model::{Counts, Error, Outcome, UpTo};
use crate::solve::Settings;
use crate::solve::cover::{Group, Listing};
use num_bigint::BigUint;

pub struct Census<'a> {
    pub compilation: &'a Compilation,
    rotations: Group,
    pub symmetries: Group,
    representatives: Representatives,
    /// The three counts for each number of breaches of the rule, from 0.
    pub tallies: Vec<[u64; 3]>,
}

impl<'a> Census<'a> {
    /// The counts of the matrix's solutions, by their number of breaches. The first are the puzzle's.
    pub fn take(compilation: &'a Compilation, settings: &Settings) -> Result<Outcome<Vec<Counts>>, Error> {
        let mut census = Self::new(compilation, settings)?;
        let ended = Listing::new(compilation.encoding.cover(), &census.symmetries, settings)?
            .try_for_each(|options| options.map(|options| census.add(&options)));
        census.outcome(ended.map_err(Error::stopped))
    }

    pub fn new(compilation: &'a Compilation, settings: &Settings) -> Result<Self, Error> {
        let all = Symmetries::of(&*compilation.encoding, UpTo::Symmetry, settings)?;
        let [rotations, symmetries] = all.groups(settings)?;
        let representatives = Representatives::new(all, true);
        Ok(Self { compilation, rotations, symmetries, representatives, tallies: vec![[0; 3]] })
    }

    /// Adds the class of this solution.
    pub fn add(&mut self, options: &[u32]) {
        let images = |group: &Group| (group.order() / group.stabiliser(options).order()) as u64;
        let (breaches, raw) = (self.compilation.encoding.breaches(options), images(&self.symmetries));
        let more = [raw, raw / images(&self.rotations), self.representatives.keep(options).into()];
        self.tallies.resize(self.tallies.len().max(breaches + 1), [0; 3]);
        self.tallies[breaches].iter_mut().zip(more).for_each(|(tally, more)| *tally += more);
    }

    pub fn outcome(&self, ended: Result<(), Error>) -> Result<Outcome<Vec<Counts>>, Error> {
        let counts = || self.tallies.iter().map(|tally| three_counts(tally.map(BigUint::from))).collect();
        Outcome::of(ended.map(|()| counts()), counts)
    }
}

/// The sum of some counts of a census.
pub fn total(counts: &[Counts]) -> Counts {
    three_counts([
        counts.iter().map(|counts| &counts.raw).sum(),
        counts.iter().flat_map(|counts| &counts.up_to_rotation).sum(),
        counts.iter().flat_map(|counts| &counts.up_to_symmetry).sum(),
    ])
}

fn three_counts([raw, rotation, symmetry]: [BigUint; 3]) -> Counts {
    Counts { raw, up_to_rotation: Some(rotation), up_to_symmetry: Some(symmetry) }
}
