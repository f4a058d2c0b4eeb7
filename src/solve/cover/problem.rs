//! A cover together with the tables that every search of it shares.

use crate::model::{Colour, Cover, Entry, Rows, Rule};
use rustc_hash::FxHashSet;
use std::sync::Arc;

#[derive(Clone)]
pub struct Problem {
    pub cover: Cover,
    /// For each item, its options in order.
    pub columns: Rows<u32>,
    /// The colour of each value of `columns`, or nothing if the cover has no colours.
    pub column_colours: Rows<Option<Colour>>,
    /// The fewest and the most uses of each item.
    pub bounds: Vec<(u32, u32)>,
    /// The items, plus the distinct pairs of item and colour.
    pub key_count: usize,
    pub longest_option: usize,
    pub has_colours: bool,
    /// Some primary item allows other than exactly one use.
    pub has_multiplicities: bool,
    /// Some option names an item several times, to use it that often. Only folded covers do.
    pub has_repeats: bool,
    /// What each item's spare options are multiplied by when the items are compared, or nothing if all weigh alike.
    pub factors: Vec<u16>,
}

impl Problem {
    pub fn new(cover: &Cover) -> Self {
        let item_count = cover.items().len();
        let entries =
            cover.options().zip(0..).flat_map(|(row, option)| row.iter().map(move |entry| (option, entry)));
        let columns =
            Rows::grouped(item_count, entries.clone().map(|(option, entry)| (entry.item.index(), option)));
        let coloured: FxHashSet<Entry> =
            cover.options.values().iter().filter(|entry| entry.colour.is_some()).copied().collect();
        let column_colours = if coloured.is_empty() {
            Rows::default()
        } else {
            Rows::grouped(item_count, entries.map(|(_, entry)| (entry.item.index(), entry.colour)))
        };
        let rules = cover.items().iter().map(|item| item.rule);
        // A need beyond the item's options is as hopeless as one just beyond them, and that fits the counters.
        let bounds = rules.clone().map(Rule::bounds).zip(columns.iter());
        let bounds = bounds.map(|((min, max), column)| (min.min(column.len() as u32 + 1), max)).collect();
        let has_repeats = columns.iter().any(|column| column.windows(2).any(|pair| pair[0] == pair[1]));
        Self {
            bounds,
            key_count: item_count + coloured.len(),
            longest_option: cover.options().map(<[_]>::len).max().unwrap_or(0),
            has_colours: !coloured.is_empty(),
            has_multiplicities: rules.clone().any(|rule| rule != Rule::ONCE && rule != Rule::Secondary),
            has_repeats,
            factors: Vec::new(),
            columns,
            column_colours,
            cover: cover.clone(),
        }
    }

    /// The same with stored factors, if they fit it.
    pub fn with_factors(self: &Arc<Self>, factors: Vec<u16>) -> Option<Arc<Self>> {
        if factors.is_empty() {
            return Some(Arc::clone(self));
        }
        (factors.len() == self.item_count()).then(|| Arc::new(Self { factors, ..(**self).clone() }))
    }

    pub fn is_weighted(&self) -> bool {
        !self.factors.is_empty()
    }

    pub fn item_count(&self) -> usize {
        self.bounds.len()
    }

    pub fn option_count(&self) -> usize {
        self.cover.options.len()
    }

    pub fn entry_count(&self) -> usize {
        self.cover.options.values().len()
    }

    /// For each item, the number of items that share an option with it.
    pub fn neighbour_counts(&self) -> impl Iterator<Item = usize> {
        let mut last_seen_by = vec![usize::MAX; self.item_count()];
        self.columns.iter().enumerate().map(move |(item, column)| {
            let entries = column.iter().flat_map(|&option| self.entries(option));
            entries
                .filter(|entry| std::mem::replace(&mut last_seen_by[entry.item.index()], item) != item)
                .count()
        })
    }

    #[inline(always)]
    pub fn entries(&self, option: u32) -> &[Entry] {
        &self.cover.options[option as usize]
    }
}
