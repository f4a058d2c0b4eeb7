//! The number of words in a set of options, known to the compiler where it is small.

use super::cpu::Cpu;
use super::search::Job;
use crate::solve::cover::search::output::Flow;

pub trait Width: Copy {
    /// Room for one set: an array that can live in registers, or a vector.
    type Set: AsRef<[u64]> + AsMut<[u64]>;

    fn words(self) -> usize;
    fn empty_set(self) -> Self::Set;
}

#[derive(Clone, Copy)]
struct Fixed<const WORDS: usize>;

impl<const WORDS: usize> Width for Fixed<WORDS> {
    type Set = [u64; WORDS];

    #[inline(always)]
    fn words(self) -> usize {
        WORDS
    }
    #[inline(always)]
    fn empty_set(self) -> Self::Set {
        [0; WORDS]
    }
}

/// A number of groups of four words, so that loops over a set have no scalar tail.
#[derive(Clone, Copy)]
struct Wide(usize);

impl Width for Wide {
    type Set = Vec<u64>;

    #[inline(always)]
    fn words(self) -> usize {
        self.0 * 4
    }
    #[inline(always)]
    fn empty_set(self) -> Self::Set {
        vec![0; self.words()]
    }
}

/// Any number of words, for code that is not worth compiling for each.
#[derive(Clone, Copy)]
pub struct Exact(pub usize);

impl Width for Exact {
    type Set = Vec<u64>;

    #[inline(always)]
    fn words(self) -> usize {
        self.0
    }
    #[inline(always)]
    fn empty_set(self) -> Self::Set {
        vec![0; self.0]
    }
}

/// The narrowest width that [`search`] has for this many options.
pub fn words_for(options: usize) -> usize {
    match options.div_ceil(64) {
        0 => 1,
        words @ 1..=4 => words,
        5 | 6 => 6,
        words => words.next_multiple_of(4),
    }
}

/// Runs the kernel that is compiled for the job's width.
pub fn search<C: Cpu>(cpu: C, job: Job<'_, '_>) -> Flow {
    match job.tiers[0].matrix.words {
        1 => cpu.run((Fixed::<1>, job)),
        2 => cpu.run((Fixed::<2>, job)),
        3 => cpu.run((Fixed::<3>, job)),
        4 => cpu.run((Fixed::<4>, job)),
        6 => cpu.run((Fixed::<6>, job)),
        8 => cpu.run((Fixed::<8>, job)),
        12 => cpu.run((Fixed::<12>, job)),
        16 => cpu.run((Fixed::<16>, job)),
        words => cpu.run((Wide(words / 4), job)),
    }
}
