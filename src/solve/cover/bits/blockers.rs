//! Finds the blockers of a node: the options that clash with every option of some item that they do not cover.
//!
//! Nearly all of them block one of the items with the fewest options, so only those are tried.

use super::cpu::{Cpu, Octet};
use super::keys::Keys;
use super::matrix::Matrix;
use super::prune_policy::{PrunePolicy, Pruned};
use super::width::Width;

/// What both kernels share to rid nodes of their blockers.
#[derive(Default)]
pub struct Pruner {
    pub policy: PrunePolicy,
    pub blockers: Blockers,
}

/// One in so many items is tried, and at least so many. The wide kernel can give up on an item early, and so tries more.
const TRIED_IF_WIDE: (usize, usize) = (2, 16);
const TRIED_IF_NARROW: (usize, usize) = (6, 8);
/// The narrow kernel's unit of work takes about so many cycles.
const CYCLES_PER_WORK: usize = 2;

/// For each of 64 items, its options among 64 octets: bit r of lane l stands for word l of octet r. A last column is empty.
type Columns = [Octet; 65];

/// The memory that the search for blockers keeps.
#[derive(Default)]
pub struct Blockers {
    /// For each item, the number of its options in the high half, and its key or its bit in the low one.
    ranks: Vec<u32>,
    /// The rest is for the narrow kernel.
    columns: Vec<Columns>,
    live: Vec<Octet>,
    options: Vec<u64>,
    marked: Vec<Octet>,
}

impl Blockers {
    /// Keeps the items that are worth trying. One with a single option leaves none, since the node's child will be tried.
    fn keep_rarest(&mut self, (share, least): (usize, usize)) {
        self.ranks.sort_unstable();
        let is_forced = self.ranks.first().is_some_and(|&rank| rank >> 16 < 2);
        self.ranks.truncate(if is_forced { 0 } else { least.max(self.ranks.len() / share) });
    }

    /// Takes them out of the sets of a node of the wide kernel.
    #[inline(always)]
    pub fn prune_sets<W: Width>(
        &mut self,
        width: W,
        (matrix, keys): (&Matrix, &Keys),
        (live, possible): (&mut [u64], &mut [u64]),
    ) -> Pruned {
        let words = width.words();
        let (live, possible) = (&mut live[..words], &mut possible[..words]);
        self.ranks.clear();
        for &key in &matrix.once_keys {
            let rank = shared(matrix.column(width, key), live) << 16 | key;
            if rank != key && self.ranks.last() != Some(&rank) {
                self.ranks.push(rank);
            }
        }
        let (tested, mut cost) = (shared(live, live) as usize, matrix.once_keys.len() * (16 + words / 2));
        self.keep_rarest(TRIED_IF_WIDE);
        let (mut blockers, mut clash) = (width.empty_set(), width.empty_set());
        let (blockers, clash) = (&mut blockers.as_mut()[..words], &mut clash.as_mut()[..words]);
        for rank in &self.ranks {
            let column = matrix.column(width, rank & 0xffff);
            for word in 0..words {
                blockers[word] = live[word] & !column[word];
            }
            'options: for word in 0..words {
                let mut rest = column[word] & live[word];
                while rest != 0 {
                    let option = matrix.options[64 * word + rest.trailing_zeros() as usize] as usize;
                    rest &= rest - 1;
                    matrix.clash::<W, false>(width, keys, option, clash);
                    cost += 8
                        + (1 + keys.exclusive[option].len() + 2 * keys.coloured[option].len())
                            * (1 + words / 8);
                    let mut any = 0;
                    for (blockers, clash) in blockers.iter_mut().zip(&*clash) {
                        *blockers &= clash;
                        any |= *blockers;
                    }
                    if any == 0 {
                        break 'options;
                    }
                }
            }
            for word in 0..words {
                (live[word], possible[word]) = (live[word] ^ blockers[word], possible[word] ^ blockers[word]);
            }
        }
        Pruned { tested, removed: tested - shared(live, live) as usize, cost }
    }

    /// Takes them out of a list of the narrow kernel, which `taken` has led to. It has `length` options of up to `longest`
    /// items, and then room for an octet more than they fill.
    #[inline(always)]
    pub fn prune_list<C: Cpu>(
        &mut self,
        cpu: C,
        (room, length): (&mut [Octet], usize),
        (needs, taken): (u64, u64),
        longest: u32,
    ) -> Pruned {
        let list = &room[..length.div_ceil(8)];
        let chunks = list.len().div_ceil(64);
        self.columns.resize(self.columns.len().max(chunks), [Octet::default(); 65]);
        self.live.clear();
        for (chunk, columns) in list.chunks(64).zip(&mut self.columns) {
            transpose(cpu, chunk, columns);
            // Only padding has an item that is taken.
            let padding = cpu.load(&columns[taken.trailing_zeros() as usize]);
            self.live.push(cpu.store(cpu.sub(cpu.splat(u64::MAX >> (64 - chunk.len())), padding)));
        }
        self.ranks.clear();
        let mut rest = needs;
        while rest != 0 {
            let (item, mut options) = (rest.trailing_zeros(), 0);
            rest &= rest - 1;
            for (columns, live) in self.columns.iter().zip(&self.live) {
                options += shared(&columns[item as usize].0, &live.0);
            }
            self.ranks.push(options << 16 | item);
        }
        self.keep_rarest(TRIED_IF_NARROW);
        let mut cycles = 1000 * chunks + 10 * needs.count_ones() as usize;
        for rank in 0..self.ranks.len() {
            cycles +=
                150 + self.prune_by(cpu, list, self.ranks[rank] as usize % 64, longest) * (4 + 6 * chunks);
        }
        // The blockers become padding.
        self.marked.resize(self.marked.len().max(list.len()), Octet::default());
        for ((chunk, marked), live) in list.chunks(64).zip(self.marked.chunks_mut(64)).zip(&self.live) {
            let (mut live, one) = (cpu.load(live), cpu.splat(1));
            for (octet, marked) in chunk.iter().zip(marked) {
                *marked = cpu.store(cpu.or(cpu.load(octet), cpu.sub(cpu.and(live, one), one)));
                live = cpu.shift_down(live, 1);
            }
        }
        let kept = cpu.keep_disjoint(&self.marked[..list.len()], taken, Octet::words_mut(room));
        Pruned { tested: length, removed: length - kept, cost: cycles / CYCLES_PER_WORK }
    }

    /// Drops the blockers of one item from `live`, and returns the number of its options.
    #[inline(always)]
    fn prune_by<C: Cpu>(&mut self, cpu: C, list: &[Octet], item: usize, longest: u32) -> usize {
        self.options.clear();
        for ((chunk, columns), live) in list.chunks(64).zip(&self.columns).zip(&self.live) {
            for lane in 0..8 {
                let mut rest = columns[item].0[lane] & live.0[lane];
                while rest != 0 {
                    self.options.push(chunk[rest.trailing_zeros() as usize].0[lane] ^ 1 << item);
                    rest &= rest - 1;
                }
            }
        }
        for (columns, live) in self.columns.iter().zip(&mut self.live) {
            let mut blockers = cpu.splat(!0);
            for &option in &self.options {
                let (mut clash, mut rest) = (cpu.splat(0), option);
                for _ in 0..longest / 2 {
                    for _ in 0..2 {
                        clash = cpu.or(clash, cpu.load(&columns[rest.trailing_zeros() as usize]));
                        rest &= rest.wrapping_sub(1);
                    }
                }
                blockers = cpu.and(blockers, clash);
            }
            let spared = cpu.or(cpu.load(&columns[item]), cpu.sub(cpu.splat(!0), blockers));
            *live = cpu.store(cpu.and(cpu.load(live), spared));
        }
        self.options.len()
    }
}

#[inline(always)]
fn shared(a: &[u64], b: &[u64]) -> u32 {
    let mut shared = 0;
    for (a, b) in a.iter().zip(b) {
        shared += (a & b).count_ones();
    }
    shared
}

/// Transposes eight squares of 64 bits, one in each lane. Rows that are missing are empty.
#[inline(always)]
fn transpose<C: Cpu>(cpu: C, rows: &[Octet], columns: &mut Columns) {
    let (mut eight, empty) = ([cpu.splat(0); 8], Octet::default());
    for first in 0..8 {
        for (place, row) in eight.iter_mut().enumerate() {
            *row = cpu.load(rows.get(first + 8 * place).unwrap_or(&empty));
        }
        three_rounds(cpu, eight, 8, &mut columns[first..]);
    }
    for group in columns.as_chunks_mut::<8>().0 {
        for (row, octet) in eight.iter_mut().zip(&*group) {
            *row = cpu.load(octet);
        }
        three_rounds(cpu, eight, 1, group);
    }
}

#[inline(always)]
fn three_rounds<C: Cpu>(cpu: C, mut rows: [C::Lanes; 8], stride: usize, out: &mut [Octet]) {
    swap_blocks::<C, 4>(cpu, &mut rows, stride);
    swap_blocks::<C, 2>(cpu, &mut rows, stride);
    swap_blocks::<C, 1>(cpu, &mut rows, stride);
    for (place, &row) in rows.iter().enumerate() {
        out[stride * place] = cpu.store(row);
    }
}

/// One round of a transposition, on eight rows that lie `stride` apart in their square.
#[inline(always)]
fn swap_blocks<C: Cpu, const DISTANCE: usize>(cpu: C, rows: &mut [C::Lanes; 8], stride: usize) {
    let shift = (DISTANCE * stride) as u32;
    let low = u64::MAX / ((1 << shift) + 1);
    let (low, high) = (cpu.splat(low), cpu.splat(!low));
    for pair in 0..4 {
        let upper = pair / DISTANCE * 2 * DISTANCE + pair % DISTANCE;
        let (a, b) = (rows[upper], rows[upper + DISTANCE]);
        rows[upper] = cpu.or(cpu.and(a, low), cpu.and(cpu.shift_up(b, shift), high));
        rows[upper + DISTANCE] = cpu.or(cpu.and(cpu.shift_down(a, shift), low), cpu.and(b, high));
    }
}
