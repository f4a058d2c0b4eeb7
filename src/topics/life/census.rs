//! Counts on a diagram, in which a path stands for every point of its orbit.

use super::diagram::{Diagram, EMPTY, Node};
use super::plane::{Plane, Watch};
use crate::model::Limit;
use itertools::Itertools;
use num_bigint::BigUint;

impl Diagram {
    /// The sum of `worth` over the planes at all points on the extra axes.
    pub fn total(&self, worth: impl Fn(&Plane) -> u64, watch: Watch<'_>) -> Result<BigUint, Limit> {
        let (mut totals, mut axes) = (Vec::<BigUint>::new(), Vec::<usize>::new());
        let mut bytes = self.bytes();
        for node in &self.nodes {
            let (total, depth) = match node {
                Node::Leaf(plane) => (worth(plane).into(), 0),
                Node::Fork(fork) => {
                    let depth = axes[fork.equal as usize] + 1;
                    let here = match self.is_folded && fork.level > 0 {
                        true => self.total_of_runs(fork.level, fork.equal, depth, &totals),
                        false => totals[fork.equal as usize].clone(),
                    };
                    (here + &totals[fork.lower as usize], depth)
                }
            };
            bytes += 2 * size_of::<BigUint>() + total.bits() as usize / 8;
            watch(bytes)?;
            totals.push(total);
            axes.push(depth);
        }
        Ok(totals.pop().unwrap_or_default())
    }

    /// Sums over how many of the `axes` are at `level` or its negative, if at least one is.
    fn total_of_runs(&self, level: i64, mut id: u32, axes: usize, totals: &[BigUint]) -> BigUint {
        let (mut total, mut ways) = (BigUint::ZERO, BigUint::from(1u8));
        for run in 1..=axes {
            ways = ways * (2 * (axes - run + 1)) / run;
            let (longer, rest) = match self.node(id) {
                Node::Fork(fork) if fork.level == level => (fork.equal, fork.lower),
                _ => (EMPTY, id),
            };
            total += &ways * &totals[rest as usize];
            if longer == EMPTY {
                break;
            }
            id = longer;
        }
        total
    }

    /// The points that a path stands for.
    pub fn orbit_size(&self, path: &[i64]) -> BigUint {
        let mut size = BigUint::from(1u8);
        let mut axes = if self.is_folded { path.len() } else { return size };
        for (length, _) in path.iter().dedup_with_count().filter(|&(_, &level)| level > 0) {
            for run in 1..=length {
                size = size * (2 * axes) / run;
                axes -= 1;
            }
        }
        size
    }
}
