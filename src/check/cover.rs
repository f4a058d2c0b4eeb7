//! Solutions of an exact-cover matrix.

use super::flaw::{Flaw, check_uses, require};
use crate::model::{Colour, Cover, Entry, Rule};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug)]
pub struct CoverChecker {
    cover: Cover,
    /// The items that no solution can leave out.
    required: Vec<usize>,
}

/// How the chosen options use one item.
struct Uses {
    count: usize,
    first_option: usize,
    first_colour: Option<Colour>,
}

impl CoverChecker {
    pub fn new(cover: Cover) -> Self {
        let required = (0..cover.items.len()).filter(|&item| cover.items[item].rule.bounds().0 > 0).collect();
        Self { cover, required }
    }

    /// Accepts distinct options that keep the rule of every item.
    pub fn check(&self, chosen: &[usize]) -> Result<(), Flaw> {
        self.check_numbers(chosen)?;
        let entries =
            || chosen.iter().flat_map(|&option| self.cover.options[option].iter().map(move |&e| (option, e)));

        let mut uses = FxHashMap::with_capacity_and_hasher(self.required.len(), Default::default());
        for (option, entry) in entries() {
            let none_yet = Uses { count: 0, first_option: option, first_colour: entry.colour };
            let so_far = uses.entry(entry.item.index()).or_insert(none_yet);
            so_far.count += 1;
            if so_far.count > 1 && self.cover.items[entry.item.index()].rule == Rule::Secondary {
                self.check_sharing(so_far, option, entry)?;
            }
        }

        // An item that is neither used nor required keeps its rule.
        for index in entries().map(|(_, entry)| entry.item.index()).chain(self.required.iter().copied()) {
            let item = &self.cover.items[index];
            if let Rule::Primary { min, max } = item.rule {
                check_uses("item", &item.name, uses.get(&index).map_or(0, |uses| uses.count), (min, max))?;
            }
        }
        Ok(())
    }

    fn check_numbers(&self, chosen: &[usize]) -> Result<(), Flaw> {
        let options = self.cover.options.len();
        for &option in chosen {
            require!(
                option < options,
                "there is no option {option}: the matrix has {options}, numbered from 0"
            );
        }
        let mut sorted = chosen.to_vec();
        sorted.sort_unstable();
        for pair in sorted.windows(2) {
            require!(pair[0] != pair[1], "option {} is chosen more than once", pair[0]);
        }
        Ok(())
    }

    /// Accepts a further use of a secondary item, if it has the colour of the first.
    fn check_sharing(&self, earlier: &Uses, option: usize, entry: Entry) -> Result<(), Flaw> {
        let (first, item) = (earlier.first_option, &self.cover.items[entry.item.index()].name);
        let (Some(before), Some(now)) = (earlier.first_colour, entry.colour) else {
            return Err(Flaw::new(format!("options {first} and {option} both use secondary item `{item}`")));
        };
        let name = |colour: Colour| &self.cover.colours[colour.index()];
        require!(
            before == now,
            "item `{item}` has the colour `{}` in option {first}, but `{}` in option {option}",
            name(before),
            name(now)
        );
        Ok(())
    }
}
