//! The kernel for plain covers of at most 64 items, where an option is one word.
//!
//! A node is the list of its live options, so it shrinks at every step for free. As in the wide kernel, nodes
//! come in batches and no pass branches on the fate of one.

use super::blockers::Pruner;
use super::cpu::{Cpu, Octet, PADDING, Routine};
use super::keys::Keys;
use super::matrix::Matrix;
use super::narrow_level::{Level, MOST_KEYS, Node, Pruning};
use crate::solve::cover::search::output::{Flow, SearchOutput};
use crate::solve::cover::search::trace::Trace;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Narrow {
    /// The root's options, by their number in the cover, and their words.
    options: Vec<u32>,
    words: Vec<u64>,
    /// Each of them by its word and the number of earlier ones that have that word. It is made when first needed.
    index: FxHashMap<(u64, u32), u32>,
    has_twins: bool,
    last_path: Vec<u32>,
    bit_of_key: Vec<u64>,
    item_of_bit: Vec<usize>,
    /// The most items that an option has.
    longest: u32,
    levels: Vec<Level>,
}

/// One search of the options and keys that `matrix` has selected.
pub struct NarrowJob<'a, 'o> {
    pub narrow: &'a mut Narrow,
    pub selection: (&'a Matrix, &'a Keys),
    pub pruner: &'a mut Pruner,
    pub path: &'a mut Vec<u32>,
    pub output: &'a mut SearchOutput<'o>,
}

impl Routine for NarrowJob<'_, '_> {
    type Output = Flow;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Flow {
        let Self { narrow, selection: (matrix, keys), pruner, path, output } = self;
        narrow.load(cpu, keys, &matrix.options, &matrix.live_keys);
        match output.trace {
            Some(_) => narrow.run::<C, true>(cpu, pruner, path, output),
            None => narrow.run::<C, false>(cpu, pruner, path, output),
        }
    }
}

impl Narrow {
    /// Takes on a node that is no dead end, given its options' positions in `keys` and what they mention.
    #[inline(always)]
    fn load<C: Cpu>(&mut self, cpu: C, keys: &Keys, options: &[u32], live_keys: &[u32]) {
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
        self.longest = keys.longest as u32;
        self.words.resize(options.len(), 0);
        if keys.masks.is_empty() {
            for (word, &option) in self.words.iter_mut().zip(options) {
                *word = keys.exclusive[option as usize]
                    .iter()
                    .fold(0, |word, &key| word | self.bit_of_key[key as usize]);
            }
        } else {
            let live = live_keys.iter().fold(0u128, |live, key| live | 1 << key);
            let (low, high) = (cpu.sieve(live as u64), cpu.sieve((live >> 64) as u64));
            // Key 0 stands for none, so the shift is below 64.
            let shift = (live as u64).count_ones();
            for (word, &option) in self.words.iter_mut().zip(options) {
                let mask = keys.masks[option as usize];
                *word = cpu.extract(mask as u64, &low) | cpu.extract((mask >> 64) as u64, &high) << shift;
            }
        }
        root.octets.resize(root.octets.len().max(options.len() / 8 + 2), Octet::default());
        let (list, padding) = Octet::words_mut(&mut root.octets).split_at_mut(options.len());
        list.copy_from_slice(&self.words);
        padding[..8].fill(PADDING);
        root.count = 1;
        root.nodes[0] = Node {
            end: options.len().div_ceil(8) as u32,
            padding: options.len().wrapping_neg() as u16 % 8,
            needs,
            ..Node::default()
        };
        self.options.clear();
        self.options.extend(options.iter().map(|&option| keys.options[option as usize]));
        self.index.clear();
        self.has_twins = false;
    }

    /// Searches what was loaded. On a pause, `path` is extended to the first node that has not been visited.
    #[inline(always)]
    fn run<C: Cpu, const TRACE: bool>(
        &mut self,
        cpu: C,
        pruner: &mut Pruner,
        path: &mut Vec<u32>,
        output: &mut SearchOutput<'_>,
    ) -> Flow {
        let listing = output.is_listing();
        // One more than the bits, for a solution, which lacks no item.
        let mut hint_of_bit = [Trace::SOLUTION; MOST_KEYS + 1];
        if TRACE && let Some(trace) = &output.trace {
            hint_of_bit.iter_mut().zip(&self.item_of_bit).for_each(|(hint, &item)| *hint = trace.hint(item));
        }
        let (root, spare) = (&mut self.levels[0], u64::MAX.unbounded_shl(self.item_of_bit.len() as u32));
        if let (false, 1.., Some(least)) = (TRACE, spare, pruner.policy.prune_from(path.len())) {
            output.spend(
                0,
                cpu.run(Pruning {
                    level: root,
                    taken: &[spare],
                    pruner,
                    terms: (path.len(), least, self.longest),
                }),
            );
            if root.count == 0 {
                return Flow::Finished;
            }
        }
        root.work_at_start = output.work;
        root.branch(cpu);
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
                let (base, solution) = (path.len(), (level.next - 1, level.parents[looked_at - 1].into()));
                self.extend_path(path, depth, solution);
                output.report(path);
                path.truncate(base);
                continue;
            }
            output.solutions += u64::from(std::mem::take(&mut level.solved).count_ones());
            if level.next == level.child_count {
                let (live, work) =
                    (8 * level.nodes[level.count - 1].end as usize, output.work - level.work_at_start);
                pruner.policy.record(path.len() + depth, (level.count, live), work);
                if depth == 0 {
                    return Flow::Finished;
                }
                depth -= 1;
                continue;
            }
            if output.wants_pause() {
                let (next, parent) = ((level.next, level.parent), level.nodes[level.parent].slot.into());
                if TRACE
                    && depth > 0
                    && let Some(trace) = &mut output.trace
                {
                    trace.catch_up(&mut self.levels[..depth], parent, true);
                }
                self.extend_path(path, depth, next);
                self.pause_at(depth, output);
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
                if let (false, Some(least)) = (TRACE, pruner.policy.prune_from(path.len() + depth + 1)) {
                    let terms = (path.len() + depth + 1, least, self.longest);
                    output.spend(0, cpu.run(Pruning { level: below, taken: &level.children, pruner, terms }));
                    if below.count == 0 {
                        continue;
                    }
                }
                below.work_at_start = output.work;
                below.branch(cpu);
                for (node, item) in
                    below.nodes.iter().zip(&below.items).take(if TRACE { below.count } else { 0 })
                {
                    level.hints.hints[node.slot as usize % 64] = hint_of_bit[item.trailing_zeros() as usize];
                }
                depth += 1;
            }
        }
    }

    /// Adds the options that lead to a child of `parent` at `depth`. What it shares with the last path is not looked up again.
    fn extend_path(&mut self, path: &mut Vec<u32>, depth: usize, (mut child, mut parent): (usize, usize)) {
        if self.index.is_empty() {
            self.index.reserve(self.options.len());
            for (&word, &option) in self.words.iter().zip(&self.options) {
                let mut twins = 0;
                while *self.index.entry((word, twins)).or_insert(option) != option {
                    (twins, self.has_twins) = (twins + 1, true);
                }
            }
        }
        self.last_path.resize(self.last_path.len().max(depth + 1), 0);
        for depth in (0..=depth).rev() {
            let level = &mut self.levels[depth];
            if level.on_last_path.replace(child) == Some(child) {
                break;
            }
            let (word, mut twins) = (level.children[child], 0);
            if self.has_twins {
                // Equal options live and die together, so the k-th here is the k-th at the root.
                let eldest =
                    parent.checked_sub(1).map_or(0, |before| level.nodes[before].children_end as usize);
                twins = level.children[eldest..child].iter().filter(|&&other| other == word).count() as u32;
            }
            self.last_path[depth] = self.index[&(word, twins)];
            let node = level.nodes[parent];
            (child, parent) =
                (node.origin as usize, self.levels[depth.max(1) - 1].parents[node.slot as usize].into());
        }
        path.extend_from_slice(&self.last_path[..=depth]);
    }

    /// Hands over the waiting solutions that come before the next child at `depth`, and the items on the way to it.
    fn pause_at(&self, depth: usize, output: &mut SearchOutput<'_>) {
        let mut child = self.levels[depth].next;
        for level in self.levels[..=depth].iter().rev() {
            let parent =
                level.nodes[..level.count].partition_point(|node| node.children_end as usize <= child);
            let earlier = level.solved & !(!0u64).unbounded_shl((child - level.first) as u32);
            output.solutions += u64::from(earlier.count_ones());
            output.items.push(Some(self.item_of_bit[level.items[parent].trailing_zeros() as usize]));
            child = level.nodes[parent].origin as usize;
        }
    }
}
