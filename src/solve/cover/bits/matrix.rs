//! The bit matrix, and how a node makes a smaller one of its own.

use super::cpu::{Cpu, Octet};
use super::keys::{Keys, NO_KEY, Quota};
use super::width::{Width, words_for};

/// A rank orders the items of a node: spare options in the high 16 bits, then the key.
pub type Rank = u32;
/// The rank of a node that cannot be completed.
pub const DEAD: Rank = 0;
/// Ranks from here up mean that no item needs an option.
pub const SOLVED: Rank = 0xffff_0000;

#[derive(Default)]
pub struct Matrix {
    pub words: usize,
    /// For each bit, the option's position in [`Keys`].
    pub options: Vec<u32>,
    /// `words` words per key. Only those of `live_keys` and [`NO_KEY`] are up to date.
    pub columns: Vec<u64>,
    /// By key; kept up to date only if some item has a multiplicity.
    pub quotas: Vec<Quota>,
    /// The keys that some option mentions, in order.
    pub live_keys: Vec<u32>,
    /// Items that need one option and allow one, eight to a block: `words` octets, then their keys less 2^16.
    once: Vec<Octet>,
    /// The other items that need options: `words` octets, their keys, then their needs.
    counted: Vec<Octet>,
    /// The keys of `once`, with the last one repeated to fill its block.
    pub once_keys: Vec<u32>,
    counted_keys: Vec<u32>,
    /// Those of each block of `once` and then of `counted`, if the problem has them.
    factors: Vec<Octet>,
}

impl Matrix {
    pub fn select_all(&mut self, keys: &Keys) {
        self.options.clear();
        self.options.extend(0..keys.options.len() as u32);
        self.live_keys.clear();
        self.live_keys.extend(1..keys.quotas.len() as u32);
    }

    /// Builds the columns of what [`Self::select_all`] took.
    pub fn load(&mut self, keys: &Keys) {
        let words = words_for(keys.options.len());
        self.words = words;
        self.columns.clear();
        self.columns.resize(keys.quotas.len() * words, 0);
        for option in 0..keys.options.len() {
            let coloured = keys.coloured[option].as_flattened();
            for &key in keys.exclusive[option].iter().chain(coloured).chain(&keys.counted[option]) {
                self.columns[key as usize * words + option / 64] |= u64::from(key != NO_KEY) << (option % 64);
            }
        }
        self.quotas.clone_from(&keys.quotas);
        self.gather_blocks(None);
        self.gather_factors(keys);
    }

    /// Takes the options and keys of `parent` that are live at a node which is no dead end.
    #[inline(always)]
    pub fn select_from<C: Cpu, W: Width>(
        &mut self,
        (cpu, width): (C, W),
        parent: &Self,
        live: &[u64],
        steps: &mut Vec<SieveStep<C>>,
    ) {
        self.options.clear();
        steps.clear();
        for (word, &mask) in live.iter().enumerate() {
            let before = self.options.len();
            let options = parent.options.get(word * 64..).unwrap_or_default();
            let mut rest = mask;
            self.options.extend((0..mask.count_ones()).map(|_| {
                let option = options[rest.trailing_zeros() as usize];
                rest &= rest - 1;
                option
            }));
            let spills = self.options.len() / 64 > before / 64;
            steps.push(SieveStep {
                sieve: cpu.sieve(mask),
                word: before / 64,
                shift: before as u32 % 64,
                spills,
            });
        }
        self.live_keys.resize(parent.live_keys.len(), NO_KEY);
        let mut kept = 0;
        for &key in &parent.live_keys {
            let shared =
                parent.column(width, key).iter().zip(live).fold(0, |any, (column, live)| any | column & live);
            self.live_keys[kept] = key;
            kept += usize::from(shared != 0);
        }
        self.live_keys.truncate(kept);
    }

    /// Packs the columns of what [`Self::select_from`] took.
    #[inline(always)]
    pub fn shrink_from<C: Cpu, W: Width>(
        &mut self,
        (cpu, width): (C, W),
        (parent, keys): (&Self, &Keys),
        (live, possible): (&[u64], &[u64]),
        steps: &[SieveStep<C>],
    ) {
        let words = words_for(self.options.len());
        self.words = words;
        // A full column writes one word past its end, which the next key overwrites or does not need.
        self.columns.resize(self.columns.len().max(keys.quotas.len() * words + 1), 0);
        self.columns[..words].fill(0);

        let steps = &steps[..width.words()];
        let last_word = self.options.len() / 64;
        for &key in &self.live_keys {
            let column = &mut self.columns[key as usize * words..][..words + 1];
            let mut pending = 0;
            for (&word, step) in parent.column(width, key).iter().zip(steps) {
                let bits = cpu.extract(word, &step.sieve);
                pending |= bits << step.shift;
                column[step.word] = pending;
                pending = if step.spills { bits >> 1 >> (63 - step.shift) } else { pending };
            }
            column[last_word] = pending;
            for padding in column.iter_mut().take(words).skip(last_word + 1) {
                *padding = 0;
            }
        }

        if keys.loose {
            self.quotas.resize(keys.quotas.len(), Quota::default());
            for &key in &self.live_keys {
                let Quota { need, room } = parent.quotas[key as usize];
                let used = uses(parent.column(width, key), live, possible);
                self.quotas[key as usize] =
                    Quota { need: need.saturating_sub(used), room: room.saturating_sub(used) };
            }
        }
        self.gather_blocks((!keys.loose).then_some(&keys.quotas));
        self.gather_factors(keys);
    }

    fn gather_factors(&mut self, Keys { factors, .. }: &Keys) {
        self.factors.clear();
        if !factors.is_empty() {
            let blocks = self.once_keys.as_chunks::<8>().0.iter().chain(self.counted_keys.as_chunks().0);
            self.factors.extend(blocks.map(|block| Octet(block.map(|key| factors[key as usize].into()))));
        }
    }

    /// Lays out the items that need options. Without multiplicities, a live key still has its first quota.
    #[inline(always)]
    fn gather_blocks(&mut self, first_quotas: Option<&[Quota]>) {
        let (quotas, words) = (first_quotas.unwrap_or(&self.quotas), self.words);
        self.once_keys.clear();
        self.counted_keys.clear();
        for &key in &self.live_keys {
            match quotas[key as usize] {
                Quota { need: 0, .. } => {}
                Quota { need: 1, room: 1 } => self.once_keys.push(key),
                _ => self.counted_keys.push(key),
            }
        }
        let groups =
            [(&mut self.once_keys, &mut self.once, 1), (&mut self.counted_keys, &mut self.counted, 2)];
        for (keys, blocks, extra) in groups {
            // Spare lanes repeat an item, which changes neither the dead ends nor the minimum.
            keys.resize(keys.len().next_multiple_of(8), keys.last().copied().unwrap_or_default());
            blocks.resize(keys.len() / 8 * (words + extra), Octet::default());
            for (keys, block) in keys.as_chunks::<8>().0.iter().zip(blocks.chunks_exact_mut(words + extra)) {
                for (word, octet) in block[..words].iter_mut().enumerate() {
                    for (lane, &key) in octet.0.iter_mut().zip(keys) {
                        *lane = self.columns[key as usize * words + word];
                    }
                }
                if extra == 1 {
                    block[words] = Octet(keys.map(|key| u64::from(key).wrapping_sub(1 << 16)));
                } else {
                    block[words] = Octet(keys.map(u64::from));
                    block[words + 1] = Octet(keys.map(|key| quotas[key as usize].need.into()));
                }
            }
        }
    }

    #[inline(always)]
    pub fn column<W: Width>(&self, width: W, key: u32) -> &[u64] {
        let start = key as usize * width.words();
        &self.columns[start..start + width.words()]
    }

    /// Writes the options that take an item of this one, or give it another colour.
    #[inline(always)]
    pub fn clash<W: Width, const PLAIN: bool>(
        &self,
        width: W,
        keys: &Keys,
        option: usize,
        clash: &mut [u64],
    ) {
        clash.fill(0);
        for &key in &keys.exclusive[option] {
            for (clash, column) in clash.iter_mut().zip(self.column(width, key)) {
                *clash |= column;
            }
        }
        if !PLAIN {
            for &[any, same] in &keys.coloured[option] {
                let columns = self.column(width, any).iter().zip(self.column(width, same));
                for (clash, (any, same)) in clash.iter_mut().zip(columns) {
                    *clash |= any & !same;
                }
            }
        }
    }

    pub fn key_count(&self) -> usize {
        self.live_keys.len()
    }

    /// The blocks that ranking a node reads, with those of counted items read twice.
    pub fn block_count(&self) -> usize {
        (self.once_keys.len() + 2 * self.counted_keys.len()) / 8
    }

    /// Whether every exactly-once item has an option that is chosen or live. This needs no popcount.
    #[inline(always)]
    pub fn covers_all<C: Cpu, W: Width>(&self, cpu: C, width: W, possible: &[u64]) -> bool {
        let mut all = cpu.splat(!0);
        let mut blocks = &self.once[..];
        while let Some((block, rest)) = blocks.split_at_checked(width.words() + 1) {
            let mut any = cpu.splat(0);
            for (octet, &word) in block.iter().zip(possible) {
                any = cpu.or(any, cpu.and(cpu.load(octet), cpu.splat(word)));
            }
            all = cpu.keep_zeros(all, any);
            blocks = rest;
        }
        !cpu.has_zero(all)
    }

    /// The first key that can no longer get the options that it needs. If there is none, it is 2^16 or more.
    #[inline(always)]
    pub fn first_lacking<C: Cpu, W: Width>(&self, cpu: C, width: W, possible: &[u64]) -> u32 {
        let (words, mut first) = (width.words(), cpu.splat(!0));
        for block in self.once.chunks_exact(words + 1) {
            let count = cpu.add(cpu.count(&block[..words], possible), cpu.splat(1));
            first = cpu.min_low(first, cpu.add(cpu.raise(count), cpu.load(&block[words])));
        }
        for block in self.counted.chunks_exact(words + 2) {
            let spare = cpu.sub(cpu.count(&block[..words], possible), cpu.load(&block[words + 1]));
            let feasible = cpu.high_half(cpu.sub(cpu.splat(!0), spare));
            first = cpu.min_low(first, cpu.or(cpu.load(&block[words]), feasible));
        }
        cpu.least_low(first)
    }

    /// The rank of the item to branch on, at a node that has passed [`Self::covers_all`]. Without factors it is the least.
    #[inline(always)]
    pub fn best_rank<C: Cpu, W: Width>(&self, cpu: C, width: W, live: &[u64], possible: &[u64]) -> Rank {
        let words = width.words();
        if !self.factors.is_empty() {
            let (once, counted) = self.factors.split_at(self.once_keys.len() / 8);
            let mut best = [u64::MAX; 8];
            for (block, factors) in self.once.chunks_exact(words + 1).zip(once) {
                keep_lighter(&mut best, cpu.store(once_ranks(cpu, block, words, live)), factors);
            }
            for (block, factors) in self.counted.chunks_exact(words + 2).zip(counted) {
                keep_lighter(&mut best, cpu.store(counted_ranks(cpu, block, words, live, possible)), factors);
            }
            return best.into_iter().fold(u64::MAX, u64::min) as Rank;
        }
        let mut best = cpu.splat(!0);
        let mut blocks = &self.once[..];
        while let Some((block, rest)) = blocks.split_at_checked(words + 1) {
            best = cpu.min_low(best, once_ranks(cpu, block, words, live));
            blocks = rest;
        }
        let mut blocks = &self.counted[..];
        while let Some((block, rest)) = blocks.split_at_checked(words + 2) {
            best = cpu.min_low(best, counted_ranks(cpu, block, words, live, possible));
            blocks = rest;
        }
        cpu.least_low(best)
    }
}

/// An item with no live option is covered already, and its rank wraps round to `SOLVED`.
#[inline(always)]
fn once_ranks<C: Cpu>(cpu: C, block: &[Octet], words: usize, live: &[u64]) -> C::Lanes {
    cpu.add(cpu.raise(cpu.count(&block[..words], live)), cpu.load(&block[words]))
}

#[inline(always)]
fn counted_ranks<C: Cpu>(cpu: C, block: &[Octet], words: usize, live: &[u64], possible: &[u64]) -> C::Lanes {
    let spare = cpu.sub(cpu.count(&block[..words], possible), cpu.load(&block[words + 1]));
    let wanted_less_one = cpu.sub(cpu.sub(cpu.count(&block[..words], live), spare), cpu.splat(1));
    let satisfied = cpu.high_half(wanted_less_one);
    let feasible = cpu.high_half(cpu.sub(cpu.splat(!0), spare));
    let rank = cpu.add(cpu.raise(spare), cpu.load(&block[words]));
    cpu.and(cpu.or(rank, satisfied), feasible)
}

/// Each lane of `best` has the weighted spare options in its high half, and the rank in its low half.
#[inline(always)]
fn keep_lighter(best: &mut [u64; 8], ranks: Octet, factors: &Octet) {
    for ((best, rank), factor) in best.iter_mut().zip(ranks.0).zip(factors.0) {
        let rank = rank & 0xffff_ffff;
        let weighted = if rank >= SOLVED.into() { 0xffff_ffff } else { (rank >> 16) * (factor & 0xffff) };
        *best = (*best).min(weighted << 32 | rank);
    }
}

/// Where the live bits of one word of a column go in the smaller column.
pub struct SieveStep<C: Cpu> {
    sieve: C::Sieve,
    word: usize,
    shift: u32,
    /// They reach the end of that word.
    spills: bool,
}

/// How many options of a column a node has chosen.
#[inline(always)]
pub fn uses(column: &[u64], live: &[u64], possible: &[u64]) -> u32 {
    let mut uses = 0;
    for ((column, live), possible) in column.iter().zip(live).zip(possible) {
        uses += (column & (possible ^ live)).count_ones();
    }
    uses
}
