//! Picks one solution from each class, in bounded memory.

use crate::solve::cover::symmetry::group::Group;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// At first it picks whichever comes first, and remembers the class: the least member may lie ages ahead. Once its
/// memory is full it picks the least member of each class that it does not remember.
pub struct Classes {
    least_members: FxHashSet<Vec<u32>>,
    /// The numbers that it may still remember.
    pub room: usize,
}

impl Classes {
    /// The room of a listing that has met no class.
    pub const USUAL_ROOM: usize = 1 << 18;

    pub fn new(room: usize, least_members: Vec<Vec<u32>>) -> Self {
        Self { least_members: least_members.into_iter().collect(), room }
    }

    pub fn picks(&mut self, solution: &[u32], group: &Group) -> bool {
        if group.order() == 1 {
            return true;
        }
        if self.room == 0 {
            return group.is_least(solution) && !self.least_members.contains(solution);
        }
        let is_new = self.least_members.insert(group.least_image(solution));
        self.room = self.room.saturating_sub(usize::from(is_new) * (solution.len() + 1));
        is_new
    }

    /// The least member of each class that it remembers, in order.
    pub fn remembered(&self) -> Vec<&Vec<u32>> {
        self.least_members.iter().sorted_unstable().collect_vec()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    #[test]
    fn each_class_is_picked_once_whenever_the_memory_runs_out() {
        let turn = |by: u32| Arc::new((0..6).map(|option| (option + by) % 6).collect());
        let necklaces = Group::new((0..6).map(turn));
        let subsets = (0..6).powerset().collect_vec();
        for room in 0..60 {
            let mut classes = Classes::new(room, Vec::new());
            let picked = subsets.iter().rev().filter(|subset| classes.picks(subset, &necklaces));
            let least = picked.map(|subset| necklaces.least_image(subset)).collect_vec();
            assert!(least.len() == 14 && least.iter().all_unique(), "room for {room}");
        }
    }
}
