//! A small generator whose stream is fixed for good, since outputs depend on it.

use num_bigint::BigUint;

/// SplitMix64.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix(self.0)
    }

    /// A number below `bound`, with a bias below `bound / 2^64`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.word()) * bound as u128) >> 64) as usize
    }

    /// A number below `bound`, which is not zero, with no bias.
    pub fn big_below(&mut self, bound: &BigUint) -> BigUint {
        let (bits, digits) = (bound.bits(), bound.bits().div_ceil(32));
        loop {
            let number =
                BigUint::new((0..digits).map(|_| self.word() as u32).collect()) >> (digits * 32 - bits);
            if number < *bound {
                return number;
            }
        }
    }
}

/// Scrambles a word, one to one.
#[inline]
pub fn mix(word: u64) -> u64 {
    let mixed = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}
