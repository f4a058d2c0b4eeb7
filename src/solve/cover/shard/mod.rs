//! Divides a count among shards, in the same way on every machine.
//!
//! The division is written down as the steps of a proof, with a mark where a shard's own work begins. Shards that have
//! the same steps add up to the whole count, whether or not they go on to write a proof.

mod guess;
mod loads;
mod pieces;
mod share;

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
use itertools::Itertools;
use loads::Loads;
use pieces::Pieces;
use std::sync::Arc;

/// The largest piece is at first one part in this many of a shard.
const FINENESS: f64 = 12.0;

/// Divides some covers in turn, the one with the most work first.
pub struct Divider {
    /// From 0.
    own: usize,
    loads: Loads,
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
        Ok(Self { own: shard.index() - 1, loads, largest: 0.0, settings })
    }

    /// Writes the steps that divide a cover, and returns this shard's share of its count.
    pub fn divide<'a>(
        &mut self,
        cover: &Cover,
        symmetries: &'a [Permutation],
        out: &mut ProofWriter,
    ) -> Result<Share<'a>, Error> {
        let (problem, group) = (Arc::new(Problem::new(cover)), Group::new(symmetries.iter().cloned()));
        let part = if self.largest > 0.0 { (self.size(&problem) / self.largest).min(1.0) } else { 1.0 };
        let wanted = part * FINENESS * self.loads.len() as f64;
        let share = self.divide_into(wanted, &problem, &group, Names::of(cover, symmetries), 0, out)?;
        self.settings.limit().map_or(Ok(share), |limit| Err(Error::stopped(limit)))
    }

    /// This shard's pieces of a plain search, for a listing, and the hash of the whole division.
    pub fn cut(mut self, problem: &Arc<Problem>, starts: &[Start]) -> (Vec<Start>, Fingerprint) {
        let wanted = FINENESS * self.loads.len() as f64;
        let pieces = Pieces::new(problem, starts, wanted, &mut self.loads, &self.settings);
        (pieces.own(self.own), pieces.fingerprint())
    }

    /// As [`Self::divide`], with everything going to the first shard.
    pub fn leave_whole<'a>(
        &self,
        cover: &Cover,
        symmetries: &'a [Permutation],
        out: &mut ProofWriter,
    ) -> Share<'a> {
        self.whole(0, cover, &Group::new(symmetries.iter().cloned()), Names::of(cover, symmetries), out)
    }

    /// No piece is to be larger than one part in `wanted`.
    fn divide_into<'a>(
        &mut self,
        wanted: f64,
        problem: &Arc<Problem>,
        group: &Group,
        names: Names<'a>,
        depth: usize,
        out: &mut ProofWriter,
    ) -> Result<Share<'a>, Error> {
        let mut notes = Notes::default();
        let allowed = Speedups { shards: self.loads.len() as u64, ..Speedups::at(depth, &self.settings) };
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
                let mut pieces = Pieces::new(&problem, &starts, wanted, &mut self.loads, &self.settings);
                self.largest = self.largest.max(pieces.total);
                Ok(Share::Searches { starts: pieces.write(self.own, &names, out), problem, names })
            }
            Some(Plan::Sum(problem, classes)) => {
                let names = names.write_reduction(&notes, out);
                self.sum(wanted, State::new(problem), &classes, names, depth, out)
            }
            Some(Plan::Product(parts)) => self.product(wanted, &parts, &names, depth, out),
            // Dividing a sweep would keep its states from merging.
            Some(Plan::Known(_) | Plan::Sweep(_) | Plan::GoOn) | None => {
                let owner = self.loads.assign(self.size(problem));
                Ok(self.whole(owner, &problem.cover, group, names, out))
            }
        }
    }

    fn sum<'a>(
        &mut self,
        wanted: f64,
        mut state: State,
        classes: &Classes,
        names: Names<'a>,
        depth: usize,
        out: &mut ProofWriter,
    ) -> Result<Share<'a>, Error> {
        let size = |&(option, _): &(u32, u64)| {
            residue_after(&mut state, option).map_or(0.0, |rest| self.size(&Arc::new(Problem::new(&rest))))
        };
        let sizes = classes.terms.iter().map(size).collect_vec();
        let total = sizes.iter().sum::<f64>().max(1.0);
        let shares = names.write_sum(&mut state, classes, out, |index, rest, names, out| {
            let (wanted, rest) = (wanted * sizes[index] / total, Arc::new(Problem::new(rest)));
            self.divide_into(wanted, &rest, &Group::default(), names, depth + 1, out)
        });
        shares.map(Share::Sum)
    }

    /// Every shard counts the smaller parts, and its share of the largest.
    fn product<'a>(
        &mut self,
        wanted: f64,
        parts: &[Part],
        names: &Names,
        depth: usize,
        out: &mut ProofWriter,
    ) -> Result<Share<'a>, Error> {
        out.number(Step::Parts as usize);
        let mut factors = Vec::new();
        for Part { cover, item } in parts {
            out.number(names.item(*item));
            let (group, names) = (Group::default(), Names::of(cover, &[]));
            factors.push(if factors.len() + 1 < parts.len() {
                Share::Whole { place: out.position(), cover: cover.clone(), group, names }
            } else {
                self.divide_into(wanted, &Arc::new(Problem::new(cover)), &group, names, depth + 1, out)?
            });
        }
        Ok(Share::Product(factors))
    }

    fn whole<'a>(
        &self,
        owner: usize,
        cover: &Cover,
        group: &Group,
        names: Names<'a>,
        out: &mut ProofWriter,
    ) -> Share<'a> {
        out.number(Step::Shard as usize);
        out.number(owner);
        if owner != self.own {
            return Share::Sum(Vec::new());
        }
        Share::Whole { place: out.position(), cover: cover.clone(), group: group.clone(), names }
    }

    fn size(&self, problem: &Arc<Problem>) -> f64 {
        let mut prober = Prober::new(problem, &self.settings, BREADTH, 0);
        plan::likely_work(&mut prober, 0, self.loads.len(), &self.settings) as f64
    }
}
