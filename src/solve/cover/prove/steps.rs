//! Writes the steps of a count. `docs/internals/proofs.md` says what each means.

use super::names::Names;
use crate::model::proof::Step;
use crate::model::{Cover, Error, ProofWriter};
use crate::solve::cover::plan::{Classes, Notes};
use crate::solve::cover::reduce::Obstacle;
use crate::solve::cover::residue::residue_after;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::group::Permutation;
use crate::solve::cover::symmetry::orbits::Fork;

impl Names<'_> {
    /// Begins a step that refutes the options that a plan has banned, and gives the names of the plan's own problem.
    /// What follows counts that, unless it is refuted too.
    pub fn write_reduction(&self, Notes { cuts, reduced, .. }: &Notes, out: &mut ProofWriter) -> Self {
        if !cuts.banned.is_empty() {
            out.number(Step::Cases as usize);
            out.number(cuts.banned.len());
        }
        for (option, obstacle) in &cuts.banned {
            out.number(self.option(*option));
            self.write_obstacle(obstacle, out);
        }
        cuts.last.iter().for_each(|obstacle| self.write_obstacle(obstacle, out));
        reduced.as_ref().map_or_else(|| self.clone(), |state| self.in_residue(state))
    }

    /// Writes a sum over classes. `write_term` is given the index of each term that is no dead end, and what it leaves.
    pub fn write_sum<T>(
        self,
        state: &mut State,
        Classes { item, generators, terms }: &Classes,
        out: &mut ProofWriter,
        mut write_term: impl FnMut(usize, &Cover, Self, &mut ProofWriter) -> Result<T, Error>,
    ) -> Result<Vec<(u64, T)>, Error> {
        state.restart(&[]);
        self.write_orbits(state, generators, &[*item], out);
        let (mut weighted, names) = (Vec::new(), self.without_symmetries());
        for (index, &(option, weight)) in terms.iter().enumerate() {
            names.write_class(&[option], false, out);
            match residue_after(state, option) {
                Ok(rest) => weighted.push((weight, write_term(index, &rest, names.in_residue(state), out)?)),
                Err(item) => names.write_obstacle(&Obstacle::Blocked(item), out),
            }
        }
        Ok(weighted)
    }

    pub fn write_obstacle(&self, obstacle: &Obstacle, out: &mut ProofWriter) {
        match obstacle {
            Obstacle::Blocked(item) => {
                out.number(Step::Search as usize);
                out.number(self.item(*item) + 1);
            }
            Obstacle::Sealed { multiple, region } => {
                out.number(Step::Remainder as usize);
                out.number(*multiple);
                self.write_items(region, out);
            }
        }
    }

    pub fn write_sweep(&self, order: &[u32], out: &mut ProofWriter) {
        out.number(Step::Sweep as usize);
        self.write_distances(order.iter().copied(), out);
    }

    /// Begins a step that splits the node `state` by the ways to cover some items. Its classes follow.
    pub fn write_orbits(
        &self,
        state: &State,
        generators: &[Permutation],
        items: &[usize],
        out: &mut ProofWriter,
    ) {
        out.number(Step::Orbits as usize);
        out.number(generators.len());
        for images in generators {
            let known = self.symmetry(images);
            out.number(known.map_or(0, |index| index + 1));
            if known.is_none() {
                self.write_distances(state.live_options().map(|option| images[option as usize]), out);
            }
        }
        self.write_items(items, out);
    }

    /// The steps that lead to a start from the one before. `state` is any node of their problem.
    pub fn write_forks(&self, forks: &[Fork], state: &mut State, out: &mut ProofWriter) {
        for fork in forks {
            match fork {
                Fork::Split { chosen, items, group } => {
                    state.restart(chosen);
                    self.write_orbits(state, &group.generators(), items, out);
                }
                Fork::Way(options) => self.write_class(options, false, out),
                Fork::Pool(options) => self.write_class(options, true, out),
                Fork::Written(steps) => out.bytes(steps),
            }
        }
    }

    pub fn write_class(&self, options: &[u32], is_pool: bool, out: &mut ProofWriter) {
        out.number(is_pool.into());
        out.number(options.len());
        options.iter().for_each(|&option| out.number(self.option(option)));
    }

    fn write_items(&self, items: &[usize], out: &mut ProofWriter) {
        out.number(items.len());
        items.iter().for_each(|&item| out.number(self.item(item)));
    }

    fn write_distances(&self, options: impl Iterator<Item = u32>, out: &mut ProofWriter) {
        let mut last = 0;
        for option in options.map(|option| self.option(option) as i128) {
            out.signed(option - std::mem::replace(&mut last, option));
        }
    }
}
