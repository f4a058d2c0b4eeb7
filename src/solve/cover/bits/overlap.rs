//! Counts the bits that a set shares with each of many columns.

use super::cpu::{Cpu, Routine};

pub struct Overlaps<'a> {
    /// Each is as long as `set`.
    pub columns: &'a [u64],
    pub set: &'a [u64],
    pub counts: &'a mut [u32],
}

impl Routine for Overlaps<'_> {
    type Output = ();

    /// Plain loops, which the compiler turns into the processor's best population count.
    #[inline(always)]
    fn run<C: Cpu>(self, _: C) {
        for (count, column) in self.counts.iter_mut().zip(self.columns.chunks_exact(self.set.len())) {
            let mut sum = 0;
            for (a, b) in column.iter().zip(self.set) {
                sum += u64::from((a & b).count_ones());
            }
            *count = sum as u32;
        }
    }
}
