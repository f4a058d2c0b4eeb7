//! The kernel's operations in AVX2, on two vectors of four lanes.
#![allow(unsafe_code)]

use super::cpu::{Cpu, Octet, PADDING, Routine};
use super::portable::SoftSieve;
use super::tally::{Bits, Tally};
use std::arch::x86_64::*;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub struct Avx2 {
    slow_pext: bool,
}

/// Before Zen 3, which brought `vaes`, AMD ran `pext` in microcode. Only AMD and its licensees have `sse4a`.
static SLOW_PEXT: LazyLock<bool> =
    LazyLock::new(|| is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("vaes"));

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then(|| Self { slow_pext: *SLOW_PEXT })
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    #[inline(never)]
    fn run_with_features<R: Routine>(self, routine: R) -> R::Output {
        routine.run(self)
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn least_low_of_four(four: __m256i) -> u32 {
    let two = _mm_min_epu32(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_unpackhi_epi64(two, two))) as u32
}

/// The popcount of each byte, by looking up its two nibbles.
#[inline]
#[target_feature(enable = "avx2")]
fn bits_per_byte(bytes: __m256i) -> __m256i {
    let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let nibble = _mm256_set1_epi8(0x0f);
    let low = _mm256_shuffle_epi8(table, _mm256_and_si256(bytes, nibble));
    let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), nibble));
    _mm256_add_epi8(low, high)
}

macro_rules! detected {
    ($code:expr) => {
        // SAFETY: `self` comes only from `detect`, which found every feature that this file uses.
        unsafe { $code }
    };
}

/// Applies an instruction to both halves.
macro_rules! halves {
    ($instruction:expr, $($lanes:expr),+) => {
        detected!([$instruction($($lanes[0]),+), $instruction($($lanes[1]),+)])
    };
}

type Lanes = [__m256i; 2];

#[derive(Clone, Copy)]
pub enum Sieve {
    Hard(u64),
    Soft(SoftSieve),
}

/// A byte can hold the popcounts of this many words.
const WORDS_PER_SUM: usize = 31;

impl Cpu for Avx2 {
    type Lanes = Lanes;
    type Sieve = Sieve;

    #[inline(always)]
    fn load(self, octet: &Octet) -> Lanes {
        // SAFETY: both types are 64 bytes, and any bits are valid in either.
        unsafe { std::mem::transmute::<Octet, Lanes>(*octet) }
    }
    #[inline(always)]
    fn store(self, lanes: Lanes) -> Octet {
        // SAFETY: as in `load`.
        unsafe { std::mem::transmute::<Lanes, Octet>(lanes) }
    }
    #[inline(always)]
    fn splat(self, word: u64) -> Lanes {
        [detected!(_mm256_set1_epi64x(word as i64)); 2]
    }
    #[inline(always)]
    fn and(self, a: Lanes, b: Lanes) -> Lanes {
        halves!(_mm256_and_si256, a, b)
    }
    #[inline(always)]
    fn or(self, a: Lanes, b: Lanes) -> Lanes {
        halves!(_mm256_or_si256, a, b)
    }
    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        halves!(_mm256_add_epi64, a, b)
    }
    #[inline(always)]
    fn sub(self, a: Lanes, b: Lanes) -> Lanes {
        halves!(_mm256_sub_epi64, a, b)
    }
    #[inline(always)]
    fn shift_up(self, a: Lanes, bits: u32) -> Lanes {
        halves!(_mm256_sll_epi64, a, [_mm_cvtsi32_si128(bits as i32); 2])
    }
    #[inline(always)]
    fn shift_down(self, a: Lanes, bits: u32) -> Lanes {
        halves!(_mm256_srl_epi64, a, [_mm_cvtsi32_si128(bits as i32); 2])
    }
    #[inline(always)]
    fn min_low(self, a: Lanes, b: Lanes) -> Lanes {
        halves!(_mm256_min_epu32, a, b)
    }
    #[inline(always)]
    fn least_low(self, a: Lanes) -> u32 {
        detected!(least_low_of_four(_mm256_min_epu32(a[0], a[1])))
    }
    #[inline(always)]
    fn keep_zeros(self, a: Lanes, b: Lanes) -> Lanes {
        let zero = self.splat(0);
        let zeros = halves!(_mm256_cmpeq_epi64, b, zero);
        halves!(_mm256_andnot_si256, zeros, a)
    }
    #[inline(always)]
    fn has_zero(self, a: Lanes) -> bool {
        detected!(_mm256_movemask_epi8(_mm256_and_si256(a[0], a[1])) != -1)
    }
    #[inline(always)]
    fn count(self, columns: &[Octet], set: &[u64]) -> Lanes {
        let zero = self.splat(0);
        let mut counts = zero;
        for (columns, set) in columns.chunks(WORDS_PER_SUM).zip(set.chunks(WORDS_PER_SUM)) {
            let mut bytes = zero;
            for (octet, &word) in columns.iter().zip(set) {
                let shared = self.and(self.load(octet), self.splat(word));
                let bits = halves!(bits_per_byte, shared);
                bytes = halves!(_mm256_add_epi8, bytes, bits);
            }
            counts = self.add(counts, halves!(_mm256_sad_epu8, bytes, zero));
        }
        counts
    }
    #[inline(always)]
    fn bytes_equal(self, octet: &Octet, value: u8) -> u64 {
        let equal = halves!(_mm256_cmpeq_epi8, self.load(octet), [_mm256_set1_epi8(value as i8); 2]);
        let [low, high] = halves!(_mm256_movemask_epi8, equal);
        u64::from(low as u32) | u64::from(high as u32) << 32
    }
    #[inline(always)]
    fn sieve(self, mask: u64) -> Sieve {
        if self.slow_pext { Sieve::Soft(SoftSieve::new(mask)) } else { Sieve::Hard(mask) }
    }
    #[inline(always)]
    fn extract(self, word: u64, sieve: &Sieve) -> u64 {
        match sieve {
            Sieve::Hard(mask) => detected!(_pext_u64(word, *mask)),
            Sieve::Soft(sieve) => sieve.extract(word),
        }
    }
    #[inline(always)]
    fn union_of_disjoint(self, list: &[Octet], option: u64) -> u64 {
        let zero = self.splat(0);
        let mut union = zero;
        for octet in list {
            let words = self.load(octet);
            let shared = self.and(words, self.splat(option));
            union = self.or(union, self.and(words, halves!(_mm256_cmpeq_epi64, shared, zero)));
        }
        detected!({
            let four = _mm256_or_si256(union[0], union[1]);
            let two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            _mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64
        })
    }
    #[inline(always)]
    fn keep_disjoint(self, list: &[Octet], option: u64, out: &mut [u64]) -> usize {
        let kept = self.keep(list, (option, 0), out);
        out[kept..kept + 8].fill(PADDING);
        kept
    }
    #[inline(always)]
    fn keep_sharing(self, list: &[Octet], item: u64, out: &mut [u64]) -> usize {
        self.keep(list, (item, item), out)
    }
    #[inline(always)]
    fn rarest(self, list: &[Octet], wanted: u64) -> u64 {
        let mut tally = Tally::new(Four(self.splat(0)[0]));
        for octet in list {
            let [low, high] = self.load(octet);
            tally.add_pair(Four(low), Four(high));
        }
        let tally = tally.plus(tally.map(Four::swap_halves));
        tally.plus(tally.map(Four::swap_neighbours)).map(Four::first).rarest(wanted)
    }
    fn run<R: Routine>(self, routine: R) -> R::Output {
        detected!(self.run_with_features(routine))
    }
}

/// For each set of four lanes, the permutation of half-lanes that brings them to the front.
static PACKINGS: [[u32; 8]; 16] = {
    let mut table = [[0; 8]; 16];
    let mut set = 0;
    while set < 16 {
        let (mut rest, mut place) = (set as u32, 0);
        while rest != 0 {
            table[set][place] = 2 * rest.trailing_zeros();
            table[set][place + 1] = 2 * rest.trailing_zeros() + 1;
            (rest, place) = (rest & (rest - 1), place + 2);
        }
        set += 1;
    }
    table
};

impl Avx2 {
    /// Copies the words that have exactly `bits` under `mask`.
    #[inline(always)]
    fn keep(self, list: &[Octet], (mask, bits): (u64, u64), out: &mut [u64]) -> usize {
        assert!(out.len() >= list.len() * 8);
        let (mask, bits, mut kept) = (self.splat(mask)[0], self.splat(bits)[0], 0);
        for octet in list {
            for words in self.load(octet) {
                let equal = detected!(_mm256_cmpeq_epi64(_mm256_and_si256(words, mask), bits));
                let wanted = detected!(_mm256_movemask_pd(_mm256_castsi256_pd(equal))) as usize % 16;
                // SAFETY: a row of the table is one vector. `kept` is at most the words read before these four,
                // so four more fit in `out`.
                unsafe {
                    let packed = _mm256_permutevar8x32_epi32(
                        words,
                        _mm256_loadu_si256(PACKINGS[wanted].as_ptr().cast()),
                    );
                    _mm256_storeu_si256(out.as_mut_ptr().add(kept).cast(), packed);
                }
                kept += wanted.count_ones() as usize;
            }
        }
        kept
    }
}

/// A vector for a [`Tally`]. Only methods of [`Avx2`] make one.
#[derive(Clone, Copy)]
struct Four(__m256i);

macro_rules! operator {
    ($name:ident, $method:ident, $instruction:ident) => {
        impl std::ops::$name for Four {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(detected!($instruction(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl Bits for Four {}

impl Four {
    #[inline(always)]
    fn swap_halves(self) -> Self {
        Self(detected!(_mm256_permute4x64_epi64::<0b01_00_11_10>(self.0)))
    }
    #[inline(always)]
    fn swap_neighbours(self) -> Self {
        Self(detected!(_mm256_shuffle_epi32::<0b01_00_11_10>(self.0)))
    }
    #[inline(always)]
    fn first(self) -> u64 {
        detected!(_mm_cvtsi128_si64(_mm256_castsi256_si128(self.0))) as u64
    }
}
