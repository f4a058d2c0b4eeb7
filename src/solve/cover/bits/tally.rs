//! Counts, for each of 64 bit positions, the words that have it, with no popcount instruction.

use std::ops::{BitAnd, BitOr, BitXor};

const DIGITS: usize = 5;

/// A word, or a vector of words.
pub trait Bits: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {}

impl Bits for u64 {}

/// One small counter per bit position, stored digit by digit.
#[derive(Clone, Copy)]
pub struct Tally<T> {
    digits: [T; DIGITS],
    overflow: T,
}

impl<T: Bits> Tally<T> {
    #[inline(always)]
    pub fn new(zero: T) -> Self {
        Self { digits: [zero; DIGITS], overflow: zero }
    }

    #[inline(always)]
    pub fn add_pair(&mut self, a: T, b: T) {
        let mut carry;
        (self.digits[0], carry) = full_add(self.digits[0], a, b);
        for digit in &mut self.digits[1..] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
        self.overflow = self.overflow | carry;
    }

    #[inline(always)]
    #[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
    pub fn plus(mut self, other: Self) -> Self {
        let mut carry = self.digits[0] & other.digits[0];
        self.digits[0] = self.digits[0] ^ other.digits[0];
        for digit in 1..DIGITS {
            (self.digits[digit], carry) = full_add(self.digits[digit], other.digits[digit], carry);
        }
        Self { digits: self.digits, overflow: self.overflow | other.overflow | carry }
    }

    #[inline(always)]
    #[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Tally<U> {
        let [a, b, c, d, e] = self.digits;
        Tally {
            digits: [change(a), change(b), change(c), change(d), change(e)],
            overflow: change(self.overflow),
        }
    }
}

impl Tally<u64> {
    /// Those of the `wanted` positions that have the least count, or none if all have overflowed.
    #[inline(always)]
    pub fn rarest(self, wanted: u64) -> u64 {
        let mut rarest = wanted & !self.overflow;
        for digit in self.digits.into_iter().rev() {
            rarest = std::hint::select_unpredictable(rarest & !digit != 0, rarest & !digit, rarest);
        }
        rarest
    }
}

#[inline(always)]
fn full_add<T: Bits>(a: T, b: T, c: T) -> (T, T) {
    (a ^ b ^ c, (a & b) | ((a ^ b) & c))
}
