//! The three counts of a puzzle.
//!
//! By Burnside's lemma the classes under a group are as many as the solutions that an element fixes, on average.

use super::stream::{Division, Halt, Stream};
use super::trace::{self, Node, Use};
use crate::check::Checker;
use crate::check::flaw::{Flaw, require};
use crate::check::rebuild::{Permutation, Rebuilt, mirrorable_part};
use crate::model::{Budget, Counts, Puzzle, Rows, Shard, ShardResult, ShardSums};
use itertools::Itertools;
use num_bigint::BigUint;
use sha2::{Digest, Sha256};

/// A puzzle whose counts a proof is about.
pub struct Counted<'a> {
    pub puzzle: &'a Puzzle,
    pub rebuilt: &'a Rebuilt,
    pub budget: &'a dyn Budget,
    /// Such a proof says nothing of a mirrorable part, and so does not show the count up to symmetry if there is one.
    pub is_version_1: bool,
}

impl Counted<'_> {
    pub fn check(&self, stream: &mut Stream) -> Result<Counts, Flaw> {
        let whole = counts(self.puzzle, self.rebuilt, stream)?;
        match self.mirrorable_part(whole.up_to_symmetry.is_some(), stream)? {
            None => Ok(whole),
            Some(_) if self.is_version_1 => Ok(Counts { up_to_symmetry: None, ..whole }),
            Some(part) => {
                let part = counts(self.puzzle, &part, stream)?;
                whole.with_mirrorable_part(&part).ok_or_else(|| Flaw::new(LACKS_COUNTS))
            }
        }
    }

    pub fn check_shard(&self, stream: &mut Stream) -> Result<ShardResult, Flaw> {
        let [index, count] =
            [stream.below(1 << 30, "the shard")?, stream.below(1 << 30, "the number of shards")?];
        let shard = Shard::new(index + 1, count).map_err(|error| Flaw::new(error.message()))?;
        let (mut found, mut orders) = shard_sums(self.puzzle, self.rebuilt, shard, stream)?;
        let mut part = self.mirrorable_part(orders.len() == 3, stream)?;
        if part.take_if(|_| self.is_version_1).is_some() {
            found.sums.pop();
            orders.pop();
        }
        if let Some(part) = &part {
            let (its_sums, its_orders) = shard_sums(self.puzzle, part, shard, stream)?;
            require!(its_orders.len() == 3, "{LACKS_COUNTS}");
            found = found.followed_by(its_sums);
            orders.extend(its_orders);
        }
        Ok(ShardResult {
            shard,
            puzzle: self.puzzle.fingerprint(&self.rebuilt.cover),
            symmetries: Some(self.rebuilt.symmetry_fingerprint(part.as_ref())),
            orders,
            found: Ok(found),
            levels: None,
            is_checked: true,
        })
    }

    fn mirrorable_part(&self, is_needed: bool, stream: &mut Stream) -> Result<Option<Rebuilt>, Flaw> {
        let part = if is_needed { mirrorable_part(self.puzzle, self.budget) } else { Ok(None) };
        part.map_err(|error| stream.stop(Halt::Unbuilt(error)))
    }
}

const LACKS_COUNTS: &str = "the mirrorable part needs all three counts";

fn counts(puzzle: &Puzzle, rebuilt: &Rebuilt, stream: &mut Stream) -> Result<Counts, Flaw> {
    let mut counts = Vec::new();
    for ((sum, order), name) in
        sums(puzzle, rebuilt, stream)?.into_iter().zip(["raw", "up to rotation", "up to symmetry"])
    {
        counts.push(sum / order);
        stream.expect(&counts[counts.len() - 1], &format!("the count {name}"))?;
    }
    Ok(Counts {
        raw: counts[0].clone(),
        up_to_rotation: counts.get(1).cloned(),
        up_to_symmetry: counts.get(2).cloned(),
    })
}

/// A shard's part of the sums, and the orders of their groups.
fn shard_sums(
    puzzle: &Puzzle,
    rebuilt: &Rebuilt,
    shard: Shard,
    stream: &mut Stream,
) -> Result<(ShardSums, Vec<usize>), Flaw> {
    stream.division = Some(Division { shard, hash: Sha256::new() });
    let (sums, orders): (Vec<_>, _) = sums(puzzle, rebuilt, stream)?.into_iter().unzip();
    let split = stream.division.take().expect("every step gives the division back").hash.finalize().into();
    sums.iter().try_for_each(|sum| stream.expect(sum, "the shard's part of a count"))?;
    Ok((ShardSums { split, sums }, orders))
}

/// For each group that the proof asks about, the solutions that its elements fix in all, and its order.
fn sums(puzzle: &Puzzle, rebuilt: &Rebuilt, stream: &mut Stream) -> Result<Vec<(BigUint, usize)>, Flaw> {
    let orders = [0, rebuilt.rotations, rebuilt.symmetries.len()];
    let groups =
        stream.below(if matches!(puzzle, Puzzle::Cover(_)) { 1 } else { 3 }, "the number of groups")?;
    let judge = puzzle.side_rule().map(|_| Checker::new(puzzle));
    // Each option of `node` stands for a row of `cycles`.
    let count = |stream: &mut Stream, (node, cycles): (Node, Rows<u32>), known: &[Permutation]| {
        let Some(judge) = &judge else { return trace::replay(stream, node, known, None) };
        let mut accepts = |taken: &[u32]| {
            let options =
                taken.iter().flat_map(|&cycle| &cycles[cycle as usize]).copied().sorted().collect_vec();
            Ok(judge.check(&rebuilt.answer(&options)).is_ok())
        };
        trace::replay(stream, node, known, Some(&mut accepts))
    };

    let whole = || {
        (Node::of(&rebuilt.cover), (0..rebuilt.cover.options.len() as u32).map(|option| [option]).collect())
    };
    let raw = if rebuilt.is_hopeless { BigUint::ZERO } else { count(stream, whole(), &rebuilt.symmetries)? };
    let mut fixed: Vec<BigUint> = Vec::new();
    let has_none = rebuilt.is_hopeless || (raw == BigUint::ZERO && stream.division.is_none());
    for symmetry in rebuilt.symmetries.iter().take(if has_none { 0 } else { orders[groups] }) {
        let Some(seen) = stream.below(fixed.len() + 1, "the number of a symmetry")?.checked_sub(1) else {
            fixed.push(count(stream, fold(Node::of(&rebuilt.cover), symmetry), &[])?);
            continue;
        };
        // A third symmetry then takes the solutions that one fixes to those that the other fixes.
        let is_bridge = |bridge: &Permutation| {
            let through = rebuilt.symmetries[seen].iter().map(|&image| bridge[image as usize]);
            through.eq(bridge.iter().map(|&image| symmetry[image as usize]))
        };
        require!(
            rebuilt.symmetries.iter().any(is_bridge),
            "a symmetry is called seen, but is unlike that one"
        );
        fixed.push(fixed[seen].clone());
    }
    let sum = |&order: &usize| (&raw + fixed.iter().take(order).sum::<BigUint>(), order + 1);
    Ok(orders[..=groups].iter().map(sum).collect())
}

/// The matrix of the solutions that a symmetry fixes. They hold each of its cycles whole or not at all, so each cycle
/// whose options go together becomes one option. Also returns those cycles.
fn fold(mut node: Node, symmetry: &[u32]) -> (Node, Rows<u32>) {
    let (mut options, mut cycles, root) = (Rows::default(), Rows::default(), node.mark());
    for first in 0..symmetry.len() as u32 {
        let next = |&option: &u32| Some(symmetry[option as usize]).filter(|&image| image != first);
        let cycle = std::iter::successors(Some(first), next).collect_vec();
        let takes =
            |&option: &u32| option >= first && node.is_live(option).then(|| node.take(option)).is_some();
        if cycle.iter().all(takes) {
            let uses =
                cycle.iter().flat_map(|&option| &node.options[option as usize]).unique_by(|used| used.item);
            let times = |used: &Use| if used.colour == 0 { node.held[used.item as usize] } else { 1 };
            options.push(uses.map(|used| Use { times: times(used), ..*used }));
            cycles.push(cycle);
        }
        node.undo(root);
    }
    (Node::new(options, node.held, node.bounds), cycles)
}
