//! Branch and bound against a known optimum, which can be paused between any two nodes.

use super::branching::{Child, Pseudocosts};
use super::relaxation::{Relaxation, Weighting, reach, weighting};
use crate::check::proof::tree::{Branch, Effect};
use crate::model::proof::TreeStep;
use crate::model::{Error, Multipliers, Program, Rows};
use crate::solve::Settings;
use std::collections::VecDeque;

type Sink<'a> = &'a mut dyn FnMut(TreeStep);

pub(crate) struct ProofTreeSearch<'a> {
    program: &'a Program,
    goal: Option<i128>,
    settings: &'a Settings,
    branch: Branch<'a>,
    columns: Rows<(u32, i32)>,
    hint: Option<Weighting>,
    relaxation: Option<Relaxation<'a>>,
    pseudocosts: Pseudocosts,
    /// The part of a split that has just been entered, and the lower parts still to come.
    entered: Option<Child>,
    waiting: Vec<Child>,
    /// The rows that may narrow a domain, as far as the first `seen` entries of the trail tell.
    pending: VecDeque<usize>,
    is_pending: Vec<bool>,
    seen: usize,
    has_left_root: bool,
    work: usize,
}

impl<'a> ProofTreeSearch<'a> {
    pub fn new(
        program: &'a Program,
        goal: Option<i128>,
        hint: Option<&Multipliers>,
        settings: &'a Settings,
    ) -> Self {
        let entries = program.rows.iter().zip(0..).flat_map(|(row, index)| {
            // Only hints depend on these coefficients.
            let small = |coefficient: i64| coefficient.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            row.terms.iter().map(move |&(variable, coefficient)| (variable, (index, small(coefficient))))
        });
        let hint = hint.map(|hint| weighting(program, hint));
        Self {
            program,
            goal,
            settings,
            branch: Branch::new(program, goal),
            columns: Rows::grouped(program.domains.len(), entries),
            hint: hint.map(|(weight, multipliers)| (if goal.is_some() { weight } else { 0 }, multipliers)),
            relaxation: None,
            pseudocosts: Pseudocosts::new(program.domains.len()),
            entered: None,
            waiting: Vec::new(),
            pending: (0..program.rows.len()).collect(),
            is_pending: vec![true; program.rows.len()],
            seen: 0,
            has_left_root: false,
            work: 0,
        }
    }

    /// Works on one node at least and looks at about `work` terms. Says whether the tree is complete.
    pub fn grow(&mut self, work: usize, sink: Sink) -> Result<bool, Error> {
        self.work = 0;
        loop {
            let part = self.entered.take();
            let margin = if self.has_left_root { self.visit(sink) } else { self.visit_root(sink) };
            self.settings.monitor.add_nodes(1);
            part.into_iter().for_each(|part| self.pseudocosts.record(part, margin.unwrap_or(0.0)));
            if margin.is_none() && !self.backtrack() {
                return Ok(true);
            }
            if let Some(limit) = self.settings.limit() {
                return Err(Error::stopped(limit));
            }
            if let Some(margin) = margin {
                self.split(margin, sink)?;
            }
            if self.work >= work {
                return Ok(false);
            }
        }
    }

    pub fn is_settled_by_hint(&self) -> bool {
        let slack = |(weight, multipliers): &Weighting| {
            Branch::new(self.program, self.goal).slack(*weight, multipliers)
        };
        self.hint.as_ref().map(slack) == Some(Ok(None))
    }

    /// Nothing is narrowed before the relaxation has had its turn, so that a tight one gives a single step.
    fn visit_root(&mut self, sink: Sink) -> Option<f64> {
        self.has_left_root = true;
        if !self.is_settled_by_hint() {
            self.relaxation = Relaxation::new(self.program, &self.columns, self.goal.is_some());
        }
        self.relax(sink)?;
        self.visit(sink)
    }

    /// Narrows the branch and gives the margin of its relaxation. Like all its parts, it gives `None` on closing it.
    fn visit(&mut self, sink: Sink) -> Option<f64> {
        self.propagate(sink)?;
        let margin = self.relax(sink)?;
        self.propagate(sink)?;
        if self.goal.is_some() {
            // The objective alone closes a branch in which everything is fixed.
            while self.combine(1, &[], sink)? {
                self.propagate(sink)?;
            }
        }
        Some(margin)
    }

    fn follow_hint(&mut self, sink: Sink) -> Option<()> {
        let Some((weight, multipliers)) = self.hint.take() else { return Some(()) };
        let narrowed = self.combine(weight, &multipliers, sink);
        self.hint = Some((weight, multipliers));
        narrowed.map(drop)
    }

    fn relax(&mut self, sink: Sink) -> Option<f64> {
        let Some(relaxation) = &mut self.relaxation else { return self.follow_hint(sink).map(|()| 1.0) };
        let margin = relaxation.margin(&self.branch.domains, self.branch.needed.unwrap_or(-1), self.settings);
        self.work += relaxation.simplex.take_work();
        for is_fine in [false, true] {
            let (weight, multipliers) =
                self.relaxation.as_mut().expect("it is there").weighting(margin, is_fine);
            self.combine(weight, &multipliers, sink)?;
            if margin >= 0.0 {
                break;
            }
        }
        Some(margin.max(0.0))
    }

    /// Applies single rows until none narrows anything.
    fn propagate(&mut self, sink: Sink) -> Option<()> {
        loop {
            for &(variable, _) in &self.branch.trail[self.seen..] {
                for &(row, _) in &self.columns[variable] {
                    if !std::mem::replace(&mut self.is_pending[row as usize], true) {
                        self.pending.push_back(row as usize);
                    }
                }
            }
            self.seen = self.branch.trail.len();
            let Some(index) = self.pending.pop_front() else { return Some(()) };
            self.is_pending[index] = false;
            let row = &self.program.rows[index];
            self.work += 2 * row.terms.len();
            let (least, most) = reach(row, &self.branch.domains);
            let swing = |&(variable, coefficient): &(usize, i64)| {
                let (min, max) = self.branch.domains[variable];
                i128::from(max - min) * i128::from(coefficient.abs())
            };
            let widest = row.terms.iter().map(swing).max().unwrap_or(0);
            if row.max.is_some_and(|max| least + widest > max.into()) {
                self.combine(0, &[(index, 1)], sink)?;
            }
            if row.min.is_some_and(|min| most - widest < min.into()) {
                self.combine(0, &[(index, -1)], sink)?;
            }
        }
    }

    /// Takes a step if the checker would, and says whether it has narrowed the branch.
    fn combine(&mut self, weight: i128, multipliers: &[(usize, i128)], sink: Sink) -> Option<bool> {
        let terms = multipliers.iter().map(|&(row, _)| self.program.rows[row].terms.len());
        self.work += 4 * (terms.sum::<usize>() + if weight > 0 { self.columns.len() } else { 1 });
        let effect = self.branch.combine(weight, multipliers).unwrap_or(Effect::Nothing);
        if effect != Effect::Nothing {
            sink(TreeStep::Combine { weight, multipliers, closes: effect == Effect::Closed });
        }
        (effect != Effect::Closed).then_some(effect == Effect::Narrowed)
    }

    fn split(&mut self, margin: f64, sink: Sink) -> Result<(), Error> {
        let value =
            |variable| self.relaxation.as_ref().map_or(0.0, |relaxed| relaxed.simplex.value(variable));
        let Some(split) = self.pseudocosts.choose(&self.branch.domains, value, margin) else {
            return Err(Error::internal("the bound to be proved is false: there is a better solution"));
        };
        let variable = split.variable;
        sink(TreeStep::Split { variable, offset: split.point - self.branch.domains[variable].0 });
        self.branch.split(variable, split.point);
        self.entered = Some(split.upper);
        self.waiting.push(split.lower);
        Ok(())
    }

    fn backtrack(&mut self) -> bool {
        self.pending.drain(..).for_each(|row| self.is_pending[row] = false);
        self.entered = self.waiting.pop();
        let goes_on = self.branch.backtrack();
        self.seen = self.branch.trail.len().saturating_sub(1);
        goes_on
    }
}
