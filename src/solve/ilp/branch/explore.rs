//! The walk through the tree: a plunge from the best node that waits, for as long as it stays promising.

use super::bounding::Relaxed;
use super::branching::Split;
use super::tree::Node;
use crate::model::proof::TreeStep;
use crate::solve::ilp::formulation::is_finite;
use crate::solve::ilp::record::{EMPTY, Host, Stop};
use crate::solve::ilp::search::{Search, Task};
use std::sync::Arc;

/// A plunge goes on while its node has lost at most this share of what the best one has over the goal.
const PLUNGE_LOSS: f64 = 0.4;
/// It ends after so many nodes beyond its depth.
const LONGEST_PLUNGE: u64 = 400;

enum Verdict {
    Closed,
    Split(Split),
    /// All values within the domains are solutions.
    Block,
}

impl Search {
    /// Goes on to the end of the tree, or in a listing to the next block. Says whether it is at one.
    pub(in crate::solve::ilp) fn explore(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        let mut is_open = self.counts.roots == 0;
        if is_open {
            self.work_on_root(host)?;
        }
        loop {
            if !is_open && !self.enter_next(host)? {
                return Ok(false);
            }
            self.poll(host)?;
            self.counts.nodes += 1;
            self.settings.monitor.add_nodes(1);
            is_open = match self.visit(host)? {
                Verdict::Block => {
                    self.cap = EMPTY;
                    return Ok(true);
                }
                Verdict::Split(split) => self.descend(split),
                Verdict::Closed => {
                    self.prune(self.tree.decisions.len());
                    false
                }
            };
        }
    }

    fn prune(&mut self, depth: usize) {
        self.log.prune();
        self.counts.closed_share += 1.0 / (1u64 << depth.min(63)) as f64;
    }

    fn visit(&mut self, host: &mut dyn Host) -> Result<Verdict, Stop> {
        loop {
            let relaxed =
                if self.task.is_listing() { self.relax_if_it_pays(host)? } else { self.relax_node(host)? };
            let bounds = &self.domains.bounds;
            // A split on a fraction may take just one value off a wide domain.
            let is_endless = self.tree.decisions.len() > 2 * bounds.len() + 64;
            let variable = match relaxed {
                Relaxed::Closed => return Ok(Verdict::Closed),
                Relaxed::Fractional if !is_endless && self.task != Task::ListInOrder => {
                    self.try_heuristics(host)?;
                    match self.split_on_fraction(host)? {
                        Some(split) => return Ok(Verdict::Split(split)),
                        None => continue,
                    }
                }
                Relaxed::Unclear(Some(culprit))
                    if !self.task.is_listing() && !self.domains.is_fixed(culprit) =>
                {
                    Some(culprit)
                }
                _ if is_endless => {
                    let width = |&at: &usize| bounds[at].1.abs_diff(bounds[at].0);
                    (0..bounds.len())
                        .max_by_key(width)
                        .filter(|at| width(at) > 1)
                        .or_else(|| self.next_free())
                }
                _ => self.next_free(),
            };
            if let Some(variable) = variable {
                return self.halve(variable).map(Verdict::Split);
            } else if self.task.is_listing() {
                return Ok(Verdict::Block);
            }
            // No row can be broken, so each variable takes the end that scores most.
            let ends = self.domains.bounds.iter().zip(&self.formulation.scores);
            let values: Vec<i64> =
                ends.map(|(&(min, max), &score)| if score > 0 { max } else { min }).collect();
            assert!(self.offer(&values), "propagation has shown that the values are a better solution");
        }
    }

    /// A variable to split, unless the domains are finite and keep every row.
    fn next_free(&mut self) -> Option<usize> {
        let (unsettled, bounds) = (self.domains.unsettled(), &self.domains.bounds);
        self.work += bounds.len();
        let open = || bounds.iter().position(|&(min, max)| !is_finite(min) || !is_finite(max));
        let variable = unsettled.or_else(open)?;
        if self.task == Task::ListInOrder {
            bounds.iter().position(|(min, max)| min < max)
        } else {
            Some(variable)
        }
    }

    fn relax_node(&mut self, host: &mut dyn Host) -> Result<Relaxed, Stop> {
        let iterations = |search: &Self| search.lp.as_ref().map_or(0, |lp| lp.iterations);
        let (node, before) = (self.entered.take(), iterations(self));
        let work = self.gather_work();
        let relaxed = self.relax(host)?;
        self.counts.node_work += self.gather_work() - work;
        self.counts.node_iterations += iterations(self) - before;
        if let Some(Node { decision, distance: Some(distance), score, .. }) = node {
            let reached = match (relaxed, self.record.goal) {
                (Relaxed::Closed, Some(goal)) => {
                    Some(self.relaxed_score().min(goal as f64).max(2.0 * goal as f64 - score))
                }
                (Relaxed::Fractional, _) => Some(self.relaxed_score()),
                _ => None,
            };
            if let Some(reached) = reached {
                self.pseudocosts.record(
                    decision.variable as usize,
                    decision.is_upper,
                    (score - reached) / distance,
                );
            }
        }
        Ok(relaxed)
    }

    /// Where solutions abound, the relaxation closes nothing that propagation would not.
    fn relax_if_it_pays(&mut self, host: &mut dyn Host) -> Result<Relaxed, Stop> {
        if !self.propagate() {
            self.counts.relaxation_credit += 1;
            return Ok(Relaxed::Closed);
        }
        self.counts.relaxation_credit += 1;
        if self.counts.relaxation_credit < 0 {
            return Ok(Relaxed::Unclear(None));
        }
        let relaxed = self.relax_node(host)?;
        let gain = if relaxed == Relaxed::Closed { 1000 } else { -64 };
        self.counts.relaxation_credit = (self.counts.relaxation_credit + gain).min(100_000);
        Ok(relaxed)
    }

    /// Splits the present node, and says whether it has entered the first part.
    fn descend(&mut self, Split { first, distances }: Split) -> bool {
        if self.tree.is_at_root() {
            self.domains.commit();
        }
        self.log_split(first);
        // Deep in a large problem, the bases along the path would be most of the memory.
        let bytes = self.tree.bytes + 8 * self.formulation.rows.len() * self.tree.siblings.len();
        let has_room = bytes < self.settings.memory_bytes() / 4 && !self.task.is_listing();
        let basis = self.lp.as_ref().filter(|_| has_room).map(|lp| Arc::new(lp.basis()));
        let [node, sibling] = [first, first.opposite()].map(|decision| Node {
            decision,
            distance: distances.map(|distances| distances[usize::from(decision.is_upper)]),
            score: self.relaxed_score(),
            cap: self.cap,
            basis: basis.clone(),
            birth: self.counts.nodes,
        });
        self.tree.siblings.push((self.domains.mark(), self.tree.decisions.len(), sibling));
        self.enter_or_postpone(node)
    }

    /// The domains and the decisions are those of the node's parent.
    fn enter_or_postpone(&mut self, node: Node) -> bool {
        if self.record.rules_out(node.cap) {
            self.prune(self.tree.decisions.len() + 1);
        } else if self.is_worth_postponing(&node) {
            self.log.push(|| TreeStep::Postpone);
            self.tree.postpone(node);
        } else {
            self.enter(node);
            return true;
        }
        false
    }

    fn is_worth_postponing(&self, node: &Node) -> bool {
        let is_depth_first = !matches!(self.task, Task::Optimise | Task::Improve) || self.lp.is_none();
        if is_depth_first || self.tree.bytes >= self.settings.memory_bytes() / 2 {
            return false;
        }
        let decision = node.decision;
        let (min, max) = self.domains.bounds[decision.variable as usize];
        let is_fresh = node.birth == self.counts.nodes;
        let length = self.counts.nodes - self.counts.nodes_at_plunge;
        // There may be no end to what lies beyond a large value.
        let is_endless = node.distance.is_none() && !is_finite(if decision.is_upper { max } else { min });
        if !is_fresh && (is_endless || length > LONGEST_PLUNGE + self.tree.decisions.len() as u64) {
            return true;
        }
        let waiting =
            self.tree.siblings.first().map(|sibling| &sibling.2).into_iter().chain(self.tree.best());
        let best = waiting.map(|other| other.score).fold(node.score, f64::max);
        let goal = self.record.goal.map(|goal| self.formulation.offset + self.formulation.needed(goal));
        let is_level = node.cap >= self.tree.cap();
        !is_level && goal.is_some_and(|goal| best - node.score > PLUNGE_LOSS * (best - goal as f64))
    }

    fn enter(&mut self, node: Node) {
        self.tree.decisions.push(node.decision);
        let is_possible = self.domains.narrow(node.decision.variable as usize, node.decision.domain());
        self.cap = if is_possible { node.cap } else { EMPTY };
        // After a child that had none of its own, the basis is still near enough.
        if self.counts.nodes > node.birth + 1
            && let Some(basis) = &node.basis
            && self.propagate()
            && let Some(lp) = &mut self.lp
        {
            lp.load(basis, &self.domains.bounds);
        }
        self.entered = Some(node);
    }

    /// Enters the next node that waits, unless there is none.
    fn enter_next(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        loop {
            self.cap = EMPTY;
            while let Some((mark, depth, node)) = self.tree.siblings.pop() {
                self.domains.undo(mark);
                self.tree.decisions.truncate(depth);
                if self.enter_or_postpone(node) {
                    return Ok(true);
                }
            }
            let Some(cap) = self.tree.best().map(|best| best.cap) else { return Ok(false) };
            self.tree.decisions.clear();
            self.domains.undo(0);
            if !self.record.rules_out(cap) && self.revisit_root(host)? {
                return Ok(true);
            }
            let postponed = self.tree.take_best().expect("there is one");
            self.log.push(|| TreeStep::Resume(postponed.id));
            let mut decisions = postponed.decisions.iter();
            if self.record.rules_out(postponed.node.cap)
                || !decisions
                    .all(|decision| self.domains.narrow(decision.variable as usize, decision.domain()))
            {
                self.prune(postponed.decisions.len() + 1);
                continue;
            }
            (self.tree.decisions, self.counts.nodes_at_plunge) = (postponed.decisions, self.counts.nodes);
            self.enter(Node { birth: 0, ..postponed.node });
            return Ok(true);
        }
    }
}
