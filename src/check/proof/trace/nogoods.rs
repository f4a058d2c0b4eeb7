//! Replays nogoods, the last of which is empty and so shows that a node has no solution.
//!
//! A variable says that an option is taken, or that a taken option gives an item a colour. A nogood is a set of
//! literals of which every solution has one. To verify it, all are supposed false. The hints then name the items and
//! the earlier nogoods that force further literals, until one of them cannot hold.

use super::Stream;
use super::node::{Node, Use};
use crate::check::flaw::{Flaw, require};
use itertools::Itertools;

/// Twice its variable, plus 1 if it says that the variable is false.
type Literal = u32;

/// What has been supposed cannot hold.
#[derive(Clone, Copy)]
struct Contradiction;

struct Values<'a> {
    node: &'a Node,
    /// The variables beyond the options.
    colours: Vec<Use>,
    /// For each use of each option, the variable of its colour, or else that of the option.
    colour_of: Vec<usize>,
    /// What has been set. An option is also false if it does not fit, which saves going through the columns.
    set: Vec<Option<bool>>,
    held: Vec<u32>,
    /// The variables that were set, and the items with what they held, since the last lasting change.
    changes: (Vec<usize>, Vec<(usize, u32)>),
}

pub fn refute(stream: &mut Stream, node: &Node) -> Result<(), Flaw> {
    let (mut values, mut nogoods, mut lasting) = (Values::of(node), Vec::<Vec<Literal>>::new(), Ok(()));
    let (items, variables) = (node.bounds.len(), values.set.len());
    loop {
        let place = stream.below(nogoods.len() + 1, "the place of a nogood")?;
        let length = stream.below(variables + 1, "the length of a nogood")?;
        let literals = (0..length).map(|_| Ok(stream.below(2 * variables, "a literal")? as Literal));
        let nogood: Vec<Literal> = literals.collect::<Result<_, Flaw>>()?;
        let mut state =
            lasting.and_then(|()| nogood.iter().try_for_each(|&literal| values.make_true(literal ^ 1)));
        while let Some(hint) = stream.below(items + nogoods.len() + 1, "a hint")?.checked_sub(1) {
            stream.spend(if hint < items {
                node.columns[hint].len()
            } else {
                nogoods[hint - items].len()
            })?;
            state = state.and_then(|()| match hint.checked_sub(items) {
                None => values.apply_item(hint),
                Some(place) => values.apply_nogood(&nogoods[place]),
            });
        }
        require!(state.is_err(), "a nogood does not follow from its hints");
        values.undo();
        match nogood[..] {
            [] => return Ok(()),
            [literal] => lasting = lasting.and_then(|()| values.make_true(literal)),
            _ => {}
        }
        values.changes.0.clear();
        values.changes.1.clear();
        nogoods.resize(nogoods.len().max(place + 1), Vec::new());
        stream.reserve(4 * nogood.capacity() + 48 * usize::from(nogoods[place].is_empty()))?;
        stream.memory_left += 4 * std::mem::replace(&mut nogoods[place], nogood).capacity();
    }
}

impl<'a> Values<'a> {
    fn of(node: &'a Node) -> Self {
        let (options, key) = (node.options.len(), |used: &Use| (used.item, used.colour));
        let coloured = node.options.values().iter().filter(|used| used.colour != 0).copied();
        let colours = coloured.unique_by(key).sorted_by_key(key).collect_vec();
        let variable = |option: usize, used: &Use| {
            colours.binary_search_by_key(&key(used), key).map_or(option, |index| options + index)
        };
        let uses = node
            .options
            .iter()
            .enumerate()
            .flat_map(|(option, uses)| uses.iter().map(move |used| (option, used)));
        let colour_of = uses.map(|(option, used)| variable(option, used)).collect();
        let set = (0..options as u32).map(|option| (!node.is_live(option)).then_some(false));
        let mut set = set.chain(colours.iter().map(|_| None)).collect_vec();
        node.taken.iter().for_each(|&option| set[option as usize] = Some(true));
        Self { node, colours, colour_of, set, held: node.held.clone(), changes: Default::default() }
    }

    fn value(&self, variable: usize) -> Option<bool> {
        let fits = |used: &Use| used.after(self.held[used.item as usize]).is_some();
        self.set[variable].or_else(|| match variable.checked_sub(self.node.options.len()) {
            Some(index) => {
                let Use { item, colour, .. } = self.colours[index];
                Some(self.held[item as usize]).filter(|&held| held != 0).map(|held| held == colour)
            }
            None => {
                let mut uses =
                    self.node.options[variable].iter().zip(&self.colour_of[self.node.options.span(variable)]);
                uses.any(|(used, &colour)| !fits(used) || self.set[colour] == Some(false)).then_some(false)
            }
        })
    }

    fn make_true(&mut self, literal: Literal) -> Result<(), Contradiction> {
        let (variable, wanted) = (literal as usize / 2, literal.is_multiple_of(2));
        if let Some(value) = self.value(variable) {
            return if value == wanted { Ok(()) } else { Err(Contradiction) };
        }
        self.set[variable] = Some(wanted);
        self.changes.0.push(variable);
        let uses = match variable.checked_sub(self.node.options.len()) {
            _ if !wanted => &[],
            Some(index) => &self.colours[index..=index],
            None => &self.node.options[variable],
        };
        for used in uses {
            let held = &mut self.held[used.item as usize];
            self.changes
                .1
                .push((used.item as usize, std::mem::replace(held, used.after(*held).expect("it fits"))));
        }
        Ok(())
    }

    /// If only one of its literals is not false, that one is true.
    fn apply_nogood(&mut self, nogood: &[Literal]) -> Result<(), Contradiction> {
        let possible =
            nogood.iter().filter(|&&literal| self.value(literal as usize / 2) != Some(literal % 2 == 1));
        match possible.copied().at_most_one().ok() {
            Some(only) => self.make_true(only.ok_or(Contradiction)?),
            None => Ok(()),
        }
    }

    /// An item takes every option that it cannot do without.
    fn apply_item(&mut self, item: usize) -> Result<(), Contradiction> {
        let node = self.node;
        let need = u64::from(node.bounds[item].0.saturating_sub(self.held[item]));
        let open = node.columns[item].iter().filter(|&&option| self.value(option as usize).is_none());
        let open = open.map(|&option| (option, u64::from(node.times(option, item)))).collect_vec();
        let spare =
            open.iter().map(|&(_, times)| times).sum::<u64>().checked_sub(need).ok_or(Contradiction)?;
        open.into_iter()
            .filter(|&(_, times)| times > spare)
            .try_for_each(|(option, _)| self.make_true(2 * option))
    }

    fn undo(&mut self) {
        self.changes.0.drain(..).for_each(|variable| self.set[variable] = None);
        self.changes.1.drain(..).rev().for_each(|(item, held)| self.held[item] = held);
    }
}
