//! A batch of the narrow kernel's nodes at one depth, and the passes that make the next batch.

use super::blockers::Pruner;
use super::cpu::{Cpu, Octet, Routine};
use crate::solve::cover::search::trace::Hints;

pub const MOST_KEYS: usize = 64;
/// Long lists come in smaller batches, to stay in the cache.
const OCTETS_PER_BATCH: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Its list, in the level's octets.
    pub start: u32,
    pub end: u32,
    /// The words of padding in its list.
    pub padding: u16,
    /// Its place among the children that the level above has last looked at.
    pub slot: u16,
    /// The items that it has yet to cover.
    pub needs: u64,
    /// Where its children end among the level's.
    pub children_end: u32,
    /// Which child of the level above it is.
    pub origin: u32,
}

/// A batch of nodes at one depth, and their children.
pub struct Level {
    pub octets: Vec<Octet>,
    pub nodes: [Node; 64],
    /// The option that leads to each child.
    pub children: Vec<u64>,
    pub child_count: usize,
    /// The first child that has not been looked at, and its parent.
    pub next: usize,
    pub parent: usize,
    /// The children last looked at begin here. Those that are solutions wait in `solved`, so that a pause can
    /// tell which come before it.
    pub first: usize,
    pub solved: u64,
    pub parents: [u8; 64],
    /// The item that each node branches on.
    pub items: [u64; 64],
    /// For a trace: what is to be said of the children last looked at.
    pub hints: Hints,
    /// The number of nodes, and the search's work when they were made.
    pub count: usize,
    pub work_at_start: u64,
    /// The child through which the last path that was asked for leads.
    pub on_last_path: Option<usize>,
}

impl AsMut<Hints> for Level {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Hints {
        &mut self.hints
    }
}

impl Level {
    pub fn new() -> Self {
        Self {
            octets: Vec::new(),
            nodes: [Node::default(); 64],
            children: Vec::new(),
            child_count: 0,
            next: 0,
            parent: 0,
            first: 0,
            solved: 0,
            parents: [0; 64],
            hints: Hints::default(),
            items: [0; 64],
            count: 0,
            work_at_start: 0,
            on_last_path: None,
        }
    }

    /// Looks at the next children. Returns those at which every item still has an option, and the octets read.
    #[inline(always)]
    pub fn sift<C: Cpu, const TRACE: bool>(
        &mut self,
        cpu: C,
        listing: bool,
        hint_of_bit: &[u32; MOST_KEYS + 1],
    ) -> (u64, usize) {
        let (mut alive, mut solved, mut octets) = (0, 0, 0);
        let (first, mut next, mut parent) = (self.next, self.next, self.parent);
        for (slot, &option) in self.children[first..self.child_count.min(first + 64)].iter().enumerate() {
            let node = &self.nodes[parent % 64];
            let list = &self.octets[node.start as usize..node.end as usize];
            let needs = node.needs & !option;
            let lacking = needs & !cpu.union_of_disjoint(list, option);
            alive |= u64::from(lacking == 0) << slot;
            if TRACE {
                self.hints.hints[slot % 64] = hint_of_bit[lacking.trailing_zeros() as usize];
                self.hints.parents[slot % 64] = node.slot as u8;
            }
            solved |= u64::from(needs == 0) << slot;
            self.parents[slot % 64] = parent as u8;
            next += 1;
            parent += usize::from(next == node.children_end as usize);
            octets += list.len();
            // A listed solution ends its batch, to be reported after the subtrees before it.
            if octets >= OCTETS_PER_BATCH || (listing && solved != 0) {
                break;
            }
        }
        (self.first, self.next, self.parent, self.solved) = (first, next, parent, solved);
        self.hints.written = 0;
        (alive & !solved, octets)
    }

    /// Becomes the `alive` children of `above`, whose parents' lists have at most `octets` octets in all.
    #[inline(always)]
    pub fn fill<C: Cpu>(&mut self, cpu: C, above: &Self, mut alive: u64, octets: usize) {
        if self.octets.len() <= octets {
            self.octets.resize(octets + 1, Octet::default());
        }
        let mut start = 0;
        self.count = alive.count_ones() as usize;
        for node in &mut self.nodes[..self.count] {
            let slot = alive.trailing_zeros() as usize % 64;
            alive &= alive - 1;
            let (parent, origin) = (&above.nodes[above.parents[slot] as usize % 64], above.first + slot);
            let (list, option) =
                (&above.octets[parent.start as usize..parent.end as usize], above.children[origin]);
            let kept = cpu.keep_disjoint(list, option, Octet::words_mut(&mut self.octets[start..]));
            let end = start + kept.div_ceil(8);
            let needs = parent.needs & !option;
            *node = Node {
                start: start as u32,
                end: end as u32,
                padding: kept.wrapping_neg() as u16 % 8,
                slot: slot as u16,
                needs,
                children_end: 0,
                origin: origin as u32,
            };
            start = end;
        }
    }

    /// Chooses an item for each node, and lists its options as their children.
    #[inline(always)]
    pub fn branch<C: Cpu>(&mut self, cpu: C) {
        let nodes = &mut self.nodes[..self.count];
        for (node, item) in nodes.iter().zip(&mut self.items) {
            let list = &self.octets[node.start as usize..node.end as usize];
            let rarest = cpu.rarest(list, node.needs);
            *item =
                if rarest == 0 { rarest_of_many(list, node.needs) } else { rarest & rarest.wrapping_neg() };
        }
        let room = (nodes[self.count - 1].end as usize + 1) * 8;
        if self.children.len() < room {
            self.children.resize(room, 0);
        }
        let mut total = 0;
        for (node, &item) in nodes.iter_mut().zip(&self.items) {
            let list = &self.octets[node.start as usize..node.end as usize];
            total += cpu.keep_sharing(list, item, &mut self.children[total..]) - node.padding as usize;
            node.children_end = total as u32;
        }
        (self.child_count, self.first, self.next, self.parent, self.solved) = (total, 0, 0, 0, 0);
        self.on_last_path = None;
    }
}

/// Rids a fresh level of its blockers, and of the nodes that are dead without them. It gives the work that this took.
pub struct Pruning<'a> {
    pub level: &'a mut Level,
    /// By a node's origin, some items that none of its options has.
    pub taken: &'a [u64],
    pub pruner: &'a mut Pruner,
    /// The depth, the fewest options of a node that is pruned, and the most items of an option.
    pub terms: (usize, usize, u32),
}

impl Routine for Pruning<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> usize {
        let Self { level, taken, pruner, terms: (depth, least, longest) } = self;
        let (mut kept, mut cost) = (0, 0);
        for place in 0..level.count {
            let mut node = level.nodes[place];
            let (start, end) = (node.start as usize, node.end as usize);
            let length = 8 * (end - start) - node.padding as usize;
            if length >= least {
                // The padding of the new list may spill into the next one.
                let (taken, next) = (taken[node.origin as usize], level.octets[end]);
                let list = (&mut level.octets[start..=end], length);
                let pruned = pruner.blockers.prune_list(cpu, list, (node.needs, taken), longest);
                pruner.policy.record_pruning(depth, &pruned);
                (level.octets[end], cost) = (next, cost + pruned.cost);
                let length = length - pruned.removed;
                (node.end, node.padding) =
                    ((start + length.div_ceil(8)) as u32, length.wrapping_neg() as u16 % 8);
                if node.needs & !cpu.union_of_disjoint(&level.octets[start..node.end as usize], taken) != 0 {
                    continue;
                }
            }
            level.nodes[kept] = node;
            kept += 1;
        }
        level.count = kept;
        cost
    }
}

/// The first rarest item, when every count is too high for [`Cpu::rarest`].
#[cold]
fn rarest_of_many(list: &[Octet], needs: u64) -> u64 {
    let items = (0..64).map(|bit| 1 << bit).filter(|item| needs & item != 0);
    let options = |&item: &u64| list.iter().flat_map(|octet| octet.0).filter(|word| word & item != 0).count();
    items.min_by_key(options).unwrap_or(0)
}
