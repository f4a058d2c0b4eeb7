//! Replays the steps that count the solutions of a matrix.
//!
//! A step only says how to go on. Every set of options and every number is derived here, so a false step can be
//! refused or be slow, but cannot change the count.

mod dive;
mod node;
mod nogoods;
mod orbits;
mod parts;
mod search;
mod sweep;
mod weights;

pub(super) use dive::dive;
pub(super) use node::{Node, Use};
pub use search::Visit;

use super::Stream;
use crate::check::flaw::{Flaw, require};
use crate::check::rebuild::{Permutation, Rebuilt};
use crate::model::Cover;
use crate::model::proof::{DEEPEST_STEP, Step};
use itertools::Itertools;
use num_bigint::BigUint;

/// The number of solutions. The proof may refer to `symmetries`, which are verified where they are used.
pub fn count(stream: &mut Stream, cover: &Cover, symmetries: &[Permutation]) -> Result<BigUint, Flaw> {
    replay(stream, Node::of(cover), symmetries, None)
}

/// The number of solutions that `visit` accepts. It is shown at least one of each class under `symmetries`.
pub fn list(
    stream: &mut Stream,
    cover: &Cover,
    symmetries: &[Permutation],
    visit: Visit,
) -> Result<BigUint, Flaw> {
    replay(stream, Node::of(cover), symmetries, Some(visit))
}

/// At least one solution of every class under the rotations.
pub(super) fn solutions(rebuilt: &Rebuilt, stream: &mut Stream) -> Result<Vec<Vec<u32>>, Flaw> {
    // The replay has one half of the memory, and what it shows has the other.
    let (room, mut bytes, mut solutions) = (stream.memory_left / 2, 0, Vec::new());
    let listed = stream.scope(|stream| {
        stream.reserve(room)?;
        list(stream, &rebuilt.cover, &rebuilt.symmetries[..rebuilt.rotations], &mut |options| {
            bytes += 64 + size_of_val(options);
            require!(bytes <= room, "the solutions are too many");
            solutions.push(options.to_vec());
            Ok(true)
        })
    });
    // This fails, as a limit and not as a flaw, exactly if the room ran out.
    stream.reserve(2 * bytes).and(listed).map(|_| solutions)
}

pub(super) fn replay(
    stream: &mut Stream,
    mut node: Node,
    symmetries: &[Permutation],
    visit: Option<Visit>,
) -> Result<BigUint, Flaw> {
    Replay { stream, visit, depth: 0 }.count(&mut node, symmetries)
}

struct Replay<'a, 's, 'v> {
    stream: &'a mut Stream<'s>,
    visit: Option<Visit<'v>>,
    depth: usize,
}

impl Replay<'_, '_, '_> {
    /// The solutions of a node, by the next step and those within it. The node is left as it was.
    fn count(&mut self, node: &mut Node, known: &[Permutation]) -> Result<BigUint, Flaw> {
        require!(self.depth < DEEPEST_STEP, "the steps lie more than {DEEPEST_STEP} deep");
        let (mark, memory) = (node.mark(), self.stream.memory_left);
        self.depth += 1;
        let step = Step::ALL[self.stream.below(Step::ALL.len(), "the number of a step")?];
        self.stream.spend(node.size())?;
        let count = match step {
            Step::Search => search::search(self.stream, node, &mut self.visit)?.into(),
            Step::Cases => self.cases(node, known)?,
            Step::Orbits => self.orbits(node, known)?,
            Step::Parts => self.parts(node)?,
            Step::Sweep => self.sweep(node)?,
            Step::Remainder => self.remainder(node)?,
            Step::Forced => self.forced(node, known)?,
            Step::Shard => self.shard(node, known)?,
            Step::Nogoods => nogoods::refute(self.stream, node).map(|()| BigUint::ZERO)?,
            Step::Weights => weights::refute(self.stream, node).map(|()| BigUint::ZERO)?,
        };
        // The other steps only add up, or multiply by what is the same for every shard.
        let is_shared = self.stream.division.is_some() && matches!(step, Step::Search | Step::Sweep);
        require!(!is_shared || count == BigUint::ZERO, "solutions are counted that belong to no one shard");
        self.depth -= 1;
        self.stream.memory_left = memory;
        node.undo(mark);
        Ok(count)
    }

    /// Those with a first option, then those with a second and not the first, and so on; last those with none.
    fn cases(&mut self, node: &mut Node, known: &[Permutation]) -> Result<BigUint, Flaw> {
        let mut total = BigUint::ZERO;
        for _ in 0..self.stream.number()? {
            let (option, mark) = (self.live_option(node)?, node.mark());
            node.take(option);
            total += self.count(node, known)?;
            node.undo(mark);
            node.ban(option);
        }
        Ok(total + self.count(node, known)?)
    }

    /// Takes the only live option of each of some items that need one.
    fn forced(&mut self, node: &mut Node, known: &[Permutation]) -> Result<BigUint, Flaw> {
        for _ in 0..self.stream.number()? {
            let item = self.stream.below(node.bounds.len(), "the number of an item")?;
            self.stream.spend(node.columns[item].len())?;
            let only = node.live_in(item, 0).exactly_one().ok().filter(|_| node.need(item) > 0);
            node.take(only.ok_or_else(|| Flaw::new(format!("item {item} forces no option")))?.1);
        }
        self.count(node, known)
    }

    /// The node belongs to one shard, and counts for nothing in the others.
    fn shard(&mut self, node: &mut Node, known: &[Permutation]) -> Result<BigUint, Flaw> {
        let shard = self.stream.division.as_ref().map(|division| division.shard);
        let shard =
            shard.ok_or_else(|| Flaw::new("a shard is named where the count is not being divided"))?;
        let is_own = self.stream.below(shard.count(), "the number of a shard")? + 1 == shard.index();
        if is_own { self.undivided(node, known) } else { Ok(BigUint::ZERO) }
    }

    /// All the solutions of a node, by steps that the other shards need not have.
    fn undivided(&mut self, node: &mut Node, known: &[Permutation]) -> Result<BigUint, Flaw> {
        let division = self.stream.division.take();
        let count = self.count(node, known)?;
        self.stream.division = division;
        Ok(count)
    }

    /// None, if each live option gives some items a multiple of m uses, but what they need is no such multiple.
    fn remainder(&mut self, node: &Node) -> Result<BigUint, Flaw> {
        let modulus = self.stream.below(u32::MAX as usize, "the modulus")? as u64;
        let items = self.exact_items(node, node.bounds.len())?;
        let is_multiple = |uses: u64| uses.checked_rem(modulus).is_none_or(|rest| rest == 0);
        let is_listed = |used: &&Use| items.binary_search(&(used.item as usize)).is_ok();
        let gives =
            |option: u32| node.options[option as usize].iter().filter(is_listed).map(|used| used.times);
        let is_hopeless =
            node.live_options().into_iter().all(|option| is_multiple(gives(option).map(u64::from).sum()))
                && !is_multiple(items.iter().map(|&item| u64::from(node.need(item))).sum());
        require!(is_hopeless, "the remainders by {modulus} do not rule out a solution");
        Ok(BigUint::ZERO)
    }

    /// A sorted set of items, each of which needs some uses and allows no more than those.
    fn exact_items(&mut self, node: &Node, most: usize) -> Result<Vec<usize>, Flaw> {
        let length = self.stream.below(most + 1, "the number of items")?;
        let items = (0..length).map(|_| self.stream.below(node.bounds.len(), "the number of an item"));
        let items = items.collect::<Result<Vec<_>, _>>()?;
        let is_exact = |&item: &usize| node.need(item) > 0 && node.need(item) == node.room(item);
        require!(
            items.iter().all(is_exact),
            "an item is said to need an exact number of options, but does not"
        );
        Ok(items.into_iter().sorted().dedup().collect())
    }

    fn live_option(&mut self, node: &Node) -> Result<u32, Flaw> {
        let option = self.stream.below(node.options.len(), "the number of an option")? as u32;
        require!(node.is_live(option), "option {option} is named where it is not live");
        Ok(option)
    }

    /// An option, given as its distance from another.
    fn option_after(&mut self, other: u32, node: &Node) -> Result<u32, Flaw> {
        let option = i128::from(other) + self.stream.signed()?;
        require!((0..node.options.len() as i128).contains(&option), "there is no option {option}");
        Ok(option as u32)
    }

    /// Refuses a step that counts solutions without meeting them, if they have to be seen.
    fn require_blind(&self, step: &str) -> Result<(), Flaw> {
        require!(self.visit.is_none(), "{step} is used where the solutions must be listed");
        Ok(())
    }
}
