//! Deals work out evenly among shards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The likely work of each shard so far, the least on top. Floats of one sign are ordered as their bits are.
pub struct Loads(BinaryHeap<Reverse<(u64, usize)>>);

impl Loads {
    pub fn new(shards: usize) -> Self {
        Self((0..shards).map(|shard| Reverse((0, shard))).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn assign(&mut self, work: f64) -> usize {
        let mut least = self.0.peek_mut().expect("there is a shard");
        let Reverse((load, shard)) = &mut *least;
        *load = (f64::from_bits(*load) + work).to_bits();
        *shard
    }
}
