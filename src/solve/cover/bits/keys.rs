//! The live options of a search, rewritten over a dense numbering of what they mention.
//!
//! A *key* stands for an item, or for an item in one colour. Its column is the options that mention it.

use crate::model::{Colour, Rows};
use crate::solve::cover::state::State;
use rustc_hash::FxHashMap;

/// The key whose column is always empty.
pub const NO_KEY: u32 = 0;

/// How many more uses an item needs, and how many it allows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    pub need: u32,
    pub room: u32,
}

#[derive(Default)]
pub struct Keys {
    /// The number of each live option in the cover.
    pub options: Vec<u32>,
    /// By key. The items that need a use come first, in the cover's order, so that ties break alike everywhere.
    pub quotas: Vec<Quota>,
    /// By the key of an item, if the problem has them.
    pub factors: Vec<u16>,
    /// By option: the items that it takes for itself.
    pub exclusive: Rows<u32>,
    /// The same as bits, if there are no more keys than that.
    pub masks: Vec<u128>,
    /// The most items that an option takes for itself.
    pub longest: usize,
    /// By option: each item that it colours, and that item in that colour.
    pub coloured: Rows<[u32; 2]>,
    /// By option: the items that allow more than one use.
    pub counted: Rows<u32>,
    /// Some primary item allows other than exactly one use.
    pub loose: bool,
    key_of_item: Vec<u32>,
    items: Vec<u32>,
    key_of_colour: FxHashMap<(u32, Colour), u32>,
}

impl Keys {
    pub fn load(&mut self, state: &State) {
        let problem = state.problem();
        self.loose = problem.has_multiplicities;
        self.options.clear();
        self.options.extend(state.live_options());
        self.number_items(state);
        self.key_of_colour.clear();
        self.exclusive.clear();
        self.masks.clear();
        self.longest = 0;
        self.coloured.clear();
        self.counted.clear();

        let padded = self.padded_length(state);
        let (mut exclusive, mut coloured, mut counted) = (Vec::new(), Vec::new(), Vec::new());
        for &option in &self.options {
            for entry in problem.entries(option) {
                let key = self.key_of_item[entry.item.index()];
                match entry.colour {
                    // The item has its colour already, and every live option agrees with it.
                    Some(_) if state.is_used(entry.item.index()) => {}
                    Some(colour) => {
                        let same = *self.key_of_colour.entry((key, colour)).or_insert_with(|| {
                            self.quotas.push(Quota { need: 0, room: 1 });
                            self.quotas.len() as u32 - 1
                        });
                        coloured.push([key, same]);
                    }
                    None if self.quotas[key as usize].room == 1 => exclusive.push(key),
                    None => counted.push(key),
                }
            }
            self.longest = self.longest.max(exclusive.len());
            if self.items.len() < 128 {
                self.masks.push(exclusive.iter().fold(0, |mask, key| mask | 1 << key));
            }
            exclusive.resize(exclusive.len().max(padded), NO_KEY);
            self.exclusive.push(exclusive.drain(..));
            self.coloured.push(coloured.drain(..));
            self.counted.push(counted.drain(..));
        }
    }

    /// No live option has a colour that matters or an item with a multiplicity.
    pub fn is_plain(&self) -> bool {
        !self.loose && self.coloured.values().is_empty()
    }

    /// The item of a key that stands for no colour.
    #[inline(always)]
    pub fn item(&self, key: u32) -> usize {
        self.items[key as usize - 1] as usize
    }

    fn number_items(&mut self, state: &State) {
        let problem = state.problem();
        self.key_of_item.resize(problem.item_count(), NO_KEY);
        for item in self.items.drain(..) {
            self.key_of_item[item as usize] = NO_KEY;
        }
        for entry in self.options.iter().flat_map(|&option| problem.entries(option)) {
            if std::mem::replace(&mut self.key_of_item[entry.item.index()], 1) == NO_KEY {
                self.items.push(entry.item.0);
            }
        }
        self.items.sort_unstable_by_key(|&item| (state.need(item as usize) == 0, item));
        self.quotas.clear();
        self.quotas.push(Quota::default());
        for item in self.items.iter().map(|&item| item as usize) {
            self.key_of_item[item] = self.quotas.len() as u32;
            self.quotas.push(Quota { need: state.need(item), room: state.room(item) });
        }
        self.factors.clear();
        if problem.is_weighted() {
            self.factors.push(0);
            self.factors.extend(self.items.iter().map(|&item| problem.factors[item as usize]));
        }
    }

    /// Rows of nearly equal length are made equal, so that the loop over a row is always predicted.
    fn padded_length(&self, state: &State) -> usize {
        let lengths = self.options.iter().map(|&option| {
            let entries = state.problem().entries(option).iter();
            entries.filter(|entry| entry.colour.is_none() && state.room(entry.item.index()) == 1).count()
        });
        let (total, longest) =
            lengths.fold((0, 0), |(total, longest), length| (total + length, length.max(longest)));
        if longest * self.options.len() <= total + 3 * self.options.len() { longest } else { 0 }
    }
}
