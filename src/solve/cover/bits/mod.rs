//! Algorithm X on bit sets. `docs/internals/engines.md` explains the method.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod beam;
mod cpu;
mod keys;
mod level;
mod matrix;
mod narrow;
mod overlap;
mod portable;
mod search;
mod shrink_policy;
mod simd;
mod tally;
mod width;

pub use simd::Simd;

use super::search::output::{Flow, SearchOutput};
use super::search::sample::Sample;
use super::state::State;
use crate::solve::random::Random;
use crate::solve::settings::Settings;
use beam::Beam;
use keys::Keys;
use level::Level;
use narrow::Narrow;
use search::{Job, Tier};
use shrink_policy::ShrinkPolicy;
use simd::run;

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
    beam_levels: [Level; 3],
}

impl Kernel {
    pub fn new(settings: &Settings) -> Self {
        let tiers = std::iter::repeat_with(Tier::default).take(MAX_TIERS).collect();
        let (policy, narrow) = (ShrinkPolicy::new(settings.shrink), settings.narrow.then(Narrow::default));
        Self {
            simd: settings.simd,
            keys: Keys::default(),
            tiers,
            policy,
            narrow,
            beam_levels: Default::default(),
        }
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
    pub fn search(&mut self, state: &State, path: &mut Vec<u32>, output: &mut SearchOutput<'_>) -> Flow {
        self.keys.load(state);
        let Self { simd, keys, tiers, policy, narrow, .. } = self;
        let matrix = &mut tiers[0].matrix;
        matrix.select_all(keys);
        match narrow.as_mut().filter(|_| keys.is_plain()) {
            Some(narrow) if matrix.key_count() <= narrow::MOST_KEYS => {
                narrow.load(keys, &matrix.options, &matrix.live_keys);
                run(*simd, (narrow, path, output))
            }
            narrow => {
                matrix.load(keys);
                run(*simd, Job { keys, tiers, policy, narrow, path, output })
            }
        }
    }

    /// Estimates the tree below `state`, which fits and is no dead end. Also returns the work that this took.
    pub fn probe(&mut self, state: &State, breadth: usize, random: &mut Random) -> (Sample, u64) {
        let Self { simd, keys, tiers, beam_levels: levels, .. } = self;
        let matrix = &mut tiers[0].matrix;
        keys.load(state);
        matrix.select_all(keys);
        matrix.load(keys);
        run(*simd, Beam { matrix, keys, levels, breadth, random })
    }
}

/// For each of the `columns`, which are as long as `set`, the number of bits that it shares with it.
pub fn count_overlaps(simd: Simd, columns: &[u64], set: &[u64], counts: &mut [u32]) {
    run(simd, overlap::Overlaps { columns, set, counts });
}
