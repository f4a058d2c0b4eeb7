//! Replays a weighting of the items under which a solution would have two different totals.

use super::Stream;
use super::node::Node;
use crate::check::flaw::{Flaw, require};
use num_integer::gcd;

/// Keeps every total within `i128`.
const HEAVIEST: i128 = 1 << 31;

/// A use with a colour weighs nothing, since any number of those may share an item.
pub fn refute(stream: &mut Stream, node: &Node) -> Result<(), Flaw> {
    let weights: Vec<i128> = (0..node.bounds.len()).map(|_| stream.signed()).collect::<Result<_, _>>()?;
    require!(weights.iter().all(|weight| weight.abs() <= HEAVIEST), "a weight is too large");
    // By the items, the total lies from `low` to `high`.
    let (mut low, mut high) = (0, 0);
    for (item, weight) in weights.iter().enumerate() {
        let [fewest, most] = [node.need(item), node.room(item)].map(|uses| weight * i128::from(uses));
        (low, high) = (low + fewest.min(most), high + fewest.max(most));
    }
    // By the options, it is at most `most`, and a multiple of `step`.
    let (mut most, mut step) = (0, 0);
    for option in node.live_options() {
        let plain = node.options[option as usize].iter().filter(|used| used.colour == 0);
        let weight: i128 = plain.map(|used| weights[used.item as usize] * i128::from(used.times)).sum();
        (most, step) = (most + weight.max(0), gcd(step, weight));
    }
    let first_multiple = if step == 0 { 0 } else { low + (-low).rem_euclid(step) };
    require!(
        first_multiple < low || first_multiple > high.min(most),
        "the weights do not rule out a solution"
    );
    Ok(())
}
