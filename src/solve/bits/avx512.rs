//! The kernel's operations in AVX-512.
#![allow(unsafe_code)]

use super::cpu::{Cpu, Octet};
use super::search::{Job, run};
use super::width::Width;
use crate::solve::harvest::Flow;
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq")
            && super::avx2::Avx2::detect().is_some();
        found.then_some(Self(()))
    }

    #[target_feature(enable = "avx512f,avx512vl,avx512vpopcntdq,avx2,bmi1,bmi2,popcnt")]
    fn search_with_features<W: Width>(self, width: W, job: Job<'_, '_>) -> Flow {
        run(self, width, job)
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
    fn raise(self, a: __m512i) -> __m512i {
        detected!(_mm512_slli_epi64::<16>(a))
    }
    #[inline(always)]
    fn high_half(self, a: __m512i) -> __m512i {
        detected!(_mm512_srli_epi64::<32>(a))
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
    fn sieve(self, mask: u64) -> u64 {
        mask
    }
    #[inline(always)]
    fn extract(self, word: u64, &mask: &u64) -> u64 {
        detected!(_pext_u64(word, mask))
    }
    fn search<W: Width>(self, width: W, job: Job<'_, '_>) -> Flow {
        detected!(self.search_with_features(width, job))
    }
}
