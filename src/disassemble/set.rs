//! A set of pieces, as bits.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Set<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const CAPACITY: usize = 32 * WORDS;

    #[inline(always)]
    pub fn only(piece: usize) -> Self {
        Self(from_fn(|word| u32::from(WORDS == 1 || word == piece / 32) << (piece % 32)))
    }

    #[inline(always)]
    pub fn has(self, piece: usize) -> bool {
        !(self & Self::only(piece)).is_empty()
    }

    /// Puts a piece in or out, without a branch.
    #[inline(always)]
    pub fn assign(&mut self, piece: usize, is_in: bool) {
        let (word, bit) = (&mut self.0[piece / 32 % WORDS], 1 << (piece % 32));
        *word = *word & !bit | bit & u32::from(is_in).wrapping_neg();
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(32 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let first = 32 * index + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(first)
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(pieces: I) -> Self {
        let mut set = Self::EMPTY;
        pieces.into_iter().for_each(|piece| set.assign(piece, true));
        set
    }
}

macro_rules! word_by_word {
    ($name:ident, $method:ident, $operation:expr) => {
        impl<const WORDS: usize> $name for Set<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| $operation(self.0[word], other.0[word])))
            }
        }
    };
}

word_by_word!(BitAnd, bitand, u32::bitand);
word_by_word!(BitOr, bitor, u32::bitor);
word_by_word!(Sub, sub, |own: u32, other: u32| own & !other);
