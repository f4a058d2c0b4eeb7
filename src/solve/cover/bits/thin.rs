//! The first try at a small cover whose options and columns are short, such as a Latin square's.
//!
//! It takes next to no time to set up. Most steps in such a cover are forced, so it keeps a count for each item and takes
//! all the forced options at once. It branches by the rule of every engine, and so meets the solutions in their order.

use super::cpu::{Cpu, Octet, Routine};
use super::simd::run;
use crate::model::{Cover, Rows, Rule};
use crate::solve::engine::Engine;
use crate::solve::settings::Settings;
use std::array::from_fn;

const MOST_OPTIONS: usize = 2048;
const MOST_ITEMS: usize = 1024;
const LONGEST_OPTION: usize = 8;
/// The mean length of a column. Beyond it few steps are forced, and the other kernels are faster.
const MOST_DENSITY: usize = 12;
/// It gives up after taking so many options: about a tenth of a millisecond for each thousand.
const MOST_STEPS: u64 = 1 << 12;
/// Added to the count of an item that needs no option.
const SATISFIED: u8 = 0x80;
/// The count of an item that has just been covered. Its options, which are fewer than `SATISFIED`, then come off it.
const TAKEN: u8 = 0xff;

type Quad<T> = [T; 4];

/// The tables of a plain cover.
pub struct Thin {
    /// The quads of items that an option has, and the quads of words in a set of options.
    length: usize,
    width: usize,
    items: usize,
    /// Short options are filled up with one more item, which has no column and whose count means nothing.
    options: Vec<Quad<u16>>,
    columns: Vec<Quad<u64>>,
    /// The live options of each item, a byte for each.
    counts: Vec<Octet>,
}

/// Which solutions are wanted.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub assumed: &'a [u32],
    pub banned: &'a [u32],
    pub most: u64,
}

impl Wanted<'_> {
    pub const fn at_most(most: u64) -> Self {
        Self { assumed: &[], banned: &[], most }
    }
}

impl Thin {
    pub fn is_allowed(settings: &Settings) -> bool {
        settings.engine.is_automatic() && settings.node_limit.is_none() && !settings.eager
    }

    /// None if the settings rule it out, or the cover is too large or too dense, or has colours or multiplicities.
    pub fn new(cover: &Cover, settings: &Settings) -> Option<Self> {
        let (items, count, entries) = (cover.items().len(), cover.options.len(), cover.options.values());
        let is_small = (1..=MOST_OPTIONS).contains(&count)
            && items < MOST_ITEMS
            && entries.len() <= MOST_DENSITY * items;
        (is_small && Self::is_allowed(settings)).then_some(())?;
        let longest =
            cover.options().map(<[_]>::len).max().filter(|longest| (1..=LONGEST_OPTION).contains(longest))?;
        let (length, width) = (longest.div_ceil(4), count.div_ceil(256));
        let (mut options, mut columns) =
            (vec![[items as u16; 4]; count * length], vec![[0; 4]; (items + 1) * width]);
        let (slots, words, mut lengths) =
            (options.as_flattened_mut(), columns.as_flattened_mut(), [0u16; MOST_ITEMS]);
        let mut is_plain = true;
        for (option, (entries, slots)) in cover.options().zip(slots.chunks_exact_mut(4 * length)).enumerate()
        {
            for (entry, slot) in entries.iter().zip(slots) {
                let (item, bit) = (entry.item.index() % MOST_ITEMS, 1 << (option % 64));
                let word = &mut words[item * 4 * width + option / 64];
                is_plain &= entry.colour.is_none() & (*word & bit == 0);
                (*word, *slot, lengths[item]) = (*word | bit, item as u16, lengths[item] + 1);
            }
        }
        let mut counts = vec![Octet([!0; 8]); (items + 1).div_ceil(64)];
        for ((count, item), length) in
            Octet::bytes_mut(&mut counts).iter_mut().zip(cover.items()).zip(lengths)
        {
            let is_secondary = item.rule == Rule::Secondary;
            is_plain &= (length < (TAKEN - SATISFIED).into()) & (is_secondary | (item.rule == Rule::ONCE));
            *count = length as u8 | (u8::from(is_secondary) * SATISFIED);
        }
        is_plain.then_some(Self { length, width, items, options, columns, counts })
    }

    /// The solutions, each sorted, in the order of the tree. None if that is more than a brief search.
    pub fn solutions(&self, wanted: Wanted, settings: &Settings) -> Option<Rows<u32>> {
        let mut found = Rows::default();
        self.search(wanted, settings, Some(&mut found)).map(|_| found)
    }

    /// Likewise their number.
    pub fn count(&self, wanted: Wanted, settings: &Settings) -> Option<u64> {
        self.search(wanted, settings, None)
    }

    fn search(&self, wanted: Wanted, settings: &Settings, found: Option<&mut Rows<u32>>) -> Option<u64> {
        settings.limit().is_none().then_some(())?;
        let job = Job { thin: self, wanted, found };
        let (count, steps) = match self.width {
            1 => run(settings.simd, (job, [[0u64; 4]; 1])),
            2 => run(settings.simd, (job, [[0u64; 4]; 2])),
            3 => run(settings.simd, (job, [[0u64; 4]; 3])),
            _ => run(settings.simd, (job, [[0u64; 4]; MOST_OPTIONS / 256])),
        }?;
        settings.monitor.add_nodes(steps);
        settings.monitor.note_engine(Engine::Bits);
        Some(count)
    }
}

struct Job<'a> {
    thin: &'a Thin,
    wanted: Wanted<'a>,
    found: Option<&'a mut Rows<u32>>,
}

/// A set of options.
type Set<const N: usize> = [Quad<u64>; N];

/// The job, and an empty set that is wide enough for it.
impl<const N: usize> Routine for (Job<'_>, Set<N>) {
    /// The solutions and the steps.
    type Output = Option<(u64, u64)>;

    #[inline(always)]
    fn run<C: Cpu>(self, cpu: C) -> Option<(u64, u64)> {
        let (Job { thin, wanted, mut found }, empty) = self;
        let set_of = |options: &[u32]| {
            let mut set = empty;
            options
                .iter()
                .for_each(|&option| set.as_flattened_mut()[option as usize / 64] |= 1 << (option % 64));
            set
        };
        let all = thin.options.len() / thin.length;
        let live = from_fn(|quad| {
            from_fn(|word| !u64::MAX.unbounded_shl(all.saturating_sub(256 * quad + 64 * word) as u32))
        });
        let mut node =
            Node { thin, live, taken: empty, counts: [Octet::default(); MOST_ITEMS / 64], steps: 0 };
        let blocks = thin.counts.len();
        node.counts[..blocks].copy_from_slice(&thin.counts);
        node.remove(set_of(wanted.banned));
        // Each node that has children to come, with their options. Nothing is undone, so it has its counts too.
        let (mut open, mut counts) = (Vec::<[Set<N>; 3]>::with_capacity(8), Vec::with_capacity(8 * blocks));
        let (mut next, mut solutions) = (set_of(wanted.assumed), 0);
        while solutions < wanted.most {
            if node.steps > MOST_STEPS {
                return None;
            }
            let is_alive = node.take(next) && node.propagate(cpu);
            if let Some(item) = if is_alive { node.choose(cpu) } else { None } {
                open.push([node.live, node.taken, node.options_of(item)]);
                counts.extend_from_slice(&node.counts[..blocks]);
            } else {
                solutions += u64::from(is_alive);
                if let (true, Some(found)) = (is_alive, &mut found) {
                    found.push(Members::of(node.taken));
                }
                let Some(&[live, taken, _]) = open.last() else { break };
                (node.live, node.taken) = (live, taken);
                node.counts[..blocks].copy_from_slice(&counts[counts.len() - blocks..]);
            }
            let [.., [_, _, children]] = &mut open[..] else { unreachable!("a node was just found") };
            let mut rest = Members::of(*children);
            next = set_of(rest.next().as_slice());
            *children = rest.set;
            if rest.filled == 0 {
                open.pop();
                counts.truncate(open.len() * blocks);
            }
        }
        Some((solutions, node.steps))
    }
}

struct Node<'a, const N: usize> {
    thin: &'a Thin,
    live: Set<N>,
    taken: Set<N>,
    counts: [Octet; MOST_ITEMS / 64],
    steps: u64,
}

impl<const N: usize> Node<'_, N> {
    #[inline(always)]
    fn add_column(&self, set: &mut Set<N>, item: usize) {
        // The narrow widths are exact, so that the compiler knows the length of the loop.
        let width = if N <= 3 { N } else { self.thin.width };
        for (quad, column) in set.iter_mut().zip(&self.thin.columns[item * width..][..width]) {
            *quad = from_fn(|word| quad[word] | column[word]);
        }
    }

    #[inline(always)]
    fn only_live(&self, mut set: Set<N>) -> Set<N> {
        set.as_flattened_mut()
            .iter_mut()
            .zip(self.live.as_flattened())
            .for_each(|(word, live)| *word &= live);
        set
    }

    #[inline(always)]
    fn options_of(&self, item: usize) -> Set<N> {
        let mut column = [[0; 4]; N];
        self.add_column(&mut column, item);
        self.only_live(column)
    }

    /// Chooses options, and removes all that share an item with one. False if one is not live in its turn.
    #[inline(always)]
    fn take(&mut self, options: Set<N>) -> bool {
        let (thin, mut clash, mut overlap) = (self.thin, [[0; 4]; N], 0);
        if self.only_live(options) != options {
            return false;
        }
        for option in Members::of(options) {
            self.steps += 1;
            for quad in &thin.options[option as usize * thin.length..][..thin.length] {
                for &item in quad {
                    self.add_column(&mut clash, item.into());
                    let count = &mut Octet::bytes_mut(&mut self.counts)[usize::from(item) % MOST_ITEMS];
                    overlap |= u8::from(*count == TAKEN) & u8::from(usize::from(item) != thin.items);
                    *count = TAKEN;
                }
            }
        }
        self.taken
            .as_flattened_mut()
            .iter_mut()
            .zip(options.as_flattened())
            .for_each(|(word, new)| *word |= new);
        if overlap == 0 {
            self.remove(clash);
        }
        overlap == 0
    }

    /// Takes those of the options that are live off the counts of their items.
    #[inline(always)]
    fn remove(&mut self, options: Set<N>) {
        let (thin, options) = (self.thin, self.only_live(options));
        self.live
            .as_flattened_mut()
            .iter_mut()
            .zip(options.as_flattened())
            .for_each(|(word, gone)| *word ^= gone);
        let counts = Octet::bytes_mut(&mut self.counts);
        for option in Members::of(options) {
            for quad in &thin.options[option as usize * thin.length..][..thin.length] {
                for &item in quad {
                    let count = &mut counts[usize::from(item) % MOST_ITEMS];
                    *count = count.wrapping_sub(1);
                }
            }
        }
        counts[thin.items % MOST_ITEMS] = TAKEN;
    }

    /// Takes options for as long as some are forced. False if an item is left with none.
    #[inline(always)]
    fn propagate<C: Cpu>(&mut self, cpu: C) -> bool {
        loop {
            let (mut singles, mut lacking) = ([[0; 4]; MOST_ITEMS / 256], 0);
            let counts = &self.counts[..self.thin.counts.len()];
            for (singles, counts) in singles.as_flattened_mut().iter_mut().zip(counts) {
                (*singles, lacking) = (cpu.bytes_equal(counts, 1), lacking | cpu.bytes_equal(counts, 0));
            }
            let (singles, mut forced) = (Members::of(singles), [[0; 4]; N]);
            if lacking != 0 || singles.filled == 0 {
                return lacking == 0;
            }
            for item in singles {
                self.add_column(&mut forced, item as usize);
            }
            if !self.take(self.only_live(forced)) {
                return false;
            }
        }
    }

    /// The first item with the fewest options, unless none needs one.
    #[inline(always)]
    fn choose<C: Cpu>(&self, cpu: C) -> Option<usize> {
        let counts = &self.counts[..self.thin.counts.len()];
        let mut needy = 0;
        for counts in counts {
            needy = counts.0.iter().fold(needy, |needy, word| needy | !word);
        }
        for count in 2..SATISFIED * u8::from(needy & u64::from_ne_bytes([SATISFIED; 8]) != 0) {
            for (block, counts) in counts.iter().enumerate() {
                let items = cpu.bytes_equal(counts, count);
                if items != 0 {
                    return Some(64 * block + items.trailing_zeros() as usize);
                }
            }
        }
        None
    }
}

/// The members of a set, in order. One loop over all its words is mispredicted only once.
struct Members<const N: usize> {
    set: Set<N>,
    /// The words that are not empty.
    filled: u32,
}

impl<const N: usize> Members<N> {
    #[inline(always)]
    fn of(set: Set<N>) -> Self {
        let words = set.as_flattened().iter().enumerate();
        Self { filled: words.fold(0, |filled, (place, &word)| filled | u32::from(word != 0) << place), set }
    }
}

impl<const N: usize> Iterator for Members<N> {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let place = self.filled.trailing_zeros();
        let word = self.set.as_flattened_mut().get_mut(place as usize)?;
        let member = 64 * place + word.trailing_zeros();
        *word &= word.wrapping_sub(1);
        self.filled &= self.filled - u32::from(*word == 0);
        Some(member)
    }
}
