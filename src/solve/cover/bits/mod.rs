//! Algorithm X on bit sets. `docs/internals/engines.md` explains the method.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod beam;
mod blockers;
mod cpu;
mod keys;
mod level;
mod matrix;
mod narrow;
mod narrow_level;
mod overlap;
mod portable;
mod prune_policy;
mod search;
mod shrink_policy;
mod simd;
#[cfg(target_feature = "simd128")]
mod simd128;
mod tally;
mod thin;
mod width;

pub use simd::Simd;
pub use thin::{Thin, Wanted};

use super::problem::Problem;
use super::search::output::{Flow, SearchOutput};
use super::search::sample::Sample;
use super::state::State;
use crate::solve::random::Random;
use crate::solve::settings::Settings;
use beam::Beam;
use blockers::Pruner;
use keys::Keys;
use level::Level;
use narrow::{Narrow, NarrowJob};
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
    may_prune: bool,
    pruner: Pruner,
    narrow: Option<Narrow>,
    beam_levels: [Level; 3],
}

impl Kernel {
    pub fn new(settings: &Settings) -> Self {
        let tiers = std::iter::repeat_with(Tier::default).take(MAX_TIERS).collect();
        let (policy, narrow) = (ShrinkPolicy::new(settings.shrink), settings.narrow.then(Narrow::default));
        let mut pruner = Pruner::default();
        pruner.policy.is_eager = settings.eager;
        Self {
            simd: settings.simd,
            keys: Keys::default(),
            tiers,
            policy,
            may_prune: settings.reduce && settings.engine.is_automatic(),
            pruner,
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

    /// Whether the narrow kernel, which knows no factors, would do the whole search.
    pub fn is_always_narrow(problem: &Problem) -> bool {
        !problem.has_colours && !problem.has_multiplicities && problem.item_count() <= narrow_level::MOST_KEYS
    }

    /// Roughly the vector operations that one node would take.
    pub fn cost_per_node(state: &State) -> usize {
        state.needy_count().div_ceil(8) * width::words_for(state.live_count())
    }

    /// Searches below `state`, which fits, is no dead end, and was reached by `path`.
    ///
    /// On a pause, `path` is extended to the first node that has not been visited, and `output` has the items on the way.
    pub fn search(&mut self, state: &State, path: &mut Vec<u32>, output: &mut SearchOutput<'_>) -> Flow {
        self.keys.load(state);
        // Only a bare count may leave the tree of the rule, as pruning does, and the narrow kernel where there are factors.
        let is_free = !output.is_listing() && output.trace.is_none();
        self.pruner.policy.is_on = self.may_prune && is_free;
        let Self { simd, keys, tiers, policy, pruner, narrow, .. } = self;
        let matrix = &mut tiers[0].matrix;
        matrix.select_all(keys);
        match narrow.as_mut().filter(|_| keys.is_plain() && (is_free || keys.factors.is_empty())) {
            Some(narrow) if matrix.key_count() <= narrow_level::MOST_KEYS => {
                run(*simd, NarrowJob { narrow, selection: (matrix, keys), pruner, path, output })
            }
            narrow => {
                matrix.load(keys);
                run(*simd, Job { keys, tiers, policy, pruner, narrow, path, output })
            }
        }
    }

    /// Estimates the tree below `state`, which fits and is no dead end. Also returns the work that this took.
    pub fn probe(
        &mut self,
        state: &State,
        (breadth, prunes): (usize, bool),
        random: &mut Random,
        dead_ends: &mut [u64],
    ) -> (Sample, u64) {
        self.pruner.policy.is_on = self.may_prune && prunes;
        let Self { simd, keys, tiers, pruner, beam_levels: levels, .. } = self;
        let matrix = &mut tiers[0].matrix;
        keys.load(state);
        matrix.select_all(keys);
        matrix.load(keys);
        let pruner = (pruner, state.path().len());
        run(*simd, Beam { matrix, keys, levels, breadth, random, pruner, dead_ends })
    }
}

/// For each of the `columns`, which are as long as `set`, the number of bits that it shares with it.
pub fn count_overlaps(simd: Simd, columns: &[u64], set: &[u64], counts: &mut [u32]) {
    run(simd, overlap::Overlaps { columns, set, counts });
}
