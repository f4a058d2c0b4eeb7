//! The record of a search that a proof holds: one number for each node, in the order of the tree.
//!
//! It is 0 for a solution. Otherwise it names the item that is branched on, or at a dead end the first item that is
//! short of options.

use crate::model::proof_writer::push_number;
use std::sync::Arc;

/// The most nodes in a batch of either kernel.
pub const LARGEST_BATCH: usize = 64;

pub struct Trace {
    pub bytes: Vec<u8>,
    /// For each item, its number in the checker's matrix.
    numbers: Arc<Vec<u32>>,
}

impl Trace {
    pub const SOLUTION: u32 = 0;
    /// A dead child that the kernel makes, although the checker knows better than to.
    pub const SURPLUS: u32 = u32::MAX;

    pub fn new(numbers: &Arc<Vec<u32>>) -> Self {
        Self { bytes: Vec::new(), numbers: Arc::clone(numbers) }
    }

    #[inline(always)]
    pub fn hint(&self, item: usize) -> u32 {
        self.numbers[item] + 1
    }

    #[inline(always)]
    pub fn write(&mut self, hint: u32) {
        if hint < 0x80 {
            self.bytes.push(hint as u8);
        } else if hint != Self::SURPLUS {
            push_number(&mut self.bytes, hint.into());
        }
    }

    /// Writes all the nodes that come before `node` of the last batch, or up to it and with it.
    ///
    /// The kernels make a batch of nodes before the children of any, so their hints wait until this puts them in order.
    pub fn catch_up<L: AsMut<Hints>>(&mut self, levels: &mut [L], node: usize, with_it: bool) {
        let (last, end) = (levels.len() - 1, node + usize::from(with_it));
        if with_it && levels[last].as_mut().written >= end {
            return;
        }
        let mut depth = last;
        loop {
            let above = depth.checked_sub(1).map_or(usize::MAX, |above| levels[above].as_mut().written);
            let batch = levels[depth].as_mut();
            let is_next = |batch: &Hints| usize::from(batch.parents[batch.written % LARGEST_BATCH]) < above;
            if depth == last {
                while batch.written < end && is_next(batch) {
                    self.write(batch.hints[batch.written % LARGEST_BATCH]);
                    batch.written += 1;
                }
                if batch.written == end && (with_it || is_next(batch)) {
                    return;
                }
                depth -= 1;
            } else if is_next(batch) {
                self.write(batch.hints[batch.written % LARGEST_BATCH]);
                batch.written += 1;
                depth += 1;
            } else {
                depth -= 1;
            }
        }
    }
}

/// What there is to write about a batch of nodes at one depth.
pub struct Hints {
    pub hints: [u32; LARGEST_BATCH],
    /// The place of each node's parent in the batch above.
    pub parents: [u8; LARGEST_BATCH],
    pub written: usize,
}

impl Default for Hints {
    fn default() -> Self {
        Self { hints: [0; LARGEST_BATCH], parents: [0; LARGEST_BATCH], written: 0 }
    }
}
