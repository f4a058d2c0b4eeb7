//! The kernel's operations in plain Rust, which the compiler vectorises where it can.

use super::cpu::{Cpu, Octet, PADDING};
use super::tally::Tally;
use std::array::from_fn;

#[derive(Clone, Copy)]
pub struct Portable;

/// `pext` in six shifts: round r moves a bit down by 2^r if its distance to travel has that digit.
#[derive(Clone, Copy)]
pub struct SoftSieve {
    mask: u64,
    moves: [u64; 6],
}

impl SoftSieve {
    #[inline(always)]
    pub fn new(mask: u64) -> Self {
        let mut moves = [0; 6];
        let (mut kept, mut gaps) = (mask, !mask << 1);
        for (round, moving) in moves.iter_mut().enumerate() {
            let odd_gaps_below = (0..6).fold(gaps, |parity, step| parity ^ (parity << (1 << step)));
            *moving = odd_gaps_below & kept;
            kept = (kept ^ *moving) | (*moving >> (1 << round));
            gaps &= !odd_gaps_below;
        }
        Self { mask, moves }
    }

    #[inline(always)]
    pub fn extract(&self, word: u64) -> u64 {
        let mut word = word & self.mask;
        for (round, moving) in self.moves.iter().enumerate() {
            word = (word & !moving) | ((word & moving) >> (1 << round));
        }
        word
    }
}

type Lanes = [u64; 8];

impl Cpu for Portable {
    type Lanes = Lanes;
    type Sieve = SoftSieve;

    #[inline(always)]
    fn load(self, octet: &Octet) -> Lanes {
        octet.0
    }
    #[inline(always)]
    fn store(self, lanes: Lanes) -> Octet {
        Octet(lanes)
    }
    #[inline(always)]
    fn splat(self, word: u64) -> Lanes {
        [word; 8]
    }
    #[inline(always)]
    fn and(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|lane| a[lane] & b[lane])
    }
    #[inline(always)]
    fn or(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|lane| a[lane] | b[lane])
    }
    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }
    #[inline(always)]
    fn sub(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }
    #[inline(always)]
    fn shift_up(self, a: Lanes, bits: u32) -> Lanes {
        from_fn(|lane| a[lane] << bits)
    }
    #[inline(always)]
    fn shift_down(self, a: Lanes, bits: u32) -> Lanes {
        from_fn(|lane| a[lane] >> bits)
    }
    #[inline(always)]
    fn min_low(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|lane| (a[lane] as u32).min(b[lane] as u32).into())
    }
    #[inline(always)]
    fn least_low(self, a: Lanes) -> u32 {
        a.into_iter().fold(u32::MAX, |least, lane| least.min(lane as u32))
    }
    #[inline(always)]
    fn keep_zeros(self, a: Lanes, b: Lanes) -> Lanes {
        from_fn(|lane| a[lane] & ((b[lane] | b[lane].wrapping_neg()) >> 63))
    }
    #[inline(always)]
    fn has_zero(self, a: Lanes) -> bool {
        a.into_iter().fold(false, |found, lane| found | (lane == 0))
    }
    #[inline(always)]
    fn count(self, columns: &[Octet], set: &[u64]) -> Lanes {
        let mut counts = [0; 8];
        for (octet, word) in columns.iter().zip(set) {
            counts = from_fn(|lane| counts[lane] + u64::from((octet.0[lane] & word).count_ones()));
        }
        counts
    }
    #[inline(always)]
    fn bytes_equal(self, octet: &Octet, value: u8) -> u64 {
        const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
        octet.0.iter().rev().fold(0, |bits, word| {
            let differs = word.to_le() ^ u64::from_ne_bytes([value; 8]);
            // The top bit of each byte that is zero. The product gathers those in the top byte.
            let zeros = !(((differs & LOW) + LOW) | differs | LOW);
            bits << 8 | (zeros >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    }
    #[inline(always)]
    fn sieve(self, mask: u64) -> SoftSieve {
        SoftSieve::new(mask)
    }
    #[inline(always)]
    fn extract(self, word: u64, sieve: &SoftSieve) -> u64 {
        sieve.extract(word)
    }
    #[inline(always)]
    fn union_of_disjoint(self, list: &[Octet], option: u64) -> u64 {
        let mut union = [0; 8];
        for octet in list {
            union = from_fn(|lane| union[lane] | if octet.0[lane] & option == 0 { octet.0[lane] } else { 0 });
        }
        union.into_iter().fold(0, |all, lane| all | lane)
    }
    #[inline(always)]
    fn keep_disjoint(self, list: &[Octet], option: u64, out: &mut [u64]) -> usize {
        let kept = keep(list, (option, 0), out);
        out[kept..kept + 8].fill(PADDING);
        kept
    }
    #[inline(always)]
    fn keep_sharing(self, list: &[Octet], item: u64, out: &mut [u64]) -> usize {
        keep(list, (item, item), out)
    }
    #[inline(always)]
    fn rarest(self, list: &[Octet], wanted: u64) -> u64 {
        let mut tally = Tally::new(0);
        for octet in list {
            octet.0.as_chunks().0.iter().for_each(|&[a, b]| tally.add_pair(a, b));
        }
        tally.rarest(wanted)
    }
}

/// Copies the words that have exactly `bits` under `mask`.
#[inline(always)]
fn keep(list: &[Octet], (mask, bits): (u64, u64), out: &mut [u64]) -> usize {
    let mut kept = 0;
    for octet in list {
        let (window, mut added) = (&mut out[kept..kept + 8], 0);
        for word in octet.0 {
            window[added % 8] = word;
            added += usize::from(word & mask == bits);
        }
        kept += added;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::SoftSieve;
    use crate::solve::Random;

    #[test]
    fn the_soft_sieve_packs_the_masked_bits() {
        let mut random = Random::new(1);
        for round in 0..2_000 {
            let word = random.word();
            let mask = [0, !0, random.word(), random.word() & random.word() & random.word()][round % 4];
            let bits = (0..64).filter(|bit| mask >> bit & 1 == 1).map(|bit| word >> bit & 1);
            let expected: u64 = bits.enumerate().map(|(place, bit)| bit << place).sum();
            assert_eq!(SoftSieve::new(mask).extract(word), expected, "{word:x} under {mask:x}");
        }
    }
}
