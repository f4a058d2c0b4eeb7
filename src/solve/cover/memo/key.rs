//! Which bin a state belongs in.
//!
//! The bin is a linear hash of the state, so to flip given bits of any state flips given bits of its bin. A move that
//! flips the same bits in every state then takes a whole bin to one other bin. The *key* is the bits that are hashed.
//! It leaves out those that a move may or may not flip, such as a colour's.

use super::steps::Steps;

/// Enough for a key to outlast the cost of sorting by it many times over.
const MOST_KEYS: usize = 64;

#[derive(Default)]
pub struct Key {
    masks: Vec<u64>,
    /// A power of two.
    pub bins: usize,
    /// The first step for which it does not hold.
    pub end: usize,
}

impl Key {
    /// Of the keys that hold from `step` on, one that lasts long and yet `is_good`, or else the one with most bits.
    pub fn choose(steps: &Steps, step: usize, bins: usize, is_good: impl Fn(&Self) -> bool) -> Self {
        let (mut keys, mut masks) = (Vec::<Self>::new(), vec![!0; steps.words]);
        for step in step..steps.steps.len() {
            steps.keep_predictable(step, &mut masks);
            match keys.last_mut() {
                Some(last) if last.masks == masks => last.end = step + 1,
                _ => keys.push(Self { masks: masks.clone(), bins, end: step + 1 }),
            }
            if keys.len() == MOST_KEYS {
                break;
            }
        }
        keys.swap_remove(keys.partition_point(is_good).saturating_sub(1))
    }

    #[inline(always)]
    pub fn bin(&self, state: impl IntoIterator<Item = u64>) -> usize {
        let mix = |mut word: u64| {
            for _ in 0..3 {
                word ^= word << 13;
                word ^= word >> 7;
                word ^= word << 17;
            }
            word ^ word >> 32
        };
        let hash = state.into_iter().zip(&self.masks).fold(0, |hash, (word, mask)| mix(hash ^ word & mask));
        hash as usize & (self.bins - 1)
    }
}
