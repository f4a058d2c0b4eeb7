//! Algorithm X on bit sets. `docs/architecture.md` explains the method.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cpu;
mod keys;
mod level;
mod matrix;
mod narrow;
mod portable;
mod search;
mod shrink_policy;
mod tally;
mod width;

pub use cpu::Simd;

use super::harvest::{Flow, Harvest};
use super::settings::Settings;
use super::state::State;
use cpu::Cpu;
use keys::Keys;
use narrow::Narrow;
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
    narrow: Option<Narrow>,
}

impl Kernel {
    pub fn new(settings: &Settings) -> Self {
        let tiers = std::iter::repeat_with(Tier::default).take(MAX_TIERS).collect();
        let (policy, narrow) = (ShrinkPolicy::new(settings.shrink), settings.narrow.then(Narrow::default));
        Self { simd: settings.simd, keys: Keys::default(), tiers, policy, narrow }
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
        #[cfg(target_arch = "x86_64")]
        {
            if let Some(cpu) = avx512::Avx512::detect().filter(|_| self.simd >= Simd::Avx512) {
                return self.search_on(cpu, path, harvest);
            }
            if let Some(cpu) = avx2::Avx2::detect().filter(|_| self.simd >= Simd::Avx2) {
                return self.search_on(cpu, path, harvest);
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        let _ = self.simd;
        self.search_on(portable::Portable, path, harvest)
    }

    fn search_on<C: Cpu>(&mut self, cpu: C, path: &mut Vec<u32>, harvest: &mut Harvest<'_>) -> Flow {
        let Self { keys, tiers, policy, narrow, .. } = self;
        let matrix = &mut tiers[0].matrix;
        matrix.select_all(keys);
        match narrow.as_mut().filter(|_| keys.is_plain()) {
            Some(narrow) if matrix.key_count() <= narrow::MOST_KEYS => {
                narrow.load(keys, &matrix.options, &matrix.live_keys);
                cpu.search_narrow(narrow, path, harvest)
            }
            narrow => {
                matrix.load(keys);
                width::search(cpu, Job { keys, tiers, policy, narrow, path, harvest })
            }
        }
    }
}
