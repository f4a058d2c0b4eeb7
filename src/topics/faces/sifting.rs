//! The linear relaxation by column generation: the back end sees only the candidates that have mattered so far.

use super::candidates::Candidates;
use crate::check::bound::bound;
use crate::model::{Error, ErrorKind, Multipliers, Program};
use crate::solve::Settings;
use crate::solve::ilp::{self, Relaxed};
use itertools::Itertools;

/// The candidates that the first relaxation has. A program no larger is solved whole.
const FIRST_COLUMNS: usize = 700;
/// The most candidates that a round adds.
const NEW_COLUMNS: usize = 300;
/// A price this close to 1, as a fraction of it, is rounding in the multipliers.
const TOLERANCE: i128 = 1 << 14;

pub struct Sifting<'a> {
    candidates: &'a Candidates,
    program: &'a Program,
    columns: Vec<usize>,
    /// The least bound on the whole program that the checker has confirmed.
    pub bound: usize,
    /// Those that gave that bound, if a round has lowered it.
    pub multipliers: Option<Multipliers>,
    /// No further round can lower the bound.
    pub finished: bool,
}

impl<'a> Sifting<'a> {
    /// Starts from the bound by counting, and from a spread of candidates beside the `known` disjoint ones.
    pub fn new(candidates: &'a Candidates, program: &'a Program, known: &[usize], bound: usize) -> Self {
        let spread = (0..candidates.len()).step_by(candidates.len().div_ceil(FIRST_COLUMNS).max(1));
        let columns = spread.chain(known.iter().copied()).sorted().dedup().collect();
        Self { candidates, program, columns, bound, multipliers: None, finished: candidates.len() == 0 }
    }

    /// Solves the relaxation over the present columns, and takes in those that its multipliers price too low.
    pub fn round(&mut self, settings: &Settings) -> Result<(), Error> {
        self.finished = true;
        let (restricted, cliques) = self.candidates.restricted(&self.columns);
        let own = match ilp::relax(&restricted, settings) {
            Ok(Relaxed::Solved { multipliers, .. }) => multipliers,
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            // The bound so far stands, whatever has become of the back end.
            Ok(Relaxed::Infeasible | Relaxed::Stopped) | Err(_) => return Ok(()),
        };
        let mut all =
            Multipliers { numerators: vec![0; self.program.rows.len()], denominator: own.denominator };
        cliques
            .iter()
            .zip(&own.numerators)
            .for_each(|(&clique, &numerator)| all.numerators[clique] = numerator);
        let price = |cliques: &[u32]| {
            cliques
                .iter()
                .fold(0, |price: i128, &clique| price.saturating_add(all.numerators[clique as usize]))
        };
        let duals: Vec<i128> = self.candidates.cliques().iter().map(price).collect();

        // Scaled until the cheapest candidate costs 1, the multipliers give a fair bound before the last round.
        for denominator in [own.denominator, duals.iter().copied().min().unwrap_or(0)] {
            all.denominator = denominator;
            if let Some(bound) = confirmed(self.program, &all).filter(|&bound| bound < self.bound) {
                (self.bound, self.multipliers) = (bound, Some(all.clone()));
            }
        }
        // More columns can only raise the relaxation's value.
        if confirmed(&restricted, &own).is_none_or(|value| value >= self.bound) {
            return Ok(());
        }
        let fair = own.denominator - own.denominator / TOLERANCE;
        let cheap =
            (0..duals.len()).filter(|face| duals[*face] < fair && self.columns.binary_search(face).is_err());
        let cheapest = cheap.k_smallest_by_key(NEW_COLUMNS, |&face| (duals[face], face)).collect_vec();
        self.finished = cheapest.is_empty();
        self.columns.extend(cheapest);
        self.columns.sort_unstable();
        Ok(())
    }
}

/// The bound that the checker derives from the multipliers, unless it refuses them.
pub fn confirmed(program: &Program, multipliers: &Multipliers) -> Option<usize> {
    bound(program, multipliers).ok()?.try_into().ok()
}
