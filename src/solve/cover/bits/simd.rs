//! Which instruction set the kernel runs on.

use super::cpu::{Cpu, Routine};
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// An instruction set for the bit kernel. All give the same results in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Simd {
    /// Portable code, for any processor.
    Scalar,
    /// The vectors of WebAssembly, if the module is built with them.
    Simd128,
    /// AVX2.
    Avx2,
    /// AVX-512 with its vector popcount.
    Avx512,
}

impl Simd {
    /// The instruction sets that this processor runs, slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let found = [Avx2::detect().is_some(), Avx512::detect().is_some()];
        #[cfg(not(target_arch = "x86_64"))]
        let found = [false, false];
        let native = [Self::Avx2, Self::Avx512].into_iter().zip(found);
        let vector =
            native.chain([(Self::Simd128, cfg!(target_feature = "simd128"))]).filter(|&(_, found)| found);
        std::iter::once(Self::Scalar).chain(vector.map(|(simd, _)| simd)).collect()
    }

    /// The name that `TENFOLD_SIMD` uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Simd128 => "simd128",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

/// Runs a routine with the best instruction set that the processor has, up to `cap`.
pub fn run<R: Routine>(cap: Simd, routine: R) -> R::Output {
    #[cfg(target_arch = "x86_64")]
    {
        if let Some(cpu) = Avx512::detect().filter(|_| cap >= Simd::Avx512) {
            return cpu.run(routine);
        }
        if let Some(cpu) = Avx2::detect().filter(|_| cap >= Simd::Avx2) {
            return cpu.run(routine);
        }
    }
    #[cfg(target_feature = "simd128")]
    if cap >= Simd::Simd128 {
        return super::simd128::Simd128.run(routine);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = cap;
    Portable.run(routine)
}
