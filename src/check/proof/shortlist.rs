//! A smaller matrix that still has every solution better than a known one.
//!
//! Multipliers cap the score, and a better solution may fall below that cap by a slack at most. Taking an option
//! loses its negative reduced cost, and leaving an item unused loses the item's multiplier.

use super::branch::Branch;
use crate::check::flaw::Flaw;
use crate::model::{Cover, Entry, Item, ItemId, Rows, Rule};
use std::sync::Arc;

pub struct Shortlist<'a> {
    cover: &'a Cover,
    /// There is none if it would be negative, and so nothing is better.
    pub slack: Option<u128>,
    /// For each option.
    losses: Vec<u128>,
    /// The uncoloured items that may be used once or not at all, and lose something if they are not.
    spare_items: Vec<(ItemId, u128)>,
}

impl<'a> Shortlist<'a> {
    /// `root` is that of the cover's program.
    pub fn new(cover: &'a Cover, mut root: Branch, multipliers: &[(usize, i128)]) -> Result<Self, Flaw> {
        let (slack, _) = root.slack(multipliers).ok_or_else(|| Flaw::new("the multipliers give no bound"))?;
        let mut losses = vec![0; root.domains.len()];
        for &(variable, reduced) in &root.reduced {
            losses[variable] = reduced.min(0).unsigned_abs();
        }
        losses.truncate(cover.options.len());
        let mut is_spare: Vec<bool> = cover.items.iter().map(|item| item.rule.bounds() == (0, 1)).collect();
        for entry in cover.options.values().iter().filter(|entry| entry.colour.is_some()) {
            is_spare[entry.item.index()] = false;
        }
        let priced =
            multipliers.iter().filter(|&&(row, price)| price > 0 && is_spare.get(row) == Some(&true));
        let spare_items = priced.map(|&(row, price)| (ItemId(row as u32), price as u128)).collect();
        Ok(Self { cover, slack: slack.try_into().ok(), losses, spare_items })
    }

    /// The options, and then one that stands for leaving each spare item unused, if they lose at most `most`. Those
    /// that lose more than `cheap` share a last item, which allows no more of them than fit in the slack.
    ///
    /// With it come the loss and the weight of each of its options.
    pub fn matrix(&self, weights: &[i64], most: u128, cheap: u128) -> (Cover, Vec<(u128, i64)>) {
        let (mut items, mut options, mut kept) = (self.cover.items.to_vec(), Rows::default(), Vec::new());
        let counter = Entry::from(ItemId(items.len() as u32));
        let mut add = |entries: &[Entry], loss: u128, weight: i64| {
            if loss <= most {
                options.push(entries.iter().copied().chain((loss > cheap).then_some(counter)));
                kept.push((loss, weight));
            }
        };
        for ((entries, &loss), &weight) in self.cover.options().zip(&self.losses).zip(weights) {
            add(entries, loss, weight);
        }
        for &(item, loss) in &self.spare_items {
            items[item.index()].rule = Rule::ONCE;
            add(&[item.into()], loss, 0);
        }
        if let dear @ 1.. = kept.iter().filter(|option| option.0 > cheap).count() {
            let max = (self.slack.unwrap_or(0) / (cheap + 1)).min(dear as u128) as u32;
            items.push(Item { name: String::new(), rule: Rule::Primary { min: 0, max } });
        }
        let (items, options) = (Arc::new(items), Arc::new(options));
        (Cover { items, options, costs: Arc::default(), ..self.cover.clone() }, kept)
    }
}
