//! Writes each nogood for the checker, with the items and the earlier nogoods that it follows from.

use super::literal::Literal;
use super::propagate::{Conflict, Propagator};
use super::trail::Reason;
use crate::model::proof_writer::push_number;

/// A name below the number of items is an item's. The others are places for nogoods, and are used again.
pub struct Log {
    /// What has not been written yet.
    pub bytes: Vec<u8>,
    items: u32,
    next_name: u32,
    free_names: Vec<u32>,
    /// So many literals of the trail hold without a decision, and the checker knows it.
    known: usize,
    is_met: Vec<bool>,
}

impl Log {
    pub fn new(items: usize, variables: usize) -> Self {
        let items = items as u32;
        Self {
            bytes: Vec::new(),
            items,
            next_name: items,
            free_names: Vec::new(),
            known: 0,
            is_met: vec![false; variables],
        }
    }

    /// Writes a nogood that follows from `hints`, and returns its name.
    pub fn write(&mut self, nogood: &[Literal], hints: impl IntoIterator<Item = u32>) -> u32 {
        let name = self.free_names.pop().unwrap_or(self.next_name);
        self.next_name = self.next_name.max(name + 1);
        let literals = nogood.iter().map(|literal| literal.0);
        let hints = hints.into_iter().map(|hint| hint + 1).chain([0]);
        for number in [name - self.items, nogood.len() as u32].into_iter().chain(literals).chain(hints) {
            push_number(&mut self.bytes, number.into());
        }
        // The checker applies a single literal for good.
        if nogood.len() == 1 {
            self.forget(name);
        }
        name
    }

    pub fn forget(&mut self, name: u32) {
        self.free_names.extend((name >= self.items).then_some(name));
    }

    /// Writes the literals that have come to hold without a decision.
    pub fn write_units(&mut self, state: &Propagator) {
        let end = state.trail.decisions.first().map_or(state.trail.length, |&first| first as usize);
        for &literal in &state.trail.literals[std::mem::replace(&mut self.known, end)..end] {
            if let Some(hint) = hint(state, state.trail.of(literal).reason) {
                self.write(&[literal], [hint]);
            }
        }
    }

    /// Writes a nogood of false literals that lead to a conflict, and returns its name.
    pub fn derive(&mut self, state: &Propagator, nogood: &[Literal], conflict: Conflict) -> u32 {
        self.write_units(state);
        let (trail, mut met) = (&state.trail, nogood.to_vec());
        nogood.iter().for_each(|literal| self.is_met[literal.variable()] = true);
        let mut meet = |met: &mut Vec<Literal>, cause: Literal| {
            let is_new =
                trail.of(cause).level > 0 && !std::mem::replace(&mut self.is_met[cause.variable()], true);
            met.extend(is_new.then_some(cause));
            true
        };
        meet(&mut met, conflict.literal);
        state.all_causes(conflict.literal, conflict.reason, |cause| meet(&mut met, cause));
        let mut next = nogood.len();
        while let Some(&literal) = met.get(next) {
            state.all_causes(!literal, trail.of(literal).reason, |cause| meet(&mut met, cause));
            next += 1;
        }
        met.iter().for_each(|literal| self.is_met[literal.variable()] = false);
        let between = &mut met[nogood.len()..];
        between.sort_unstable_by_key(|&literal| trail.of(literal).position);
        let reasons = between.iter().map(|&literal| trail.of(literal).reason).chain([conflict.reason]);
        self.write(nogood, reasons.filter_map(|reason| hint(state, reason)))
    }
}

/// The checker sees exclusions, colours and upper bounds by itself.
fn hint(state: &Propagator, reason: Reason) -> Option<u32> {
    match reason {
        Reason::Decision | Reason::Matrix(_) => None,
        Reason::Clause(clause) => Some(state.clauses.name(clause)),
        Reason::Counter(counter) => state.formula.counters[counter as usize].needy_item,
    }
}
