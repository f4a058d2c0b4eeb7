//! Decides when a node should get a smaller matrix, from the subtrees seen so far.
//!
//! Shrinking never changes the tree, so this may depend on history without any output doing so.

use super::matrix::Matrix;

/// Subtrees seen at one depth.
#[derive(Clone, Copy, Default)]
struct Seen {
    roots: u64,
    nodes: u64,
}

pub struct ShrinkPolicy {
    enabled: bool,
    depths: Vec<Seen>,
}

/// The costs of a shrink, in units of the time that one node spends on one word of one block.
const FIXED_COST: u64 = 600;
const COST_PER_WORD: u64 = 2;
/// A node's work on each word outside the blocks, in the same unit.
const WORK_BESIDE_BLOCKS: u64 = 2;

impl ShrinkPolicy {
    pub fn new(enabled: bool) -> Self {
        Self { enabled, depths: Vec::new() }
    }

    /// Notes that `roots` nodes at `depth` had `nodes` nodes below them.
    #[inline(always)]
    pub fn record(&mut self, depth: usize, roots: usize, nodes: u64) {
        if self.depths.len() <= depth {
            self.depths.resize(depth + 1, Seen::default());
        }
        let seen = &mut self.depths[depth];
        seen.roots += roots as u64;
        seen.nodes += nodes;
        // Old subtrees fade, since the parts of a tree differ.
        if seen.roots > 1 << 12 {
            *seen = Seen { roots: seen.roots / 2, nodes: seen.nodes / 2 };
        }
    }

    /// The most live options with which a node at `depth` repays a shrink, or 0 if none does.
    #[inline(always)]
    pub fn shrink_at(&self, depth: usize, matrix: &Matrix) -> u32 {
        let words = matrix.words as u64;
        let widest = if self.enabled { words / 2 } else { 0 };
        let Some(seen) = self.depths.get(depth).filter(|seen| seen.roots > 0) else {
            return widest as u32 * 64;
        };
        let cost = (FIXED_COST + COST_PER_WORD * matrix.key_count() as u64 * words) * seen.roots;
        let gain_per_word = (matrix.block_count() as u64 + WORK_BESIDE_BLOCKS).saturating_mul(seen.nodes);
        if gain_per_word.saturating_mul(words - 1) <= cost {
            return 0;
        }
        widest.min(words - cost.div_ceil(gain_per_word)) as u32 * 64
    }
}
