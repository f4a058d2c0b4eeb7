//! Replays a search in which each option loses something, and a better solution can lose only so much.

use super::Stream;
use super::node::Node;
use crate::check::flaw::{Flaw, require};

/// Accepts a tree by which no solution that loses at most `slack` has a score above `best`.
///
/// A node takes an option and later bans it, or ends. Each option has its loss and its score in `options`.
pub fn dive(
    stream: &mut Stream,
    mut node: Node,
    options: &[(u128, i64)],
    slack: Option<u128>,
    best: i128,
) -> Result<(), Flaw> {
    let (items, mut lost, mut frames) = (node.bounds.len(), 0u128, Vec::new());
    loop {
        let code = stream.below(items + 1 + options.len(), "a step")?;
        if let Some(option) = code.checked_sub(items + 1) {
            require!(node.is_live(option as u32), "option {option} is taken, but is not live");
            frames.push((node.mark(), option as u32, lost));
            lost = lost.saturating_add(options[option].0);
            node.take(option as u32);
            continue;
        }
        stream.spend(1 + node.columns[code].len())?;
        let affordable = || {
            let live = node.live_in(code, 0).map(|(_, option)| options[option as usize]);
            live.filter(|&(loss, _)| Some(lost.saturating_add(loss)) <= slack)
        };
        let is_dead = match code < items {
            _ if Some(lost) > slack => true,
            true => affordable().count() < node.need(code) as usize,
            false => {
                let taken = node.taken.iter().map(|&option| options[option as usize].1);
                let most: i128 =
                    taken.chain(affordable().map(|(_, score)| score.max(0))).map(i128::from).sum();
                node.is_solved() && most <= best
            }
        };
        require!(is_dead, "a node ends that may hold a better solution");
        let Some((mark, option, before)) = frames.pop() else { return Ok(()) };
        node.undo(mark);
        node.ban(option);
        lost = before;
    }
}
