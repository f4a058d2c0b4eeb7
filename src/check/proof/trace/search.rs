//! Replays a search, of which the proof gives one number for each node.

use super::Stream;
use super::node::{Mark, Node};
use crate::check::flaw::{Flaw, require};

/// Is shown the options of a solution, and says whether it counts. Symmetric solutions must be treated alike.
pub type Visit<'a> = &'a mut dyn FnMut(&[u32]) -> Result<bool, Flaw>;

/// A node whose children are being counted. Each takes a live option of one column, and bans the earlier ones.
struct Branching {
    column: usize,
    /// Where in the column the next child is looked for.
    place: usize,
    /// No more children than this can have a solution.
    most: u64,
    /// The node as it was reached, with the options of the finished children banned.
    mark: Mark,
}

/// The solutions of a node. Memory grows with the depth alone, and each level takes another option.
pub fn search(stream: &mut Stream, node: &mut Node, visit: &mut Option<Visit>) -> Result<u64, Flaw> {
    let (items, mut count, mut frames) = (node.bounds.len(), 0, Vec::new());
    loop {
        let (column, most) = match stream.below(items + 1, "the number of an item")?.checked_sub(1) {
            Some(item) => (item, most_children(node, item)?),
            None => {
                require!(node.is_solved(), "a node is called a solution, but leaves an item short");
                count += u64::from(visit.as_mut().map_or(Ok(true), |visit| visit(&node.taken))?);
                (items, u64::MAX)
            }
        };
        stream.spend(node.size())?;
        frames.push(Branching { column, place: 0, most, mark: node.mark() });

        let option = loop {
            let frame = frames.last_mut().expect("the search ends with its last frame");
            if let Some((place, option)) =
                node.live_in(frame.column, frame.place).next().filter(|_| frame.most > 0)
            {
                (frame.place, frame.most, frame.mark) = (place + 1, frame.most - 1, node.mark());
                break option;
            }
            frames.pop();
            let Some(parent) = frames.last() else { return Ok(count) };
            let finished = node.taken[node.taken.len() - 1];
            node.undo(parent.mark);
            node.ban(finished);
        };
        node.take(option);
    }
}

/// Each ban lowers what the live options can give the item, and a child is hopeless once that is below its need.
fn most_children(node: &Node, item: usize) -> Result<u64, Flaw> {
    let need = u64::from(node.need(item));
    require!(need > 0, "a node branches on item {item}, which needs no option");
    if need == 1 {
        return Ok(u64::MAX);
    }
    let supply: u64 = node.live_in(item, 0).map(|(_, option)| u64::from(node.times(option, item))).sum();
    Ok((supply + 1).saturating_sub(need))
}
