//! A cover as an integer program.

use super::{Cover, Entry, Program, Row, Rule, Sense};
use std::collections::BTreeMap;

/// A program of 0-1 variables. The first are the cover's options, and the first rows are its items.
pub(crate) struct Lowered {
    pub program: Program,
    /// The later variables: each says that a secondary item has a colour. The later rows tie options to them.
    pub colours: Vec<Entry>,
}

impl Cover {
    /// The program whose objective gives each option its weight.
    pub(crate) fn lower(&self, sense: Sense, weights: &[i64]) -> Lowered {
        let row = |rule: Rule| {
            let (min, max) = rule.bounds();
            Row { terms: Vec::new(), min: (min > 0).then_some(min.into()), max: Some(max.into()) }
        };
        let mut rows: Vec<Row> = self.items.iter().map(|item| row(item.rule)).collect();
        let (mut colours, mut variable_of) = (Vec::new(), BTreeMap::new());
        let mut ties = BTreeMap::new();
        for (option, entries) in self.options().enumerate() {
            // Options with an item that is used once exclude each other, so one row can tie them all, and tighter.
            let once = entries.iter().find(|entry| self.items[entry.item.index()].rule == Rule::ONCE);
            let group = once.map(|entry| entry.item).ok_or(option);
            for entry in entries {
                if entry.colour.is_none() {
                    rows[entry.item.index()].terms.push((option, 1));
                    continue;
                }
                let colour = *variable_of.entry(*entry).or_insert_with(|| {
                    colours.push(*entry);
                    self.options.len() + colours.len() - 1
                });
                let tie = *ties.entry((group, colour)).or_insert_with(|| {
                    rows.push(Row { terms: Vec::new(), min: None, max: Some(0) });
                    rows.len() - 1
                });
                rows[tie].terms.push((option, 1));
            }
        }
        for ((_, colour), tie) in ties {
            rows[tie].terms.push((colour, -1));
        }
        for (entry, variable) in colours.iter().zip(self.options.len()..) {
            rows[entry.item.index()].terms.push((variable, 1));
        }
        let mut objective = weights.to_vec();
        objective.resize(self.options.len() + colours.len(), 0);
        Lowered {
            program: Program {
                domains: vec![(0, 1); objective.len()],
                objective,
                rows,
                ..Program::new(sense)
            },
            colours,
        }
    }
}
