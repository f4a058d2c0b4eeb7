//! A cover as an integer program.

use super::{Cover, Entry, Program, Row, Rule, Sense};
use std::collections::{BTreeMap, BTreeSet};

/// A program of 0-1 variables. The first are the cover's options, and the first rows are its items.
pub(crate) struct Lowered {
    pub program: Program,
    /// The later variables: each says that a secondary item has a colour. The later rows tie options to them.
    pub colours: Vec<Entry>,
}

impl Lowered {
    /// The values that a solution of the cover gives the variables.
    pub fn values(&self, cover: &Cover, options: &[u32]) -> Vec<i64> {
        let entries = options.iter().flat_map(|&option| &cover.options[option as usize]);
        let colours: BTreeSet<_> = entries.filter(|entry| entry.colour.is_some()).collect();
        let mut values = vec![0; cover.options.len()];
        options.iter().for_each(|&option| values[option as usize] = 1);
        values.extend(self.colours.iter().map(|colour| i64::from(colours.contains(colour))));
        values
    }

    /// The options that some values take.
    pub fn options(&self, values: &[i64]) -> Vec<u32> {
        (0..)
            .zip(&values[..values.len() - self.colours.len()])
            .filter(|own| *own.1 == 1)
            .map(|own| own.0)
            .collect()
    }

    /// The program with just one solution for each of the cover: an item has a colour only if an option gives it.
    pub fn without_idle_colours(mut self, cover: &Cover) -> Program {
        let (first, count) = (self.program.rows.len(), cover.options.len());
        let rows: BTreeMap<Entry, usize> = self.colours.iter().copied().zip(first..).collect();
        self.program.rows.resize(first + rows.len(), Row { terms: Vec::new(), min: Some(0), max: None });
        for (option, entries) in cover.options().enumerate() {
            entries
                .iter()
                .filter_map(|entry| rows.get(entry))
                .for_each(|&row| self.program.rows[row].terms.push((option, 1)));
        }
        self.program.rows[first..]
            .iter_mut()
            .zip(count..)
            .for_each(|(row, colour)| row.terms.push((colour, -1)));
        self.program
    }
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
