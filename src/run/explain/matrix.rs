//! Arguments about a bare matrix.

use super::weights::{Effort, smallest_rounding};
use crate::check::reason::totals;
use crate::model::Cover;
use crate::model::reason::Argument;
use crate::solve::Settings;

/// Beyond this many entries, only the items are counted.
const MOST_ENTRIES: usize = 20_000_000;

pub fn argue(cover: &Cover, effort: Effort, settings: &Settings) -> Option<Argument> {
    scarce_item(cover).or_else(|| weighting(cover, effort, settings))
}

fn scarce_item(cover: &Cover) -> Option<Argument> {
    let mut options = vec![0; cover.items.len()];
    cover.options.values().iter().for_each(|entry| options[entry.item.index()] += 1);
    let (item, options) =
        cover.items.iter().zip(options).find(|(item, options)| *options < item.rule.bounds().0 as usize)?;
    Some(Argument::Scarce { item: item.name.clone(), options, needed: item.rule.bounds().0 })
}

fn weighting(cover: &Cover, effort: Effort, settings: &Settings) -> Option<Argument> {
    if cover.options.values().len() > MOST_ENTRIES || settings.limit().is_some() {
        return None;
    }
    let attempt = |weights: &[i64]| {
        let totals = Some(totals::of_weighting(cover, weights)).filter(totals::conflict)?;
        let names = cover.items.iter().map(|item| item.name.clone());
        Some(Argument::Weighting { weights: names.zip(weights.iter().copied()).collect(), totals })
    };
    // To count the items with a fixed number of uses is the plainest argument.
    let is_fixed = totals::uses(cover).into_iter().map(|(min, max)| i64::from(min == max && min > 0));
    attempt(&is_fixed.collect::<Vec<_>>())
        .or_else(|| effort.find(cover, settings, |weights| smallest_rounding(weights, attempt)))
}
