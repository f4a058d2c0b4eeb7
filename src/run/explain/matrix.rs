//! Arguments about a bare matrix.

use super::weights::{Ledger, Supplier};
use crate::check::reason::totals;
use crate::model::Cover;
use crate::model::reason::Argument;
use crate::solve::Settings;

/// Beyond this many entries, only the items are counted.
const MOST_ENTRIES: usize = 20_000_000;
/// A larger matrix gets no LP: it would outlast most counts, and its weights would have no picture to show them.
const MOST_WEIGHED_ENTRIES: usize = 4_000;

pub fn argue(cover: &Cover, settings: &Settings) -> Option<Argument> {
    scarce_item(cover).or_else(|| weighting(cover, settings))
}

fn scarce_item(cover: &Cover) -> Option<Argument> {
    let mut options = vec![0; cover.items.len()];
    cover.options.values().iter().for_each(|entry| options[entry.item.index()] += 1);
    let (item, options) =
        cover.items.iter().zip(options).find(|(item, options)| *options < item.rule.bounds().0 as usize)?;
    Some(Argument::Scarce { item: item.name.clone(), options, needed: item.rule.bounds().0 })
}

fn weighting(cover: &Cover, settings: &Settings) -> Option<Argument> {
    let entries = cover.options.values().len();
    if entries > MOST_ENTRIES || settings.limit().is_some() {
        return None;
    }
    let attempt = |weights: &[i64]| {
        let totals = Some(totals::of_weighting(cover, weights)).filter(totals::conflict)?;
        let names = cover.items.iter().map(|item| item.name.clone());
        Some(Argument::Weighting { weights: names.zip(weights.iter().copied()).collect(), totals })
    };
    let uses = totals::uses(cover);
    // Counting the items with a fixed number of uses finds faults of parity, to which an LP is blind.
    let is_fixed: Vec<i64> = uses.iter().map(|&(min, max)| i64::from(min == max && min > 0)).collect();
    attempt(&is_fixed).or_else(|| {
        if entries > MOST_WEIGHED_ENTRIES || !Ledger::is_affordable(cover.options.len(), entries) {
            return None;
        }
        let plain: Vec<Vec<usize>> = (cover.options())
            .map(|entries| {
                entries
                    .iter()
                    .filter(|entry| entry.colour.is_none())
                    .map(|entry| entry.item.index())
                    .collect()
            })
            .collect();
        let suppliers = plain.iter().map(|items| Supplier { copies: (0, 1), choices: vec![items] }).collect();
        Ledger { uses, suppliers }.find(settings, attempt)
    })
}
