//! A cover as a list of steps on a packed state.
//!
//! Each option is decided at the turn of its first primary item. An item has bits in the state only from the first
//! step that touches it to the last, so partial solutions that differ only in the past become equal.

use crate::model::{Colour, Rows, Rule};
use crate::solve::cover::problem::Problem;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Some bits within one word of the state.
#[derive(Clone, Copy, Default)]
pub struct Field {
    pub word: usize,
    pub mask: u64,
}

impl Field {
    pub fn holding(self, value: u32) -> u64 {
        u64::from(value) << self.mask.trailing_zeros()
    }
}

/// What an option does to one word: it may not meet `forbids`, and adds `sets`.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    pub word: usize,
    pub forbids: u64,
    pub sets: u64,
}

/// The options of a step are alternatives. If the step has a `guard` item, one must be chosen unless that is
/// covered already, and then none may be. Otherwise one may be chosen or not.
pub struct Decision {
    pub options: Range<usize>,
    pub guard: Option<Field>,
    /// The items that are open before it.
    pub open: usize,
}

#[derive(Default)]
pub struct Steps {
    pub words: usize,
    pub steps: Vec<Decision>,
    /// By option, in the order of the steps: its number in the cover.
    pub numbers: Vec<u32>,
    pub touches: Rows<Touch>,
    /// By option: each counter that it raises, and the value that this may not have.
    pub counters: Rows<(Field, u64)>,
    /// By step: the fields that are given up after it, and the least value that each must have.
    pub closings: Rows<(Field, u64)>,
}

/// For each option, the place in `order` of its first primary item.
pub fn turns(problem: &Problem, order: &[usize]) -> Vec<usize> {
    let mut places = vec![usize::MAX; problem.item_count()];
    let primaries =
        order.iter().enumerate().filter(|&(_, &item)| problem.cover.items()[item].rule != Rule::Secondary);
    primaries.for_each(|(place, &item)| places[item] = place);
    problem
        .cover
        .options()
        .map(|entries| entries.iter().fold(usize::MAX, |first, entry| first.min(places[entry.item.index()])))
        .collect()
}

/// The bits of the state that are in use.
#[derive(Default)]
struct Bits(Vec<u64>);

impl Bits {
    fn take(&mut self, width: u32) -> Field {
        let fits = |(word, &used): (usize, &u64)| {
            let masks = (0..=64 - width).map(|shift| (!0 >> (64 - width)) << shift);
            masks.take_while(|_| used != !0).find(|mask| used & mask == 0).map(|mask| Field { word, mask })
        };
        let found = self.0.iter().enumerate().find_map(fits);
        let field = found.unwrap_or(Field { word: self.0.len(), mask: !0 >> (64 - width) });
        self.0.resize(self.0.len().max(field.word + 1), 0);
        self.0[field.word] |= field.mask;
        field
    }
}

impl Steps {
    /// For a problem in which every item that needs options has some.
    pub fn new(problem: &Problem, order: &[usize]) -> Self {
        let turns = turns(problem, order);
        let numbers = (0..turns.len() as u32).sorted_by_key(|&option| turns[option as usize]).collect_vec();
        let mut groups = Vec::new();
        for owned in numbers.chunk_by(|&a, &b| turns[a as usize] == turns[b as usize]) {
            let owner = order[turns[owned[0] as usize]];
            match problem.bounds[owner] {
                (min, 1) => groups.push((owned, (min == 1).then_some(owner))),
                _ => groups.extend(owned.chunks(1).map(|option| (option, None))),
            }
        }
        let mut last_steps = vec![0; problem.item_count()];
        for (step, (options, _)) in groups.iter().enumerate() {
            let entries = options.iter().flat_map(|&option| problem.entries(option));
            entries.for_each(|entry| last_steps[entry.item.index()] = step);
        }
        let closing = Rows::grouped(
            groups.len().max(1),
            last_steps
                .iter()
                .copied()
                .zip(0..problem.item_count())
                .filter(|&(_, item)| !problem.columns[item].is_empty()),
        );

        let (mut all, mut layout) =
            (Self::default(), Layout { problem, bits: Bits::default(), open: FxHashMap::default() });
        for (step, (options, guard)) in groups.into_iter().enumerate() {
            let open = layout.open.len();
            options.iter().for_each(|&option| layout.add_option(option, &mut all));
            let options = all.touches.len() - options.len()..all.touches.len();
            all.steps.push(Decision { options, open, guard: guard.map(|item| layout.fields(item)[0].1) });
            all.closings.push(closing[step].iter().flat_map(|&item| layout.close(item)));
        }
        Self { words: layout.bits.0.len().max(1), numbers, ..all }
    }
}

/// Where the open items are. Each has a field for every colour that it can get, and one for plain uses.
struct Layout<'a> {
    problem: &'a Problem,
    bits: Bits,
    open: FxHashMap<usize, Vec<(Option<Colour>, Field)>>,
}

impl Layout<'_> {
    fn most_uses(&self, item: usize) -> u32 {
        self.problem.bounds[item].1.min(self.problem.columns[item].len() as u32)
    }

    fn fields(&mut self, item: usize) -> &[(Option<Colour>, Field)] {
        let (width, Self { problem, bits, open }) = (self.most_uses(item).ilog2() + 1, self);
        open.entry(item).or_insert_with(|| {
            let colours = if problem.has_colours { &problem.column_colours[item] } else { &[None][..] };
            colours.iter().unique().map(|&colour| (colour, bits.take(width))).collect()
        })
    }

    fn add_option(&mut self, option: u32, steps: &mut Steps) {
        let (mut touches, mut counters) = (Vec::<Touch>::new(), Vec::new());
        for entry in self.problem.entries(option) {
            let most = self.most_uses(entry.item.index());
            for &(colour, field) in self.fields(entry.item.index()) {
                if most > 1 {
                    counters.push((field, field.holding(most)));
                    continue;
                }
                let place = touches.iter().position(|touch| touch.word == field.word).unwrap_or_else(|| {
                    touches.push(Touch { word: field.word, ..Touch::default() });
                    touches.len() - 1
                });
                touches[place].sets |= if colour == entry.colour { field.mask } else { 0 };
                touches[place].forbids |=
                    if colour == entry.colour && colour.is_some() { 0 } else { field.mask };
            }
        }
        steps.touches.push(touches);
        steps.counters.push(counters);
    }

    fn close(&mut self, item: usize) -> Vec<(Field, u64)> {
        let fields = self.open.remove(&item).unwrap_or_default();
        fields.iter().for_each(|(_, field)| self.bits.0[field.word] &= !field.mask);
        fields.into_iter().map(|(_, field)| (field, field.holding(self.problem.bounds[item].0))).collect()
    }
}
