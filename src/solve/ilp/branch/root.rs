//! The root: presolve, the first relaxation, cuts and heuristics, and all again once many variables are fixed.

use super::bounding::Relaxed;
use super::tree::Tree;
use super::warm_start::WarmStart;
use crate::model::proof::TreeStep;
use crate::solve::ilp::certificate::Certificate;
use crate::solve::ilp::domains::Domains;
use crate::solve::ilp::formulation::{Constraint, Formulation, Origin};
use crate::solve::ilp::lp::Simplex;
use crate::solve::ilp::presolve;
use crate::solve::ilp::record::{EMPTY, Host, Stop};
use crate::solve::ilp::search::{Search, Task};
use crate::solve::ilp::symmetry::Symmetries;

const MOST_PRESOLVE_ROUNDS: usize = 8;
/// The shares of the variables that must be fixed for a fresh start, before the tree and during it.
const RESTART_SHARE: f64 = 0.15;
const TREE_RESTART_SHARE: f64 = 0.25;
const WORK_BEFORE_SYMMETRY: usize = 10_000_000;

impl Search {
    pub(super) fn work_on_root(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        loop {
            self.counts.roots += 1;
            let start = self.lp.take().map(|lp| WarmStart::of(&self.formulation, &lp)).or(self.start.take());
            self.presolve(host)?;
            if self.counts.roots == 1 {
                self.look_for_first_solution(host)?;
            }
            let work = self.gather_work();
            self.load(&start.unwrap_or_default());
            let is_fractional = self.relax_root(host)?;
            if self.counts.roots == 1 {
                self.counts.first_relaxation_work = self.gather_work() - work;
                self.record.duals = self.root_certificate.as_ref().map(Certificate::weighting);
            }
            if is_fractional && self.improve_root(host)? {
                continue;
            }
            (self.counts.nodes_at_root, self.counts.nodes_at_plunge) = (self.counts.nodes, self.counts.nodes);
            (self.counts.work_at_root, self.counts.closed_share) = (self.gather_work(), 0.0);
            return self.solve_parts(host);
        }
    }

    /// Heuristics and cuts. Says whether a fresh start is due.
    fn improve_root(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        self.try_quick_heuristics(host)?;
        if !self.relax_root(host)? || self.has_fixed(2.0 * RESTART_SHARE) {
            return Ok(self.has_fixed(RESTART_SHARE));
        }
        if self.add_cuts(host)? && !self.has_fixed(RESTART_SHARE) {
            self.try_root_heuristics(host)?;
            self.relax_root(host)?;
        }
        Ok(self.has_fixed(RESTART_SHARE))
    }

    /// Says whether the relaxation has a fraction to work on.
    pub(super) fn relax_root(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        self.counts.root_goal = self.record.goal;
        match self.relax(host)? {
            Relaxed::Closed => Err(self.close_root()),
            relaxed => Ok(relaxed == Relaxed::Fractional),
        }
    }

    pub(super) fn close_root(&mut self) -> Stop {
        self.root_cap = EMPTY;
        Stop::Settled
    }

    fn has_fixed(&self, share: f64) -> bool {
        let fixed = (0..self.places.len()).filter(|&variable| self.domains.is_fixed(variable)).count();
        self.settings.reduce && fixed > 0 && fixed as f64 >= share * self.places.len() as f64
    }

    /// Makes the relaxation of the present rows, if it fits.
    pub(super) fn load(&mut self, start: &WarmStart) {
        self.gather_work();
        let fits = Simplex::bytes(&self.formulation) <= self.settings.memory_bytes() / 2;
        let basis = start.basis(&self.formulation);
        self.lp = fits.then(|| Simplex::new(&self.formulation, &self.domains.bounds, &basis));
    }

    fn presolve(&mut self, host: &mut dyn Host) -> Result<(), Stop> {
        self.start_from(1, &[]);
        let is_thorough = self.counts.roots == 1 && self.task != Task::Improve;
        for round in 0..MOST_PRESOLVE_ROUNDS {
            self.poll(host)?;
            let effort = 100_000 + 20 * self.formulation.entries();
            let probes = self.settings.reduce && is_thorough && round == 1;
            if !self.propagate()
                || probes && !presolve::probe(&self.formulation, &mut self.domains, &mut self.log, effort)
            {
                return Err(self.close_root());
            } else if !self.settings.reduce {
                return Ok(());
            }
            let is_narrower = self.domains.bounds != self.formulation.domains;
            if round > 1 && !is_narrower {
                break;
            }
            if is_narrower || round == 0 {
                self.shrink();
            }
            let rows = (self.formulation.rows.len(), self.log.next_row);
            presolve::tighten_rows(&mut self.formulation, &mut self.log);
            if probes {
                self.poll(host)?;
                self.work += presolve::merge_cliques(&mut self.formulation, &mut self.log, 8 * effort);
            }
            if is_narrower || round == 0 || rows != (self.formulation.rows.len(), self.log.next_row) {
                self.gather_work();
                self.domains = Domains::new(&self.formulation);
            }
        }
        Ok(())
    }

    /// Drops the fixed variables, and the rows that can no longer be broken. The domains must then be made anew.
    fn shrink(&mut self) {
        let (mut formulation, kept) = self.formulation.within(&self.domains.bounds);
        if self.task == Task::OptimisePlainly {
            formulation.unit = self.formulation.unit;
        }
        self.places.iter().zip(&self.domains.bounds).for_each(|(&at, own)| self.fixed[at as usize] = own.0);
        self.places = kept.iter().map(|&variable| self.places[variable as usize]).collect();
        self.pseudocosts = self.pseudocosts.of(&kept, u32::MAX);
        self.work += 20 * self.formulation.entries();
        (self.formulation, self.root_certificate) = (formulation, None);
        self.log.push(|| TreeStep::Restart);
    }

    /// Narrows the root for a better solution, between two plunges. Says whether that has led to a fresh start.
    pub(super) fn revisit_root(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        if self.break_symmetry() {
            return self.restart(host);
        } else if std::mem::replace(&mut self.counts.root_goal, self.record.goal) == self.record.goal {
            return Ok(false);
        }
        self.cap = self.root_cap;
        self.reapply(self.root_certificate.clone());
        if !self.propagate() {
            return Err(self.close_root());
        }
        self.domains.commit();
        // What has been closed is lost, so the tree must be young, or far from its end.
        let is_young = self.gather_work() < 2 * self.counts.work_at_root || self.counts.closed_share < 0.2;
        if !is_young || !self.has_fixed(TREE_RESTART_SHARE) {
            self.cap = EMPTY;
            return Ok(false);
        }
        self.restart(host)
    }

    /// Adds rows against symmetry, once the search has lasted long enough to repay looking for it.
    fn break_symmetry(&mut self) -> bool {
        let (work, is_eager) = (self.gather_work(), self.settings.eager);
        let is_due =
            |original: &mut Formulation| is_eager || work > WORK_BEFORE_SYMMETRY + 2000 * original.entries();
        let Some(original) = self.original.take_if(is_due) else { return false };
        let symmetries = Symmetries::find(&original, work.max(1 << 20), &self.settings);
        let Symmetries { order, permutations } = &symmetries;
        if permutations.is_empty() || self.counts.closed_share > 0.5 && !is_eager {
            return false;
        }
        self.start = self.lp.take().map(|lp| WarmStart::of(&self.formulation, &lp));
        for images in permutations {
            let (mut terms, mut min) = (Vec::new(), 0);
            for (variable, by) in symmetries.leader_terms(&original, images) {
                match self.places.binary_search(&variable) {
                    Ok(place) => terms.push((place as u32, by)),
                    Err(_) => min -= i128::from(by) * i128::from(self.fixed[variable as usize]),
                }
            }
            let (id, origin) = (self.log.next_row, Origin::Symmetry);
            self.log.next_row += 1;
            self.formulation.rows.push(Constraint { id, terms, min: Some(min), max: None, origin });
        }
        let moved =
            |images: &Vec<u32>| (0..).zip(images.iter().copied()).filter(|pair| pair.0 != pair.1).collect();
        self.log.push(|| TreeStep::Symmetries {
            order: order.clone(),
            permutations: permutations.iter().map(moved).collect(),
        });
        let bounds = std::mem::replace(&mut self.domains, Domains::new(&self.formulation)).bounds;
        bounds
            .into_iter()
            .enumerate()
            .for_each(|(variable, domain)| _ = self.domains.narrow(variable, domain));
        true
    }

    fn restart(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        (self.tree, self.entered, self.cap) = (Tree::default(), None, self.root_cap);
        self.log.push(|| TreeStep::Restart);
        self.work_on_root(host).map(|()| true)
    }
}
