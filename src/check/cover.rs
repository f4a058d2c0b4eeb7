//! Solutions of an exact-cover matrix.

use super::flaw::{Flaw, check_uses, require};
use crate::model::{Colour, Cover, Entry, Rule};
use std::cell::RefCell;

#[derive(Clone, Debug)]
pub struct CoverChecker {
    cover: Cover,
    /// The fewest and the most uses of each item, colours aside.
    bounds: Vec<(u32, u32)>,
    /// How many items no solution can leave out.
    required: usize,
}

/// How the chosen options use one item.
#[derive(Clone, Copy, Default)]
struct Uses {
    count: u32,
    last_colour: Option<Colour>,
}

thread_local! {
    /// By item, and unused between checks. A check then costs only what its solution touches.
    static USES: RefCell<Vec<Uses>> = const { RefCell::new(Vec::new()) };
}

impl CoverChecker {
    pub fn new(cover: Cover) -> Self {
        let bounds: Vec<_> = cover.items.iter().map(|item| item.rule.bounds()).collect();
        Self { required: bounds.iter().filter(|bounds| bounds.0 > 0).count(), bounds, cover }
    }

    /// Accepts distinct options that keep the rule of every item.
    pub fn check(&self, chosen: &[usize]) -> Result<(), Flaw> {
        self.check_numbers(chosen)?;
        USES.with_borrow_mut(|uses| {
            uses.resize(uses.len().max(self.bounds.len()), Uses::default());
            let uses = &mut uses[..self.bounds.len()];
            let verdict = self.check_items(chosen, uses);
            if uses.len() <= 32 * chosen.len() {
                uses.fill(Uses::default());
            } else {
                self.entries(chosen).for_each(|(_, entry)| uses[entry.item.index()] = Uses::default());
            }
            verdict
        })
    }

    fn entries(&self, chosen: &[usize]) -> impl Iterator<Item = (usize, Entry)> {
        chosen.iter().flat_map(|&option| self.cover.options[option].iter().map(move |&entry| (option, entry)))
    }

    fn check_items(&self, chosen: &[usize], uses: &mut [Uses]) -> Result<(), Flaw> {
        let (mut satisfied, mut has_excess) = (0, false);
        for &option in chosen {
            for &entry in &self.cover.options[option] {
                let (item, (min, max)) = (entry.item.index(), self.bounds[entry.item.index()]);
                let Uses { count, last_colour } = uses[item];
                uses[item] = Uses { count: count + 1, last_colour: entry.colour };
                satisfied += usize::from(count + 1 == min);
                if count >= max && self.cover.items[item].rule != Rule::Secondary {
                    has_excess = true;
                } else if count >= max && (entry.colour.is_none() || entry.colour != last_colour) {
                    return Err(self.clash(chosen, option, entry));
                }
            }
        }
        if satisfied == self.required && !has_excess {
            return Ok(());
        }
        // The items of the options come first, as they are the likelier to be meant.
        for index in self.entries(chosen).map(|(_, entry)| entry.item.index()).chain(0..uses.len()) {
            let item = &self.cover.items[index];
            if let Rule::Primary { min, max } = item.rule {
                check_uses("item", &item.name, uses[index].count as usize, (min, max))?;
            }
        }
        Err(Flaw::new("some item is not used as its rule says"))
    }

    fn check_numbers(&self, chosen: &[usize]) -> Result<(), Flaw> {
        let options = self.cover.options.len();
        for &option in chosen {
            require!(
                option < options,
                "there is no option {option}: the matrix has {options}, numbered from 0"
            );
        }
        if chosen.is_sorted_by(|a, b| a < b) {
            return Ok(());
        }
        let mut sorted = chosen.to_vec();
        sorted.sort_unstable();
        for pair in sorted.windows(2) {
            require!(pair[0] != pair[1], "option {} is chosen more than once", pair[0]);
        }
        Ok(())
    }

    /// The flaw of a further use of a secondary item that does not have the colour of the first.
    #[cold]
    fn clash(&self, chosen: &[usize], option: usize, entry: Entry) -> Flaw {
        let (first, earlier) =
            self.entries(chosen).find(|(_, other)| other.item == entry.item).unwrap_or((option, entry));
        let (item, name) = (&self.cover.items[entry.item.index()].name, |colour: Colour| {
            &self.cover.colours[colour.index()]
        });
        Flaw::new(match earlier.colour.map(name).zip(entry.colour.map(name)) {
            None => format!("options {first} and {option} both use secondary item `{item}`"),
            Some((before, now)) => {
                format!(
                    "item `{item}` has the colour `{before}` in option {first}, but `{now}` in option {option}"
                )
            }
        })
    }
}
