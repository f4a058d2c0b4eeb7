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

/// Draws indices in proportion to their weights, which are above zero.
pub struct Lots {
    running_sums: Vec<f64>,
    weights: Vec<f64>,
}

impl Lots {
    pub fn new(weights: impl Iterator<Item = f64>) -> Self {
        let weights: Vec<f64> = weights.collect();
        let mut sum = 0.0;
        let running_sums = weights.iter().map(|weight| {
            sum += weight;
            sum
        });
        Self { running_sums: running_sums.collect(), weights }
    }

    /// An index, of which there must be some, and one over its chance.
    pub fn draw(&self, random: &mut Random) -> (usize, f64) {
        let (&total, earlier) = self.running_sums.split_last().expect("there is something to draw");
        let point = (random.word() >> 11) as f64 / (1u64 << 53) as f64 * total;
        let index = earlier.partition_point(|&sum| sum <= point);
        (index, total / self.weights[index])
    }
}

/// Scrambles a word, one to one.
#[inline]
pub fn mix(word: u64) -> u64 {
    let mixed = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// A term of Luby's sequence for restarts, 1, 1, 2, 1, 1, 2, 4 and so on, counted from 1.
pub fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
