//! The number of words in a set of options, known to the compiler where it is small.

pub trait Width: Copy {
    /// Room for one set: an array that can live in registers, or a vector.
    type Set: AsRef<[u64]> + AsMut<[u64]>;

    fn words(self) -> usize;
    fn empty_set(self) -> Self::Set;
}

#[derive(Clone, Copy)]
pub struct Fixed<const WORDS: usize>;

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
pub struct Wide(pub usize);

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

/// The narrowest width that the kernel is compiled for, for this many options.
pub fn words_for(options: usize) -> usize {
    match options.div_ceil(64) {
        0 => 1,
        words @ 1..=4 => words,
        5 | 6 => 6,
        words => words.next_multiple_of(4),
    }
}
