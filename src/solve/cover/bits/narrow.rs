//! The kernel for plain covers of at most 64 items, where an option is one word.
//!
//! A node is the list of its live options, so it shrinks at every step for free. As in the wide kernel, nodes
//! come in batches and no pass branches on the fate of one.

use super::cpu::{Cpu, Octet, PADDING, Routine};
use super::keys::Keys;
use crate::solve::cover::search::output::{Flow, SearchOutput};
use crate::solve::cover::search::trace::{Hints, Trace};

pub const MOST_KEYS: usize = 64;
/// Long lists come in smaller batches, to stay in the cache.
const OCTETS_PER_BATCH: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
struct Node {
    /// Its list, in the level's octets.
    start: u32,
    end: u32,
    /// The words of padding in its list.
    padding: u16,
    /// Its place among the children that the level above has last looked at.
    slot: u16,
    /// The items that it has yet to cover.
    needs: u64,
    /// Where its children end among the level's.
    children_end: u32,
    /// Which child of the level above it is.
    origin: u32,
}

/// A batch of nodes at one depth, and their children.
struct Level {
    octets: Vec<Octet>,
    nodes: [Node; 64],
    /// The option that leads to each child.
    children: Vec<u64>,
    child_count: usize,
    /// The first child that has not been looked at, and its parent.
    next: usize,
    parent: usize,
    /// The children last looked at begin here. Those that are solutions wait in `solved`, so that a pause can
    /// tell which come before it.
    first: usize,
    solved: u64,
    parents: [u8; 64],
    /// For a trace: what is to be said of those children, and the item that each node branches on.
    hints: Hints,
    items: [u64; 64],
}

impl AsMut<Hints> for Level {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut Hints {
        &mut self.hints
    }
}

#[derive(Default)]
pub struct Narrow {
    /// The root's options, by their number in the cover.
    options: Vec<u32>,
    /// Their words and positions, sorted when first needed.
    index: Vec<(u64, u32)>,
    bit_of_key: Vec<u64>,
    item_of_bit: Vec<usize>,
    levels: Vec<Level>,
}

impl Routine for (&mut Narrow, &mut Vec<u32>, &mut SearchOutput<'_>) {
    type Output = Flow;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Flow {
        let (narrow, path, output) = self;
        match output.trace {
            Some(_) => narrow.run::<C, true>(cpu, path, output),
            None => narrow.run::<C, false>(cpu, path, output),
        }
    }
}

impl Narrow {
    /// Takes on a node that is no dead end, given its options' positions in `keys` and what they mention.
    pub fn load(&mut self, keys: &Keys, options: &[u32], live_keys: &[u32]) {
        self.bit_of_key.resize(self.bit_of_key.len().max(keys.quotas.len()), 0);
        self.item_of_bit.clear();
        self.item_of_bit.extend(live_keys.iter().map(|&key| keys.item(key)));
        let mut needs = 0;
        for (bit, &key) in live_keys.iter().enumerate() {
            self.bit_of_key[key as usize] = 1 << bit;
            needs |= u64::from(keys.quotas[key as usize].need) << bit;
        }
        if self.levels.is_empty() {
            self.levels.push(Level::new());
        }
        let root = &mut self.levels[0];
        root.octets.clear();
        root.octets.resize(options.len().div_ceil(8), Octet([PADDING; 8]));
        for (word, &option) in root.octets.iter_mut().flat_map(|octet| &mut octet.0).zip(options) {
            *word = keys.exclusive[option as usize]
                .iter()
                .fold(0, |word, &key| word | self.bit_of_key[key as usize]);
        }
        root.nodes[0] = Node {
            end: root.octets.len() as u32,
            padding: options.len().wrapping_neg() as u16 % 8,
            needs,
            ..Node::default()
        };
        self.options.clear();
        self.options.extend(options.iter().map(|&option| keys.options[option as usize]));
        self.index.clear();
    }

    /// Searches what was loaded. On a pause, `path` is extended to the first node that has not been visited.
    #[inline(always)]
    fn run<C: Cpu, const TRACE: bool>(
        &mut self,
        cpu: C,
        path: &mut Vec<u32>,
        output: &mut SearchOutput<'_>,
    ) -> Flow {
        let listing = output.is_listing();
        // One more than the bits, for a solution, which lacks no item.
        let mut hint_of_bit = [Trace::SOLUTION; MOST_KEYS + 1];
        if TRACE && let Some(trace) = &output.trace {
            hint_of_bit.iter_mut().zip(&self.item_of_bit).for_each(|(hint, &item)| *hint = trace.hint(item));
        }
        self.levels[0].branch(cpu, 1);
        let mut depth = 0;
        loop {
            let looked_at = self.levels[depth].next - self.levels[depth].first;
            if TRACE
                && looked_at > 0
                && let Some(trace) = &mut output.trace
            {
                trace.catch_up(&mut self.levels[..=depth], looked_at - 1, true);
            }
            let level = &mut self.levels[depth];
            if listing && level.solved != 0 {
                level.solved = 0;
                let (base, solution) = (path.len(), level.next - 1);
                self.extend_path(path, depth, solution);
                output.report(path);
                path.truncate(base);
                continue;
            }
            output.solutions += u64::from(std::mem::take(&mut level.solved).count_ones());
            if level.next == level.child_count {
                if depth == 0 {
                    return Flow::Finished;
                }
                depth -= 1;
                continue;
            }
            if output.wants_pause() {
                let (next, parent) = (level.next, level.nodes[level.parent].slot.into());
                if TRACE
                    && depth > 0
                    && let Some(trace) = &mut output.trace
                {
                    trace.catch_up(&mut self.levels[..depth], parent, true);
                }
                output.solutions += self.extend_path(path, depth, next);
                return Flow::Paused;
            }
            let (alive, octets) = level.sift::<C, TRACE>(cpu, listing, &hint_of_bit);
            output.spend((level.next - level.first) as u64, 2 * octets);
            if alive != 0 {
                if self.levels.len() == depth + 1 {
                    self.levels.push(Level::new());
                }
                let [level, below, ..] = &mut self.levels[depth..] else {
                    unreachable!("a level was just added")
                };
                below.fill(cpu, level, alive, octets);
                below.branch(cpu, alive.count_ones() as usize);
                for (node, item) in below.nodes.iter().zip(&below.items).take(if TRACE {
                    alive.count_ones() as usize
                } else {
                    0
                }) {
                    level.hints.hints[node.slot as usize % 64] = hint_of_bit[item.trailing_zeros() as usize];
                }
                depth += 1;
            }
        }
    }

    /// Adds the options that lead to a child at `depth`, and returns how many waiting solutions come before it.
    fn extend_path(&mut self, path: &mut Vec<u32>, depth: usize, mut child: usize) -> u64 {
        if self.index.is_empty() {
            let words = self.levels[0].octets.iter().flat_map(|octet| octet.0);
            self.index.extend(words.zip(0..self.options.len() as u32));
            self.index.sort_unstable();
        }
        let (base, mut earlier) = (path.len(), 0);
        for level in self.levels[..=depth].iter().rev() {
            let parent = level.nodes.iter().position(|node| child < node.children_end as usize).unwrap_or(0);
            let eldest = parent.checked_sub(1).map_or(0, |before| level.nodes[before].children_end as usize);
            // Equal options live and die together, so the k-th here is the k-th at the root.
            let word = level.children[child];
            let twins = level.children[eldest..child].iter().filter(|&&other| other == word).count();
            let (_, position) = self.index[self.index.partition_point(|&(other, _)| other < word) + twins];
            path.push(self.options[position as usize]);
            earlier += (level.solved & !(!0u64).unbounded_shl((child - level.first) as u32)).count_ones();
            child = level.nodes[parent].origin as usize;
        }
        path[base..].reverse();
        earlier.into()
    }
}

impl Level {
    fn new() -> Self {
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
        }
    }

    /// Looks at the next children. Returns those at which every item still has an option, and the octets read.
    #[inline(always)]
    fn sift<C: Cpu, const TRACE: bool>(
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
    fn fill<C: Cpu>(&mut self, cpu: C, above: &Self, mut alive: u64, octets: usize) {
        if self.octets.len() <= octets {
            self.octets.resize(octets + 1, Octet::default());
        }
        let mut start = 0;
        for node in &mut self.nodes[..alive.count_ones() as usize] {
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

    /// Chooses an item for each of the first `count` nodes, and lists its options as their children.
    #[inline(always)]
    fn branch<C: Cpu>(&mut self, cpu: C, count: usize) {
        let nodes = &mut self.nodes[..count];
        for (node, item) in nodes.iter().zip(&mut self.items) {
            let list = &self.octets[node.start as usize..node.end as usize];
            let rarest = cpu.rarest(list, node.needs);
            *item =
                if rarest == 0 { rarest_of_many(list, node.needs) } else { rarest & rarest.wrapping_neg() };
        }
        let room = (nodes[count - 1].end as usize + 1) * 8;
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
    }
}

/// The first rarest item, when every count is too high for [`Cpu::rarest`].
#[cold]
fn rarest_of_many(list: &[Octet], needs: u64) -> u64 {
    let items = (0..64).map(|bit| 1 << bit).filter(|item| needs & item != 0);
    let options = |&item: &u64| list.iter().flat_map(|octet| octet.0).filter(|word| word & item != 0).count();
    items.min_by_key(options).unwrap_or(0)
}
