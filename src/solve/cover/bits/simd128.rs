//! The kernel's operations in WebAssembly, on four vectors of two lanes.

use super::cpu::{Cpu, Octet};
use super::portable::{Portable, SoftSieve};
use super::tally::{Bits, Tally};
use std::arch::wasm32::*;

/// A module either has the instructions or does not load, so there is nothing to detect.
#[derive(Clone, Copy)]
pub struct Simd128;

type Lanes = [v128; 4];

/// Applies an instruction to each quarter.
macro_rules! quarters {
    ($instruction:expr, $($lanes:expr),+) => {
        [$instruction($($lanes[0]),+), $instruction($($lanes[1]),+), $instruction($($lanes[2]),+), $instruction($($lanes[3]),+)]
    };
}

/// A byte can hold the popcounts of this many words.
const WORDS_PER_SUM: usize = 31;

/// Joins the quarters by an instruction.
macro_rules! join {
    ($lanes:expr, $instruction:expr) => {{
        let [a, b, c, d] = $lanes;
        $instruction($instruction(a, b), $instruction(c, d))
    }};
}

#[inline(always)]
fn swap(pair: v128) -> v128 {
    u64x2_shuffle::<1, 0>(pair, pair)
}

#[inline(always)]
fn sum_of_bytes(bytes: v128) -> v128 {
    let halves = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(bytes));
    u64x2_shr(u64x2_add(halves, u64x2_shl(halves, 32)), 32)
}

impl Cpu for Simd128 {
    type Lanes = Lanes;
    type Sieve = SoftSieve;

    #[inline(always)]
    fn load(self, &Octet([a, b, c, d, e, f, g, h]): &Octet) -> Lanes {
        [u64x2(a, b), u64x2(c, d), u64x2(e, f), u64x2(g, h)]
    }
    #[inline(always)]
    fn store(self, lanes: Lanes) -> Octet {
        let ([a, c, e, g], [b, d, f, h]) =
            (quarters!(u64x2_extract_lane::<0>, lanes), quarters!(u64x2_extract_lane::<1>, lanes));
        Octet([a, b, c, d, e, f, g, h])
    }
    #[inline(always)]
    fn splat(self, word: u64) -> Lanes {
        [u64x2_splat(word); 4]
    }
    #[inline(always)]
    fn and(self, a: Lanes, b: Lanes) -> Lanes {
        quarters!(v128_and, a, b)
    }
    #[inline(always)]
    fn or(self, a: Lanes, b: Lanes) -> Lanes {
        quarters!(v128_or, a, b)
    }
    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        quarters!(u64x2_add, a, b)
    }
    #[inline(always)]
    fn sub(self, a: Lanes, b: Lanes) -> Lanes {
        quarters!(u64x2_sub, a, b)
    }
    #[inline(always)]
    fn shift_up(self, a: Lanes, bits: u32) -> Lanes {
        quarters!(u64x2_shl, a, [bits; 4])
    }
    #[inline(always)]
    fn shift_down(self, a: Lanes, bits: u32) -> Lanes {
        quarters!(u64x2_shr, a, [bits; 4])
    }
    #[inline(always)]
    fn min_low(self, a: Lanes, b: Lanes) -> Lanes {
        quarters!(u32x4_min, a, b)
    }
    #[inline(always)]
    fn least_low(self, a: Lanes) -> u32 {
        let two = join!(a, u32x4_min);
        u32x4_extract_lane::<0>(u32x4_min(two, swap(two)))
    }
    #[inline(always)]
    fn keep_zeros(self, a: Lanes, b: Lanes) -> Lanes {
        let zeros = quarters!(u64x2_eq, b, self.splat(0));
        quarters!(v128_andnot, a, zeros)
    }
    #[inline(always)]
    fn has_zero(self, a: Lanes) -> bool {
        u64x2_bitmask(join!(a, v128_and)) != 0b11
    }
    #[inline(always)]
    fn count(self, columns: &[Octet], set: &[u64]) -> Lanes {
        let mut counts = self.splat(0);
        for (columns, set) in columns.chunks(WORDS_PER_SUM).zip(set.chunks(WORDS_PER_SUM)) {
            let mut bytes = self.splat(0);
            for (octet, &word) in columns.iter().zip(set) {
                let shared = self.and(self.load(octet), self.splat(word));
                let bits = quarters!(u8x16_popcnt, shared);
                bytes = quarters!(u8x16_add, bytes, bits);
            }
            counts = self.add(counts, quarters!(sum_of_bytes, bytes));
        }
        counts
    }
    #[inline(always)]
    fn bytes_equal(self, octet: &Octet, value: u8) -> u64 {
        let equal = quarters!(u8x16_eq, self.load(octet), [u8x16_splat(value); 4]);
        quarters!(u8x16_bitmask, equal).into_iter().rev().fold(0, |bits, part| bits << 16 | u64::from(part))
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
        let (zero, mut union) = (self.splat(0), u64x2_splat(0));
        for octet in list {
            let words = self.load(octet);
            let shared = self.and(words, self.splat(option));
            union = v128_or(union, join!(self.and(words, quarters!(u64x2_eq, shared, zero)), v128_or));
        }
        u64x2_extract_lane::<0>(v128_or(union, swap(union)))
    }
    // Packing two lanes, or marking the words and then fetching them, is no faster than a store for each word.
    #[inline(always)]
    fn keep_disjoint(self, list: &[Octet], option: u64, out: &mut [u64]) -> usize {
        Portable.keep_disjoint(list, option, out)
    }
    #[inline(always)]
    fn keep_sharing(self, list: &[Octet], item: u64, out: &mut [u64]) -> usize {
        Portable.keep_sharing(list, item, out)
    }
    #[inline(always)]
    fn rarest(self, list: &[Octet], wanted: u64) -> u64 {
        let mut tally = Tally::new(Two(u64x2_splat(0)));
        for octet in list {
            let [a, b, c, d] = self.load(octet);
            tally.add_pair(Two(a), Two(b));
            tally.add_pair(Two(c), Two(d));
        }
        tally.plus(tally.map(|two| Two(swap(two.0)))).map(|two| u64x2_extract_lane::<0>(two.0)).rarest(wanted)
    }
}

/// A vector for a [`Tally`].
#[derive(Clone, Copy)]
struct Two(v128);

macro_rules! operators {
    ($($name:ident $method:ident $instruction:ident),+) => {$(
        impl std::ops::$name for Two {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($instruction(self.0, other.0))
            }
        }
    )+};
}

operators!(BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor);

impl Bits for Two {}
