//! Divides a count among shards, in the same way on every machine.
//!
//! The division is written down as the steps of a proof, with a mark where a shard's own work begins. Shards that have
//! the same steps add up to the whole count, whether or not they go on to write a proof.

mod division;
mod guess;
mod loads;
mod pieces;
mod replay;
mod share;

pub use division::{Bounds, Division};
pub use share::Share;

use super::plan::{self, BREADTH, Classes, Notes, Plan, Search, Speedups};
use super::problem::Problem;
use super::prove::Names;
use super::residue::{Part, residue_after};
use super::search::probe::Prober;
use super::state::State;
use super::symmetry::group::{Group, Permutation};
use super::symmetry::orbits::{self, Start};
use crate::model::fingerprint::Fingerprint;
use crate::model::proof::Step;
use crate::model::{Cover, Error, ProofWriter, Shard};
use crate::solve::engine::{Ability, Counting};
use crate::solve::settings::Settings;
use division::{Reduction, leaf};
use itertools::Itertools;
use loads::Loads;
use pieces::Pieces;
use std::sync::Arc;

/// The largest piece is at first one part in this many of a shard.
const FINENESS: f64 = 12.0;
/// A shared plan cuts as if no more than so many shards had to repeat that. Finer pieces would cost more to enter
/// than their balance saves.
const MOST_CUTTERS: usize = 32;

/// Divides some covers in turn, the one with the most work first.
pub struct Divider {
    /// From 0.
    own: usize,
    loads: Loads,
    /// The division is made once for all the shards, so its budgets are shares of the whole count.
    is_shared: bool,
    /// The likely work of the largest search so far.
    largest: f64,
    settings: Settings,
}

impl Divider {
    pub fn new(shard: Shard, settings: &Settings) -> Result<Self, Error> {
        settings.engine.require(Ability::Shards)?;
        // Nothing that differs between machines may change the plan.
        let memory = Settings::default().memory;
        let settings = Settings { threads: 1, memory, proving: true, ..settings.clone() };
        let loads = Loads::new(shard.count());
        Ok(Self { own: shard.index() - 1, loads, is_shared: false, largest: 0.0, settings })
    }

    pub fn shared(self, is_shared: bool) -> Self {
        Self { is_shared, ..self }
    }

    /// Divides a cover, and writes the steps that do so.
    pub fn divide(
        &mut self,
        cover: &Cover,
        symmetries: &[Permutation],
        out: &mut ProofWriter,
    ) -> Result<Division, Error> {
        let (problem, group) = (Arc::new(Problem::new(cover)), Group::new(symmetries.iter().cloned()));
        let part = if self.largest > 0.0 { (self.size(&problem) / self.largest).min(1.0) } else { 1.0 };
        let wanted = part * FINENESS * self.loads.len() as f64;
        let division = self.divide_into(wanted, &problem, &group, Names::of(cover, symmetries), 0, out)?;
        self.settings.limit().map_or(Ok(division), |limit| Err(Error::stopped(limit)))
    }

    /// This shard's pieces of a plain search, for a listing, and the hash of the whole division.
    pub fn cut(mut self, problem: &Arc<Problem>, starts: &[Start]) -> (Vec<Start>, Fingerprint) {
        let wanted = FINENESS * self.loads.len() as f64;
        let pieces = self.pieces(problem, starts, wanted);
        (pieces.own(self.own), pieces.fingerprint())
    }

    /// As [`Self::divide`], with everything going to the first shard.
    pub fn leave_whole(out: &mut ProofWriter) -> Division {
        Division::Whole(leaf(0, out))
    }

    /// No piece is to be larger than one part in `wanted`.
    fn divide_into(
        &mut self,
        wanted: f64,
        problem: &Arc<Problem>,
        group: &Group,
        names: Names,
        depth: usize,
        out: &mut ProofWriter,
    ) -> Result<Division, Error> {
        let (mut notes, shards) = (Notes::default(), self.planners() as u64);
        let allowed = Speedups { shards, is_divided: true, ..Speedups::at(depth, &self.settings) };
        let plan = match self.settings.engine.counting() {
            _ if wanted < 2.0 || self.loads.len() == 1 => None,
            Counting::Sweep | Counting::DancingLinks | Counting::Learning => None,
            Counting::Planned => Some(
                plan::plan(problem, group, &self.settings, allowed, 0, &mut notes).map_err(Error::stopped)?,
            ),
            Counting::Search => {
                let starts = orbits::starts(problem, group, &self.settings);
                Some(Plan::Search(Search { problem: Arc::clone(problem), starts, work: 0 }))
            }
        };
        match plan {
            Some(Plan::Search(Search { problem, starts, .. })) => {
                let names = names.write_reduction(&notes, out);
                let mut pieces = self.pieces(&problem, &starts, wanted);
                self.largest = self.largest.max(pieces.total);
                let branches = pieces.write(&names, out);
                let starts = starts.into_iter().zip(branches).collect();
                Ok(Division::Search(problem.factors.clone(), reduction(&notes, &problem), starts))
            }
            Some(Plan::Sum(problem, classes)) => {
                let (names, reduction) = (names.write_reduction(&notes, out), reduction(&notes, &problem));
                Ok(Division::Sum(
                    reduction,
                    self.sum(wanted, State::new(problem), &classes, names, depth, out)?,
                ))
            }
            Some(Plan::Product(parts)) => self.product(wanted, &parts, &names, depth, out),
            // Dividing a sweep would keep its states from merging.
            Some(Plan::Known(_) | Plan::Sweep(_) | Plan::GoOn) | None => {
                Ok(Division::Whole(leaf(self.loads.assign(self.size(problem)), out)))
            }
        }
    }

    fn sum(
        &mut self,
        wanted: f64,
        mut state: State,
        classes: &Classes,
        names: Names,
        depth: usize,
        out: &mut ProofWriter,
    ) -> Result<Vec<(u64, u32, Division)>, Error> {
        let size = |&(option, _): &(u32, u64)| {
            residue_after(&mut state, option).map_or(0.0, |rest| self.size(&Arc::new(Problem::new(&rest))))
        };
        let sizes = classes.terms.iter().map(size).collect_vec();
        let total = sizes.iter().sum::<f64>().max(1.0);
        let terms = names.write_sum(&mut state, classes, out, |index, rest, names, out| {
            let (wanted, rest) = (wanted * sizes[index] / total, Arc::new(Problem::new(rest)));
            let division = self.divide_into(wanted, &rest, &Group::default(), names, depth + 1, out)?;
            Ok((classes.terms[index].0, division))
        })?;
        Ok(terms.into_iter().map(|(weight, (option, division))| (weight, option, division)).collect())
    }

    /// Every shard counts the smaller parts, and its share of the largest.
    fn product(
        &mut self,
        wanted: f64,
        parts: &[Part],
        names: &Names,
        depth: usize,
        out: &mut ProofWriter,
    ) -> Result<Division, Error> {
        out.number(Step::Parts as usize);
        let mut places = Vec::new();
        for part in parts {
            out.number(names.item(part.item));
            places.push(out.position());
        }
        places.pop();
        let largest = &parts[places.len()].cover;
        let (problem, names) = (Arc::new(Problem::new(largest)), Names::of(largest, &[]));
        let division = self.divide_into(wanted, &problem, &Group::default(), names, depth + 1, out)?;
        Ok(Division::Product(places, Box::new(division)))
    }

    fn pieces<'a>(&mut self, problem: &Arc<Problem>, starts: &'a [Start], wanted: f64) -> Pieces<'a> {
        let cutters = if self.is_shared { self.loads.len().min(MOST_CUTTERS) } else { self.loads.len() };
        Pieces::new(problem, starts, wanted, cutters, &mut self.loads, &self.settings)
    }

    /// The runs that make this same division.
    fn planners(&self) -> usize {
        if self.is_shared { 1 } else { self.loads.len() }
    }

    fn size(&self, problem: &Arc<Problem>) -> f64 {
        let mut prober = Prober::new(problem, &self.settings, BREADTH, 0);
        plan::likely_work(&mut prober, 0, self.planners(), &self.settings) as f64
    }
}

fn reduction(notes: &Notes, reduced: &Problem) -> Reduction {
    let banned = notes.reduced.as_ref().map(|_| notes.cuts.banned.iter().map(|cut| cut.0).collect());
    Reduction { banned, matrix: reduced.cover.fingerprint() }
}
