//! Algorithm X on bit sets. `docs/architecture.md` explains the method.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cpu;
mod keys;
mod level;
mod matrix;
mod portable;
mod search;
mod shrink_policy;
mod width;

pub use cpu::Simd;

use super::harvest::{Flow, Harvest};
use super::state::State;
use keys::Keys;
use search::{Job, Tier};
use shrink_policy::ShrinkPolicy;

/// A rank holds a number of options and the key of an item in 16 bits each.
const MAX_OPTIONS: usize = 0xf000;
const MAX_NEEDY_ITEMS: usize = 0xf000;
const MAX_MATRIX_BYTES: usize = 8 << 20;
/// Each tier is at most two thirds as wide as the one before.
const MAX_TIERS: usize = 20;

/// The bit kernel, with the memory that it keeps between searches.
pub struct Kernel {
    simd: Simd,
    keys: Keys,
    tiers: Vec<Tier>,
    policy: ShrinkPolicy,
}

impl Kernel {
    pub fn new(simd: Simd, shrink: bool) -> Self {
        let tiers = std::iter::repeat_with(Tier::default).take(MAX_TIERS).collect();
        Self { simd, keys: Keys::default(), tiers, policy: ShrinkPolicy::new(shrink) }
    }

    /// Whether what remains of the problem can be held as a bit matrix.
    pub fn fits(state: &State) -> bool {
        let bytes = state.live_keys_at_most() * width::words_for(state.live_count()) * 8;
        !state.problem().has_repeats
            && state.live_count() <= MAX_OPTIONS
            && state.needy_count() <= MAX_NEEDY_ITEMS
            && bytes <= MAX_MATRIX_BYTES
    }

    /// Roughly the vector operations that one node would take.
    pub fn cost_per_node(state: &State) -> usize {
        state.needy_count().div_ceil(8) * width::words_for(state.live_count())
    }

    /// Searches below `state`, which fits, is no dead end, and was reached by `path`.
    ///
    /// On a pause, `path` is extended to the first node that has not been visited.
    pub fn search(&mut self, state: &State, path: &mut Vec<u32>, harvest: &mut Harvest<'_>) -> Flow {
        self.keys.load(state);
        self.tiers[0].matrix.load(&self.keys);
        let job = Job { keys: &self.keys, tiers: &mut self.tiers, policy: &mut self.policy, path, harvest };
        #[cfg(target_arch = "x86_64")]
        {
            if let Some(cpu) = avx512::Avx512::detect().filter(|_| self.simd >= Simd::Avx512) {
                return width::search(cpu, job);
            }
            if let Some(cpu) = avx2::Avx2::detect().filter(|_| self.simd >= Simd::Avx2) {
                return width::search(cpu, job);
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = self.simd;
        width::search(portable::Portable, job)
    }
}
