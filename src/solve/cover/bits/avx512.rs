//! The kernel's operations in AVX-512.
#![allow(unsafe_code)]

use super::cpu::{Cpu, Octet, PADDING, Routine};
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("gfni")
            && super::avx2::Avx2::detect().is_some();
        found.then_some(Self(()))
    }

    #[target_feature(
        enable = "avx512f,avx512vl,avx512bw,avx512vbmi,avx512bitalg,avx512vpopcntdq,gfni,avx2,bmi1,bmi2,popcnt"
    )]
    #[inline(never)]
    fn run_with_features<R: Routine>(self, routine: R) -> R::Output {
        routine.run(self)
    }
}

macro_rules! detected {
    ($code:expr) => {
        // SAFETY: `self` comes only from `detect`, which found every feature that this file uses.
        unsafe { $code }
    };
}

impl Cpu for Avx512 {
    type Lanes = __m512i;
    type Sieve = u64;

    #[inline(always)]
    fn load(self, octet: &Octet) -> __m512i {
        // SAFETY: both types are 64 bytes, and any bits are valid in either.
        unsafe { std::mem::transmute::<Octet, __m512i>(*octet) }
    }
    #[inline(always)]
    fn store(self, lanes: __m512i) -> Octet {
        // SAFETY: as in `load`.
        unsafe { std::mem::transmute::<__m512i, Octet>(lanes) }
    }
    #[inline(always)]
    fn splat(self, word: u64) -> __m512i {
        detected!(_mm512_set1_epi64(word as i64))
    }
    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        detected!(_mm512_and_si512(a, b))
    }
    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        detected!(_mm512_or_si512(a, b))
    }
    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        detected!(_mm512_add_epi64(a, b))
    }
    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        detected!(_mm512_sub_epi64(a, b))
    }
    #[inline(always)]
    fn shift_up(self, a: __m512i, bits: u32) -> __m512i {
        detected!(_mm512_sll_epi64(a, _mm_cvtsi32_si128(bits as i32)))
    }
    #[inline(always)]
    fn shift_down(self, a: __m512i, bits: u32) -> __m512i {
        detected!(_mm512_srl_epi64(a, _mm_cvtsi32_si128(bits as i32)))
    }
    #[inline(always)]
    fn min_low(self, a: __m512i, b: __m512i) -> __m512i {
        detected!(_mm512_min_epu32(a, b))
    }
    #[inline(always)]
    fn least_low(self, a: __m512i) -> u32 {
        detected!({
            let four = _mm256_min_epu32(_mm512_castsi512_si256(a), _mm512_extracti64x4_epi64::<1>(a));
            super::avx2::least_low_of_four(four)
        })
    }
    #[inline(always)]
    fn keep_zeros(self, a: __m512i, b: __m512i) -> __m512i {
        detected!(_mm512_min_epu64(a, b))
    }
    #[inline(always)]
    fn has_zero(self, a: __m512i) -> bool {
        detected!(_mm512_testn_epi64_mask(a, a) != 0)
    }
    #[inline(always)]
    fn count(self, columns: &[Octet], set: &[u64]) -> __m512i {
        let mut counts = self.splat(0);
        for (octet, &word) in columns.iter().zip(set) {
            let shared = self.and(self.load(octet), self.splat(word));
            counts = self.add(counts, detected!(_mm512_popcnt_epi64(shared)));
        }
        counts
    }
    #[inline(always)]
    fn bytes_equal(self, octet: &Octet, value: u8) -> u64 {
        detected!(_mm512_cmpeq_epi8_mask(self.load(octet), _mm512_set1_epi8(value as i8)))
    }
    #[inline(always)]
    fn sieve(self, mask: u64) -> u64 {
        mask
    }
    #[inline(always)]
    fn extract(self, word: u64, &mask: &u64) -> u64 {
        detected!(_pext_u64(word, mask))
    }
    #[inline(always)]
    fn union_of_disjoint(self, list: &[Octet], option: u64) -> u64 {
        let mut union = self.splat(0);
        for octet in list {
            let words = self.load(octet);
            let disjoint = detected!(_mm512_testn_epi64_mask(words, self.splat(option)));
            union = detected!(_mm512_mask_or_epi64(union, disjoint, union, words));
        }
        detected!(_mm512_reduce_or_epi64(union)) as u64
    }
    #[inline(always)]
    fn keep_disjoint(self, list: &[Octet], option: u64, out: &mut [u64]) -> usize {
        let kept = self.keep::<false>(list, option, out);
        out[kept..kept + 8].fill(PADDING);
        kept
    }
    #[inline(always)]
    fn keep_sharing(self, list: &[Octet], item: u64, out: &mut [u64]) -> usize {
        self.keep::<true>(list, item, out)
    }
    #[inline(always)]
    fn rarest(self, list: &[Octet], wanted: u64) -> u64 {
        const BYTE_BY_BYTE: Octet = {
            let (mut order, mut lane) = ([0; 8], 0);
            while lane < 8 {
                order[lane] = 0x3830_2820_1810_0800 + lane as u64 * 0x0101_0101_0101_0101;
                lane += 1;
            }
            Octet(order)
        };
        detected!({
            let mut counts = self.splat(0);
            for octet in list {
                // Two transpositions, of bytes and then of bits, leave in byte k the k-th bit of each word.
                let bytes = _mm512_permutexvar_epi8(self.load(&BYTE_BY_BYTE), self.load(octet));
                let bits = _mm512_gf2p8affine_epi64_epi8::<0>(self.splat(0x8040_2010_0804_0201), bytes);
                counts = _mm512_adds_epu8(counts, _mm512_popcnt_epi8(bits));
            }
            let counts = _mm512_mask_mov_epi8(self.splat(!0), wanted, counts);
            let half =
                _mm256_min_epu8(_mm512_castsi512_si256(counts), _mm512_extracti64x4_epi64::<1>(counts));
            let quarter = _mm_min_epu8(_mm256_castsi256_si128(half), _mm256_extracti128_si256::<1>(half));
            let least = _mm_minpos_epu16(_mm_min_epu8(quarter, _mm_srli_epi16::<8>(quarter)));
            let exact = _mm512_cmpneq_epi8_mask(counts, self.splat(!0));
            _mm512_mask_cmpeq_epi8_mask(exact, counts, _mm512_broadcastb_epi8(least))
        })
    }
    fn run<R: Routine>(self, routine: R) -> R::Output {
        detected!(self.run_with_features(routine))
    }
}

impl Avx512 {
    #[inline(always)]
    fn keep<const SHARING: bool>(self, list: &[Octet], bits: u64, out: &mut [u64]) -> usize {
        assert!(out.len() >= list.len() * 8);
        let mut kept = 0;
        for octet in list {
            let (words, bits) = (self.load(octet), self.splat(bits));
            let wanted = detected!(if SHARING {
                _mm512_test_epi64_mask(words, bits)
            } else {
                _mm512_testn_epi64_mask(words, bits)
            });
            let packed = detected!(_mm512_maskz_compress_epi64(wanted, words));
            // SAFETY: `kept` is at most the words read before this octet, so eight more fit in `out`.
            unsafe { _mm512_storeu_si512(out.as_mut_ptr().add(kept).cast(), packed) };
            kept += wanted.count_ones() as usize;
        }
        kept
    }
}
