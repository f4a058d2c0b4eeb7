//! A multiplier for each item caps the score of a cover. What a solution falls short of the cap is the sum of its
//! *losses*, so only options with small losses can be part of a good one.

use crate::model::proof::Weighting;
use crate::model::{Cover, Entry, Item, ItemId, Program, Rows, Rule};
use itertools::Itertools;
use std::sync::Arc;

/// Most options' scores can be shared among their items without a remainder.
const SHARING_WEIGHT: i128 = 720_720 << 4;
/// An option is dear if no more than this many like it fit in the slack.
const MOST_DEAR_OPTIONS: i128 = 24;

#[derive(Clone)]
pub struct Prices {
    pub weighting: Weighting,
    /// On the score times the weight.
    cap: i128,
    /// For each option, and then for leaving unused each item that may be used once.
    losses: Vec<i128>,
    spare_items: Vec<(ItemId, i128)>,
}

/// The options that some of a shortlist's stand for. Its later ones only leave an item unused.
pub fn lift(options: &[u32], listed: &[u32]) -> Vec<u32> {
    listed.iter().filter_map(|&option| options.get(option as usize).copied()).collect()
}

impl Prices {
    /// Nothing loses anything.
    pub fn none(cover: &Cover) -> Self {
        Self {
            weighting: Weighting::default(),
            cap: 0,
            losses: vec![0; cover.options.len()],
            spare_items: Vec::new(),
        }
    }

    /// `reduced` is that of each option and then of any colour variable, under the multipliers of the items and the ties.
    /// There are none if a number is too large.
    fn new(cover: &Cover, weight: i128, multipliers: &[i128], reduced: &[i128]) -> Option<Self> {
        let mut is_spare: Vec<bool> = cover.items.iter().map(|item| item.rule.bounds() == (0, 1)).collect();
        let coloured = cover.options.values().iter().filter(|entry| entry.colour.is_some());
        coloured.for_each(|entry| is_spare[entry.item.index()] = false);
        multipliers.iter().chain(reduced).all(|number| number.abs() < 1 << 80).then_some(())?;
        let side = |(item, &by): (&Item, &i128)| {
            by * i128::from(if by > 0 { item.rule.bounds().1 } else { item.rule.bounds().0 })
        };
        let mut parts =
            cover.items.iter().zip(multipliers).map(side).chain(reduced.iter().map(|&own| own.max(0)));
        let spare = (0..).zip(multipliers).zip(is_spare).filter(|&((_, &by), is_spare)| by > 0 && is_spare);
        Some(Self {
            cap: parts.try_fold(0, i128::checked_add).filter(|cap| cap.abs() < 1 << 120)?,
            losses: reduced[..cover.options.len()].iter().map(|&own| -own.min(0)).collect(),
            spare_items: spare.map(|((item, &loss), _)| (ItemId(item), loss)).collect(),
            weighting: Weighting::new(weight, (0..).zip(multipliers.iter().copied())),
        })
    }

    /// From multipliers for the cover's program. Those of any later rows are left out.
    pub fn of_duals(cover: &Cover, scores: &[i64], program: &Program, duals: &Weighting) -> Option<Self> {
        let is_small = |number: i128| number.abs() < 1 << 60;
        (is_small(duals.weight) && duals.multipliers.iter().all(|entry| is_small(entry.1))).then_some(())?;
        let mut reduced: Vec<i128> = scores.iter().map(|&score| duals.weight * i128::from(score)).collect();
        reduced.resize(program.domains.len(), 0);
        let mut multipliers = vec![0; program.rows.len()];
        let mut raise = |row: usize, by: i128, reduced: &mut [i128]| {
            multipliers[row] += by;
            program.rows[row].terms.iter().for_each(|&(at, sign)| reduced[at] -= by * i128::from(sign));
        };
        let own = duals.multipliers.iter().filter(|entry| (entry.0 as usize) < program.rows.len());
        own.for_each(|&(row, multiplier)| raise(row as usize, multiplier, &mut reduced));
        // Only losses prune. What a variable gains is as well charged to its rivals, and what a colour loses to options.
        for (index, row) in program.rows.iter().enumerate() {
            let by = match (row.max, row.terms.last()) {
                (Some(1), _) => row.terms.iter().map(|term| reduced[term.0]).max().unwrap_or(0),
                (Some(0), Some(&(colour, -1))) => -reduced[colour],
                _ => 0,
            };
            raise(index, by.max(0), &mut reduced);
        }
        Self::new(cover, duals.weight, &multipliers, &reduced)
    }

    /// The best of a few ways to share each option's score evenly among its items. In a packing, whose options name
    /// their piece first, these are the volume of the target and that of the pieces.
    ///
    /// Second comes the mean of those two, which charges for empty cells and for unused pieces alike.
    pub fn by_sharing(cover: &Cover, scores: &[i64]) -> Option<[Self; 2]> {
        let mut only_leads = vec![true; cover.items.len()];
        cover
            .options()
            .flat_map(|entries| &entries[1..])
            .for_each(|entry| only_leads[entry.item.index()] = false);
        let choices: [&dyn Fn(usize) -> bool; 4] =
            [&|_| false, &|_| true, &|item| only_leads[item], &|item| !only_leads[item]];
        let shares = choices.map(|gets_share| {
            let mut shares = vec![None::<i128>; cover.items.len()];
            for (entries, &score) in cover.options().zip(scores) {
                let items =
                    entries.iter().filter(|entry| entry.colour.is_none()).map(|entry| entry.item.index());
                let items =
                    items.filter(|&at| gets_share(at) && (score > 0 || cover.items[at].rule.bounds().0 > 0));
                let count = items.clone().count().max(1) as i64;
                let share = match SHARING_WEIGHT as i64 % count {
                    0 => i128::from(score) * i128::from(SHARING_WEIGHT as i64 / count),
                    _ => -(-i128::from(score) * SHARING_WEIGHT).div_euclid(count.into()),
                };
                items.for_each(|item| shares[item] = shares[item].max(Some(share)));
            }
            shares.into_iter().map(|share| share.unwrap_or(0)).collect::<Vec<_>>()
        });
        let priced = |shares: &[i128]| {
            let charge = |entries: &[Entry]| -> i128 {
                entries
                    .iter()
                    .filter(|entry| entry.colour.is_none())
                    .map(|entry| shares[entry.item.index()])
                    .sum()
            };
            let reduced = cover
                .options()
                .zip(scores)
                .map(|(own, &score)| SHARING_WEIGHT * i128::from(score) - charge(own));
            Self::new(cover, SHARING_WEIGHT, shares, &reduced.collect::<Vec<_>>())
        };
        let mean = priced(
            &shares[2].iter().zip(&shares[3]).map(|(a, b)| (a + b).div_euclid(2)).collect::<Vec<_>>(),
        )?;
        let distinct = shares.iter().rev().dedup();
        let best = distinct.filter_map(|own| priced(own)).min_by_key(|own| own.cap)?;
        Some([best, mean])
    }

    /// No solution scores more.
    pub fn cap(&self) -> i128 {
        self.cap.div_euclid(self.weighting.weight.max(1))
    }

    /// What a solution that scores `needed` may lose, in points of score.
    pub fn gap(&self, needed: i128) -> f64 {
        self.cap as f64 / self.weighting.weight as f64 - needed as f64
    }

    /// The same, times the weight.
    pub fn slack(&self, needed: i128) -> i128 {
        self.cap.saturating_sub(self.weighting.weight.saturating_mul(needed)).clamp(-1, 1 << 124)
    }

    /// For each option, and then for each spare item.
    pub fn losses(&self) -> impl Iterator<Item = i128> {
        self.losses.iter().copied().chain(self.spare_items.iter().map(|spare| spare.1))
    }

    /// The loss above which options are worth counting.
    pub fn cheap(&self, needed: i128) -> i128 {
        let slack = self.slack(needed).max(0);
        let dear = self.losses().filter(|&loss| loss > slack / (MOST_DEAR_OPTIONS + 1) && loss <= slack);
        dear.min().map_or(slack, |loss| loss - 1)
    }

    /// A cover that has every solution within the slack, as the checker builds it, and what its first options stand for.
    /// Those that lose more than `cheap` share an item, which counts them.
    pub fn shortlist(&self, cover: &Cover, slack: i128, cheap: i128) -> (Cover, Vec<u32>) {
        let mut items: Vec<Item> =
            cover.items.iter().map(|item| Item { name: String::new(), rule: item.rule }).collect();
        let (counter, mut rows, mut dear) = (Entry::from(ItemId(items.len() as u32)), Rows::default(), 0);
        let mut add = |entries: &[Entry], loss: i128| {
            dear += i128::from(loss > cheap);
            rows.push(entries.iter().copied().chain((loss > cheap).then_some(counter)));
        };
        let options: Vec<u32> =
            (0..).zip(&self.losses).filter(|own| *own.1 <= slack).map(|own| own.0).collect();
        options.iter().for_each(|&option| add(&cover.options[option as usize], self.losses[option as usize]));
        for &(item, loss) in &self.spare_items {
            items[item.index()].rule = Rule::ONCE;
            if loss <= slack {
                add(&[item.into()], loss);
            }
        }
        if dear > 0 {
            let max = (slack / (cheap + 1)).min(dear) as u32;
            items.push(Item { name: String::new(), rule: Rule::Primary { min: 0, max } });
        }
        (
            Cover { items: Arc::new(items), options: Arc::new(rows), costs: Arc::default(), ..cover.clone() },
            options,
        )
    }
}
