//! The counts from the results of all their shards.

use crate::model::{Counts, Error, ShardResult, ShardSums};
use itertools::Itertools;
use num_bigint::BigUint;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A message lists no more faults than this, and no more stretches of missing shards.
const MOST_LISTED: usize = 100;

impl ShardResult {
    /// Adds up the shards of one count. Each comes with a name for messages, such as that of its file.
    ///
    /// A shard may be given twice if its results agree, or if one of them is unfinished.
    ///
    /// # Errors
    /// One that names every shard that is missing, unfinished, in conflict, or from another run than most.
    pub fn merge(results: impl IntoIterator<Item = (impl AsRef<str>, Self)>) -> Result<Counts, Error> {
        let results = results.into_iter().collect_vec();
        let Some(usual) = most_usual(results.iter().map(|(_, result)| result)) else {
            return Err(Error::input("there is no shard to merge", "give the result of every shard"));
        };
        let (mut finished, mut unfinished, mut faults) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for (name, result) in &results {
            let (name, shard) = (name.as_ref(), result.shard);
            match (result.difference(usual), &result.found) {
                (Some(difference), _) => {
                    faults.push(format!("shard {shard} in {name} is from another run: {difference}"))
                }
                (None, Err(limit)) => {
                    _ = unfinished.insert(
                        shard.index(),
                        format!("shard {shard} in {name} is unfinished: {limit} stopped it"),
                    )
                }
                (None, Ok(found)) => {
                    let (other, first) = *finished.entry(shard.index()).or_insert((name, found));
                    faults.extend(
                        (first != found)
                            .then(|| format!("shard {shard} is in conflict: {other} and {name} differ")),
                    );
                }
            }
        }
        unfinished.retain(|index, _| !finished.contains_key(index));
        let count = usual.shard.count();
        let missing = (1..=count)
            .filter(|index| !finished.contains_key(index) && !unfinished.contains_key(index))
            .collect_vec();
        match missing[..] {
            [] => {}
            [index] => faults.insert(0, format!("shard {index}/{count} is missing")),
            _ => faults
                .insert(0, format!("shards {} of {count} are missing", listed(stretches(&missing), ", "))),
        }
        faults.extend(unfinished.into_values());
        if !faults.is_empty() {
            return Err(Error::input(
                listed(faults, "; "),
                "run those shards again, with the same puzzle, options, plan and Tenfold",
            ));
        }
        let sum = |group: usize| finished.values().map(|(_, found)| &found.sums[group]).sum();
        let sums: Vec<BigUint> = (0..usual.orders.len()).map(sum).collect();
        Counts::from_sums(&sums, &usual.orders).ok_or_else(|| {
            Error::input(
                "the shards add up to no whole number of classes, so one is wrong",
                "prove and check each of them",
            )
        })
    }

    fn split(&self) -> Option<&[u8; 32]> {
        self.found.as_ref().ok().map(|ShardSums { split, .. }| split)
    }

    /// How its run differs from another's.
    fn difference(&self, other: &Self) -> Option<&'static str> {
        let classes = |result: &Self| result.levels.as_ref().map(|levels| levels.0);
        let differences = [
            (self.puzzle != other.puzzle, "the puzzle differs"),
            (self.shard.count() != other.shard.count(), "the number of shards differs"),
            (
                self.split().and(other.split()).is_some() && classes(self) != classes(other),
                "the command differs",
            ),
            (self.orders != other.orders, "it has other counts"),
            (
                self.symmetries.zip(other.symmetries).is_some_and(|(a, b)| a != b),
                "the puzzle's symmetries differ",
            ),
            (
                self.split().is_some_and(|split| Some(split) != other.split()),
                "the search was split in another way",
            ),
        ];
        differences.into_iter().find_map(|(differs, words)| differs.then_some(words))
    }
}

/// The first result of the run that has the most. Finished ones are preferred, and then those that name the symmetries.
fn most_usual<'a>(results: impl Iterator<Item = &'a ShardResult> + Clone) -> Option<&'a ShardResult> {
    let run = |result: &'a ShardResult| (result.puzzle, result.shard.count(), &result.orders, result.split());
    let sizes = results.clone().counts_by(run);
    let named = results.clone().filter_map(|result| Some((run(result), result.symmetries?))).counts();
    results.min_by_key(|&result| {
        let alike = result.symmetries.map(|symmetries| named[&(run(result), symmetries)]);
        (result.split().is_none(), Reverse(sizes[&run(result)]), Reverse(alike))
    })
}

/// Sorted numbers, with long stretches given by their ends.
fn stretches(numbers: &[usize]) -> Vec<String> {
    let stretch = |numbers: &[usize]| match numbers {
        [first, _, _, .., last] => format!("{first} to {last}"),
        _ => numbers.iter().join(", "),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(stretch).collect()
}

fn listed(parts: Vec<String>, gap: &str) -> String {
    let more = (parts.len() > MOST_LISTED).then(|| format!("and {} more", parts.len() - MOST_LISTED));
    parts.into_iter().take(MOST_LISTED).chain(more).join(gap)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Shard;

    fn result(index: usize, sums: [u8; 2]) -> ShardResult {
        let found = Ok(ShardSums { split: [1; 32], sums: sums.map(BigUint::from).into() });
        ShardResult {
            shard: Shard::new(index, 2).unwrap(),
            puzzle: [2; 32],
            symmetries: None,
            orders: vec![1, 4],
            found,
            levels: None,
            is_checked: false,
        }
    }

    #[test]
    fn results_that_cannot_all_be_right_are_refused() {
        let twice = [("a", result(1, [3, 3])), ("b", result(2, [5, 5])), ("c", result(1, [7, 7]))];
        assert_eq!(
            ShardResult::merge(twice).unwrap_err().message(),
            "shard 1/2 is in conflict: a and c differ"
        );
        let uneven = ShardResult::merge([("a", result(1, [3, 3])), ("b", result(2, [5, 6]))]);
        assert!(uneven.unwrap_err().message().contains("no whole number of classes"));
    }
}
